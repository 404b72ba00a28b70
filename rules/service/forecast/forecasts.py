"""A GM's forecast: which fight is meant, and what the plays came to."""

import re
import time
from collections.abc import Awaitable, Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from math import ceil
from typing import get_args

from rules.core.combat.fight import PLAYERS, Fight
from rules.core.forecast.plays import (
    MOST_ROUNDS,
    Fate,
    Handicap,
    Risk,
    Scenario,
    Tally,
    combined,
    forecast,
)
from rules.core.requests import AddNpcs
from rules.core.text.lists import names_with_commas, split_last, split_list
from rules.core.text.names import among
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined, plural
from rules.errors import Refusal
from rules.maths import percent
from rules.service import finding, suggestions
from rules.service.context import Context
from rules.service.suggestions import LabelledValue
from rules.service.worker import jobs

MOST_GROUPS = 10
MOST_WARNINGS = 3
MOST_CASTERS = 6
# Left of the worker's time, for it to hand in its last plays.
SPARE_SECONDS = 0.25
# Fewer plays than this are not worth starting another process for.
FEWEST_EACH = 50
_COUNTED = re.compile(r"\s*(?:([0-9]{1,6})(?:\s*[x×])?\s+)?(.*)", re.DOTALL | re.IGNORECASE)
_COUNT_AFTER = re.compile(r"(.*\S)(?: x| ?×) ?([0-9]{1,6})", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:an?|one|the)\s+", re.IGNORECASE)


def _counted(typed: str) -> tuple[str, str]:
    match = _COUNTED.fullmatch(typed)
    assert match
    return match[1] or "", match[2].strip()


def template_names(context: Context) -> Iterator[str]:
    scene = context.scene()
    yield from names_with_commas(scene.book)
    yield from (saved.name for saved in scene.saved)


def groups_of(
    template: str, count: int | None, figures: str, more: str, names: Iterable[str] = ()
) -> list[AddNpcs]:
    """`more` is a list such as `2 Orc, Bear`, in which `names` keep their commas."""
    groups = []
    if template or figures:
        name = "" if template else "Foe"
        groups.append(AddNpcs(template=template, name=name, count=count or 1, figures=figures))
    elif count:
        raise Refusal("Say what to count: name a template, or give figures.")
    names = list(names)
    for number, name in map(_counted, split_list(more, names)):
        if among("template", names).get(name) is None:
            if not number and (after := _COUNT_AFTER.fullmatch(name)):
                name, number = after.groups()
            name = _ARTICLE.sub("", name)
        if not int(number or 1) or not name:
            raise Refusal("List further foes with a number before each name: 2 Orc, 1 Bear.")
        groups.append(AddNpcs(template=name, count=int(number or 1)))
    if len(groups) > MOST_GROUPS:
        raise Refusal(f"A forecast can add at most {MOST_GROUPS} groups.")
    return groups


def suggest_groups(context: Context, typed: str) -> list[LabelledValue]:
    # Each name goes with each count that was typed, since a count starts its part.
    counts = ["", *(f"{count} " for count in set(re.findall("[0-9]+", typed)[-2:]))]
    names = [count + name for name in template_names(context) for count in counts]
    head, last = split_last(typed, names if context.is_gm else ())
    number, name = _counted(f"{last} " if last.strip().isdecimal() else last)
    start = head + f"{number} " * bool(number)
    found = suggestions.npc_templates(context, name) if context.is_gm else []
    return [(start + value, start + value) for _, value in found]


def scenario(context: Context, groups: Sequence[AddNpcs], afresh: bool) -> Scenario:
    """The party stands in if nobody has yet joined to face the NPCs."""
    context.require_gm("make a forecast")
    scene = context.scene()
    fight = context.fight if context.fight and not afresh else Fight(0, context.system.key, 0)
    if not (fight.combatants or groups):
        raise Refusal(
            "There are no foes to forecast. Name a template and a count to try them against the "
            "party, or add NPCs to a fight with /init add."
        )
    sides = {combatant.side for combatant in fight.combatants.values()}
    joining = finding.whole_party(context) if PLAYERS not in sides and len(sides) < 2 else []
    party = [character.id for character in joining if character.id not in fight.combatants]
    characters = {who: context.characters[who] for who in (*fight.combatants, *party)}
    saved = scene.saved if groups else ()
    return Scenario(
        context.system, scene.book, characters, fight, party, groups, context.options, saved
    )


