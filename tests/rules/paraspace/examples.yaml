# The worked examples and archetype sheets of the ParaSpace Basic Rules. `printed` is the book's
# figure where it goes against the book's own rule. Dice are faces, in the order rolled.
- id: percentile-zeros
  kind: percentile
  given: {trials: [{dice: [10, 10]}, {dice: [10, 10, 10]}]}
  expect: {trials: [{value: 100}, {value: 1000}]}
- id: spread-41-points
  kind: spread
  given: {PH: 5, DEF: 5, Q: 5, FIT: 5, PER: 5, MND: 5, INT: 5, CHA: 5, LCK: 1}
  expect: {total: 41, legal: true}
- id: average-mps
  kind: derived
  given: {PH: 5, DEF: 5, Q: 5}
  expect: {mps: 5, seconds_per_100_m: 20}
- id: barry-sprint
  kind: sprint
  given: {standard: 4, sprint: 8, actions_at_full_sprint: 2}
  expect: {moves: [4, 8, 8, 4]}
- id: average-move-metric
  kind: derived
  given: {PH: 5, DEF: 5, Q: 5}
  expect: {sprint_m: 8, standard_m: 4}
- id: average-move-feet
  kind: derived
  given: {PH: 5, DEF: 5, Q: 5}
  expect: {sprint_ft: 48, standard_ft: 24}
- id: average-move-cm
  kind: derived
  given: {PH: 5, DEF: 5, Q: 5}
  expect: {sprint_cm: 15, standard_cm: 8}
- id: average-brackets
  kind: derived
  given: {PH: 5, FIT: 5}
  expect: {brackets: [20, 40, 60, 80, 100, 120]}
- id: average-kdv
  kind: derived
  given: {PH: 5}
  expect: {kdv: 10}
- id: average-pma
  kind: derived
  given: {PER: 5, MND: 5, INT: 5}
  expect: {pma: 5}
- id: combat-stance-kdv
  kind: derived
  given: {PH: 5, combat_stance: 3}
  expect: {kdv: 16}
- id: toughness-brackets
  kind: derived
  given: {PH: 5, FIT: 5, toughness: 5}
  expect: {brackets: [23, 46, 69, 92, 115, 138]}
- id: average-throw-and-init
  kind: totals
  given: {weapon: Body Combat, PH: 5, Q: 5}
  expect: {rng: 20, init: 5}
- id: average-unarmed-dodge
  kind: totals
  given: {weapon: Body Combat, Q: 5, dodge: 3}
  expect: {dge: 8}
- id: average-throw-and-punch
  kind: totals
  given: {weapon: Body Combat, DEF: 5, skill: 3}
  expect: {hit_melee: 8, hit_ranged: 5}
- id: average-unarmed-damage
  kind: damage
  given: {weapon: Body Combat, PH: 5, sa: [1, 6, 11, 16]}
  expect: {figure: 5, force: [3, 5, 8, 10]}
  printed: {force: [3, 5, 8, 11]}
- id: katana-throw-range
  kind: totals
  given: {weapon: 'Sword, Katana', PH: 5}
  expect: {rng: 15}
- id: short-bow-range
  kind: totals
  given: {weapon: 'Bow, Short, Basic', PH: 5}
  expect: {rng: 45}
- id: pistol-range
  kind: totals
  given: {weapon: 'Pistol, Automatic', PH: 5}
  expect: {rng: 80}
- id: katana-init
  kind: totals
  given: {weapon: 'Sword, Katana', Q: 5}
  expect: {init: 3}
- id: katana-parry
  kind: totals
  given: {weapon: 'Sword, Katana', DEF: 5}
  expect: {par: 8}
  printed: {par: 3}
- id: katana-hit
  kind: totals
  given: {weapon: 'Sword, Katana', DEF: 5, skill: 4}
  expect: {hit_melee: 12, hit_ranged: 5}
- id: katana-dodge
  kind: totals
  given: {weapon: 'Sword, Katana', Q: 5, dodge: 3}
  expect: {dge: 6}
