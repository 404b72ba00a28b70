"""Health as a bar and in words. The bar is full when unhurt and empties, in every game."""

from rules.core.character.effects import duration_words
from rules.core.character.model import Character
from rules.core.game import FULL_BAR, Condition
from rules.core.text.render import Arg, Text, secret_if


def health_bar(state: Condition) -> str:
    """`▰▰▰▰▱▱`. Anyone may see it, since it follows from the words."""
    return "▰" * state.bar + "▱" * (FULL_BAR - state.bar)


def bar_and_words(state: Condition) -> str:
    """`▰▰▰▰▱▱ Mild wounds, stunned`, as plain text that anyone may see."""
    return f"{health_bar(state)} {state.words}"


def health_line(character: Character, state: Condition) -> Arg:
    """Their name and health, with the figures in small print below.

    Players are told nothing of a hidden NPC.
    """
    figures = "" if state.dead else Text("\n-# {}", state.figures)
    whole = Text("{}{}", bar_words_and_waking(state), figures)
    known = secret_if(character.npc, whole, bar_and_words(state))
    return secret_if(character.hidden, Text("{} {}", character, known))


def bar_words_and_waking(state: Condition) -> str:
    """With how long they will be out, which players are not told of an NPC."""
    waking = f", wakes in {duration_words(state.out_for)}" if state.out_for else ""
    return bar_and_words(state) + waking
