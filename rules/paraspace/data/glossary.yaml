# The abbreviations and terms of ParaSpace, for /lookup and the key under a sheet.
- {name: Physique, short: PH, about: 'Size and strength. It sets how hard you hit and how much harm you can take. An average person has 5.'}
- {name: Deftness, short: DEF, about: 'Skill with hands and body, which is added to strikes and parries. An average person has 5.'}
- {name: Quickness, short: Q, about: 'Speed of reaction, which is added to Initiative and dodges. An average person has 5.'}
- {name: Fitness, short: FIT, about: 'Health and stamina, which keep you conscious and set how fast you heal. An average person has 5.'}
- {name: Perception, short: PER, about: 'How sharp your senses are. It also helps you learn. An average person has 5.'}
- {name: Mind, short: MND, about: 'Strength of will, which powers magic and resists it. An average person has 5.'}
- {name: Intelligence, short: INT, about: 'Reasoning and memory. It also helps you learn. An average person has 5.'}
- {name: Charisma, short: CHA, about: 'How well you win people over. An average person has 5.'}
- {name: Luck, short: LCK, about: Points that you can spend to change a roll once you have seen it. A 1 that is raised is no longer a natural 1.}
- name: Manipulation
  about: One of the nine scores, such as Physique, that other games call attributes. Each skill adds one of them.
- name: Base Level
  aliases: [Base]
  about: How far you have trained a skill. On a sheet it is the number in brackets after the skill's Total.
- name: Total
  aliases: [Skill Total]
  about: A skill's Base Level plus its Manipulation. It is what you add to the D10 when you use the skill.
- name: Base XP
  about: How hard something is to learn. A new skill costs ten times this in XP.
- name: Target Number
  short: TN
  about: The Result that a roll must equal or beat to succeed.
- name: Difficulty
  aliases: [Difficulties]
  about: >-
    A word for a Target Number: Simple 4, Basic 7, Elementary 10, Average 13, Awkward 16, Difficult
    19, Hard 22, Improbable 25, Incredible 28 and Unfeasible 31. Give either as the target of /check.
- {name: Strike Amount, short: SA, aliases: [Hit by], about: 'How well a blow landed. The higher it is, the more damage it does.'}
- {name: Fatigue and Trauma, short: F&T, aliases: [Health], about: 'The damage that you have taken. Health is how much more you can take and live.'}
- {name: Damage Points, short: DP, about: Points of harm. Temporary ones from magic are lost before your own health.}
- {name: Knock Down Value, short: KDV, about: The force at which one blow stuns you.}
- {name: Initiative, short: INIT, about: 'What you add to the roll that decides who acts first, and how often. A weapon can raise or lower it.'}
- {name: Strike bonus, short: HIT, aliases: [To hit], about: "What you add to the D10 to strike. A weapon's entry shows its own share, and your sheet the whole."}
- {name: Parry bonus, short: PAR, about: "What you add to the D10 to parry. A weapon's entry shows its own share, and your sheet the whole."}
- {name: Dodge bonus, short: DGE, about: "What you add to the D10 to dodge while holding a weapon. Its entry shows its own share, and your sheet the whole."}
- {name: Damage, short: DMG, about: 'What a weapon deals on a Strike Amount of 6 to 10, before armour. Most multiply your Physique.'}
- {name: Range, short: RNG, about: 'How far a weapon shoots or can be thrown with no penalty.'}
- {name: Table centimetres, aliases: [cm], about: 'The book measures distance between miniatures, where 2 cm stand for 1 metre.'}
- {name: Hands, short: HND, about: How many hands a weapon needs.}
- {name: Generic Weapon Penalty, short: GWP, about: What a weapon takes off your rolls when you use it awkwardly or untrained.}
- {name: Capacity, short: CAP, about: How many shots a weapon holds.}
- {name: Single shots an Action, short: IROF, about: The rate of fire when each shot is fired and rolled by itself.}
- {name: Shots in a burst, short: BROF, about: 'The rate of fire of a burst, which is one roll at +2.'}
- {name: Shots in a spray, short: SROF, about: 'The rate of fire with the trigger held down, which is a roll at +4 for each five shots.'}
- {name: Recoil, short: REC, about: The penalty that builds up on each shot after the first in one Action.}
- {name: Actions to reload, short: RL, about: How many Actions it takes to load a weapon again.}
- {name: Full Metal Jacket, short: FMJ, about: The ordinary kind of bullet.}
- {name: Sub-machine gun, short: SMG, about: A small automatic gun.}
- {name: Price, short: PRC, about: 'What an item costs, in un.'}
- {name: Money, aliases: [un, Funds], about: 'Prices and funds are counted in un, whatever the setting calls its coins.'}
- name: Technology Level
  short: TL
  about: >-
    How advanced a world must be to make something: 0 nothing, 1 stone, 2 bronze and iron, 3
    medieval, 4 steam, 5 the present, 6 lasers and grav vehicles, 7 matter conversion, 8 hyper-speed,
    9 time travel and 10 anything beyond. Each has its own entry, such as TL 6.