async def run(
    user: int, proposed: Scenario, plays: int, progress: Callable[[int], Awaitable[None]]
) -> Tally:
    """`progress` is told how many plays are done."""
    until = time.time() + jobs.MOST_SECONDS - SPARE_SECONDS
    hands = min(jobs.hands_free(), max(plays // FEWEST_EACH, 1))
    parts = [partial(forecast, proposed, (plays + n) // hands, until) for n in range(hands)]
    tallies = await jobs.run(
        user,
        parts,
        "Try it with fewer combatants.",
        lambda so_far: progress(sum(tally.plays for tally in so_far)),
    )
    return combined(tallies)


def page(proposed: Scenario, tally: Tally, wanted: int) -> Page:
    def share(count: int) -> str:
        return percent(Fraction(count, tally.plays))

    whose = "" if tally.side == PLAYERS else f" for {tally.side}"
    margin = ceil(tally.margin * 1000) / 10
    lines: list[Arg] = [Text("**Victory{} {}** ± {} points", whose, share(tally.won), margin)]
    undecided = f"Undecided after {MOST_ROUNDS} Rounds {share(tally.undecided)}"
    lines.append(joined([f"Defeat {share(tally.lost)}", undecided if tally.undecided else ""]))
    if tally.lengths:
        short, usual, long = map(tally.length, (10, 50, 90))
        spread = f" (usually {short} to {long})" if short != long else ""
        now = ", counting this one" if proposed.fight.round else ""
        lines.append(Text("About **{}**{}{}", plural(usual, "Round"), spread, now))
    lines.append(f"A death among {tally.side}: {share(tally.plays_with_death)}")
    sides = dict.fromkeys([tally.side, *(fate.side for fate in tally.fates.values())])
    sections = [Section(side, list(_risk_lines(tally, side))) for side in sides]
    stopped = f", all that fitted in {jobs.MOST_SECONDS} seconds" if tally.plays < wanted else ""
    start = f"from Round {proposed.fight.round}" if proposed.fight.round else "from the start"
    played = f"{tally.plays:,} {'play' if tally.plays == 1 else 'plays'} {start}{stopped}."
    lines.append(Text("*{} The ± holds 19 times in 20.*", played))
    sections += [
        Section("Watch out", list(_warnings(tally))),
        Section(
            "Tactics assumed",
            [Text("• {}", line) for line in _tactics(tally, mapped=proposed.fight.map is not None)],
        ),
    ]
    return Page("Forecast", lines, sections)


def _grouped(fates: Sequence[Fate]) -> Iterator[tuple[str, list[Fate]]]:
    groups: dict[tuple[str, str], list[Fate]] = {}
    for fate in fates:
        groups.setdefault((fate.group, "" if fate.group else fate.name), []).append(fate)
    for (group, _), members in groups.items():
        yield f"{group} ×{len(members)}" if len(members) > 1 else members[0].name, members


def risks(tally: Tally, side: str) -> Iterator[Risk]:
    for name, members in _grouped([fate for fate in tally.fates.values() if fate.side == side]):
        chances = tally.plays * len(members)
        dead = Fraction(sum(fate.dead for fate in members), chances)
        down = Fraction(sum(fate.down for fate in members), chances)
        yield Risk(name, dead, down, several=len(members) > 1)


def _risk_lines(tally: Tally, side: str) -> Iterator[Arg]:
    for risk in risks(tally, side):
        dead, down = percent(risk.dead), percent(risk.down)
        yield Text("{}: {}dies **{}** · down {}", risk.name, "each " * risk.several, dead, down)


def _warnings(tally: Tally) -> Iterator[Arg]:
    """Someone who stands idle, does no damage or leaves a power unused skews the forecast."""
    for handicap in get_args(Handicap):
        often = [f for f in tally.fates.values() if 4 * f.handicaps[handicap] >= tally.plays]
        for name, members in list(_grouped(often))[:MOST_WARNINGS]:
            yield _warning(handicap, name, members[0].causes[handicap])
    if unused := _with_powers(tally, casts=False):
        yield Text(
            "These could cast, but attack with a weapon here: {}. To forecast the power, give "
            "it as repeating `/orders`.",
            unused,
        )


def _warning(handicap: Handicap, name: str, cause: str) -> Text:
    if handicap == "idle":
        return Text("{} often had to pass: {}", name, cause)
    return Text(
        "{} did no damage with {}, as it is rolled by hand, so these figures understate "
        "them. To forecast another weapon, name it in repeating `/orders`.",
        name,
        cause,
    )


def _with_powers(tally: Tally, *, casts: bool) -> str:
    """Those with a power that does damage who do, or do not, cast it: `Adept ×2 (Mind Lance)`."""
    fates = [fate for fate in tally.fates.values() if fate.power and fate.casts == casts]
    named = [
        f"{name} ({power})"
        for power in dict.fromkeys(fate.power for fate in fates)
        for name, _ in _grouped([fate for fate in fates if fate.power == power])
    ]
    more = len(named) - MOST_CASTERS
    return ", ".join(named[:MOST_CASTERS]) + (f" and {more} more" if more > 0 else "")


def _tactics(tally: Tally, *, mapped: bool) -> list[str]:
    ordered = [name for name, _ in _grouped([f for f in tally.fates.values() if f.ordered])]
    casting = _with_powers(tally, casts=True)
    who = "The rest attack" if ordered or casting else "Everyone attacks"
    whom = "the nearest foe on the map" if mapped else "one foe at a time, picked at random"
    return [
        *([f"Following their orders: {', '.join(ordered)}."] if ordered else []),
        *([f"Casting while they can pay, then fighting on: {casting}."] if casting else []),
        f"{who} {whom}, with their last or usual weapon.",
        f"No {'other ' * bool(casting)}spell or power is used without orders.",
        "Standing defences. No Luck, healing, hiding or flight"
        + (" unless ordered." if ordered else "."),
        "The fallen are left alone. Deaths after the fight are not counted.",
    ]
