# ParaSpace Basic Rules, "NPC Templates", pp. 74-77.
# rules/paraspace/catalogue/rows/npcs.py explains the fields.
npcs:
  - name: Small
    aliases: [Small Creature, Goblin, Kobold, Skaven, Halfling]
    about: Anything about the size of a goblin.
    size: Small
    initiative: 5
    dodge: 5
    mr: 5
    speed: 6
    attacks:
      - {name: Weapon, hit: 5, damage: 15, parry: 7}
      - {name: Claw, hit: 5, damage: 10}
      - {name: Bite, hit: 3, damage: 10}
      - {name: Special, hit: 10, damage: 40, parry: 7}
    brackets: [15, 30, 45, 60, 75, 90]
    builds: [{name: Biped, kdv: 8}, {name: Quadruped, kdv: 16}, {name: Heavy, kdv: 24}]
    armours:
      - {name: Natural, tou: 15, ac: 20}
      - {name: Usual, tou: 25, ac: 20}
      - {name: Special, tou: 50, ac: 23}
  - name: Average
    # The book lists those up to Deer. The rest are the same size, and often asked for.
    aliases: [Average Creature, Normal Man, Human, Orc, Lizard Man, Demi-human, Deer,
              Bandit, Guard, Skeleton]
    about: Anything about the size of a person.
    size: Average
    initiative: 5
    dodge: 5
    mr: 5
    speed: 8
    attacks:
      - {name: Weapon, hit: 8, damage: 15, parry: 8}
      - {name: Claw, hit: 5, damage: 10}
      - {name: Bite, hit: 3, damage: 15}
      - {name: Special, hit: 12, damage: 40, parry: 12}
    brackets: [20, 40, 60, 80, 100, 120]
    builds: [{name: Biped, kdv: 10}, {name: Quadruped, kdv: 20}, {name: Heavy, kdv: 30}]
    armours:
      - {name: Natural, tou: 30, ac: 20}
      - {name: Usual, tou: 50, ac: 20}
      - {name: Special, tou: 100, ac: 23}
  - name: Medium
    aliases: [Medium Creature, Gnoll, Werewolf, Bugbear, Wolven, Hobgoblin, Buffalo]
    about: Anything about the size of a werewolf or a horse.
    size: Medium
    initiative: 5
    dodge: 5
    mr: 6
    speed: 10
    attacks:
      - {name: Weapon, hit: 10, damage: 40, parry: 10}
      - {name: Claw, hit: 8, damage: 20}
      - {name: Bite, hit: 5, damage: 30}
      - {name: Special, hit: 15, damage: 60, parry: 15}
    brackets: [40, 80, 120, 160, 200, 240]
    builds: [{name: Biped, kdv: 24}, {name: Quadruped, kdv: 48}, {name: Heavy, kdv: 72}]
    armours:
      - {name: Natural, tou: 30, ac: 20}
      - {name: Usual, tou: 50, ac: 20}
      - {name: Special, tou: 100, ac: 23}
  - name: Large
    aliases: [Large Creature, Ogre, Troll, Beastman, Small Dragon]
    about: Anything about the size of an ogre.
    size: Large
    initiative: 5
    dodge: 5
    mr: 5
    speed: 13
    attacks:
      - {name: Weapon, hit: 13, damage: 40, parry: 13}
      - {name: Claw, hit: 10, damage: 20}
      - {name: Bite, hit: 8, damage: 30}
      - {name: Special, hit: 15, damage: 60, parry: 15}
    brackets: [50, 100, 150, 200, 250, 300]
    builds: [{name: Biped, kdv: 30}, {name: Quadruped, kdv: 60}, {name: Heavy, kdv: 90}]
    armours:
      - {name: Natural, tou: 50, ac: 20}
      - {name: Usual, tou: 50, ac: 20}
      - {name: Special, tou: 100, ac: 23}
  - name: Grandiose
    aliases:
      - Grandiose Creature
      - Hill Giant
      - Cave Troll
      - Living Tree
      - Medium Dragon
      - Cyclops
      - Elephant
    about: Anything about the size of an elephant.
    size: Grandiose
    initiative: 5
    dodge: 5
    mr: 7
    speed: 15
    attacks:
      - {name: Weapon, hit: 15, damage: 60, parry: 15}
      - {name: Claw, hit: 15, damage: 30}
      - {name: Bite, hit: 10, damage: 40}
      - {name: Special, hit: 20, damage: 80, parry: 20}
    brackets: [70, 140, 210, 280, 350, 420]
    builds: [{name: Biped, kdv: 70}, {name: Quadruped, kdv: 140}, {name: Heavy, kdv: 210}]
    armours:
      - {name: Natural, tou: 50, ac: 20}
      - {name: Usual, tou: 70, ac: 20}
      - {name: Special, tou: 100, ac: 23}
  - name: Huge
    aliases: [Huge Creature, Giant, Large Elemental, Efreeti, Large Dragon, Balrog]
    about: Anything about the size of a giant.
    size: Huge
    initiative: 5
    dodge: 5
    mr: 8
    speed: 25
    attacks:
      - {name: Weapon, hit: 20, damage: 80, parry: 20}
      - {name: Claw, hit: 15, damage: 40}
      - {name: Bite, hit: 10, damage: 60}
      - {name: Special, hit: 20, damage: 100, parry: 20}
    brackets: [100, 200, 300, 400, 500, 600]
    builds: [{name: Biped, kdv: 100}, {name: Quadruped, kdv: 200}, {name: Heavy, kdv: 300}]
    armours:
      - {name: Natural, tou: 80, ac: 20}
      - {name: Usual, tou: 90, ac: 20}
      - {name: Special, tou: 200, ac: 23}
  - name: Enormous
    aliases: [Enormous Creature, Dragon Lord, Titan, Leveller, Leviathan, Juggernaut]
    about: Anything about the size of a titan.
    size: Enormous
    initiative: 7
    dodge: 5
    mr: 10
    speed: 35
    attacks:
      - {name: Weapon, hit: 20, damage: 120, parry: 20}
      - {name: Claw, hit: 15, damage: 80}
      - {name: Bite, hit: 10, damage: 100}
      - {name: Special, hit: 30, damage: 200, parry: 30}
    brackets: [200, 400, 600, 800, 1000, 1200]
    builds: [{name: Biped, kdv: 250}, {name: Quadruped, kdv: 500}, {name: Heavy, kdv: 850}]
    armours:
      - {name: Natural, tou: 200, ac: 20}
      - {name: Usual, tou: 150, ac: 20}
      - {name: Special, tou: 400, ac: 23}
  - name: Bear
    aliases: [Grizzly, Grizzly Bear, "Bear, grizzly"]
    about: A grizzly.
    size: Medium
    initiative: 5
    dodge: 5
    mr: 5
    speed: 15
    attacks:
      - {name: Claw, hit: 8, damage: 20}
      - {name: Bite, hit: 5, damage: 30}
    brackets: [50, 100, 150, 200, 250, 300]
    builds: [{name: Quadruped, kdv: 48}]
    armours: [{name: Natural, tou: 10, ac: 20}]
    wears: Natural
    manipulations: {PH: 9, DEF: 5, Q: 5, FIT: 7, PER: 5, MND: 5, INT: 1, CHA: 1, LCK: 0}
    skills:
      Area Knowledge: 8
      Climbing: 8
      Notice: 8
      Odour Scenting: 14
      Stealth: 7
      Survival: 6
      Swimming: 8
  - name: Horse
    about: A mount or a draught animal.
    size: Medium
    initiative: 5
    dodge: 5
    mr: 6
    speed: 27
    attacks:
      - {name: Hoof, hit: 5, damage: 15}
      - {name: Bite, hit: 3, damage: 10}
    brackets: [40, 80, 120, 160, 200, 240]
    builds: [{name: Quadruped, kdv: 30}]
    armours: [{name: Natural, tou: 0, ac: 20}]
    wears: Natural
    manipulations: {PH: 9, DEF: 5, Q: 5, FIT: 12, PER: 6, MND: 3, INT: 1, CHA: 1, LCK: 0}
    skills: {Notice: 9, Survival: 6}
  - name: Guard Dog
    aliases: [Dog, "Dog, guard", Wolf]
    about: A Rottweiler or a similar breed. It serves for a wolf too.
    size: Small
    initiative: 5
    dodge: 5
    mr: 5
    speed: 13
    attacks: [{name: Bite, hit: 3, damage: 10}]
    brackets: [15, 30, 45, 60, 75, 90]
    builds: [{name: Quadruped, kdv: 12}]
    armours: [{name: Natural, tou: 0, ac: 20}]
    wears: Natural
    manipulations: {PH: 6, DEF: 5, Q: 5, FIT: 7, PER: 6, MND: 5, INT: 1, CHA: 1, LCK: 0}
    skills:
      Fighting Instinct: 10
      Notice: 8
      Odour Scenting: 14
      Stealth: 6
      Survival: 4
      Swimming: 6
  - name: Lion
    about: A big cat of the jungle or savannah.
    size: Medium
    initiative: 5
    dodge: 5
    mr: 5
    speed: 10
    attacks:
      - {name: Bite, hit: 7, damage: 20}
      - {name: Claw, hit: 6, damage: 15}
    brackets: [40, 80, 120, 160, 200, 240]
    builds: [{name: Quadruped, kdv: 40}]
    armours: [{name: Natural, tou: 5, ac: 20}]
    wears: Natural
    manipulations: {PH: 7, DEF: 6, Q: 6, FIT: 7, PER: 5, MND: 6, INT: 1, CHA: 1, LCK: 0}
    skills:
      Ambush: 8
      Area Knowledge: 8
      Climbing: 10
      Notice: 9
      Odour Scenting: 10
      Stealth: 9
      Survival: 8
      Swimming: 6
