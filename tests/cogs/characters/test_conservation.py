"""Money and items only ever change hands, however gifts, loot, undo and files are mixed."""

import random
from collections import Counter

import pytest

from rules.service.storage.documents import CHARACTER
from tests.cogs.games import EVERY_SYSTEM, make_party, set_option, stored
from tests.cogs.party.holdings import MONEY, holdings, stashed

PARTY = {"ann": "Ash", "bob": "Bram", "cat": "Cole"}
# Undo must not reach the setting up, in `table`, which did make things.
PLACES = ("side", "thread")
STEPS = 130


async def everyones(table):
    return {one.name: holdings(one) for one in (await stored(table)).tx.all(CHARACTER).values()}


@pytest.mark.parametrize(("seed", "system"), list(enumerate(EVERY_SYSTEM, 1)))
async def test_nothing_is_made_or_destroyed(table, system, seed):
    chance, files, done = random.Random(seed), [], Counter()
    await make_party(table, system, PARTY)
    await set_option(table, "trust", "on" if seed % 2 else "off")
    for name in PARTY.values():
        await table.play(f"/gear add item:Idol quantity:9 how:custom character:{name}")
        await table.play(f"/gear add item:{MONEY[system]} quantity:50 character:{name}")
    await table.play("/damage target:Cole amount:5000")
    held = await everyones(table)
    whole = sum(held.values(), Counter())
    assert whole["Idol"] == 27 and whole[MONEY[system]] >= 150

    verb = place = ""
    for _ in range(STEPS):
        person, name = chance.choice(list(PARTY.items()))
        other = chance.choice([each for each in PARTY.values() if each != name])
        if verb == "undo" and chance.random() < 0.5:
            verb = "redo"
        else:
            who, whose = chance.choice([(person, ""), ("gm", f" character:{name}")])
            verb = chance.choice(["give", "give", "loot", "undo", "undo", "export", "import"])
            place = chance.choice(PLACES)
        line = f"/{verb}"
        if verb == "give":
            item = chance.choice([*sorted(held[name]), MONEY[system], MONEY[system]])
            line = f'/gear give item:"{item}" quantity:{chance.choice([1, 1, 3])} to:{other}{whose}'
        elif verb == "loot":
            some = chance.choice(["", "item:Idol quantity:2", "item:Idol quantity:1"])
            line = f"/gear loot target:Cole {some}{whose}"
        elif verb == "export" or (verb == "import" and not files):
            verb, line = "export", f"/character export{whose}"
            place = place if whose else chance.choice([place, "dm"])
        elif verb == "import":
            person, file = chance.choice(files)
            who, line = chance.choice([person, "gm"]), f"/character import file:{file}"
        out = await table.play(f"as {who}\nin {place}\n{line}")
        if verb == "export":
            files.append((person, f"kept-{len(files)}.yaml"))
            (table.folder.path / files[-1][1]).write_bytes(*out.files.values())
        before, held = held, await everyones(table)
        assert sum(held.values(), Counter()) == whole, line
        if verb == "import":
            assert "has not been edited" in out and held == before
        done[verb] += held != before or verb == "import"
    assert all(done[verb] for verb in ("give", "loot", "undo", "redo", "import")), done


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_stash_and_the_spoils_make_and_destroy_nothing(table, system):
    chance, done, money = random.Random(3), Counter(), MONEY[system]
    await make_party(table, system, PARTY)
    await table.play("/init start\n/init join character:party\n/init add name:Goblin count:2")
    for name in ("Goblin 1", "Goblin 2"):
        await table.play(f"/gear add item:Idol quantity:20 how:custom character:{name}")
        await table.play(f"/gear add item:{money} quantity:101 character:{name}")
    await table.play("/init begin\n/damage target:All Goblin amount:5000")
    held = await everyones(table)
    whole = sum(held.values(), Counter())
    await table.play("/init end")

    verb = ""
    for step in range(80):
        person, name = chance.choice(list(PARTY.items()))
        item = f"item:{chance.choice(['Idol', money])} quantity:{chance.choice([1, 2])}"
        lines = {
            "claim": f"as {person}\nchoose Idol",
            "put": f"as {person}\n/gear give {item} to:stash",
            "take": f"as {person}\n/gear give {item} character:stash to:{name}",
            "pool": f"as gm\n/gear give {item} character:party to:stash",
            "share": f"as {person}\n/gear give {item} character:stash to:party",
            "undo": f"as {chance.choice([person, 'gm'])}\n/undo",
        }
        if step > 30:
            lines["split"] = f"as {person}\npress Split"
        # Undo must not reach the setting up, which did make things.
        verbs = [each for each in lines if each != "undo" or verb not in ("", "undo")]
        verb = "redo" if verb == "undo" and chance.random() < 0.7 else chance.choice(verbs)
        await table.play(lines.get(verb, "as gm\n/redo"))
        before, held = held, await everyones(table) | {"stash": await stashed(table)}
        assert sum(held.values(), Counter()) == whole, verb
        done[verb] += held != before
    assert all(done[verb] for verb in (*lines, "redo")), done
