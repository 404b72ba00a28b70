"""What a summary adds up, and the words for each sum."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from rules.core.events.facts import FALLS as FALLS
from rules.core.events.facts import FATES as FATES
from rules.core.events.facts import Fact
from rules.core.text import marks
from rules.core.text.render import UNSEEN, escape, plural
from rules.service.journal.lines import SIGNS, Line

# Stands in for the id of a hidden NPC. An erased character's is 0.
HIDDEN = -1
ATTACKS = ("hit", "missed", "defended")


def with_and(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


class NamesShown:
    """The names that a reader has been shown, by id."""

    def __init__(self) -> None:
        self.by_id = {0: marks.SOMEONE, HIDDEN: UNSEEN}

    def listed(self, ids: Iterable[int]) -> str:
        """Names in bold, with those of a numbered group run together: `Orc 1, 2 and 5`."""
        groups: dict[tuple[str, bool], list[str]] = {}
        for who in ids:
            name = self.by_id.get(who, marks.SOMEONE)
            stem, _, number = name.rpartition(" ")
            numbered = bool(stem) and number.isdecimal()
            groups.setdefault((stem if numbered else name, numbered), []).append(number)
        names = []
        for (stem, numbered), numbers in groups.items():
            first, *rest = sorted(numbers, key=lambda number: (len(number), number))
            names += [f"{stem} {first}", *rest] if numbered else [stem]
        return with_and([f"**{name}**" for name in names])


@dataclass(slots=True)
class Kept:
    """A line that is shown as it is. `health_of` is whose health came with it."""

    line: Line
    text: str
    # Those of its facts that no attack has counted.
    facts: list[Fact] = field(default_factory=list)
    health_of: int = 0
    # The casting that it is a result of.
    casting: "Kept | None" = None
    # For a heading, the sum that took in the attack under it.
    leads_to: "Attacks | None" = None

    @property
    def is_bar(self) -> bool:
        return bool(self.line.facts) and self.line.facts[0].kind == "health"


@dataclass(slots=True)
class Fate:
    """Someone's falls, deaths and returns that no line of attacks tells of, oldest first."""

    who: int
    kinds: list[str]
    # A line has already said that they died, woke or came back to life.
    told: bool = False
    # What brought them down, if no line says.
    cause: str = ""

    def words(self, names: NamesShown) -> str:
        """They always end with how the last of these left them, unless that has been told."""
        name, last = names.listed([self.who]), self.kinds[-1]
        if self.told:
            return f"{name} is still down." if last == "revived" else ""
        if last == "died":
            return f"{SIGNS['died']}{name} is dead."
        if "died" in self.kinds or "revived" in self.kinds:
            died = "died, but " * ("died" in self.kinds)
            state = "and can act" if last == "recovered" else "though still down"
            return f"{name} {died}is alive again, {state}."
        if last == "fell":
            cause = self.cause and f" from {escape(self.cause)}"
            return f"{SIGNS['fell']}{name} is down{cause}."
        if "fell" in self.kinds:
            return f"{SIGNS['fell']}{name} went down, but can act again."
        return f"{name} can act again."


def gained_words(names: NamesShown, who: int, facts: Iterable[Fact]) -> str:
    """Any conditions that came with a bar of health, which alone would not say what changed."""
    gained = [escape(f.what) for f in facts if f.kind == "condition gained" and f.whom == who]
    return f"{names.listed([who])} is left {with_and(gained)}." if gained else ""


def ongoing_words(names: NamesShown, fact: Fact) -> str:
    """A Round's bleeding or the like, whose own line is only working."""
    name, cause = names.listed([fact.whom]), escape(fact.what)
    amount = f" **{fact.amount}**" * bool(fact.amount)
    if fact.unit == "damage":
        return f"{name} takes{amount} {cause} damage"
    return f"{name} heals{amount} by {cause}"


