"""The map through its commands: moves, placing, undo and bad input."""

import gzip
import subprocess
import sys

import pytest

from rules.core.map.grid.ground import ground_of
from rules.service.worker import threads
from tests.cogs.games import EVERY_SYSTEM, documents, fight, set_option, stored
from tests.cogs.play.on_a_map import TEMPLATES, actions, refused, set_up, square

PLAN = ["#######", "#P.+.o#", "#P.#~.#", "#######"]


async def test_at_18_m_a_sword_is_refused_and_close_in_takes_one_action(table):
    await set_up(table)
    had = await actions(table)
    refusal = await refused(table, "/attack target:Goblin")
    assert "18 m away" in refusal
    assert "moves to C1, 14 m from **Goblin**" in await table.press("Close in", on=refusal)
    assert await actions(table) == had - 1
    assert "earlier turn" in await table.press("Close in", on=refusal)
    assert "E1, 10 m from" in await table.play("/move to:Goblin")


async def test_at_d1_he_moves_to_c1_and_strikes_in_one_action(table):
    await set_up(table, goblin="D1")
    had = await actions(table)
    out = await table.play("dice 10 1\n/attack target:nearest")
    assert "closes with **Goblin**, at C1" in out and "hits **Goblin**" in out
    assert (await square(table), await actions(table)) == ("C1", had - 1)


async def test_map_show_gives_each_distance(table):
    await set_up(table, "/init add name:Imp at:B2", goblin="D5")
    out = await table.play("/map show")
    assert "**Goblin** at D5: 10 m" in out.public and "**Imp** at B2: 2 m" in out.public
    assert (await table.play("as gm\n/map show")).private


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_move_to_a_square_goes_as_far_as_it_can_and_says_what_is_left(table, system):
    await set_up(table, system=system)
    out = await table.play("/move to:f1")
    left = "3 yd" if system == "gurps" else "6 m"
    assert f"moves to C1, {left} short of F1" in out and await square(table) == "C1"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_withdraw_is_on_the_prompt_and_keeps_clear_of_every_foe(table, system):
    prompt = await set_up(table, "/map place who:Barry at:C1", system=system, goblin="D2")
    assert "not your turn" in await table.press("Withdraw", on=prompt, who="bob")
    assert "withdraws to A1" in await table.press("Withdraw", on=prompt)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_map_alone_puts_each_side_on_its_own_edge(table, system):
    await table.play(f"""
        /setup system:{system}
        as ann
        /character create name:Barry template:{TEMPLATES[system]}
        as gm
        /init start
        /init join character:Barry
        /init add name:Orc count:3
    """)
    scale = "1 yd" if system == "gurps" else "2 m"
    assert f"20 by 12 squares, each {scale}" in await table.play("/map new")
    places = [await square(table, name) for name in ("Barry", "Orc 1", "Orc 2", "Orc 3")]
    assert places[:2] == ["A6", "T6"] and {*places[2:]} < {"T5", "T7", "S6"}
    await table.play("/map remove")
    assert (await fight(table)).map is None
    assert "no map" in await refused(table, "/init add name:Imp at:C4")


async def test_a_sprint_goes_further(table):
    await set_up(table, goblin="T1")
    await table.play("/action name:Sprint")
    await table.play("as gm\n/action name:Sprint target:S1 character:Barry")
    assert await square(table) == "G1"


async def test_a_hidden_npc_gives_way_to_whoever_is_placed_on_it(table):
    await set_up(table, "/init add name:Lurker at:F6 hidden:True")
    out = await table.play("as gm\n/map place who:Barry at:F6")
    assert "**Barry** at F6" in out.public and "Details" not in out.buttons
    assert await square(table, "Lurker") != "F6"


