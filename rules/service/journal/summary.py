"""Many Actions in a few lines: who hurt whom and how much, who fell, and how they now are.

It is drawn from stored lines alone, and from only the facts and names that its reader may know.
A line that cannot be counted, such as a spell, a pause or somebody's words, is kept in its place.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field

from rules.core.events.facts import AMOUNT, BEFORE_ARMOUR, WHO, WHOM, Fact
from rules.core.text import marks
from rules.core.text.render import UNSEEN, escape, plural
from rules.service.journal.lines import SIGNS, Line

_ATTACKS = ("hit", "missed", "defended")
_COUNTED = (*_ATTACKS, "action lost", "moved", "passed", "health")
_OF_HEALTH = ("health", "hit", "damaged", "healed", "fell", "died", "recovered")
# Stands in for the id of a hidden NPC. An erased character's is 0.
_HIDDEN = -1


@dataclass(slots=True)
class _Attacks:
    """One Round's attacks on one target."""

    target: int
    hitters: Counter[int] = field(default_factory=Counter)
    missers: Counter[int] = field(default_factory=Counter)
    # Before armour, and whether that leaves out a hit whose figure is secret.
    force: int = 0
    partial: bool = False
    harm_is_secret: bool = False
    # In those attacks that hit, and were of several shots.
    shots_hit: int = 0
    shots_fired: int = 0
    # After armour, by unit.
    damage: Counter[str] = field(default_factory=Counter)
    conditions: dict[str, None] = field(default_factory=dict)
    # The cause of each Action that they lost.
    lost: list[str] = field(default_factory=list)
    fell: bool = False
    died: bool = False

    def add_result(self, result: Fact) -> None:
        match result.kind:
            case "damaged":
                self.damage[result.unit] += result.amount
            case "condition gained":
                self.conditions[result.what] = None
            case "shots hit":
                self.shots_hit += result.amount
            case "shots fired":
                self.shots_fired += result.amount
            case "fell":
                self.fell = True
            case "died":
                self.died = True


@dataclass(slots=True)
class _Alike:
    """Everyone who moved, or passed, in one Round."""

    verb: str
    doers: dict[int, None] = field(default_factory=dict)
    texts: list[str] = field(default_factory=list)


def summarise(
    lines: Iterable[Line],
    *,
    gm: bool,
    action_word: str,
    about: Collection[int] | None = None,
    health: bool = True,
) -> str:
    """Markdown for a GM or a player, from the lines of any number of entries, oldest first.

    `about` keeps only what concerns these characters, and anyone's fall or words. Unless
    `health`, there are no bars under what happened.
    """
    summary = _Summary(gm, action_word, about)
    for line in lines:
        summary.read(line)
    return marks.unmarked("\n".join(summary.written(health=health)))


def what_befell(
    lines: Iterable[Line], whom: Collection[int], *, gm: bool, action_word: str
) -> list[str]:
    """Only the hits, harm and healing that these characters took, added up over all Rounds."""
    summary = _Summary(gm, action_word, whom)
    for line in lines:
        summary.read(line, in_one_sum=True)
    summary.keep_only_what_befell(whom)
    return [marks.unmarked(text) for text in summary.written(health=False)]


def _who(fact: Fact) -> int:
    return fact.who or _HIDDEN * bool(fact.secret & WHO)


def _whom(fact: Fact) -> int:
    return fact.whom or _HIDDEN * bool(fact.secret & WHOM)


def _times(count: int) -> str:
    return {1: "", 2: " twice"}.get(count, f" {count} times")


def _and(parts: Sequence[str]) -> str:
    return f"{', '.join(parts[:-1])} and {parts[-1]}" if len(parts) > 1 else parts[0]


