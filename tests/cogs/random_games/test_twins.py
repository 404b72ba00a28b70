"""Players receive the same things whether or not an NPC is hidden."""

from itertools import product

import pytest

from tests.cogs.games import EVERY_SYSTEM
from tests.cogs.pictures.samples import no_worker  # noqa: F401
from tests.cogs.random_games.twins import play_twins
from tests.table import PlayTable

pytestmark = pytest.mark.usefixtures("no_worker")

# Each game is played with a map and without, and each kind of hidden NPC is in one of them.
GAMES = [
    *zip(
        product(EVERY_SYSTEM, [False, True]),
        ["friend", "in fog", "foe", "met", "one of a group", "third side"],
        strict=True,
    ),
    (("paraspace", False), "fallen"),
]


@pytest.mark.parametrize(("game", "lurker"), GAMES)
async def test_a_hidden_npc_changes_nothing_that_players_receive(
    tmp_path_factory, guard, game, lurker
):
    def new_table():
        return PlayTable(tmp_path_factory.mktemp("twin") / "table.db", guard)

    system, on_map = game
    for seed in range(5):
        if await play_twins(new_table, system, seed, lurker, 30, on_map=on_map) == 1:
            return
    pytest.fail("The NPC was found in every game, so none was compared to its end.")
