# Roundkeeper's own rows: enough for its templates, and a pattern for homebrew.
skills:
  - {name: First Aid, basis: IQ/E, role: first aid, about: "Treats a wound after a fight: /action first aid."}
  - name: Body Control
    basis: HT/VH
    role: body control
    about: "Takes 1 off the wound penalty for one fight: /action body control."
  - name: Mind Block
    aliases: [Mindblock]
    basis: Will/A
    role: mental defence
    about: Resists a power in place of Quintessence, at +1 for each QP spent.
  - {name: Brawling, basis: DX/E}
  - {name: Blades, basis: DX/A}
  - {name: Clubs, basis: DX/A}
  - {name: Shield, basis: DX/E}
  - {name: Archery, basis: DX/A}
  - {name: Firearms, basis: DX/E}
  - {name: Stealth, basis: DX/A}

weapons:
  - name: Punch
    natural: true
    uses: [{skill: Brawling, untrained: 0, damage: thr-1 cr, parry: 0}]
  - name: Kick
    natural: true
    uses: [{skill: Brawling, untrained: 0, bonus: -2, damage: thr cr}]
  - name: Watch Sword
    uses:
      - {mode: Swing, skill: Blades, damage: sw cut, parry: 0}
      - {mode: Thrust, skill: Blades, damage: thr+1 imp, parry: 0}
  - name: Watch Shield
    shield: 1
    uses: [{skill: Shield, damage: thr cr, block: 0}]
  - name: Heavy Cudgel
    uses: [{skill: Clubs, damage: sw+1 cr, parry: 0, balance: unbalanced}]
  - name: Hunting Bow
    uses:
      - {skill: Archery, damage: thr+1 imp, delivery: arrow, acc: 2, range: x14/x18, shots: 1(2), bulk: -5}
  - name: Sidearm
    uses:
      - skill: Firearms
        damage: 2d pi
        delivery: bullet
        acc: 2
        range: 120/1400
        rof: "3"
        shots: 12(3)
        bulk: -2
        rcl: 2

armour:
  - {name: Thick Hides, dr: 1}
  - {name: Watch Coat, dr: 2}

powers:
  - name: Mind Lance
    basis: IQ/H
    cost: 2
    damage: 1d(∞) tox
    about: A stab of pain that armour does not stop.
  - name: Dread
    basis: Will/H
    cost: 1
    modifier: -2
    seconds: 10
    about: Shakes a foe's nerve.
  - name: Knit Flesh
    basis: IQ/H
    cost: 1
    most_cost: 4
    heals: 1 per QP
    about: Closes wounds, and is easiest from close by.

templates:
  - name: Average
    about: An ordinary person, unarmed and untrained.
  - name: Guard
    about: Sword, shield and a stout coat.
    st: 11
    dx: 11
    ht: 11
    traits: {Hard to Kill: 1}
    skills: {Blades: 8, Shield: 2, Brawling: 2, First Aid: 1}
    weapons: [Watch Sword, Watch Shield]
    armour: [Watch Coat]
  - name: Brute
    about: Hits hard and is slow to fall.
    st: 14
    iq: 8
    ht: 13
    traits: {Hard to Kill: 1, Hard to Subdue: 1, High Pain Threshold: 1}
    skills: {Clubs: 8, Brawling: 4}
    weapons: [Heavy Cudgel]
    armour: [Thick Hides]
  - name: Adept
    about: Fights with Quintessence.
    iq: 12
    quintessence: 10
    skills: {Mind Block: 2, First Aid: 1, Brawling: 1}
    powers: {Mind Lance: 8, Dread: 4}
