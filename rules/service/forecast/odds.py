"""The odds of a check or an attack: what is meant, what the caller may learn, and the wording."""

import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from dataclasses import replace as changed
from fractions import Fraction
from functools import partial
from math import ceil, sqrt

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import mentioned
from rules.core.combat.turns import condition
from rules.core.events.kinds import FAILURE, SUCCESS
from rules.core.forecast import trials
from rules.core.forecast.trials import Findings, Harm, Trial
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.mechanics.inline_rolls import with_typed_target
from rules.core.requests import Attack, Check
from rules.core.scene import Scene
from rules.core.tape import Tape
from rules.core.text.names import fold
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.maths import half_up, percent
from rules.service import finding, suggestions
from rules.service.context import Context
from rules.service.homebrew.books import built_in
from rules.service.suggestions import LabelledValue
from rules.service.worker import jobs
from rules.systems import SYSTEMS

ATTACK = "attack"
MOST_TARGETS = 10
# Left of the worker's time, for it to hand in what it has.
SPARE_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Asked:
    """The options of `/odds`, as typed. `what` is a skill, a weapon or the word “attack”."""

    what: str
    target: str = ""
    modifier: str = ""
    against: str = ""
    using: str = ""
    weapon: str = ""
    mode: str = ""
    range: str = ""
    character: str = ""


@dataclass(frozen=True, slots=True)
class Prepared:
    """`stand_ins` are the characters whose real figures the trial does not hold."""

    asked: Asked
    trial: Trial
    stand_ins: frozenset[int]


def prepare(context: Context, asked: Asked, actor: Character | None = None) -> Prepared:
    """By DM, `actor` is one of the caller's own. On a server it is found as the command would."""
    attack = _is_attack(context, asked)
    actor = actor or (finding.acting if attack else finding.controlled)(context, asked.character)
    context.require_control(actor)
    named = asked.target if attack else asked.against
    if named and context.caller.dm:
        raise Refusal("Name other characters in your game's channel. Here, leave them out.")
    if attack and (square := finding.square_named(context, named)):
        targets = [_standing_at(context, square)]
    else:
        targets = finding.targets_of(context, actor, named) if named else []
    if len(targets) > MOST_TARGETS:
        raise Refusal(f"Odds can cover at most {MOST_TARGETS} targets at once.")
    for character in () if context.caller.dm else (actor, *targets):
        finding.require_system(context, character)
    request = _attack(asked) if attack else _check(context, asked, targets)
    if isinstance(request, Check):
        asked = changed(asked, target=request.target, modifier=request.modifier)
    prepared = _prepared(context, asked, request, actor, targets)
    trials.try_once(prepared.trial)
    return prepared


def _standing_at(context: Context, typed: str) -> Character:
    """Whoever the caller can see on a square, since the odds are of harming somebody."""
    scene = context.scene()
    square = maps.squares.read_square(maps.survey.current_map(scene), typed)
    there = [c for c in finding.fighters(context) if distances.square_of(scene, c) == square]
    if not there:
        raise Refusal(f"Nobody is in sight at {square.name}. For odds, name someone you can see.")
    return min(there, key=lambda c: condition(scene, c).down)


def _means_attack(typed: str) -> bool:
    """Its first three letters are enough, ahead of any skill with the word in its name."""
    return len(fold(typed)) >= 3 and ATTACK.startswith(fold(typed))


def _is_attack(context: Context, asked: Asked) -> bool:
    if _means_attack(asked.what) or asked.weapon or asked.mode or asked.range:
        return True
    if asked.against or asked.using:
        return False
    if not any(map(str.isalpha, asked.target)):
        return bool(mentioned(asked.target))
    given = {"skill": asked.what, "character": asked.character}
    difficulties = suggestions.from_system(context, "", given, "target")
    if any(fold(asked.target) in map(fold, pair) for pair in difficulties):
        return False
    try:
        finding.several(context, asked.target)
    except Refusal:
        return False
    return True


def _attack(asked: Asked) -> Attack:
    if asked.against or asked.using:
        raise Refusal("“against” and “using” are for a skill. Name whom to attack in “target”.")
    weapon = "" if _means_attack(asked.what) else asked.what
    if weapon and asked.weapon:
        raise Refusal("“weapon” is for an attack, as in /odds attack. Leave it out for a skill.")
    return Attack(
        weapon=weapon or asked.weapon, mode=asked.mode, range=asked.range, modifier=asked.modifier
    )


