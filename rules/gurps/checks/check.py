"""`/check`: a success roll or a quick contest."""

import re

from msgspec.structs import replace

from rules.core.events.kinds import Attempt
from rules.core.mechanics.modifiers import Term
from rules.core.requests import MOST_MODIFIER, Check, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.entries import find_entry
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.skills import (
    ATTRIBUTES,
    LONG_NAMES,
    QUINTESSENCE,
    SENSES,
    USUAL_BASIS,
    skill_basis,
)
from rules.gurps.character.stats import is_dead, stats_of
from rules.gurps.checks.modifiers import condition_terms, difficulty_term, modifier_terms
from rules.gurps.checks.roll import (
    RollResult,
    SuccessRoll,
    contest_chance,
    outcome_words,
    roll,
    roll_and_announce,
    show_roll,
)
from rules.gurps.checks.rollable import Rollable
from rules.gurps.checks.special_checks import (
    FRIGHT_CHECK,
    HIGHEST_FRIGHT_TARGET,
    REACTION,
    roll_fright,
    roll_reaction,
)
from rules.gurps.combat.defence import ALL_OUT_BONUS, DEFENCES
from rules.gurps.health.crippling import usable_hands
from rules.gurps.health.hindrances import attack_terms, defence_terms
from rules.gurps.powers.resistance import free_resistance, limit_is_secret, limited_by, resists
from rules.maths import percent

VERSUS = re.compile(r"\s+(?:vs?\.?|versus)(?:\s+|$)", re.I)
_MODIFIED = re.compile(r"(.*[^ +−–-]) *([+−–-] ?[0-9]{1,2})")
_ATTRIBUTES = [(name, name) for name in ATTRIBUTES] + list(LONG_NAMES.items())


def rollable(book: Book, character: GurpsCharacter | None) -> Names[str]:
    """Everything that the character can check, with their own skills first."""
    own = [skill.name for skill in character.build.skills] if character else []
    others = [*SENSES, *(character.build.self_control if character else ()), REACTION]
    rest = [QUINTESSENCE, *DEFENCES, *(name for name in others if name not in own)]
    return Rollable(book, own, [*_ATTRIBUTES, *((n, n) for n in rest)])


def plain_check(book: Book, character: GurpsCharacter, request: Check) -> Check:
    """GURPS writes a modified roll as `Will-2`. This is that check with -2 in its modifier."""
    mine, *theirs = VERSUS.split(request.skill.strip(), maxsplit=1)
    skill, number = _split_modifier(book, character, mine)
    if skill == mine:
        return request
    modifier = ", ".join(filter(None, [request.modifier.strip(), f"{number:+}"]))
    return replace(request, skill=" vs ".join([skill, *theirs]), modifier=modifier)


def _split_modifier(book: Book, character: GurpsCharacter, typed: str) -> tuple[str, int]:
    if (match := _MODIFIED.fullmatch(typed)) and not rollable(book, character).get(typed):
        return match[1], whole_number(match[2]) or 0
    return typed, 0


def _prepare(
    book: Book, character: GurpsCharacter, request: Check
) -> tuple[str, list[Term], SuccessRoll | None]:
    """What is rolled, the typed terms, and the success roll, which a reaction does not have."""
    mine, number = _split_modifier(book, character, VERSUS.split(request.skill.strip())[0])
    terms = [*modifier_terms(book, request.modifier), ("", number)]
    level = _read_target(book, request.target, terms)
    if level is None:
        name = _find_skill(book, character, mine)
        if name == REACTION and not find_entry(character.build.skills, name):
            return name, terms, None
        return name, terms, _roll_for(book, character, name, terms, request.using)
    if request.using:
        raise Refusal("A level as the target takes the attribute's place. Leave out “using”.")
    name = rollable(book, character).get(mine) or mine[:60]
    if name == REACTION:
        raise Refusal("A reaction roll has no target. Give any bonus as the modifier.")
    return name, terms, _roll_at_level(book, character, name, level, terms)


def check_figures(book: Book, character: GurpsCharacter, request: Check) -> tuple[str, int]:
    """What is rolled, and the number to roll under, or else a reaction's modifier."""
    name, terms, success_roll = _prepare(book, character, request)
    # Beside a level, part of a name is rolled as it was typed.
    fitting = {full for _, full in rollable(book, character).matches(name)}
    name = fitting.pop() if len(fitting) == 1 else name
    return name, success_roll.target if success_roll else sum(amount for _, amount in terms)


