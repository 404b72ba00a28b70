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
    latent: [Smite Undead]
    progression:
      - {advance: Smite Undead}
      - {advance: Smite Undead, to: 2}
      - {advance: Weapon / Shield Specialise (Shield)}
      - {advance: Shield INIT, to: 2}
      - {advance: Language}
      - {advance: Language, to: 3}
      - {advance: Toughness}
      - {advance: Club / Mace DMG, to: 2}
      - {advance: Q, to: 6}
      - {advance: Smite Undead, to: 3}
      - {advance: Inherent Magic}
      - {advance: Inherent Magic, to: 2}
      - {advance: 'Aided Strike: One'}
      - {advance: Shield, to: 4}
      - {advance: Shield INIT, to: 3}
      - {advance: Club / Mace INIT, to: 2}
      - {advance: Club / Mace DMG, to: 3}
      - {advance: 'Aided Strike: Two'}
      - {advance: 'Aided Strike: Three'}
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
    progression:
      - {advance: Trap Craft}
      - {advance: Trap Craft, to: 3}
      - {advance: Look}
      - {advance: Look, to: 3}
      - {advance: Listen}
      - {advance: Listen, to: 3}
      - {advance: Climbing}
      - {advance: Climbing, to: 3}
      - {advance: Weapon / Shield Specialise (Sword)}
      - {advance: Sword INIT, to: 3}
      - {advance: Sword DMG, to: 3}
      - {advance: PH, to: 5}
      - {advance: FIT, to: 6}
      - {advance: Stealth, to: 4}
      - {advance: Sword, to: 4}
      - {advance: Inherent Magic}
      - {advance: Inherent Magic, to: 3}
      - {advance: 'Shadow Meld: Haze of Shadows'}
      - {advance: 'Shadow Meld: Veil of Shadows'}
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
    gear: [Staff, Soft Leather Jacket, Soft Leather Trousers,
      Potion of Wound Patching, Potion of Wound Patching]
    inferred: [LCK]
    spells: ['Aided Defence, Basic', Magic Sight, Shatter]
    recipes: [Potion of Wound Patching]
    progression:
      - {advance: 'Bolt of Power, Prevalent'}
      - {advance: Magical Strike}
      - {advance: Magical Strike, to: 4}
      - {advance: Arcane Magic (Thaumaturgy), to: 6}
      - {advance: Notice}
      - {advance: MEP, to: 20}
      - {advance: 'Aided Strike, Basic'}
      - {advance: Language}
      - {advance: Literacy, types: 2}
      - {advance: Magical Strike, to: 5}
      - {advance: MEP, to: 23}
      - {advance: Ranged Weapon}
      - {advance: Arcane Magic (Thaumaturgy), to: 7}
      - {advance: MEP, to: 25}
      - {advance: Illuminate}
      - {advance: Fly (spell)}
      - {advance: Espy}
      - {advance: 'Magic Armour, Prevalent'}
      - {advance: Knockout}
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
    progression:
      - {advance: 'Sword, Two-handed DMG', to: 3}
      - {advance: Focused Attack}
      - {advance: Focused Attack, to: 3}
      - {advance: Focused Dodge}
      - {advance: Focused Dodge, to: 3}
      - {advance: Crossbow}
      - {advance: Crossbow, to: 3}
      - {advance: Tracking}
      - {advance: 'Sword, Two-handed PAR', to: 3}
      - {advance: 'Sword, Two-handed INIT', to: 4}
      - {advance: Interrogation}
      - {advance: 'Sword, Two-handed DMG', to: 4}
      - {advance: PER, to: 5}
      - {advance: DEF, to: 6}
      - {advance: Dodge, to: 4}
      - {advance: Outdoorsman}
      - {advance: Outdoorsman, to: 3}
      - {advance: Combat Reflexes, to: 4}
      - {advance: Combat Stance, to: 4}
