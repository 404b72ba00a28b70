# The Imperium of Humanity: the natural abilities of the species, and the Notes after them.

abilities:
  - name: Track by Scent
    about: Follows a trail by smell. A lost trail allows one more try.
    replaces: Tracking/Trapping
    table: tracking
  - name: Track by Hearing
    about: Follows quarry by sound. A lost trail allows one more try.
    replaces: Tracking/Trapping
    table: tracking
  - {name: Track Electrical Source, about: Homes in on an electrical field., table: tracking}
  - name: Swim
    about: Roll every Con metres. A failure hurts, and more than Con/10 failures drown.
    replaces: Swimming
    table: swimming
    failure_damage: 2D6
  - name: Climb
    about: 'After a failure roll again: a success only hurts, a second failure falls.'
    replaces: Mountain Climbing
    table: climbing
    second_chance: true
    failure_damage: 2D6
  - {name: Navigate Blind, about: Finds the way without sight.}
  - {name: Annoy Companions, about: Gets on the team's nerves.}
  - {name: Sure-footed, about: Takes no penalty for bad footing., ignores: [Loose Terrain]}
  - {name: Heavy Gravity, about: At ease in anything up to 3 G., ignores: [Unfamiliar Gravity]}
  - name: Nightvision
    about: Starlight serves as moonlight, and moonlight as day.
    ignores: [Poor Lighting]
  - {name: Safe Fall, about: Falls twice its Body in metres unhurt., safe_fall_per_body: 2}
  - name: Wide Vision
    aliases: [270 Degree Vision]
    about: Sees through 270 degrees, so is hard to ambush.
    surprise: 20
  - {name: Nearsighted, about: Shoots and throws badly., missile_strike: -10}
  - name: Berserk
    about: A wound may start a rage that drains it and spares no friend.
    berserk_cost: 1
  - {name: Toxin Resistance, about: A bonus on rolls against poisons and drugs.}
  - name: Burrow
    about: 'Digs packed earth: twice as fast if loose, half as fast if stony.'
    narrative: true
  - {name: Camouflage, about: 'Unclothed, it is noticed only 5% of the time.', narrative: true}
  - {name: Detect Body Heat, about: Senses warm bodies nearby., narrative: true}
  - {name: Fat Cell Storage, about: Lasts a month unfed., narrative: true}
  - {name: Flight, about: 'Flies on its own wings, with a light load.', narrative: true}
  - {name: Four Arms, about: The lower pair works at Dex -20., narrative: true}
  - {name: Genebond, about: 'Bonds to one human, if under six months old.', narrative: true}
  - name: Gills
    about: Breathes air or water, and needs 3 rounds to change over.
    narrative: true
  - {name: Glide, about: 'Glides 3 m for each metre of height, with a light load.', narrative: true}
  - {name: Hang from Tail, about: Dangles with its hands free., narrative: true}
  - {name: Independent Eyes, about: Looks or aims two ways at once., narrative: true}
  - {name: Jump, about: Leaps further than most., narrative: true}
  - {name: Keen Sight, about: The GM adds 20 to checks of sight in the open., narrative: true}
  - {name: Obedient, about: 'Must do as humans say, and cannot hurt them.', narrative: true}
  - {name: Pheromone Production, about: Gives off an alluring scent., narrative: true}
  - {name: Prehensile Feet, about: Its feet serve as clumsy hands., narrative: true}
  - {name: Prehensile Tail, about: Its tail grips and lifts., narrative: true}
  - {name: Prehensile Tongue, about: Its tongue grips and lifts., narrative: true}
  - {name: Remain Underwater, about: Holds its breath., narrative: true}
  - {name: Semi-Prehensile Tail, about: Its tail grips weakly., narrative: true}
  - {name: Sonar, about: Finds things by echo., narrative: true}
