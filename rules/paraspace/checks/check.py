"""Skill checks and contests (ParaSpace, pp. 6-7)."""

from dataclasses import replace
from fractions import Fraction

from rules.core.combat import turns
from rules.core.events.kinds import Attempt, results_of
from rules.core.requests import Check, whole_number
from rules.core.text.names import Names, among, fold
from rules.core.text.render import Arg, Text, joined, secret_if, verdict
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.skills import Opposition, Skill
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.skills import SCORES
from rules.paraspace.character.stats import stats_of
from rules.paraspace.checks.modifiers import with_modifiers
from rules.paraspace.checks.roll import (
    MAGIC_RESISTANCE,
    OTHER_ROLLS,
    PARRY,
    PreparedRoll,
    by_margin,
    find_roll,
    manipulation_roll,
    with_chance,
)

HIGHEST_TN = 1000


def named_targets(book: Book, row: Skill | None) -> dict[str, int]:
    tasks = {task.name: task.tn for task in row.tasks} if row else {}
    return tasks | {step.name: step.tn for step in book.difficulties}


def _prepare(book: Book, character: ParaSpaceCharacter, request: Check) -> PreparedRoll:
    using = SCORES.find(request.using) if request.using else ""
    prepared = find_roll(book, character, request.skill, using)
    if using and prepared.manipulation != using:
        raise Refusal(f"{prepared.name} cannot be rolled with {using}. Leave out “using”.")
    return with_modifiers(book, character, prepared, request.modifier)


def check_figures(book: Book, character: ParaSpaceCharacter, request: Check) -> tuple[str, object]:
    """What is rolled, and its Manipulation, bonus, die and TN."""
    prepared = _prepare(book, character, request)
    tn = _target_number(book, prepared, request.target)[0] if request.target else None
    return prepared.name, (prepared.manipulation, prepared.bonus.total, prepared.divisor, tn)


def check(scene: GameScene, request: Check) -> None:
    book, character = scene.book, scene[request.who]
    _require_awake(scene, character)
    prepared = _prepare(book, character, request)
    if request.targets:
        _contest(scene, character, prepared, request)
        return
    if not request.target:
        result = prepared.roll(scene, character, "check")
        met = [step for step in book.difficulties if step.tn <= result.total]
        best = max(met, key=lambda step: step.tn, default=None)
        enough = f", enough for {best.name} ({best.tn})" if best else ""
        line = Text(
            "{}, {}: **{}**{}", character, _title(character, prepared), result.total, enough
        )
        reached = tuple(f"{step.name} ({step.tn})" for step in met)
        scene.record(Attempt("checked", character, None, prepared.name, line, reached=reached))
        scene.detail("{}", result.shown)
        return
    tn, label = _target_number(book, prepared, request.target)
    against_tn(scene, character, prepared, tn, label)


def against_tn(
    scene: GameScene,
    character: ParaSpaceCharacter,
    prepared: PreparedRoll,
    tn: int,
    label: Arg = "",
) -> int:
    """Roll, tell the table, and return the margin, which is negative for a failure."""
    result = prepared.roll(scene, character, "check")
    margin = result.total - tn
    chance = prepared.chance(scene.book, character, tn)
    target = Text("{} ({})", label, tn) if label else tn
    line = Text(
        "{}, {} against {}: {}", character, _title(character, prepared), target, by_margin(margin)
    )
    reached = results_of(margin >= 0)
    scene.record(Attempt("checked", character, None, prepared.name, line, reached=reached))
    scene.detail("{}", with_chance(character, chance, result.shown))
    return margin


def _title(character: ParaSpaceCharacter, prepared: PreparedRoll) -> Arg:
    if prepared.skilled:
        return prepared.name
    return secret_if(character.npc, f"{prepared.name} (unskilled)", prepared.name)


