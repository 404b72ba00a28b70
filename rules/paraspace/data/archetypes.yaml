# ParaSpace Basic Rules, "Progression Maps". They are as printed, though three of the four
# go beyond the limits of a new character.
archetypes:
  - name: Cleric
    about: A priest with mace and shield.
    manipulations: {PH: 6, DEF: 5, Q: 5, FIT: 5, PER: 5, MND: 5, INT: 5, CHA: 5, LCK: 0}
    skills:
      General Knowledge: 3
      Lore: 3
      Read Emotions / Detect Lie: 3
      Gain Trust / Seduction: 3
      Improved Magic Resistance: 2
      Faith: 5
      Combat Stance: 3
      Shield: 3
      Club / Mace: 3
      Weapon / Shield Specialise (Club / Mace): 0
    specialisations:
      Club / Mace: {init: 1, dmg: 1}
    funds: 420
    gear: ['Mace, Club', 'Wooden, Large', Soft Leather Jacket, Soft Leather Trousers]
    inferred: [shield]
  - name: Scout
    about: A sharp-eyed sneak with a short sword.
    manipulations: {PH: 4, DEF: 6, Q: 5, FIT: 5, PER: 6, MND: 5, INT: 5, CHA: 5, LCK: 0}
    skills:
      General Knowledge: 3
      Outdoorsman: 3
      Climbing: 2
      Navigation (Underground): 3
      Tracking: 2
      Notice: 5
      Stealth: 3
      Pick Pockets: 3
      Pick Locks: 3
      Dodge: 3
      Sword: 3
    funds: 439
    gear: ['Sword, Short', Soft Leather Jacket, Soft Leather Trousers]
  - name: Sorcerer
    about: A scholar of the arcane, with a staff.
    manipulations: {PH: 4, DEF: 5, Q: 5, FIT: 4, PER: 5, MND: 7, INT: 6, CHA: 5, LCK: 1}
    skills:
      General Knowledge: 3
      Literacy (Common): 3
      Arcane Magic (Thaumaturgy): 5
      Arcane Magic (Telluric): 3
      Lore: 2
      Spear / Pole Arm: 3
      Improved Magic Resistance: 3
      Deceive / Conceal Emotion: 3
      Gain Trust / Seduction: 3
    extra_mep: 10
    funds: 340
    gear: [Staff, Soft Leather Jacket, Soft Leather Trousers]
    inferred: [LCK]
  - name: Warrior
    about: A tough fighter with a two-handed sword.
    manipulations: {PH: 7, DEF: 5, Q: 6, FIT: 6, PER: 4, MND: 5, INT: 4, CHA: 4, LCK: 0}
    skills:
      General Knowledge: 3
      Improved Magic Resistance: 3
      Sprint: 3
      Supplementary Defensive Manoeuvre: 2
      Dodge: 3
      Combat Stance: 3
      Combat Reflexes: 3
      Toughness: 3
      Sword, Two-handed: 5
      Weapon / Shield Specialise (Sword, Two-handed): 0
    specialisations:
      Sword, Two-handed: {init: 3, dmg: 2}
    funds: 300
    gear: ['Sword, Large', Soft Leather Coif, Fur Overcoat, Fur Leggings]
