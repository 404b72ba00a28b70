# The abbreviations and terms of the Imperium of Humanity, for /lookup and the key under a sheet.
- {name: Strength, short: Str, about: 'Muscle. It sets what you can lift, throw and wield, and your Damage Bonus.'}
- {name: Dexterity, short: Dex, about: 'Skill with your hands. A third of it is your Base to Strike.'}
- {name: Constitution, short: Con, about: 'Health. Damage takes it once your Body is gone, and at 0 you are unconscious.'}
- {name: Intelligence, short: Int, about: 'Knowledge and reasoning. A fifth of it is your Base Skill.'}
- {name: Wisdom, short: Wis, about: 'Good sense and awareness. You roll it to notice an ambush.'}
- {name: Agility, short: Agl, about: 'Nimbleness. You roll it to dodge each hit.'}
- {name: Presence, short: Prs, about: 'Force of personality, which brings others round to your wishes.'}
- {name: Body, aliases: [Bod], about: "The damage that you can take before it reaches your Constitution. Armour's Body is how much it can stop before it wears out."}
- {name: Resilience, short: Res, about: 'The stun or mental damage that you can take before it does real harm.'}
- {name: Mental Strength, short: MS, about: 'What pays for psionic talents, and what mental damage takes once your Resilience is gone.'}
- {name: Armour Value, short: AV, about: How much damage a layer of armour stops from each hit.}
- {name: Base Skill, about: 'The percentage that a skill starts from before training: a fifth of your Intelligence.'}
- {name: Base to Strike, aliases: [To hit], about: 'The percentage that a fighting skill starts from before training: a third of your Dexterity.'}
- {name: Base, about: 'What a skill starts from before training: Base to Strike for a fighting skill, and Base Skill for any other.'}
- {name: Damage Bonus, about: 'A tenth of your Strength, which is added to the damage of blows and most hand weapons.'}
- {name: Minimum Strength, aliases: [Min Str], about: The Strength that a weapon or armour needs if it is to be used with no penalty.}
- {name: Speed, about: 'How fast you move. It is added to your D10 for Initiative.'}
- {name: Round, about: 'Ten seconds of a fight: first everyone who shoots, then everyone in melee.'}
- {name: Knocked down, aliases: [Knockdown, Knockback], about: 'With Knockback on in /setup, a hit that gets past armour calls for a Str roll. Fail it and you are knocked back; fail an Agl roll too and you are knocked down. You lose your next turn, and dodge at -50 until the next Round ends.'}
- {name: Rate of fire, aliases: [a Round, ROF], about: How many attacks a weapon makes in one Round.}
- {name: Reach, about: How far away a hand weapon can strike.}
- {name: Range bands, aliases: [RNG], about: "Three distances such as 27/54/80 m are where a weapon's short, medium and long ranges end."}
- {name: Add-ons, about: 'Other skills, such as Martial Arts, whose training is added when you use this one.'}
- {name: Basic Training, about: The skills that everyone in the service is taught.}
- {name: Cross-training, about: Skills picked from careers other than your own.}
- {name: Elective, aliases: [Electives], about: A skill picked from your own interests.}
- {name: Skill points, about: What each level gives you to spend. One raises a skill by 1.}
- {name: Burden, about: 'The weight that you are carrying, in kilograms. Any over your Strength hampers Agl, Dex and strikes. It counts against a skill only if you type it as a modifier.'}
- {name: Credits, aliases: [c, Money], about: 'The money of the Imperium, written as 50c.'}
- {name: Esper, about: Someone who has psionic talents. One new character in twenty rolls some; a GM can also give them.}
- {name: Perception, about: 'This game has no such score. Roll Wisdom, or a skill such as Surveillance, to notice things.'}
- name: Difficulty
  about: >-
    Points added to or taken from your percentage before you roll, such as -25 for a hard task. Give
    a number or a named circumstance as the modifier of /check.
- {name: Heavy, short: Hv, about: 'The thicker grade of a hide, fur or other armour.'}
- {name: Light, short: Lt, about: 'The thinner grade of a hide, fur or other armour.'}
- {name: Level, about: 'How experienced you are. Levels come by themselves with XP, and bring health and skill points.'}
- {name: Non-Citizen, about: Someone without citizenship of the Imperium. The higher ranks are closed to them.}
