# The Imperium of Humanity: Beta-Humanoid Racial Types, Human Genotypes and Designer Lifeforms.

species:
  - name: Alligator/Crocodile
    aliases: [Alligator, Crocodile]
    about: Warm-blooded reptile with a heavy tail.
    kind: beta
    armour: Hv. Hide
    speed: 15
    other_speeds: {swim: 30}
    modifiers: {Str: 20, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Tail, weapon: 'Club, Large'}]
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 3, unit: rounds}]}
  - name: Armadillo
    about: Plated digger.
    kind: beta
    armour: Plate
    speed: 10
    gifts: [{ability: Burrow, measures: [{attribute: Str, over: 10, unit: m in 8 hours}]}]
  - name: Badger
    about: Clawed digger with a good nose.
    kind: beta
    armour: Hv. Fur
    speed: 20
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 70}
      - {ability: Burrow, measures: [{attribute: Str, over: 10, unit: m in 8 hours}]}
  - name: Bat
    about: Small flier, 75 cm and 20-25 kg, with arms as well as wings.
    kind: beta
    armour: Lt. Hide
    speed: 10
    other_speeds: {fly: 40}
    modifiers: {Str: -30, Con: -20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Sonar, measures: [{attribute: Int, plus: 100, unit: m}]}
      - {ability: Track by Hearing, percent: 70}
      - {ability: Flight, measures: [{attribute: Con, unit: km}, {attribute: Con, times: 3, unit: km gliding}, {attribute: Str, over: 6, unit: kg carried}]}
  - name: Bear (Black or Brown)
    aliases: [Black Bear, Brown Bear]
    about: Strong and thickly furred.
    kind: beta
    armour: Hv. Fur
    speed: 20
    modifiers: {Str: 40, Con: 15}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts: [{ability: Track by Scent, percent: 35}]
  - name: Bear (Grizzly or Polar)
    aliases: [Grizzly Bear, Polar Bear]
    about: The stronger, faster bears.
    kind: beta
    armour: Hv. Fur
    speed: 30
    modifiers: {Str: 45, Con: 20, Int: -10}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 50}
      - {ability: Swim, percent: 99, note: Polar bears only.}
  - name: Bighorn Sheep
    about: Horned, and steady on any ground.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Str: 15, Agl: 30}
    attacks: [{name: Horns, weapon: 'Horn, Large'}, {name: Hooves, weapon: 'Club, Small', count: 2}]
    gifts: [{ability: Sure-footed}]
  - name: Bison
    about: Massive, with horns and hooves.
    kind: beta
    armour: Hv. Fur
    speed: 30
    modifiers: {Str: 45, Con: 30}
    attacks: [{name: Horns, weapon: 'Horn, Small'}, {name: Hooves, weapon: 'Club, Large', count: 2}]
  - name: Boar
    about: Hardy and tusked.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Str: 10, Con: 25}
    attacks: [{name: Tusks, weapon: 'Bite, Large', count: 2}]
  - name: Cat, Domestic
    aliases: [Cat, Domestic Cat]
    about: Nimble, and lands well.
    kind: beta
    armour: Lt. Hide
    speed: 30
    other_speeds: {climb: 15}
    modifiers: {Agl: 25, Dex: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts: [{ability: Nightvision}, {ability: Safe Fall}, {ability: Climb, percent: 50}]
  - name: Chameleon
    about: Warm-blooded climber that blends in.
    kind: beta
    armour: Lt. Hide
    speed: 20
    other_speeds: {climb: 30}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Climb, percent: 80}
      - {ability: Prehensile Tail, measures: [{attribute: Dex, over: 3, unit: Dex}, {attribute: Str, over: 2, unit: Str}]}
      - {ability: Independent Eyes}
      - {ability: Camouflage}
  - name: Cheetah
    about: The fastest runner.
    kind: beta
    armour: Lt. Hide
    speed: 75
    modifiers: {Agl: 25, Dex: 30, Str: -20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 30}, {ability: Keen Sight}]
  - name: Chimpanzee
    about: Strong ape with grasping feet.
    kind: beta
    armour: Lt. Fur
    speed: 25
    other_speeds: {climb: 15}
    modifiers: {Str: 30, Con: 10}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Track by Scent, percent: 50}
      - {ability: Prehensile Feet, measures: [{attribute: Dex, over: 2, unit: Dex}]}
  - name: Coyote
    about: Quick and very agile.
    kind: beta
    armour: Lt. Hide
    speed: 45
    modifiers: {Agl: 35}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Track by Scent, percent: 70}]
  - name: Dog (Runner)
    about: Light dog built for speed.
    kind: beta
    armour: Lt. Hide
    speed: 45
    modifiers: {Str: -20, Con: 10}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Track by Scent, percent: 45}]
  - name: Dog (Tracker)
    about: The best nose of all.
    kind: beta
    armour: Lt. Hide
    speed: 20
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 99}]
  - name: Ferret/Marten
    aliases: [Ferret, Marten]
    about: Quick, lithe and trying company.
    kind: beta
    armour: Lt. Hide
    speed: 45
    modifiers: {Agl: 25, Dex: 15}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Track by Scent, percent: 60}, {ability: Annoy Companions, percent: 75}]
  - name: Fox
    about: Nimble tracker.
    kind: beta
    armour: Lt. Hide
    speed: 35
    modifiers: {Agl: 20, Dex: 15}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Track by Scent, percent: 80}]
  - name: Frog
    about: Warm-blooded swimmer and leaper.
    kind: beta
    armour: Lt. Hide
    speed: 20
    other_speeds: {swim: 30}
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Prehensile Tongue, measures: [{attribute: Dex, over: 2, unit: Dex}, {attribute: Str, over: 4, unit: Str}]}
      - {ability: Jump, measures: [{attribute: Str, over: 3, unit: m}]}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 5, unit: rounds}]}
  - name: Gazelle
    about: Very fast runner with small horns.
    kind: beta
    armour: Lt. Hide
    speed: 70
    attacks: [{name: Horns, weapon: 'Horn, Small'}]
  - name: Gila Monster
    about: Warm-blooded lizard with a poisonous bite.
    kind: beta
    armour: Hv. Hide
    speed: 15
    modifiers: {Str: 15, Con: 15}
    attacks: [{name: Bite, weapon: 'Bite, Small', poison: {damage: 1D6}}]
    gifts: [{ability: Track by Scent, percent: 40, note: By tongue.}, {ability: Fat Cell Storage}]
  - name: Goat
    about: Agile, and hard to poison.
    kind: beta
    armour: Lt. Hide
    speed: 30
    modifiers: {Agl: 20}
    attacks: [{name: Horns, weapon: 'Horn, Small'}]
    gifts: [{ability: Toxin Resistance, against_poison: 10, against_drugs: 15}]
  - name: Gopher/Ground Hog
    aliases: [Gopher, Ground Hog, Groundhog]
    about: Digger that finds its way in the dark.
    kind: beta
    armour: Lt. Fur
    speed: 20
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Burrow, measures: [{attribute: Str, over: 10, unit: m in 8 hours}]}
      - {ability: Navigate Blind, percent: 40}
  - name: Gorilla
    about: Hugely strong ape.
    kind: beta
    armour: Hv. Fur
    speed: 20
    other_speeds: {climb: 10}
    modifiers: {Str: 50, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts:
      - {ability: Track by Scent, percent: 50}
      - {ability: Prehensile Feet, measures: [{attribute: Dex, over: 2, unit: Dex}]}
      - {ability: Climb, percent: 75}
  - name: Iguana
    about: Warm-blooded lizard that climbs and swims.
    kind: beta
    armour: Lt. Hide
    speed: 30
    other_speeds: {climb: 20, swim: 15}
    modifiers: {Agl: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Tailwhip, weapon: 'Claw, Small'}]
    gifts:
      - {ability: Track by Scent, percent: 65, note: By tongue.}
      - {ability: Climb, percent: 80}
      - {ability: Swim, percent: 75}
  - name: Kangaroo
    about: Leaper with a raking kick.
    kind: beta
    armour: Lt. Fur
    speed: 45
    modifiers: {Agl: 20, Str: 10}
    attacks: [{name: Rear Feet, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 30}
      - {ability: Jump, measures: [{attribute: Str, over: 3, unit: m}]}
  - name: Komodo Dragon
    about: Big warm-blooded lizard.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Str: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Tail, weapon: 'Club, Large'}]
    gifts: [{ability: Track by Scent, percent: 65, note: By tongue.}]
  - name: Mantis
    about: Four-armed insect with a skeleton inside its chitin.
    kind: beta
    armour: Chitin
    speed: 40
    modifiers: {Agl: 20, Dex: 40, Str: -25}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts:
      - {ability: Jump, measures: [{attribute: Str, over: 4, unit: m}]}
      - {ability: Track by Scent, percent: 35, note: By antennae.}
      - {ability: Four Arms}
      - {ability: Wide Vision}
  - name: Margay
    about: Tree-dwelling cat of South America.
    kind: beta
    armour: Lt. Hide
    speed: 30
    other_speeds: {climb: 20}
    modifiers: {Agl: 20, Dex: 10}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 70}
      - {ability: Climb, percent: 80}
      - {ability: Jump, measures: [{attribute: Str, over: 5, unit: m}], note: Among trees only.}
      - {ability: Nightvision}
  - name: Monkey
    about: Superb climber with grasping tail and feet.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {climb: 30}
    modifiers: {Agl: 25, Dex: 25}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Climb, percent: 99}
      - {ability: Prehensile Tail, measures: [{attribute: Dex, over: 2, unit: Dex}, {attribute: Str, over: 3, unit: Str}]}
      - {ability: Hang from Tail, note: For as long as it likes.}
      - {ability: Prehensile Feet, measures: [{attribute: Dex, over: 2, unit: Dex}]}
      - {ability: Track by Scent, percent: 50}
  - name: Otter
    about: Fast swimmer.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {swim: 50}
    modifiers: {Agl: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Track by Scent, percent: 45}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 3, unit: rounds}]}
  - name: Panda, Lesser
    aliases: [Lesser Panda, Red Panda]
    about: Deft climber.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {climb: 20}
    modifiers: {Dex: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts:
      - {ability: Climb, percent: 80}
      - {ability: Hang from Tail, measures: [{attribute: Con, over: 3, unit: rounds}]}
      - {ability: Semi-Prehensile Tail, measures: [{attribute: Dex, over: 4, unit: Dex}, {attribute: Str, over: 4, unit: Str}]}
  - name: Panda, Greater
    aliases: [Greater Panda, Giant Panda]
    about: Slow, strong and wise.
    kind: beta
    armour: Hv. Fur
    speed: 10
    modifiers: {Str: 20, Wis: 30}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
  - name: Panther
    about: Fast night hunter.
    kind: beta
    armour: Lt. Hide
    speed: 50
    modifiers: {Agl: 25, Str: 15}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 70}
      - {ability: Jump, measures: [{attribute: Str, over: 6, unit: m}]}
      - {ability: Nightvision}
  - name: Platypus
    about: Swimmer that senses electricity; males have venomous spurs.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {swim: 30}
    attacks:
      - {name: Rear Feet, weapon: 'Claw, Small', count: 2, poison: {stun_minutes: 3D10, doses: 3, males_only: true}}
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 4, unit: rounds}]}
      - {ability: Track Electrical Source, percent: 60}
      - {ability: Navigate Blind, percent: 40}
  - name: Rabbit/Hare
    aliases: [Rabbit, Hare]
    about: Quick leaper with keen ears.
    kind: beta
    armour: Lt. Fur
    speed: 40
    modifiers: {Agl: 20, Dex: 20, Str: -10}
    attacks:
      - {name: Bite, weapon: 'Bite, Small'}
      - {name: Rear Feet, weapon: 'Claw, Small', count: 2}
    gifts:
      - {ability: Track by Hearing, percent: 60}
      - {ability: Jump, measures: [{attribute: Str, over: 4, unit: m}]}
  - name: Raccoon
    about: Very good with its hands.
    kind: beta
    armour: Lt. Fur
    speed: 25
    modifiers: {Dex: 35}
    attacks: [{name: Bite, weapon: 'Bite, Small'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts: [{ability: Track by Scent, percent: 30}, {ability: Climb, percent: 75}]
  - name: Rat
    about: Climbs and swims a little.
    kind: beta
    armour: Lt. Hide
    speed: 20
    other_speeds: {climb: 20, swim: 10}
    modifiers: {Agl: 10, Dex: 10}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Climb, percent: 60}, {ability: Swim, percent: 60}]
  - name: Rhino
    aliases: [Rhinoceros]
    about: Plated, hugely strong and short-sighted.
    kind: beta
    armour: Plate
    speed: 20
    modifiers: {Con: 30, Str: 50, Int: -20}
    attacks: [{name: Horn, weapon: 'Horn, Large'}]
    gifts: [{ability: Nearsighted}]
  - name: Sea Lion
    about: The fastest swimmer.
    kind: beta
    armour: Lt. Hide
    speed: 20
    other_speeds: {swim: 70}
    modifiers: {Agl: 10, Dex: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Track by Hearing, percent: 45, note: Under water only.}
      - {ability: Sonar, measures: [{attribute: Int, over: 2, plus: 50, unit: m}], note: Under water only.}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 2, unit: rounds}]}
  - name: Sea Turtle
    about: Warm-blooded, plated swimmer.
    kind: beta
    armour: Plate
    speed: 10
    other_speeds: {swim: 30}
    modifiers: {Agl: -20, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Swim, percent: 99}
      - {ability: Remain Underwater, measures: [{attribute: Con, over: 4, unit: rounds}]}
  - name: Salamander/Newt
    aliases: [Salamander, Newt]
    about: Agile amphibian.
    kind: beta
    armour: Lt. Hide
    speed: 20
    other_speeds: {swim: 20, climb: 10}
    modifiers: {Agl: 20}
    gifts: [{ability: Swim, percent: 75}, {ability: Climb, percent: 75}]
  - name: Smilodon
    aliases: [Saber Tooth Tiger, Sabre-toothed Tiger]
    about: Great cat with the deadliest bite.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Agl: 10, Str: 30, Con: 20}
    attacks:
      - {name: Bite, weapon: 'Bite, Large', damage: 3D6}
      - {name: Claws, weapon: 'Claw, Large', count: 2}
    gifts:
      - {ability: Track by Scent, percent: 50}
      - {ability: Jump, measures: [{attribute: Str, over: 8, unit: m}]}
      - {ability: Nightvision}
  - name: Snake, Constrictor
    aliases: [Constrictor Snake]
    about: Rare, legless and warm-blooded; crushes with its tail.
    kind: beta
    armour: Lt. Hide
    speed: 10
    modifiers: {Agl: 10, Str: 30}
    attacks:
      - {name: Bite, weapon: 'Bite, Small'}
      - {name: Constriction, weapon: 'Club, Large', constricts: true}
    gifts:
      - {ability: Track by Scent, percent: 70, note: By tongue.}
      - {ability: Detect Body Heat, measures: [{attribute: Int, over: 10, plus: 10, unit: m}]}
  - name: Snake, Viper
    aliases: [Viper Snake]
    about: Warm-blooded snake with strong venom.
    kind: beta
    armour: Lt. Hide
    speed: 25
    modifiers: {Agl: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small', poison: {damage: 2D6}}]
    gifts:
      - {ability: Track by Scent, percent: 70, note: By tongue.}
      - {ability: Detect Body Heat, measures: [{attribute: Int, over: 10, plus: 25, unit: m}]}
  - name: Squirrel, Flying
    aliases: [Flying Squirrel]
    about: Glider, 1 m and 25-30 kg.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {glide: 30}
    modifiers: {Agl: 20, Dex: 10, Str: -20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Jump, measures: [{attribute: Str, over: 6, unit: m}]}
      - {ability: Climb, percent: 70}
      - {ability: Glide, measures: [{attribute: Con, times: 2, unit: m}, {attribute: Str, over: 6, unit: kg carried}]}
  - name: Squirrel, Grey or Red
    aliases: [Grey Squirrel, Gray Squirrel, Red Squirrel]
    about: Nimble climber.
    kind: beta
    armour: Lt. Fur
    speed: 20
    other_speeds: {climb: 30}
    modifiers: {Agl: 20, Dex: 10}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts:
      - {ability: Jump, measures: [{attribute: Str, over: 6, unit: m}]}
      - {ability: Climb, percent: 70}
      - {ability: Track by Scent, percent: 40}
  - name: Tasmanian Devil
    about: Tough, with a heavy bite.
    kind: beta
    armour: Hv. Fur
    speed: 30
    modifiers: {Agl: 10, Str: 30, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 60}]
  - name: Tiger/Lion
    aliases: [Tiger, Lion]
    about: Strong, agile and hardy great cat.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Agl: 20, Str: 20, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 50}
      - {ability: Swim, percent: 75, note: 'Tigers only, at Speed 10.'}
      - {ability: Jump, measures: [{attribute: Str, over: 8, unit: m}]}
      - {ability: Nightvision}
  - name: Tortoise
    about: Slow and warm-blooded, with the best natural armour.
    kind: beta
    armour: Bone
    speed: 10
    modifiers: {Str: 30, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
  - name: Walrus
    about: Bulky, fast swimmer.
    kind: beta
    armour: Hv. Hide
    speed: 15
    other_speeds: {swim: 60}
    modifiers: {Str: 15, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 45}, {ability: Swim, percent: 99}]
  - name: Wolf
    about: Agile tracker with a thick hide.
    kind: beta
    armour: Hv. Hide
    speed: 30
    modifiers: {Agl: 25, Str: 15}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 70}]
  - name: Wolverine
    about: Tough fighter that may rage when hurt.
    kind: beta
    armour: Hv. Fur
    speed: 30
    modifiers: {Str: 20, Con: 20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts: [{ability: Track by Scent, percent: 60}, {ability: Berserk}]
  - name: Wombat
    about: Placid digger that seldom fights.
    kind: beta
    armour: Lt. Fur
    speed: 15
    modifiers: {Str: 10, Con: 20}
    attacks: [{name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts: [{ability: Burrow, measures: [{attribute: Str, over: 10, unit: m in 8 hours}]}]
  - name: Homo Sapien
    aliases: [Homo Sapiens, Human]
    about: Unaltered human; on a Survey Team, a convict.
    kind: human
    citizen: true
    armour: Lt. Hide
    speed: 15
    modifiers: {Int: 20, Prs: 10}
  - name: Homo Bellatrix
    aliases: [Warrior Human]
    about: Human made for war; breeds only with its own kind.
    kind: human
    armour: Hv. Hide
    speed: 30
    modifiers: {Str: 20, Dex: 10, Con: 10, Prs: -20}
    gifts:
      - {ability: Toxin Resistance, against_poison: 15, against_drugs: 20}
      - {ability: Track by Scent, percent: 35}
      - {ability: Nightvision}
  - name: Homo Marinus
    aliases: [Aquatic Human]
    about: Scaled, finned human; breeds only with its own kind.
    kind: human
    armour: Hv. Hide
    speed: 10
    other_speeds: {swim: 30}
    modifiers: {Str: 20, Con: 20}
    gifts:
      - {ability: Sonar, measures: [{attribute: Int, over: 2, plus: 50, unit: m}], note: Under water only.}
      - {ability: Gills}
      - {ability: Swim, percent: 99}
  - name: Homo Robustus
    aliases: [Heavy-G Human]
    about: Squat human for heavy worlds; breeds only with its own kind.
    kind: human
    armour: Lt. Hide
    speed: 20
    modifiers: {Str: 30, Con: 20}
    gifts: [{ability: Heavy Gravity}]
  - name: Homo Lascivus
    aliases: [Joygirl, Joyboy]
    about: Human made as a companion; breeds only with its own kind.
    kind: human
    armour: Lt. Hide
    speed: 15
    modifiers: {Dex: 10, Con: 10, Prs: 20, Int: -20}
    gifts: [{ability: Pheromone Production}, {ability: Obedient}]
  - name: Ghouloon
    aliases: [Modified Baboon]
    about: Altered baboon that mostly signs; wild troops of 10-25 use stone tools.
    kind: designer
    armour: Hv. Fur
    speed: 30
    modifiers: {Dex: 20, Str: 40, Con: 20, Int: -20}
    attacks: [{name: Bite, weapon: 'Bite, Large'}]
    gifts: [{ability: Track by Scent, percent: 75}, {ability: Nightvision}, {ability: Obedient}]
  - name: Goblin
    aliases: [Goblins]
    about: Chimp and cat, bred as quarry; signs, uses stone tools, lives in troops of 10-20.
    kind: designer
    armour: Lt. Hide
    speed: 30
    modifiers: {Agl: 20, Dex: 10, Str: -20, Int: -30}
    attacks: [{name: Bite, weapon: 'Bite, Small'}]
    gifts: [{ability: Track by Scent, percent: 70}, {ability: Nightvision}]
  - name: Centaur
    aliases: [Centuar]
    about: Human and pony; speaks, uses stone tools, lives in herds of 25-50.
    kind: designer
    armour: Lt. Hide
    speed: 45
    modifiers: {Str: 30, Con: 20, Int: -10}
    attacks: [{name: Hooves, weapon: 'Club, Large', count: 2}]
  - name: Worg
    about: Four-legged, armoured guard panther.
    kind: designer
    armour: Plate
    speed: 50
    modifiers: {Agl: 30, Str: 20, Con: 20}
    limits: {Int: [20, 40]}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Large', count: 2}]
    gifts:
      - {ability: Track by Scent, percent: 80}
      - {ability: Jump, measures: [{attribute: Str, over: 5, unit: m}]}
      - {ability: Nightvision}
      - {ability: Genebond}
  - name: Gravrotty
    about: Four-legged pack dog for heavy worlds.
    kind: designer
    armour: Hv. Hide
    speed: 30
    modifiers: {Str: 30, Con: 20}
    limits: {Int: [30, 50]}
    attacks: [{name: Bite, weapon: 'Bite, Large'}, {name: Claws, weapon: 'Claw, Small', count: 2}]
    gifts: [{ability: Track by Scent, percent: 95}, {ability: Heavy Gravity}, {ability: Genebond}]
