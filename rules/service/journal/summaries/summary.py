"""Many Actions in a few lines: who hurt whom and how much, who fell, and how they now are.

It is drawn from stored lines alone, and from only the facts and names that its reader may know.
A line that cannot be counted, such as a spell, a pause or somebody's words, is kept in its place.

Attacks and moves are merged, so they cannot all be in order. This much always holds: falls, deaths,
returns and appearances are told in the order in which they happened, and each fighter's deeds stay
on the right side of their own.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from itertools import count

from rules.core.events.facts import AMOUNT, BEFORE_ARMOUR, WHO, WHOM, Fact, Kind
from rules.core.text import marks
from rules.service.journal.lines import AMONG, Line, closed_heading
from rules.service.journal.summaries.parts import (
    ATTACKS,
    FALLS,
    FATES,
    HIDDEN,
    Alike,
    Attacks,
    Fate,
    Kept,
    NamesShown,
    Part,
    fates_in,
    missed_alike,
    ongoing_words,
)

_COUNTED = (*ATTACKS, "action lost", "moved", "passed", "health")
_DEEDS = (*ATTACKS, "checked", "cast", "spoke")
_UPKEEP: tuple[Kind, ...] = ("gm acted", "upkeep", "pending")
_CHANGES = ("damaged", "healed", *FATES)
_FOR_ANYONE = (*FATES, "spoke", "announced", "round began")
_OF_HEALTH = ("health", "hit", "treated", *_CHANGES)


def summarise(
    lines: Iterable[Line],
    *,
    gm: bool,
    action_word: str,
    about: Collection[int] | None = None,
    health: bool = True,
    harm_told: Collection[int] = (),
    names: Mapping[int, str] | None = None,
) -> str:
    """Markdown for a GM or a player, from the lines of any number of entries, oldest first.

    `about` keeps only what concerns these characters, anyone's fall or words, the other hits on
    any target whose hits it adds up, and the Rounds of all those. Unless `health`, it is a plain
    story, with no bars and no lines about running the game. It leaves out the harm and healing of
    those in `harm_told`. `names` are of any whom these lines do not name.
    """
    summary = Summary(gm, about)
    summary.names.by_id |= names or {}
    for line in lines:
        summary.read(line)
    return marks.unmarked("\n".join(summary.written(action_word, health, harm_told)))


def targets_told(lines: Iterable[Line], *, gm: bool, about: Collection[int] | None) -> set[int]:
    """The targets of the attacks that a summary of these lines tells this reader of."""
    summary = Summary(gm, about)
    for line in lines:
        summary.read(line)
    return summary.targets_told()


def targets_in(facts: Iterable[Fact], kinds: Collection[str] = ATTACKS) -> set[int]:
    return {_whom(fact) for fact in facts if fact.kind in kinds}


def doer_of(fact: Fact) -> int:
    return fact.who or HIDDEN * bool(fact.secret & WHO)


def _whom(fact: Fact) -> int:
    return fact.whom or HIDDEN * bool(fact.secret & WHOM)


def _cause_of_fall(facts: Iterable[Fact]) -> str:
    """What brought someone down, such as bleeding, if it was nobody's doing."""
    return next((fact.what for fact in facts if fact.kind == "fell" and not doer_of(fact)), "")


def is_care_of(part: Kept, whom: Collection[int]) -> bool:
    """Whether a line tells of harm or healing that has no figure, such as a wound being bound."""
    kinds = {fact.kind for fact in part.facts if fact.whom in whom}
    if "treated" in kinds:
        return True
    if part.health_of not in whom or not kinds.isdisjoint(("ongoing", *_CHANGES)):
        return False
    return "condition gained" in kinds or ("condition lost" in kinds and not part.is_bar)


def _only_harm_to(part: Kept, whom: Collection[int]) -> bool:
    if is_care_of(part, whom):
        return True
    own = part.line.facts[:1]
    if any(fact.kind in ("ongoing", "return told") and fact.whom in whom for fact in own):
        return True
    if part.health_of not in whom or len(marks.names_in(part.text)) > 1:
        return False
    kinds = {fact.kind for fact in part.facts if fact.whom in whom}
    return part.is_bar or not kinds.isdisjoint(_CHANGES)


