# The Imperium of Humanity: Natural Weapons and Martial Arts.

natural_weapons:
  - {name: 'Bite, Small', aliases: [Small Bite], about: A nip., damage: 1/2 D6}
  - {name: 'Bite, Large', aliases: [Large Bite], about: Fangs or tusks., damage: 1D6}
  - {name: 'Claw, Small', aliases: [Small Claw], about: A scratch or a lash., damage: 1D6+1}
  - {name: 'Claw, Large', aliases: [Large Claw], about: A deep rake., damage: 2D6+2}
  - {name: 'Club, Small', aliases: [Small Club], about: Light hooves., damage: 1D6+2}
  - {name: 'Club, Large', aliases: [Large Club], about: Heavy hooves or a tail., damage: 2D6}
  - {name: 'Horn, Small', aliases: [Small Horn], about: A butt., damage: 1D6}
  - {name: 'Horn, Large', aliases: [Large Horn], about: A goring., damage: 2D6}

manoeuvres:
  - {name: Hand Strike, about: Two quick blows., attacks: 2, damage: 1D6+2}
  - {name: Kick, about: One hard blow., damage: 1D6+6}
  - {name: Head-butt, aliases: [Headbutt], about: A blow that needs no limb., damage: 1/2 D6+2}
  - name: Throw
    about: Hurls the foe, who misses the next round's attack.
    damage: 1/2 D6
    throws: true
