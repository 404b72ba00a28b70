# ParaSpace Basic Rules, "Equipment", pp. 33-35.
# rules/paraspace/catalogue/rows/gear.py explains the fields.
melee_weapons:
  - {name: 'Axe, Battle', aliases: [Battle Axe, Battleaxe], about: A double-bladed war axe.,
     skill: Axe, thrown_skill: Axe (Thrown),
     tl: 3, hnd: 1-2, rng: 2, init: -2, par: 3, dge: -2, hit: 3, gwp: -1, dmg: 8, prc: 15,
     inferred: [gwp, dmg, prc]}
  - {name: 'Axe, Tomahawk', aliases: [Tomahawk], about: A light axe that throws well.,
     skill: Axe, thrown_skill: Axe (Thrown),
     tl: 2, hnd: '1', rng: 4, init: 0, par: 1, dge: 0, hit: 1, gwp: 0, dmg: 3.5, prc: 10,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: 'Bat, Baseball', aliases: [Baseball Bat], about: 'Sports kit, at a pinch a club.',
     skill: Club / Mace, thrown_skill: Club / Mace (Thrown),
     tl: 3, hnd: 1-2, rng: 2, init: -1, par: 3, dge: -1, hit: 2, gwp: -1, dmg: 2.5, prc: 5,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: Bladed Staff / Naginata, about: A long blade on a pole.,
     skill: Spear / Pole Arm, thrown_skill: Spear / Pole Arm (Thrown),
     tl: 3, hnd: '2', rng: 2, init: -2, par: 3, dge: -3, hit: 3, gwp: -3, dmg: 8.5, prc: 15,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: 'Club, Branch', aliases: [Club], about: A stout piece of a tree.,
     skill: Club / Mace, thrown_skill: Club / Mace (Thrown),
     tl: 1, hnd: 1-2, rng: 2, init: -2, par: 2, dge: -1, hit: 2, gwp: -1, dmg: 3, prc: 1}
  - {name: 'Dagger, Combat', aliases: [Dagger, Knife], about: A soldier's fighting knife.,
     skill: Knife, thrown_skill: Knife (Thrown),
     tl: 5, hnd: '1', rng: 4, init: 0, par: 1, dge: 0, hit: 1, gwp: 0, dmg: 4, prc: 10}
  - {name: Halberd, about: 'An axe, hook and spike on one pole.',
     skill: Spear / Pole Arm, thrown_skill: Spear / Pole Arm (Thrown),
     tl: 3, hnd: '2', rng: 1, init: -4, par: 5, dge: -3, hit: 4, gwp: -3, dmg: 8, prc: 25,
     inferred: [hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: 'Hammer, Battle', aliases: [Battle Hammer],
     about: A fighting hammer for foot or saddle.,
     skill: Hammer, thrown_skill: Hammer (Thrown),
     tl: 3, hnd: 1-2, rng: 2, init: -2, par: 2, dge: -2, hit: 2, gwp: -2, dmg: 5, prc: 15,
     inferred: [hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: 'Hammer, War', aliases: [War Hammer, Warhammer],
     about: 'A great hammer, slow and crushing.',
     skill: 'Hammer, Two-handed', thrown_skill: 'Hammer, Two-handed (Thrown)',
     tl: 3, hnd: '2', rng: 1, init: -4, par: 3, dge: -4, hit: 3, gwp: -3, dmg: 8, prc: 25}
  - {name: 'Mace, Club', aliases: [Mace], about: A studded iron head on a haft.,
     skill: Club / Mace, thrown_skill: Club / Mace (Thrown),
     tl: 3, hnd: 1-2, rng: 2, init: -2, par: 2, dge: -2, hit: 2, gwp: -2, dmg: 5, prc: 15,
     inferred: [prc]}
  - {name: Machete, about: A broad chopping blade.,
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 3, hnd: '1', rng: 3, init: -2, par: 2, dge: -1, hit: 2, gwp: -1, dmg: 5, prc: 15,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: Police Baton, about: A side-handled truncheon.,
     skill: Club / Mace, thrown_skill: Club / Mace (Thrown),
     tl: 5, hnd: '1', rng: 4, init: 0, par: 2, dge: 0, hit: 1, gwp: 0, dmg: 3, prc: 7,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: Shock Stick, about: A baton that delivers a jolt.,
     skill: Club / Mace, thrown_skill: Club / Mace (Thrown),
     tl: 6, hnd: '1', rng: 4, init: -1, par: 2, dge: -1, hit: 1, gwp: 0, dmg: 1.5, dmg_fixed: 50,
     prc: 200,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, prc]}
  - {name: Spear, about: A spear or javelin.,
     skill: Spear / Pole Arm, thrown_skill: Spear / Pole Arm (Thrown),
     tl: 2, hnd: '2', rng: 8, init: -3, par: 4, dge: -3, hit: 3, gwp: -3, dmg: 9, prc: 10,
     inferred: [tl, hnd, rng, init, par, dge, hit, gwp, prc]}
  - {name: Staff, aliases: [Quarterstaff], about: A plain wooden pole.,
     skill: Spear / Pole Arm, thrown_skill: Spear / Pole Arm (Thrown),
     tl: 2, hnd: '2', rng: 3, init: -3, par: 4, dge: -3, hit: 3, gwp: -3, dmg: 4.5, prc: 10,
     inferred: [tl, prc]}
  - {name: 'Sword, Katana', aliases: [Katana], about: 'A curved, single-edged sword.',
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 3, hnd: '1', rng: 3, init: -2, par: 3, dge: -2, hit: 3, gwp: -2, dmg: 7, prc: 80,
     inferred: [tl, hnd, prc]}
  - {name: 'Sword, Laser', aliases: [Laser Sword], about: A blade made of light.,
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 6, hnd: '1', rng: 4, init: 0, par: 3, dge: -1, hit: 3, gwp: 0, dmg: 3, dmg_fixed: 150,
     prc: 1000,
     inferred: [prc]}
  - {name: 'Sword, Large', aliases: [Large Sword, Greatsword], about: A greatsword.,
     skill: 'Sword, Two-handed', thrown_skill: 'Sword, Two-handed (Thrown)',
     tl: 3, hnd: '2', rng: 1, init: -4, par: 4, dge: -4, hit: 4, gwp: -3, dmg: 10, prc: 50,
     inferred: [prc]}
  - {name: 'Sword, Long / Broad', aliases: [Long Sword, Longsword, Broadsword],
     about: The ordinary sword of war.,
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 3, hnd: 1-2, rng: 2, init: -3, par: 3, dge: -3, hit: 3, gwp: -2, dmg: 8, prc: 20,
     inferred: [tl, hnd, dmg, prc]}
  - {name: 'Sword, Power', aliases: [Power Sword], about: A long sword with a live blade.,
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 6, hnd: 1-2, rng: 2, init: -3, par: 3, dge: -3, hit: 3, gwp: -2, dmg: 8, dmg_fixed: 50,
     prc: 350,
     inferred: [prc]}
  - {name: 'Sword, Short', aliases: [Short Sword, Shortsword], about: 'A short, handy blade.',
     skill: Sword, thrown_skill: 'Sword, Long (Thrown)',
     tl: 3, hnd: '1', rng: 3, init: -2, par: 2, dge: -1, hit: 2, gwp: -1, dmg: 5.5, prc: 15,
     inferred: [prc]}
  - {name: 'Whip, Long', aliases: [Whip], about: A lash that strikes from 12 cm away.,
     skill: Whip,
     tl: 2, hnd: '1', rng: 0, init: -5, par: null, dge: -4, hit: 4, gwp: -3, dmg: 3, prc: 20,
     reach: 12,
     inferred: [rng, init, par, dge, hit, gwp, dmg, prc]}

shields:
  - {name: 'Barred, Large', aliases: [Large Barred Shield],
     about: A wooden shield bound with metal.,
     skill: Shield,
     tl: 3, hnd: '1', rng: 0.5, init: -3, par: 5, dge: -7, hit: 0, gwp: -3, dmg: 2, prc: 80,
     inferred: [gwp, dmg]}
  - {name: 'Barred, Medium', aliases: [Medium Barred Shield],
     about: A wooden shield bound with metal.,
     skill: Shield,
     tl: 3, hnd: '1', rng: 1, init: -2, par: 4, dge: -2, hit: 1, gwp: -2, dmg: 2, prc: 50}
  - {name: 'Riot Shield, Round', aliases: [Riot Shield], about: A see-through police shield.,
     skill: Shield,
     tl: 5, hnd: '1', rng: 1, init: -2, par: 5, dge: -2, hit: 1, gwp: -1, dmg: 1.5, prc: 200}
  - {name: 'Wooden, Large', aliases: [Large Wooden Shield], about: A shield of plain boards.,
     skill: Shield,
     tl: 3, hnd: '1', rng: 0.5, init: -3, par: 6, dge: -5, hit: 0, gwp: -3, dmg: 2, prc: 20}
  - {name: 'Wooden, Medium', aliases: [Medium Wooden Shield], about: A shield of plain boards.,
     skill: Shield,
     tl: 3, hnd: '1', rng: 1, init: -2, par: 5, dge: -1, hit: 1, gwp: -1, dmg: 2, prc: 15}
  - {name: 'Wooden, Small', aliases: [Small Wooden Shield], about: A shield of plain boards.,
     skill: Shield,
     tl: 3, hnd: '1', rng: 2, init: -1, par: 2, dge: 0, hit: 0, gwp: 0, dmg: 1.5, prc: 10}

missile_weapons:
  - {name: 'Bow, Long, Basic', aliases: [Long Bow, Longbow], about: A tall wooden bow.,
     skill: Bow, ammo: [Arrow],
     cap: 1, irof: 1, rec: 0, rl: 1, drawn: true, tl: 3, hnd: '2', rng: 10, ph_cap: 12, init: 0,
     par: 2, dge: -2, hit: 0, gwp: -3, dmg: 9, prc: 50}
  - {name: 'Bow, Short, Basic', aliases: [Short Bow, Shortbow], about: A small wooden bow.,
     skill: Bow, ammo: [Arrow],
     cap: 1, irof: 1, rec: 0, rl: 1, drawn: true, tl: 2, hnd: '2', rng: 9, ph_cap: 10, init: 0,
     par: 1, dge: -1, hit: 0, gwp: -2, dmg: 8, prc: 30}
  - {name: 'Catapult, Basic', aliases: [Catapult], about: A forked stick and a band.,
     skill: Catapult, ammo: ['Stone, Basic'],
     cap: 1, irof: 1, rec: -1, rl: 1, drawn: true, tl: 2, hnd: '2', rng_fixed: 40, init: 0, par: -2,
     dge: 0, hit: 0, gwp: -1, dmg: 1, prc: 10}
  - {name: 'Crossbow, Basic', aliases: [Crossbow],
     about: 'Hits hard whoever holds it, but is slow to load.',
     skill: Crossbow, ammo: [Quarrel],
     cap: 1, irof: 1, rec: 0, rl: 3, tl: 3, hnd: '2', rng_fixed: 90, init: 0, par: 1, dge: -1,
     hit: 0, gwp: -2, dmg_fixed: 50, prc: 50}
  - {name: Laser Pistol, about: An energy sidearm that never runs out.,
     skill: 'Gun, Pistol', ammo: [],
     irof: 2, rec: 0, rl: 2, tl: 6, hnd: '1', rng_fixed: 300, init: 0, par: 0, dge: 0, hit: 0,
     gwp: 0, dmg_fixed: 80, prc: 800}
  - {name: Laser Rifle, about: An energy long gun that never runs out.,
     skill: 'Gun, Rifle', ammo: [],
     irof: 1, brof: 3, srof: 15, rec: 0, rl: 2, tl: 6, hnd: '2', rng_fixed: 900, init: 0, par: 1,
     dge: -1, hit: 0, gwp: -1, dmg_fixed: 80, prc: 1200}
  - {name: Musket, about: A muzzle-loader for powder and ball.,
     skill: 'Gun, Rifle', ammo: ['Bullet, FMJ'],
     cap: 1, irof: 1, rec: -5, rl: 4, tl: 4, hnd: '2', rng_fixed: 120, init: -1, par: 2, dge: -2,
     hit: -1, gwp: -3, dmg_fixed: 70, prc: 450}
  - {name: 'Pistol, Automatic', aliases: [Automatic Pistol],
     about: A handgun that can fire bursts and sprays.,
     skill: 'Gun, Pistol', ammo: ['Bullet, FMJ'],
     cap: 15, irof: 2, brof: 3, srof: 15, rec: -2, rl: 3, tl: 5, hnd: '1', rng_fixed: 80, init: 0,
     par: 0, dge: 0, hit: 0, gwp: -1, dmg_fixed: 55, prc: 350}
  - {name: 'Pistol, Semi-automatic', aliases: [Semi-automatic Pistol],
     about: A self-loading handgun.,
     skill: 'Gun, Pistol', ammo: ['Bullet, FMJ'],
     cap: 9, irof: 3, rec: -2, rl: 3, tl: 5, hnd: '1', rng_fixed: 80, init: 0, par: 0, dge: 0,
     hit: 0, gwp: -1, dmg_fixed: 55, prc: 400}
  - {name: Revolver, about: A six-shooter.,
     skill: 'Gun, Pistol', ammo: ['Bullet, FMJ'],
     cap: 6, irof: 2, rec: -1, rl: 1, rl_per_round: 1, tl: 5, hnd: '1', rng_fixed: 90, init: 0,
     par: 0, dge: 0, hit: 1, gwp: -1, dmg_fixed: 60, prc: 400}
  - {name: 'Rifle, Assault', aliases: [Assault Rifle], about: A soldier's automatic rifle.,
     skill: 'Gun, Rifle', ammo: ['Bullet, FMJ'],
     cap: 30, irof: 1, brof: 3, srof: 20, rec: -3, rl: 3, tl: 5, hnd: '2', rng_fixed: 400, init: 0,
     par: 2, dge: -1, hit: 0, gwp: -2, dmg_fixed: 65, prc: 1000}
  - {name: 'Rifle, Hunting', aliases: [Hunting Rifle], about: An accurate rifle for long shots.,
     skill: 'Gun, Rifle', ammo: ['Bullet, FMJ'],
     cap: 5, irof: 2, rec: -2, rl: 1, rl_per_round: 1, tl: 5, hnd: '2', rng_fixed: 600, init: 0,
     par: 2, dge: -1, hit: 1, gwp: -2, dmg_fixed: 75, prc: 1200,
     inferred: [init, par, dge, hit]}
  - {name: 'Shotgun, Pump Action', aliases: [Shotgun], about: Takes slugs or shot.,
     skill: 'Gun, Rifle', ammo: [Slug, Shot],
     cap: 7, irof: 2, rec: -4, rl: 1, rl_per_round: 1, tl: 5, hnd: '1', rng_fixed: 80, init: 0,
     par: 1, dge: 0, hit: 0, gwp: -2, dmg_fixed: 80, prc: 1200,
     inferred: [init, par, dge, hit]}
  - {name: Sling, about: A strap for hurling stones.,
     skill: Sling, ammo: ['Stone, Basic'],
     cap: 1, irof: 1, rec: 0, rl: 2, tl: 1, hnd: '1', rng: 6, init: 0, par: null, dge: 0, hit: 0,
     gwp: -2, dmg: 2, prc: 15,
     inferred: [rl, rng, init, par, dge, hit, gwp, dmg, prc]}
  - {name: SMG, aliases: [Submachine Gun, Sub-machine Gun], about: Fires only bursts and sprays.,
     skill: 'Gun, Rifle', ammo: ['Bullet, FMJ'],
     cap: 30, brof: 5, srof: 20, rec: -3, rl: 3, tl: 5, hnd: '2', rng_fixed: 200, init: 0, par: 1,
     dge: 0, hit: 0, gwp: -2, dmg_fixed: 50, prc: 900,
     inferred: [irof, brof, init, par, dge, hit]}

ammunition:
  - {name: Arrow, aliases: [Arrows, Ammo (Arrow)], about: For bows.,
     tl: 3, prc: 1}
  - {name: 'Bullet, FMJ', about: 'For every calibre of gun, and for muskets.',
     aliases: [Bullets, 'Round, FMJ', 'Rounds, FMJ', 'Cartridges, FMJ', Ammo (Bullet)],
     tl: 5, prc: 2}
  - {name: Dart, aliases: [Darts], about: 'Narrative: no weapon in the Basic Rules fires it.',
     tl: 3, prc: 1}
  - {name: Quarrel, aliases: [Quarrels, Bolts, Ammo (Quarrel)], about: For crossbows.,
     tl: 3, prc: 1,
     inferred: [prc]}
  - {name: Shot, aliases: [Shells (Shot), Ammo (Shot)], about: A shotgun cartridge that scatters.,
     tl: 5, rng: -10, hit: 3, dmg: 20, prc: 2,
     inferred: [dmg, prc]}
  - {name: Slug, aliases: [Slugs, Shells (Slug), Ammo (Slug)], about: A solid shotgun cartridge.,
     tl: 5, prc: 2,
     inferred: [prc]}
  - {name: 'Stone, Basic', aliases: [Stones, Pellets], about: For slings and catapults.,
     tl: 1, prc: 0.01,
     inferred: [dmg, prc]}
