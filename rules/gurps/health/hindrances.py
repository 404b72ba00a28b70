"""What hinders a fighter: kneeling, lying down, being stunned or being held."""

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.combat import turns
from rules.core.mechanics.modifiers import Term
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import Hindrance
from rules.gurps.character.model import GameScene, GurpsCharacter, Posture

STUNNED, GRAPPLED = "stunned", "grappled"
# The flag of an effect that keeps someone on the ground.
CANNOT_STAND = "cannot stand"
# A defence takes this share of a change to DX, as it does of DX itself.
_DX_DIVISORS = {"dodge": 4, "parry": 2, "block": 2}


def has_effect(character: GurpsCharacter, name: str) -> bool:
    return bool(character.effects) and any(fold(e.name) == name for e in character.effects)


def without_named(character: GurpsCharacter, name: str) -> GurpsCharacter:
    return replace(character, effects=tuple(e for e in character.effects if fold(e.name) != name))


def posture_of(character: GurpsCharacter) -> Posture:
    return "lying" if character.effects and has_flag(character, CANNOT_STAND) else character.posture


def hindrances(book: Book, character: GurpsCharacter) -> list[Hindrance]:
    if not (character.posture or character.effects):
        return []
    names = [posture_of(character), *(n for n in (STUNNED, GRAPPLED) if has_effect(character, n))]
    return [book.hindrances[name] for name in names if name]


def attack_terms(book: Book, character: GurpsCharacter, *, melee: bool) -> list[Term]:
    """What hindrances do to their attacks, or with no `melee` to any roll based on DX."""
    return [(row.name.lower(), row.dx + row.melee * melee) for row in hindrances(book, character)]


def defence_terms(book: Book, character: GurpsCharacter, kind: str) -> list[Term]:
    rows = hindrances(book, character)
    return [(row.name.lower(), row.defence + row.dx // _DX_DIVISORS[kind]) for row in rows]


def take_turn(
    scene: GameScene, character: GurpsCharacter, *, uses_preparation: bool = False
) -> GurpsCharacter:
    """Spend their turn on an action, which nobody stunned can take.

    A rule that `uses_preparation` must spend or replace their Aim, Evaluate or Feint itself.
    """
    if has_effect(character, STUNNED) and turns.can_act(scene, character):
        raise Refusal(
            f"{character.name} is stunned, and cannot act. "
            "/action name:Do Nothing rolls to recover."
        )
    character = turns.use_turn(scene, character)[0]
    return character if uses_preparation else end_preparation(scene, character)


def end_preparation(scene: GameScene, character: GurpsCharacter) -> GurpsCharacter:
    """End any Aim, Evaluate or Feint that was for this turn, which has gone on something else."""
    if character.preparation and character.preparation.due:
        scene.put(character := replace(character, preparation=None))
    return character


def held_by(scene: GameScene, holder: GurpsCharacter) -> list[GurpsCharacter]:
    return [fighter for fighter in scene.fighters() if fighter.held_by == holder.id]


def freed(character: GurpsCharacter) -> GurpsCharacter:
    return replace(without_named(character, GRAPPLED), held_by=0, held_in_both_hands=False)


def announce_freed(scene: GameScene, character: GurpsCharacter) -> None:
    """Say that a hold has ended, without naming the holder, who may be hidden."""
    scene.note(character, "{} is no longer held.", character)


def let_go(scene: GameScene, holder: GurpsCharacter) -> None:
    """End any hold that they have on someone."""
    for held in held_by(scene, holder):
        scene.put(freed(held))
        scene.note(held, "{} lets go of {}.", holder, held)
