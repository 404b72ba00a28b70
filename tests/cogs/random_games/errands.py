"""Runs of steps that lead to the controls which chance alone would seldom reach.

A line is who does it, perhaps `@` a place, and then a line of the local table or `>` the name of a
control, with any label. `press` and an id is a button that the first release may have left on show.
 A random game runs one now and then, and drops a step that is not on offer.
Run in this order at a new ParaSpace table, they use every control.
"""

ERRANDS = [
    """
    gm /setup gm:Deputies
    gm >ungm
    gm >option Nudge
    gm >setup
    gm >option Nudge
    gm >value
    ann /help
    ann >help
    ann /odds dice:3d6
    ann >odds
    ann /sheet
    ann >sheet
    ann >share
    ann /status
    ann >status
    ann apps Character sheet: bob
    gm apps Details
    ann@other /character create name:Far template:Scout
    ann@dm /sheet
    ann@dm >whose
    gm@side /init start
    gm@thread /init start
    gm /status
    gm >statuses
    gm@side /init end
    gm@thread /init end
    """,
    """
    ann /say
    ann fill text:{words} [[0d0]]
    ann >post
    ann fill text:{speech}
    ann >whole-post
    ann /say text:{words}
    bob /status
    bob >lastpage
    gm /log search:said
    gm >blows
    ann >reword
    ann fill text:{words}
    gm /log search:a
    gm >found
    gm /log
    gm >log
    """,
    """
    gm /homebrew table name:Moods
    gm fill rows:[[0d0]]
    gm >table-form
    gm fill rows:Calm\\nCross
    gm /homebrew upload file:pack.yaml
    gm >unbrew
    gm /homebrew upload file:pack.yaml
    gm >brew
    """,
    """
    bob /character create name:{new}
    bob >afresh Start over
    bob >draft
    bob >build Next
    bob >build Knife
    bob >build Next
    bob >blanks Type them
    bob fill best:Notice good:Stealth, Dodge, Climb, Medical fair:Teaching
    bob >build Next
    bob >build Next
    bob >finish
    """,
    """
    cat /character export
    cat /character import file:{edited_file}
    gm >preview
    gm >changes
    gm >update
    cat /character import file:{described_file}
    gm >update-new
    cat /character import file:{renamed_file}
    gm >decline
    cat /character import file:{renamed_file}
    gm >approve
    cat /character delete character:{last}
    cat >delete
    """,
    """
    ann dice 1
    ann /check skill:Q target:13
    ann >luck
    gm /roll d6
    gm /undo
    gm >undo
    gm /call skill:?
    bob >called
    gm /xp award amount:900
    bob /xp attempt advance:?
    bob >answer
    """,
    """
    gm /init end
    gm /init start
    ann >join
    gm /init join character:Bram
    gm /init add name:{npc}
    gm /gear add item:5 Gem how:custom character:spoils
    gm /gear add item:50 {money} character:spoils
    gm >begin
    gm >view
    gm >next
    gm >details
    gm >turn
    gm >offer
    gm fill
    ann >orders
    ann fill
    ann >sameorders
    ann press rk:repeating:{fight}:1
    ann press rk:orderform:{fight}:1
    ann press rk:order:{fight}:0:cancel
    gm /damage target:NPCs amount:5000
    gm /init show
    gm >end
    gm >award
    gm fill amount:10
    ann >claim
    ann >claimed
    ann >split
    """,
    """
    gm /init end
    gm /init start
    gm /init join character:Ash
    gm /init add name:Troll figures:damage 50
    gm /heal target:Ash
    gm /character set character:Ash field:LCK value:9
    gm /init begin
    gm /init set name:Ash initiative:30
    gm /init set name:Troll initiative:40
    gm /defence character:Ash standing:none
    ann /orders actions:pass luck:true character:Ash
    gm dice 10
    gm /orders character:Troll target:Ash
    ann >lucky
    gm /init end
    """,
    """
    gm /init start
    gm /init join character:Ash
    gm /init add name:Troll
    gm /heal target:Ash
    gm /gear add item:Bow, Short character:Ash
    gm /gear equip item:Bow character:Ash
    gm /init begin
    gm /init set name:Troll initiative:1
    gm /init set name:Ash initiative:50
    gm /init show
    ann /attack target:Troll weapon:Bow
    ann >attackwith
    ann >weapon Kick
    ann >terms Unaware
    ann >strike
    ann >attack
    ann >weapon Mace
    ann >mode
    gm /attack character:Ash target:Troll weapon:Kick range:30 m
    gm >closefrom
    gm /init set name:Troll at:20 m
    gm /init show
    ann >withdraw
    ann >close
    gm /init set name:Troll at:1 m
    gm /init show
    gm >offers
    gm /defence character:Troll standing:ask
    ann dice 10
    gm /attack character:Ash target:Troll weapon:Kick
    gm >choose
    gm /defence character:Troll standing:none
    gm /orders character:Troll actions:pass
    ann /orders target:Troll weapon:Kick modifier:-20
    gm /correct modifier:0 character:Ash
    gm >correct
    gm /init add name:{hidden} hidden:true
    gm /defence character:Ash standing:ask
    gm /attack character:{last} target:Ash
    gm >asked
    ann >choose
    gm /map new size:40x40
    gm /map place who:Ash at:A1
    gm /map place who:Troll at:C1
    ann /map show
    ann >whole-map
    gm /init add name:{hidden} hidden:true template:Warrior
    gm /damage target:{last} amount:5000
    gm /init end
    gm >release
    """,
    """
    gm /campaign export
    gm /campaign import file:{campaign_file}
    gm >no-campaign
    dan /privacy erase
    dan >no-erase
    """,
]
