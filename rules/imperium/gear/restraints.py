"""Handcuffs, which stay in their owner's gear while they are on a prisoner."""

from rules.core.character.effects import without_effect
from rules.core.character.model import Effect
from rules.core.combat.turns import is_down
from rules.core.text.names import among, listed
from rules.errors import Refusal
from rules.imperium.catalogue.rows.gear import Equipment
from rules.imperium.character.model import GameScene, ImperiumCharacter, Item
from rules.imperium.gear import inventory
from rules.imperium.health.wounds import IMMOBILISED


def worn(owner: ImperiumCharacter, name: str) -> Effect:
    """The effect on the prisoner."""
    return Effect(name, flags=(IMMOBILISED,), by=(owner.id,))


def _prisoners(scene: GameScene, owner: ImperiumCharacter, name: str) -> list[ImperiumCharacter]:
    return [
        other
        for other in scene.everyone()
        if any(effect.name == name and owner.id in effect.by for effect in other.effects)
    ]


def _pairs(owner: ImperiumCharacter, name: str) -> int:
    return sum(item.count for item in owner.items if item.name == name)


def in_use(scene: GameScene, owner: ImperiumCharacter) -> dict[str, int]:
    """How many of their pairs are on prisoners, by name."""
    return {
        row.name: min(len(held), _pairs(owner, row.name))
        for _, _, row in inventory.equipment(scene.book, owner)
        if row.restraint and (held := _prisoners(scene, owner, row.name))
    }


def require_spare(scene: GameScene, owner: ImperiumCharacter, name: str, count: int = 1) -> None:
    """Refuse if prisoners leave them fewer than this many pairs."""
    held = _prisoners(scene, owner, name)
    if held and len(held) + count > _pairs(owner, name):
        names = listed(("someone else" if other.hidden else other.name for other in held), "and")
        raise Refusal(
            f"{owner.name}'s {name} are already on {names}.",
            "To unlock them, name the prisoner as the target of /gear use.",
        )


def _owner(scene: GameScene, cuffs: Effect) -> ImperiumCharacter | None:
    """Whoever has this pair in their gear. Nobody does once its owner is gone, or a file has
    taken it from them."""
    owner = next((other for other in scene.everyone() if other.id in cuffs.by), None)
    if owner and len(_prisoners(scene, owner, cuffs.name)) <= _pairs(owner, cuffs.name):
        return owner
    return None


def unguarded(scene: GameScene, prisoner: ImperiumCharacter, typed: str) -> Equipment | None:
    """The handcuffs of this name on the prisoner, if no owner can keep their key from others."""
    for cuffs in prisoner.effects:
        row = scene.book.equipment.get(cuffs.name)
        if row and row.restraint and among("item", (row.name, *row.aliases)).matches(typed):
            owner = _owner(scene, cuffs)
            return None if owner and not is_down(scene, owner) else row
    return None


def unlock(
    scene: GameScene, freer: ImperiumCharacter, prisoner: ImperiumCharacter, name: str
) -> None:
    """A pair that is in nobody's gear goes to whoever unlocks it. A GM's effect is no pair."""
    cuffs = next(effect for effect in prisoner.effects if effect.name == name)
    if cuffs.by and not _owner(scene, cuffs):
        scene.put(inventory.add(scene.book, freer, Item(name, "equipment")))
        scene.say("{} frees {}, and keeps the {}.", freer, prisoner, name)
    else:
        scene.say("{} frees {}.", freer, prisoner)
    scene.put(without_effect(prisoner, name))
