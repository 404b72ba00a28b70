"""Each kind of entry in the log is in the story, or left out of it, as docs/story.md says."""

import pytest
import yaml

from tests.cogs.games import EVERY_SYSTEM, line_up, make_party
from tests.cogs.journal.test_log import stories
from tests.cogs.pictures.samples import RED, plain
from tests.cogs.play.reading import story
from tests.cogs.random_games.telling import falls_told

SHARED, SECRET = "table-story.md", "table-story-with-secrets.md"
every_system = pytest.mark.parametrize("system", EVERY_SYSTEM)


async def send(table, form):
    (table.folder.path / "edit.yaml").write_text(yaml.safe_dump(form))
    await table.play("as ann\n/character import file:edit.yaml\nas gm")


async def exported(table):
    (content,) = (await table.play("as ann\n/character export")).files.values()
    return yaml.safe_load(content)


@every_system
async def test_secret_rolls_are_in_the_story_with_secrets(table, system):
    await table.play(f"""
        /setup system:{system}
        /homebrew table name:Omens players:True
        fill rows:crows\\ncomet\\nflood
        dice 1
        /table Omens
        dice 2
        /table Omens secret:gm
        as ann
        dice 3
        /table Omens secret:gm
        /roll d6 ! lockpick secret:gm
        as gm
    """)
    files = await stories(table)
    words = ["crows", "comet", "flood", "lockpick"]
    assert [word for word in words if word in files[SHARED]] == ["crows"]
    assert [word for word in words if word in files[SECRET]] == words
    assert "Saved" not in files[SECRET]
    assert files[SECRET].count("ann rolls in secret") == 2 and "in secret" not in files[SHARED]
    await table.play("as ann")
    assert list(await stories(table)) == [SHARED]


async def test_an_npcs_secret_training_roll_is_too(table):
    await table.play("""
        /character create name:Marta template:Scout npc:True
        /xp award amount:5000 character:Marta
        /xp attempt advance:Notice character:Marta
        press Attempt
    """)
    assert "Notice" in (await stories(table))[SECRET]


@every_system
async def test_changes_to_settings_and_sheets_are_left_out(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("as ann\nsuggest /character create name:x template:")).values[0]
    form = await exported(table)
    await send(table, form | {"xp": 77})
    await table.play("press Approve")
    await send(table, form | {"name": "Copy"})
    await table.play("press Decline")
    (table.folder.path / "face.png").write_bytes(plain(RED))
    await table.play(f"""
        /setup system:{system}
        /character create name:Marta template:{template} npc:True
        as ann
        /character use Ash
        /character portrait file:face.png
        /character portrait remove:True
        /character create name:Spare template:{template}
        /character give character:Spare player:bob
        /character create name:Built
        press Start over
        as gm
        /character delete character:Spare
        press Delete
        /say character:Ash text:Onward.
    """)
    (name,) = (await table.play("/campaign export")).files
    await table.play(f"/campaign import file:{name}\npress Replace")
    (story,) = (await stories(table)).values()
    assert story.endswith("## Monday 1 June 2026\n\n> **Ash**: Onward.\n")


@every_system
async def test_what_happens_in_the_game_is_told(table, system):
    await make_party(table, system, {"ann": "Ash"})
    template = (await table.play("suggest /init add template:")).values[0]
    skill = (await table.play("suggest /call skill:")).values[0]
    await table.play(f"""
        /character create name:Marta template:{template} npc:True
        /character introduce character:Marta
        /character rename character:Ash name:Rowan
        /call skill:{skill}
        /party time:day 3
        /init start
        /init end
        /encounter add name:Ford template:{template}
        /encounter set name:Ford opening:Arrows hiss.
        /encounter start name:Ford begin:False
    """)
    story = (await stories(table))[SHARED]
    for told in ("meets **Marta**", "called **Rowan**", "calls for", "It is now", "Arrows hiss"):
        assert told in story
    assert "### Fight 1\n\nA fight starts." in story and "### Fight 2" in story


async def test_a_file_that_brings_someone_back_is_told_as_that_alone(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/damage target:Ash amount:500")
    form = await exported(table)
    del form["wounds"]
    await send(table, form)
    assert "**Ash** ▰▰▰▰▰▰ Unhurt" in await table.play("press Approve")
    story = (await stories(table))[SHARED]
    assert "**Ash** is alive again" in story and "from a file" not in story


async def test_the_story_has_a_fright_checks_total_without_its_dice(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz template:Average")
    # 14 fails Will 10 by 4, which is added to 9.
    out = await table.play("dice 5 5 4 3 3 3\n/check skill:Fright Check")
    assert "3d6 (3, 3, 3) +4 margin" in out
    told = await story(table)
    assert "Fright Check table: **13**" in told and "3d6" not in told


async def test_a_pause_in_orders_is_no_part_of_the_story(table):
    await line_up(table, "Thug", "Ash")
    await table.play("as ann\n/orders\nas gm")
    assert "orders have paused" in await table.play("/damage target:Thug amount:60")
    assert "paused" not in await story(table)


async def test_the_story_has_the_health_of_someone_who_also_regained_qp(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/character set character:Ash field:QP value:2\n/rest hours:1")
    story = (await table.play("/log export:True")).files["table-story.md"].decode()
    assert "**Ash** recovers **5** QP  \n**Ash** ▰▰▰▰▰▰ Unhurt" in story


async def test_a_killing_blow_is_in_the_story_and_luck_quotes_its_roll(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /character set character:Barry field:LCK value:3
        /init start
        /init join character:party
        /init add template:Goblin count:2
        dice 10 1 2 1
        /init begin
        as ann
        dice 10 1 10 1
        /orders target:only Goblin 1
    """)
    assert "change a roll.\n> 💥 **Barry** hits **Goblin 1**" in await table.play("/status")
    assert falls_told(await story(table), "Goblin 1") == "dead"


@pytest.mark.parametrize("options", ["search:gold", "character:Bram"])
async def test_part_of_a_story_keeps_the_fights_and_rounds_of_the_whole(table, options):
    await make_party(table, "gurps", {"ann": "Ash", "bob": "Bram"})
    fight = "/init start\n/init join character:Ash\n/init begin"
    say = "/say character:Bram text:Gold"
    await table.play(f"""
        {fight}\n/init end
        {say} before
        {fight}\n/init next\n/init next
        {say} during
        /init end
        {fight}\n/init end
        {say} after
    """)
    rows = (await stories(table, options))[SHARED].splitlines()
    assert [row for row in rows if row.startswith(("###", ">"))] == [
        "> **Bram**: Gold before",
        "### Fight 2",
        "#### Round 3",
        "> **Bram**: Gold during",
        "### After the fight",
        "> **Bram**: Gold after",
    ]


async def test_a_new_level_is_told_without_the_advice_on_spending(table):
    await table.play(
        "/setup system:imperium\nas ann\n/character create name:Ash template:Wolf Scout"
    )
    assert "To spend" in await table.play("as gm\n/xp award amount:2000")
    (file,) = (await table.play("as ann\n/log export:True")).files.values()
    assert "reaches **level 2**" in file.decode() and "To spend" not in file.decode()


async def test_a_correction_of_an_attack_that_awaits_its_defence_is_a_whole_sentence(table):
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        /defence ask
        as gm
        /init start
        /init join character:party
        /init add template:Orc
        dice 1 10
        /init begin
        dice 8
        /attack target:Barry
        /correct modifier:+6
    """)
    assert "for the attack on **Barry**." in await story(table)
