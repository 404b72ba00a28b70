format: 1
system: imperium
name: Fang
xp: 0
species: Wolf
career: Scout
attributes: {Str: 60, Dex: 90, Con: 60, Int: 50, Wis: 60, Agl: 70, Prs: 30}
statistics: {Body: 12, Res: 18, MS: 115}
skills: {Projectile Weapons (Hand): 15, Swimming: 0}
gear: [Survival Pack]
