"""The one condition that orders can carry, such as `flee if seriously wounded`."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import OrderCondition
from rules.core.combat.turns import condition
from rules.core.game import FULL_BAR
from rules.core.orders import targets
from rules.core.requests import Attack, Step
from rules.core.scene import AnyScene
from rules.errors import Refusal

USUAL_CONDITIONS = (
    "pause if seriously wounded",
    "pause if wounded",
    "pause if an ally is down",
    "flee if seriously wounded",
    "flee if wounded",
)
# The most of the health bar that is left in each state.
_BARS = {"hurt": FULL_BAR - 1, "wounded": 4, "seriously wounded": 2}
_IF = re.compile(r"(?:^| )(?:if|when) ", re.I)
_THEN = re.compile(r"(?:,? then |[:,] ?)", re.I)
_STATE = re.compile(
    r"(?P<who>.*?) ?\b(?:(?:is|am|are|gets?|goes) )?"
    r"(?:(?P<badly>(?:seriously|badly) (?:wounded|hurt))|(?P<state>wounded|hurt)|down|falls)",
    re.I,
)
_ALLY = ("an ally", "any ally", "ally", "a friend", "anyone")
WORDS_FOR_THEM = (*_ALLY, "that ally", "the ally", "them", "him", "her")
# The targets of a step that is for whichever ally meets the condition.
THAT_ALLY = (0,)


def is_condition(typed: str) -> bool:
    return bool(_IF.search(typed))


def read_condition(
    typed: str, find: Callable[[str], Character], read_step: Callable[[str], Step]
) -> OrderCondition:
    """`STEP if STATE`, or `if STATE then STEP`. A state alone pauses."""
    typed = " ".join(typed.split()).rstrip(".")
    *before, state = _IF.split(typed, maxsplit=1)
    deed = "".join(before)
    if not deed:
        state, deed = [*_THEN.split(state, maxsplit=1), "pause"][:2]
    if not (match := _STATE.fullmatch(state)):
        raise Refusal(
            f"“{state}” is not a condition that orders know. Use hurt, wounded, seriously wounded "
            "or down, as in: pause if seriously wounded, or: first aid on NAME if NAME is down."
        )
    whose = match["who"].lower()
    own, any_ally = whose in ("", "i", "i'm", "i’m"), whose in _ALLY
    who = 0 if own or any_ally else find(match["who"]).id
    step = None if deed.lower() in ("pause", "stop", "ask me") else read_step(deed)
    if step and step.targets == THAT_ALLY:
        if own or (any_ally and isinstance(step, Attack)):
            raise Refusal(
                "Name whom that is for, or write: first aid on an ally if an ally is down."
            )
        step = step if any_ally else replace(step, targets=(who,))
    if match["badly"]:
        return OrderCondition("seriously wounded", step, who, any_ally)
    if word := match["state"]:
        return OrderCondition("hurt" if word.lower() == "hurt" else "wounded", step, who, any_ally)
    if own:
        raise Refusal("A fighter who is down takes no orders. Say who, as in: if an ally is down.")
    return OrderCondition("down", step, who, any_ally)


def met_by(scene: AnyScene, fighter: Character, wanted: OrderCondition) -> Character | None:
    """Whoever is in the state that the condition waits for, by what anyone can see."""
    watched = [wanted.who or fighter.id]
    if wanted.any_ally:
        side, combatants = scene.combatant(fighter).side, scene.current_fight.combatants
        watched = [who for who, c in combatants.items() if c.side == side and who != fighter.id]
    for who in watched:
        if targets.is_there(scene, fighter, who):
            other: Character = scene[who]
            now = condition(scene, other)
            if now.dead and wanted.step and wanted.step.targets == THAT_ALLY:
                continue
            if now.down if wanted.state == "down" else now.bar <= _BARS[wanted.state]:
                return other
    return None
