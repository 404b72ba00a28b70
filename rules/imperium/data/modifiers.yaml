# The Imperium of Humanity: the modifiers for skills, Agl and Dex, combat and natural abilities.

modifiers:
  # Checks
  - {name: Lack of Tools, aliases: [No Tools], points: {skill: -25}}
  - {name: Lack of Materials, aliases: [No Materials], points: {skill: -20}}
  - {name: During Combat, points: {skill: -35}, scale: combat, checks_only: true}
  - {name: Hostile Environment, points: {skill: -15}}
  - {name: Lack of Instructions, aliases: [No Instructions], points: {skill: -20}}
  - {name: Unfamiliar Design, points: {skill: -15}}
  - {name: Alien Design, points: {skill: -25}}
  - {name: Never Attempted Before, points: {skill: -25, agl_dex: -20}}
  - {name: Done Off-handed, points: {skill: -20}, scale: hand, checks_only: true}
  - {name: Complex Action During Combat, points: {agl_dex: -35}, scale: combat, checks_only: true}
  # The state of whoever acts
  - name: Under Burden
    aliases: [Burden, Character Under Burden]
    points: {agl_dex: -1, melee_attacker: -1}
    per: kg carried over Str
    when: burden
  - name: Unfamiliar Gravity
    aliases: [In Unfamiliar Gravity]
    points: {agl_dex: -10, melee_attacker: -10, missile_attacker: -10}
  - {name: Loose Terrain, aliases: [Sand, Gravel], points: {agl_dex: -15, melee_attacker: -15}}
  - {name: Close Terrain, aliases: [Trees, Boulders], points: {agl_dex: -25, melee_attacker: -25}}
  - name: Under Half Con
    aliases: [Less than 1/2 Con Remaining]
    points: {agl_dex: -50, melee_attacker: -50, missile_attacker: -50}
    scale: con
    when: half_con
  - name: Under Quarter Con
    aliases: [Less than 1/4 Con Remaining]
    points: {agl_dex: -75, melee_attacker: -75, missile_attacker: -75}
    scale: con
    when: quarter_con
  - name: Off-handed Attack
    aliases: [Off Hand]
    points: {agl_dex: -20, melee_attacker: -20, missile_attacker: -20}
    scale: hand
    when: off_hand
  - name: Dual Attack (Trained)
    points: {agl_dex: -10, melee_attacker: -10}
    secondary: -20
    cancels: [Off-handed Attack]
    when: dual_trained
  - name: Dual Attack (Untrained)
    points: {agl_dex: -20, melee_attacker: -20}
    secondary: -40
    cancels: [Off-handed Attack]
    when: dual_untrained
  - name: Two-handed Weapon in One Hand
    aliases: [One-handed]
    points: {melee_attacker: -20, missile_attacker: -20}
    when: one_handed
  - name: Blinded, One Eye
    points: {melee_attacker: -25, missile_attacker: -25}
    scale: blindness
  - name: Blinded, Both Eyes
    aliases: [Blind]
    points: {melee_attacker: -50, missile_attacker: -50}
    scale: blindness
    when: blinded
  # Shooting and throwing
  - name: Consecutive Shot
    aliases: [Same Target]
    points: {missile_attacker: 10}
    when: consecutive
  - {name: Weapon Braced, aliases: [Braced], points: {missile_attacker: 15}}
  - name: Aimed Shot
    aliases: [Declared Fire, Aimed Shot/Declared Fire]
    about: >-
      It follows a Round spent on Aim, or on Declared Fire, which covers a spot for a shot at the
      first target to appear there. You cannot dodge meanwhile.
    points: {missile_attacker: 25}
    when: aimed
  - name: Point Blank Range
    aliases: [Point Blank]
    about: >-
      It reaches Base to Strike x the gun's maximum range / 1000 metres, and at most 10.
      That and the distance are each rounded to the nearest metre. The shot
      also does x1.2 damage, and ignores a fifth of each layer's AV, except Carbide's.
    points: {missile_attacker: 20}
    scale: range
    cancels: [Aimed Shot]
    when: point_blank
  - {name: Short Range, points: {missile_attacker: 0}, scale: range, when: short}
  - {name: Medium Range, points: {missile_attacker: -15}, scale: range, when: medium}
  - {name: Long Range, points: {missile_attacker: -30}, scale: range, when: long}
  - {name: Vision Obscured, points: {missile_attacker: -20}}
  - name: Moving Slowly
    aliases: ['Moving, Less than 1/2 Speed']
    about: The attacker is under half Speed.
    points: {missile_attacker: -10}
    scale: moving
  - name: Moving Briskly
    aliases: ['Moving, 1/2 to 3/4 Speed']
    about: The attacker is at half to three quarters of Speed.
    points: {missile_attacker: -20}
    scale: moving
  - name: Moving Flat Out
    aliases: ['Moving, Greater than 3/4 Speed']
    about: The attacker is over three quarters of Speed.
    points: {missile_attacker: -30}
    scale: moving
  - {name: From Moving Vehicle, points: {missile_attacker: -30}, scale: moving}
  - name: Mounted, Still
    aliases: ['Mounted, Not Moving']
    points: {missile_attacker: 0}
    scale: mounted
  - name: Mounted, Slow
    aliases: ['Mounted, Less than 1/2 Speed']
    about: The mount is under half Speed.
    points: {missile_attacker: -5}
    scale: mounted
  - name: Mounted, Brisk
    aliases: ['Mounted, 1/2 to 3/4 Speed']
    about: The mount is at half to three quarters of Speed.
    points: {missile_attacker: -15}
    scale: mounted
  - name: Mounted, Flat Out
    aliases: ['Mounted, Greater than 3/4 Speed']
    about: The mount is over three quarters of Speed.
    points: {missile_attacker: -25}
    scale: mounted
  # The target
  - name: Target Immobilised
    aliases: [Target Immobilized]
    points: {missile_target: 50}
    automatic: [melee_target]
    when: immobilised
  - {name: Target Surprised, points: {melee_target: 25, missile_target: 25}, when: surprised}
  - name: Target Slowed by Wounds
    aliases: [Target Slowed Due to Wounds]
    points: {melee_target: 15, missile_target: 15}
    when: slowed
  - name: Target Kneeling
    points: {melee_target: 15, missile_target: -20}
    scale: posture
    when: kneeling
  - name: Target Prone
    points: {melee_target: 30, missile_target: -30}
    scale: posture
    when: prone
  - name: Target Still in the Open
    aliases: ['Target in Open, Not Moving']
    points: {missile_target: 15}
    scale: target motion
  - {name: Target Moving, points: {missile_target: -15}, scale: target motion}
  # Cover is solid, like a wall. Concealment only hides, like a bush or fog.
  - {name: Quarter Cover, aliases: [Cover 25%, 25% Cover], points: {cover: -10}, scale: cover}
  - {name: Half Cover, aliases: [Cover 50%, 50% Cover], points: {cover: -20}, scale: cover}
  - {name: Three-quarter Cover, aliases: [Cover 75%, 75% Cover], points: {cover: -35}, scale: cover}
  - {name: Near-total Cover, aliases: [Cover 90%, 90% Cover], points: {cover: -50}, scale: cover}
  - name: Quarter Concealment
    aliases: [Concealed 25%, 25% Concealment]
    points: {concealment: -5}
    scale: concealment
  - name: Half Concealment
    aliases: [Concealed 50%, 50% Concealment]
    points: {concealment: -10}
    scale: concealment
  - name: Three-quarter Concealment
    aliases: [Concealed 75%, 75% Concealment]
    points: {concealment: -15}
    scale: concealment
  - name: Near-total Concealment
    aliases: [Concealed 90%, 90% Concealment]
    points: {concealment: -20}
    scale: concealment
  # Tracking
  - {name: 'Rain, Snow or Sleet', aliases: [Rain, Snow, Sleet], points: {tracking: -25}, per: hour}
  - {name: Hidden Trail, points: {tracking: -25}}
  - name: Rocky Ground or Shallow Water
    aliases: [Rocky Ground, Shallow Water]
    points: {tracking: -50}
  - {name: Poor Lighting, aliases: [Moonlight, Starlight], points: {tracking: -30}}
  - {name: Old Trail, aliases: [Time Passed], points: {tracking: -5}, per: 12 hours}
  - {name: Quarry Bleeding, points: {tracking: 30}}
  - {name: Soft Ground or Mud, aliases: [Soft Ground, Mud], points: {tracking: 20}}
  - {name: Thick Brush, aliases: [Vines, Reeds], points: {tracking: 15}}
  - {name: Large Party, points: {tracking: 5}, per: two creatures tracked}
  - {name: Signs of Passage, aliases: [Dust], points: {tracking: 10}}
  - {name: Quarry's Belonging, points: {tracking: 20}}
  # Swimming
  - {name: Against a Current, points: {swimming: -20}}
  - {name: Cold Water, about: Under 20 °C., points: {swimming: -20}}
  - {name: Swimming in Clothes, points: {swimming: -10}, scale: swimwear}
  - name: Swimming in Armour
    aliases: [Swimming in Armor]
    points: {swimming: -20}
    scale: swimwear
  - {name: Rough Water, aliases: [Whitewater], points: {swimming: -20}}
  - {name: Swimming in Harness, points: {swimming: -20}}
  # Climbing
  - {name: Slippery Surface, points: {climbing: -15}}
  - {name: Good Hand Holds, aliases: [Good Handholds], points: {climbing: 15}}
  - {name: Climbing in Leather Armour, points: {climbing: -10}, scale: climbing armour}
  - {name: Climbing in Flexible Armour, points: {climbing: -20}, scale: climbing armour}
  - {name: Climbing in Rigid Armour, points: {climbing: -30}, scale: climbing armour}
  - {name: Climbing in Carbide Armour, points: {climbing: -20}, scale: climbing armour}

drop_off:
  - {name: 'Drop-off, Short Range', band: short, percent: 100}
  - {name: 'Drop-off, Medium Range', band: medium, percent: 60}
  - {name: 'Drop-off, Long Range', band: long, percent: 40}
  - {name: 'Drop-off, Maximum Range', band: maximum, percent: 20}
