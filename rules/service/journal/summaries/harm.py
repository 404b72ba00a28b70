"""All the harm and healing that some characters had, added up by cause.

The figures come from facts and not from lines' words, so no rule can leave any out.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.events.facts import Fact
from rules.core.text import marks
from rules.core.text.render import escape
from rules.service.journal.lines import Line
from rules.service.journal.summaries.parts import (
    FATES,
    Attacks,
    Kept,
    NamesShown,
    fates_in,
    gained_words,
    with_and,
)
from rules.service.journal.summaries.summary import Summary, doer_of, is_care_of

# For a kind of harm such as injury, and for a pool such as FP, which has a capital.
_VERBS = {"damaged": ("takes", "loses"), "healed": ("heals", "regains")}


@dataclass(slots=True)
class _Sum:
    """One character's harm, or healing, from one cause."""

    # By unit.
    amounts: Counter[str] = field(default_factory=Counter)
    # Whether each condition that came or went with it is now there.
    conditions: dict[str, bool] = field(default_factory=dict)

    def words(self, names: NamesShown, kind: str, whom: int, doer: int, cause: str) -> str:
        deeds = [
            f"{_VERBS[kind][not unit.islower()]} {amount} {escape(unit)}"
            for unit, amount in self.amounts.items()
        ]
        text = f"{names.listed([whom])} {with_and(deeds)}"
        if source := "'s ".join(filter(None, [names.listed([doer]) * bool(doer), escape(cause)])):
            text += f", thanks to {source}" if kind == "healed" else f" from {source}"
        states = [
            "no longer " * (not so) + name
            for name, so in self.conditions.items()
            if not (so and name == cause)
        ]
        return f"{text} ({escape(', '.join(states))})." if states else f"{text}."


def what_befell(
    lines: Sequence[Line], whom: Mapping[int, str], *, gm: bool, action_word: str
) -> str:
    """Markdown of their hits, other harm and healing, and then of any fall or return. `whom` has
    the name of each character, as markdown."""
    summary = Summary(gm, whom, in_one_sum=True)
    sums: dict[tuple[str, int, int, str], _Sum] = defaultdict(_Sum)
    # Their falls and returns, and those who had one that no line of attacks tells of.
    ends: list[Fact] = []
    untold: set[int] = set()
    for line in _bearing_on(lines, whom):
        left = [fact for fact in summary.read(line) if fact.whom in whom]
        _add_up(left, sums)
        for fact in line.facts:
            if fact.whom in whom and fact.kind in FATES and fact.for_players():
                ends.append(fact)
                untold.update(one.whom for one in left if one.kind == fact.kind)
    names, parts, out = summary.names, summary.parts.values(), []
    names.by_id |= whom
    # Whoever cast a spell or threw a grenade may be named only in a line above that of its result.
    hitters = (who for part in parts if isinstance(part, Attacks) for who in part.hitters)
    unnamed = {*hitters, *(doer for _, _, doer, _ in sums)} - names.by_id.keys()
    for line in lines if unnamed else ():
        named = marks.names_in(line.read_by(gm=gm))
        names.by_id |= {who: named[who] for who in unnamed & named.keys()}
    for part in parts:
        if isinstance(part, Attacks) and part.target in whom and part.hitters:
            part.missers.clear()
            part.defended.clear()
            out.append(part.words(names, action_word))
    care = [part for part in parts if isinstance(part, Kept) and is_care_of(part, whom)]
    out += dict.fromkeys(
        gained_words(names, part.health_of, part.facts) for part in care if part.is_bar
    )
    out += [sums[key].words(names, *key) for key in sums if key[0] == "damaged"]
    told = Counter(part.line.sign() + part.text for part in care if not part.is_bar)
    out += [text + f" ({count} times)" * (count > 1) for text, count in told.items()]
    out += [sums[key].words(names, *key) for key in sums if key[0] == "healed"]
    # Healing is listed after the hits, so it must not be the last word on someone who fell.
    untold.update(who for kind, who, _, _ in sums if kind == "healed")
    out += [fate.words(names) for fate in fates_in(ends) if fate.who in untold]
    return marks.unmarked("\n".join(out))


def _bearing_on(lines: Sequence[Line], whom: Mapping[int, str]) -> Iterator[Line]:
    """The lines with a fact about any of these, and those that end the results of a hit."""
    for at, line in enumerate(lines):
        for fact in line.facts:
            if fact.whom in whom or fact.kind in ("cast", "orders ran", "fight ended"):
                # Otherwise a bar would be taken to belong to an earlier line than its own.
                if at and line.is_a("health") and not lines[at - 1].facts:
                    yield lines[at - 1]
                yield line
                break


def _add_up(facts: list[Fact], sums: dict[tuple[str, int, int, str], _Sum]) -> None:
    """Add one line's facts. A condition goes with the same doer's harm or healing on that line."""
    latest: dict[tuple[int, int], _Sum] = {}
    for fact in facts:
        if fact.kind in _VERBS:
            doer = 0 if fact.who == fact.whom else doer_of(fact)
            latest[doer_of(fact), fact.whom] = total = sums[fact.kind, fact.whom, doer, fact.what]
            total.amounts[fact.unit] += fact.amount
    for fact in facts:
        if (
            fact.kind in ("condition gained", "condition lost")
            and (key := (doer_of(fact), fact.whom)) in latest
        ):
            conditions, gained = latest[key].conditions, fact.kind == "condition gained"
            if conditions.get(fact.what) and not gained:
                # It came and went, as a stun does when the same blow knocks them out.
                del conditions[fact.what]
            else:
                conditions[fact.what] = gained
