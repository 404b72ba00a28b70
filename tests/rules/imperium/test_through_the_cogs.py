"""What the systems share works here too: undo, corrections, secrets and files."""

FIGHT = """
    /setup system:imperium
    as ann
    /character create name:Fang template:Wolf Scout
    as gm
    /character set field:strike value:60 character:Fang
    /init start
    as ann
    /init join
    as gm
    /init add name:Thug figures:"con 777, agl 43, av 0, speed 0"
    /init begin
    as ann
"""


async def test_a_correction_replays_the_shot_and_an_undo_takes_it_back(table):
    assert "misses" in await table.play(FIGHT + "dice 65\n/attack target:Thug")
    corrected = await table.play("as gm\ndice 99 1 1\n/correct modifier:braced")
    assert "**8** damage" in corrected
    assert "777" not in corrected.public
    await table.play("/undo\n/undo")
    assert "15/15 loaded" in await table.play("as ann\n/sheet")


async def test_an_npcs_figures_reach_only_the_gm(table):
    out = await table.play(FIGHT + "dice 50 99 1 1\n/attack target:Thug")
    assert "hits" in out.public
    assert not any(figure in out.public for figure in ("777", "needs 43"))
    assert "777" in await table.play("as gm\n/sheet character:Thug")


async def test_a_declared_blow_survives_a_restart_and_can_be_corrected(table):
    out = await table.play(
        FIGHT
        + """
        as gm
        /init set name:Thug initiative:99
        as ann
        /attack target:Thug weapon:Hand Axe
        restart
        as gm
        dice 100 65
        /attack target:Fang
        """
    )
    assert "**Fang** misses **Thug** with Hand Axe" in out
    corrected = await table.play("dice 100 1\n/correct modifier:+5 character:Fang")
    assert "skill, +5)" in corrected
    assert "**Fang** hits **Thug** with Hand Axe" in corrected


async def test_two_channels_play_different_systems(table):
    out = await table.play("""
        in side
        /setup system:imperium here:true
        as ann
        /character create name:Fang template:Wolf Scout
        dice 5
        /roll 1/2 D6
    """)
    assert "= **3**" in out
    assert (
        "Wolf Scout" in (await table.play("suggest /character create name:A template:wolf")).values
    )
    other = await table.play("in table\nsuggest /character create name:A template:wolf")
    assert "Wolf Scout" not in other.values


async def test_an_exported_sheet_comes_back_the_same(table):
    first = await table.play("""
        /setup system:imperium
        /character create name:Fang template:Otter Doctor
        /character export
    """)
    again = await table.play("/character import file:fang.yaml\n/character export")
    assert again.files == first.files


async def test_taking_xp_back_says_that_the_levels_stay(table):
    await table.play("/setup system:imperium\n/character create name:Fang template:wolf scout")
    assert "stays" not in await table.play("/xp award amount:20000 character:Fang")
    out = await table.play("/xp award amount:-20000 character:Fang")
    assert "stays at **level 6**" in out