async def test_undo_and_redo_take_back_a_move_a_wall_and_the_map(table):
    await set_up(table)
    await table.play("as gm")
    for line in ("/move to:B2 character:Barry", "/map draw what:wall at:J1", "/map remove"):
        before = await documents(table)
        await table.play(line)
        after = await documents(table)
        await table.play("/undo")
        assert await documents(table) == before != after
        await table.play("/redo")
        assert await documents(table) == after


async def test_luck_and_a_correction_replay_from_where_they_stood(table):
    await set_up(table, "/character set character:Barry field:LCK value:3", goblin="D1")
    await table.play("dice 5 5\n/attack target:Goblin")
    assert "at C1" in await table.play("press Luck\npress Barry: raise")
    assert "at C1" in await table.play("as gm\n/correct modifier:+9")
    assert await square(table) == "C1"


async def test_orders_close_with_the_nearest_and_a_deadline_leaves_everyone_placed(table):
    await set_up(table, "/init add name:Imp at:A6 figures:hp 5000")
    out = await table.play("/orders target:nearest actions:move to B1")
    assert "move to B1, then attack the nearest foe" in out
    assert await square(table) in ("A5", "B5")
    await set_option(table, "deadline", "4 hours")
    before = await fight(table)
    await table.play("wait 5h")
    after = await fight(table)
    assert after.slots != before.slots and after.map == before.map
    assert [c.square for c in after.combatants.values()] == [
        c.square for c in before.combatants.values()
    ]


async def test_erasure_takes_a_player_off_the_map(table):
    await set_up(table)
    await table.play("/move to:B2\n/privacy erase\npress Erase")
    out = await table.play("as gm\n/map show")
    assert "Goblin" in out and "Barry" not in out and "Last move" not in out


async def test_a_campaign_carries_the_map_and_a_place_off_it_is_refused(table, tmp_path):
    await set_up(table, "wall at:C3:C9", "fog at:H1:T12")
    before = await fight(table)
    (name,) = (await table.play("as gm\n/campaign export")).files
    await table.play(f"/map remove\n/campaign import file:{name}\npress Replace")
    after = await fight(table)
    assert (after.map, after.combatants) == (before.map, before.combatants)
    text = gzip.decompress((tmp_path / name).read_bytes())
    for old, new in [
        (b"[9,0]", b"[20,0]"),
        (b',"square":[9,0]', b""),
        (b'"2 m"', b'"far"'),
        (b'"width":20', b'"width":21'),
    ]:
        (tmp_path / "edited").write_bytes(gzip.compress(text.replace(old, new)))
        assert "Nothing was imported" in await refused(table, "/campaign import file:edited")


@pytest.mark.parametrize(
    "saved",
    [
        "\n".join(PLAN),
        "\ufeff" + "\r\n".join(PLAN) + "\r\n\r\n",
        "```text\n" + "".join(f"  {row.lower()} \t\n" for row in PLAN) + "```\n",
        "\r".join(" ".join(row.upper()) for row in PLAN),
    ],
)
async def test_a_plan_reads_alike_however_it_was_saved(table, tmp_path, saved):
    (tmp_path / "plan.txt").write_bytes(saved.encode())
    await table.play("""
        as ann
        /character create name:Barry template:Warrior
        as gm
        /map new file:plan.txt
        /init join character:Barry
        /init add name:Orc
    """)
    assert ground_of((await fight(table)).map).terrain == "".join(PLAN)
    assert [await square(table, name) for name in ("Barry", "Orc")] == ["B2", "F2"]