- {name: Armour Coverage, short: AC, aliases: [Coverage], about: 'How much of you armour covers. A Strike Amount above it finds a gap, unless a c marks it as complete.'}
- {name: Toughness, short: TOU, about: How much damage armour takes off a blow that it covers.}
- {name: Total Armour Value, short: TAV, about: The coverage and toughness of all that you wear together.}
- {name: Metres per second, short: Mps, about: 'Your sprinting speed, from which your moves are worked out.'}
- {name: Speed, short: SPD, about: How far a creature moves in an Action.}
- {name: Learn Bonus, about: 'Perception + Mind + Intelligence, which you add to the D100 when you try to advance.'}
- {name: Supplemental Points, short: SP, about: 'The 50 points that a new character spends on magic, abilities and specialisation. Any left become XP.'}
- {name: Magical Energy Points, short: MEP, about: 'What you spend to work magic. Never spend the last one lightly: it ends your magic for good.'}
- {name: Magic Resistance, short: MR, about: What you add to the D10 to shrug off magic.}
- {name: Magical Force Rating, short: MFR, about: 'How strongly a power was cast, and so what its subject must roll to resist.'}
- {name: Potential Magic Aptitude, short: PMA, about: 'Your gift for magic, which is added to rolls for spells and recipes.'}
- {name: Action, about: 'One thing done in a fight, such as a strike. A higher Initiative gives more of them in a Round.'}
- {name: Round, aliases: [Rounds], about: 'Five seconds of a fight, in which everyone takes all their Actions.'}
- {name: Body Combat, about: 'Fighting with no weapon: punches, kicks and the like.'}
- {name: Extra defences, about: How many more dodges and parries you have in a Round than you have Actions.}
- {name: Stunned, about: 'Shaken by a heavy blow. You lose your next Action, but can still defend.'}
- name: Unconscious
  aliases: [Unconsciousness, Knocked out]
  about: >-
    Out cold, with no Actions or defences, until the minutes have passed. Healing does not shorten
    them, but anyone can try to wake the patient with /action name:Rouse.
- name: Wound brackets
  aliases: [Light wounds, Mild wounds, Heavy wounds, Serious wounds, Critical wounds, Deadly wounds,
    Mild, Serious, Critical, Deadly]
  about: >-
    Six equal steps of damage. Light costs nothing, Mild is -1 to rolls and Heavy -3. Serious halves
    them, Critical quarters them, and Deadly knocks you out. If you wake with Deadly wounds and try to
    carry on, even by drinking a potion, you collapse and take D10 more damage.
- {name: Standard move, aliases: [Move], about: 'How far you can go in an Action while doing something else.'}
- {name: Sprint, about: 'Running flat out, which covers twice a Standard move. It takes an Action to build up and one to stop.'}
- {name: Spell, aliases: [Spells], about: 'Magic that is cast with words and empty hands, using Thaumaturgy. Use /cast.'}
- {name: Talent, aliases: [Talents], about: 'Magic worked by the mind alone, learnt step by step along a path. Use /cast.'}
- {name: Astral Projection, about: 'A path of Inherent Magic talents that sends your astral body abroad. Start to type its name in /lookup to choose one of them.'}
- {name: Blast of Power, about: 'A path of Inherent Magic talents that hurls a ball of your own energy. Start to type its name in /lookup to choose one of them.'}
- {name: Mind Read, about: 'A path of Inherent Magic talents that reads moods, thoughts and memories. Start to type its name in /lookup to choose one of them.'}
- {name: Shadow Meld, about: 'A path of Inherent Magic talents that hides you in the dark. Start to type its name in /lookup to choose one of them.'}
- {name: Recipe, aliases: [Recipes], about: 'Magic brewed over weeks into potions, pastes, oils or poultices.'}
