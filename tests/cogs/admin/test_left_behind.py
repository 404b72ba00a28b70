"""A campaign export names whatever waits for a button, since that does not move."""

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.cogs.games import EVERY_SYSTEM, make_party, muster
from tests.fixtures.test_midgame import database, old  # noqa: F401


async def test_every_kind_is_named(old):  # noqa: F811
    exported = await old.play("/campaign export")
    (file,) = exported.files
    for out in (exported, await old.play(f"/campaign import file:{file}")):
        assert out.private
        assert "The import of **Hopeful**" in out and "the pack **My Knife**" in out
        assert "A call for **Notice** from **Barry**, **Wren**, **Odile**" in out
        assert "The award after a fight, for **Barry**" in out and "1 open question" in out
        assert "an unconfirmed purchase" in out


def test_the_host_is_told_too(database, tmp_path):  # noqa: F811
    def run(*words):
        env = {"ROUNDKEEPER_DATABASE": str(database)}
        return CliRunner().invoke(main, ["campaign", *words], env=env).stdout

    server = run("list").split()[0]
    assert "The import of Hopeful" in run("export", server, str(tmp_path / "game.campaign"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_it_is_named_only_while_it_waits(table, system):
    await muster(table, system, {"ann": "Ash"})
    await table.play("/init begin")
    assert "not in the file" not in await table.play("/campaign export")
    await table.play("/init end")
    assert "for **Ash**, unless you gave it" in await table.play("/campaign export")
    await table.play("press Award\nfill amount:1")
    assert "not in the file" not in await table.play("/campaign export")


async def test_a_long_list_fits_in_the_message(table):
    await make_party(table, "paraspace", {p: p * 10 for p in ("ann", "bob", "cat", "dan")})
    for _ in range(10):
        await table.play("/call skill:Notice")
    out = await table.play("/campaign export")
    assert out.files and f"and {10 - out.text.count('A call for')} more." in out


async def test_an_award_for_nobody_is_not_listed(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init end")
    assert "The award after a fight" in await table.play("/campaign export")
    await table.play("/character delete character:Ash\npress Delete")
    assert "wait for a button" not in await table.play("/campaign export")
