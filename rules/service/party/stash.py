"""Bringing the stash into a scene, saving it again, and who may reach it."""

from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import can_act, condition
from rules.core.engine import Outcome
from rules.core.game import AnySystem
from rules.core.gear.belongings import STASH
from rules.core.gear.stash import NAME, empty_stash
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.homebrew.books import key_of
from rules.service.journal.recording import conclude
from rules.service.reports import Report
from rules.service.storage import documents
from rules.service.storage.store import EVERYONE


def stash_of(context: Context, scene: AnyScene) -> Character:
    stored = context.tx.get(documents.STASH, key_of(scene.system))
    return replace(stored, id=STASH, name=NAME, npc=False) if stored else empty_stash(scene)


def store(context: Context, scene: AnyScene, stash: Character) -> None:
    """It is kept as a saved template is: an NPC with no id."""
    context.tx.put(documents.STASH, key_of(scene.system), replace(stash, id=0, npc=True))


def scene_with_stash(context: Context, system: AnySystem | None = None) -> AnyScene:
    scene = context.scene(system)
    scene.put(stash_of(context, scene))
    return scene


def _put_away(context: Context, scene: AnyScene) -> None:
    stash = scene.changed.pop(STASH, None)
    if stash and stash != stash_of(context, scene):
        store(context, scene, stash)


def age(context: Context, scene: AnyScene, seconds: int) -> None:
    if seconds and context.tx.body(documents.STASH.name, key_of(scene.system)):
        scene.put(stash := stash_of(context, scene))
        scene.system.age_goods(scene, stash, seconds)
        _put_away(context, scene)


def conclude_trade(
    context: Context, scene: AnyScene, request: Gear, audience: int = EVERYONE
) -> Report:
    """Save a scene, with the stash if it was brought in, as one entry of the journal."""
    _put_away(context, scene)
    return conclude(context, scene, Play(request, context.is_gm), Outcome(), audience)


def is_fighting(context: Context, character: Character) -> bool:
    """Whether they are in a fight that has begun, in any channel."""
    found = context.fight_of(character.id)
    return bool(found and found[1].round)


def require_out_of_fights(context: Context, characters: Iterable[Character]) -> None:
    for character in () if context.is_gm else characters:
        if is_fighting(context, character):
            if character.npc:
                raise finding.not_here(character)
            raise Refusal(
                f"{character.name} is in a fight, so the stash is out of reach unless the GM "
                "does it."
            )


def require_reach(context: Context, character: Character) -> None:
    """A player needs a character who is up, and out of any fight."""
    require_out_of_fights(context, [character])
    scene = context.scene()
    if not (context.is_gm or can_act(scene, character)):
        raise Refusal(f"{character.name} cannot act: {condition(scene, character).words}.")


def living(scene: AnyScene, characters: Sequence[Character]) -> list[Character]:
    return [character for character in characters if not condition(scene, character).dead]
