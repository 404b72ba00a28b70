# ParaSpace Basic Rules, "Task Difficulty Guideline Table", p. 7.
difficulties:
  - {name: Simple, tn: 4, about: Common sense is enough.}
  - {name: Basic, tn: 7, about: Easy with training.}
  - {name: Elementary, tn: 10, about: Needs some training.}
  - {name: Average, tn: 13, about: A fair test of a trained person.}
  - {name: Awkward, tn: 16, about: A struggle for all but experts.}
  - {name: Difficult, tn: 19, about: A fair test of an expert.}
  - {name: Hard, tn: 22, about: A struggle even for an expert.}
  - {name: Improbable, tn: 25, about: For masters only.}
  - {name: Incredible, tn: 28, about: A grand master may well fail.}
  - {name: Unfeasible, tn: 31, about: Beyond almost anyone.}

# "Common Skills Table", p. 6. The book gives a setting no Technology Level, so each `tl` is the
# nearest of the ages on p. 26. Its only knife is of TL 5.
settings:
  - name: Tribal
    aliases: [Dark Ages, Tribal Dark Ages]
    about: Clans living off the land.
    tl: 3
    also_sells: ['Dagger, Combat']
    common_skills: [{skill: Area Knowledge}, {skill: Outdoorsman}]
    weapon_skills: 1
  - name: Fantasy
    aliases: [Medieval, Fantasy / Medieval]
    about: Swords, castles and perhaps sorcery.
    tl: 3
    also_sells: ['Dagger, Combat']
    common_skills: [{skill: General Knowledge}, {skill: Profession}]
    weapon_skills: 1
  - name: Wild West
    aliases: [Settler, Wild West / Settler]
    about: Life on the frontier.
    tl: 4
    also_sells: ['Dagger, Combat', Revolver, 'Rifle, Hunting', 'Shotgun, Pump Action']
    common_skills:
      - {skill: General Knowledge}
      - {skill: Outdoorsman}
      - {skill: Profession}
      - {skill: Ride Animal, type: Horse}
  - name: 20th Century
    aliases: [Modern]
    about: Cars, cities and guns.
    tl: 5
    common_skills:
      - {skill: Drive Car}
      - {skill: General Knowledge}
      - {skill: Hobby}
      - {skill: Literacy, type: Common}
      - {skill: Profession}
  - name: Dark Apocalyptic Future
    about: Survival after the fall.
    tl: 5
    common_skills: [{skill: General Knowledge}, {skill: Outdoorsman}, {skill: Profession}]
    weapon_skills: 1
  - name: Cybernetic Future
    about: Computers and flying cars.
    tl: 7
    common_skills:
      - {skill: Computer Operations}
      - {skill: General Knowledge}
      - {skill: Hobby}
      - {skill: Literacy, type: Common}
      - {skill: Pilot, type: Grav Vehicle}
      - {skill: Profession}
  - name: Space Travel
    about: Starships and other worlds.
    common_skills:
      - {skill: General Knowledge}
      - {skill: Hobby}
      - {skill: Language}
      - {skill: Literacy, type: Common}
      - {skill: Pilot}
      - {skill: Profession}
