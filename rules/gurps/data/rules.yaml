rules:
  - name: Success rolls
    aliases: [Criticals, Margin]
    about: >-
      Roll 3d6 at or under effective skill; 17 and 18 always fail. 3 and 4 are critical successes,
      as are 5 at skill 15 and 6 at skill 16. 18 is a critical failure, as are 17 at skill 15 or
      less and any failure by 10. Below skill 3 an action fails unrolled, but defence, knock-out
      and resistance rolls are always made. A critical in combat also shows a 3d6 roll, for a GM
      who uses the book's tables.
  - name: Difficulties
    aliases: [Difficulty]
    about: >-
      Unfavourable -1, Very Unfavourable -3, Hard -5, Very Hard -7, Dangerous -9, Improbable -11,
      Impossible -13, World Defying -15. All but the first may be named one milder: Hard -4.
  - name: Quick contests
    about: >-
      Both roll. A success beats a failure; otherwise the better margin wins, and equal margins
      tie. Name the other side's skill like this: /check skill:Stealth vs Per against:Guard.
  - name: Wounds
    aliases: [Wound Threshold, WT, Physical Resilience, PR, Carried injury]
    about: >-
      Wound Threshold (WT) and Physical Resilience (PR) each start at HT/4, rounded up. Injury adds
      up from hit to hit, and each full PR of it is a wound. Reaching WT is death. Each wound is -1
      on every success roll except knock-out and healing rolls.
  - name: Knock-out rolls
    aliases: [KO levels, Unconscious]
    about: >-
      On reaching half of WT, and again at three quarters (both rounded up), roll HT less current
      wounds or pass out. The unconscious wake when healed, or 15 minutes after the fight.
  - name: Damage types
    aliases: [Impaling, DR, Armour divisors]
    about: >-
      DR, divided by any armour divisor, comes off first. The rest is multiplied and rounded down,
      to at least 1: pi- by 0.5, cut and pi+ by 1.5, pi++ by 2, all others by 1. An impaling hit
      that gets through adds a whole wound. Fatigue damage lowers FP and causes no wounds.
  - name: Physical Defence
    aliases: [PD]
    about: >-
      Comes off the skill of every physical attack on you. It is 1, plus 1 at DX 15, 2 at 20, 3 at
      25 or 4 at 30, plus Evasion and Danger Sense. It is 0 while you are unconscious or bound.
  - name: Defences
    aliases: [Dodge, Parry, Block]
    about: >-
      One defence against each hit, but none against a critical hit. Between your turns you have
      any number of Dodges, one Block, and Parries at -4 for each after the first. Bullets and beams
      can only be dodged; arrows can also be blocked. An unbalanced weapon cannot parry after it
      has attacked.
  - name: Encumbrance
    aliases: [Load]
    about: >-
      None, light, medium, heavy or extra-heavy takes 0 to 4 off Dodge. Nothing is weighed: set
      your own with /character set field:encumbrance.
  - name: Retreat
    about: >-
      Against one foe's melee attacks between your turns: +3 Dodge, +1 Parry or Block, +3 for a
      fencing Parry. /action retreat makes it your habit; with /defence ask you choose each time.
  - name: All-Out Attack
    about: >-
      Determined is +4 to hit in melee or +1 at range; Strong is +2 melee damage, or +1 a die if
      that is more; Double is two melee attacks. You have no defence until your next turn. Choose
      it in the mode of /attack.
  - name: Deceptive Attack
    aliases: [Deceptive]
    about: >-
      A melee attack that is harder to stop. /attack mode:Deceptive 2 is -4 to hit and -2 to the
      defence. Effective skill must stay at 10 or more, after the target's Physical Defence.
  - name: Range
    aliases: [Range penalty, Half damage, Maximum range]
    about: >-
      To hit at up to 2 yards 0, 3 yards -1, 5 -2, 7 -3, 10 -4, 15 -5, 20 -6, 30 -7, 50 -8, 70 -9
      and 100 -10, with -6 more for each tenfold. A range of 150/1600 means half damage past 150
      yards, and no shot past 1,600. An x multiplies the wielder's Strength (ST).
  - name: Size Modifier
    aliases: [SM]
    about: Added to ranged attacks on someone. It is 0 for a human, and more for anything bigger.
  - name: Aim
    aliases: [Accuracy, Acc, Scope]
    about: >-
      A turn of /action name:Aim adds the weapon's Accuracy (Acc) to your next turn's shot at that
      target. Two turns add 1 more, and three add 2 more. A scope, as in Acc 5+3, counts after as
      many turns as its bonus. A defence or another target spoils it, and so does an injury unless
      you make a Will roll.
  - name: Bulk
    about: How awkward a weapon is. A shot with Move and Attack takes Bulk or -2, whichever is worse.
  - name: Reach
    about: How many yards a melee weapon strikes across. C is close combat, which reaches a neighbour.
  - name: Ammunition
    aliases: [Shots, Reloading]
    about: >-
      Shots 30(3) holds 30, and takes three turns of /gear reload. With 6(3i), each shot takes that
      long. Outside a fight reloading is done at once. A weapon with no figure never runs out, and
      spare ammunition is not counted.
  - name: Evaluate
    about: >-
      Each turn in a row of /action name:Evaluate gives +1, up to +3, to your next turn's melee
      attack or feint on that foe.
  - name: Feint
    about: >-
      /action name:Feint is a quick contest of your weapon skill against the foe's best, or their
      Dexterity (DX). If you succeed, your margin of victory comes off their defences against your
      next turn. If they failed, your own margin does.
  - name: Grappling
    aliases: [Grapple, Break free]
    about: >-
      /action name:Grapple is an attack at Dexterity (DX), Judo or a wrestling skill. The held foe
      is at -4 DX and cannot move. /action name:Break free is a quick contest of Strength (ST), in
      which a two-handed hold gets +5. A holder who moves or falls lets go.
  - name: Posture
    about: >-
      You stand, kneel or lie. Getting down takes a turn, and rising takes a turn for each step.
      Look up Kneeling or Lying for the modifiers.
  - name: Hit locations
    aliases: [Random location]
    about: >-
      A hit is on the torso unless you aim it, as with /attack modifier:skull. modifier:random rolls
      3d6 for the place, at no penalty. Look up Vitals, Skull, Eye, Face, Neck, Groin, Arm, Leg,
      Hand or Foot.
  - name: Crippling
    aliases: [Crippled]
    about: >-
      One hit of more than half of Wound Threshold × Physical Resilience cripples an arm or leg,
      more than a third a hand or foot, and more than a tenth an eye. The right hand drops its
      weapons and the left its shield; a leg or foot lays you down. It ends when every wound is
      healed, or when the GM removes the effect.
  - name: Fright Check
    about: >-
      A Will roll whose target is at most 13. A failure also rolls 3d6 plus its margin, for the GM
      to look up in the book.
  - name: Self-control
    about: >-
      /check with the name of a disadvantage rolls 3d6 at or under its number. A sheet gives the
      number, or /character set field:Self-control does.
  - name: Resisted powers
    aliases: [Rule of 16]
    about: >-
      Against someone who resists, a power's effective skill is at most 16, or the defender's level
      if that is higher.
  - name: Healing powers
    about: >-
      They heal carried injury first, then a wound for each full Physical Resilience (PR). What is
      left over counts towards the next. Give the Quintessence Points (QP) to spend as the amount
      of /cast.
  - name: All-Out Defence
    about: Spend your turn for +2 to Dodge, Parry or Block until your next. It is an /action.
  - name: Turn order
    aliases: [Initiative, Basic Speed, Surprise]
    about: >-
      Highest Basic Speed first, then higher DX, then a die roll, fixed for the fight. A turn is
      one second. The surprised neither act nor defend in the first Round, but keep their PD.
  - name: Quintessence
    aliases: [QP, Resistance]
    about: >-
      Starts at 7 and costs 10 points a level, up to the lower of 14 and Will (20 with Unusual
      Background). The score resists every supernatural attack, and a tie resists. QP equal the
      score plus any bought at 3 points each. They pay for powers, even failed ones, and return
      at 1 for each 10 minutes of rest.
  - name: Ritual Path Magic
    aliases: [Rituals]
    about: >-
      Each QP can be added to a ritual as 1 energy, with /action name:Ritual energy. The GM adds
      what is gathered in other ways. Your next /cast uses it all up, and QP make up any
      shortfall. It is lost in complete rest.
  - name: Healing
    aliases: [Rest]
    about: >-
      One First Aid roll for each patient after a fight, and one HT roll for each full day of
      rest. A success removes a wound and clears carried injury.
  - name: Point costs
    aliases: [Advancement]
    about: >-
      A level of ST or HT costs 10, DX or IQ 20, Will, Per or Basic Move 5, and FP 3; 0.25 of
      Basic Speed costs 5. One point buys a skill at its attribute (Easy), -1 (Average), -2 (Hard)
      or -3 (Very Hard). 2 points add 1, 4 add 2, and each further 4 add 1 more.