def _check(context: Context, asked: Asked, rivals: Sequence[Character]) -> Check:
    if not context.is_gm and any(rival.npc for rival in rivals):
        raise Refusal(
            "The odds of a contest would give away an NPC's figures, so only a GM can see them. "
            "Leave out “against” for the odds of your own roll."
        )
    check = Check(skill=asked.what, target=asked.target, modifier=asked.modifier, using=asked.using)
    return check if rivals else with_typed_target(check)


def _prepared(
    context: Context,
    asked: Asked,
    request: Check | Attack,
    actor: Character,
    targets: Sequence[Character],
) -> Prepared:
    """A player's trial is given nothing secret, so nothing secret can come out of it."""
    system = SYSTEMS[actor.system]
    scene, fight = context.scene(system), None if context.caller.dm else context.fight
    attack = isinstance(request, Attack)
    for target in targets if attack else ():
        if condition(scene, target).dead:
            raise Refusal(f"{target.name} is already dead.")
    present = [actor, *targets]
    involved = {c.id for c in present}
    fighting = fight and all(finding.is_seen_fighting(context, c) for c in present)
    if fight and fighting and (targets or not attack):
        # A stand-in is on its feet, so one for a fallen bystander would bar the way.
        present = [
            c
            for c in finding.fighters(context)
            if context.is_gm or c.id in involved or not (c.npc and condition(scene, c).down)
        ]
        fight = replace(fight, combatants={c.id: fight.combatants[c.id] for c in present})
        if not context.is_gm:
            fight = distances.as_players_know(fight)
    else:
        fight = None
    unknown = {c.id: c.name for c in present if c.npc and not context.is_gm}
    ids = [target.id for target in targets]
    if attack and not ids:
        ids = [actor.id + 1]
        unknown[ids[0]] = "an ordinary foe"
    characters = {
        c.id: replace(
            c,
            # Whoever moves plans no way round a bystander whom they do not know of.
            hidden=c.hidden and not (actor.hidden or c.id in involved),
            defence="best" if c.defence == "ask" else c.defence,
        )
        for c in present
    }
    if unknown:
        # From the book as printed, since a server's own version of a template is the GM's secret.
        maker = Scene(system, built_in(system), {}, Tape(SeededSource(0)), new_id=int, by_gm=True)
        plain = system.from_template(maker, system.plain_npc, npc=True)
        for who, name in unknown.items():
            characters[who] = replace(plain, id=who, name=name, npc=True, defence="none")
    request = replace(request, who=actor.id, targets=tuple(ids))
    trial = Trial(system, scene.book, characters, request, fight, scene.options, context.is_gm)
    if attack:
        waited = trial.scene(SeededSource(0))
        trials.on_their_turn(waited, actor.id)
        trial = changed(trial, characters={n: waited[n] for n in characters}, fight=waited.fight)
    return Prepared(asked, trial, frozenset(unknown))


async def work_out(user: int, prepared: Prepared) -> Page:
    until = time.time() + jobs.MOST_SECONDS - SPARE_SECONDS
    job = partial(trials.findings, prepared.trial, until)
    [found] = await jobs.run(user, [job], "Try it with fewer targets.")
    return page(prepared, found)


def page(prepared: Prepared, found: Findings) -> Page:
    trial, asked = prepared.trial, prepared.asked
    actor = trial.characters[trial.request.who]
    targets = [trial.characters[who] for who in trial.request.targets]
    notes = [_how_sure(found)]
    if isinstance(trial.request, Check):
        against = joined(targets, ", ") if targets else asked.target
        heading = Text("{}, {}{}", actor, found.what, against and Text(" against {}", against))
        sections = [Section("", list(_results(found)))]
    else:
        weapon = found.what and Text(" with {}", found.what)
        heading = Text("{} attacks {}{}", actor, joined(targets, ", "), weapon)
        sections = [
            Section(
                target.name if targets[1:] else "",
                list(_harm(found, found.harm[target.id], target.id in prepared.stand_ins)),
            )
            for target in targets
        ]
        if asked.target and prepared.stand_ins & set(trial.request.targets):
            # However well they are worked out, they are not exact for the real foe.
            notes = notes if found.sampled else []
            notes.append(
                "An NPC's defence, armour and health are the GM's secret, so this is for an "
                "ordinary, unhurt foe who does not defend. No effect on them is counted."
            )
    options = {"mode": asked.mode, "range": asked.range, "modifier": asked.modifier}
    given = [f"{name}: {typed}" for name, typed in options.items() if typed]
    lines: list[Arg] = [heading, *([Text("-# {}", joined(given))] if given else [])]
    return Page("Odds", lines, [*sections, Section("", [Text("-# {}", note) for note in notes])])


