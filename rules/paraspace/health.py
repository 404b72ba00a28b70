"""How someone is: whether they are down, and their wounds and doings in words."""

from rules.core.character.effects import duration_words
from rules.core.combat import turns
from rules.core.game import Condition
from rules.core.text.render import Arg, Text, joined, secret_if
from rules.paraspace.book import Book, Table
from rules.paraspace.character import Person
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import energy
from rules.paraspace.rolls import Bracket


def dropped_out(person: Person, bracket: Bracket) -> bool:
    return person.npc and bracket >= Bracket.Critical and not person.fights_on


def is_down(person: Person, bracket: Bracket) -> bool:
    return bracket is Bracket.Dead or person.wounds.unconscious > 0 or dropped_out(person, bracket)


def condition(book: Book, person: Person) -> Condition:
    bracket, wounds, stance = bracket_of(book, person), person.wounds, person.stance
    numbers = damage_taken(book, person)
    training = person.training
    if training.spells or training.talents or training.recipes or training.quiescent:
        numbers += f" · {energy.words(book, person)}"
    if bracket is Bracket.Dead:
        return Condition("Dead", numbers, can_act=False, dead=True)
    down = is_down(person, bracket)
    words = [f"{bracket.name} wounds" if bracket else "Unhurt"]
    if down:
        words.append("out of the fight" if dropped_out(person, bracket) else "unconscious")
    if wounds.bleeding:
        words.append("bleeding")
    if not down:
        doing = (
            (stance.stunned or wounds.dazed, "stunned"),
            (stance.prone, "prone"),
            (stance.still or stance.resting, "lying still"),
            (stance.aim, "aiming"),
            (stance.focused, "focused"),
            (stance.sprinting, "sprinting"),
            (stance.treatment, "giving first aid"),
        )
        words += [word for so, word in doing if so]
        if stance.working:
            words.append("casting" if stance.working.kind in ("cast", "feat") else "busy")
    return Condition(", ".join(words), numbers, can_act=not down)


def damage_taken(book: Book, person: Person) -> str:
    return f"F&T {person.wounds.damage}/{figures(book, person).tops[-1]}"


def report(scene: Table, person: Person, deed: Arg = "", *, at: int | None = None) -> None:
    """One headline of what befell them and how they are now, ahead of the event `at`."""
    person = scene[person.id]
    state = turns.condition(scene, person)
    numbers = secret_if(person.npc, Text(" ({})", state.figures))
    scene.note(person, "{}: {}{}", joined([person, deed], " "), state.words, numbers)
    if at is not None:
        scene.move_up(at)


def health_lines(book: Book, person: Person) -> list[Arg]:
    state, out = condition(book, person), person.wounds.unconscious
    waking = f"wakes in {duration_words(out)}" if out and not state.dead else ""
    return [joined([Text("**{}**", state.words), state.figures, waking])]


def aside(scene: Table, person: Person, line: Arg) -> None:
    """Working that players would not notice of a hidden NPC."""
    scene.detail("{}", secret_if(person.hidden, line))
