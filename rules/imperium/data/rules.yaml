# The Imperium of Humanity: the rules that people look up, in brief.

rules:
  - name: Checks
    aliases: [Skill Use, Untrained]
    about: >-
      Roll D100 at or under the skill or attribute, after modifiers. 01 always succeeds and 100
      always fails. A skill that you lack is its base less 50. No skill goes above 99.
  - name: Statistics
    aliases: [Attributes, Base Skill, Base to Strike, Damage Bonus]
    about: >-
      Base Skill is Int/5, Base to Strike is Dex/3 and Damage Bonus is Str/10. Body is Con/10, Res
      is (Str + Wis)/10 and MS is Int + Wis, each with a die for every level. Halves round up.
      A thrown weapon's Damage Bonus is at most its highest roll.
  - name: Initiative
    aliases: [Phases, Missile Phase, Melee Phase, Group Initiative]
    about: >-
      Each 10-second Round, roll D10 + Speed. All missile actions come first, highest count first,
      then all melee ones. You act in one phase. Several attacks share out your count: four on 20
      go at 20, 15, 10 and 5. With group initiative each side rolls one D10. In each phase all of
      the higher side act once, then all of the next, and so on for any further attacks.
  - name: Surprise
    aliases: [Ambush]
    about: >-
      Each unprepared victim of an ambush rolls Wis. Whoever fails has no action and no dodge in
      the first Round, and is +25 to be hit.
  - name: Automatic Dodge
    aliases: [Dodge]
    about: >-
      Against each hit, roll Agl, at -10 for each dodge already made this Round. It costs no
      action. Nobody dodges while surprised, aiming, held or unconscious.
  - name: Criticals
    aliases: [Critical Hit, Super Critical]
    about: >-
      A strike at or under half the number needed does x1.5 damage, and a natural 01 does x2. If
      any of it gets through armour, it opens a wound that bleeds.
  - name: Bleeding
    aliases: [Binding Wounds]
    about: >-
      Each open wound costs 1 Body, then Con, at the end of every Round. Binding one takes a Round
      and needs no roll. Nobody heals while bleeding.
  - name: Wounds
    aliases: [Damage, Death, Unconsciousness]
    about: >-
      Damage takes Body, then Con. Under half Con is -50 to strikes, dodges, Agl and Dex, and under
      a quarter is -75. At Con 0 you are unconscious, and at minus a tenth of your Con, dead.
  - name: Armour Layers
    aliases: [Armour, AV, Armour Value, Head Hit]
    about: >-
      Shield, suit and hide each stop their AV in turn. A made layer loses the Body that it stops,
      and at 0 stops no more. A natural weapon adds no dice against a layer over AV 5, or 7 with
      Martial Arts. A head hit, which only the GM can name, meets the helmet in place of the suit.
  - name: Armour Repair
    about: >-
      Once after each fight, roll Fabrication for a piece. A success restores 30% of its lost Body,
      a critical 60% and a natural 01 90%.
  - name: Range
    aliases: [Drop-off, Range Bands]
    about: >-
      Medium range is -15 and 60% damage, long is -30 and 40%, and the very limit is 20%. Point
      blank is +20, x1.2 damage and ignores a fifth of AV. Throws and explosives lose no damage.
  - name: Aiming
    aliases: [Aim]
    about: >-
      Aim for a whole Round, at a target or a spot, for +25 on the next Round's first shot. You
      cannot dodge meanwhile, and it gives nothing at point blank.
  - name: Area Fire
    aliases: [Grenades, Explosions]
    about: >-
      One strike at the area, with no criticals. Damage is rolled once, or for every shot of an
      automatic weapon. Each target takes D100 percent of it. Cover takes nothing off the strike,
      but only those with cover dodge.
  - name: Stun
    aliases: [Stun Damage, Subdue]
    about: >-
      Stun damage meets armour, then takes Res. At Res 0 the victim is out, and the excess takes
      Con: a minute for each point, and at least one. Subduing without the skill is -25.
  - name: Stunned
    about: >-
      An effect, as from a stun grenade. The victim cannot act or dodge, and is struck as an
      immobilised target. They are not down, so orders still attack them and the fight goes on.
  - name: Entangling
    aliases: [Entangle, Disarm]
    about: >-
      After a hit, a separate D100 decides whether the weapon catches. The victim cannot dodge or
      attack, is hit in melee with no roll, and may try Agl - 50 each Round to escape. A whip, chain or
      lasso lets go when its wielder cannot act or leaves the fight.
      With mode:disarm it catches their weapon instead, and they roll Str to keep hold of it.
  - name: Choking
    aliases: [Choke, Strangling]
    about: >-
      A garrote or a constrictor entangles, as do bolas or a lasso on a 01, and then deals its dice
      and Damage Bonus against armour at the end of each later Round. It lasts until the victim
      escapes, or whoever holds them cannot act or leaves the fight. Bolas hold by themselves.
  - name: Knockback
    about: >-
      A table option. Whoever is wounded rolls Str or is knocked back, then Agl or is knocked down,
      losing their next turn and dodging at -50 until the end of the next Round.
  - name: Falling
    aliases: [Fall, Falls]
    about: >-
      Body/3 metres is safe. Beyond it, take D6 for each 3 m of the whole fall, a quarter less on
      an Agl roll, then armour. A second Agl roll, at -10 for each 3 m too far, saves the bones.
  - name: Radiation
    about: >-
      From twice Body in rads, Str, Dex and Agl drop by a quarter. Round n of exposure does nD6
      through any armour, with 5 x n percent chance of losing Con for good. If so, only 2D10
      of the Con that is missing when the exposure ends can ever heal. A rest ends the exposure.
  - name: Psionics
    aliases: [Break Will, Mental Strength, Espers, Talents]
    about: >-
      A talent is a missile action, paid for in MS only if it works. To Break Will, Res + D100 must
      beat the other's Res. Mental damage takes Res, then MS. At MS 0 you are catatonic.
      Talents are rolled as a character is made: 01 to 05 on D100 gives that many. Otherwise only a
      GM can give one, with /character set field:talents.
  - name: Regeneration
    aliases: [Recovery, Healing, Treatment]
    about: >-
      Each day restores 2D10 to Con then Body, and 2D6 to MS then Res. One successful treatment a
      day, with a med-kit, adds D6 to the first.
  - name: Advancement
    aliases: [Experience, Promotion]
    about: >-
      Each level adds a die to Body, Res and MS, gives skill points and a 50% chance of promotion.
      Every third adds D6 electives, and every fifth D6 cross-training skills.
  - name: Races and Chases
    aliases: [Running, Racing]
    about: >-
      You run your Speed in metres a Round, or in km an hour. At equal Speed, each rolls Con every
      Round to gain a metre or lose one. Each failure is -10 to later rolls, and at 0 you give up.
      Use /action name:Race or /action name:Chase.
  - name: Supplies
    aliases: [Batteries, Air Supply, Filters]
    about: >-
      A mask or suit runs down while it is worn, and a device while it is switched on with /gear
      use. Rests and Rounds both count. /gear reload fits a Battery Pack or a Spare Filter, or fills
      a tank from an Air Compressor. A Battery Pack Recharger takes an hour a battery.
  - name: Casting Shot
    aliases: [Blackpowder Supplies]
    about: >-
      Powder is 50c for 100 shots, and is bought as a flintlock's ammunition. Lead Ingots are 5c a
      kilogram, a Musket Ball Mould 25c and a Conical Bullet Mould 50c.
  - name: Calendar
    aliases: [Date]
    about: >-
      Play begins on Monday 3 February 2442. The Imperium keeps Earth's months and weeks. That
      year began on a Wednesday, and has 365 days.