def check(scene: GameScene, request: Check) -> None:
    character = scene[request.who]
    theirs = VERSUS.split(request.skill.strip(), maxsplit=1)[1:]
    if is_dead(character, stats_of(scene.book, character.build)):
        raise Refusal(f"{character.name} is dead.")
    name, terms, success_roll = _prepare(scene.book, character, request)
    if success_roll is None:
        _reaction(scene, character, request, terms, bool(theirs))
        return
    if character.unconscious and name not in ("HT", "Will", QUINTESSENCE):
        raise Refusal(
            f"{character.name} is unconscious, and can roll only HT, Will or Quintessence."
        )
    if request.targets:
        _contest(scene, character, success_roll, request, name, "".join(theirs))
    elif theirs:
        resisting = fold(theirs[0]) == fold(QUINTESSENCE)
        advice = " To resist what the GM describes, use /action name:Resist." * resisting
        raise Refusal(f"Name the opponent in “against” to make it a quick contest.{advice}")
    else:
        band = next((term for term, _ in terms if term in scene.book.difficulties), "")
        result = roll_and_announce(scene, character, success_roll, "check", band)
        if name == FRIGHT_CHECK and not result.success:
            roll_fright(scene, character, result)


def _reaction(
    scene: GameScene, character: GurpsCharacter, request: Check, terms: list[Term], versus: bool
) -> None:
    if request.using or versus:
        raise Refusal("A reaction roll takes only a modifier, and whoever reacts in “against”.")
    roll_reaction(scene, character, scene.other(request) if request.targets else None, terms)


def _read_target(book: Book, typed: str, terms: list[Term]) -> int | None:
    """The level to roll against, if the target is an unsigned number.

    A difficulty or a signed number is added to `terms` instead.
    """
    if not typed.strip():
        return None
    number = whole_number(typed)
    if number is None:
        terms.insert(0, difficulty_term(book, typed))
    elif abs(number) > MOST_MODIFIER:
        raise Refusal(f"A target can be at most {MOST_MODIFIER} either way.")
    elif number > 0 and "+" not in typed:
        return number
    else:
        terms.insert(0, ("difficulty", number))
    return None


def _find_skill(book: Book, character: GurpsCharacter, typed: str) -> str:
    names = rollable(book, character)
    if (exact := names.get(typed)) is not None:
        return exact
    if not names.matches(typed) and fold(typed):
        if trait := among("trait", character.build.other_traits).get(typed):
            raise Refusal(
                f"{trait} has no self-control number. Give it as the target, or have a GM keep it "
                f"with /character set field:Self-control value:{trait} 12."
            )
        try:
            names.find(typed)
        except Refusal as refusal:
            raise Refusal(
                f"{refusal} For a skill that is not on the sheet, check an attribute with a "
                "modifier, or give its level as the target."
            ) from None
    return names.find(typed)


def _roll_for(
    book: Book,
    character: GurpsCharacter,
    name: str,
    terms: list[Term],
    using: str = "",
    basis: str = "",
) -> SuccessRoll:
    """The roll for a named attribute, defence or skill.

    `basis` gives the default when a rival lacks the skill and the rulebook does not list it.
    """
    stats = stats_of(book, character.build)
    plain = stats.scores | {QUINTESSENCE: stats.quintessence}
    if name in SENSES and not find_entry(character.build.skills, name):
        plain[name] = stats.scores[SENSES[name]]
    if name in character.build.self_control and not find_entry(character.build.skills, name):
        plain[name] = character.build.self_control[name]
    if name == "DX":
        terms = [*terms, *attack_terms(book, character, melee=False)]
    if name in plain or name in DEFENCES:
        if using:
            raise Refusal(f"Only a skill can be rolled with another attribute, not {name}.")
        level = plain[name] if name in plain else getattr(stats, name.lower())
        if level is None or (name == "Parry" and not usable_hands(character)):
            raise Refusal(
                f"{character.name} has nothing ready to {name.lower()} with.", "Try Dodge."
            )
        return _roll_at_level(book, character, name, level, terms)._replace(base="base")
    if skill := find_entry(character.build.skills, name):
        basis, level = skill_basis(book, skill), stats.skills[skill.name]
    else:
        row = book.skill_row(name)
        basis = row.basis if row else basis
        level = stats.untrained(name, basis)
        if level is None and not character.npc:
            raise Refusal(f"{name} cannot be tried untrained. Learn it with /xp attempt.")
        # That an NPC lacks a skill is one of its figures.
        name, level = name if character.npc else f"{name} (untrained)", level or 0
    attribute = usual = basis.partition("/")[0]
    if using:
        attribute = Names("attribute", _ATTRIBUTES).find(using)
        if usual not in stats.scores:
            raise Refusal(f"{name} follows no attribute, so it cannot be rolled with another.")
        terms = [(f"for {attribute}", stats.scores[attribute] - stats.scores[usual]), *terms]
    if attribute == "DX":
        terms = [*terms, *attack_terms(book, character, melee=False)]
    return _roll_at_level(book, character, name, level, terms)


