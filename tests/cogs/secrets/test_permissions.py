"""Every command and control, in the hands of people who have no business with it."""

import itertools
from inspect import signature

import pytest

from cogs.runtime.routing import _CONTROLS
from rules.service.storage.documents import BOARD, CHARACTER, DRAFT, OFFER
from tests.cogs import tree
from tests.cogs.games import documents, line_up, stored

SECRETS = ("Zyxxy", "Quux", "poisoned chalice", "Orders for **Ash**")
OUTSIDERS = [("cat", "table"), ("bob", "table"), ("gm", "other"), ("bob", "dm")]


async def busy_table(table):
    """Ash is up, and there is one of everything that waits for a button."""
    await table.play("as ann\n/character create name:Old template:Scout\nas gm")
    await table.play("/init start\n/init join character:Old\n/init end")
    await line_up(table, "Ash", "Goblin", "Bram")
    await table.play("""
        /init add name:Zyxxy hidden:true
        /character create name:Quux template:Brute npc:true
        /xp award amount:50 character:Ash
        /check skill:DX character:Zyxxy
        as ann
        /roll d20 poisoned chalice secret:gm
        /xp attempt advance:HT
        /character create name:Next
        /character export
        /character import file:ash.yaml
    """)


async def what_is_not_theirs(table, person):
    """All that is stored, less what this person may change and where the board now is."""
    seen, user = await stored(table), table.world.users[person].id
    return {
        (kind, key): body
        for (kind, key), body in (await documents(table, kinds=None)).items()
        if kind != BOARD.name and (person == "gm" or seen.tx.document(kind, key).owner != user)
    }


def assert_no_secret(text, typed=""):
    assert not [secret for secret in SECRETS if secret in text and secret not in typed]


@pytest.mark.parametrize(("person", "place"), OUTSIDERS)
async def test_commands(table, person, place):
    await busy_table(table)
    await table.play(f"as {person}\nin {place}")
    before = await what_is_not_theirs(table, person)
    for name, description, options in tree.commands(table):
        if name == "odds":
            # It reads nothing of the game, and starts a worker process.
            continue
        for key, option in options.items():
            if option.get("autocomplete") and person == "bob":
                given = {"character": "Zyxxy"} if "character" in options else {}
                assert_no_secret(str(await tree.suggest(table, name, options, given | {key: ""})))
        for whom in ("Ash", "Zyx") if "character" in options and person == "cat" else ("Ash",):
            values = await tree.plausible(table, name, options, whom, "Goblin")
            out = await tree.send(table, name, values)
            assert_no_secret(out.text + str(out.files))
            if description.startswith("GM") and place == "table" and whom != "Zyx":
                assert out.private and "a GM can" in out
            if name != "init show":
                assert await what_is_not_theirs(table, person) == before


@pytest.mark.parametrize(("person", "place"), OUTSIDERS)
async def test_controls_with_forged_ids(table, person, place):
    await busy_table(table)
    seen = await stored(table)
    caller, ids = seen.caller, {c.name: c.id for c in seen.tx.all(CHARACTER).values()}
    entries = await seen.store.entries(caller.server, caller.channel, most=4)
    known = {
        "stamp": [seen.tx.get(BOARD, caller.channel).stamp],
        "fight": [seen.fight.id],
        "who": [ids["Old"], ids["Zyxxy"], ids["Quux"]],
        "target": [ids["Goblin"]],
        "draft": list(seen.tx.all(DRAFT)),
        "entry": [entry.id for entry in entries],
        "button": ["pass", "hold"],
        "choice": ["attempt", "cancel"],
        "what": ["sheet", "export"],
        "how": ["cancel"],
        "weapon": [""],
        "mode": [""],
    }
    offers = list(seen.tx.all(OFFER))
    await table.play(f"as {person}\nin {place}")
    before = await what_is_not_theirs(table, person)
    for action, control in _CONTROLS.items():
        parts = list(signature(control.handler).parameters.values())[1:]
        forged = []
        for part in parts:
            if part.name in known:
                forged.append(known[part.name])
            elif part.annotation is str:
                forged.append([f"{caller.server}-{ids['Quux']}", "trust"])
            else:
                forged.append(offers if part.name in ("key", "offer") else [1])
        if action in ("join", "order", "ordered", "sameorders") and person == "bob":
            # Bram is theirs, so these would rightly change the fight.
            continue
        for values in itertools.product(*forged):
            custom_id = ":".join(["rk", action, *map(str, values)])
            out = await table.press_id(custom_id, values=["on"] if action == "value" else None)
            assert_no_secret(out.text + str(out.files))
            assert await what_is_not_theirs(table, person) == before, custom_id


async def test_malformed_ids_and_values_are_refused_even_for_a_gm(table):
    await busy_table(table)
    await table.play("as gm")
    before = await documents(table)
    for custom_id in ("", "rk", "rk:", "other:next:1", "rk:next", "rk:next:x", f"rk:log:{2**70}"):
        assert "no longer works" in await table.press_id(custom_id or "?")
    for action, control in _CONTROLS.items():
        parts = ["-7" if kind is int else "☃" for kind in control.types]
        await table.press_id(":".join(["rk", action, *parts]), values=["☃", "→9"])
    assert await documents(table) == before


async def test_a_gm_acts_for_a_player_and_says_so(table):
    await line_up(table, "Ash", "Bram", "Goblin")
    for line in ("/check skill:DX", "/attack target:Goblin", "/defence standing:dodge"):
        assert "not yours" in await table.play(f"as ann\n{line} character:Bram")
        out = await table.play(f"as gm\n{line} character:Bram")
        assert "The GM acted for **Bram**" in out.public


async def test_a_named_gm_or_role_has_the_powers_until_removed(table):
    await table.play("/setup gm:Deputies\n/setup gm:bob")
    for person in ("dan", "bob"):
        assert not (await table.play(f"as {person}\n/init start\n/init end")).private
        assert "Only a GM" in await table.play("in other\n/init start")
        await table.play("in table")
    await table.play("as gm\n/setup\nchoose Remove a GM: bob")
    assert "Only a GM" in await table.play("as bob\n/init start")
    assert "as a GM" in await table.play("/undo")
