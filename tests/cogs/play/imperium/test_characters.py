"""Building, training and importing an Imperium character, and the figures on the sheet."""

import re

import pytest

from tests.cogs.play.scenes import FANG, FANG_AS_ANN, FANG_LINES, REX, SET_FANGS


async def test_a_career_moves_only_the_rolls_that_it_must(table):
    out = await table.play("""
        /setup system:imperium
        as ann
        dice 25 31 15 71 83 18 98
        /character create name:Mira
        choose Fox
        choose Dex, Prs
    """)
    before = set(out.text.splitlines())
    after = (await table.play("choose Field Doctor")).text.splitlines()
    scores = [line for line in after if line[3:6] == " **"]
    assert len(scores) == 7 and ": met" in "".join(after)
    assert [line[:3] for line in scores if line not in before] == ["Int", "Wis"]


async def test_the_builder_warns_of_low_con(table):
    start = "/setup system:imperium\nas ann\ndice 69 95 5 75 79 67 3\n/character create name:Mira"
    assert "Low Con" in await table.play(f"{start}\nchoose Fox\nchoose Field Doctor")


async def test_training_a_skill_that_is_never_rolled_warns_first(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/xp award amount:1001\nas ann")
    warning = "Checks of it roll Track by Scent instead"
    assert warning in await table.play("/xp attempt advance:Tracking")
    assert "instead" not in await table.play("/xp attempt advance:Track by Scent")


async def test_an_import_names_skill_points_in_words(table, tmp_path):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/character export character:Fang")
    file = tmp_path / "fang.yaml"
    kept = [row for row in file.read_text().splitlines() if not row.startswith("skill_points")]
    file.write_text("\n".join([*kept, "skill_points: 1", ""]))
    assert "Skill points " in await table.play("/character import file:fang.yaml")


async def test_a_new_attribute_says_what_else_it_changes(table):
    await table.play("/setup system:imperium\n/init start\n/init add name:Thug figures:con 90")
    await table.play("/init set name:Thug figures:body 14")
    # Body has a tenth of Con, so 9 of it becomes 3.
    out = await table.play("/init set name:Thug figures:con 25")
    assert "Body is now 8, from 14" in out and "Body is now" not in out.public


async def test_the_sheet_counts_a_mounted_sight(table):
    await table.play(f"{REX}\n/gear add item:Gun Sight, Laser character:Rex\nas ann")
    bare = re.search(r"(\d+)%\*\* to hit", str(await table.play("/sheet")))
    assert "+40 to strike" in await table.play("/gear use item:laser sight")
    assert f"**{int(bare[1]) + 40}%** to hit with its laser sight" in await table.play("/sheet")


async def test_no_chance_is_shown_as_negative(table):
    await table.play(f"{REX}\n/gear add item:Trebuchet character:Rex")
    await table.play("/character set character:Rex field:Agl value:1")
    await table.play("/gear add item:Metal Plate (Suit) character:Rex\nas ann")
    assert "untrained" not in await table.play("/gear drop item:Knife\n/sheet")
    out = await table.play("/gear wear item:Metal Plate\n/gear equip item:Trebuchet\n/sheet")
    assert "**1%** to hit untrained (a natural 01, as -" in out
    assert "Dodge **1%** (a natural 01" in out and "**-" not in out


async def test_the_builder_says_what_a_career_moved(table):
    await table.play("/setup system:imperium\nas ann\ndice 15 65 74 15 10 1 65")
    await table.play("/character create name:Brick\nchoose Bear (Grizzly or Polar)")
    out = await table.play("choose Career: Security")
    # Dex, Agl and Prs each have a 65 to give, and Prs matters least in a fight.
    assert "To meet it, Str went from 60 to 110 and Prs went from 65 to 15." in out
    out = await table.play("choose Dex, Prs")
    assert "Base to Strike 5" in out and "⚠" in out


async def test_a_skills_type_needs_no_colon(table):
    await table.play(FANG)
    out = await table.play("as ann\n/xp attempt advance:art pottery")
    assert "Art: Pottery" in out


async def test_part_of_a_name_raises_the_one_such_skill_that_is_known(table):
    await table.play(f"{FANG}\n{SET_FANGS}skill points value:5\nas ann")
    assert "costs 1 skill point" in await table.play("/xp attempt advance:projectile")


@pytest.mark.parametrize(
    "change",
    ["/damage target:Fang amount:45", "/effect name:Luck target:Fang modifier:-7"],
)
async def test_the_sheet_has_the_chances_that_would_be_rolled(table, change):
    for field, value in (("Con", 60), ("Body", 10), ("Dex", 99), ("Agl", 90)):
        line = f"/character set character:Fang field:{field} value:{value}"
        await table.play(f"{FANG_LINES * (field == 'Con')}\n{line}")
    before = (await table.play("as ann\n/sheet")).text
    after = (await table.play(f"as gm\n{change}\nas ann\n/sheet")).text
    hit = [int(re.findall(r"Pistol, Medium: \*\*(\d+)%", text)[0]) for text in (before, after)]
    penalty = 50 if "damage" in change else 7
    assert hit[1] == hit[0] - penalty
    assert f"rolls at {99 - penalty}" in await table.play("press Skills")


async def test_an_untrained_figure_is_called_the_whole_chance(table):
    await table.play("/setup system:imperium\n/character create name:Ulf template:Wolf Scout")
    await table.play("/gear add item:Rifle, Assault")
    out = await table.play("/gear equip item:assault")
    assert "before modifiers their chance to hit is 1%" in out


async def test_instruction_shows_its_chances_first(table):
    await table.play(f"{FANG}\n{SET_FANGS}Int value:60\nas bob")
    await table.play("/character create name:Doc template:Doctor\nas gm")
    for field, value in (("Surgery", 95), ("Instruction", 45)):
        await table.play(f"/character set character:Doc field:{field} value:{value}")
    out = await table.play("/xp attempt character:Fang advance:Surgery teacher:Doc")
    assert "**Doc**'s Instruction (45%) and one of **Fang**'s Int (60%)" in out


async def test_levels_that_a_file_left_unrolled_are_told_of(table, tmp_path):
    (text,) = (await table.play(f"{FANG}\n/character export character:Fang")).files.values()
    (path := tmp_path / "more.yaml").write_bytes(text.replace(b"xp: 0", b"xp: 1001"))
    await table.play(f"as ann\n/character import file:{path}\nas gm\npress Approve")
    out = await table.play("as ann\n/xp options")
    assert "1,001 XP (enough for level 2)" in out and "field:xp value:1001`" in out
    assert "reaches **level 2**" in await table.play(f"as gm\n{SET_FANGS}xp value:1001")
    assert "field:xp" not in await table.play("as ann\n/xp options")


async def test_browsing_careers_keeps_none_of_the_last_ones_moves(table):
    await table.play("/setup system:imperium\nas ann\ndice 25 31 15 71 83 18 98")
    await table.play("/character create name:Mira\nchoose Fox")
    first = await table.play("choose Career: Scout")
    await table.play("choose Career: Security\nchoose Career: Field Doctor")
    assert (await table.play("choose Career: Scout")).text == first.text
