"""Numbering the NPCs of a group, so that no gap tells the players of one they have not seen."""

import itertools
import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.scene import AnyScene
from rules.core.text.names import LONGEST_NAME, fold
from rules.core.text.render import Secret, Text


def make_names(scene: AnyScene, group: str, count: int, *, hidden: bool) -> list[str]:
    """Names for newcomers. Those in sight take theirs from any unseen NPC that has them."""
    fighters = scene.fighters()
    unseen = [] if hidden else [c for c in fighters if scene.combatant(c).unseen]
    known = [c.name for c in fighters if hidden or not scene.combatant(c).unseen]
    names = next_names(known, group, count)
    wanted = set(map(fold, names))
    displaced = [npc for npc in unseen if fold(npc.name) in wanted]
    later = next_names([*names, *(c.name for c in fighters)], group, len(displaced))
    for npc, name in zip(displaced, later, strict=True):
        scene.put(replace(npc, name=name))
        scene.tell_gm("The hidden {} is now **{}**.", npc, name)
    return names


def come_into_sight(scene: AnyScene, npc: Character) -> None:
    """One that appears for the first time takes the lowest of its group's unseen numbers."""
    if not (combatant := scene.combatant(npc)).unseen:
        return
    group = combatant.group
    alike = [c for c in scene.fighters() if scene.combatant(c).unseen and _number(c.name, group)]
    first = min(alike, key=lambda c: _number(c.name, group), default=npc)
    news = Text("{} is seen for the first time.", npc)
    if swaps := _number(first.name, group) < _number(npc.name, group):
        scene.put(replace(npc, name=first.name))
        scene.put(replace(first, name=npc.name))
        news = Text("{} and the hidden {} have swapped numbers.", npc, first)
    # There is a line either way, or the Details button would give a swap away. It is kept even
    # for a GM's command, which a player's answer or Luck may be running again.
    scene.detail("{}", Secret(news))
    if swaps and scene.by_gm:
        scene.tell_gm("{}", news)
    scene.update_combatant(npc, unseen=False)


def next_names(in_use: Iterable[str], group: str, count: int) -> list[str]:
    taken = set(map(fold, in_use))
    if count == 1 and not any(_number(name, group) for name in taken):
        return [group]
    group = group[: LONGEST_NAME - 5].rstrip()
    last = max((_number(name, group) for name in taken), default=0)
    free = (name for n in itertools.count(last + 1) if fold(name := f"{group} {n}") not in taken)
    return list(itertools.islice(free, count))


def _number(name: str, group: str) -> int:
    """Which of the group this name is, or 0. One without a number is the first."""
    match = re.fullmatch(re.escape(fold(group)) + r"(?: ([0-9]{1,3}))?", fold(name))
    return int(match[1] or 1) if match else 0
