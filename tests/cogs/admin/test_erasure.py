"""Erasure goes by identity: nobody else's text changes, and nothing of the person stays."""

import re

import pytest

from rules.core.text import marks
from rules.service.admin import validation
from rules.service.journal import entries
from tests.cogs.admin.test_privacy import everything
from tests.cogs.games import EVERY_SYSTEM, line_up, stored
from tests.cogs.random_game import RandomGame

ERASE = "/privacy erase\npress Erase"


async def whole_log(table):
    """Each entry's actor and text, as a GM and as a player would read it."""
    seen = await stored(table)
    return {
        entry.id: (
            entry.actor,
            [marks.unmarked(t or "") for line in lines for t in line_texts(line)],
        )
        async for page in validation.pages(seen.store, seen.caller.server)
        for entry in page
        for lines in [entries.lines_of(entry)]
    }


def line_texts(line):
    return line.text, line.for_gm


@pytest.mark.parametrize(("count", "said"), [(1, "**Goblin** joins"), (2, "**Goblin 1** to")])
async def test_an_npc_of_the_same_name_is_untouched(table, count, said):
    await table.play("as bob\n/character create name:Goblin template:Scout")
    await table.play(f"as gm\n/init start\n/init add template:Goblin count:{count}\n/init end")
    await table.play("/xp award amount:5 reason:Goblin hunt")
    log = await table.play(f"as bob\n{ERASE}\nas gm\n/log")
    assert said in log and "Goblin hunt" in log and "**Someone** has" in log


async def test_a_round_that_their_orders_completed_stays(table):
    await line_up(table, "Bram", "Ash", "Orc")
    await table.play("as ann\n/orders target:Orc\nas bob\ndice 5 5 6 5 5 6\n/orders target:Orc")
    log = await table.play(f"{ERASE}\nas ann\n/log")
    assert "**Someone** and **Ash** miss **Orc** twice" in log
    assert "Bram" not in log and "@bob" not in log and "<@1>" not in log


@pytest.mark.parametrize("end", ["/character delete Quill\npress Delete", "/undo\n/undo\n/undo"])
async def test_former_names_and_characters_go(table, end):
    await table.play("""
        as bob
        /character create name:Oldname template:Scout
        /character rename name:Quill
        /character set field:description value:A livid scar
        as gm
        /undo
        /xp award amount:5
    """)
    await table.play(f"{end}\nas bob\n{ERASE}")
    assert not re.search("Oldname|Quill|livid", await everything(table))


async def test_a_declined_import_loses_its_name(table):
    (name,) = (
        await table.play("as bob\n/character create name:Quill template:Scout\n/character export")
    ).files
    await table.play(f"/character delete Quill\npress Delete\n/character import file:{name}")
    log = await table.play(f"as gm\npress Decline\nas bob\n{ERASE}\nas gm\n/log")
    assert "import of **Someone**" in log and "Quill" not in await everything(table)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_erasing_one_person_changes_only_their_names(table, system, seed=3):
    game, bob = RandomGame(table, seed), table.world.users["bob"].id
    await game.set_up(system)
    await game.play(45)
    await table.play("as gm\nin side\n/xp award amount:9\n/init start\n/init add name:Bram Senior")
    before = await whole_log(table)
    await table.play(f"as bob\n{ERASE}")
    after = await whole_log(table)
    his = re.compile(rf"Bram(?! Senior)|<@{bob}>")
    for key, (actor, texts) in before.items():
        if actor != bob or key in after:
            assert after[key][1] == [his.sub("Someone", text) for text in texts]
        elif "Orders" not in texts[0]:
            assert not re.search(r"\*\*(Ash|Cole|Dara|Goblin \d)\*\*", "".join(texts))
    left = await everything(table)
    assert not his.search(left) and str(bob) not in left and "Bram Senior" in left
