# ParaSpace Basic Rules, "Arcane Magic (Telluric)". Potions and oils are taken to be bottled.
recipes:
  - name: Blood of the Mighty
    about: A potion that soaks up damage until it wears off.
    form: potion
    harvest_xp: 26
    cost: 150
    mep: 3
    tn: 12
    weeks: 1
    duration: 12 rounds
    effect: {modifiers: {temporary DP: 50}}
  - name: Potion of Contemplate
    about: Shows what the next Round would bring if you did as you intend.
    form: potion
    harvest_xp: 10
    cost: 50
    mep: 1
    tn: 8
    weeks: 1
  - name: Damaging Paste (25)
    about: Burns from within, if swallowed or carried into a wound on a blade.
    form: paste
    harvest_xp: 14
    cost: 50
    mep: 1
    tn: 8
    weeks: 1
    keeps: 1 year
    effect: {damage: '25', poison: true}
  - name: Potion of Wound Patching
    about: Closes a little of any wound. Several can be used together.
    form: potion
    harvest_xp: 14
    cost: 50
    mep: 1
    tn: 8
    weeks: 1
    poured: true
    effect: {heals: 10, stops_bleeding: true}
  - name: Potion of Heal Light Wound
    about: Poured on, it mends Light wounds.
    form: potion
    harvest_xp: 14
    cost: 50
    mep: 1
    tn: 8
    weeks: 1
    poured: true
    effect: {heals: 25, heals_up_to: Light, once: true, stops_bleeding: true}
  - name: Potion of Heal Mild Wound
    about: Poured on, it mends wounds that are Mild or better.
    form: potion
    harvest_xp: 18
    cost: 100
    mep: 2
    tn: 10
    weeks: 1
    poured: true
    effect: {heals: 35, heals_up_to: Mild, once: true, stops_bleeding: true}
  - name: Potion of Heal Heavy Wound
    about: Poured on, it mends wounds that are Heavy or better.
    form: potion
    harvest_xp: 22
    cost: 150
    mep: 3
    tn: 12
    weeks: 1
    poured: true
    effect: {heals: 50, heals_up_to: Heavy, once: true, stops_bleeding: true}
  - name: Poultice of Heal Serious Wound
    about: Worn for an hour, it mends wounds that are Serious or better.
    form: poultice
    harvest_xp: 26
    cost: 200
    mep: 4
    tn: 14
    weeks: 2
    delay: 1 hour
    keeps: 30 days
    effect: {heals: 75, heals_up_to: Serious, once: true, stops_bleeding: true}
  - name: Potion of Initiative
    about: Quickens the drinker.
    form: potion
    harvest_xp: 26
    cost: 250
    mep: 5
    tn: 16
    weeks: 2
    duration: 5 rounds
    effect: {modifiers: {initiative: 5}}
  - name: Oil of Magic Resistance
    about: Rubbed in for an hour, it wards off magic.
    form: oil
    harvest_xp: 34
    cost: 300
    mep: 6
    tn: 17
    weeks: 2
    duration: 1 year
    effect: {modifiers: {MR: 3}}
  - name: Potion of Truth
    about: The drinker must answer every question honestly, but need volunteer nothing.
    form: potion
    harvest_xp: 34
    cost: 300
    mep: 6
    tn: 17
    weeks: 2
    duration: 1 hour
    resisted: true
