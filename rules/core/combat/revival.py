"""Someone who began a Round down or hindered, and is healed, freed or armed during it."""

from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import replace

from rules.core.combat.fight import Fight, Slot
from rules.core.combat.turns import add_slots, can_act, drop_slot, roll_in
from rules.core.scene import AnyScene, Mark


def bring_back(scene: AnyScene, mark: Mark) -> None:
    """Those who were left out of this Round, and can now act, come in as latecomers do.

    `mark` is of the scene before the step that may have revived them.
    """
    was, before, fight = mark[0], mark[1], scene.fight
    if not (fight and before and before.slots and fight.round == before.round):
        return
    for who, combatant in fight.combatants.items():
        if not combatant.left_out or scene.changed.get(who) is was.get(who):
            continue
        if not can_act(scene, fighter := scene[who]):
            continue
        if scene.system.revived_act_at_once:
            _add_still_to_come(scene, before, roll_in(scene, [fighter]))
        else:
            scene.update_combatant(fighter, left_out=False)
        # Initiative may be yet to roll after a surprise.
        if not (scene.current_fight.actions_left(who) or before.slots[0].rank[0] < 0):
            with scene.events.secret(fighter.hidden):
                scene.detail("{} acts again from the next Round.", fighter)


def bring_forward(scene: AnyScene, before: Fight | None, changed: Iterable[int]) -> None:
    """Give any of these an earlier place that they now qualify for, unless its moment has passed.

    `before` is the fight before the step that may have changed them.
    """
    if not (scene.fight and before and before.slots and scene.fight.round == before.round):
        return
    up = before.slots[0]
    for who in changed:
        old = scene.fight.next_slot(who)
        if not old or old.held or not (new := scene.system.earlier_slot(scene, scene[who])):
            continue
        if before.by_sides:
            drop_slot(scene, old, replace(new, begun=old.begun))
        elif up.rank < new.rank < old.rank and not up.held:
            drop_slot(scene, old)
            add_slots(scene, [new])


def _add_still_to_come(scene: AnyScene, before: Fight, slots: Sequence[Slot]) -> None:
    """Give one fighter those of these slots whose moment had not passed."""
    up = before.slots[0]
    if up.held or not slots:
        return
    if before.by_sides:
        side = scene.current_fight.combatants[slots[0].who].side
        if side == before.combatants[up.who].side:
            scene.set_slots([*slots, *scene.current_fight.slots])
            return
        mates = {who for who, c in before.combatants.items() if c.side == side and not c.left_out}
        if mates:
            if any(slot.who in mates and not slot.held for slot in before.slots):
                add_slots(scene, slots)
            return
    add_latecomers(scene, slots, lambda slot: slot.rank > up.rank)


def add_latecomers(scene: AnyScene, slots: Sequence[Slot], to_come: Callable[[Slot], bool]) -> None:
    """Add the slots that are still to come, and any that the game gives in place of the rest."""
    offered = (slot if to_come(slot) else scene.system.later_slot(scene, slot) for slot in slots)
    add_slots(scene, [slot for slot in offered if slot and to_come(slot)])
