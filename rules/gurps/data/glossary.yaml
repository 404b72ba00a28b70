# The abbreviations and terms of GURPS and its house rules, for /lookup and the key under a sheet.
- {name: Strength, short: ST, about: 'Muscle, which sets your thrust and swing damage. An average person has 10.'}
- {name: Dexterity, short: DX, about: 'Agility and coordination, on which most fighting skills rest. An average person has 10.'}
- {name: Intelligence, short: IQ, about: 'Brains, on which mental skills, Will and Perception rest. An average person has 10.'}
- {name: Health, short: HT, about: 'Stamina, which sets how many wounds you can take and keeps you conscious. An average person has 10.'}
- {name: Will, about: 'Strength of mind against fear and pressure. It starts equal to your Intelligence.'}
- {name: Perception, short: Per, about: 'How well you notice things. It starts equal to your Intelligence.'}
- {name: Fatigue Points, short: FP, about: 'Your reserve of energy, which fatigue damage lowers and rest restores.'}
- {name: Hit Points, short: HP, about: These house rules do not use them. Injury is counted in wounds instead.}
- {name: Quintessence Points, short: QP, about: What you spend to use a power. They return as you rest.}
- {name: Wound Threshold, short: WT, about: The number of wounds that kills you.}
- {name: Physical Resilience, short: PR, about: How many points of injury make one wound.}
- {name: Knock-out, short: KO, aliases: [KO at], about: The numbers of wounds at which you must roll to stay conscious.}
- {name: Physical Defence, short: PD, about: What comes off the skill of anyone who attacks your body.}
- {name: Damage Resistance, short: DR, about: How much damage your armour or hide takes off each hit.}
- {name: Size Modifier, short: SM, about: How much bigger or smaller than a human you are.}
- {name: Accuracy, short: Acc, about: What a turn of aiming adds to your next shot.}
- {name: Rate of fire, short: RoF, about: The most shots that a weapon fires in one turn.}
- {name: Recoil, short: Rcl, about: How much you must succeed by for each further shot to hit.}
- {name: Strike, aliases: [Attack roll], about: 'The roll to hit: 3d6 against your level with the weapon, after range, hit location and the Physical Defence of the target.'}
- {name: Half cover, aliases: [Cover, No cover], about: 'Being partly behind something, which takes 2 off shots at you. A map works it out, or you can give half cover or no cover as the modifier of an attack.'}
- {name: Bound, about: 'An effect, or a modifier of an attack, that takes away the Physical Defence of the target. It does not stop them from acting or defending. To deny a defence too, give unaware as the modifier.'}
- {name: Unaware, about: 'A modifier of an attack that denies the target a Dodge, Parry or Block. Their Physical Defence still counts.'}
- {name: Injury, about: 'Damage that has got through armour, after its type has multiplied it. It adds up to wounds.'}
- {name: Basic Speed, aliases: [Speed], about: 'A quarter of your Dexterity plus Health. It sets the order of turns, and your Dodge.'}
- {name: Basic Move, aliases: [Move], about: How many yards you can run in a turn.}
- {name: Thrust, short: thr, about: 'The damage that your Strength gives a punch or a stab.'}
- {name: Swing, short: sw, about: 'The damage that your Strength gives a swung weapon.'}
- {name: Damage dice, aliases: [1d, 2d, 3d], about: 'Every die has six sides, so 2d+1 is two dice plus 1.'}
- {name: crushing, short: cr, about: Blunt damage. Each point that gets through armour is a point of injury.}
- {name: cutting, short: cut, about: 'Damage from an edge. What gets through armour is multiplied by 1.5.'}
- {name: impaling, short: imp, about: 'Damage from a point. If any gets through armour, it adds a whole wound.'}
- name: piercing
  short: pi
  aliases: [pi+, pi++]
  about: Damage from a bullet. What gets through armour is multiplied by 0.5 for pi-, 1 for pi, 1.5 for pi+ and 2 for pi++.
- {name: burning, short: burn, about: Damage from fire or a beam. Each point that gets through armour is a point of injury.}
- {name: corrosion, short: cor, about: Damage from acid and the like. Each point that gets through armour is a point of injury.}
- {name: toxic, short: tox, about: Damage from poison or disease. Each point that gets through is a point of injury.}
- {name: fatigue, short: fat, about: 'Damage that takes Fatigue Points, and causes no wounds.'}
- {name: Unbalanced, aliases: [U], about: A U after a Parry marks a weapon that cannot parry once it has attacked that turn.}
- {name: Fencing, aliases: [F], about: An F after a Parry marks a weapon that gains +3 from a retreat.}
- name: Skill difficulty
  aliases: [E, A, H, VH, DX/E, DX/A, DX/H, DX/VH, IQ/E, IQ/A, IQ/H, IQ/VH]
  about: >-
    DX/A names a skill's attribute and how hard it is to learn. One point buys it at the attribute if
    Easy (E), 1 less if Average (A), 2 less if Hard (H) and 3 less if Very Hard (VH).
- {name: Skill level, aliases: [Effective skill, Level], about: 'The number to roll at or under on three dice. Effective skill is that number after modifiers.'}
- {name: Default, aliases: [Untrained], about: 'The level at which you can try a skill that you have not learnt, if it can be tried at all.'}
- {name: Character points, aliases: [Points], about: 'What buys attributes, traits and skills. /xp options shows what yours can buy.'}
- {name: Narrative traits, about: 'Advantages and disadvantages that the GM plays by ear, since Roundkeeper has no rule for them.'}
- {name: Technology Level, short: TL, about: 'How advanced a world or a skill is. Roundkeeper applies no modifier for it.'}
- {name: GURPS Character Sheet, short: GCS, about: 'A free program for making characters, whose files /character import reads.'}
- {name: Generic Universal RolePlaying System, aliases: [GURPS], about: 'The game whose fourth edition these house rules change.'}
- {name: Trait, aliases: [Traits, Advantages, Disadvantages], about: 'Something special about a character, which costs points if it helps and gives them if it hinders.'}
