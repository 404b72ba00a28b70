"""The /action choices that end, keep up or escape a power."""

from msgspec.structs import replace

from rules.core.mechanics.modifiers import read_typed
from rules.core.requests import Act, whole_number
from rules.core.text.names import among
from rules.core.text.render import secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.rows.powers import Feat, Power, Recipe
from rules.paraspace.character.model import ParaSpaceCharacter, with_magic
from rules.paraspace.checks.check import against_tn
from rules.paraspace.checks.modifiers import with_modifiers
from rules.paraspace.checks.roll import manipulation_roll
from rules.paraspace.powers import known, ongoing
from rules.paraspace.powers.cast import take_action_and_lose_aim


def own_effects(scene: GameScene, character: ParaSpaceCharacter) -> list[str]:
    """The effects on them that they could have raised themselves."""
    names = {
        row.name
        for _, row in known.castable(scene.book, character).matches("")
        if not (isinstance(row, Power) and row.hostile and not row.concentration)
        and not isinstance(row, Recipe)
        and not (isinstance(row, Feat) and (row.strike or row.bite))
    }
    return [effect.name for effect in character.effects if effect.name in names]


def dismiss(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    names = own_effects(scene, character)
    if not names:
        raise Refusal(f"{character.name} has no power of their own running.")
    name = among("power of theirs", names).find(request.detail) if request.detail else names[-1]
    effect = next(effect for effect in character.effects if effect.name == name)
    if effect_kinds.CONCENTRATING in effect.flags and character.magic.concentration:
        ongoing.break_concentration(scene, character)
    else:
        ongoing.end_effect(scene, character, effect)


def keep_concentrating(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    """Take a disturbance's penalty off the casting Result, and end the power if it now fails."""
    held = character.magic.concentration
    if held is None:
        raise Refusal(f"{character.name} is not concentrating on anything.")
    number, words, _ = read_typed(request.modifier or request.detail)
    penalty = abs(number)
    if not penalty or words or (request.modifier and whole_number(request.detail) is not None):
        raise Refusal("Give the penalty that the GM names, once, such as modifier:-3.")
    result = held.result - penalty
    verdict = "holds" if result >= held.tn else "is broken"
    scene.note(character, "{}'s concentration **{}**.", character, verdict)
    working = f"Needs {held.tn}: {held.result} − {penalty} = {result}"
    scene.detail("{}", secret_if(character.hidden, working))
    scene.put(with_magic(character, concentration=replace(held, result=result)))
    if result < held.tn:
        ongoing.break_concentration(scene, character)


def restraints(character: ParaSpaceCharacter) -> list[str]:
    return [
        effect.name for effect in character.effects if effect_kinds.BREAK_FREE in effect.modifiers
    ]


def break_free(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    bond = next(
        (effect for effect in character.effects if effect.name in restraints(character)), None
    )
    if bond is None:
        raise Refusal(f"Nothing holds {character.name}.")
    character, _ = take_action_and_lose_aim(scene, character)
    book = scene.book
    prepared = with_modifiers(
        book, character, manipulation_roll(book, character, "PH"), request.modifier
    )
    if (
        against_tn(scene, character, prepared, bond.modifiers[effect_kinds.BREAK_FREE], bond.name)
        >= 0
    ):
        ongoing.end_effect(scene, character, bond)
