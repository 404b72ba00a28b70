"""A player who guesses a secret item's name gets what any other made-up name would give."""

import json

import pytest
import yaml

from rules.core.text.names import SILENT_MARK
from tests.cogs.games import make_party
from tests.cogs.party.holdings import WEAPON, every_system, held_by
from tests.rules.gurps.character.test_gcs import item, sheet, usage

SECRET, MADE_UP = "Qzyx", "Qzyj"
# What a file can say of an item, by the key that lists it.
ENTRIES = {
    "paraspace": [("gear", "{NAME: 1}"), ("main hand", "NAME"), ("worn", "[NAME]")],
    "imperium": [
        ("gear", "[NAME]"),
        ("gear", "[NAME ammunition]"),
        ("gear", "[{name: NAME, custom: yes}]"),
    ],
    "gurps": [
        ("weapons", "[NAME]"),
        ("items", "{NAME: 1}"),
        ("weapons", "[{name: NAME, skill: Blades, damage: 1d cr}]"),
        ("armour", "[{name: NAME, DR: 1}]"),
    ],
}
PLAIN = {
    "paraspace": ENTRIES["paraspace"][0],
    "imperium": ENTRIES["imperium"][2],
    "gurps": ENTRIES["gurps"][1],
}


async def party(table, system):
    await make_party(table, system, {"ann": "Ash"})
    return await exported(table)


async def exported(table):
    (content,) = (await table.play("as ann\n/character export")).files.values()
    return yaml.safe_load(content)


async def make_secret(table, system):
    await table.play(f"as gm\n/homebrew item name:{SECRET} like:{WEAPON[system]}")


async def send(table, form, entry=None, name=SECRET):
    if entry:
        gear = ("gear", "main hand", "both hands", "one hand", "off hand", "worn", "loaded")
        form = {key: value for key, value in form.items() if key not in (*gear, "stamp")}
        form |= {"name": "Peek", entry[0]: yaml.safe_load(entry[1].replace("NAME", name))}
    (table.folder.path / "peek.yaml").write_text(yaml.safe_dump(form))
    return await table.play("as ann\n/character import file:peek.yaml")


def alike(text, name):
    return text.replace(name, "NAME").replace(name.lower(), "name")


async def is_known(table):
    return SECRET in (await table.play("as bob\nsuggest /lookup Qzy")).values


@every_system
@pytest.mark.parametrize("removed", [False, True])
async def test_a_file_learns_nothing_from_the_name(table, system, removed):
    form = await party(table, system)
    await make_secret(table, system)
    if removed:
        await table.play("/homebrew remove name:Named items\npress Remove")
    for entry in ENTRIES[system]:
        read = []
        for name in (SECRET, MADE_UP):
            out = await send(table, form, entry, name)
            said = out.text
            if "View sheet" in out.buttons:
                said += (await table.play("press View sheet")).text
                await table.play("as gm\npress Approve")
                assert not await is_known(table)
                said += (await table.play("as ann\n/gear list character:Peek")).text
                await table.play("as gm\n/undo")
            read.append(alike(said, name))
        assert read[0] == read[1]


@every_system
async def test_an_import_that_waits_does_not_gain_a_later_item(table, system):
    await send(table, await party(table, system), PLAIN[system])
    await make_secret(table, system)
    await table.play("press Approve")
    held = await held_by(table, "Peek")
    assert (held[SECRET], held[SECRET + SILENT_MARK]) == (0, 1)


@every_system
@pytest.mark.parametrize("since", ["", "/gear drop item:Qzyx character:Ash"])
async def test_whoever_was_given_it_can_still_edit_their_file(table, system, since):
    await party(table, system)
    await make_secret(table, system)
    await table.play("/gear add item:Qzyx character:Ash")
    form = await exported(table)
    await table.play(f"as gm\n/gear list character:Ash\n{since}")
    assert "asks to update" in await send(table, form | {"xp": 77})
    await table.play("as gm\npress Approve")
    held = await held_by(table, "Ash")
    assert {name: held[name] for name in held if SECRET in name} == ({} if since else {SECRET: 1})


