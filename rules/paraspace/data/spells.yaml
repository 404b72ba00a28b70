# ParaSpace Basic Rules, "Arcane Magic (Thaumaturgy)". Three share a name with a skill.
spells:
  - name: Acclimatise
    about: >-
      Live in one hostile surrounding, such as water, vacuum or smoke. It is no shield against
      attacks.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    target: ally
    duration: 8 hours
  - name: Aided Defence, Basic
    about: Makes every dodge and parry surer.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    target: ally
    range: 20
    duration: 12 rounds
    effect: {modifiers: {defences: 3}}
  - name: Aided Strike, Basic
    about: Guides blows struck hand to hand.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    target: ally
    range: 20
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 3}}
  - name: Alertness
    about: Warns of the next ambush, and is then used up.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    target: ally
    duration: until ended
    effect: {flags: [alert]}
  - name: Astral Windows
    about: See through one window in range from either side. A creature's eyes count as one.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    range: 50
    duration: 1 minute
  - name: Blinding Flash
    about: Blinds those who are looking at you, so a strike at them need only beat 5.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    target: victims
    range: 200
    duration: 12 rounds
    effect: {flags: [blind]}
  - name: Bolt of Power, Lesser
    about: Throws raw energy at one target.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    target: victim
    range: 50
    effect: {bolt: 35}
  - name: Bolt of Power, Prevalent
    about: Throws a heavier bolt of raw energy at one target.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    target: victim
    range: 50
    effect: {bolt: 50}
  - name: Camouflage
    about: Hides someone who keeps their feet still. They can talk, cast and shoot.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    target: ally
    duration: 1 hour
    effect: {modifiers: {Notice TN to spot: 26, Look TN to spot: 22}, flags: [until moved]}
  - name: Contemplate
    about: Glimpse what the next Round would bring if you did as you intend.
    base_xp: 7
    cost: 100
    mep: 1
    tn: 8
    duration: 1 round
  - name: Escape
    about: Whisks someone to safety, 100 m off in a direction that nobody chooses.
    base_xp: 17
    cost: 600
    mep: 6
    tn: 17
    target: ally
  - name: Espy
    about: Sense where creatures are hiding, in a circle 50 cm across.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    range: 25
    duration: 1 hour
  - name: Fly (spell)
    about: Fly at your usual pace, tiring as if you ran. Knowing it opens the Fly skill.
    base_xp: 17
    cost: 600
    mep: 6
    tn: 17
    actions: 2
    duration: 1 hour
  - name: Foible
    about: Every hit finds a gap in the victim's armour, even Magic Armour.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    target: victim
    range: 30
    duration: 12 rounds
    effect: {flags: [no armour]}
  - name: Footprints
    about: You can see a yellow trail wherever the victim goes on foot.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    target: victim
    duration: 5 days
  - name: Gibberish
    about: The victim can neither speak, write, sign nor cast spells.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    target: victim
    range: 30
    duration: 1 hour
    effect: {flags: [speechless], limit: INT}
  - name: Heat Vision / Infravision
    about: See warmth and cold, even in the dark. A fire or a blizzard dazzles you.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    range: 50
    duration: 1 hour
  - name: Illuminate
    about: >-
      A small object glows, lighting a circle up to 50 cm across. Dimming or raising it takes an
      Action.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    duration: 1 hour
  - name: Immune to Poison
    about: No poison can harm them, even one already taken.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    target: ally
    duration: 5 days
    effect: {flags: [immune to poison]}
  - name: Knockout
    about: The victim falls senseless, dropping what they hold.
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    target: victim
    range: 30
    duration: 5 minutes
    effect: {knocks_out: true, damage: D100/3, limit: PH}
  - name: Language (spell)
    about: Understand and answer any speech. It also lifts Gibberish.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    target: ally
    duration: 24 hours
    effect: {cancels: [speechless]}
  - name: Literacy (spell)
    about: Read any writing. Arcane texts become easier to learn from.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    duration: 5 hours
    effect: {modifiers: {Learn Bonus when studying arcane writing: 5}}
  - name: Magic Armour, Prevalent
    about: A glowing suit with no gaps (AC 25c), over whatever you wear.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    duration: 12 rounds
    effect: {modifiers: {TOU: 50}}
  - name: Magic Resistance
    about: Hardens someone against magic.
    base_xp: 15
    cost: 500
    mep: 5
    tn: 16
    target: ally
    duration: 1 hour
    effect: {modifiers: {MR: 5}}
  - name: Magic Sight
    about: Enchanted things show red to you, darker the stronger they are.
    base_xp: 9
    cost: 200
    mep: 2
    tn: 10
    range: 50
    duration: 10 minutes
  - name: Prodigy of Speed
    about: Quickens both wits and feet.
    base_xp: 15
    cost: 500
    mep: 5
    tn: 16
    target: ally
    duration: 12 rounds
    effect: {modifiers: {initiative: 3, movement: 5}}
  - name: Ranged Weapon
    about: Your melee weapon strikes anyone you can see in range. They can only dodge it.
    base_xp: 15
    cost: 500
    mep: 5
    tn: 16
    actions: 2
    range: 30
    duration: 5 rounds
    effect: {modifiers: {cm of reach: 30, to dodge their blows: -5}}
  - name: Scrying
    about: Watch and listen to a place up to 1 km away.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    range: 2000
    duration: 1 hour
  - name: Shatter
    about: Turns one whole, lifeless, ordinary object or plant of up to 10 kg to dust.
    base_xp: 11
    cost: 300
    mep: 3
    tn: 12
    range: 20
  - name: Target
    about: Draws every missile towards the victim.
    base_xp: 15
    cost: 500
    mep: 5
    tn: 16
    target: victim
    range: 50
    duration: 12 rounds
    effect: {modifiers: {missiles aimed at them: 5}}
