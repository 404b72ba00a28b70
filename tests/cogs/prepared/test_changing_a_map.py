"""/encounter map on an encounter that has a map already."""

import pytest
import yaml

from tests.cogs.pictures import samples
from tests.cogs.pictures.samples import no_worker  # noqa: F401

pytestmark = pytest.mark.usefixtures("no_worker")
MAP = "/encounter map name:Crypt"


@pytest.fixture
async def crypt(table):
    plans = {"crypt": "..#.\n..+.", "other": "..o.\n....", "marked": "P.o.\n...."}
    for name, plan in plans.items():
        (table.folder.path / f"{name}.txt").write_text(plan)
    line = f"{MAP} file:crypt.txt scale:3 fog:True party_at:A1:A2 picture:{{}}"
    await samples.upload(table, line, samples.plain(samples.RED))
    return await saved(table)


async def saved(table):
    (content,) = (await table.play("/homebrew download name:Crypt")).files.values()
    (encounter,) = yaml.safe_load(content)["encounters"]
    return encounter["map"] | {"party_at": encounter.get("party_at")}


@pytest.mark.parametrize(
    ("option", "changes"),
    [
        ("party_at:B1", {"party_at": "B1"}),
        ("party_at:none", {"party_at": None}),
        ("scale:5", {"scale": "5 m"}),
        ("fog:False", {"fog": None}),
        ("fog:True", {}),
        ("size:4x2", {}),
        ("file:other.txt", {"plan": ["..o.", "...."]}),
        ("file:marked.txt", {"plan": ["P.o.", "...."], "party_at": None}),
    ],
)
async def test_only_what_is_named_changes(table, crypt, option, changes):
    assert "Changed" in await table.play(f"{MAP} {option}")
    assert dict.fromkeys(crypt) | await saved(table) == crypt | changes


async def test_a_new_picture_keeps_the_rest(table, crypt):
    await samples.upload(table, f"{MAP} picture:{{}}", samples.plain((0, 0, 255)))
    now = await saved(table)
    assert now["picture"] != crypt["picture"] and now == crypt | {"picture": now["picture"]}


async def test_another_size_says_what_it_loses_and_can_be_undone(table, crypt):
    out = await table.play(f"{MAP} size:6x3")
    assert "without the old plan and picture" in out and not out.public
    assert await saved(table) == {
        "size": "6x3",
        "scale": "3 m",
        "fog": ["A1:F3"],
        "party_at": "A1:A2",
    }
    await table.play("/undo")
    assert "Say what to change" in await table.play(MAP)
    assert await saved(table) == crypt


async def test_fog_that_was_drawn_is_kept(table):
    await table.play("in private\n/map new size:4x2\n/map draw what:fog at:C1:D2")
    await table.play(f"/init add template:Orc\n/encounter save name:Crypt\n{MAP} scale:5")
    assert (await saved(table))["fog"] == ["C1:D2"]
    assert "all under fog" in await table.play(f"{MAP} size:5x2")


async def test_a_first_map_says_whose_distances_it_drops(table):
    await table.play("/encounter add name:Crypt template:Goblin at:20 m")
    await table.play("/encounter add name:Crypt template:Bear")
    assert "distance given for Goblin is dropped" in await table.play(MAP)
