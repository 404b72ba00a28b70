"""A stun that lands on someone whose turn has already come, or that a trial looks past."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.turns import drop_question
from rules.core.scene import AnyScene
from rules.core.text.names import fold


def _is_stunned(scene: AnyScene, character: Character) -> bool:
    names = (*scene.system.states(character), *(effect.name for effect in character.effects))
    return "stunned" in map(fold, names)


def wait_out(scene: AnyScene, who: int) -> None:
    """End a stun, for a trial of what they will do once it has passed."""
    fighter = scene[who]
    # One with modifiers is the GM's own, and they may act under it.
    effects = tuple(e for e in fighter.effects if fold(e.name) != "stunned" or e.modifiers)
    if effects != fighter.effects:
        scene.put(fighter := replace(fighter, effects=effects))
    scene.system.end_stun(scene, fighter)


def _newly_stunned(scene: AnyScene, was: Character) -> bool:
    return _is_stunned(scene, scene[was.id]) and not _is_stunned(scene, was)


def _has_begun(fight: Fight, who: int) -> bool:
    return any(slot.who == who and slot.begun for slot in fight.slots)


def stop_waiting_action(scene: AnyScene, before: Fight, was: Character) -> None:
    """Drop this character's action, if it was waiting for an answer `before` and they have since
    been stunned, or lost the turn that it would use. `was` is how they were then."""
    fight, who = scene.fight, was.id
    if not (fight and (question := fight.question) and question == before.question):
        return
    if question.play.request.who != who or who not in fight.combatants:
        return
    lost_turn = _has_begun(before, who) and not _has_begun(fight, who)
    lost_turn = lost_turn and fight.actions_left(who) < before.actions_left(who)
    if lost_turn or _newly_stunned(scene, was):
        drop_question(scene, question)


def after_replay(scene: AnyScene, replayed: Fight, now: Fight, were: Iterable[Character]) -> None:
    """A replay's stun came before any turn that has begun since, so that turn begins again.

    The scene has the two fights merged. `were` are those whom the replay has changed, as it first
    left them.
    """
    for was in were:
        stop_waiting_action(scene, now, was)
        if _newly_stunned(scene, was) and not _has_begun(replayed, was.id):
            slots = scene.current_fight.slots
            scene.set_slots(replace(s, begun=False) if s.who == was.id else s for s in slots)
