# The Imperium of Humanity: Equipment.

equipment:
  - name: Air Compressor
    about: Gives 100 psi.
    cost: 850
    hours: {battery: 30}
    service: compressor
  - name: Analyzer, Atmosphere
    aliases: [Atmosphere Analyzer, Atmosphere Analyser]
    about: Reads what air is made of.
    cost: 100
    narrative: true
    hours: {battery: 60}
  - name: Analyzer, Diagnostic (Medical)
    aliases: [Diagnostic Analyzer, Diagnostic Analyser]
    about: Names known ailments and reads tissue.
    cost: 1500
    needs_skill: Medical Technologies
    narrative: true
    hours: {battery: 60}
  - name: Analyzer, Linguistic/Cryptographic
    aliases: [Linguistic/Cryptographic Analyzer, Linguistic/Cryptographic Analyser]
    about: Helps with codes and strange tongues.
    cost: 1500
    narrative: true
    hours: {battery: 60}
  - name: Analyzer, Mineral
    aliases: [Mineral Analyzer, Mineral Analyser]
    about: Tests soil, rock and water, and finds radiation within 100 m.
    cost: 500
    narrative: true
    hours: {battery: 60}
  - {name: Art Supplies, about: 'For drawing, painting or sculpture.', cost: 50, narrative: true}
  - {name: Backpack, about: Framed and waterproof., cost: 50, narrative: true}
  - name: Battery Pack
    about: Fits any device, and recharges for ever.
    cost: 50
    service: battery pack
  - name: Battery Pack Recharger
    about: Fills a battery in an hour.
    cost: 250
    service: recharger
  - {name: Binoculars, about: '10x to 25x, out to 1,500 m.', cost: 250, narrative: true}
  - name: Boots, Climbing/Hiking
    aliases: [Climbing/Hiking Boots]
    about: With crampons and spikes; a Beta's cost 2 to 5 times as much.
    cost: 150
    narrative: true
  - name: Boots, Work
    aliases: [Work Boots]
    about: Steel-toed; a Beta's cost 2 to 5 times as much.
    cost: 75
    narrative: true
  - name: Camp Stove
    about: Two electric rings.
    cost: 200
    narrative: true
    hours: {battery: 15}
  - name: Canteen
    about: Tough water bottle.
    cost: 10
    sizes: {1 litre: 10, 2 litres: 20}
    narrative: true
  - name: Cargo Loader
    about: Industrial exo-skeleton.
    cost: 15000
    needs_skill: Exo-Skeleton Operations
    exo_skeleton: {strength: 250, body: 75, agl: -50}
    hours: {battery: 15}
    own_battery: true
  - name: Chain Saw
    aliases: [Chainsaw]
    about: Fells timber.
    cost: 200
    narrative: true
    hours: {battery: 15}
  - name: Chronometer
    about: Solar watch with alarm, pager, thermometer and calculator.
    cost: 35
    narrative: true
  - name: Clothing, Cold Weather
    aliases: [Cold Weather Clothing]
    about: Keeps its wearer warm at -50 °C.
    cost: 250
    narrative: true
  - name: Clothing, Standard
    aliases: [Standard Clothing, Jumpsuit]
    about: The team's jumpsuit.
    cost: 50
    narrative: true
  - name: Clothing, Wet Weather
    aliases: [Wet Weather Clothing]
    about: Waterproofs from hood to boots.
    cost: 150
    narrative: true
  - name: Climbing Gear
    about: Harness, hook, pitons and 50 m of rope.
    cost: 500
    narrative: true
  - name: Communicator
    about: 'Headset: 10 km in the open, 1 km in rough country, anywhere by satellite.'
    cost: 300
    narrative: true
    hours: {battery: 30}
    own_battery: true
  - name: Camouflage Kit, Personal
    aliases: [Personal Camouflage Kit]
    about: Body paints to match the land.
    cost: 100
    narrative: true
  - name: Camouflage Kit, Equipment
    aliases: [Equipment Camouflage Kit]
    about: Sprays for hiding big objects.
    cost: 1000
    narrative: true
  - name: Compass, Electronic
    aliases: [Electronic Compass]
    about: Finds true north.
    cost: 100
    narrative: true
    hours: {battery: 60}
    own_battery: true
  - name: Compass, GPS Locator
    aliases: [GPS Locator Compass]
    about: Accurate to 1 m, given 24 satellites.
    cost: 400
    narrative: true
    hours: {battery: 60}
  - name: Compass, Mechanical
    aliases: [Mechanical Compass]
    about: Finds magnetic north, unless metal or current is near.
    cost: 25
    narrative: true
  - name: Computer, Hand-held
    aliases: [Hand-held Computer]
    about: Helps with sums and routes, and reads Info Disks.
    cost: 500
    skill_bonus: {Basic Math: 50, Advanced Mathematics: 50, Navigation: 50, Advanced Navigation: 50}
    hours: {battery: 60}
  - name: Core Sampler
    about: Cuts a 5 m core of ground; 10 cores a battery.
    cost: 1000
    narrative: true
  - name: Cryonic Tube
    about: Keeps one patient frozen.
    cost: 35000
    narrative: true
    hours: {battery: 5}
    own_battery: true
  - {name: Diving Suit, about: Keeps a diver warm at -20 °C., cost: 100, narrative: true}
  - name: Drill, Laser
    aliases: [Laser Drill]
    about: Bores wood, stone or metal, and is a weapon at a pinch.
    cost: 250
    weapon:
      name: 'Drill, Laser'
      aliases: [Laser Drill]
      group: tool
      skill: Beam Weapons
      cost: 250
      damage: 2D6
      beam: true
      max_range: 1
      shots: 2
      ammo_cost: 50
      ammo_lot: 2
  - name: Drill, Power
    aliases: [Power Drill]
    about: Cordless, with ten bits.
    cost: 50
    narrative: true
    hours: {battery: 60}
  - name: Electronic Bugging Kit
    about: Twelve bugs and earpieces that reach 300 m.
    cost: 250
    narrative: true
  - name: Electronic Counter-Measure Kit
    about: Finds bugs within 300 m.
    cost: 650
    narrative: true
  - {name: Emergency Rations, about: A day's food., cost: 10, consumed: true, narrative: true}
  - name: Emergency Med-Kit
    aliases: [Emergency Medkit]
    about: The barest medical supplies.
    cost: 200
    heals: 100
  - name: Flare Gun
    about: Fires signals, and is a weapon at a pinch.
    cost: 100
    weapon:
      name: Flare Gun
      group: tool
      skill: Projectile Weapons (Hand)
      cost: 100
      damage: 2D6
      max_range: 3
      shots: 1
      ammo_cost: 10
  - name: Flares
    about: Climb 100 m; the parachute kind lights the ground.
    cost: 10
    sizes: {Signal: 10, Parachute: 25}
    consumed: true
    narrative: true
  - name: Flashlight
    aliases: [Torch]
    about: Lights 100 m and shows for 5 km.
    cost: 25
    narrative: true
    hours: {battery: 30}
  - {name: Generator, about: Makes power from any liquid fuel., cost: 250, narrative: true}
  - name: Gill, Artificial
    aliases: [Artificial Gill, Gill]
    about: Draws air from water.
    cost: 800
    narrative: true
    hours: {battery: 10, filter: 120}
  - name: Goggles, Infrared
    aliases: [Infrared Goggles]
    about: Show heat within 500 m.
    cost: 300
    narrative: true
    hours: {battery: 60}
  - name: Goggles, Sun
    aliases: [Sun Goggles, Sungoggles]
    about: Shut out glare, grit and fumes.
    cost: 30
    narrative: true
  - name: Gun Sight, Telescopic
    aliases: [Telescopic Gun Sight, Telescopic Sight]
    about: For a rifle, shotgun or heavy pistol.
    cost: 300
    sight: {kind: telescopic, strike: 25, max_range: 1000}
  - name: Gun Sight, Laser
    aliases: [Laser Gun Sight, Laser Sight]
    about: For a rifle, shotgun, or medium or heavy pistol, in clear air.
    cost: 900
    sight: {kind: laser, strike: 40, useless_in: [smoke, fog, underwater, dense_air]}
  - name: Handcuffs
    about: Carbide; breaking them may break the wrists.
    cost: 45
    restraint: {to_break: -100, damage: 3D10}
  - name: Heater, Personal
    aliases: [Personal Heater]
    about: Pocket warmer.
    cost: 25
    narrative: true
    hours: {battery: 30}
  - name: Heater, Space
    aliases: [Space Heater]
    about: Adds 20 °C within 3 m.
    cost: 90
    narrative: true
    hours: {battery: 5}
  - name: Hot/Cold Chest
    about: Holds anything from -10 to 50 °C.
    cost: 50
    sizes: {10 litres: 50, 25 litres: 100, 50 litres: 150}
    narrative: true
    hours: {battery: 30}
    battery_hours: {25 litres: 20, 50 litres: 10}
  - name: Hot Pot
    about: Boils a litre.
    cost: 50
    narrative: true
    hours: {battery: 30}
  - name: Info Disks
    about: Each holds 10 hours of film or 10,000 stills.
    cost: 30
    narrative: true
  - name: Info Disk Player/Recorder
    about: Takes 20 disks, scans pages and charges in sunlight.
    cost: 150
    narrative: true
    hours: {battery: 60}
    own_battery: true
  - name: Lantern
    about: Lights a circle 10 m across.
    cost: 50
    narrative: true
    hours: {battery: 30}
  - name: Lathe, Laser
    aliases: [Laser Lathe]
    about: Shapes metal or wood; needs outside power.
    cost: 3500
    narrative: true
  - name: Lathe, Mechanical
    aliases: [Mechanical Lathe]
    about: A plainer lathe; needs outside power.
    cost: 500
    narrative: true
  - name: Lock Pick, Electronic
    aliases: [Electronic Lock Pick]
    about: Tries codes by computer; lawful only on a mission.
    cost: 450
    narrative: true
  - name: Lock Pick, Conventional
    aliases: [Conventional Lock Pick]
    about: For mechanical locks; lawful only on a mission.
    cost: 150
    narrative: true
  - name: Map Case
    about: Electronic pad for drawing maps.
    cost: 25
    narrative: true
    hours: {battery: 60}
  - name: Mask, Air Tank
    aliases: [Air Tank Mask]
    about: A mask with its own tank.
    cost: 250
    stops_gas: true
    hours: {air: 16}
  - name: Mask, Filter
    aliases: [Filter Mask]
    about: Stops dust and smoke.
    cost: 25
    narrative: true
    hours: {filter: 120}
  - name: Mask, Gas
    aliases: [Gas Mask]
    about: Stops poison gas.
    cost: 125
    stops_gas: true
    hours: {filter: 120}
  - {name: Medical Kit, about: A doctor's field supplies., cost: 1500, heals: 1000}
  - {name: Mess Kit, about: 'Light pans, dishes and cutlery.', cost: 10, narrative: true}
  - name: Metal Detector
    about: Finds hidden metal within 30 m.
    cost: 100
    narrative: true
    hours: {battery: 60}
  - name: Motion Sensor
    about: Watches the 500 m ahead of it.
    cost: 250
    narrative: true
    hours: {battery: 60}
  - {name: Paracord, about: Thin line that bears 100 kg., cost: 1, sold_by: metre, narrative: true}
  - {name: Pocket Tool, about: Folding knife of thirty-odd tools., cost: 30, narrative: true}
  - {name: Poncho, about: 'Warms or cools, and makes a rough shelter.', cost: 25, narrative: true}
  - name: Recharger, E-Clip
    aliases: [E-Clip Recharger]
    about: Restores a beam weapon's clip by one shot a minute.
    cost: 500
    recharges: true
  - name: Refinery Plant, Ore
    aliases: [Ore Refinery Plant]
    about: Turns ore into usable metal.
    cost: 25000
    narrative: true
  - name: Refinery Plant, Fuel
    aliases: [Fuel Refinery Plant]
    about: Turns oil, coal or shale into fuel.
    cost: 25000
    narrative: true
  - {name: Rope, about: 'Line that bears 1,000 kg.', cost: 10, sold_by: metre, narrative: true}
  - name: Satellite, Communications
    aliases: [Communications Satellite]
    about: Relays calls across a hemisphere.
    cost: 65000
    narrative: true
  - name: Satellite, Weather
    aliases: [Weather Satellite]
    about: Watches the weather from orbit.
    cost: 60000
    narrative: true
  - name: Shelter, Portable
    aliases: [Portable Shelter]
    about: 'Inflates to sleep six: an hour by pump, 5 minutes by air can (10c).'
    cost: 500
    narrative: true
  - name: Skis, Downhill Snow
    aliases: [Downhill Snow Skis]
    about: For slopes.
    cost: 250
    narrative: true
  - name: Skis, Cross-country Snow
    aliases: [Cross-country Snow Skis]
    about: For level snow.
    cost: 200
    narrative: true
  - name: Skis, Water
    aliases: [Water Skis]
    about: For being towed.
    cost: 100
    narrative: true
  - {name: Sleeping Bag, about: 'Warm at -40 °C, and packs tiny.', cost: 50, narrative: true}
  - {name: Sleeping Pad, about: Mat that inflates itself., cost: 20, narrative: true}
  - name: Solar Power Generator, Base
    aliases: [Base Solar Power Generator]
    about: Powers a whole camp; two hours to set up.
    cost: 20000
    narrative: true
  - name: Solar Power Generator, Portable
    aliases: [Portable Solar Power Generator]
    about: Folding panel that runs a recharger.
    cost: 2000
    narrative: true
  - {name: Snowshoes, about: For walking on deep snow., cost: 75, narrative: true}
  - name: Suit, Armoured Environment
    aliases: [Armoured Environment Suit, Armored Environment Suit]
    about: A hard suit in Carbide.
    cost: 100000
    armour: Carbide Armour
    stops_gas: true
    needs_skill: Exo-Skeleton Operations
    hours: {air: 32}
  - name: Suit, Fluid Recycling
    aliases: [Fluid Recycling Suit, Fluid Suit]
    about: Saves the body's water.
    cost: 1000
    armour: H. Cloth Armour
    hours: {filter: 60}
  - name: Suit, Hard Environment
    aliases: [Hard Environment Suit, Hard Suit]
    about: Rigid vacuum suit.
    cost: 4500
    armour: Plastic Plate (Suit)
    stops_gas: true
    needs_skill: Exo-Skeleton Operations
    hours: {air: 32}
  - name: Suit, Light Environment
    aliases: [Light Environment Suit]
    about: Sealed but not for vacuum.
    cost: 2500
    armour: Leather Armour
    stops_gas: true
    hours: {air: 16}
  - name: Suit, Radiation
    aliases: [Radiation Suit]
    about: Shields against radiation.
    cost: 1500
    armour: Ballistic Cloth
    screens_rads: 500
  - name: Suit, Standard Environment
    aliases: [Standard Environment Suit, E-Suit]
    about: Vacuum suit.
    cost: 3500
    armour: H. Leather Armour
    stops_gas: true
    hours: {air: 32}
  - name: Surgical Tools
    about: Instruments for major operations.
    cost: 500
    needs_skill: Medical Technologies
    narrative: true
  - name: Survival Pack
    about: Everything that a new trooper is issued.
    cost: 750
    issued: true
    contents:
      - {name: 'Pistol, Medium', kind: weapon}
      - {name: 'Pistol, Medium', kind: clips, count: 4}
      - {name: Knife (Melee), kind: weapon, upgrade: Carbide Blade}
      - {name: Hand Axe, kind: weapon, upgrade: Carbide Blade}
      - {name: Backpack}
      - {name: Canteen}
      - {name: Chronometer}
      - {name: 'Clothing, Standard'}
      - {name: 'Compass, Mechanical'}
      - {name: Emergency Rations, count: 30}
      - {name: Emergency Med-Kit}
      - {name: Flare Gun}
      - {name: Flare Gun, kind: clips, count: 6}
      - {name: Flashlight}
      - {name: 'Goggles, Sun'}
      - {name: Info Disk Player/Recorder}
      - {name: Info Disks, count: 20}
      - {name: Map Case}
      - {name: 'Mask, Gas'}
      - {name: Mess Kit}
      - {name: Paracord, count: 100}
      - {name: Pocket Tool}
      - {name: Poncho}
      - {name: Rope, count: 10}
      - {name: Sleeping Bag}
      - {name: Sleeping Pad}
      - {name: Tarp}
      - {name: 'Water Jug, Expandable'}
      - {name: Water Purification Device}
      - {name: Matches, kind: sundry, count: 30}
      - {name: Whistle, kind: sundry}
      - {name: Holster, kind: sundry}
  - name: Tarp
    about: Plastic sheet with tie-downs.
    cost: 10
    sizes: {3 m square: 10, 5 m square: 20, 10 m square: 40}
    narrative: true
  - name: Tool Kit, Carpentry
    aliases: [Carpentry Tool Kit]
    about: For woodwork.
    cost: 1000
    narrative: true
  - name: Tool Kit, Electronic
    aliases: [Electronic Tool Kit]
    about: For testing and mending circuits.
    cost: 1000
    narrative: true
  - name: Tool Kit, Mechanical
    aliases: [Mechanical Tool Kit]
    about: For testing and mending machines.
    cost: 1000
    narrative: true
  - name: Vacuum Thermos
    about: Holds a drink's temperature for 20 hours.
    cost: 10
    sizes: {1 litre: 10, 3 litres: 15, 6 litres: 20}
    narrative: true
  - name: Video Camera System
    about: Worn on the head.
    cost: 1500
    narrative: true
    hours: {battery: 30}
  - {name: Video Disk, about: 'Holds 10 hours of film or 10,000 stills.', cost: 50, narrative: true}
  - name: Video Lenses
    about: 'One lens: low-light, zoom, wide or the like.'
    cost: 250
    narrative: true
  - name: Water Jug, Expandable
    aliases: [Expandable Water Jug]
    about: Folds flat and holds 10 litres.
    cost: 25
    narrative: true
  - name: Water Purification Device
    about: Hand pump that cleans 4 litres an hour.
    cost: 125
    narrative: true
  - name: Water Purification Plant
    about: Cleans 1,000 litres a day; needs outside power.
    cost: 3500
    narrative: true

  # Priced inside other entries of the book.
  - name: Spare Filter (Gill)
    about: Fit it with /gear reload.
    cost: 100
    filter_for: Gill, Artificial
  - name: Spare Filter (Dust)
    about: Fit it with /gear reload.
    cost: 5
    filter_for: Mask, Filter
  - name: Spare Filter (Gas)
    about: Fit it with /gear reload.
    cost: 25
    filter_for: Mask, Gas
  - name: Spare Filter (Fluid Suit)
    about: Fit it with /gear reload.
    cost: 20
    filter_for: Suit, Fluid Recycling
  - name: Lead Ingots
    about: For casting blackpowder shot.
    cost: 5
    sold_by: kilogram
    consumed: true
    narrative: true
  - name: Musket Ball Mould
    aliases: [Musket Ball Mold]
    about: Casts lead into round shot.
    cost: 25
    narrative: true
  - name: Conical Bullet Mould
    aliases: [Conical Bullet Mold]
    about: Casts lead into pointed bullets.
    cost: 50
    narrative: true
