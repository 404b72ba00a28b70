"""Health as a bar and in words. The bar is full when unhurt and empties, in every game."""

from rules.core.character.effects import duration_words
from rules.core.character.model import Character
from rules.core.game import FULL_BAR, Condition
from rules.core.text.render import Arg, Text, joined, secret_if


def health_bar(state: Condition) -> str:
    """`▰▰▰▰▱▱`. Anyone may see it, since it follows from the words."""
    return "▰" * state.bar + "▱" * (FULL_BAR - state.bar)


def bar_and_words(state: Condition) -> str:
    """`▰▰▰▰▱▱ Mild wounds, stunned`, as plain text that anyone may see."""
    return f"{health_bar(state)} {state.words}"


def health_text(character: Character, state: Condition, *, in_full: bool = False) -> Arg:
    """The bar, the words and how long a knock-out lasts; then the figures.

    Those of the unhurt are left out unless `in_full`. Of an NPC, players see only the
    bar and the words.
    """
    out = Text(", wakes in {}", duration_words(state.out_for)) if state.out_for else ""
    numbers = state.figures if (in_full or not state.unhurt) and not state.dead else ""
    whole = joined([Text("{}{}", bar_and_words(state), out), numbers])
    return secret_if(character.npc, whole, bar_and_words(state))


def health_line(character: Character, state: Condition) -> Arg:
    """Their name and health. Players are told nothing of a hidden NPC."""
    return secret_if(
        character.hidden, Text("{} {}", character, health_text(character, state, in_full=True))
    )
