# ParaSpace Basic Rules, "Non-Defended Attack Table", p. 56, and "Missile Weapons Modifier
# Table", p. 59. An attack takes at most one modifier from each group.
attack_modifiers:
  - {name: Side-on, aliases: [Cramped, Flank], group: awareness, amount: 8,
     about: The target is side-on or has no room to move.}
  - {name: Unaware, aliases: [Back turned, From behind, Blind, Helpless], group: awareness,
     amount: 5, about: "The target cannot react, so makes no defence."}
  - {name: No defence, group: no defence, about: The GM allows no defence against this attack.}
  - {name: Magical weapon, aliases: [Enchanted], group: magical,
     about: 'The GM rules that the weapon is magical, so it harms spirits and shadows.'}
  - {name: Shooter in melee, aliases: [In melee], group: melee, amount: 8,
     about: The shooter is fighting the target hand to hand.}
  - {name: Shooter running, aliases: [Running], group: running, amount: 5,
     about: The shot is taken on the run.}
  - {name: Target prone, aliases: [Prone], group: posture, amount: 5,
     about: The target is lying flat.}
  - {name: Quarter cover, aliases: [1/4 cover], group: cover, amount: 4,
     about: A quarter of the target is hidden.}
  - {name: Half cover, aliases: [1/2 cover], group: cover, amount: 7,
     about: Half of the target is hidden.}
  - {name: Three-quarter cover, aliases: [3/4 cover], group: cover, amount: 11,
     about: Three quarters of the target are hidden.}
  - {name: Target moving, aliases: [Moving], group: speed, amount: 1,
     about: "Counts for each full 5 cm an Action, 10 km/h or 6 mph. Write it as: moving 15."}
  - {name: Enormous target, aliases: [Enormous], group: size, size: Enormous, amount: -5,
     inferred: [amount], about: As big as a titan.}
  - {name: Huge target, aliases: [Huge], group: size, size: Huge, amount: -4,
     inferred: [amount], about: As big as a giant.}
  - {name: Grandiose target, aliases: [Grandiose], group: size, size: Grandiose, amount: -3,
     about: As big as an elephant.}
  - {name: Large target, aliases: [Large], group: size, size: Large, amount: -2,
     about: As big as an ogre.}
  - {name: Medium target, aliases: [Medium], group: size, size: Medium, amount: -1,
     about: As big as a horse.}
  - {name: Average target, aliases: [Average], group: size, size: Average, amount: 0,
     about: As big as a person.}
  - {name: Small target, aliases: [Small], group: size, size: Small, amount: 3,
     about: As small as a goblin.}
  - {name: Minor target, aliases: [Minor], group: size, size: Minor, amount: 5,
     about: Smaller than a goblin.}
  - {name: Awkward shot, group: off the cuff, amount: -5, about: The GM's quick estimate.}
  - {name: Hard shot, group: off the cuff, amount: -10, about: The GM's quick estimate.}
  - {name: Difficult shot, group: off the cuff, amount: -15, about: The GM's quick estimate.}
  - {name: Unlikely shot, group: off the cuff, amount: -20, about: The GM's quick estimate.}
  - {name: Impossible shot, group: off the cuff, amount: -25, about: The GM's quick estimate.}
  - {name: Small weapon, group: weapon size, amount: -5,
     about: An NPC template is using a dagger or the like.}
  - {name: Large weapon, group: weapon size, amount: 5,
     about: An NPC template is using a greatsword or the like.}
