system: paraspace
name: Cold magic
spells:
  - name: Frostbite
    base_xp: 13
    cost: 400
    mep: 4
    tn: 14
    actions: 2
    target: victim       # or self, ally, victims
    range: 30            # cm; 0 is touch
    duration: 3 rounds   # or instant, until ended
    effect:
      damage: 2d10
      modifiers: {initiative: -3, Stealth when in snow: -2}
