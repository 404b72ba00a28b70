"""The order of the tour, and the names that it must reach."""

import cogs.registry  # noqa: F401
from cogs.runtime.routing import _CONTROLS
from tests.bench.tour import downtime, fights, files
from tests.wire.payloads import walk

SUBCOMMAND, TEXT = 1, 3


async def everything(tour):
    await downtime.settling_in(tour)
    await downtime.possessions(tour)
    await downtime.posts(tour)
    await tour.muster()
    for _ in range(3):
        await tour.main_work()
    await autocompletes(tour)
    await fights.moves(tour)
    await fights.turns(tour)
    await fights.offers(tour)
    await fights.by_post(tour)
    await fights.wrap_up(tour)
    await fights.encounters(tour)
    await downtime.story(tour)
    await files.uploads(tour)


async def autocompletes(tour):
    """Each is asked by a GM who has typed nothing, or by a player who has typed a little."""

    def leaves(node, path):
        for option in node.get("options", []):
            if option["type"] < TEXT:
                yield from leaves(option, f"{path} {option['name']}")
            elif option.get("autocomplete"):
                yield path, option["name"]

    for command in tour.rig.commands:
        for path, option in leaves(command, f"/{command['name']}"):
            ways = [tour.rig.asking(who, path, option, t) for who, t in (("gm", ""), ("ann", "ar"))]
            await tour.rig.time(f"autocomplete {path} {option}", lambda s, w=ways: w[s % 2](s))


def names_to_reach(commands):
    """Every control's action, and every command in Discord's list of them."""
    names = set(_CONTROLS)
    for command in commands:
        root, options = f"/{command['name']}", walk(command.get("options", []))
        names |= {f"{root} {o['name']}" for o in options if o.get("type") == SUBCOMMAND} or {root}
    return names
