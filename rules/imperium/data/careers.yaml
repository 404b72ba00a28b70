# The Imperium of Humanity: Career Class Training and Cross-Training Skills.

careers:
  - name: Life Sciences
    aliases: [Life Sciences Specialist, Life Scientist]
    about: Studies what lives on a world.
    career_class: Field Scientist
    minimums: {Int: 65}
    typical: [Otter, Raccoon, Frog]
    cross_trains: [Planetary Sciences, Social Sciences, Scout, Field Doctor]
    training:
      Analytical Chemistry: 15
      Aquatics: 20
      Biology (Marine): 25
      Botany: 25
      Chemistry: 20
      Ecology: 25
      Surveillance: 10
      Zoology: 25
  - name: Planetary Sciences
    aliases: [Planetary Sciences Specialist, Planetary Scientist]
    about: Studies rock, land and weather.
    career_class: Field Scientist
    minimums: {Int: 65}
    typical: [Badger, Goat, Wombat]
    cross_trains: [Life Sciences, Social Sciences, Scout, Field Doctor]
    training:
      Aquatics: 15
      Cartography: 20
      Chemistry: 20
      Demolitions: 10
      Geography: 25
      Geomorphology: 15
      Meteorology: 20
      Videography: 15
  - name: Social Sciences
    aliases: [Social Sciences Specialist, Social Scientist]
    about: Studies a world's peoples, and the team's state of mind.
    career_class: Field Scientist
    minimums: {Int: 65}
    typical: [Fox, Monkey, Coyote]
    cross_trains: [Life Sciences, Planetary Sciences, Scout, Field Doctor]
    training:
      Anthropology: 25
      Archeology: 25
      Cryptology: 10
      History: 25
      Instruction: 5
      Linguistics: 15
      Psychology: 10
      Sociology: 10
  - name: Electrical Engineer
    aliases:
      - Electrical Engineer Specialist
      - Electrical Engineering Specialist
      - Electrical Engineering
    about: Builds and mends electronics.
    career_class: Field Engineer
    minimums: {Int: 65, Dex: 50}
    typical: [Raccoon, Rat, Bat]
    cross_trains: [Mechanical Engineer]
    training:
      Advanced Mathematics: 20
      Communicator Technologies: 25
      Computer Programming: 25
      Computer Technologies: 25
      Electronic Diagnosis: 20
      Fusion Technology: 20
      Laser Technologies: 15
      Microelectronics: 15
      Robotics: 10
      Scanner Systems Technology: 10
      Solar Technologies: 15
  - name: Mechanical Engineer
    aliases:
      - Mechanical Engineer Specialist
      - Mechanical Engineering Specialist
      - Mechanical Engineering
    about: Builds and mends engines and machines.
    career_class: Field Engineer
    minimums: {Int: 65, Dex: 50}
    typical: [Badger, Gorilla, Otter]
    cross_trains: [Electrical Engineer]
    training:
      Advanced Mathematics: 15
      Aviation Technologies: 20
      Demolitions: 15
      Fabrication: 20
      Fluid Systems: 25
      Ground Vehicle Technologies: 25
      Mechanical Diagnosis: 30
      Metallurgy: 25
      Microelectronics: 15
      Robotics: 10
      Structural Engineering: 25
  - name: Scout
    about: Finds the way and keeps the team alive in the wild.
    career_class: Field Operative
    minimums: {Dex: 65, Wis: 50}
    typical: [Wolf, Panther, Coyote]
    cross_trains: [Security, Life Sciences, Planetary Sciences, Social Sciences]
    training:
      Cartography: 25
      Arctic Survival: 20
      Desert Survival: 20
      Forest/Jungle Survival: 20
      Improvised/Primitive Weapons: 20
      Martial Arts: 5
      Surveillance: 20
      Hand Weapons (Ancient): 20
      Beam Weapons: 20
      Hostile Environments: 15
      Tracking/Trapping: 15
  - name: Security
    aliases: [Security Officer]
    about: The team's fighter and watchdog.
    career_class: Field Operative
    minimums: {Str: 65}
    typical: [Rhino, Gorilla, Boar]
    cross_trains: [Scout]
    training:
      Interrogation: 25
      Martial Arts: 20
      Hand Weapons (Ancient): 20
      Projectile Weapons (Rifles & Shotguns): 20
      Beam Weapons: 20
      Projectile Weapons (Heavy): 20
      Heavy Weapons (Beam): 15
      Weapons Technology (Projectile): 15
      Weapons Technology (Beam): 15
      Nuclear Weapons Technology: 20
      Security Systems: 15
      Surveillance: 25
      Electronic Counter Measures: 15
      Cryptology: 25
      Vehicle Mounted Weapons: 10
  - name: Pilot
    about: Drives, flies or sails anything.
    career_class: Field Operative
    minimums: {Dex: 50, Agl: 50}
    typical: [Cheetah, Monkey, Margay]
    open_to_all: true
    training:
      Advanced Navigation: 25
      Pilot Hovercraft: 20
      Pilot Aircraft/Submersible: 20
      Pilot Watercraft: 20
      Air-to-air Combat: 15
      Combat Driving: 15
      Vehicle Mounted Weapons: 20
      Meteorology: 10
      Ground Vehicle Technologies: 10
      Aviation Technologies: 10
      Advanced Zero-G Training: 15
  - name: Field Doctor
    aliases: [Doctor]
    about: Treats the team far from any hospital.
    career_class: Field Doctor
    minimums: {Int: 75, Wis: 65}
    typical: [Fox, Otter, Gazelle]
    cross_trains: [Scout, Life Sciences, Planetary Sciences, Social Sciences]
    training:
      Pharmacology: 25
      Pathology: 25
      Medical Technologies: 20
      Internal Medicine: 20
      Surgery: 25
      Trauma Treatment: 25
      Psychology: 15
      Orthopedics: 15
      Cybernetic Technologies: 10
      Advanced First Aid: 20