def _how_sure(found: Findings) -> str:
    if not found.sampled:
        return "These chances are exact."
    # The widest that a 95% interval can be.
    margin = ceil(98 / sqrt(found.sampled))
    return f"An estimate from {found.sampled:,} trial rolls, good to about {margin} points."


def _chance(found: Findings, weight: Fraction) -> str:
    chance = weight / found.weight
    if not found.sampled:
        return percent(chance)
    whole = half_up(100 * chance)
    return "under 1%" if whole < 1 else "over 99%" if whole > 99 else f"about {whole}%"


def _results(found: Findings) -> Iterator[Arg]:
    """Success and Failure come first, even with no chance. The rest follow by likelihood."""
    reached = found.reached
    results = sorted(reached, key=lambda result: -reached[result])
    if SUCCESS in reached or FAILURE in reached:
        results = list(dict.fromkeys([SUCCESS, FAILURE, *results]))
    if not results:
        yield "No roll is good enough for any named difficulty."
    for result in results:
        yield Text("{}: **{}**", result, _chance(found, reached.get(result, Fraction(0))))


def _harm(found: Findings, harm: Harm, stand_in: bool) -> Iterator[Arg]:
    hits = "Hits, if they do not defend" if stand_in else "Hits"
    yield Text("{}: **{}**", hits, _chance(found, harm.hit))
    if harm.defended:
        yield Text("Stopped by their defence: **{}**", _chance(found, harm.defended))
    if misses := found.weight - harm.hit - harm.defended:
        yield Text("Misses: **{}**", _chance(found, misses))
    if any(harm.damage):
        mean = sum((damage * weight for damage, weight in harm.damage.items()), Fraction(0))
        least, most = min(harm.damage), max(harm.damage)
        spread = f" ({least:,} to {most:,})" if least < most and not found.sampled else ""
        yield Text("Average hit: **{}** damage before armour{}", _mean(mean, harm), spread)
    if stand_in or not harm.hit:
        return
    lost = [
        Text("**{}** {}", _mean(total, harm), unit) for unit, total in harm.lost.items() if total
    ]
    unharmed = "no harm"
    if harm.states:
        unharmed += f" at once, but it can leave them {' and '.join(sorted(harm.states))}"
    yield Text("After armour: {}", joined(lost, ", ") if lost else unharmed)
    if harm.down:
        yield Text("Puts them out of the fight: **{}**", _chance(found, harm.down))
    if harm.dead:
        yield Text("Kills them: **{}**", _chance(found, harm.dead))


def _mean(total: Fraction, harm: Harm) -> str:
    whole, tenth = divmod(half_up(10 * total / harm.hit), 10)
    return f"{whole:,}.{tenth}".removesuffix(".0")


def suggest_what(context: Context, typed: str, given: Mapping[str, str]) -> list[LabelledValue]:
    """What was typed comes first, or sending would pick something else in its place."""
    found = suggestions.macros(context, typed)
    if ATTACK.startswith(fold(typed)):
        found.append((ATTACK, ATTACK))
    if not (context.caller.dm or typed[:1].isdigit()):
        found += suggestions.from_system(context, typed, given, "skill")
    return [(typed, typed), *found] if found and typed.strip() else found


def suggest_target(context: Context, typed: str, given: Mapping[str, str]) -> list[LabelledValue]:
    if context.caller.dm or typed.lstrip("-").isdigit():
        return []
    if _names_an_attack(given):
        return suggestions.people(context, typed, "target", groups=True)
    return suggestions.from_system(context, typed, _as_check(given), "target")


def suggest_modifier(context: Context, typed: str, given: Mapping[str, str]) -> list[LabelledValue]:
    if _names_an_attack(given):
        return suggestions.from_system(context, typed, given, "attack modifier")
    return suggestions.from_system(context, typed, _as_check(given), "check modifier")


def suggest_using(context: Context, typed: str, given: Mapping[str, str]) -> list[LabelledValue]:
    return suggestions.from_system(context, typed, _as_check(given), "using")


def _names_an_attack(given: Mapping[str, str]) -> bool:
    return _means_attack(given.get("dice", "")) or bool({"weapon", "mode", "range"} & set(given))


def _as_check(given: Mapping[str, str]) -> Mapping[str, str]:
    return {**given, "skill": given.get("dice", "")}
