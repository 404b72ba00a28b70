"""Magical Energy Points, and Quiescence (ParaSpace, pp. 36-37)."""

from rules.core.character.effects import HOUR
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, with_magic, with_training
from rules.paraspace.character.stats import stats_of


def left(book: Book, character: ParaSpaceCharacter) -> int:
    """The MEP that they have left: at least 1 unless Quiescent, even if MND has been lowered."""
    if character.training.quiescent:
        return 0
    return max(stats_of(book, character).mep - character.magic.spent, 1)


def words(book: Book, character: ParaSpaceCharacter) -> str:
    if character.training.quiescent:
        return "Quiescent"
    return f"MEP {left(book, character)}/{stats_of(book, character).mep}"


def require(book: Book, character: ParaSpaceCharacter, name: str, cost: int) -> bool:
    """Refuse if they cannot pay the MEP, and return whether it would take their last point."""
    if character.training.quiescent:
        raise Refusal(f"{character.name} is Magically Quiescent, and can never work magic again.")
    if cost > (now := left(book, character)):
        raise Refusal(
            f"{name} takes {cost} MEP; {character.name} has {now}. One returns each hour."
        )
    return cost == now


def confirm_last(scene: GameScene, character: ParaSpaceCharacter, name: str) -> None:
    prompt = Text(
        "{} takes the **last MEP** that {} has. That leaves them Magically Quiescent: "
        "**no spells, talents or recipes, ever again.**",
        name,
        character,
    )
    masked = secret_if(character.npc, prompt, Text("{} is about to work magic.", character))
    scene.ask(character, f"last MEP on {name}", masked, [Choice("spend", "Spend the last MEP")])


def spend(scene: GameScene, character: ParaSpaceCharacter, cost: int) -> None:
    book, character = scene.book, scene[character.id]
    remaining = left(book, character) - cost
    if remaining > 0:
        spent = stats_of(book, character).mep - remaining
        scene.put(with_magic(character, spent=spent))
        scene.detail("{}", secret_if(character.npc, f"{cost} MEP spent, {remaining} left."))
    else:
        scene.put(with_magic(with_training(character, quiescent=True), spent=0, recovering=0))
        line = Text("{} has spent the last MEP, and is **Magically Quiescent**.", character)
        scene.say("{}", secret_if(character.npc, line))


def restored(character: ParaSpaceCharacter, points: int) -> ParaSpaceCharacter:
    spent = max(character.magic.spent - points, 0)
    return with_magic(character, spent=spent, recovering=character.magic.recovering if spent else 0)


def recover(character: ParaSpaceCharacter, seconds: int) -> ParaSpaceCharacter:
    """The character after regaining 1 MEP an hour, resting or not."""
    points, over = divmod(character.magic.recovering + seconds, HOUR)
    return restored(with_magic(character, recovering=over), points)
