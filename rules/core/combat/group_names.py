"""Naming several fighters at once, as in `Goblins` or `all Goblin`."""

from collections.abc import Iterable, Mapping

from rules.core.character.model import Character
from rules.core.combat.fight import NPCS, PLAYERS, Fight
from rules.core.gear.item_names import singulars
from rules.core.text.names import fold


def groups(fight: Fight, seen: Iterable[Character]) -> dict[str, list[Character]]:
    """These fighters by numbered group and by side."""
    found: dict[str, list[Character]] = {}
    for character in seen:
        combatant = fight.combatants[character.id]
        for name in filter(None, (combatant.group, combatant.side)):
            found.setdefault(name, []).append(character)
    return {n: them for n, them in found.items() if len(them) > 1 or n in (PLAYERS, NPCS)}


def group_named(among: Mapping[str, list[Character]], typed: str, *, bare: bool) -> list[Character]:
    """Its members, or none if it names no group. With `bare`, plain `Goblin` names one too."""
    key = fold(typed)
    plural_of = {*singulars(key), *singulars(key.removeprefix("all "))} - {key}
    for name, members in among.items():
        group, enough = fold(name), bare or name in (PLAYERS, NPCS)
        if key == f"all {group}" or group in plural_of or (enough and key == group):
            return members
    return []
