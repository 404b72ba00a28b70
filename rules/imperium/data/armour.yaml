# The Imperium of Humanity: Armour and Material Types.
# A suit costs 50c for each point of Body, and anything else 10c.

armour:
  - {name: Lt. Hide, aliases: [Light Hide], kind: natural, av: 2}
  - name: Lt. Fur
    aliases: [Light Fur]
    about: Missing from the book's table, so it counts as Lt. Hide does.
    kind: natural
    av: 2
    unlisted: true
  - {name: Hv. Fur, aliases: [Heavy Fur], kind: natural, av: 3}
  - {name: Hv. Hide, aliases: [Heavy Hide], kind: natural, av: 4}
  - {name: Plate, kind: natural, av: 5}
  - {name: Chitin, kind: natural, av: 6}
  - {name: Bone, kind: natural, av: 7}
  - name: Cloth Armour
    aliases: [Cloth Armor]
    kind: suit
    av: 1
    body: 10
    agl: -5
    cost: 500
    hampers: [Swimming in Armour]
  - name: H. Cloth Armour
    aliases: [Heavy Cloth Armour, Heavy Cloth Armor]
    kind: suit
    av: 2
    body: 20
    agl: -10
    cost: 1000
    hampers: [Swimming in Armour]
  - name: H. Furs
    aliases: [Heavy Furs]
    kind: suit
    av: 3
    body: 30
    agl: -10
    cost: 1500
    hampers: [Swimming in Armour]
  - name: Padded Armour
    aliases: [Padded Armor]
    kind: suit
    av: 4
    body: 40
    agl: -10
    min_str: 30
    cost: 2000
    hampers: [Swimming in Armour]
  - name: Ballistic Cloth
    kind: suit
    av: 5
    body: 40
    agl: -10
    min_str: 30
    cost: 2000
    hampers: [Swimming in Armour]
  - name: Leather Armour
    aliases: [Leather Armor]
    kind: suit
    av: 4
    body: 50
    agl: -10
    min_str: 30
    cost: 2500
    hampers: [Swimming in Armour, Climbing in Leather Armour]
  - name: H. Leather Armour
    aliases: [Heavy Leather Armour, Heavy Leather Armor]
    kind: suit
    av: 5
    body: 50
    agl: -15
    min_str: 40
    cost: 2500
    hampers: [Swimming in Armour, Climbing in Leather Armour]
  - name: Plastic Flexible (Suit)
    aliases: [Plastic Flexible Armour, Plastic Flexible Armor]
    kind: suit
    av: 5
    body: 30
    agl: -5
    min_str: 30
    cost: 1500
    fire_factor: 150
    hampers: [Swimming in Armour, Climbing in Flexible Armour]
  - name: Plastic Scale
    aliases: [Plastic Scale Armour, Plastic Scale Armor]
    kind: suit
    av: 6
    body: 30
    agl: -5
    min_str: 30
    cost: 1500
    fire_factor: 150
    hampers: [Swimming in Armour, Climbing in Flexible Armour]
  - name: Plastic Plate (Suit)
    aliases: [Plastic Plate Armour, Plastic Plate Armor]
    kind: suit
    av: 7
    body: 40
    agl: -10
    min_str: 40
    cost: 2000
    fire_factor: 150
    hampers: [Swimming in Armour, Climbing in Rigid Armour]
  - name: Metal Chain (Suit)
    aliases: [Metal Chain Armour, Metal Chain Armor]
    kind: suit
    av: 8
    body: 60
    agl: -15
    min_str: 60
    cost: 3000
    hampers: [Swimming in Armour, Climbing in Flexible Armour]
  - name: Metal Scale
    aliases: [Metal Scale Armour, Metal Scale Armor]
    kind: suit
    av: 9
    body: 70
    agl: -25
    min_str: 50
    cost: 3500
    hampers: [Swimming in Armour, Climbing in Flexible Armour]
  - name: Metal Plate (Suit)
    aliases: [Metal Plate Armour, Metal Plate Armor]
    kind: suit
    av: 10
    body: 80
    agl: -30
    min_str: 70
    cost: 4000
    hampers: [Swimming in Armour, Climbing in Rigid Armour]
  - name: Carbide Armour
    aliases: [Carbide Armor]
    kind: suit
    av: 14
    body: 200
    agl: -20
    min_str: 40
    cost: 10000
    carbide: true
    hampers: [Swimming in Armour, Climbing in Carbide Armour]
  - {name: Leather Helmet, kind: helmet, av: 2, body: 30, cost: 300}
  - name: H. Leather Helmet
    aliases: [Heavy Leather Helmet]
    kind: helmet
    av: 3
    body: 30
    cost: 300
  - {name: Plastic Flexible (Helmet), kind: helmet, av: 4, body: 10, cost: 100, fire_factor: 150}
  - {name: Plastic Plate (Helmet), kind: helmet, av: 5, body: 20, cost: 200, fire_factor: 150}
  - {name: Metal Chain (Helmet), kind: helmet, av: 7, body: 50, cost: 500}
  - {name: Metal Plate (Helmet), kind: helmet, av: 8, body: 60, cost: 600}
  - {name: Carbide Helmet, kind: helmet, av: 12, body: 100, cost: 1000, carbide: true}
  - {name: Leather Shield, kind: shield, av: 4, body: 20, agl: -5, min_str: 30, cost: 200}
  - {name: Wooden Shield, kind: shield, av: 5, body: 30, agl: -10, min_str: 40, cost: 300}
  - {name: Plastic Shield, kind: shield, av: 7, body: 55, agl: -5, min_str: 30, cost: 550}
  - {name: Metal Shield, kind: shield, av: 10, body: 60, agl: -15, min_str: 50, cost: 600}
  - name: Carbide Shield
    kind: shield
    av: 12
    body: 150
    agl: -10
    min_str: 40
    cost: 1500
    carbide: true
  - {name: Earth, aliases: [Earth/3cm], kind: material, av: 4, body: 40, cost: 400, thickness_cm: 3}
  - {name: Wood, aliases: [Wood/4cm], kind: material, av: 5, body: 30, cost: 300, thickness_cm: 4}
  - {name: Stone, aliases: [Stone/2cm], kind: material, av: 6, body: 60, cost: 600, thickness_cm: 2}
  - name: Metal
    aliases: [Metal/1cm]
    kind: material
    av: 10
    body: 80
    cost: 800
    thickness_cm: 1
  - name: Plastic
    aliases: [Plastic/1cm]
    kind: material
    av: 3
    body: 30
    cost: 300
    thickness_cm: 1