- id: pistol-hit
  kind: totals
  given: {weapon: 'Pistol, Automatic', DEF: 5, skill: 3}
  expect: {hit_ranged: 8, hit_melee: 5}
- id: katana-damage
  kind: damage
  given: {weapon: 'Sword, Katana', PH: 5, sa: [1, 6, 11, 16]}
  expect: {figure: 35, force: [18, 35, 53, 70]}
  printed: {force: [18, 35, 53, 71]}
- id: barry-armour-as-written
  kind: tav
  given: {pieces: [{ac: 5, tou: 80}, {ac: 11, tou: 15}, {ac: 1, tou: 35}, {ac: 1, tou: 35}, {ac: 14,
        tou: 15}]}
  expect: {ac_sum: 32, ac: 23, tou_x_ac: 845, tou: 37}
- id: barry-armour-with-table-vest
  kind: tav
  given: {pieces: [Soft Kevlar Vest, {ac: 11, tou: 15}, {ac: 1, tou: 35}, {ac: 1, tou: 35}, {ac: 14,
        tou: 15}]}
  expect: {ac: 23, tou_x_ac: 745, tou: 32}
  printed: {tou_x_ac: 845, tou: 37}
- id: barry-katana-and-shield-init
  kind: paired
  given: {totals: [1, 3], gwp: [-2, 0]}
  expect: {total: -1}
- id: barry-katana-and-shield-dodge
  kind: paired
  given: {totals: [4, 6], gwp: [-2, 0]}
  expect: {total: 2}
- id: barry-gibberish-vs-zakeri
  kind: resist
  given: {casting_result: 16, resistance_result: 12}
  expect: {mfr: 16, resisted: false}
- id: wolf-howls
  kind: howl
  given: {trials: [{base: 6}, {base: 7}, {base: 8}]}
  expect: {trials: [{per_month: 1}, {per_month: 2}, {per_month: 3}]}
- id: barry-initiative
  kind: initiative
  given: {combatants: [{name: Barry, Q: 5, die: 7}]}
  expect: {results: [12], actions: [4]}
- id: barry-and-thug-order
  kind: initiative
  given: {combatants: [{name: Barry, Q: 5, die: 7}, {name: Thug, Q: 5, die: 3}]}
  expect: {results: [12, 8], actions: [4, 3], sequence: [Barry, Thug, Barry, Thug, Barry, Thug, Barry]}
- id: barry-zone
  kind: zone
  given: {initiative: 12}
  expect: {zone: [11, 12, 13]}
- id: barry-swaps-knife-for-pistol
  kind: swap
  given: {put_away: 1, draw: 1}
  expect: {actions: 2}
- id: two-handed-grip-bonus
  kind: grip
  given: {sa: [1, 6, 11, 16]}
  expect: {ph_multiples: [1, 2, 3, 4]}
- id: barry-dodges
  kind: defence
  given: {defence: dodge, weapon: Body Combat, Q: 5, dodge: 3, die: 9, strike_result: 15}
  expect: {defence_result: 17, hit: false}
- id: barry-defence-pool
  kind: initiative
  given: {combatants: [{name: Barry, Q: 5, die: 3}]}
  expect: {results: [8], actions: [3], defences: [3]}
- id: barry-parries
  kind: defence
  given: {defence: parry, weapon: 'Sword, Katana', DEF: 5, die: 5, strike_result: 15}
  expect: {defence_result: 13, hit: true, sa: 2}
- id: barry-two-single-shots
  kind: missile
  given: {weapon: 'Pistol, Automatic', mode: individual, bonus: 8, tn: 13, dice: [7, 9]}
  expect: {results: [15, 15], hits: 2}
- id: barry-burst
  kind: missile
  given: {weapon: 'Pistol, Automatic', mode: burst, bonus: 8, tn: 13, dice: [6]}
  expect: {results: [16, 14, 12], hits: 2}
- id: barry-spray
  kind: missile
  given: {weapon: 'Pistol, Automatic', mode: spray, bonus: 8, tn: 13, dice: [8, 4, 6]}
  expect: {results: [20, 16, 12, 8, 4, 16, 12, 8, 4, 0, 18, 14, 10, 6, 2], hits: 5, rounds_fired: 15}
