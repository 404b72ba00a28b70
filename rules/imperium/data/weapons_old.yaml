# The Imperium of Humanity: Projectile Weapons (Special) to Blackpowder Weapons (Heavy).
# The ammunition cost of a hand-held flintlock is that of its powder.

weapons:
  - name: Slingshot
    about: Shoots stones or special loads.
    group: special
    skill: Projectile Weapons (Special)
    cost: 200
    min_str: 20
    two_handed: true
    attacks: 2
    damage: 1D6
    bands: [22, 50]
    max_range: 75
    drop_off: true
    takes: sling
  - name: Bow, Longbow or Recurve
    aliases: [Longbow, Recurve Bow]
    about: Plain bow with a heavy draw.
    group: special
    skill: Projectile Weapons (Special)
    cost: 500
    min_str: 60
    two_handed: true
    attacks: 2
    damage: 2D6
    bands: [70, 140]
    max_range: 210
    drop_off: true
    ammo_cost: 24
    ammo_lot: 12
    takes: arrow
    upgrades: [Custom Bow]
  - name: Bow, Compound
    aliases: [Compound Bow]
    about: Pulleys lighten its draw.
    group: special
    skill: Projectile Weapons (Special)
    cost: 1000
    min_str: 30
    two_handed: true
    attacks: 2
    damage: 2D6+3
    bands: [70, 140]
    max_range: 210
    drop_off: true
    ammo_cost: 24
    ammo_lot: 12
    takes: arrow
    upgrades: [Custom Bow]
  - name: Crossbow, Light
    aliases: [Light Crossbow]
    about: Fits one hand.
    group: special
    skill: Projectile Weapons (Special)
    cost: 150
    min_str: 20
    attacks: 2
    damage: 1D6
    bands: [15, 30]
    max_range: 45
    drop_off: true
    ammo_cost: 12
    ammo_lot: 12
    takes: arrow
  - name: Crossbow, Medium
    aliases: [Medium Crossbow]
    about: The ordinary crossbow.
    group: special
    skill: Projectile Weapons (Special)
    cost: 450
    min_str: 20
    reload_str: 50
    two_handed: true
    damage: 2D6+3
    bands: [40, 80]
    max_range: 120
    drop_off: true
    ammo_cost: 24
    ammo_lot: 12
    takes: arrow
    upgrades: [Cocking Device, Winch and Crank]
  - name: Crossbow, Large
    aliases: [Large Crossbow, Arbelest, Arbalest, 'Crossbow, Large (Arbelest)']
    about: The heaviest that one person can carry.
    group: special
    skill: Projectile Weapons (Special)
    cost: 4500
    min_str: 40
    reload_str: 70
    two_handed: true
    every: 2
    damage: 3D6+6
    bands: [80, 160]
    max_range: 240
    drop_off: true
    ammo_cost: 48
    ammo_lot: 12
    takes: arrow
    upgrades: [Cocking Device, Winch and Crank]
  - name: Crossbow, Autobow
    aliases: [Autobow]
    about: Pump-action crossbow.
    group: special
    skill: Projectile Weapons (Special)
    cost: 1500
    min_str: 20
    reload_str: 30
    two_handed: true
    attacks: 2
    damage: 2D6
    bands: [40, 80]
    max_range: 120
    drop_off: true
    shots: 6
    ammo_cost: 24
    ammo_lot: 12
    takes: arrow
    upgrades: [Cocking Device, Winch and Crank]
  - name: Crossbow, Pellet
    aliases: [Pellet Crossbow]
    about: Shoots blunt pellets at small game.
    group: special
    skill: Projectile Weapons (Special)
    cost: 150
    min_str: 20
    two_handed: true
    attacks: 2
    damage: 1D6+3
    bands: [15, 30]
    max_range: 45
    drop_off: true
    ammo_cost: 12
    ammo_lot: 12
  - name: Ballista, Spearthrower
    about: Engine that shoots whole spears.
    group: special
    skill: Projectile Weapons (Special)
    cost: 9000
    crew: 2
    every: 3
    damage: 9D6
    bands: [200, 400]
    max_range: 600
    ammo_cost: 120
    malfunction: {kind: breaks, chance: 5, crew_damage: 6D6}
  - name: Ballista, Stonethrower
    about: Engine that shoots stones.
    group: siege
    skill: Heavy Weapons (Ancient)
    cost: 9000
    crew: 2
    every: 3
    damage: 7D6
    radius: 3
    bands: [200, 400]
    max_range: 600
    takes: small pot
    malfunction: {kind: breaks, chance: 5, crew_damage: 6D6}
  - name: Catapult, Light
    aliases: [Light Catapult]
    about: Lobs stones or burning pitch.
    group: siege
    skill: Heavy Weapons (Ancient)
    cost: 9000
    crew: 2
    every: 3
    damage: 12D6
    radius: 4
    bands: [200, 400]
    max_range: 600
    takes: medium pot
    malfunction: {kind: breaks, chance: 5, crew_damage: 6D6}
  - name: Catapult, Heavy
    aliases: [Heavy Catapult]
    about: Lobs bigger stones or burning pitch.
    group: siege
    skill: Heavy Weapons (Ancient)
    cost: 12000
    crew: 3
    every: 4
    damage: 14D6
    radius: 6
    bands: [250, 500]
    max_range: 750
    takes: large pot
    malfunction: {kind: breaks, chance: 5, crew_damage: 8D6}
  - name: Trebuchet
    about: The slowest engine, with the longest throw.
    group: siege
    skill: Heavy Weapons (Ancient)
    cost: 24000
    crew: 4
    every: 6
    damage: 14D6
    radius: 6
    bands: [300, 600]
    max_range: 900
    takes: large pot
    malfunction: {kind: breaks, chance: 5, crew_damage: 8D6}
  - name: Derringer
    about: Pocket flintlock.
    group: blackpowder
    skill: Projectile Weapons (Hand)
    cost: 200
    min_str: 20
    slow_every: 2
    damage: 2D6
    bands: [3, 6]
    max_range: 10
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    malfunction: {kind: misfires, chance: 5}
  - name: Pistol, Smooth-bore
    aliases: [Smooth-bore Pistol, Flintlock Pistol]
    about: Flintlock sidearm.
    group: blackpowder
    skill: Projectile Weapons (Hand)
    cost: 500
    min_str: 30
    slow_every: 2
    damage: 2D6+6
    bands: [17, 34]
    max_range: 50
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    malfunction: {kind: misfires, chance: 5}
  - name: Musket
    about: Smooth-bored long gun.
    group: blackpowder
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 1000
    min_str: 40
    two_handed: true
    slow_every: 3
    damage: 2D6+6
    bands: [33, 66]
    max_range: 100
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    malfunction: {kind: misfires, chance: 5}
  - name: Rifled Flintlock
    about: Long gun for conical bullets.
    group: blackpowder
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 2000
    min_str: 40
    two_handed: true
    slow_every: 3
    damage: 3D6+6
    bands: [70, 140]
    max_range: 210
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    malfunction: {kind: misfires, chance: 5}
    sights: [telescopic, laser]
  - name: Rifled Flintlock Heavy
    aliases: [Heavy Rifled Flintlock]
    about: Big-bore long gun for conical bullets.
    group: blackpowder
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 2500
    min_str: 50
    two_handed: true
    slow_every: 3
    damage: 4D6+6
    bands: [80, 160]
    max_range: 240
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    malfunction: {kind: misfires, chance: 5}
    sights: [telescopic, laser]
  - name: Blunderbuss
    aliases: [Blunderbus]
    about: Flintlock shotgun.
    group: blackpowder
    skill: Projectile Weapons (Rifles & Shotguns)
    cost: 1000
    min_str: 60
    two_handed: true
    slow_every: 3
    damage: 3D6
    bands: [7, 14]
    max_range: 21
    point_blank: true
    drop_off: true
    ammo_cost: 50
    ammo_lot: 100
    spread: true
    malfunction: {kind: misfires, chance: 5}
  - name: Bombard
    about: Crude mortar; burns 20 shots' worth of powder.
    group: heavy_blackpowder
    skill: Heavy Weapons (Ancient)
    cost: 2500
    every: 4
    damage: 6D6
    radius: 4
    bands: [100, 200]
    max_range: 300
    point_blank: true
    ammo_cost: 25
    malfunction: {kind: misfires, chance: 5}
  - name: Cannon, Light (Blackpowder)
    about: Burns 40 shots' worth of powder.
    group: heavy_blackpowder
    skill: Heavy Weapons (Ancient)
    cost: 10000
    crew: 2
    every: 4
    damage: 4D10+5
    radius: 5
    bands: [133, 266]
    max_range: 400
    point_blank: true
    drop_off: true
    ammo_cost: 25
    malfunction: {kind: misfires, chance: 5}
  - name: Cannon, Medium (Blackpowder)
    about: Burns 80 shots' worth of powder.
    group: heavy_blackpowder
    skill: Heavy Weapons (Ancient)
    cost: 15000
    crew: 3
    every: 5
    damage: 6D10+5
    radius: 10
    bands: [200, 400]
    max_range: 600
    point_blank: true
    drop_off: true
    ammo_cost: 50
    malfunction: {kind: misfires, chance: 5}
  - name: Cannon, Heavy (Blackpowder)
    about: Burns 120 shots' worth of powder.
    group: heavy_blackpowder
    skill: Heavy Weapons (Ancient)
    cost: 30000
    crew: 4
    every: 6
    damage: 8D10+5
    radius: 20
    bands: [250, 500]
    max_range: 750
    point_blank: true
    drop_off: true
    ammo_cost: 100
    malfunction: {kind: misfires, chance: 5}

misfires:
  - {name: Fouled Weapon, about: It will not fire until it is cleaned., up_to: 60, result: fouled}
  - {name: Hang Fire, about: It goes off a little later., up_to: 95, result: delayed, delay: 1/2 D6}
  - name: Burst Barrel
    about: It blows up in the user's hands.
    up_to: 100
    result: explodes
    factor: 200