class Summary:
    """With `in_one_sum`, all of one fight's attacks on each target are added up."""

    def __init__(
        self, gm: bool, about: Collection[int] | None, *, in_one_sum: bool = False
    ) -> None:
        self._gm, self._about, self._in_one_sum = gm, about, in_one_sum
        self.names = NamesShown()
        # By place, in order.
        self.parts: dict[int, Part] = {}
        self._places = count(1)
        # The groups that can still be joined, by target and by verb.
        self._attacks: dict[int, Attacks] = {}
        self._alike: dict[str, Alike] = {}
        # The place of each fighter's latest attack, and of their latest other deed or their fall.
        self._attacked: Counter[int] = Counter()
        self._did: Counter[int] = Counter()
        # The place of the latest fall, death or return of anyone.
        self._latest_fate = 0
        # The attack whose results are being read, and the place of its target's last deed.
        self._attack: Fact | None = None
        self._target_acted = 0
        # The attacks that each fighter's conditions came from, by the fighter and the condition.
        self._inflicted: dict[tuple[int, str], Attacks] = {}
        self._last: Part | None = None
        # The latest heading of something that was played again.
        self._heading: Kept | None = None
        # Each fighter's latest line of health.
        self._health: dict[int, str] = {}
        # Those whose closing bar shows a change that no line before it did.
        self._changed_untold: set[int] = set()
        self._back: set[int] = set()

    def read(self, line: Line) -> list[Fact]:
        """Add a line, and return those of its facts that no attack has counted."""
        text, facts = line.read_by(gm=self._gm), line.known_facts(gm=self._gm)
        named = marks.names_in(text)
        self.names.by_id |= named
        own = facts[0] if text and facts and line.facts[0].kind == facts[0].kind else None
        left: list[Fact] = []
        # An attack that was still waiting for its answer is left out, or told later.
        heading = self._heading
        if heading and line.is_a("pending") and (heading is self._last or AMONG in heading.text):
            heading.text = closed_heading(heading.text)
        if own and own.kind in _COUNTED and not own.notable:
            self._count(own, Kept(line, text, left), facts)
        elif own and own.kind == "ongoing" and line.level == "detail":
            self._add(Kept(line, ongoing_words(self.names, own), health_of=own.whom))
        elif text and line.level == "headline":
            kept = Kept(line, text, left)
            kept.casting = None if own and own.kind in _DEEDS else self._cast_on(named)
            # An erased target's id is 0, and no line is marked with it.
            if isinstance(self._last, Attacks) and self._last.target in (0, *named):
                self._last.fixed = True
            if line.is_a("heading"):
                self._heading = kept
            place = self._add(kept)
            if named and not (own and own.kind == "gm acted"):
                self._did[doer := next(iter(named))] = place
                # What comes of the attacker's next deed is no result of their hit.
                if self._attack and self._attack.who == doer:
                    self._attack = None
            if own and own.kind in (*ATTACKS, "cast", "round began", "spoke"):
                self._attack = None
            # What follows words or an appearance is not counted in a line above them.
            if own and own.kind in ("round began", "spoke", "announced") and not self._in_one_sum:
                self._attacks, self._alike = {}, {}
        left += (fact for fact in facts if not self._is_counted(fact, own))
        for fate in fates_in(left, self._back):
            if own and own.kind == "health":
                fate.cause = _cause_of_fall(left)
            self._add_fate(fate)
        if line.is_a("orders ran"):
            self._attack = None
        if line.is_a("fight ended"):
            self._attack, self._attacks, self._alike = None, {}, {}
        return left

    def _cast_on(self, named: Collection[int]) -> Kept | None:
        """The casting just above, if a line that names these is about none but its targets."""
        if not (named and isinstance(self._last, Kept)):
            return None
        casting = self._last.casting or self._last
        on_them = casting.line.is_a("cast") and marks.ids_in(casting.text).issuperset(named)
        return casting if on_them else None

    def _result_of(self, fact: Fact) -> Attacks | None:
        """The attacks that this came of, if it is a result of the hit that has just been read."""
        hit = self._attack
        if not (hit and hit.kind == "hit"):
            return None
        same = (doer_of(fact), _whom(fact)) == (doer_of(hit), _whom(hit))
        return self._attacks.get(_whom(fact)) if same else None

    def _count_loss(self, fact: Fact) -> bool:
        """Put a lost Action down to the hit that cost it, or that caused the state which did.
        False if no hit did."""
        whom = _whom(fact)
        by_state = self._inflicted.get((whom, fact.what.casefold()))
        attacks = self._result_of(fact) if doer_of(fact) else by_state
        if attacks is None or attacks is not self._attacks.get(whom):
            return False
        attacks.lost.append(fact.what)
        return True

    def _is_counted(self, fact: Fact, own: Fact | None) -> bool:
        if fact.kind == "action lost" and fact is not own:
            self._count_loss(fact)
        attacks = self._result_of(fact)
        if fact.kind == "condition gained":
            self._inflicted.pop(key := (_whom(fact), fact.what.casefold()), None)
            self._inflicted |= {key: attacks} if attacks else {}
        if attacks is None:
            return False
        if fact.kind in FALLS and not self._in_one_sum:
            if attacks.place < max(self._latest_fate, self._target_acted):
                return False
            self._latest_fate, attacks.fixed = attacks.place, True
            self._did[attacks.target] = max(self._did[attacks.target], attacks.place)
        return attacks.add_result(fact)

    def _add(self, part: Part) -> int:
        self.parts[place := next(self._places)] = self._last = part
        return place

    def _add_fate(self, fate: Fate) -> None:
        self.parts[place := next(self._places)] = fate
        self._did[fate.who] = self._latest_fate = place
        # Those who hit someone after they got up had no part in their fall.
        if not self._in_one_sum or fate.kinds[-1] not in FALLS:
            self._attacks.pop(fate.who, None)

    def _count(self, fact: Fact, kept: Kept, facts: list[Fact]) -> None:
        target, line = _whom(fact), kept.line
        if fact.kind == "health":
            if line.level != "folded":
                self._changed_untold.discard(target)
            elif self._health.get(target, kept.text) != kept.text:
                self._changed_untold.add(target)
            self._health[target] = kept.text
            if line.level == "headline":
                self._add(kept)
            if line.level != "folded" and isinstance(self._last, Kept):
                self._last.health_of = target
        elif fact.kind in ATTACKS:
            fells = any(one.kind in FALLS and one.whom == target for one in facts)
            above = self._last
            self._attack, attacks = fact, self._attacks_on(target, doer_of(fact), fells)
            if isinstance(above, Kept) and above.line.is_a("heading"):
                above.leads_to = attacks
            (attacks.hitters if fact.kind == "hit" else attacks.missers)[doer_of(fact)] += 1
            if fact.kind == "defended":
                attacks.defended[doer_of(fact)] += 1
            attacks.force[fact.unit] += fact.amount
            attacks.harm_is_secret |= not self._gm and fact.unit.endswith(BEFORE_ARMOUR)
            attacks.partial |= not self._gm and bool(fact.secret & AMOUNT)
            attacks.spoken |= line.is_a("spoke")
            attacks.lines.append(line)
        elif fact.kind == "action lost":
            if not self._count_loss(fact):
                self._did[target] = self._add(kept)
        elif self._concerns(fact.who, fact.whom) or line.is_a("spoke"):
            alike = self._alike_for(
                "move" if fact.kind == "moved" else fact.what or "pass", fact.who
            )
            alike.doers[fact.who] = None
            alike.texts.append(kept.text)
        else:
            self._last = None

    def _attacks_on(self, target: int, doer: int, fells: bool) -> Attacks:
        """The group for this attack. It comes after the attacker's other deeds and, if it fells
        the target, after everything."""
        after = next(reversed(self.parts), 0) if fells else self._did[doer]
        self._target_acted = max(self._did[target], self._attacked[target])
        group = self._attacks.get(target)
        if group is None or (group.place < after and not self._in_one_sum):
            if group is None or group.fixed or any(self._did[w] > group.place for w in group.doers):
                group = self._attacks[target] = Attacks(target)
            self._put_last(group, self._attacked)
        above = self.parts.get(group.place - 1) if self._did[doer] == group.place - 1 else None
        if isinstance(above, Kept) and above.line.is_a("cast"):
            # A spell's attack stays under its casting.
            group.fixed = True
        self._attacked[doer] = max(self._attacked[doer], group.place)
        self._last = group
        return group

    def _alike_for(self, verb: str, doer: int) -> Alike:
        def busy_since(who: int, place: int) -> bool:
            return max(self._did[who], self._attacked[who]) > place

        group = self._alike.get(verb)
        if group is None or busy_since(doer, group.place):
            if group is None or any(busy_since(who, group.place) for who in group.doers):
                group = self._alike[verb] = Alike(verb)
            self._put_last(group, self._did)
        self._did[doer], self._last = group.place, group
        return group

    def _put_last(self, group: Attacks | Alike, places: Counter[int]) -> None:
        self.parts.pop(group.place, None)
        group.place = self._add(group)
        for who in group.doers:
            places[who] = group.place

    def _concerns(self, *ids: int) -> bool:
        return self._about is None or any(who in self._about for who in ids)

    def written(self, action_word: str, health: bool, harm_told: Collection[int]) -> list[str]:
        """Each fighter's health comes once, under the last line that tells of a change to it."""
        parts = self._parts_told()
        parts = _credited_once(parts) if health else [p for p in parts if not _is_upkeep(p)]
        bars = self._health if health else {}
        affected = [self._affected(part) if bars else [] for part in parts]
        last = {who: at for at, those in enumerate(affected) for who in those}
        for who in self._changed_untold & last.keys():
            if self._may_be_from_later_deed(parts[last[who]], who):
                # It would read as that line's own result, so it goes at the end.
                del last[who]
        out: list[str] = []
        missed: list[Attacks] = []
        # Where the Rounds' headings are, for a reader who may be told nothing of a Round.
        rounds: set[int] = set()
        for at, part in enumerate(parts):
            rows = len(out)
            if missed and not (isinstance(part, Attacks) and part.misses_like(missed[0])):
                missed = []
            if isinstance(part, Attacks):
                if part.misses_like(part):
                    missed.append(part)
                    out[len(out) - (len(missed) > 1) :] = [missed_alike(missed, self.names)]
                elif part.target not in harm_told:
                    out.append(part.words(self.names, action_word, bars.get(part.target, "")))
                elif part.missers:
                    out.append(part.misses(self.names))
            elif isinstance(part, Alike):
                out += part.words(self.names)
            elif isinstance(part, Fate):
                if part.who not in bars and part.who not in harm_told:
                    out += filter(None, [part.words(self.names)])
            elif not _bar_left_out(part, health) and not _only_harm_to(part, harm_told):
                out.append(part.line.sign() + part.text)
                if self._about is not None and part.line.is_a("round began"):
                    rounds.add(rows)
            # What a heading led to may be told apart, with the reader's harm, or be lost in a sum.
            astray = (harm_told and len(out) == rows) or _misleads(parts[at - 1], part)
            if astray and rows and _is_heading(parts[at - 1], out[rows - 1]):
                out[rows - 1] = closed_heading(out[rows - 1])
            for who in affected[at]:
                if last.get(who) == at and who in bars:
                    out += self._bar_under(part, who)
        if out and _is_heading(parts[-1], out[-1]):
            out[-1] = closed_heading(out[-1])
        empty = {at for at in rounds if at + 1 in rounds or at + 1 == len(out)}
        out = [row for at, row in enumerate(out) if at not in empty]
        unplaced = (who for who in bars if who not in last and self._concerns(who))
        return out + [bars[who] for who in unplaced]

    def _may_be_from_later_deed(self, part: Part, who: int) -> bool:
        """Whether they acted after a line that had a bar of its own."""
        if not isinstance(part, Kept) or part.line.is_a("ongoing"):
            return False
        acted = max(self._did[who], self._attacked[who])
        return any(one is part and place < acted for place, one in self.parts.items())

    def _bar_under(self, part: Part, who: int) -> list[str]:
        """Under their own attacks, it needs no name and takes one line of small print."""
        if not isinstance(part, Attacks):
            return [self._health[who]]
        bar = marks.unmarked(self._health[who]).removeprefix(f"{self.names.listed([who])} ")
        return [] if part.died else ["-# " + bar.replace("\n-# ", " · ")]

    def targets_told(self) -> set[int]:
        wanted = [part for part in self.parts.values() if self._wanted(part)]
        whole = (fact for part in wanted if isinstance(part, Kept) for fact in part.facts)
        return targets_in(whole) | {part.target for part in wanted if isinstance(part, Attacks)}

    def _parts_told(self) -> list[Part]:
        # Words, a fall or a new Round part the attacks on a target, and some alone would be short.
        summed = self.targets_told()
        return [p for p in self.parts.values() if self._wanted(p) or _hits_any(p, summed)]

    def attacks_told(self) -> list[Line]:
        """The lines of the attacks that its reader is told of, whole or in a sum."""
        told: list[Line] = []
        for part in self._parts_told():
            if isinstance(part, Attacks):
                told += part.lines
            elif isinstance(part, Kept) and targets_in(part.facts):
                told.append(part.line)
        return told

    def _wanted(self, part: Part) -> bool:
        if self._about is None or isinstance(part, Alike | Fate):
            return True
        if isinstance(part, Attacks):
            told = part.fell or part.died or part.spoken
            return told or self._concerns(part.target, *part.doers)
        if part.is_bar:
            # Such a line also carries the facts of whatever came next and had no words.
            whose = marks.ids_in(part.text)
            theirs = (fact for fact in part.facts if fact.kind not in FATES or fact.whom in whose)
            return any(fact.kind in _FOR_ANYONE for fact in theirs) or self._concerns(*whose)
        told = any(fact.kind in _FOR_ANYONE for fact in part.facts)
        told = told or (part.casting is not None and self._wanted(part.casting))
        return told or self._concerns(*part.line.about(gm=self._gm))

    def _affected(self, part: Part) -> list[int]:
        if isinstance(part, Attacks):
            return [part.target] if part.hitters else []
        if isinstance(part, Alike):
            return []
        if isinstance(part, Fate):
            return [part.who]
        named = marks.names_in(part.line.read_by(gm=self._gm))
        facts = (fact for fact in part.line.known_facts(gm=self._gm) if fact.kind in _OF_HEALTH)
        changed = [*(fact.whom for fact in facts), part.health_of]
        return [who for who in dict.fromkeys(changed) if who in named]