class _Summary:
    def __init__(self, gm: bool, action_word: str, about: Collection[int] | None) -> None:
        self._gm, self._action_word, self._about = gm, action_word, about
        self._names = {0: marks.SOMEONE, _HIDDEN: UNSEEN}
        # In the order that each began.
        self._parts: list[Line | _Attacks | _Alike] = []
        # This Round's, by target and by verb.
        self._attacks: dict[int, _Attacks] = {}
        self._alike: dict[str, _Alike] = {}
        # The attack whose results are being read.
        self._attack: Fact | None = None
        # Each fighter's latest line of health.
        self._health: dict[int, str] = {}
        # For a kept line, by its `id`, whose health came under it.
        self._told: dict[int, int] = {}

    def read(self, line: Line, *, in_one_sum: bool = False) -> None:
        text, facts = line.read_by(gm=self._gm), line.known_facts(gm=self._gm)
        self._names |= marks.names_in(text)
        own = facts[0] if text and facts and line.facts[0].kind == facts[0].kind else None
        if own and own.kind in _COUNTED and not own.notable:
            self._count(own, line, text)
        elif text and line.level == "headline":
            self._parts.append(line)
            if own and own.kind in (*_ATTACKS, "cast", "round began", "spoke"):
                self._attack = None
            # What follows somebody's words is not counted in a line above them.
            if own and own.kind in ("round began", "spoke") and not in_one_sum:
                self._attacks, self._alike = {}, {}
        for fact in facts:
            attack = self._attack
            if attack and (_who(fact), _whom(fact)) == (_who(attack), _whom(attack)):
                self._attacks[_whom(attack)].add_result(fact)
            if fact.kind == "action lost" and fact is not own and _whom(fact) in self._attacks:
                self._attacks[_whom(fact)].lost.append(fact.what)
        if line.is_a("orders ran"):
            self._attack = None

    def _count(self, fact: Fact, line: Line, text: str) -> None:
        target = _whom(fact)
        if fact.kind == "health":
            self._health[target] = text
            if line.level == "headline":
                self._parts.append(line)
            elif line.level == "health" and self._parts and not self._attack:
                self._told[id(self._parts[-1])] = target
        elif fact.kind in _ATTACKS:
            if target not in self._attacks:
                self._attacks[target] = _Attacks(target)
                self._parts.append(self._attacks[target])
            self._attack, attacks = fact, self._attacks[target]
            (attacks.hitters if fact.kind == "hit" else attacks.missers)[_who(fact)] += 1
            attacks.force += fact.amount
            attacks.harm_is_secret |= not self._gm and fact.unit == BEFORE_ARMOUR
            attacks.partial |= not self._gm and bool(fact.secret & AMOUNT)
        elif fact.kind == "action lost":
            if target in self._attacks and self._attacks[target].hitters:
                self._attacks[target].lost.append(fact.what)
            else:
                self._parts.append(line)
        elif self._concerns(fact.who, fact.whom):
            verb = "move" if fact.kind == "moved" else "pass"
            if verb not in self._alike:
                self._alike[verb] = _Alike(verb)
                self._parts.append(self._alike[verb])
            self._alike[verb].doers[fact.who] = None
            self._alike[verb].texts.append(text)

    def keep_only_what_befell(self, whom: Collection[int]) -> None:
        self._parts = [p for p in self._parts if any(who in whom for who in self._affected(p))]

    def _concerns(self, *ids: int) -> bool:
        return self._about is None or any(who in self._about for who in ids)

    def written(self, *, health: bool) -> list[str]:
        """Each fighter's health comes once, under the last line that tells of a change to it."""
        parts = self._credited_once([part for part in self._parts if self._wanted(part)])
        last = {who: at for at, part in enumerate(parts) for who in self._affected(part)}
        bars = self._health if health else {}
        out: list[str] = []
        for at, part in enumerate(parts):
            if isinstance(part, _Attacks):
                out.append(self._attacks_text(part))
            elif isinstance(part, _Alike):
                many = len(part.doers) > 1
                together = [f"{self._listed(part.doers)} {part.verb}."]
                out += together if many else dict.fromkeys(part.texts)
            elif not (health and part.facts and part.facts[0].kind == "health"):
                out.append(part.sign() + part.read_by(gm=self._gm))
                out += [] if health else self._falls(part)
            for who in self._affected(part):
                if last[who] == at and who in bars:
                    out += self._bar_under(part, who)
        unplaced = (who for who in bars if who not in last and self._concerns(who))
        return out + [bars[who] for who in unplaced]

    def _credited_once(
        self, parts: list[Line | _Attacks | _Alike]
    ) -> list[Line | _Attacks | _Alike]:
        """Of the lines that say alike for whom the GM acted, only the last is kept."""
        credits = {
            at: part.read_by(gm=self._gm)
            for at, part in enumerate(parts)
            if isinstance(part, Line) and part.facts and part.facts[0].kind == "gm acted"
        }
        last = {text: at for at, text in credits.items()}
        return [part for at, part in enumerate(parts) if at not in credits or at in last.values()]

    def _falls(self, line: Line) -> list[str]:
        """Who fell or died, which with no bars a line such as that of /damage would not show."""
        facts = line.known_facts(gm=self._gm)
        ends = {fact.whom: fact.kind for fact in facts if fact.kind in ("fell", "died")}
        return [
            f"{SIGNS[kind]}{self._listed([who])} is {'dead' if kind == 'died' else 'down'}."
            for who, kind in ends.items()
        ]

    def _bar_under(self, part: Line | _Attacks | _Alike, who: int) -> list[str]:
        """Under their own attacks, it needs no name and takes one line of small print."""
        if not isinstance(part, _Attacks):
            return [self._health[who]]
        bar = marks.unmarked(self._health[who]).removeprefix(f"{self._listed([who])} ")
        return [] if part.died else ["-# " + bar.replace("\n-# ", " · ")]

    def _wanted(self, part: Line | _Attacks | _Alike) -> bool:
        if self._about is None or isinstance(part, _Alike):
            return True
        if isinstance(part, _Attacks):
            concerned = self._concerns(part.target, *part.hitters, *part.missers)
            return concerned or part.fell or part.died
        kinds = {fact.kind for fact in part.known_facts(gm=self._gm)}
        return bool(kinds & {"fell", "died", "spoke"}) or self._concerns(*part.about(gm=self._gm))

    def _affected(self, part: Line | _Attacks | _Alike) -> list[int]:
        if isinstance(part, _Attacks):
            return [part.target] if part.hitters else []
        if isinstance(part, _Alike):
            return []
        named = marks.names_in(part.read_by(gm=self._gm))
        facts = (fact for fact in part.known_facts(gm=self._gm) if fact.kind in _OF_HEALTH)
        changed = [*(fact.whom for fact in facts), self._told.get(id(part), 0)]
        return [who for who in dict.fromkeys(changed) if who in named]

    def _attacks_text(self, attacks: _Attacks) -> str:
        target = self._listed([attacks.target])
        if not attacks.hitters:
            deed = f"{self._miss(attacks.missers)} {target}{_times(attacks.missers.total())}."
            return SIGNS["missed"] + deed
        hits, s = attacks.hitters.total(), "s" * (len(attacks.hitters) == 1)
        deed = f"hit{s} {target}{_times(hits)}"
        if attacks.died or attacks.fell:
            verb = f"kill{s}" if attacks.died else f"bring{s} down"
            noun = "attack" if attacks.shots_fired else "hit"
            deed = f"{verb} {target} with {f'one {noun}' if hits == 1 else plural(hits, noun)}"
        if attacks.shots_fired:
            deed += f" ({attacks.shots_hit} of {attacks.shots_fired} shots)"
        sign = SIGNS["died" if attacks.died else "fell" if attacks.fell else "hit"]
        text = f"{sign}{self._listed(attacks.hitters)} {deed}{self._harm(attacks)}"
        # Their health already names the states that are part of it, such as bleeding.
        said = self._health.get(attacks.target, "").casefold()
        effects = [
            c for c in attacks.conditions if c.casefold() not in said and c not in attacks.lost
        ]
        if effects and not (attacks.died or attacks.fell):
            text += f" ({escape(', '.join(effects))})"
        if attacks.lost and not (attacks.died or attacks.fell):
            text += f", costing {plural(len(attacks.lost), self._action_word)}"
        if others := [who for who in attacks.missers if who not in attacks.hitters]:
            text += f"; {self._miss(others)}"
        return text + "."

    def _miss(self, ids: Collection[int]) -> str:
        return f"{self._listed(ids)} {'miss' if len(ids) > 1 else 'misses'}"

    def _harm(self, attacks: _Attacks) -> str:
        if attacks.damage:
            return " for " + _and([f"{n} {escape(unit)}" for unit, n in attacks.damage.items()])
        if not attacks.force:
            return ""
        if not attacks.harm_is_secret:
            return " for no damage"
        return f" for {'at least ' * attacks.partial}{attacks.force} before armour"

    def _listed(self, ids: Iterable[int]) -> str:
        """Names in bold, with those of a numbered group run together: `Orc 1, 2 and 5`."""
        groups: dict[tuple[str, bool], list[str]] = {}
        for who in ids:
            name = self._names.get(who, marks.SOMEONE)
            stem, _, number = name.rpartition(" ")
            numbered = bool(stem) and number.isdecimal()
            groups.setdefault((stem if numbered else name, numbered), []).append(number)
        names = []
        for (stem, numbered), numbers in groups.items():
            first, *rest = sorted(numbers, key=lambda number: (len(number), number))
            names += [f"{stem} {first}", *rest] if numbered else [stem]
        return _and([f"**{name}**" for name in names])
