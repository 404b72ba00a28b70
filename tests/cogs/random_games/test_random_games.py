"""A few short random games. `python -m tests.bench.random_games` plays long ones."""

import pytest

from rules.service.context import Context
from tests.cogs.games import EVERY_SYSTEM
from tests.cogs.pictures.samples import no_worker  # noqa: F401
from tests.cogs.random_games.checks import EVERY_CHECK
from tests.cogs.random_games.errands import ERRANDS
from tests.cogs.random_games.game import RandomGame
from tests.cogs.random_games.secrecy import Secrecy
from tests.cogs.random_games.steps import everything_usable
from tests.cogs.tree import commands

pytestmark = pytest.mark.usefixtures("no_worker")


@pytest.mark.parametrize("on_map", [False, True])
@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_random_game_loses_and_leaks_nothing(table, system, on_map):
    game = RandomGame(table, system, int(on_map), EVERY_CHECK, on_map=on_map)
    await game.set_up()
    await game.play(45)
    await game.finish()


async def test_a_game_in_progress_can_reach_a_builders_end_and_a_pause_for_luck(table):
    game = RandomGame(table, "paraspace", 0, EVERY_CHECK, on_map=False)
    await game.set_up()
    await game.play(10)
    await game.reach({"finish", "lucky"})
    assert game.used["finish"] and game.used["lucky"]


async def test_a_random_game_notices_if_everyone_can_view_the_private_channel(table, monkeypatch):
    game = RandomGame(table, "paraspace", 0, [Secrecy], on_map=False)
    await game.set_up()
    monkeypatch.setattr(Context, "can_view", lambda *_: True)
    with pytest.raises(AssertionError, match="ann was shown"):
        await game.finish()


async def test_a_random_game_can_use_every_command_option_and_control(table):
    """A new option needs a row in `lines.VALUES`, and a new control a step in `ERRANDS`."""
    game = RandomGame(table, "paraspace", 0, EVERY_CHECK, on_map=False)
    await game.set_up()
    for errand in ERRANDS:
        await game.run_errand(errand)
    await game.finish()
    table.person, table.place = "gm", "table"
    typed = set()
    for name, _, options in commands(table):
        assert not [key for key, option in options.items() if not game.values(name, option)], name
        typed.add(f"/{name}")
    assert not " ".join(everything_usable(table) - game.used.keys() - typed)
