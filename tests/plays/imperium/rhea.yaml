format: 1
system: imperium
name: Rhea
xp: 0
species: Tiger
career: Security
attributes: {Str: 100, Dex: 75, Con: 80, Int: 40, Wis: 40, Agl: 60, Prs: 50}
statistics: {Body: 14, Res: 20, MS: 85}
talents: [Psyche Healing]
gear:
  - Survival Pack
  - Fragmentation Grenade
  - {name: Leather Armour, place: worn}