- id: barry-knifed
  kind: wound
  given: {width: 30, before: 0, damage: 40}
  expect: {total: 40, bracket: mild, penalty: '-1', bleeding: none}
- id: barry-shot
  kind: wound
  given: {width: 30, before: 40, damage: 55, FIT: 5, fit_die: 10}
  expect: {total: 95, bracket: serious, fit_tn: 12, fit_result: 14, minutes_out: 0, penalty: half, bleeding: D10/2}
- id: barry-def-6
  kind: cost
  given: {advance: manipulation, to: 6}
  expect: {xp: 300, tn: 60}
- id: barry-def-7
  kind: cost
  given: {advance: manipulation, to: 7}
  expect: {xp: 350, tn: 70}
- id: barry-mep-8
  kind: cost
  given: {advance: mep, to: 8}
  expect: {xp: 40, tn: 8}
- id: barry-luck-1
  kind: cost
  given: {advance: luck, to: 1}
  expect: {xp: 20, tn: 10}
- id: barry-luck-2
  kind: cost
  given: {advance: luck, to: 2}
  expect: {xp: 40, tn: 20}
- id: barry-stealth-4
  kind: cost
  given: {advance: skill, to: 4}
  expect: {xp: 120, tn: 40}
- id: barry-learns-spanish
  kind: cost
  given: {advance: new_skill, name: Language (Type)}
  expect: {xp: 70, tn: 14}
- id: barry-katana-specialised
  kind: damage
  given: {weapon: 'Sword, Katana', PH: 7, trials: [{spec_dmg: 0}, {spec_dmg: 3}]}
  expect: {trials: [{figure: 49}, {figure: 70}]}
- id: cleric-derived
  kind: derived
  given: {PH: 6, DEF: 5, Q: 5, FIT: 5, PER: 5, MND: 5, INT: 5, combat_stance: 3, improved_mr: 2}
  expect: {learn_bonus: 15, mps: 4, standard_cm: 6, sprint_cm: 12, brackets: [22, 44, 66, 88, 110, 132],
    kdv: 18, mr: 7, pma: 5, mep: 5}
- id: cleric-unarmed
  kind: totals
  given: {weapon: Body Combat, PH: 6, DEF: 5, Q: 5}
  expect: {rng: 24, init: 5, par: 5, dge: 5, hit_melee: 5, damage: [3, 6, 9, 12, 15, 18]}
  printed: {damage: [3, 6, 9, 12, 18, 27]}
- id: cleric-mace
  kind: totals
  given: {weapon: 'Mace, Club', PH: 6, DEF: 5, Q: 5, skill: 3, spec_init: 1, spec_dmg: 1}
  expect: {rng: 12, init: 4, par: 7, dge: 3, hit_melee: 10, hit_ranged: 5, damage: [18, 35, 53, 70,
      88, 105]}
- id: cleric-shield
  kind: totals
  given: {weapon: 'Wooden, Large', PH: 6, DEF: 5, Q: 5, shield_skill: 3}
  expect: {rng: 3, init: 2, par: 14, dge: 0, hit_melee: 5, hit_ranged: 5, damage: [6, 12, 18, 24, 30,
      36]}
  printed: {damage: [6, 12, 18, 24, 36, 48]}
- id: leather-armour-of-cleric-scout-sorcerer
  kind: tav
  given: {pieces: [Soft Leather Jacket, Soft Leather Trousers]}
  expect: {ac: 23, tou_x_ac: 250, tou: 11}
- id: cleric-map
  kind: map
  given: {archetype: Cleric}
  expect: {steps: 19, xp: 2820}
- id: scout-derived
  kind: derived
  given: {PH: 4, DEF: 6, Q: 5, FIT: 5, PER: 6, MND: 5, INT: 5}
  expect: {learn_bonus: 16, mps: 7, standard_cm: 11, sprint_cm: 21, brackets: [18, 36, 54, 72, 90, 108],
    kdv: 8, mr: 5, pma: 5, mep: 5}
