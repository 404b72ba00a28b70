# ParaSpace Basic Rules, "Skills", pp. 11-24.
# rules/paraspace/catalogue/rows/skills.py explains the fields.
skills:
  - name: Acting
    about: Play a part or fake a feeling.
    manipulation: CHA
    base_xp: 7
    opposed_by: [{skill: Read Emotions / Detect Lie}]
    tasks: [{name: Perform on stage, tn: 10}]
  - name: Administration / Business Knowledge
    about: Run a business and find a way through officialdom.
    manipulation: INT
    base_xp: 10
  - name: Animal Training
    aliases: [Animal Training (Type)]
    about: Rear one kind of animal and teach it commands.
    manipulation: CHA
    base_xp: 10
    typed: true
    tasks:
      - {name: "Basic trick, simple animal", tn: 19}
      - {name: "Basic trick, companion animal", tn: 7}
      - {name: "Basic trick, clever animal", tn: 7}
      - {name: "Advanced trick, simple animal", tn: 25}
      - {name: "Advanced trick, companion animal", tn: 22}
      - {name: "Advanced trick, clever animal", tn: 19}
  - name: Anthropology
    aliases: [Anthropology (Type)]
    about: Know how one people or species lives, worships and governs itself.
    manipulation: INT
    base_xp: 15
    typed: true
  - name: Arcane Magic (Telluric)
    aliases: [Telluric]
    about: Brew potions, oils and poultices, in worlds where the GM allows it.
    manipulation: PMA
    base_xp: 15
    kind: magic
    unskilled_divisor: null
    tie: loses
  - name: Arcane Magic (Thaumaturgy)
    aliases: [Thaumaturgy]
    about: Cast spells by word and gesture, in worlds where the GM allows it.
    manipulation: PMA
    base_xp: 15
    kind: magic
    unskilled_divisor: null
    tie: loses
  - name: Area Knowledge
    aliases: [(Area) Knowledge]
    about: Know your way around one district.
    manipulation: INT
    base_xp: 7
    typed: true
  - name: Art
    aliases: [Art (Type)]
    about: Make pictures or sculpture in one medium.
    manipulation: DEF
    base_xp: 10
    typed: true
    types: [Drawing, Painting, Sculpture]
  - name: Axe
    about: Strike with a one-handed axe.
    manipulation: DEF
    base_xp: 10
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Axe (Thrown)
    about: Throw a one-handed axe.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Axe, Two-handed
    about: Strike with a two-handed axe.
    manipulation: DEF
    base_xp: 15
    kind: melee
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Axe, Two-handed (Thrown)
    about: Throw a two-handed axe.
    manipulation: DEF
    base_xp: 20
    kind: thrown
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Bargaining / Sales
    aliases: [Haggling, Haggle, Barter]
    about: Talk a price up or down.
    manipulation: CHA
    base_xp: 7
    opposed_by: [{skill: Bargaining / Sales}]
    tasks:
      - {name: Sell at 120%, tn: 13}
      - {name: Sell at 150%, tn: 16}
      - {name: Sell at 200%, tn: 19}
      - {name: Buy at 90%, tn: 14}
      - {name: Buy at 70%, tn: 16}
      - {name: Buy at 50%, tn: 19}
  - name: Body Combat Proficiency
    aliases: [Body Combat Proficiency (Type)]
    about: Adds to one kind of unarmed strike, or to unarmed parries.
    manipulation: DEF
    base_xp: 10
    kind: unarmed
    typed: true
    types: [Punch, Parry, Kick, Head Butt, Other]
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Bola
    about: Throw a bola.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Botany / Plant Lore
    about: Identify plants and know how they grow.
    manipulation: INT
    base_xp: 15
  - name: Bow
    about: Shoot a bow.
    manipulation: DEF
    base_xp: 10
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Bribery
    about: Get someone to take a bribe. A rash or silly offer is easier to resist.
    manipulation: CHA
    base_xp: 10
    opposed_by:
      - {skill: Read Emotions / Detect Lie, manipulation: MND, divisor: 1}
      - {skill: Bargaining / Sales, manipulation: MND, divisor: 1}
    tie: loses
  - name: Building
    aliases: [Building (Type)]
    about: Practise one construction trade.
    manipulation: INT
    base_xp: 15
    typed: true
    example_types: [Architecture, Bricklaying, Carpentry, Roofing]
  - name: Car Mechanic
    about: Mend and alter road vehicles.
    manipulation: INT
    base_xp: 15
    tasks:
      - {name: Hot-wire, tn: 8}
      - {name: Find a simple fault, tn: 8}
      - {name: Fix a simple fault, tn: 10}
      - {name: Find a complex fault, tn: 14}
      - {name: Fix a complex fault, tn: 16}
  - name: Catapult
    about: Shoot a hand catapult.
    manipulation: DEF
    base_xp: 7
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Chemistry
    about: Know what substances are made of and how they react.
    manipulation: INT
    base_xp: 15
  - name: Climbing
    aliases: [Climb]
    about: Climb at a third of your Standard move. Safety gear gives +1 to +5.
    manipulation: DEF
    base_xp: 10
    tasks:
      - {name: Steep and jagged, tn: 10}
      - {name: Steep and smooth, tn: 11}
      - {name: Sheer and jagged, tn: 15}
      - {name: Upside down and jagged, tn: 21}
      - {name: Sheer and smooth, tn: 27}
      - {name: Upside down and smooth, tn: 30}
    circumstances: [{name: Double speed, modifier: -5}]
  - name: Club / Mace
    aliases: [Club / Mace (long)]
    about: Strike with a one-handed club or mace.
    manipulation: DEF
    base_xp: 10
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Club / Mace (Thrown)
    about: Throw a one-handed club or mace.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Club / Mace, Two-handed
    about: Strike with a two-handed club or mace.
    manipulation: DEF
    base_xp: 15
    kind: melee
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Club / Mace, Two-handed (Thrown)
    about: Throw a two-handed club or mace.
    manipulation: DEF
    base_xp: 20
    kind: thrown
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Combat Reflexes
    about: Beat every opponent's Initiative in the first Round to gain a free Action.
    manipulation: PER
    base_xp: 20
    tie: loses
  - name: Combat Stance
    about: Your KDV is twice this skill's Total, in place of twice your PH.
    manipulation: PH
    base_xp: 15
    kind: passive
    unskilled_divisor: null
  - name: Computer Operations
    about: Use computers and get at what they hold.
    manipulation: INT
    base_xp: 10
    opposed_by: [{skill: Computer Operations}]
    tasks:
      - {name: Find unsecured files, tn: 13}
      - {name: Change unsecured files, tn: 16}
      - {name: Find or change secured files, tn: 22}
  - name: Concealment
    about: Hide an object of any size.
    manipulation: PER
    base_xp: 10
    opposed_by: [{skill: Look}]
  - name: Cooking
    about: Make, keep and serve food.
    manipulation: INT
    base_xp: 7
  - name: Crossbow
    about: Shoot a crossbow.
    manipulation: DEF
    base_xp: 7
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Cryptography
    about: Make and break codes. The maker's Result is the TN to break one.
    manipulation: INT
    base_xp: 15
    opposed_by: [{skill: Cryptography}]
    tasks: [{name: Weakest computer cipher, tn: 22}]
  - name: Dance
    about: Move well to music.
    manipulation: DEF
    base_xp: 7
  - name: Deceive / Conceal Emotion
    aliases: [Bluff, Deception]
    about: Lie convincingly and keep a straight face.
    manipulation: CHA
    base_xp: 7
    opposed_by: [{skill: Read Emotions / Detect Lie}]
  - name: Demolition
    about: Place explosives or make them safe.
    manipulation: INT
    base_xp: 10
  - name: Disguise
    about: Look like someone else.
    manipulation: PER
    base_xp: 10
  - name: Dodge
    about: Get out of the way of one strike.
    manipulation: Q
    base_xp: 7
    unskilled_divisor: 1
  - name: Drinking
    about: Stay sober. Each drink after the first raises the TN by 1.
    manipulation: MND
    base_xp: 7
    tasks: [{name: First drink, tn: 6}]
  - name: Drive Car
    about: Handle a car, jeep or light truck.
    manipulation: DEF
    base_xp: 10
    tasks:
      - {name: Fast getaway, tn: 7}
      - {name: Corner at 30 mph, tn: 15}
      - {name: Corner at 45 mph, tn: 18}
      - {name: Corner at 60 mph, tn: 21}
  - name: Electronics
    about: Build and mend circuits.
    manipulation: INT
    base_xp: 10
    tasks:
      - {name: Wire a simple gadget, tn: 12}
      - {name: Wire a complex gadget, tn: 18}
      - {name: Find a simple fault, tn: 8}
      - {name: Fix a simple fault, tn: 10}
      - {name: Find a complex fault, tn: 14}
      - {name: Fix a complex fault, tn: 16}
  - name: Escapologist
    aliases: [Escapology]
    about: Slip out of bonds.
    manipulation: DEF
    base_xp: 10
    opposed_by: [{skill: Rope Use}]
  - name: Evaluate
    about: Tell what a thing would sell for.
    manipulation: INT
    base_xp: 20
    tasks:
      - {name: Clothes, tn: 9}
      - {name: Food, tn: 9}
      - {name: Livestock, tn: 11}
      - {name: Jewels, tn: 12}
      - {name: Precious metals, tn: 12}
      - {name: Weapons and armour, tn: 15}
      - {name: Magical items, tn: 18}
  - name: Faith
    aliases: [Faith (Type)]
    about: Hold to one creed. Acting against it can cost a Base Level.
    manipulation: MND
    base_xp: 20
    typed: true
    bonuses: [{to: CHA, divisor: 2, when: the GM rules it a matter of faith}]
  - name: Farming
    about: Grow crops and keep animals.
    manipulation: INT
    base_xp: 15
  - name: Fishing
    about: Find fish and land them.
    manipulation: INT
    base_xp: 10
  - name: Flail
    about: Strike with a one-handed flail.
    manipulation: DEF
    base_xp: 15
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Flail, Two-handed
    about: Strike with a two-handed flail.
    manipulation: DEF
    base_xp: 20
    kind: melee
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Focused Attack
    about: Spend an Action setting up, then add the Base Level to your next melee strike.
    base_xp: 7
    kind: passive
    prerequisites: [{kinds: [melee, unarmed], level: 3}]
    unskilled_divisor: null
  - name: Focused Dodge
    about: Give up an Action to add the Base Level to a dodge, which covers blows that land together.
    base_xp: 10
    kind: passive
    prerequisites: [{skills: [Dodge], level: 0}]
    unskilled_divisor: null
  - name: Forgery
    about: Fake papers and signatures.
    manipulation: DEF
    base_xp: 15
  - name: Gain Trust / Seduction
    aliases: [Persuade, Persuasion]
    about: Win someone over. The Success Amount shows how far.
    manipulation: CHA
    base_xp: 15
  - name: Gambling
    about: Win at games of chance.
    manipulation: PER
    base_xp: 10
    tie: draws
    opposed_by: [{skill: Gambling}]
  - name: General Knowledge
    about: Recall a fact. The further from your background, the harder it is.
    manipulation: INT
    base_xp: 20
    tasks:
      - {name: Close to your background, tn: 7}
      - {name: Obscure to you, tn: 13}
      - {name: Nothing to do with you, tn: 19}
  - name: Gun, Indirect
    about: Fire a mortar or howitzer.
    manipulation: INT
    base_xp: 15
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Gun, Large
    about: Fire a heavy or mounted machine gun.
    manipulation: DEF
    base_xp: 10
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Gun, Pistol
    about: Fire a handgun.
    manipulation: DEF
    base_xp: 7
    kind: missile
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Gun, Rifle
    about: Fire a rifle, shotgun or other long gun.
    manipulation: DEF
    base_xp: 7
    kind: missile
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Gunsmith
    aliases: [Gunsmith (Type)]
    about: Design, mend and alter one class of gun.
    manipulation: INT
    base_xp: 10
    typed: true
    example_types:
      - Ammunition
      - Blackpowder
      - Fully Automatic
      - Semi-Automatic
      - Targeted Devices
      - Energy Weapons
      - Giro Mounted Weapons
    tasks:
      - {name: Clear a jam, tn: 9}
      - {name: Fix a simple fault, tn: 9}
      - {name: Assess damage, tn: 15}
      - {name: Fix a complex fault, tn: 18}
  - name: Gymnastics
    about: Tumble and vault. A good roll halves the damage of a fall.
    manipulation: DEF
    base_xp: 15
    bonuses: [{to: Focused Dodge, divisor: 3}]
    tasks:
      - {name: Roll with a fall, tn: 12}
      - {name: Somersault, tn: 15}
  - name: Hammer
    about: Strike with a one-handed hammer.
    manipulation: DEF
    base_xp: 10
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Hammer (Thrown)
    about: Throw a one-handed hammer.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Hammer, Two-handed
    about: Strike with a two-handed hammer.
    manipulation: DEF
    base_xp: 15
    kind: melee
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Hammer, Two-handed (Thrown)
    about: Throw a two-handed hammer.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Held Respiration
    about: Hold your breath for 4 Rounds per point of the Result. Anyone else lasts D10 + FIT Rounds.
    manipulation: FIT
    base_xp: 7
  - name: Hobby
    aliases: [Hobby (Type)]
    about: Follow one pastime. The GM may name a Manipulation to suit it.
    manipulation: INT
    varies: true
    base_xp: 7
    typed: true
  - name: Improved Magic Resistance
    about: Adds its Base Level to your Magic Resistance.
    manipulation: MND
    base_xp: 10
    kind: passive
    unskilled_divisor: null
  - name: Inherent Magic
    aliases: [Psionics]
    about: Psionics. Work talents by force of mind, in worlds where the GM allows it.
    manipulation: MND
    base_xp: 20
    kind: magic
    unskilled_divisor: null
    tie: loses
  - name: Interrogation
    about: Make a captive talk. Without violence it takes at least D10 + 3 hours.
    manipulation: CHA
    base_xp: 10
    opposed_by: [{skill: Interrogation, manipulation: MND, divisor: 1}]
  - name: Jump
    about: Leap far or high. Each metre of run-up gives +1, up to your Mps.
    manipulation: DEF
    base_xp: 7
    tasks:
      - {name: 1 m across, tn: 5}
      - {name: 1.5 m across, tn: 10}
      - {name: 2 m across, tn: 14}
      - {name: 2.5 m across, tn: 16}
      - {name: 3 m across, tn: 18}
      - {name: 20 cm up, tn: 5}
      - {name: 40 cm up, tn: 10}
      - {name: 60 cm up, tn: 14}
      - {name: 80 cm up, tn: 16}
      - {name: 100 cm up, tn: 18}
  - name: Knife
    about: Strike with a knife or dagger.
    manipulation: DEF
    base_xp: 7
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Knife (Thrown)
    about: Throw a knife or dagger.
    manipulation: DEF
    base_xp: 7
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Language
    aliases: [Language (Type)]
    about: Speak or sign one language besides your own.
    manipulation: INT
    base_xp: 7
    typed: true
    tasks:
      - {name: Pidgin, tn: 9}
      - {name: Simple conversation, tn: 12}
      - {name: Full conversation, tn: 16}
      - {name: Slang and jokes, tn: 19}
  - name: Lip Read
    about: Follow speech by sight alone.
    manipulation: PER
    base_xp: 15
    tasks:
      - {name: Clear view, tn: 12}
      - {name: Side view, tn: 18}
      - {name: Speaker with an accent, tn: 16}
      - {name: Foreign words, tn: 24}
  - name: Listen
    about: Pick out faint sounds.
    manipulation: PER
    base_xp: 10
    prerequisites: [{skills: [Notice], level: 0}]
    opposed_by: [{skill: Stealth}]
    tasks:
      - {name: Distant noise, tn: 9}
      - {name: Talk through a wall, tn: 13}
      - {name: Talk over machinery, tn: 19}
      - {name: Talk over a jet engine, tn: 25}
      - {name: Whisper over a jet engine, tn: 31}
      - {name: A pin dropping, tn: 38}
  - name: Literacy
    aliases: [Literacy (Type)]
    about: Read and write in one language.
    manipulation: INT
    base_xp: 10
    typed: true
    example_types: [Common]
    tasks:
      - {name: Sign your name, tn: 4}
      - {name: A paragraph, tn: 6}
      - {name: A book, tn: 12}
      - {name: A hard book, tn: 15}
      - {name: Easy research, tn: 12}
      - {name: Hard research, tn: 15}
      - {name: Research lost knowledge, tn: 24}
  - name: Look
    aliases: [Search]
    about: Search for what is hidden or far off.
    manipulation: PER
    base_xp: 10
    prerequisites: [{skills: [Notice], level: 0}]
    opposed_by: [{skill: Stealth}, {skill: Concealment}]
    circumstances:
      - {name: Dusk, modifier: -3}
      - {name: Full moon, modifier: -5}
      - {name: Half moon, modifier: -6}
      - {name: Darkness, modifier: -8}
  - name: Lore
    aliases: [Lore (Type)]
    about: Know one mythology, or a field of learning that has no skill of its own.
    manipulation: INT
    base_xp: 15
    typed: true
    example_types: [Occult, Greek, Norse, Theology, Ideology, Physics]
  - name: Magical Strike
    about: Aim a spell or talent that has to hit its target.
    manipulation: DEF
    base_xp: 5
    kind: strike
    needs_striking_power: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Mapping
    about: Draw and read maps.
    manipulation: INT
    base_xp: 10
  - name: Marksman
    about: Adds its Base Level once to an aimed shot.
    base_xp: 7
    kind: passive
    unskilled_divisor: null
  - name: Mechanical Engineer
    about: Keep machines running.
    manipulation: INT
    base_xp: 15
    tasks:
      - {name: Find a simple fault, tn: 8}
      - {name: Fix a simple fault, tn: 10}
      - {name: Find a complex fault, tn: 14}
      - {name: Fix a complex fault, tn: 16}
  - name: Medical
    aliases: [First Aid]
    about: Give first aid, nurse the wounded and treat illness.
    manipulation: INT
    base_xp: 20
    tasks:
      - {name: Light wounds, tn: 5}
      - {name: Mild wounds, tn: 6}
      - {name: Heavy wounds, tn: 8}
      - {name: Serious wounds, tn: 10}
      - {name: Critical wounds, tn: 12}
      - {name: Deadly wounds, tn: 15}
      - {name: "Revive, if not dead of wounds", tn: 14}
      - {name: Rouse the unconscious, tn: 8}
      - {name: Minor sickness, tn: 9}
      - {name: Serious sickness, tn: 18}
      - {name: Deadly sickness, tn: 22}
      - {name: Fatal sickness, tn: 25}
    circumstances: [{name: No medical kit, modifier: -5}]
  - name: Mimicry
    about: Copy a voice.
    manipulation: PER
    base_xp: 10
  - name: Motivate / Leadership
    about: Rouse others to act.
    manipulation: CHA
    base_xp: 15
  - name: Motorcycle
    about: Ride a motorbike or trike.
    manipulation: DEF
    base_xp: 10
  - name: Music
    aliases: [Music (Type)]
    about: Play one instrument and read a score.
    manipulation: PER
    base_xp: 10
    typed: true
  - name: Navigation
    aliases: [Navigation (Type), Navigate]
    about: Hold a course in one kind of surroundings.
    manipulation: INT
    base_xp: 10
    typed: true
    types: [Land, Sea, Air, Underground]
    circumstances: [{name: Compass, modifier: 3}, {name: Map, modifier: 3}]
  - name: Notice
    about: Spot or hear something odd without trying to.
    manipulation: PER
    base_xp: 20
    unskilled_divisor: 1
    opposed_by: [{skill: Stealth}]
  - name: Odour Scenting
    about: Know and follow smells.
    manipulation: PER
    base_xp: 10
    prerequisites: [{skills: [Notice], level: 3}]
    tasks:
      - {name: Know a scent on the wind, tn: 16}
      - {name: Follow a scent, tn: 21}
  - name: Off Hand Proficiency
    aliases: [Off Hand Proficiency (Type)]
    about: Gives Off Hand Actions with one weapon or unarmed skill, for twice that skill's XP.
    manipulation: DEF
    base_xp: 0
    kind: passive
    typed: true
    type_from: off hand
    unskilled_divisor: null
  - name: Optic Systems
    about: Work with scopes and sights.
    manipulation: INT
    base_xp: 10
  - name: Outdoorsman
    about: Find food, water and shelter in the wild.
    manipulation: INT
    base_xp: 10
    tasks:
      - {name: Pitch a tent, tn: 4}
      - {name: Tell what is edible, tn: 12}
      - {name: Set snares, tn: 12}
      - {name: "Find water, temperate land", tn: 15}
      - {name: Identify a lair, tn: 16}
      - {name: Fire from dry wood, tn: 9}
      - {name: Fire from wet wood, tn: 15}
  - name: Parachute
    about: Pack a parachute and jump with it.
    manipulation: DEF
    base_xp: 15
  - name: Pick Locks
    aliases: [Lockpicking]
    about: Open a lock without its key.
    manipulation: DEF
    base_xp: 10
    tasks:
      - {name: Car door, tn: 12}
      - {name: House door, tn: 15}
      - {name: Security lock, tn: 21}
      - {name: Coded lock, tn: 24}
    circumstances: [{name: No tools, modifier: -8}]
  - name: Pick Pockets
    about: Steal from someone unnoticed.
    manipulation: DEF
    base_xp: 10
    opposed_by: [{manipulation: DEF, divisor: 2}, {skill: Notice}]
    circumstances: [{name: A partner distracts, modifier: 5}]
  - name: Pilot
    aliases: [Pilot (Type)]
    about: Fly one kind of craft.
    manipulation: DEF
    base_xp: 10
    typed: true
    example_types:
      - Magic Carpet
      - Small Aeroplane
      - Large Aeroplane
      - Grav Vehicle
      - Small Starship
      - Large Starship
  - name: Profession
    aliases: [Profession (Type)]
    about: Know the everyday business of one line of work.
    manipulation: INT
    base_xp: 7
    typed: true
  - name: Public Speaking
    about: Keep a crowd listening.
    manipulation: CHA
    base_xp: 10
  - name: Quick Cast
    about: Spells take a fifth of this skill's Total fewer Actions, but never less than 1.
    manipulation: DEF
    base_xp: 20
    kind: passive
    prerequisites: [{skills: [Arcane Magic (Thaumaturgy)], level: 3}]
    unskilled_divisor: null
  - name: Read Emotions / Detect Lie
    aliases: [Insight]
    about: Tell what someone really feels. A blatant lie is easier to catch.
    manipulation: PER
    base_xp: 15
    opposed_by: [{skill: Deceive / Conceal Emotion}, {skill: Acting}]
  - name: Ride Animal
    aliases: [Ride Animal (Type), Ride Horse]
    about: Ride one kind of mount.
    manipulation: DEF
    base_xp: 10
    typed: true
    example_types: [Horse]
    tasks:
      - {name: Mount, tn: 6}
      - {name: Walk, tn: 6}
      - {name: Trot, tn: 8}
      - {name: Canter, tn: 10}
      - {name: Gallop, tn: 14}
      - {name: One-handed, tn: 15}
      - {name: No hands, tn: 17}
      - {name: Calm a frightened mount, tn: 14}
    circumstances:
      - {name: One hand on the reins, modifier: -5}
      - {name: No hands on the reins, modifier: -7}
  - name: Rope Use
    about: Tie knots, lassoes and prisoners.
    manipulation: DEF
    base_xp: 10
    opposed_by: [{skill: Escapologist}]
  - name: Sail Boat
    aliases: [Sail Boat (Type)]
    about: Handle one kind of vessel, under sail or power.
    manipulation: INT
    base_xp: 10
    typed: true
  - name: Scuba Dive
    about: Dive with breathing gear, and look after it.
    manipulation: DEF
    base_xp: 10
  - name: Shield
    about: Adds to parries with a shield, and gives Off Hand Actions.
    manipulation: DEF
    base_xp: 15
    kind: shield
    unskilled_divisor: 1
  - name: Shield, Two-handed
    about: Adds to parries with a two-handed shield.
    manipulation: DEF
    base_xp: 20
    kind: shield
    unskilled_divisor: 1
  - name: Signalling
    about: Leave and read trail signs.
    manipulation: INT
    base_xp: 10
    tasks:
      - {name: Simple message, tn: 10}
      - {name: Detailed message, tn: 18}
      - {name: Complex message, tn: 21}
  - name: Sling
    about: Shoot a sling.
    manipulation: DEF
    base_xp: 10
    kind: missile
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Spear / Pole Arm
    about: Strike with a spear, staff or pole arm.
    manipulation: DEF
    base_xp: 15
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Spear / Pole Arm (Thrown)
    about: Throw a spear, staff or pole arm.
    manipulation: DEF
    base_xp: 20
    kind: thrown
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Sprint
    about: Adds a third of its Base Level, rounded up, to your Mps.
    base_xp: 10
    kind: passive
    unskilled_divisor: null
  - name: Stealth
    aliases: [Sneak, Hide]
    about: Stay unseen and unheard.
    manipulation: DEF
    base_xp: 15
    hindered_by_armour: true
    opposed_by: [{skill: Notice}, {skill: Look}, {skill: Listen}]
    tasks:
      - {name: Hide, tn: 7}
      - {name: Keep to shadows, tn: 10}
      - {name: Cross hard ground, tn: 11}
      - {name: Cross soft ground, tn: 10}
      - {name: Cross woodland, tn: 16}
      - {name: Cross marsh, tn: 18}
      - {name: Cross gravel, tn: 22}
  - name: Streetwise
    aliases: [Streetwise (One Area)]
    about: Know the underworld of one district.
    manipulation: INT
    base_xp: 10
    typed: true
    tasks:
      - {name: Find the black market, tn: 13}
      - {name: Pick up rumours, tn: 10}
      - {name: Trace a missing person, tn: 16}
      - {name: Check for stolen goods, tn: 13}
      - {name: Spot a shady character, tn: 7}
  - name: Supplementary Defensive Manoeuvre
    about: Gives a quarter of its Total in extra defences each Round.
    manipulation: Q
    base_xp: 20
    kind: passive
    unskilled_divisor: null
  - name: Surgery
    about: Operate. The TNs are for a modern theatre; other equipment gives from -10 to +10.
    manipulation: INT
    base_xp: 20
    prerequisites: [{skills: [Medical], level: 2}]
    bonuses: [{to: Medical, when: treating injuries}]
    tasks:
      - {name: Stop internal bleeding, tn: 21}
      - {name: Simple operation, tn: 15}
      - {name: Average operation, tn: 18}
      - {name: Complex operation, tn: 25}
  - name: Swimming
    about: Swim at half this skill's Total in cm an Action.
    manipulation: DEF
    base_xp: 7
  - name: Sword
    aliases: [Short Sword, Long Sword]
    about: Strike with a sword that can be held in one hand.
    manipulation: DEF
    base_xp: 10
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Sword, Long (Thrown)
    about: Throw a one-handed sword.
    manipulation: DEF
    base_xp: 15
    kind: thrown
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Sword, Two-handed
    aliases: [Two Handed Sword]
    about: Strike with a two-handed sword.
    manipulation: DEF
    base_xp: 15
    kind: melee
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Sword, Two-handed (Thrown)
    about: Throw a two-handed sword.
    manipulation: DEF
    base_xp: 20
    kind: thrown
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
  - name: Taste
    about: Tell what is in food or drink.
    manipulation: PER
    base_xp: 10
    tasks:
      - {name: Strong substance in a drink, tn: 13}
      - {name: Fine wine, tn: 13}
      - {name: Faint substance in a drink, tn: 19}
  - name: Teaching
    about: Make a skill that you have at Base 3 or more cheaper and easier for another to learn.
    manipulation: CHA
    base_xp: 10
  - name: Toughness
    about: Widens each wound bracket by a quarter of this skill's Total.
    manipulation: PH
    base_xp: 20
    kind: passive
    unskilled_divisor: null
  - name: Tracking
    about: Follow a trail or cover your own. After its first day, a trail's TN rises by 2 a day.
    manipulation: PER
    base_xp: 15
    opposed_by: [{skill: Tracking}]
    tasks:
      - {name: Soft ground, tn: 7}
      - {name: Woods or bush, tn: 10}
      - {name: Hard ground, tn: 16}
      - {name: Identify tracks, tn: 16}
  - name: Trap Craft
    about: Build, spot and disable mechanical traps.
    manipulation: INT
    base_xp: 15
    tasks:
      - {name: Find a simple door trap, tn: 8}
      - {name: Disarm a simple door trap, tn: 6}
      - {name: Find a complex door trap, tn: 16}
      - {name: Disarm a complex door trap, tn: 20}
      - {name: Find a simple floor or wall trap, tn: 10}
      - {name: Disarm a simple floor or wall trap, tn: 13}
      - {name: Find a complex floor or wall trap, tn: 20}
      - {name: Disarm a complex floor or wall trap, tn: 25}
  - name: Trick
    aliases: [Trick (Type)]
    about: Pull off one party piece. The GM may name a Manipulation to suit it.
    manipulation: DEF
    varies: true
    base_xp: 7
    typed: true
  - name: Vet
    about: Treat sick and wounded animals.
    manipulation: INT
    base_xp: 20
  - name: Weapon / Shield Specialise
    aliases: [Weapon / Shield Specialise (Type), Weapon Specialisation]
    about: Lets you buy RNG, INIT, PAR and DMG levels for one weapon or shield skill.
    base_xp: 10
    kind: passive
    typed: true
    type_from: specialisation
    unskilled_divisor: null
  - name: Weaponsmith
    aliases: [Weaponsmith (Type)]
    about: Make, mend and alter one family of weapons.
    manipulation: INT
    base_xp: 15
    typed: true
    types:
      - Axes and Hammers
      - Bows and Missile Devices
      - Clubs, Staffs and Maces
      - Crossbows
      - Daggers and Sharpened Blades
      - Flails and Whips
      - Shields, Spears and Polearms
      - Swords and Energy Weapons
  - name: Whip
    about: Strike with a whip.
    manipulation: DEF
    base_xp: 10
    kind: melee
    off_hand: true
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses

  # These two are not in the list of skills: they come with their powers.
  - name: Fly
    about: Steer and turn in the air under your own power.
    manipulation: DEF
    base_xp: 20
    opened_by: [{name: Fly (spell)}, {name: Fly (ability)}]
  - name: Silk Strike
    about: Hit a target with a spider totem's silk.
    manipulation: DEF
    base_xp: 5
    kind: strike
    opened_by: [{name: Animal Totem (Spider), level: 5}]
    unskilled_divisor: 1
    opposed_by: [{skill: Dodge}]
    tie: loses
