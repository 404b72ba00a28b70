manoeuvres:
  - {name: All-Out Determined, melee: 4, ranged: 1, movement: half, all_out: true}
  - {name: All-Out Strong, damage: 2, movement: half, all_out: true}
  - {name: All-Out Double, attacks: 2, movement: half, all_out: true}
  - name: Rapid Strike
    melee: -6
    attacks: 2
    halved_by: [Trained By A Master, Weapon Master]
  - {name: Move and Attack, melee: -4, most_skill: 9, ranged: -2, movement: full}

locations:
  - {name: Torso hits, aliases: [Torso]}
  - name: Vitals hits
    aliases: [Vitals]
    wounding: {imp: 3, pi: 3, beam: 2}
    only: [imp, pi, beam]
  - {name: Skull hits, aliases: [Skull, Brain, Head], wounding: {any: 4, tox: 1}}
  - name: Eye hits
    aliases: [Eye, Eyes]
    wounding: {any: 4, tox: 1}
    only: [imp, pi, beam]
    cripple_divisor: 10
  - {name: Face hits, aliases: [Face], wounding: {cor: 1.5}}
  - {name: Neck hits, aliases: [Neck], wounding: {cr: 1.5, cor: 1.5, cut: 2}}
  - {name: Groin hits, aliases: [Groin]}
  - name: Arm hits
    aliases: [Arm, Arms]
    wounding: {pi+: 1, pi++: 1}
    cripple_divisor: 2
    limb: holding
  - name: Leg hits
    aliases: [Leg, Legs]
    wounding: {pi+: 1, pi++: 1}
    cripple_divisor: 2
    limb: standing
  - name: Hand hits
    aliases: [Hand, Hands]
    wounding: {pi+: 1, pi++: 1}
    cripple_divisor: 3
    limb: holding
  - name: Foot hits
    aliases: [Foot, Feet]
    wounding: {pi+: 1, pi++: 1}
    cripple_divisor: 3
    limb: standing

hindrances:
  - name: Kneeling
    melee: -2
    defence: -2
    shot: -2
    retreats: false
    move_divisor: 3
    about: Take it with /action name:Kneel. Standing up takes a turn.
  - name: Lying
    aliases: [Prone]
    melee: -4
    defence: -3
    shot: -2
    most_move: 1
    about: Take it with /action name:Lie down. Rising takes a turn to kneel and a turn to stand.
  - name: Stunned
    aliases: [Stun]
    defence: -4
    retreats: false
    about: >-
      A GM applies it with /effect name:Stunned. The fighter takes no action, and rolls Health (HT)
      at the end of each turn to recover.
  - name: Grappled
    dx: -4
    retreats: false
    most_move: 0
    about: Held by a foe. /action name:Break free is the way out.

scales:
  - name: Rapid fire
    aliases: [Rate of Fire, RoF, Recoil, Rcl]
    steps: [5, 9, 13, 17, 25, 50]
    about: >-
      Fire up to the weapon's Rate of Fire (RoF) with mode:10 shots. A success is one hit, and one
      more for each full Recoil (Rcl) of its margin; each hit rolls its own damage. A Dodge avoids
      one hit and one more for each point of its margin, or all on a critical. With RoF 3x9, each
      shot counts as 9.
  - name: Reaction
    aliases: [Reaction rolls]
    steps: [1, 4, 7, 10, 13, 16, 19]
    words: [Disastrous, Very Bad, Bad, Poor, Neutral, Good, Very Good, Excellent]
    about: >-
      How a stranger takes to you. /check skill:Reaction rolls 3d6 plus any modifier, and only the
      GM sees the result.
