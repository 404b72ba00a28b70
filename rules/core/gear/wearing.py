"""`/gear wear` and `/gear remove` with `all`, or with several pieces between commas."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from rules.core.gear.inventory import AnyInventory
from rules.core.gear.item_names import ALL, split_items
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import fold
from rules.errors import Refusal


def pieces_named(scene: AnyScene, inventory: AnyInventory, request: Gear) -> list[str]:
    """What to put on or take off, for `all` or a list. Nothing if the request names one thing."""
    wearer, typed = scene[request.who], request.item
    owned = inventory.owned(scene.book, wearer)
    if fold(typed) in (ALL, "everything") and owned.get(typed) is None:
        if request.verb == "remove":
            if not (names := inventory.worn(scene.book, wearer)):
                raise Refusal(f"{wearer.name} has nothing to take off. See /gear list.")
        elif not (names := inventory.spare_armour(scene.book, wearer)):
            raise Refusal(f"{wearer.name} has nothing more to wear. See /gear list.")
    else:
        catalogue = inventory.catalogue(scene.book)
        names = [] if owned.matches(typed) else split_items(typed, owned, catalogue)
        if len(names) < 2:
            return []
    if len(names) > 1 and request.quantity is not None:
        raise Refusal("Give a number only with one kind of armour at a time.")
    return list(dict.fromkeys(names))


def one_by_one(
    scene: AnyScene, request: Gear, names: Sequence[str], rule: Callable[[AnyScene, Gear], None]
) -> None:
    """For a game in which each piece takes a turn."""
    if len(names) > 1 and scene.fighting(wearer := scene[request.who]):
        raise Refusal(f"{wearer.name} is in a fight, so name one thing at a time.")
    for name in names:
        rule(scene, replace(request, item=name))