def fates_in(facts: Iterable[Fact], back: set[int] | None = None) -> list[Fate]:
    """One for each character, in the order of the last thing that befell each.

    `back` is kept from line to line. It holds those whose return has been told in words, until
    the fact of it comes.
    """
    fates: dict[int, Fate] = {}
    for fact in facts:
        if fact.kind in FATES:
            fates[fact.whom] = fate = fates.pop(fact.whom, None) or Fate(fact.whom, [])
            fate.kinds.append(fact.kind)
            fate.told = back is not None and fact.kind in FALLS and (fate.told or fact.notable)
        elif fact.kind == "return told" and back is not None:
            back.add(fact.whom)
    for who in fates.keys() & back if back else ():
        fates[who].told |= all(kind not in FALLS for kind in fates[who].kinds)
    if back:
        back.difference_update(fates)
    return list(fates.values())


@dataclass(slots=True)
class Alike:
    """Those who moved, or passed, at about the same time."""

    verb: str
    doers: dict[int, None] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)
    place: int = 0

    def words(self, names: NamesShown) -> list[str]:
        if len(self.doers) > 1:
            return [f"{names.listed(self.doers)} {self.verb}."]
        if self.verb != "move":
            return list(dict.fromkeys(self.texts))
        # Of the moves towards or away from the same fighter, the last says where they ended.
        last = {frozenset(marks.ids_in(text)): at for at, text in enumerate(self.texts)}
        return [self.texts[at] for at in sorted(last.values())]


