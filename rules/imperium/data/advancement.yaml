# The Imperium of Humanity: Levels and Advancement Bonuses, and Ranks.

levels:
  - {name: Level 1, level: 1, xp: 0, pools: D10, skill_points: D10+8}
  - {name: Level 2, level: 2, xp: 1001, pools: D10, skill_points: D10+6}
  - {name: Level 3, level: 3, xp: 2001, pools: D10, skill_points: D10+4}
  - {name: Level 4, level: 4, xp: 4001, pools: D10, skill_points: D10+4}
  - {name: Level 5, level: 5, xp: 8001, pools: D10, skill_points: D10+4}
  - {name: Level 6, level: 6, xp: 15001, pools: D10, skill_points: D10+3}
  - {name: Level 7, level: 7, xp: 30001, pools: D10+1, skill_points: D10+2}
  - {name: Level 8, level: 8, xp: 60001, pools: D10+2, skill_points: D10+1}
  - {name: Level 9, level: 9, xp: 100001, pools: D10+3, skill_points: D10+1}
  - {name: Level 10, level: 10, xp: 160001, pools: D10+4, skill_points: D10+1}
  - {name: Level 11, level: 11, xp: 235001, pools: D10+5, skill_points: D10, then_every: 100000}

ranks:
  - {name: 'Trooper, 3rd Class', aliases: [Trpr 3rd], short: Trpr 3rd}
  - {name: 'Trooper, 2nd Class', aliases: [Trpr 2nd], short: Trpr 2nd}
  - {name: 'Trooper, 1st Class', aliases: [Trpr 1st], short: Trpr 1st}
  - {name: Squad Leader, aliases: [Sqd Ld], short: Sqd Ld}
  - {name: Squad Commander, aliases: [Sqd Cmd], short: Sqd Cmd}
  - {name: Troop Leader, aliases: [Trp Ld], short: Trp Ld, needs_citizenship: true}
  - {name: Troop Commander, aliases: [Trp Cmd], short: Trp Cmd, needs_citizenship: true}
