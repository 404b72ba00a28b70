# The Imperium of Humanity: Pistols to Heavy Beam Weapons.
# Shells with a radius are explosive rounds, so they have no drop-off.
# The Flame Thrower is always at short range. The book does not say how long its fuel lasts.

weapons:
  - name: Pistol, Light
    aliases: [Light Pistol]
    about: Small sidearm.
    group: pistol
    skill: Projectile Weapons (Hand)
    cost: 200
    min_str: 10
    attacks: 2
    damage: 2D6
    bands: [17, 33]
    max_range: 50
    point_blank: true
    drop_off: true
    shots: 15
    ammo_cost: 25
    ammo_lot: 15
    takes: bullet
  - name: Pistol, Medium
    aliases: [Medium Pistol]
    about: The sidearm in every Survival Pack.
    group: pistol
    skill: Projectile Weapons (Hand)
    cost: 500
    min_str: 30
    attacks: 2
    damage: 2D6+6
    bands: [27, 54]
    max_range: 80
    point_blank: true
    drop_off: true
    shots: 15
    ammo_cost: 35
    ammo_lot: 15
    takes: bullet
    sights: [laser]
  - name: Pistol, Heavy
    aliases: [Heavy Pistol]
    about: Big sidearm with a hard kick.
    group: pistol
    skill: Projectile Weapons (Hand)
    cost: 900
    min_str: 50
    attacks: 2
    damage: 3D6+4
    bands: [37, 73]
    max_range: 110
    point_blank: true
    drop_off: true
    shots: 15
    ammo_cost: 45
    ammo_lot: 15
    takes: bullet
    sights: [telescopic, laser]
  - name: Slugthrower
    aliases: [Mark VII Electromagnetic Projectile Pistol, Gauss Pistol]
    about: Flashless Gauss pistol that takes only plain ammunition.
    group: pistol
    skill: Projectile Weapons (Hand)
    cost: 2500
    min_str: 40
    attacks: 4
    damage: 4D6
    bands: [170, 330]
    max_range: 500
    point_blank: true
    drop_off: true
    shots: 20
    ammo_cost: 85
    ammo_lot: 20
  - name: Sub-Machine Gun
    aliases: [Submachine Gun, SMG]
    about: Compact automatic.
    group: pistol
    skill: Projectile Weapons (Hand)
    cost: 1500
    min_str: 50
    attacks: 6
    damage: 2D6+2
    bands: [50, 100]
    max_range: 150
    point_blank: true
    drop_off: true
    shots: 60
    ammo_cost: 65
    ammo_lot: 60
    takes: bullet
  - name: Rifle, Light
    aliases: [Light Rifle]
    about: Small-bore rifle.
    group: rifle
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 1000
    min_str: 20
    two_handed: true
    attacks: 2
    damage: 2D6+6
    bands: [100, 200]
    max_range: 300
    point_blank: true
    drop_off: true
    shots: 30
    ammo_cost: 50
    ammo_lot: 30
    takes: bullet
    sights: [telescopic, laser]
  - name: Rifle, Medium
    aliases: [Medium Rifle]
    about: All-round rifle.
    group: rifle
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 1500
    min_str: 40
    two_handed: true
    attacks: 2
    damage: 3D6+6
    bands: [200, 400]
    max_range: 600
    point_blank: true
    drop_off: true
    shots: 20
    ammo_cost: 65
    ammo_lot: 20
    takes: bullet
    sights: [telescopic, laser]
  - name: Rifle, Heavy
    aliases: [Heavy Rifle]
    about: Big-bore rifle with a long reach.
    group: rifle
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 2500
    min_str: 60
    two_handed: true
    attacks: 2
    damage: 4D6+6
    bands: [300, 600]
    max_range: 900
    point_blank: true
    drop_off: true
    shots: 10
    ammo_cost: 85
    ammo_lot: 10
    takes: bullet
    sights: [telescopic, laser]
  - name: Rifle, Assault
    aliases: [Assault Rifle]
    about: Automatic rifle.
    group: rifle
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 3500
    min_str: 40
    two_handed: true
    attacks: 6
    damage: 2D6+6
    bands: [200, 400]
    max_range: 600
    point_blank: true
    drop_off: true
    shots: 30
    ammo_cost: 85
    ammo_lot: 30
    takes: bullet
    sights: [telescopic, laser]
  - name: Shotgun, Pump or Autoloader
    aliases: [Pump Shotgun, Autoloader Shotgun]
    about: Buckshot that spreads with distance.
    group: shotgun
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 600
    min_str: 50
    two_handed: true
    attacks: 2
    damage: 3D6
    bands: [30, 60]
    max_range: 90
    point_blank: true
    drop_off: true
    shots: 8
    ammo_cost: 5
    spread: true
    takes: shotgun
    other_magazines: {Autoloader tube: 6, Autoloader clip: 10}
    sights: [telescopic, laser]
  - name: Shotgun, Fully Automatic
    aliases: [Automatic Shotgun]
    about: Clip-fed, rapid buckshot.
    group: shotgun
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 2500
    min_str: 60
    two_handed: true
    attacks: 4
    damage: 3D6
    bands: [30, 60]
    max_range: 90
    point_blank: true
    drop_off: true
    shots: 20
    ammo_cost: 5
    spread: true
    takes: shotgun
    sights: [telescopic, laser]
  - name: Grenade Launcher, Pump or Autoloader
    aliases: [Pump Grenade Launcher]
    about: Fires grenades from a tube magazine.
    group: launcher
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 1000
    min_str: 50
    two_handed: true
    attacks: 2
    bands: [100, 200]
    max_range: 300
    point_blank: true
    shots: 5
    grenades: 1
  - name: Grenade Launcher, Fully Automatic
    aliases: [Automatic Grenade Launcher]
    about: Fires grenades fast from a clip.
    group: launcher
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 3000
    min_str: 70
    two_handed: true
    attacks: 4
    bands: [100, 200]
    max_range: 300
    point_blank: true
    shots: 10
    grenades: 1
  - name: Grenade Launcher, Underslung
    aliases: [Underslung Grenade Launcher]
    about: Fits below another gun and makes it heavier.
    group: launcher
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 500
    two_handed: true
    bands: [37, 134]
    max_range: 200
    point_blank: true
    shots: 5
    grenades: 1
    host_min_str: 10
  - name: Machine Gun
    about: Belt-fed; can go on a vehicle.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 3500
    min_str: 90
    two_handed: true
    attacks: 10
    damage: 3D6+6
    bands: [300, 600]
    max_range: 900
    point_blank: true
    drop_off: true
    shots: 100
    ammo_cost: 325
    ammo_lot: 100
    takes: bullet
    sweep: 10
  - name: Mortar
    about: Lobs grenades of double damage and radius.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 2500
    two_handed: true
    every: 2
    bands: [333, 666]
    max_range: 1000
    point_blank: true
    ammo_cost: 25
    grenades: 2
  - name: Cannon, Light (Modern)
    about: Field gun; grenade shells add their effect.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 35000
    two_handed: true
    crew: 2
    every: 2
    damage: 6D10+10
    radius: 50
    bands: [400, 800]
    max_range: 1200
    point_blank: true
    ammo_cost: 125
    grenades: 1
  - name: Cannon, Medium (Modern)
    about: Larger field gun; grenade shells add their effect.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 65000
    two_handed: true
    crew: 3
    every: 3
    damage: 8D10+5
    radius: 75
    bands: [500, 1000]
    max_range: 1500
    point_blank: true
    ammo_cost: 250
    grenades: 1
  - name: Cannon, Heavy (Modern)
    about: The largest field gun; grenade shells add their effect.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 85000
    two_handed: true
    crew: 3
    every: 4
    damage: 10D10+10
    radius: 100
    bands: [600, 1200]
    max_range: 1800
    point_blank: true
    ammo_cost: 500
    grenades: 1
  - name: Recoilless Rifle
    about: Fires bursting shells; can go on a vehicle.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 30000
    two_handed: true
    damage: 5D10
    radius: 10
    bands: [300, 600]
    max_range: 900
    point_blank: true
    shots: 10
    ammo_cost: 75
  - name: Auto-Cannon
    aliases: [Autocannon]
    about: Belt-fed bursting shells; can go on a vehicle.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 50000
    two_handed: true
    attacks: 5
    damage: 6D10
    radius: 20
    bands: [167, 333]
    max_range: 500
    point_blank: true
    shots: 100
    ammo_cost: 150
    reload_rounds: 2
  - name: Flame Thrower
    aliases: [Flamethrower]
    about: Sets its target alight. Fuel is priced by the tankful.
    group: heavy
    skill: Projectile Weapons (Heavy)
    cost: 1100
    two_handed: true
    max_range: 20
    ammo_cost: 100
    lingering: {kind: fire, damage: 3D10, rounds: 1D10}
    tank: {av: 10, body: 80, damage: 10D10, radius: 10}
  - name: Sonic Stunner
    aliases: [Mark IV Sonic Stunner, Stopper]
    about: Adjustable stunner. Under water it bursts, 1 m for each setting.
    group: beam
    skill: Beam Weapons
    cost: 1500
    min_str: 20
    attacks: 3
    damage: 1D6
    bands: [25, 50]
    max_range: 75
    beam: true
    point_blank: true
    drop_off: true
    shots: 20
    stun: true
    settings: 10
    useless_in: [thin_air, vacuum]
  - name: Laser, Pistol
    aliases: [Laser Pistol]
    about: Beam sidearm that needs clear air.
    group: beam
    skill: Beam Weapons
    cost: 2500
    min_str: 20
    attacks: 2
    damage: 6D6
    bands: [50, 100]
    max_range: 150
    beam: true
    point_blank: true
    drop_off: true
    shots: 20
    useless_in: [smoke, fog, underwater, dense_air]
  - name: Beamer
    aliases: [Hand Held Particle Beam Projector]
    about: Bulky particle gun that works where lasers fail.
    group: beam
    skill: Beam Weapons
    cost: 3500
    min_str: 40
    two_handed: true
    attacks: 2
    damage: 6D6
    bands: [83, 167]
    max_range: 250
    beam: true
    point_blank: true
    drop_off: true
    shots: 10
  - name: Plaster
    aliases: [Laser Projected Plasma Ejector]
    about: Plasma rifle that needs clear air.
    group: beam
    skill: Beam Weapons
    cost: 4500
    min_str: 60
    two_handed: true
    damage: 10D6+6
    bands: [167, 333]
    max_range: 500
    beam: true
    point_blank: true
    drop_off: true
    shots: 5
    useless_in: [smoke, fog, underwater, dense_air]
  - name: Laser, Rifle
    aliases: [Laser Rifle]
    about: Long-range beam that needs clear air.
    group: beam
    skill: Beam Weapons
    cost: 5000
    min_str: 40
    two_handed: true
    attacks: 2
    damage: 6D6
    bands: [200, 400]
    max_range: 600
    beam: true
    point_blank: true
    drop_off: true
    shots: 10
    useless_in: [smoke, fog, underwater, dense_air]
    sights: [telescopic, laser]
  - name: Laser, Cannon
    aliases: [Laser Cannon]
    about: Runs off a power line, and needs clear air.
    group: heavy_beam
    skill: Heavy Weapons (Beam)
    cost: 50000
    two_handed: true
    every: 2
    damage: 8D10+10
    radius: 10
    bands: [600, 1200]
    max_range: 1800
    beam: true
    point_blank: true
    drop_off: true
    useless_in: [smoke, fog, underwater, dense_air]
  - name: Particle Beam Cannon
    aliases: [PBC]
    about: Runs off a power line, and often overheats.
    group: heavy_beam
    skill: Heavy Weapons (Beam)
    cost: 75000
    two_handed: true
    crew: 2
    every: 3
    damage: 10D10+10
    radius: 30
    bands: [1000, 2000]
    max_range: 3000
    beam: true
    point_blank: true
    drop_off: true
    malfunction: {kind: overheats, chance: 20}