@dataclass(slots=True)
class Attacks:
    """Attacks on one target, in one Round."""

    target: int
    lines: list[Line] = field(default_factory=list)
    hitters: Counter[int] = field(default_factory=Counter)
    missers: Counter[int] = field(default_factory=Counter)
    # Those of the misses that a defence stopped.
    defended: Counter[int] = field(default_factory=Counter)
    # Before armour, by unit, and whether that leaves out a hit whose figure is secret.
    force: Counter[str] = field(default_factory=Counter)
    partial: bool = False
    harm_is_secret: bool = False
    # In those attacks that hit, and were of several shots.
    shots_hit: int = 0
    shots_fired: int = 0
    # After armour, by unit.
    damage: Counter[str] = field(default_factory=Counter)
    # Whether each is part of the harm, as `impaled` is, and so matters even after a fall.
    conditions: dict[str, bool] = field(default_factory=dict)
    # The cause of each Action that they lost.
    lost: list[str] = field(default_factory=list)
    fell: bool = False
    died: bool = False
    # One of them came with words, so whoever reads those is told of it.
    spoken: bool = False
    # What is told below depends on it, so it cannot move down to take in a later attack.
    fixed: bool = False
    place: int = 0

    @property
    def doers(self) -> Collection[int]:
        return self.hitters.keys() | self.missers.keys()

    def add_result(self, result: Fact) -> bool:
        """Count what a hit did. False if this is nothing that its line would tell."""
        match result.kind:
            case "damaged":
                self.damage[result.unit] += result.amount
            case "condition gained":
                self.conditions[result.what] = bool(result.unit)
            case "shots hit":
                self.shots_hit += result.amount
            case "shots fired":
                self.shots_fired += result.amount
            case "fell":
                self.fell = True
            case "died":
                self.died = True
            case _:
                return False
        return True

    def words(self, names: NamesShown, action_word: str, health: str = "") -> str:
        """`health` is the target's line of health, if that will be shown too."""
        if not self.hitters:
            return self.misses(names)
        target, down = names.listed([self.target]), self.died or self.fell
        hits, s = self.hitters.total(), "s" * (len(self.hitters) == 1)
        deed = f"hit{s} {target}{_times(hits)}"
        if down:
            verb = f"kill{s}" if self.died else f"bring{s} down"
            noun = "attack" if self.shots_fired else "hit"
            deed = f"{verb} {target} with {f'one {noun}' if hits == 1 else plural(hits, noun)}"
        if self.shots_fired:
            deed += f" ({self.shots_hit} of {self.shots_fired} shots)"
        sign = SIGNS["died" if self.died else "fell" if self.fell else "hit"]
        text = f"{sign}{names.listed(self.hitters)} {deed}{self._harm()}"
        # Their health already names the states that are part of it, such as bleeding.
        said = health.casefold()
        effects = [c for c in self.conditions if c.casefold() not in said and c not in self.lost]
        if effects := [c for c in effects if self.conditions[c] or not down]:
            text += f" ({escape(', '.join(effects))})"
        if self.lost and not down:
            text += f", costing {plural(len(self.lost), action_word)}"
        if down:
            # The target's defences came before their fall.
            failed = self._failed(names, f" {target}", self.hitters)
            return f"{SIGNS['missed']}{'; '.join(failed)}.\n{text}." if failed else f"{text}."
        return "; ".join([text, *self._failed(names, "", self.hitters)]) + "."

    def misses_like(self, other: "Attacks") -> bool:
        """Whether these are nothing but misses, by the same one attacker and as many as those."""
        plain = len(self.missers) == 1 and not (self.hitters or self.defended)
        return plain and self.missers == other.missers

    def misses(self, names: NamesShown) -> str:
        failed = self._failed(names, f" {names.listed([self.target])}", ())
        return f"{SIGNS['missed']}{'; '.join(failed)}."

    def _failed(self, names: NamesShown, whom: str, left_out: Collection[int]) -> list[str]:
        """A clause for the misses and one for the defences. `whom` follows each verb."""
        missed, stopped = (
            Counter({who: count for who, count in these.items() if who not in left_out})
            for these in (self.missers - self.defended, self.defended)
        )
        target, told = names.listed([self.target]), []
        if missed:
            told.append(f"{_miss(names, missed)}{whom}{_in_all(missed)}")
        if missed.keys() & stopped.keys():
            more = "another attack" if stopped.total() == 1 else f"{stopped.total()} more attacks"
            told.append(f"{target} defends against {more} by {names.listed(stopped)}")
        elif stopped.total() > len(stopped):
            attacks = plural(stopped.total(), "attack")
            told.append(f"{target} defends against {attacks} by {names.listed(stopped)}")
        elif stopped:
            told.append(f"{_attack(names, stopped)}{whom}, but {target} defends")
        return told

    def _harm(self) -> str:
        if self.damage:
            return f" for {_amounts(self.damage)}"
        if not self.force.total():
            return ""
        if not self.harm_is_secret:
            return " for no damage"
        return f" for {'at least ' * self.partial}{_amounts(self.force)}"


def _amounts(by_unit: Counter[str]) -> str:
    return with_and([f"{n} {escape(unit)}" for unit, n in by_unit.items() if n])


def missed_alike(groups: Sequence[Attacks], names: NamesShown) -> str:
    """One line for an attacker who missed each of these targets equally often."""
    targets = Counter(group.target for group in groups)
    if len(targets) == 1 or targets.total() > len(targets):
        return "\n".join(group.misses(names) for group in groups)
    missers = groups[0].missers
    each = _times(missers.total()) and f"{_times(missers.total())} each"
    return f"{SIGNS['missed']}{_miss(names, missers)} {names.listed(targets)}{each}."


def _in_all(attacks: Counter[int]) -> str:
    """How many there were, unless each attacker made one."""
    if attacks.total() == len(attacks):
        return ""
    return _times(attacks.total()) + " in all" * (len(attacks) > 1)


def _miss(names: NamesShown, ids: Collection[int]) -> str:
    return f"{names.listed(ids)} {'miss' if len(ids) > 1 else 'misses'}"


def _attack(names: NamesShown, ids: Collection[int]) -> str:
    return f"{names.listed(ids)} {'attack' if len(ids) > 1 else 'attacks'}"


Part = Kept | Fate | Alike | Attacks
