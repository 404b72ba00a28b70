# ParaSpace Basic Rules, "Special Abilities". Two share a name with a skill.
abilities:
  - name: Amazing Speed
    about: You run faster than anyone should.
    base_xp: 26
    gifts: [{to: Mps}]
  - name: Amazing Stability
    about: You are very hard to knock down. It adds to Combat Stance.
    base_xp: 28
    gifts: [{to: KDV, times: 2}]
  - name: Animal Totem (Spider)
    aliases: [Spider Climb, Spider Sense, Spider Stealth, Spider Web, Spider Poison]
    about: A spider's spirit lends you more of its nature as you advance.
    base_xp: 30
    inferred: [base_xp]
    gifts:
      - {level: 1, to: Climbing}
      - {level: 2, to: PER, divisor: 2}
      - {level: 3, to: Stealth, divisor: 2}
    measures:
      - {level: 5, text: 'Holds # m of silk', times: 100}
      - {level: 5, text: 'Regains # m of silk an hour', times: 5}
    feats:
      - name: Spider Web
        about: Silk of TOU 80 that bears 200 kg. Pulling free takes PH against 10, or 20 if wrapped.
        level: 5
        range: 10
        strike: Silk Strike
        duration: until ended
        effect: {modifiers: {PH TN to break free: 20}}
      - name: Spider Poison
        about: A bite whose DMG is your PH, and whose venom can bring down anyone it wounds.
        level: 8
        bite: true
        per: 1 hour
        effect: {poison: true, faint_tn: 15}
  - name: Animal Totem (Wolf)
    aliases: [Speed of the Wolf, Wolf Stamina, Howl of the Wolf]
    about: A wolf's spirit lends you more of its nature as you advance.
    base_xp: 28
    inferred: [base_xp]
    gifts:
      - {level: 1, to: Odour Scenting}
      - {level: 1, until: 1, to: Notice, divisor: 4}
      - {level: 2, to: Listen, divisor: 2}
      - {level: 2, to: Notice, divisor: 2}
      - {level: 3, to: Mps, divisor: 2}
      - {level: 4, to: Light bracket}
    feats:
      - name: Howl of the Wolf
        about: Calls loyal spirits that only magic can harm. One that is destroyed stays away a month.
        level: 6
        actions: 5
        duration: 1 day
        per: 30 days
        fewer: 5
        summons: Guard Dog
        called: Wolf Spirit
        effect: {flags: [harmed only by magic]}
  - name: Aqua Breathing
    about: You can breathe water, for a time.
    base_xp: 28
    measures: [{text: 'Dives to # m', times: 10, least: 5}]
    feats:
      - {name: Aqua Breathing, about: When it ends you need a breath of air., duration: 1 hour}
  - name: Enhanced Hearing
    about: You hear more, and can pick one sound out of many.
    type: Aberrant
    base_xp: 22
    gifts: [{to: Listen}, {to: Notice, divisor: 2, round_up: true}]
  - name: Enhanced Vision
    about: You see more finely, though no further.
    type: Aberrant
    base_xp: 22
    gifts: [{to: Look}, {to: Notice, divisor: 2, round_up: true}]
  - name: Fly (ability)
    about: You fly at will, tiring as if you ran. It opens the Fly skill.
    base_xp: 30
    measures: [{text: 'Flies at # Mps', times: 5}]
  - name: Improved Initiative
    about: You are always a little ahead of events.
    base_xp: 28
    gifts: [{to: initiative}]
  - name: Marksman (ability)
    about: Whatever you shoot or throw flies truer, with no need to aim.
    base_xp: 26
    gifts: [{to: missile strikes}]
  - name: Regeneration
    about: Your wounds close each Round, unless fire or acid made them. It cannot undo death.
    type: Incredible
    base_xp: 32
    gifts: [{to: regeneration}]
  - name: Smite Spirits
    about: Once a Round, cow or wound the spirits around you.
    base_xp: 28
    feats:
      - name: Smite Spirits
        range: 2
        smites: spirit
        known_as: [spirit, ghost, spectre, specter, wraith, phantom, banshee, poltergeist]
  - name: Smite Undead
    about: Once a Round, cow or wound the undead around you.
    base_xp: 28
    feats:
      - name: Smite Undead
        range: 2
        smites: undead
        known_as: [undead, skeleton, zombie, vampire, ghoul, mummy, lich, wight]
  - name: X-Ray Vision
    about: You see through solid things, though not in the dark.
    type: Aberrant
    base_xp: 24
    measures:
      - {text: 'Sees through # m', least: 0.5}
      - {level: 1, text: 'Cloth, paper and skin'}
      - {level: 2, text: Plastic}
      - {level: 3, text: Wood}
      - {level: 4, text: Stone and brick}
      - {level: 5, text: 'Copper, brass, zinc and tin'}
      - {level: 6, text: 'Iron, steel, aluminium, gold and platinum'}
      - {level: 7, text: Lead}
