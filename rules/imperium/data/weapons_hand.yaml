# The Imperium of Humanity: Melee Weapons, Thrown Weapons and Grenades.

weapons:
  - name: Battle Axe
    aliases: [Battleaxe]
    about: Big axe for one hand.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 300
    min_str: 40
    damage: 2D6+6
    damage_bonus: true
    reach_cm: 100
    upgrades: [Carbide Blade]
  - name: Chain
    about: Can wrap a foe or a weapon, or serve as a rope.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 10
    min_str: 20
    damage: 1D6
    damage_bonus: true
    reach_cm: 300
    martial_arts: true
    entangle: {chance: 50, weapon: true}
  - name: Club (Melee)
    thrown_as: Club (Thrown)
    about: Any stout stick.
    group: melee
    skill: Hand Weapons (Ancient)
    min_str: 20
    damage: 1D6+3
    damage_bonus: true
    reach_cm: 60
  - name: Garrote
    aliases: [Garrotte]
    about: Chokes each round until the victim breaks free.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 5
    min_str: 10
    damage: 1D6
    damage_bonus: true
    entangle: {chance: 100, strangles: always}
  - name: Hand Axe
    aliases: [Hatchet]
    about: Small axe.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 50
    min_str: 10
    damage: 1D6+3
    damage_bonus: true
    reach_cm: 60
    upgrades: [Carbide Blade]
  - name: Knife (Melee)
    thrown_as: Knife (Thrown)
    aliases: [Combat Knife]
    about: Short blade, which can also be thrown.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 25
    min_str: 10
    damage: 1D6
    damage_bonus: true
    reach_cm: 30
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Mace
    about: Weighted club.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 100
    min_str: 30
    damage: 2D6+2
    damage_bonus: true
    reach_cm: 60
  - name: Morning Star
    about: Spiked ball on a chain.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 120
    min_str: 30
    damage: 2D6+6
    damage_bonus: true
    reach_cm: 100
    entangle: {chance: 25}
  - name: Nunchuk
    aliases: [Nunchuks, Nunchaku]
    about: Linked sticks that can snatch a weapon.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 50
    min_str: 20
    damage: 2D6
    damage_bonus: true
    reach_cm: 60
    martial_arts: true
    entangle: {chance: 25, victim: false, weapon: true}
  - name: Rock (Melee)
    thrown_as: Rock (Thrown)
    about: The heavier it is, the more it hurts.
    group: melee
    skill: Hand Weapons (Ancient)
    damage: 1/2 D6
    damage_bonus: true
    per_kg: true
  - name: Sword, Short
    aliases: [Short Sword, Shortsword]
    about: Light sword.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 100
    min_str: 20
    damage: 2D6
    damage_bonus: true
    reach_cm: 60
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Sword, Long
    aliases: [Long Sword, Longsword]
    about: Full-length sword.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 250
    min_str: 30
    damage: 3D6
    damage_bonus: true
    reach_cm: 100
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Sword, Hand-and-a-half
    aliases: [Bastard Sword, 'Sword, Hand-and-a-half (Bastard)']
    about: The biggest sword for one hand.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 350
    min_str: 40
    damage: 3D6+6
    damage_bonus: true
    reach_cm: 100
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Spear (Melee)
    thrown_as: Spear (Thrown)
    about: Long reach, and can also be thrown.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 120
    min_str: 30
    damage: 2D6+6
    damage_bonus: true
    reach_cm: 230
    upgrades: [Carbide Blade]
  - name: Steel Talons
    about: Worn claws that add to Martial Arts blows.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 175
    min_str: 10
    damage: 2D6
    damage_bonus: true
    reach_cm: 30
    adds_to_manoeuvres: true
    upgrades: [Carbide Blade]
  - name: Trident
    about: Three-pronged spear.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 150
    min_str: 30
    damage: 3D6
    damage_bonus: true
    reach_cm: 200
    upgrades: [Carbide Blade]
  - name: Whip
    about: Can wrap a foe or a weapon, or serve as a rope.
    group: melee
    skill: Hand Weapons (Ancient)
    cost: 60
    min_str: 10
    damage: 1D6
    reach_cm: 600
    entangle: {chance: 50, weapon: true}
  - name: Great Axe
    aliases: [Greataxe]
    about: Axe for both hands.
    group: two_handed
    skill: Hand Weapons (Two Handed)
    cost: 600
    min_str: 60
    two_handed: true
    damage: 4D6
    damage_bonus: true
    reach_cm: 130
    upgrades: [Carbide Blade]
  - name: Great Sword
    aliases: [Greatsword]
    about: Sword for both hands.
    group: two_handed
    skill: Hand Weapons (Two Handed)
    cost: 700
    min_str: 70
    two_handed: true
    damage: 4D6+3
    damage_bonus: true
    reach_cm: 130
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Halberd
    about: Axe blade on a pole.
    group: two_handed
    skill: Hand Weapons (Two Handed)
    cost: 500
    min_str: 80
    two_handed: true
    damage: 4D6+6
    damage_bonus: true
    reach_cm: 200
    upgrades: [Carbide Blade]
  - name: Quarterstaff
    aliases: [Quarter Staff]
    about: Long wooden staff.
    group: two_handed
    skill: Hand Weapons (Two Handed)
    cost: 50
    min_str: 40
    two_handed: true
    damage: 2D6
    damage_bonus: true
    reach_cm: 200
    martial_arts: true
  - name: Sledgehammer
    about: Heavy hammer.
    group: two_handed
    skill: Hand Weapons (Two Handed)
    cost: 100
    min_str: 40
    two_handed: true
    damage: 3D6+3
    damage_bonus: true
    reach_cm: 130
  - name: Blowgun
    about: Its darts can carry a poison of the GM's choosing.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 50
    min_str: 10
    damage: 1/2 D6
    damage_bonus: true
    throw: 1
    ammo_cost: 1
  - name: Bolas
    about: Weighted cords that trip, and at best choke.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 15
    min_str: 20
    damage: 2D6
    damage_bonus: true
    throw: 3
    entangle: {chance: 50, strangles: super_critical}
  - name: Boomerang
    about: Comes back after a miss.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 15
    min_str: 20
    damage: 2D6
    damage_bonus: true
    throw: 3
    returns: true
  - name: Club (Thrown)
    about: A hurled stick.
    group: thrown
    skill: Hand Weapons (Thrown)
    min_str: 20
    damage: 1D6+3
    damage_bonus: true
    throw: 1
  - name: Javelin
    about: Light throwing spear.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 50
    min_str: 20
    damage: 1D6+3
    damage_bonus: true
    throw: 3
    upgrades: [Atlatl, Carbide Blade]
  - name: Knife (Thrown)
    aliases: [Throwing Knife]
    about: The same knife, thrown.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 25
    min_str: 10
    attacks: 2
    damage: 1D6
    damage_bonus: true
    throw: 1
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Lasso
    about: Noose for a foe or a weapon; at best it chokes.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 20
    min_str: 20
    damage: 1/3 D6
    damage_bonus: true
    max_range: 10
    entangle: {chance: 90, weapon: true, strangles: super_critical}
  - name: Net
    about: Nearly always snares.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 100
    min_str: 30
    damage: 1D6
    throw: 1
    entangle: {chance: 90}
  - name: Rock (Thrown)
    about: The heavier it is, the more it hurts.
    group: thrown
    skill: Hand Weapons (Thrown)
    damage: 1/2 D6
    damage_bonus: true
    per_kg: true
    throw: 1
  - name: Shuriken
    aliases: [Throwing Star]
    about: Small throwing blades, priced singly.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 10
    min_str: 10
    attacks: 3
    damage: 1/2 D6
    damage_bonus: true
    throw: 2
    martial_arts: true
    upgrades: [Carbide Blade]
  - name: Sling
    about: Hurls stones or special loads.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 5
    min_str: 20
    attacks: 2
    damage: 1D6
    damage_bonus: true
    throw: 3
    takes: sling
  - name: Spear (Thrown)
    about: The same spear, thrown.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 120
    min_str: 30
    damage: 2D6+6
    damage_bonus: true
    throw: 2
    upgrades: [Carbide Blade]
  - name: Steel Ball
    aliases: [Steel Balls]
    about: Heavy shot for throwing, priced singly.
    group: thrown
    skill: Hand Weapons (Thrown)
    cost: 10
    min_str: 10
    attacks: 2
    damage: 1D6
    damage_bonus: true
    throw: 1
    martial_arts: true
  - name: Concussion Grenade
    about: A blast that spares buildings.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 250
    damage: 4D6+6
    radius: 20
    throw: 1
  - name: Fragmentation Grenade
    aliases: [Frag Grenade]
    about: Splinters that cut through any armour.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 300
    damage: 8D6+6
    radius: 10
    throw: 1
    ignores_av: 50
  - name: Microton Nuclear Grenade
    aliases: ['Nuclear, Microton']
    about: Has a timer of 1 to 60 minutes. Owning one without leave means death.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 5000
    damage: 10D10x5
    radius: 1000
    throw: 1
  - name: Smoke Grenade
    about: Spoils every strike and blocks lasers.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 100
    radius: 20
    throw: 1
    afflictions: [{kind: smoke, rounds: 2D10, strike: -50}]
  - name: Stun Grenade
    aliases: [Flashbang]
    about: Dazzles and deafens.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 350
    radius: 20
    throw: 1
    afflictions: [{kind: blinded, rounds: 1D10}, {kind: stunned, rounds: 1D6, useless_in: [vacuum]}]
  - name: Tear Gas Grenade
    about: Chokes anyone who is not already wearing a gas mask.
    group: grenade
    skill: Hand Weapons (Thrown)
    cost: 200
    damage: 1D6
    radius: 20
    throw: 1
    afflictions: [{kind: gas, rounds: 2D10, strike: -50}]