def _roll_at_level(
    book: Book, character: GurpsCharacter, name: str, level: int, terms: list[Term]
) -> SuccessRoll:
    kind = "defences" if name in DEFENCES else "resistance" if name == QUINTESSENCE else "checks"
    if name in DEFENCES and name.lower() == character.stance.all_out_defence:
        terms = [*terms, ("all-out", ALL_OUT_BONUS)]
    terms = [*terms, *condition_terms(book, character, kind)]
    if name in DEFENCES:
        terms += defence_terms(book, character, name.lower())
    if name == FRIGHT_CHECK:
        return SuccessRoll(name, level, terms, always_rolled=True).at_most(HIGHEST_FRIGHT_TARGET)
    return SuccessRoll(name, level, terms, kind != "checks")


def _contest(
    scene: GameScene,
    character: GurpsCharacter,
    success_roll: SuccessRoll,
    request: Check,
    name: str,
    typed: str,
) -> None:
    book = scene.book
    rival = scene.other(request, "A quick contest is against one other character.")
    # A player must not learn the names of an NPC's skills from how this is read.
    typed, number = _split_modifier(book, character if rival.npc else rival, typed)
    if typed:
        name = _rival_skill(scene, character, rival, typed)
    if is_dead(rival, stats_of(book, rival.build)) or (rival.unconscious and name != QUINTESSENCE):
        raise Refusal(f"{rival.name} is in no state to contest it. Make a plain check.")
    skill = find_entry(character.build.skills, name)
    if not skill and (name == REACTION or name in character.build.self_control):
        raise Refusal(f"{name} is not something that {rival.name} can roll in a contest.")
    basis = skill_basis(book, skill) if skill else USUAL_BASIS
    supernatural, secret = name == QUINTESSENCE and bool(typed), False
    if supernatural:
        other = free_resistance(scene, rival, [("", number)])
        secret, success_roll = limit_is_secret(success_roll, rival), limited_by(success_roll, other)
    else:
        other = _roll_for(book, rival, name, [("", number)], basis=basis)
    mine = roll(scene, character, "check", success_roll)
    with scene.events.outcome() as contest:
        show_roll(scene, character, success_roll, mine, character, secret=secret)
        if not supernatural:
            word, outcome = _roll_for_rival(scene, character, success_roll, mine, rival, other)
        elif mine.success:
            word = "Resisted" if resists(scene, character, rival, other, mine) else "Wins"
            outcome = Text("**{}**", word)
        else:
            word, outcome = "Fails", outcome_words(character, mine, secret=secret)
    headline = Text(
        "{}, {} against {}'s {}: {}", character, success_roll.name, rival, other.name, outcome
    )
    contest.lead(Attempt("checked", character, rival, success_roll.name, headline, reached=(word,)))


def _roll_for_rival(
    scene: GameScene,
    character: GurpsCharacter,
    success_roll: SuccessRoll,
    mine: RollResult,
    rival: GurpsCharacter,
    other: SuccessRoll,
) -> tuple[str, Arg]:
    """Make the rival's roll, and return how it went for `character`, in a word and in full."""
    theirs, secret = roll(scene, rival, "contest", other), character.npc or rival.npc
    show_roll(scene, rival, other, theirs, rival)
    chance = contest_chance(
        (success_roll.target, success_roll.always_rolled), (other.target, other.always_rolled)
    )
    scene.detail("{}", secret_if(secret, Text("Chance to win: {}", percent(chance))))
    if mine.contest_rank == theirs.contest_rank:
        return "Tie", Text("**Tie**")
    won = mine.contest_rank > theirs.contest_rank
    lead = (mine.margin - theirs.margin) * (1 if won else -1)
    by = Text(" by {}", lead) if lead > 0 and mine.total and theirs.total else ""
    word = "Wins" if won else "Loses"
    return word, Text("**{}**{}", word, secret_if(secret, by))


def _rival_skill(
    scene: GameScene, character: GurpsCharacter, rival: GurpsCharacter, typed: str
) -> str:
    """Find the skill that the rival rolls, without revealing an NPC's skills to a player."""
    if not rival.npc or scene.by_gm:
        theirs = rollable(scene.book, rival)
        return (theirs if theirs.matches(typed) else rollable(scene.book, character)).find(typed)
    exact = among("skill", (skill.name for skill in rival.build.skills)).get(typed)
    return exact or rollable(scene.book, character).find(typed)