def _hits_any(part: Part, targets: Collection[int]) -> bool:
    if isinstance(part, Kept):
        return not targets_in(part.facts, ["hit"]).isdisjoint(targets)
    return isinstance(part, Attacks) and bool(part.hitters) and part.target in targets


def _bar_left_out(part: Kept, health: bool) -> bool:
    """A bar is shown at the end, if `health` is. Otherwise a fall with a cause stands for it."""
    return part.is_bar and (health or bool(_cause_of_fall(part.facts)))


def _is_heading(part: Part, row: str) -> bool:
    return isinstance(part, Kept) and part.line.is_a("heading") and part.text == row


def _misleads(above: Part, part: Part) -> bool:
    """Whether a line led to an attack, and this part is anything but that attack alone."""
    if not (isinstance(above, Kept) and (attacks := above.leads_to)):
        return False
    return part is not attacks or attacks.hitters.total() + attacks.missers.total() > 1


def _is_upkeep(part: Part) -> bool:
    return isinstance(part, Kept) and any(map(part.line.is_a, _UPKEEP))


def _credited_once(parts: list[Part]) -> list[Part]:
    """Of the lines that say alike for whom the GM acted, only the last is kept."""
    credits = {
        at: part.text
        for at, part in enumerate(parts)
        if isinstance(part, Kept) and part.line.is_a("gm acted")
    }
    last = {text: at for at, text in credits.items()}.values()
    return [part for at, part in enumerate(parts) if at not in credits or at in last]
