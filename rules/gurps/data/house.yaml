difficulties:
  - {name: Unfavourable, aliases: [Unfavorable], mildest: -1, harshest: -1}
  - {name: Very Unfavourable, aliases: [Very Unfavorable], mildest: -2, harshest: -3}
  - {name: Hard, aliases: [Hard Task], mildest: -4, harshest: -5}
  - {name: Very Hard, aliases: [Very Hard Task], mildest: -6, harshest: -7}
  - {name: Dangerous, aliases: [Extreme, Dangerous or Extreme], mildest: -8, harshest: -9}
  - {name: Improbable, mildest: -10, harshest: -11}
  - {name: Impossible, mildest: -12, harshest: -13}
  - {name: World Defying, mildest: -14, harshest: -15}

# No aliases here: a sheet's trait counts only under its whole name.
traits:
  - {name: Hard to Kill, role: threshold, most: 100, cost: 2, about: +1 Wound Threshold a level.}
  - name: Hard to Subdue
    role: subdue
    most: 100
    cost: 2
    about: Each level cancels one wound's penalty on a knock-out roll.
  - name: Toughness
    role: resilience
    most: 100
    about: +1 Physical Resilience a level. It is not DR.
  - name: High Pain Threshold
    role: pain
    cost: 10
    about: Halves the wound penalty, rounding down.
  - name: Evasion
    role: evasion
    most: 3
    totals: [5, 15, 30]
    exceptional: 3
    about: Adds a quarter, a third or half of DX to Physical Defence, rounding down.
  - {name: Danger Sense, role: danger, cost: 15, about: +1 Physical Defence.}
  - name: Unusual Background
    role: background
    about: Opens Evasion 3, and Quintessence up to 20.