- id: scout-unarmed
  kind: totals
  given: {weapon: Body Combat, PH: 4, DEF: 6, Q: 5, dodge: 3}
  expect: {rng: 16, init: 5, par: 6, dge: 8, hit_melee: 6, damage: [2, 4, 6, 8, 10, 12]}
- id: scout-short-sword
  kind: totals
  given: {weapon: 'Sword, Short', PH: 4, DEF: 6, Q: 5, dodge: 3, skill: 3}
  expect: {rng: 12, init: 3, par: 8, dge: 7, hit_melee: 11, hit_ranged: 6, damage: [11, 22, 33, 44,
      55, 66]}
  printed: {damage: [11, 22, 44, 66, 77, 88]}
- id: scout-map
  kind: map
  given: {archetype: Scout}
  expect: {steps: 19, xp: 3140}
  printed: {xp: 3330}
- id: sorcerer-derived
  kind: derived
  given: {PH: 4, DEF: 5, Q: 5, FIT: 4, PER: 5, MND: 7, INT: 6, improved_mr: 3, extra_mep: 10}
  expect: {learn_bonus: 18, mps: 6, standard_cm: 9, sprint_cm: 18, brackets: [16, 32, 48, 64, 80, 96],
    kdv: 8, mr: 10, pma: 6, mep: 17}
- id: sorcerer-unarmed
  kind: totals
  given: {weapon: Body Combat, PH: 4, DEF: 5, Q: 5}
  expect: {rng: 16, init: 5, par: 5, dge: 5, hit_melee: 5, damage: [2, 4, 6, 8, 10, 12]}
- id: sorcerer-staff
  kind: totals
  given: {weapon: Staff, PH: 4, DEF: 5, Q: 5, skill: 3}
  expect: {rng: 12, init: 2, par: 9, dge: 2, hit_melee: 11, hit_ranged: 5, damage: [9, 18, 27, 36, 45,
      54]}
- id: sorcerer-rolls-needed
  kind: magic_roll_needed
  given: {trials: [{bonus: 11, tn: 10}, {bonus: 11, tn: 12}, {bonus: 9, tn: 8}]}
  expect: {trials: [{lowest_die: 2}, {lowest_die: 2}, {lowest_die: 2}]}
- id: sorcerer-map
  kind: map
  given: {archetype: Sorcerer}
  expect: {steps: 19, xp: 3140}
- id: warrior-derived
  kind: derived
  given: {PH: 7, DEF: 5, Q: 6, FIT: 6, PER: 4, MND: 5, INT: 4, combat_stance: 3, toughness: 3, sprint: 3,
    improved_mr: 3, supplementary_defence: 2}
  expect: {learn_bonus: 13, mps: 5, standard_cm: 8, sprint_cm: 15, brackets: [29, 58, 87, 116, 145,
      174], kdv: 20, mr: 8, pma: 4, mep: 5, extra_defences: 2}
  printed: {kdv: 17}
- id: warrior-unarmed
  kind: totals
  given: {weapon: Body Combat, PH: 7, DEF: 5, Q: 6, dodge: 3}
  expect: {rng: 28, init: 6, par: 5, dge: 9, hit_melee: 5, damage: [4, 7, 11, 14, 18, 21]}
- id: warrior-large-sword
  kind: totals
  given: {weapon: 'Sword, Large', PH: 7, DEF: 5, Q: 6, dodge: 3, skill: 5, spec_init: 3, spec_dmg: 2}
  expect: {rng: 7, init: 5, par: 9, dge: 5, hit_melee: 14, hit_ranged: 5, damage: [45, 90, 135, 180,
      225, 270]}
- id: warrior-armour
  kind: tav
  given: {pieces: [Soft Leather Coif, Fur Overcoat, Fur Leggings]}
  expect: {ac: 23, tou_x_ac: 384, tou: 17}
- id: warrior-map
  kind: map
  given: {archetype: Warrior}
  expect: {steps: 19, xp: 2950}
  printed: {xp: 3030}
