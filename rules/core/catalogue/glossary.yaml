# Terms that every game shares. A game's own glossary comes first.
- {name: Game Master, short: GM, familiar: true, about: 'The person who runs the game, plays the world and has the last word.'}
- {name: Non-Player Character, short: NPC, familiar: true, about: Anyone in the story whom the GM plays. Only GMs see their figures.}
- {name: Direct Message, short: DM, familiar: true, about: 'A private chat with Roundkeeper, where /sheet, /status and /lookup also work.'}
- {name: Experience Points, short: XP, familiar: true, about: What the GM awards for play. /xp options shows what yours can do.}
- name: Dice notation
  aliases: [D4, D6, D8, D10, D12, D20, D100, D1000, D%]
  about: >-
    The number after the D is a die's sides, and any number before it is how many to roll. 2D6+1 is
    two six-sided dice, plus 1. In a roll's working, the faces that came up are in brackets.
- name: Standing defence
  about: How a character meets an attack while their player is away. Choose it with /defence.
- name: Health bar
  about: Six blocks that empty as someone is hurt. It says no more than the words beside it.
