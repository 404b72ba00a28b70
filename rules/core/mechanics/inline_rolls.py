"""The rolls that are written into a post, such as `[[Stealth vs 13]]` and `[[2d6]]`."""

import re
from collections.abc import Iterable

from msgspec.structs import replace

from rules import dice
from rules.core.character.model import Character
from rules.core.game import labelled
from rules.core.requests import Check, InlineRolls, whole_number
from rules.core.scene import AnyScene
from rules.core.tape import RollerDice
from rules.core.text.names import Names, among
from rules.core.text.render import Code, Text, rolled, secret_if, verdict
from rules.errors import Refusal

MOST_ROLLS = 10
MOST_WORDS_OF_SKILL = 6
TOO_MANY = f"A post can have at most {MOST_ROLLS} rolls."
_DICE = re.compile(r"[\d(+-]|d(?:[\d%]|f\b)", re.IGNORECASE)
_CHECK = re.compile(
    r"(?P<skill>.+?) ?(?P<modifier>[+−-]\d+%?)?"
    r"(?:(?: |(?<=\d))(?:vs?\.?|versus|against)(?: |(?=\d))(?P<target>.+))?",
    re.IGNORECASE,
)
_FIGURES = re.compile(r",? ?[+−-]\d.*")


def check_in(typed: str) -> Check | None:
    """The check that `Stealth +2 vs 13` asks for, or None if the text is dice."""
    if _DICE.match(typed):
        return None
    if not (found := _CHECK.fullmatch(typed)):
        raise Refusal("Put a skill or dice between the brackets, as in [[2d6]].")
    skill, modifier, target = found.groups("")
    return Check(skill=skill, modifier=modifier, target=target)


def with_typed_target(check: Check) -> Check:
    """A command's check, reading a `skill` such as `Stealth +2 vs 13` as a post would."""
    found = _CHECK.fullmatch(check.skill.strip())
    if check.target or not found or whole_number(found["target"] or "") is None:
        return check
    modifier = ", ".join(filter(None, [check.modifier, found["modifier"]]))
    return replace(check, skill=found["skill"], target=found["target"], modifier=modifier)


def checks_meant(scene: AnyScene, roller: Character, rolls: Iterable[str]) -> list[Check]:
    """The checks among a post's rolls, with any words after a skill's name as its modifier."""
    checks = (replace(check, who=roller.id) for check in map(check_in, rolls) if check)
    return [_with_words_as_modifier(scene, check) or check for check in checks]


def shown_as(typed: str, roller: Character) -> str:
    """What the text calls a roll. It never holds free text, nor an NPC's figures."""
    if check := check_in(typed):
        skill = _FIGURES.sub("", check.skill)
        return "check" if roller.hidden else skill if roller.npc else typed
    plain = re.fullmatch(r"[\d*/+-]*d[\d%]*(?: ?[*/+-] ?\d*d?\d+)*", typed, re.IGNORECASE)
    return typed if plain and not roller.npc else "dice"


def skill_in_full(scene: AnyScene, character: Character, typed: str) -> str:
    """The skill's own name, where a part of it was typed."""
    matches = _skills_like(scene, character, typed).matches(typed)
    return matches[0][0] if len(matches) == 1 else typed


def _skills_like(scene: AnyScene, character: Character, typed: str) -> Names[str]:
    offered = scene.system.suggest(scene, "skill", character, typed, {})
    return among("", (value for _, value in map(labelled, offered)))


def roll_all(scene: AnyScene, request: InlineRolls) -> None:
    made = 0
    for typed in request.rolls:
        if check := check_in(typed):
            _check_as_meant(scene, replace(check, who=request.who))
            made += 1
        else:
            made += _dice(scene, scene[request.who], typed)
        if made > MOST_ROLLS:
            raise Refusal(TOO_MANY)


def _check_as_meant(scene: AnyScene, check: Check) -> None:
    """Roll a check. If what was typed is no skill, words after a skill's name are its modifier."""
    mark = scene.mark()
    try:
        _check(scene, check)
    except Refusal:
        if (split := _with_words_as_modifier(scene, check)) is None:
            raise
        scene.rewind(mark)
        _check(scene, split)


def _with_words_as_modifier(scene: AnyScene, check: Check) -> Check | None:
    words = check.skill.split()
    for length in range(min(len(words), MOST_WORDS_OF_SKILL), 0, -1):
        skill = " ".join(words[:length]).removesuffix(",")
        if _skills_like(scene, scene[check.who], skill).get(skill):
            rest = " ".join(words[length:])
            modifier = ", ".join(filter(None, [rest, check.modifier]))
            return replace(check, skill=skill, modifier=modifier) if rest else None
    return None


def _check(scene: AnyScene, check: Check) -> None:
    check = scene.system.plain_check(scene.book, scene[check.who], check)
    modifier = scene.corrections.late_modifier(scene[check.who], check.modifier, check.noun, ())
    luck, first = scene.luck, len(scene.luck.open)
    try:
        scene.system.rules[Check](scene, replace(check, modifier=modifier))
    except Refusal as refusal:
        if f"“{check.target}”" not in str(refusal):
            raise
        raise Refusal(
            f"“{check.target}” is not a number or a difficulty for {check.skill}. For a contest "
            "with someone, use /check with against."
        ) from None
    if luck.open[first:] and not scene[check.who].npc:
        # A post can have several checks, which the choice of where to spend Luck must tell apart.
        skill = skill_in_full(scene, scene[check.who], check.skill)
        luck.open[first:] = [
            replace(point, label=f"{skill} check") if point.label == "check" else point
            for point in luck.open[first:]
        ]


def _dice(scene: AnyScene, roller: Character, typed: str) -> int:
    """Roll and tell the table. Returns how many totals there were."""
    drawn = len(scene.tape.drawn)
    result = dice.roll(typed, RollerDice(scene.tape, roller.id, "post"), scene.system.dialect)
    if len(scene.tape.drawn) == drawn:
        raise Refusal(f"“{typed}” rolls no dice. Write a skill or dice, as in [[2d6]].")
    if re.match(r"(vs?|versus|against)(\b|\d)", result.comment, re.IGNORECASE):
        raise Refusal("To compare dice with a number, write [[2d6>=7]] or [[3d6<=12]].")
    for throw in result.throws:
        total = rolled(throw.working, throw.total, secret=roller.npc)
        if throw.success is not None:
            against = secret_if(roller.npc, Text(" ({})", Code(throw.against)))
            total = Text("{}: {}{}", total, verdict(throw.success), against)
        if comment := throw.heading or result.comment:
            total = Text("{} for “{}”", total, comment)
        scene.say("🎲 {} rolls {}{}", roller, secret_if(roller.npc, "", "the dice "), total)
    return len(result.throws)
