"""Saying that someone's orders, or the action that they declared, cannot go on."""

from dataclasses import dataclass

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.events.facts import Fact
from rules.core.events.kinds import Note, Upkeep
from rules.core.scene import AnyScene
from rules.core.text.render import Arg, Text, secret_if


@dataclass(slots=True)
class _Paused(Note):
    """Upkeep that can be unsaid, by emptying its text."""

    who: int

    def fact(self) -> Fact | None:
        return None if self.text == "" else Upkeep(self.text).fact()


def tell_of_pause(scene: AnyScene, fighter: Character, why: Arg) -> None:
    if scene.system.has_declared(scene, fighter):
        text = Text("{} cannot act as declared, and must choose again. {}", fighter, why)
    else:
        text = Text("{}'s orders have paused. {}", fighter, why)
    scene.events.add(_Paused(secret_if(fighter.hidden, text), fighter.id))


def unsay_settled_pauses(scene: AnyScene, replayed: Fight) -> None:
    """Leave out a replay's word of any pause whose orders have since been replaced or withdrawn.

    The scene has the `replayed` fight merged with what has happened since.
    """
    settled = _paused_in(replayed) - _paused_in(scene.current_fight)
    for event in scene.events.every_event():
        if isinstance(event, _Paused) and event.who in settled:
            event.text = ""


def _paused_in(fight: Fight) -> set[int]:
    return {who for who, c in fight.combatants.items() if c.orders and c.orders.stuck}
