# ParaSpace Basic Rules, "Armour", pp. 29-33.
armour:
  - {name: Fur Cloak, about: Animal pelts.,
     tl: 1, ac: 6, tou: 13, stealth: -1, kg: 1.6, prc: 50}
  - {name: Fur Head Wrap, about: Animal pelts.,
     tl: 1, ac: 3, tou: 13, stealth: 0, kg: 0.4, prc: 20}
  - {name: Fur Overcoat, about: Animal pelts.,
     tl: 1, ac: 17, tou: 13, stealth: 0, kg: 3.5, prc: 150}
  - {name: Fur Leggings, about: Animal pelts.,
     tl: 1, ac: 11, tou: 13, stealth: 0, kg: 2.8, prc: 150}
  - {name: Soft Leather Coif, about: Supple hide.,
     tl: 2, ac: 2, tou: 10, stealth: 0, kg: 0.1, prc: 50}
  - {name: Soft Leather Jacket, about: Supple hide.,
     tl: 2, ac: 14, tou: 10, stealth: 0, kg: 1.8, prc: 200}
  - {name: Soft Leather Trousers, about: Supple hide.,
     tl: 2, ac: 11, tou: 10, stealth: 0, kg: 1.3, prc: 150}
  - {name: Chain Mail Coif, about: Linked metal rings.,
     tl: 3, ac: 2, tou: 40, stealth: -1, kg: 1.2, prc: 600}
  - {name: Chain Mail Hauberk, about: Linked metal rings.,
     tl: 3, ac: 15, tou: 40, stealth: -3, kg: 15.2, prc: 2000}
  - {name: Chain Mail Shirt, about: Linked metal rings.,
     tl: 3, ac: 16, tou: 40, stealth: -2, kg: 13.3, prc: 1600}
  - {name: Chain Mail Vest, about: Linked metal rings.,
     tl: 3, ac: 5, tou: 40, stealth: -2, kg: 3.7, prc: 900}
  - {name: Plate Bascinet, about: Shaped steel.,
     tl: 3, ac: 2, tou: 70, stealth: 0, kg: 1.9, prc: 1000}
  - {name: Breast Plate, about: Shaped steel.,
     tl: 3, ac: 4, tou: 70, stealth: -1, kg: 8.3, prc: 2500}
  - {name: Plate Heaume, about: Shaped steel.,
     tl: 3, ac: 4, tou: 70, stealth: -1, kg: 3.4, prc: 2000}
  - {name: Plate Nasal Helm, about: Shaped steel.,
     tl: 3, ac: 3, tou: 70, stealth: 0, kg: 2.2, prc: 1500}
  - {name: Arm Plate, about: Shaped steel.,
     tl: 3, ac: 2, tou: 70, stealth: -1, kg: 0.8, prc: 700, most: 4}
  - {name: Leg Plate, about: Shaped steel.,
     tl: 3, ac: 2, tou: 70, stealth: -1, kg: 0.8, prc: 700, most: 4}
  - {name: Kevlar Vest, about: Modern military or police issue.,
     tl: 5, ac: 6, tou: 80, stealth: 0, kg: 3.2, prc: 230,
     inferred: [prc]}
  - {name: Military Boot, about: Modern military or police issue.,
     tl: 5, ac: 1, tou: 35, stealth: 0, kg: 0.5, prc: 5, most: 2}
  - {name: Military Helm, about: Modern military or police issue.,
     tl: 5, ac: 3, tou: 90, stealth: 0, kg: 2.6, prc: 160}
  - {name: Military Jacket, about: Modern military or police issue.,
     tl: 5, ac: 17, tou: 30, stealth: 0, kg: 2.8, prc: 300}
  - {name: Military Trousers, about: Modern military or police issue.,
     tl: 5, ac: 11, tou: 30, stealth: 0, kg: 2.1, prc: 250}
  - {name: Riot Helm, about: Modern military or police issue.,
     tl: 5, ac: 3, tou: 80, stealth: 0, kg: 1.4, prc: 150}
  - {name: Soft Kevlar Vest, about: Modern military or police issue.,
     tl: 5, ac: 5, tou: 60, stealth: 0, kg: 2.6, prc: 180}
  - {name: BioTech Arm, about: 'Living armour, which its host must feed.',
     tl: 7, ac: 8, tou: 90, stealth: -2, kg: 3.0, prc: 10000, most: 2}
  - {name: BioTech Fauld, about: 'Living armour, which its host must feed.',
     tl: 7, ac: 4, tou: 75, stealth: -4, kg: 3.7, prc: 15000}
  - {name: BioTech Leg, about: 'Living armour, which its host must feed.',
     tl: 7, ac: 8, tou: 90, stealth: -2, kg: 3.0, prc: 10000, most: 2}
  - {name: BioTech Rib Cage, about: 'Living armour, which its host must feed.',
     tl: 7, ac: 4, tou: 120, stealth: -3, kg: 6.4, prc: 25000}
  - {name: BioTech Skull, about: 'Living armour, which its host must feed.',
     tl: 7, ac: 4, tou: 120, stealth: 0, kg: 5.0, prc: 18000}

equipment:
  - name: Medical Kit
    aliases: [First Aid Kit]
    about: First aid is at -5 without one. The book gives no price, so this one is ours.
    prc: 50
    inferred: [prc]
    medical_kit: true
