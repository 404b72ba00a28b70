"""Magical Energy Points, and Quiescence (ParaSpace, pp. 36-37)."""

from rules.core.character.effects import HOUR
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Person, with_magic, with_training
from rules.paraspace.figures import figures


def left(book: Book, person: Person) -> int:
    """An edit that lowers their MND never costs anyone their last point."""
    if person.training.quiescent:
        return 0
    return max(figures(book, person).mep - person.magic.spent, 1)


def words(book: Book, person: Person) -> str:
    if person.training.quiescent:
        return "Quiescent"
    return f"MEP {left(book, person)}/{figures(book, person).mep}"


def require(book: Book, person: Person, name: str, cost: int) -> bool:
    """Returns whether it would take their last point."""
    if person.training.quiescent:
        raise Refusal(f"{person.name} is Magically Quiescent, and can never work magic again.")
    if cost > (now := left(book, person)):
        raise Refusal(f"{name} takes {cost} MEP; {person.name} has {now}. One returns each hour.")
    return cost == now


def confirm_last(scene: Table, person: Person, name: str) -> None:
    prompt = Text(
        "{} takes the **last MEP** that {} has. That leaves them Magically Quiescent: "
        "**no spells, talents or recipes, ever again.**",
        name,
        person,
    )
    masked = secret_if(person.npc, prompt, Text("{} is about to work magic.", person))
    scene.ask(person, f"last MEP on {name}", masked, [Choice("spend", "Spend the last MEP")])


def spend(scene: Table, person: Person, cost: int) -> None:
    book, person = scene.book, scene[person.id]
    remaining = left(book, person) - cost
    if remaining > 0:
        spent = figures(book, person).mep - remaining
        scene.put(with_magic(person, spent=spent))
        scene.detail("{}", secret_if(person.npc, f"{cost} MEP spent, {remaining} left."))
    else:
        scene.put(with_magic(with_training(person, quiescent=True), spent=0, recovering=0))
        line = Text("{} has spent the last MEP, and is **Magically Quiescent**.", person)
        scene.say("{}", secret_if(person.npc, line))


def restored(person: Person, points: int) -> Person:
    spent = max(person.magic.spent - points, 0)
    return with_magic(person, spent=spent, recovering=person.magic.recovering if spent else 0)


def recover(person: Person, seconds: int) -> Person:
    """A point an hour, resting or not."""
    points, over = divmod(person.magic.recovering + seconds, HOUR)
    return restored(with_magic(person, recovering=over), points)
