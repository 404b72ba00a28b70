# ParaSpace Basic Rules, "Inherent Magic".
talents:
  - name: 'Aided Defence: One'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 10
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {defences: 1}}
  - name: 'Aided Defence: Two'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 11
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {defences: 2}}
  - name: 'Aided Defence: Three'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 12
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {defences: 3}}
  - name: 'Aided Defence: Four'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 14
    mep: 2
    tn: 10
    duration: 12 rounds
    effect: {modifiers: {defences: 4}}
  - name: 'Aided Defence: Five'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 18
    mep: 3
    tn: 12
    duration: 12 rounds
    effect: {modifiers: {defences: 5}}
  - name: 'Aided Defence: Six'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 22
    mep: 4
    tn: 14
    duration: 12 rounds
    effect: {modifiers: {defences: 6}}
  - name: 'Aided Defence: Seven'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 26
    mep: 5
    tn: 16
    duration: 12 rounds
    effect: {modifiers: {defences: 7}}
  - name: 'Aided Defence: Eight'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 30
    mep: 6
    tn: 17
    duration: 12 rounds
    effect: {modifiers: {defences: 8}}
  - name: 'Aided Defence: Nine'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 38
    mep: 8
    tn: 19
    duration: 12 rounds
    effect: {modifiers: {defences: 9}}
  - name: 'Aided Defence: Ten'
    about: Your will steadies your dodges and parries.
    path: Aided Defence
    base_xp: 46
    mep: 10
    tn: 20
    duration: 12 rounds
    effect: {modifiers: {defences: 10}}
  - name: 'Aided Strike: One'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 10
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 1}}
  - name: 'Aided Strike: Two'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 11
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 2}}
  - name: 'Aided Strike: Three'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 12
    mep: 1
    tn: 8
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 3}}
  - name: 'Aided Strike: Four'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 14
    mep: 2
    tn: 10
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 4}}
  - name: 'Aided Strike: Five'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 18
    mep: 3
    tn: 12
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 5}}
  - name: 'Aided Strike: Six'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 22
    mep: 4
    tn: 14
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 6}}
  - name: 'Aided Strike: Seven'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 26
    mep: 5
    tn: 16
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 7}}
  - name: 'Aided Strike: Eight'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 30
    mep: 6
    tn: 17
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 8}}
  - name: 'Aided Strike: Nine'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 38
    mep: 8
    tn: 19
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 9}}
  - name: 'Aided Strike: Ten'
    about: Your will guides the blows that you strike hand to hand.
    path: Aided Strike
    base_xp: 46
    mep: 10
    tn: 20
    duration: 12 rounds
    effect: {modifiers: {melee strikes: 10}}
  - name: 'Astral Projection: Astral Body'
    about: >-
      You look out from an unseen double beside you while your body sleeps. Only magic harms it, or
      its cord of 50 DP, whose cutting kills you.
    path: Astral Projection
    base_xp: 14
    mep: 2
    tn: 10
    range: 10
    duration: 1 hour
  - name: 'Astral Projection: Astral Travel'
    about: Your astral body can drift in any direction at your usual pace, but not through walls.
    path: Astral Projection
    base_xp: 18
    mep: 3
    tn: 12
    range: 100
    duration: 1 hour
  - name: 'Astral Projection: Incorporeal Control'
    about: Your astral body passes through walls at twice your pace, with +2 to dodge.
    path: Astral Projection
    base_xp: 22
    mep: 4
    tn: 14
    actions: 2
    range: 200
    duration: 1 hour
  - name: 'Astral Projection: Project Senses'
    about: Your astral body has all your senses and four times your pace, with +4 to dodge.
    path: Astral Projection
    base_xp: 26
    mep: 5
    tn: 16
    actions: 2
    range: 1000
    duration: 1 hour
  - name: 'Astral Projection: Magical Projection'
    about: Your astral body can work your magic, and has eight times your pace, with +6 to dodge.
    path: Astral Projection
    base_xp: 34
    mep: 7
    tn: 18
    actions: 3
    range: 10000
    duration: 1 hour
  - name: 'Astral Projection: Physical Projection'
    about: >-
      You can bring your real body to your astral one, which has ten times your pace and +8 to
      dodge.
    path: Astral Projection
    base_xp: 42
    mep: 9
    tn: 20
    actions: 3
    range: 40000
    duration: 1 hour
  - name: 'Blast of Power: Elementary'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 18
    mep: 3
    tn: 12
    target: victim
    range: 50
    effect: {bolt: 35}
  - name: 'Blast of Power: Prevalent'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 22
    mep: 4
    tn: 14
    target: victim
    range: 50
    effect: {bolt: 50}
  - name: 'Blast of Power: Upper Prevalent'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 26
    mep: 5
    tn: 16
    target: victim
    range: 50
    effect: {bolt: 75}
  - name: 'Blast of Power: Acute'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 30
    mep: 6
    tn: 17
    target: victim
    range: 50
    effect: {bolt: 100}
  - name: 'Blast of Power: Upper Acute'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 34
    mep: 7
    tn: 18
    target: victim
    range: 50
    effect: {bolt: 150}
  - name: 'Blast of Power: Greater'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 38
    mep: 8
    tn: 19
    target: victim
    range: 50
    effect: {bolt: 200}
  - name: 'Blast of Power: Upper Greater'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 42
    mep: 9
    tn: 20
    target: victim
    range: 50
    effect: {bolt: 250}
  - name: 'Blast of Power: Major'
    about: Hurls a ball of your own energy at one target.
    path: Blast of Power
    base_xp: 46
    mep: 10
    tn: 21
    target: victim
    range: 50
    effect: {bolt: 300}
  - name: 'Mind Read: Surface Read'
    about: Catch the mood and intent of someone in sight, and whether they are lying.
    path: Mind Read
    base_xp: 10
    mep: 1
    tn: 8
    target: victim
    range: 20
  - name: 'Mind Read: Minor Read'
    about: Read the thoughts and memories of the last week.
    path: Mind Read
    base_xp: 11
    mep: 1
    tn: 8
    target: victim
    range: 20
    duration: 1 minute
    concentration: true
  - name: 'Mind Read: Basic Read'
    about: Read the thoughts and memories of the last month.
    path: Mind Read
    base_xp: 14
    mep: 2
    tn: 10
    target: victim
    range: 20
    duration: 5 minutes
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Elementary Read'
    about: Read the thoughts and memories of the last year.
    path: Mind Read
    base_xp: 18
    mep: 3
    tn: 12
    target: victim
    range: 20
    duration: 10 minutes
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Prevalent Read'
    about: Read the thoughts and memories of the last 5 years.
    path: Mind Read
    base_xp: 22
    mep: 4
    tn: 14
    actions: 2
    target: victim
    duration: 15 minutes
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Upper Prevalent Read'
    about: Read the thoughts and memories of the last 10 years.
    path: Mind Read
    base_xp: 26
    mep: 5
    tn: 16
    actions: 2
    target: victim
    duration: 30 minutes
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Acute Read'
    about: Read the thoughts and memories of the last 20 years.
    path: Mind Read
    base_xp: 30
    mep: 6
    tn: 17
    actions: 2
    target: victim
    duration: 1 hour
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Greater Read'
    about: Read the thoughts and memories of a whole life.
    path: Mind Read
    base_xp: 38
    mep: 8
    tn: 19
    actions: 3
    target: victim
    duration: 3 hours
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Mind Read: Suppressed Read'
    about: Find anything in a mind, however deeply it is buried.
    path: Mind Read
    base_xp: 46
    mep: 10
    tn: 21
    actions: 4
    target: victim
    duration: 5 hours
    concentration: true
    effect: {reveals_skills: true}
  - name: 'Shadow Meld: Haze of Shadows'
    about: The dark hides you better.
    path: Shadow Meld
    base_xp: 14
    mep: 2
    tn: 10
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 2}}
  - name: 'Shadow Meld: Veil of Shadows'
    about: The dark hides you better.
    path: Shadow Meld
    base_xp: 15
    mep: 2
    tn: 10
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 3}}
  - name: 'Shadow Meld: Shroud of Shadows'
    about: The dark hides you better.
    path: Shadow Meld
    base_xp: 18
    mep: 3
    tn: 12
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 4}}
  - name: 'Shadow Meld: Cloak of Shadows'
    about: The dark hides you better.
    path: Shadow Meld
    base_xp: 22
    mep: 4
    tn: 14
    actions: 2
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 5}}
  - name: 'Shadow Meld: Blanket of Shadows'
    about: The dark hides you better.
    path: Shadow Meld
    base_xp: 26
    mep: 5
    tn: 16
    actions: 2
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 7}}
  - name: 'Shadow Meld: Merge with Shadows'
    about: >-
      You become a shadow, which only magic can harm and which touches nothing. Leaving the dark
      ends it.
    path: Shadow Meld
    base_xp: 38
    mep: 8
    tn: 19
    actions: 3
    duration: 1 hour
    effect: {modifiers: {Stealth when in shadows: 10}, flags: [incorporeal, shifts form]}
  - name: 'Shadow Meld: Shadow Jump'
    about: As Merge with Shadows, and an Action takes you from one shadow to another in range.
    path: Shadow Meld
    base_xp: 42
    mep: 9
    tn: 20
    actions: 3
    range: 20
    duration: 1 hour
    effect:
      modifiers: {Stealth when in shadows: 10, Focused Dodges: 3}
      flags: [incorporeal, shifts form]