async def test_bad_input_is_refused_and_changes_nothing(table, tmp_path):
    await set_up(table, "wall at:B1")
    files = {"ragged": b"...\n..\n", "odd": b"..x", "empty": b"```\n```", "wide": b"." * 53}
    for name, content in (files | {"binary": b"\x89PNG\xff", "solid": b"#."}).items():
        (tmp_path / name).write_bytes(content)
    for line, why in [
        ("/map draw what:wall at:A1", "Only a GM"),
        ("/map place who:Barry at:C1", "Only a GM"),
        ("/map new", "Only a GM"),
        ("/move to:U1", "off the map, which runs from A1 to T12"),
        ("/move to:A1", "already at A1"),
        ("/move to:B1", "is a wall"),
        ("/move to:Goblin range:4 m", "Leave the range out"),
        ("/attack target:Goblin from:H1", "cannot get to H1"),
        ("as gm\n/map new file:ragged", "line 1 is 3 squares wide, and line 2 is 2"),
        ("/map new file:odd", "Line 1 of the plan has “x”"),
        ("/map new file:empty", "empty"),
        ("/map new file:wide", "53x1"),
        ("/map new file:binary", "plain text"),
        ("/map new file:solid", "too few free squares"),
        ("/map new size:0x5", "from 1 to 52"),
        ("/map new size:big", "columns by rows"),
        ("/map new scale:0", "side of a square"),
        ("/map draw what:cover at:C4, C13", "C13 is off the map"),
        ("/map place who:Goblin at:B1", "wall"),
        ("/init add name:Imp at:40 m", "not a list of squares"),
    ]:
        assert why in await refused(table, line), line


async def test_a_move_on_the_largest_map_journals_little_and_leaves_the_event_loop(table):
    await set_up(table, "cover at:B3:AY50", "wall at:M1:M40, Z9:Z52", new="size:52x52")
    await table.play("/move to:Goblin")
    seen = await stored(table)
    entries = await seen.store.entries(
        seen.caller.server, seen.caller.channel, most=1, states=["live"]
    )
    assert len(entries[0].lines) + len(entries[0].replay) < 1500 and threads.is_large(seen)


def test_no_geometry_is_imported_until_there_is_a_map():
    code = (
        "import sys, cogs.registry, rules.systems as s; list(s.SYSTEMS.values());"
        "print(*sorted(m.split('.')[-1] for m in sys.modules if m.startswith('rules.core.map.')))"
    )
    loaded = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    )
    assert loaded.stdout.split() == ["declared", "distances", "measures", "on_demand", "stored"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_someone_revived_under_a_fighter_moves_aside(table, system):
    await set_up(table, "/init add name:Imp at:B1", system=system)
    await table.play("as gm\n/damage target:Imp amount:5000\nas ann\n/move to:B1")
    assert await square(table) == await square(table, "Imp") == "B1"
    out = await table.play("as gm\n/heal target:Imp")
    assert "**Imp** makes way" in out.public
    assert await square(table) == "B1" != await square(table, "Imp")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_move_action_goes_away_from_a_square(table, system):
    await set_up(table, system=system)
    assert "**Barry** withdraws to" in await table.play("/action name:Move detail:away from B1")


async def test_a_sprint_to_nowhere_on_the_map_is_not_told_to_give_a_range(table):
    await set_up(table)
    out = await refused(table, "/action name:Sprint detail:behind the crates")
    assert "a fighter or a square" in out and "range" not in out


async def test_a_fighter_can_be_placed_on_the_fallen(table):
    await set_up(table, "/init add name:Imp at:C3", "/damage target:Imp amount:500")
    out = await table.play("as gm\n/map place Barry at:C3\n/map place Goblin at:C3")
    assert "C3 is taken." in out
    assert await square(table) == await square(table, "Imp") == "C3"
    assert await square(table, "Goblin") != "C3"


@pytest.mark.parametrize(
    ("draws", "goal"),
    [
        # A move pays for a straight step and a diagonal, but not for two diagonals.
        ((), "E3"),
        # The straight way would stop at B1, behind his friend, and take a third move.
        (("/init add name:Guide side:Players at:C1",), "E1"),
    ],
)
async def test_a_move_takes_the_way_that_needs_the_fewest_actions(table, draws, goal):
    await set_up(table, *draws)
    await table.play(f"/move to:{goal}")
    assert await square(table) == "C2"
