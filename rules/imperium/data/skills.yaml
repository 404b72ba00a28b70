# The Imperium of Humanity: Basic Training, Elective Skills and Skill Definitions.
# Geology and Sports are defined but on no list, so they are electives here.

skills:
  - name: Additional Language-Read & Write
    aliases: [Additional Language-Read and Write]
    about: Literacy in one foreign or alien language.
    examples: [Arabic, Cetan, Chinese, English, French, German, Japanese, Russian]
    specialised: true
    elective: true
  - name: Additional Language-Speak
    about: Speaking one foreign or alien language.
    examples: [Arabic, Cetan, Chinese, English, French, German, Japanese, Russian]
    specialised: true
    elective: true
  - {name: Administration, about: Getting results from officials., elective: true}
  - {name: Advanced First Aid, about: Better field care., adds_to: [First Aid]}
  - name: Advanced Mathematics
    aliases: [Advanced Math, Advanced Maths]
    about: Higher mathematics.
    adds_to: [Basic Math]
  - {name: Advanced Navigation, about: A pilot's way-finding., adds_to: [Navigation]}
  - {name: Advanced Zero-G Training, about: Expert weightless movement., adds_to: [Zero-G Training]}
  - {name: Agriculture, about: Growing and grading crops., elective: true}
  - name: Air-to-air Combat
    about: Dogfights and dangerous flying.
    adds_to: [Pilot Aircraft/Submersible]
    only_when_named: true
  - name: Analytical Chemistry
    about: Working out what a substance is made of.
    adds_to: [Chemistry]
    only_when_named: true
  - {name: Animal Riding, about: Riding and tending mounts., eases: {mounted: 5}, elective: true}
  - name: Animal Training
    about: Taming and teaching beasts, at one roll a week.
    elective: true
  - {name: Anthropology, about: Understanding living cultures.}
  - {name: Aquatics, about: 'Diving gear, and swimming.', includes: [Swimming]}
  - name: Archeology
    aliases: [Archaeology]
    about: Finding and reading ancient remains.
    averaged_with: [History]
  - name: Architecture
    about: Designing and judging buildings.
    averaged_with: [Art, Civil Engineering]
    elective: true
  - {name: Arctic Survival, about: Living off frozen land., averaged_with: [Hostile Environments]}
  - name: Art
    about: One visual art.
    examples: [Painting, Sculpture]
    specialised: true
    averaged_with: [Architecture]
    elective: true
  - {name: Aviation Technologies, aliases: [Aviation Technology], about: Repairing aircraft.}
  - {name: Basic Math, aliases: [Basic Mathematics, Basic Maths], about: Everyday sums., basic: 50}
  - {name: Beam Weapons, about: 'Hand-held lasers, stunners and beamers.', martial: true}
  - name: Biology (Marine)
    aliases: [Marine Biology]
    about: Life in the sea.
    averaged_with: [Ocean Survival]
  - {name: Botany, about: Knowing plants and their dangers.}
  - name: Carousing
    about: Gambling, flirting and nights out.
    averaged_with: [Prs]
    elective: true
  - {name: Cartography, about: Map-making.}
  - {name: Chemistry, about: Making substances and foreseeing their effects.}
  - name: Civil Engineering
    about: Building soundly, and judging what others built.
    averaged_with: [Architecture]
    elective: true
  - {name: Civil Law, about: 'Disputes, contracts and the courts.', elective: true}
  - name: Combat Driving
    about: Fast or dangerous driving.
    adds_to: [Pilot Ground Vehicle]
    only_when_named: true
  - {name: Communicator Operations, about: Working a radio., basic: 15}
  - name: Communicator Technologies
    aliases: [Communicator Technology]
    about: Repairing radios.
    averaged_with: [Electronic Diagnosis, Microelectronics]
  - {name: Computer Operations, about: Working a computer., basic: 15}
  - {name: Computer Programming, about: Writing and changing software., averaged_with: [Cryptology]}
  - name: Computer Technologies
    aliases: [Computer Technology]
    about: Repairing computers.
    averaged_with: [Electronic Diagnosis, Microelectronics]
  - {name: Corporate Structure, about: Knowing who matters in a company., elective: true}
  - {name: Criminal Law, about: 'Crimes, trials and a suspect''s rights.', elective: true}
  - name: Cryptology
    about: Code-breaking, at one try in six hours.
    averaged_with: [Computer Programming, Linguistics]
  - {name: Cuisine, about: Fine cooking., elective: true}
  - name: Cybernetic Technologies
    aliases: [Cybernetic Technology]
    about: Repairing artificial body parts.
  - {name: Deep Diving, about: 'Dives below 100 m, along with E-Suit Operations.', elective: true}
  - {name: Demolitions, about: Handling explosives.}
  - {name: Desert Survival, about: Living off dry land., averaged_with: [Hostile Environments]}
  - name: Dual Weapons
    aliases: [Dual Weapon]
    about: Fighting with a pair of one-handed weapons of one category.
    specialised: true
    # The lists that have one-handed weapons.
    examples: [Melee, Pistol, Beam, Thrown, Blackpowder, Special]
    role: dual_weapons
    elective: true
  - {name: E-Suit Operations, about: Wearing and checking environment suits., basic: 25}
  - {name: Ecology, about: How living things and their world affect each other.}
  - name: Electronic Counter Measures
    aliases: [Electronic Countermeasures, ECM]
    about: Running or defeating electronic surveillance.
  - name: Electronic Diagnosis
    about: Finding electrical faults.
    averaged_with:
      - Communicator Technologies
      - Computer Technologies
      - Fusion Technology
      - Laser Technologies
      - Solar Technologies
  - {name: Emergency E-Suit Repair, about: Patching a suit from inside it., basic: 20}
  - name: Entertainer
    about: One performing art.
    examples: [Singing, Dancing]
    specialised: true
    elective: true
  - name: Exo-Skeleton Operations
    aliases: [Exoskeleton Operations]
    about: Working loaders and powered suits.
    elective: true
  - name: Fabrication
    about: Making parts from raw stock, and mending armour.
    role: armour_repair
    averaged_with: [Mechanical Diagnosis]
  - {name: First Aid, about: Tending simple wounds in the field., treats: true, basic: 15}
  - {name: Fluid Systems, about: 'Hydraulics, coolant and pipes.'}
  - name: Forest/Jungle Survival
    about: Living off woodland.
    averaged_with: [Hostile Environments]
  - name: Fusion Technology
    aliases: [Fusion, Fusion Technologies]
    about: Repairing reactors and nuclear cells.
    averaged_with: [Electronic Diagnosis, Microelectronics]
  - {name: Geography, about: The lie of a planet's land., averaged_with: [Geology]}
  - name: Geology
    about: Rocks, ores and where they lie.
    averaged_with: [Geography, Geomorphology, Mine Engineering]
    elective: true
  - {name: Geomorphology, about: How landscapes came to be., averaged_with: [Geology]}
  - name: Ground Vehicle Technologies
    aliases: [Ground Vehicle Technology]
    about: Repairing cars, crawlers and hovercraft.
  - name: Hand-to-hand Combat
    aliases: [Hand-to-hand]
    about: Fighting with fists and natural weapons.
    martial: true
    role: hand_to_hand
    basic: 15
  - name: Hand Weapons (Ancient)
    aliases: [Hand Weapons]
    about: One-handed blades, clubs and the like.
    martial: true
    elective: true
  - name: Hand Weapons (Thrown)
    aliases: [Thrown Weapons (Hand)]
    about: Thrown weapons and grenades.
    martial: true
    elective: true
  - name: Hand Weapons (Two Handed)
    about: Great blades, polearms and staves.
    martial: true
    elective: true
  - name: Heavy Weapons (Ancient)
    about: Siege engines and blackpowder artillery.
    martial: true
    elective: true
  - name: Heavy Weapons (Beam)
    about: Beam cannon; taught only to Security.
    martial: true
    cross_trained: false
  - {name: History, about: The past and its causes., averaged_with: [Archeology]}
  - name: Hostile Environments
    about: Coping with storms and other extremes.
    averaged_with: [Arctic Survival, Desert Survival, Forest/Jungle Survival, Ocean Survival]
  - {name: Improvised/Primitive Weapons, about: Making rough weapons from what is to hand.}
  - name: Instruction
    about: Teaching a skill known above 70, at 1 point a week.
    role: instruction
  - name: Internal Medicine
    about: Treating illness without surgery.
    treats: true
    averaged_with: [Pathology, Surgery]
  - {name: Interrogation, about: 'Making someone talk, at one try an hour.', averaged_with: [Prs]}
  - name: Laser Technologies
    aliases: [Laser Technology]
    about: Repairing lasers, weapons included.
    averaged_with: [Electronic Diagnosis, Microelectronics]
  - name: Linguistics
    about: Working out a strange language, at one try in six hours.
    averaged_with: [Cryptology]
  - name: Martial Arts
    about: Trained blows, and better strikes with some weapons.
    martial: true
    role: martial_arts
    adds_to: [Hand-to-hand Combat]
  - name: Mechanical Diagnosis
    about: Finding and fixing faults in machines.
    averaged_with: [Fabrication, Metallurgy]
  - name: Medical Technologies
    aliases: [Medical Technologies Operations, Medical Technology Operations, Medical Technology]
    about: Working hospital machines.
  - name: Metallurgy
    about: Judging, working and welding metal.
    averaged_with: [Mechanical Diagnosis]
  - {name: Meteorology, about: Forecasting weather.}
  - name: Microelectronics
    about: Repairing circuits.
    averaged_with:
      - Communicator Technologies
      - Computer Technologies
      - Fusion Technology
      - Laser Technologies
      - Solar Technologies
  - name: Mine Engineering
    about: Digging mines, and judging whether a tunnel is safe.
    averaged_with: [Geology]
    elective: true
  - {name: Mountain Climbing, about: Scaling cliffs with ropes and gear., elective: true}
  - {name: Navigation, about: Getting there and back., basic: 15}
  - name: Nuclear Weapons Technology
    aliases: [Nuclear Weapons Technologies]
    about: Using and servicing nuclear arms; taught only to Security.
    cross_trained: false
  - name: Ocean Survival
    about: Living off the sea.
    averaged_with: [Biology (Marine), Hostile Environments]
    elective: true
  - {name: Oceanography, about: The sea as a living system., elective: true}
  - {name: Orthopedics, aliases: [Orthopaedics], about: Treating bones and joints., treats: true}
  - name: Pathology
    about: Tracing the cause of a disease.
    averaged_with: [Internal Medicine, Pharmacology]
  - {name: Pharmacology, about: Making and giving drugs., averaged_with: [Pathology]}
  - {name: Philosophy, about: Reasoning about values and beliefs., elective: true}
  - {name: Physics, about: 'Matter, energy and motion.', elective: true}
  - name: Pick Pocket
    aliases: [Pickpocket]
    about: Stealing from a person unseen.
    elective: true
  - name: Pilot Aircraft/Submersible
    aliases: [Pilot Aircraft, Pilot Submersible]
    about: Flying, or steering under water.
  - {name: Pilot Ground Vehicle, about: Driving on wheels or tracks., basic: 15}
  - {name: Pilot Hovercraft, about: Driving on an air cushion.}
  - {name: Pilot Watercraft, about: Handling boats.}
  - name: Projectile Weapons (Hand)
    aliases: [Pistols]
    about: Pistols and sub-machine guns.
    martial: true
    basic: 15
  - name: Projectile Weapons (Heavy)
    aliases: [Heavy Weapons (Projectile)]
    about: Machine guns, mortars, cannon and flame throwers.
    martial: true
  - name: Projectile Weapons (Rifles & Shotguns)
    aliases: [Projectile Weapons (Rifles and Shotguns)]
    about: Long guns and grenade launchers.
    martial: true
  - name: Projectile Weapons (Special)
    about: Bows, crossbows and slingshots.
    martial: true
    elective: true
  - {name: Psychology, about: Reading motives and troubled minds.}
  - name: Read & Write TerraLingua
    aliases: [Read and Write TerraLingua]
    about: Literacy in the Imperium's language.
    basic: 75
  - {name: Robotics, about: Working and repairing robots and exo-skeletons.}
  - name: Scanner System Operations
    aliases: [Scanner Systems Operations, Scanner System]
    about: Searching with scanners and sensors.
    basic: 25
  - name: Scanner Systems Technology
    aliases: [Scanner Systems Technologies]
    about: Repairing scanners and sensors.
  - {name: Security Systems, about: Locks and alarms.}
  - {name: Smuggling, about: 'Hiding contraband, or finding it.', elective: true}
  - {name: Sociology, about: How a society is ordered.}
  - name: Solar Technologies
    aliases: [Solar Technology]
    about: Repairing solar generators.
    averaged_with: [Electronic Diagnosis, Microelectronics]
  - {name: Speak TerraLingua, about: Talking in the Imperium's language., basic: 75}
  - {name: Sports, about: One sport., examples: [Running], specialised: true, elective: true}
  - {name: Structural Engineering, about: Raising bridges and other big works.}
  - name: Subduing
    about: Knocking someone out without lasting harm.
    martial: true
    role: subduing
    elective: true
  - name: Surgery
    about: Operating on a patient.
    treats: true
    averaged_with: [Internal Medicine]
  - name: Surveillance
    about: Watching unseen, and spotting a watcher.
    averaged_with: [Tracking/Trapping]
  - {name: Swimming, about: Getting through deep or fast water., elective: true}
  - name: Tracking/Trapping
    aliases: [Tracking, Trapping]
    about: Following trails and setting snares.
    averaged_with: [Surveillance]
  - name: Trauma Treatment
    about: Care of grave wounds.
    adds_to: [First Aid, Internal Medicine, Surgery]
  - {name: Underwater Equipment Maintenance, about: Keeping undersea gear working., elective: true}
  - name: Vehicle Mounted Weapons
    about: Firing a vehicle's guns.
    martial: true
    role: vehicle_weapons
  - {name: Videography, about: 'Filming, and looking after cameras.', elective: true}
  - name: Weapons Technology (Beam)
    aliases: [Weapons Technologies (Beam)]
    about: Repairing beam weapons.
  - name: Weapons Technology (Projectile)
    aliases: [Weapons Technologies (Projectile)]
    about: Repairing firearms.
  - {name: Zero-G Training, about: Moving while weightless., basic: 15}
  - {name: Zoology, about: Knowing animals.}