def _require_awake(scene: GameScene, character: ParaSpaceCharacter) -> None:
    state = turns.condition(scene, character)
    if state.dead or not (state.can_act or scene.by_gm):
        raise Refusal(f"{character.name} cannot roll: {state.words}.")


def _target_number(book: Book, prepared: PreparedRoll, typed: str) -> tuple[int, str]:
    tn = whole_number(typed.strip().lower().removeprefix("tn"))
    if tn is None:
        named = named_targets(book, prepared.row)
        name = among("difficulty or task", named).find(typed)
        return named[name], name
    if not 0 <= tn <= HIGHEST_TN:
        raise Refusal(f"A TN is from 0 to {HIGHEST_TN:,}.")
    return tn, ""


def _contest(
    scene: GameScene, character: ParaSpaceCharacter, prepared: PreparedRoll, request: Check
) -> None:
    book, other = scene.book, scene.other(request, "A contest is against one other character.")
    spotting = effect_kinds.SPOTTING.get(prepared.name, "")
    if not request.target and (tn := stats_of(book, other).modifiers.on(spotting)) > 0:
        against_tn(scene, character, prepared, tn, Text("{}'s cover", other))
        return
    unmoving = OTHER_ROLLS.get(fold(request.target)) in (MAGIC_RESISTANCE, "MND")
    if not (unmoving or turns.can_act(scene, other)):
        raise Refusal(f"{other.name} is in no state to resist. Roll against a TN instead.")
    reply = _opponents_roll(book, prepared, other, request.target)
    tie = prepared.row.tie if prepared.row else "wins"
    if reply.name in (MAGIC_RESISTANCE, "Dodge", PARRY) and reply.name != prepared.name:
        tie = "loses"
    mine = prepared.roll(scene, character, "check", other)
    theirs = reply.roll(scene, other, "opposing roll", character)
    margin = mine.total - theirs.total
    least = 0 if tie == "wins" else 1
    wins = sum(
        ours - against >= least
        for ours in prepared.outcomes(book, character)
        for against in reply.outcomes(book, other)
    )
    ties = {"wins": "Success", "loses": "Failure", "draws": "Draw"}
    tied = Text("**Draw** on a tie") if tie == "draws" else verdict(tie == "wins", "on a tie")
    told = by_margin(margin) if margin else tied
    line = Text("{}, {} against {}: {}", character, _title(character, prepared), other, told)
    reached = results_of(margin > 0) if margin else (ties[tie],)
    scene.record(Attempt("checked", character, other, prepared.name, line, reached=reached))
    chance = secret_if(character.npc or other.npc, f"{percent(Fraction(wins, 100))} chance")
    scene.detail("{}", joined([chance, mine.shown]))
    scene.detail("{}, {} {}", other, reply.name, theirs.shown)


def _opponents_roll(
    book: Book, prepared: PreparedRoll, other: ParaSpaceCharacter, typed: str
) -> PreparedRoll:
    """The opponent's roll: the one named, else their best listed one, else the same skill."""
    ways = [_opposing(book, other, way) for way in prepared.row.opposed_by] if prepared.row else []
    if whole_number(typed) is not None:
        raise Refusal(
            "In a contest the other's Result is the TN. Leave out target, or name a skill."
        )
    if typed:
        listed = Names("skill", ((way.name, way) for way in ways))
        named = find_roll(book, other, typed)
        return listed.get(named.name) or named
    if prepared.row and prepared.row.magic:
        return find_roll(book, other, MAGIC_RESISTANCE)
    ways = ways or [find_roll(book, other, prepared.name)]
    return max(ways, key=lambda way: sum(way.outcomes(book, other)))


def _opposing(book: Book, character: ParaSpaceCharacter, way: Opposition) -> PreparedRoll:
    if way.skill:
        prepared = find_roll(book, character, way.skill, way.manipulation or "")
    else:
        prepared = manipulation_roll(book, character, way.manipulation or "")
    return replace(prepared, divisor=way.divisor or prepared.divisor)
