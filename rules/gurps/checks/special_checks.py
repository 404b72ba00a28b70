"""Checks with rules of their own: what follows a failed Fright Check, and reaction rolls."""

from collections.abc import Sequence

from rules.core.events.kinds import Attempt
from rules.core.mechanics.modifiers import NO_BONUS, Term
from rules.core.text.render import Secret, Text, face_list, rolled, secret_if
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.checks.roll import RollResult

FRIGHT_CHECK, REACTION = "Fright Check", "Reaction"
HIGHEST_FRIGHT_TARGET = 13


def roll_fright(scene: GameScene, character: GurpsCharacter, failure: RollResult) -> None:
    faces = scene.dice(character, "fright", 3, 6)
    total = sum(faces) - failure.margin
    result = Text("For the GM's Fright Check table: **{}**", total)
    scene.say("{}", secret_if(character.npc, result))
    working = rolled(f"3d6 {face_list(faces)} {-failure.margin:+} margin", total)
    scene.detail("{}", secret_if(character.npc, Text("Table roll {}", working)))


def roll_reaction(
    scene: GameScene, character: GurpsCharacter, met: GurpsCharacter | None, terms: Sequence[Term]
) -> None:
    """How someone reacts to the character. Only the GM learns the result."""
    whose = Text("{}'s reaction", met) if met else "Reaction"
    faces, bonus = scene.dice(character, "reaction", 3, 6), NO_BONUS.plus_terms(terms)
    total = sum(faces) + bonus.total
    word = scene.book.scales[REACTION].word(total)
    line = Text("{} to {}: {}", whose, character, Secret(Text("**{}**", word), "rolled for the GM"))
    scene.record(Attempt("checked", character, met, REACTION, line, reached=(word,)))
    scene.detail("{}", Secret(rolled(f"3d6 {face_list(faces)}{bonus.working}", total)))
