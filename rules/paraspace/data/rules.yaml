rules:
  - name: Checks
    aliases: [Result, Success Amount, TN]
    about: >-
      A Result is D10 + Manipulation + Base Level + modifiers, less any wound penalty. It succeeds
      if it equals or beats the TN, and the difference is the Success Amount.
  - name: Unskilled rolls
    about: >-
      Without the skill you roll D10/3, unless the GM grants D10/2 or D10: give that as the
      modifier. Strikes, defences, Notice and Manipulations always get the whole die.
  - name: Manipulations
    aliases: [Attributes]
    about: >-
      Physique (PH), Deftness (DEF), Quickness (Q), Fitness (FIT), Perception (PER), Mind (MND),
      Intelligence (INT), Charisma (CHA) and Luck (LCK). An average person has 5 in each, and no Luck.
  - name: Luck
    about: >-
      After a roll, one point moves your own Result up by 5, or one aimed at you down by 5. The
      point is gone until you buy it again with XP.
  - name: Initiative
    aliases: [Actions, Round]
    about: >-
      Each 5-second Round, roll D10 + Q + the INIT of what you hold. You get 1 Action, and 1 more
      for every 5 points or part of 5. Everyone takes one Action in order, then play goes round
      again. Ties go to the higher Q, then to a roll-off.
  - name: Initiative Zone
    about: >-
      Attackers whose Initiative is within 1 of each other strike together. In each pass you can
      dodge only one of them, and parry only one.
  - name: Surprise
    about: >-
      Ambushers take one free Action before Initiative is rolled. The surprised cannot defend
      against it, and a strike need only beat 5.
  - name: Strikes
    aliases: [Attacks, Melee]
    about: >-
      Roll D10 + DEF + skill + HIT. With no defence it must beat 10, or 8 against someone side-on,
      or 5 against someone who cannot react. Against a defence it must be 11 or more and beat the
      Defence Result.
  - name: Defences
    aliases: [Parry, Defensive Manoeuvres]
    about: >-
      You have as many defences as Actions, and choose one before the strike is rolled. A dodge is
      D10 + Q + Dodge + DGE; a parry is D10 + DEF + PAR. A bad defence can make a hit worse. Only a
      dodge or a shield stops a missile.
  - name: Strike Amount
    aliases: [SA, Damage]
    about: >-
      How far the strike beat the defence or TN. SA 1-5 deals half the weapon's damage, 6-10 all of
      it, and each further 5 another half.
  - name: Generic Weapon Penalty
    aliases: [GWP, Two weapons]
    about: >-
      A weapon's GWP counts once for each of these: lacking its skill (strikes only), using the off
      hand or two items, and using the wrong number of hands.
  - name: Two-handed grip
    about: >-
      A one-handed weapon in both hands takes its GWP on every roll, and adds your PH to the damage
      for each 5 points of SA or part of 5.
  - name: Off Hand Actions
    about: >-
      Shield or Off Hand Proficiency gives half its Base Level in Off Hand Actions each Round: at
      least 1, and no more than your Actions. Each buys a parry with that hand, or a second attack
      in an Action. With Off Hand Proficiency (Spear / Pole Arm), they can use the other end of a
      pole arm, which takes its GWP and does half damage.
  - name: Missile fire
    aliases: [Range, Point-blank]
    about: >-
      The TN is 1 lower within half range and 8 higher up to double range, which is the limit. Within
      2 cm of a helpless target only a natural 1 misses. 2 cm on the table is 1 metre.
  - name: Rates of fire
    aliases: [Burst, Spray, Recoil]
    about: >-
      Single shots each get a roll, and each after the first adds REC again. A burst is one roll at
      +2, with the same recoil. A spray is a roll at +4 for each five rounds, with double recoil.
  - name: Aiming
    about: >-
      Each Action spent aiming gives +1 to your next shot, up to +3, and Marksman adds its Base Level
      once. It does not help the off hand. Moving, reloading, defending or being stunned spoils it.
  - name: Total Armour Value
    aliases: [TAV, Armour Coverage, AC, TOU]
    about: >-
      AC is the sum of the pieces worn, up to 23. TOU is the sum of each piece's TOU × AC, divided by
      that. Armour takes its TOU off a blow, unless the SA is greater than its AC.
  - name: Knock Down Value
    aliases: [KDV, Stun]
    about: >-
      A blow whose force before armour reaches your KDV pushes you back half a metre and costs your
      next Action. You can still defend.
  - name: Wounds
    aliases: [Fatigue and Trauma, F&T]
    about: >-
      Results take -1 when Mild and -3 when Heavy, are halved when Serious and quartered when
      Critical. Entering Serious needs FIT against 12 to stay conscious, and Critical 15. Deadly
      knocks you out, and more than Deadly kills.
  - name: Bleeding
    aliases: [Shock, Haemorrhage]
    about: >-
      Serious wounds cost D10/2 each Round, and worse ones D10. First aid stops it, as does FIT
      against 7 in a Round spent lying still or unconscious.
  - name: Giving first aid
    aliases: [Continued care]
    about: >-
      Roll Medical once for each fresh wound, against 5, 6, 8, 10, 12 or 15 by its bracket. Success
      stops bleeding and heals the margin; failure deals the margin as damage. Continued care is
      one more such roll in each bracket. A wound is fresh for 2D10+3 minutes.
  - name: Resuscitation
    about: >-
      One Medical roll within 5 minutes of death. If wounds killed them, the whole Result comes off
      their damage. Otherwise the TN is 14, and coming back costs 3D10 damage.
  - name: Rest
    aliases: [Healing, Recovery]
    about: >-
      You heal FIT points an hour when Light, every 5 hours when Mild, a day when Heavy or Serious
      and a week when worse. Complete rest doubles the rate from Heavy upwards.
  - name: Movement
    aliases: [Mps]
    about: >-
      Mps is Q + DEF - PH. A sprint covers 3 × Mps in cm an Action, and a Standard move half that.
      Every Action includes a Standard move. A sprint takes an Action to build up and one to stop.
  - name: Attempt Rolls
    aliases: [XP, Experience, Learn Bonus]
    about: >-
      Pay the XP, then roll D100 + PER + MND + INT against 10 × the new level. The XP is gone either
      way. A level costs 50 XP times itself for a Manipulation, 30 for a skill and 20 for Luck. A
      new skill costs 10 × its Base XP, with a TN of twice its Base XP.
  - name: Specialisation
    about: >-
      With a weapon or shield skill at Base 3, learn Weapon / Shield Specialise for it. You can then
      buy levels of RNG, INIT and DMG at 50 XP times the level, and of PAR at 30.
  - name: Teachers
    about: >-
      A teacher with the skill at Base 3 rolls Teaching, adds their Total in the skill and takes off
      your Base. That comes off the XP and is added to your Attempt Roll, for each level.
  - name: Progression Maps
    about: >-
      Each archetype has 19 suggested advances, and /xp options shows the next. Anyone can follow
      one, with /character set field:map.
  - name: Magical Energy Points
    aliases: [MEP]
    about: >-
      You have as many as your MND, plus any bought at 5 XP times the new total. One returns each
      hour. A failed or interrupted casting costs 1.
  - name: Magical Quiescence
    aliases: [Quiescent]
    about: >-
      Spend your last MEP and you can never again cast, execute or brew. You gain +5 MR, but must
      resist even helpful magic.
  - name: Resisting magic
    aliases: [MR, MFR, Magical Force Rating]
    about: >-
      A power's MFR is the Result that made it. An unwilling subject rolls D10 + MND + Improved Magic
      Resistance, and shrugs it off on a tie or better. A bolt is dodged instead.
  - name: Casting spells
    aliases: [PMA, Potential Magic Aptitude]
    about: >-
      With empty hands and a voice, spend the Actions, then roll D10 + Base + PMA against the spell's
      TN. A natural 1 fails. PMA is the average of PER, MND and INT.
  - name: Talents and paths
    about: >-
      Roll D10 + Base + MND. If you fall short, the best lower talent that you reached works
      instead, at full cost. You can walk as many paths as your Base Level, up to your PMA.
  - name: Concentration
    about: >-
      A stun or a blackout ends it. For a lesser disturbance the GM names a penalty, which comes off
      your casting Result, and it ends if that drops below the TN.
  - name: Brewing
    aliases: [Harvest, Crops]
    about: >-
      Pay a recipe's un, Harvest XP and MEP, wait its weeks, then roll against its TN. Success by 0-3
      gives one dose, by 4-6 two, by 7-10 three, and each further 5 another. You can tend as many
      batches as your INT, up to 8.
  - name: Using Crops
    aliases: [Potions, Doses]
    about: >-
      A dose takes 2 Actions. A drinker cannot defend meanwhile, and the potion works from their next
      Action. One left half drunk, or a stale oil or poultice, gives -5 to every Result.
  - name: Special Abilities
    aliases: [Latent, Manifesting]
    about: >-
      They are chosen at creation, as many as your MND, and cost no MEP. Manifesting a latent one
      costs 10 × its Base XP, with that Base XP as the TN and +10 for each earlier failure.
  - name: Smiting
    about: >-
      The MFR is D10 + MND + Base. A creature that fails to resist by 1-2 will not attack you, and by
      3-4 flees. By 5-6 it takes 50 damage, by 7-10 100 and by 11-15 150, or flees if you prefer. By
      16 it is destroyed.
  - name: Suffocation
    aliases: [Drowning]
    about: >-
      A breath lasts D10 + FIT Rounds, or 4 × a Held Respiration Result. For FIT more Rounds you
      take 3 damage an Action, and then pass out. For another FIT Rounds you take 5 an Action, and
      then die. Start with /action name:Hold breath, and end with /action name:Breathe.
  - name: Hustling
    aliases: [Hustle]
    about: >-
      A skilled gambler can play badly on purpose, by up to their Gambling and Deceive Base Levels
      together. On a Gambling /check, give Hustle as the modifier, or Hustle 2 to hold back only 2.
  - name: Sickness
    aliases: [Disease, Illness]
    about: >-
      Medical treats a minor sickness at TN 9 and a serious one at 18, with at least 2 hours of care
      a day. A deadly one is 22 and a fatal one 25, and these need constant care for as long as they
      last. Roll with /action name:Treat sickness.
  - name: TL 0
    aliases: [TL0, Technology Level 0]
    about: 'Nothing. No tools, clothes or speech.'
  - name: TL 1
    aliases: [TL1, Technology Level 1]
    about: 'Stone Age. Fire, hides and caves, with flint spears, axes and knives.'
  - name: TL 2
    aliases: [TL2, Technology Level 2]
    about: 'Bronze and Iron Age. Carts, wooden forts and heavy iron weapons.'
  - name: TL 3
    aliases: [TL3, Technology Level 3]
    about: 'Medieval. Castles, swords and bows, folk medicine and the first gunpowder.'
  - name: TL 4
    aliases: [TL4, Technology Level 4]
    about: 'Steam. Early industry, guns and cannon, and the discovery of germs.'
  - name: TL 5
    aliases: [TL5, Technology Level 5]
    about: 'Modern day. Cars, aircraft, computers, genetics, nuclear arms and the first rockets.'
  - name: TL 6
    aliases: [TL6, Technology Level 6]
    about: 'Breakthrough. Grav vehicles, space stations, lasers, cyborgs and cures for most diseases.'
  - name: TL 7
    aliases: [TL7, Technology Level 7]
    about: 'Matter Conversion. Teleporters, an end to ageing, and weapons that can erase a galaxy.'
  - name: TL 8
    aliases: [TL8, Technology Level 8]
    about: 'Hyper-speed. Other galaxies are seconds away, and rebuilt bodies are common.'
  - name: TL 9
    aliases: [TL9, Technology Level 9]
    about: 'Time Travel. Any age can be visited.'
  - name: TL 10
    aliases: [TL10, Technology Level 10]
    about: 'Beyond scope. Technology can do anything.'
