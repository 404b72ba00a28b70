# The Imperium of Humanity: the special loads and makes in the notes to the weapon and armour lists.
# Factors are in hundredths, except `cost_factor`.

ammunition:
  - name: Armour Piercing Round
    aliases: [Armour Piercing (Teflon), Armor Piercing Round, Teflon Round]
    about: Coated bullet.
    fits: bullet
    cost_factor: 2
    ignores_av: 50
  - name: Glasier Round
    aliases: [Glaser Round]
    about: Bullet that shatters in the wound.
    fits: bullet
    cost_factor: 3
    factor: 200
    ignores_av: 30
  - name: Explosive Round
    about: Bullet that bursts.
    fits: bullet
    cost_factor: 4
    factor: 300
    explosive: true
  - name: Dikoted Round
    about: Bullet that only Carbide stops well.
    fits: bullet
    cost_factor: 5
    ignores_av: 90
  - name: Solid Slug
    about: One lump in place of buckshot.
    fits: shotgun
    cost_factor: 2
    damage: 4D6
    ignores_av: 50
    single_target: true
  - name: Glasier Round (Shotgun)
    aliases: [Glaser Round (Shotgun)]
    about: Slug that shatters in the wound.
    fits: shotgun
    cost_factor: 3
    factor: 200
    ignores_av: 30
    single_target: true
  - name: Explosive Round (Shotgun)
    about: Bursts over a patch 2 m across.
    fits: shotgun
    cost_factor: 4
    factor: 300
    explosive: true
    radius: 1
  - name: Sabot Round
    about: Dart that only Carbide stops well.
    fits: shotgun
    cost_factor: 5
    ignores_av: 90
    single_target: true
  - name: Armour Piercing Head
    aliases: [Armor Piercing Head]
    about: Narrow, hard point.
    fits: arrow
    cost_factor: 3
    ignores_av: 30
  - name: Broad Head
    aliases: [Broad Heads, Broadhead]
    about: Leaves a wound that bleeds fast.
    fits: arrow
    cost_factor: 2
    bonus: 6
    bleeds: 3
  - name: Explosive Head
    about: Bursts on impact.
    fits: arrow
    cost_factor: 4
    factor: 300
    explosive: true
  - name: Blunt Head
    about: Bruises without piercing.
    fits: arrow
    cost_factor: 2
    factor: 50
    blunt: true
  - name: Fishing Head
    about: Trails a line; a reel of 100 m is 50c more.
    fits: arrow
    cost_factor: 2
    narrative: true
  - name: Frog Crotch Head
    about: Forked, for cutting cords.
    fits: arrow
    cost_factor: 2
    bonus: 3
    cuts_line: 50
  - {name: Whistling Head, about: Shrieks in flight., fits: arrow, cost_factor: 3, factor: 50}
  - name: Flammable Head
    about: Sets its target alight.
    fits: arrow
    cost_factor: 2
    extra_damage: 1D6
    lingering: {kind: fire, damage: 1D6, rounds: 1D6}
  - name: Steel Ball Load
    about: Adds a steel ball's damage to the sling's.
    fits: sling
    cost: 10
    extra_damage: 1D6
    damage_bonus: true
  - name: Explosive Load
    about: Sling shot that bursts.
    fits: sling
    cost: 50
    damage: 4D6
    explosive: true
  - name: Acid Load
    about: Sling shot that keeps eating at its target.
    fits: sling
    cost: 25
    only_lingers: true
    lingering: {kind: acid, damage: 2D6, rounds: 1D6}
  - name: Pitch Pot (Ballista)
    about: Burning pitch for a stonethrower.
    fits: small pot
    only_lingers: true
    lingering: {kind: fire, damage: 3D6, rounds: 2D6}
  - name: Pitch Pot (Light Catapult)
    about: Burning pitch for a light catapult.
    fits: medium pot
    only_lingers: true
    lingering: {kind: fire, damage: 4D6, rounds: 2D6}
  - name: Pitch Pot (Heavy Catapult)
    aliases: [Pitch Pot (Trebuchet)]
    about: Burning pitch for the biggest engines.
    fits: large pot
    only_lingers: true
    lingering: {kind: fire, damage: 6D6, rounds: 3D6}

upgrades:
  - name: Atlatl
    aliases: [Spearthrower]
    about: Throwing stick for a javelin.
    cost: 15
    damage_factor: 200
    range_factor: 200
  - name: Carbide Blade
    about: Stays sharp, and can be teleported.
    cost_factor: 5
    narrative: true
  - name: Custom Bow
    aliases: [Specially Made Bow]
    about: Built for its archer's strength.
    cost_factor: 10
    damage_bonus: true
  - name: Cocking Device
    aliases: [Goat's Foot, Belt Hook]
    about: Makes a crossbow easier to reload.
    reload_str_factor: 50
  - {name: Winch and Crank, about: Makes a crossbow much easier to reload., reload_str_factor: 25}
  - name: Reflective Coating
    about: Turns beams, but makes an easy mark.
    for_armour: true
    beam_av: 3
    to_be_hit: 20
