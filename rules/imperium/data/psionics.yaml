# The Imperium of Humanity: Psionics.

talents:
  - name: Telepathy
    about: Shares or reads thoughts.
    roll: 1
    effect: contact
    subject: mind
    unit: second
    break_will: unwilling
    unwilling_cost: 2
    backlash: 50
  - name: Telekinesis
    about: Moves a thing or the Esper; metres up and along both count.
    roll: 2
    effect: move
    unit: kg
    second_unit: metre
  - name: Teleport
    about: Sends a whole living or carbon thing up to MS km, to a place once seen.
    roll: 3
    effect: teleport
    unit: kg
    reach_is_ms: true
    prepared_per_minute: 10
  - name: Psi-Blast
    aliases: [Psiblast]
    about: An unseen punch, of at most the Esper's Res.
    roll: 4
    effect: blast
    unit: point of damage
    reach_is_ms: true
  - name: Pyrokinesis
    aliases: [Pyrokenesis]
    about: Burns objects, even worn ones, but never flesh.
    roll: 5
    effect: burn
    subject: object
    unit: point of damage
    reach_is_ms: true
  - name: Cyberpathy
    about: Talks to a computer, or takes it over.
    roll: 6
    effect: contact
    subject: machine
    unit: second
    break_will: unwilling
    unwilling_cost: 2
    backlash: 50
  - name: Psyche Healing
    aliases: [Psychic Healing]
    about: Mends body or mind.
    roll: 7
    effect: heal
    unit: point healed
    prepared_per_minute: 10
  - name: Animal Control
    about: Steers a beast and shares its senses.
    roll: 8
    effect: control
    subject: animal
    unit: minute
    second_unit: km
    break_will: always
    bond_chance: 1
  - name: Danger Sense
    about: Warns of trouble, when the GM calls for it.
    roll: 9
    effect: sense
    subject: self
    cost: 10
    unit: warning
    chance: 50
    ill_will_chance: 99
  - name: Body Control
    about: Raises one of the Esper's attributes for a while.
    roll: 10
    effect: boost
    subject: self
    unit: point
    second_unit: round
