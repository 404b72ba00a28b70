format: 1
system: paraspace
name: Mira
manipulations: {ph: 4, def: 7, q: 6, fit: 4, per: 5, mnd: 5, int: 5, cha: 4, luck: 1}
skills: {bow: 5, first aid: 3, sneak: 3}
gear: [longbow, dagger, leather jacket, 20 arrows, rope]
funds: 120 un
