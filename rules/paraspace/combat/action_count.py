"""How many Actions a character has in a Round, and spending one."""

from math import ceil

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance

# Far above any Result in the book, but an effect can add anything.
MOST_ACTIONS = 20


def actions_for(initiative: float) -> int:
    return min(1 + max(ceil(initiative / 5), 0), MOST_ACTIONS)


def actions_rolled(scene: GameScene, character: ParaSpaceCharacter) -> int:
    initiative = scene.combatant(character).initiative
    return 0 if initiative is None or character.stance.still else actions_for(initiative)


def take_action(
    scene: GameScene, character: ParaSpaceCharacter
) -> tuple[ParaSpaceCharacter, Slot | None]:
    """Spend an Action, if they are in a fight and free to."""
    character = scene[character.id]
    stance = character.stance
    if turns.can_act(scene, character):
        turns.slot_for(scene, character)
        if stance.stunned or character.wounds.dazed:
            raise Refusal(
                f"{character.name} is stunned. Wait for it to pass, or a GM can end it with "
                "/heal type:stun."
            )
        if (
            character.effects
            and has_flag(character, effect_kinds.FLEEING)
            and scene.fighting(character)
        ):
            raise Refusal(f"{character.name} is Turned, and can only flee.")
        if stance.handling or stance.treatment or stance.resting or stance.magic_task:
            raise Refusal(f"{character.name} is busy. Use /action name:Stop to break off first.")
        if stance.sprinting:
            raise Refusal(f"{character.name} is sprinting. Slow down first with /action name:Move.")
    character, slot = turns.use_turn(scene, character)
    if slot and not character.stance.acted:
        scene.put(character := with_stance(character, acted=True))
    return character, slot