@pytest.mark.parametrize("usages", [(), (usage(),)])
async def test_a_gcs_sheet_does_not_make_it_known(table, usages):
    await table.play("/setup system:gurps")
    await make_secret(table, "gurps")
    (table.folder.path / "vale.gcs").write_text(
        json.dumps(sheet(equipment=[item(SECRET, *usages)]))
    )
    await table.play("as ann\n/character import file:vale.gcs\nas gm\npress Approve")
    await table.play("as ann\n/gear equip item:Qzyx")
    assert not await is_known(table)
    await table.play("as gm\n/gear add item:Qzyx character:stash")
    assert await is_known(table)


@every_system
async def test_nor_does_any_command(table, system):
    await party(table, system)
    await make_secret(table, system)
    await table.play("/gear add item:9 money character:Ash")
    for line in (
        "/lookup NAME",
        "/gear buy item:NAME",
        "/gear buy item:NAME ammunition",
        "/gear add item:NAME",
        "/gear equip item:NAME",
        "/gear sell item:NAME",
        "/character set field:weapon value:NAME",
        "/character set field:armour value:NAME",
        "/character create name:Peek template:NAME",
        "/attack target:Ash weapon:NAME",
        "/odds dice:NAME",
        "/gear buy item:NAME how:Blades, 1d cr price:1",
        "/gear buy item:NAME how:DR 1 price:1",
    ):
        read = []
        for name in (SECRET, MADE_UP):
            out = await table.play(f"as ann\n{line.replace('NAME', name)}")
            assert not await is_known(table), line
            read.append(alike(out.text, name))
            if out.public:
                await table.play("as gm\n/undo")
        assert read[0] == read[1]


@every_system
@pytest.mark.parametrize("bought_first", [False, True])
async def test_a_plain_namesake_looks_like_any_plain_item(table, system, bought_first):
    await party(table, system)
    await table.play("as gm\n/gear add item:90 money character:Ash")
    read = []
    for name in (SECRET, MADE_UP):
        steps = [f"as ann\n/gear buy item:5 {name} price:1"]
        if name == SECRET:
            secret = f"as gm\n/homebrew item name:{SECRET} like:{WEAPON[system]}"
            steps.insert(bought_first, secret)
        await table.play("\n".join(steps))
        said = []
        for line in (
            "/gear buy item:NAME price:1",
            "/gear list",
            "suggest /gear drop item:Qzy",
            "/gear equip item:NAME",
            "/gear sell item:NAME",
            "/gear drop item:NAME (plain)",
            "/gear drop item:2 NAMEs",
            "/gear give item:NAME to:stash",
            "/gear give item:NAME character:stash to:Ash",
        ):
            said.append((await table.play(f"as ann\n{line.replace('NAME', name)}")).text)
        form = await exported(table)
        said.append(str(form | {"stamp": "", "xp": 0}))
        await send(table, form | {"xp": form["xp"] + 1})
        await table.play("as gm\npress Approve")
        assert (await held_by(table, "Ash"))[name + SILENT_MARK * (name == SECRET)] == 4
        assert not await is_known(table)
        assert "discards" in await table.play(f"as ann\n/gear drop item:all {name}")
        await table.play("as gm\n/gear add item:2 money character:Ash")
        read.append([alike(text, name) for text in said])
    assert read[0] == read[1]


@every_system
@pytest.mark.parametrize(
    "reveal",
    [
        "/gear add item:Qzyx character:Ash",
        "/gear add item:Qzyx character:stash\n/gear give item:Qzyx character:stash to:Ash",
        "/homebrew item name:Qzyx like:LIKE figures:price 1\nas ann\n/gear buy item:Qzyx",
    ],
)
async def test_the_mark_shows_once_it_is_needed(table, system, reveal):
    await party(table, system)
    await make_secret(table, system)
    await table.play("/gear add item:90 money character:Ash\nas ann\n/gear buy item:3 Qzyx price:1")
    await table.play(f"as gm\n{reveal.replace('LIKE', WEAPON[system])}")
    held = await held_by(table, "Ash")
    assert (held[SECRET], held[f"{SECRET} (plain)"]) == (1, 3)
