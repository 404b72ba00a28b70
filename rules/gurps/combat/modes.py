"""Reading an attack's mode and modifier: its manoeuvres, shots, location and circumstances."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core.catalogue.book import per_book
from rules.core.mechanics.modifiers import Term, read_typed
from rules.core.requests import Attack
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold, listed
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_rows import Manoeuvre, Movement
from rules.gurps.character.model import GurpsCharacter
from rules.gurps.checks.modifiers import difficulty_term
from rules.gurps.health.hit_locations import is_location, places_called

NORMAL, DETERMINED, STRONG = "Normal", "All-Out Determined", "All-Out Strong"
UNAWARE, BOUND = "unaware", "bound"
HALF_COVER, NO_COVER = "half cover", "no cover"
COVER_PENALTY = -2
_CIRCUMSTANCES = {
    "unaware": UNAWARE,
    "surprise": UNAWARE,
    "surprised": UNAWARE,
    "no defence": UNAWARE,
    "no defense": UNAWARE,
    "bound": BOUND,
    "cover": HALF_COVER,
    "half cover": HALF_COVER,
    "no cover": NO_COVER,
}
# These need no comma between them and the weapon's use, as in `thrust strong`.
_OPTION = re.compile(
    r"\b(?:(?:(?:all ?out(?: attack)?|aoa) )?(?P<kind>determined|strong)"
    r"|(?:all ?out(?: attack)?|aoa) (?P<double>double)|^(?P<alone>double)$"
    r"|(?P<all_out>all ?out(?: attack)?|aoa)|(?P<name>rapid strike|move and attack)"
    r"|(?P<deceptive>deceptive)(?: attack)?(?: (?P<level>[0-9]{1,3}))?"
    r"|(?P<shots>[0-9]{1,5}) ?shots?)\b"
)
_BARE_COUNT = re.compile(r"[xX×]? ?([0-9]{1,5})[xX×]?")
_ACTIONS = ("aim", "evaluate", "feint", "grapple", "break free")


class AttackOptions(NamedTuple):
    """An attack's mode and modifier, parsed. `use` is the name of the weapon's use."""

    use: str = ""
    manoeuvres: tuple[Manoeuvre, ...] = ()
    # What comes off the defence. Twice as much comes off the attack.
    deceptive: int = 0
    shots: int = 1
    location: str = ""
    circumstances: frozenset[str] = frozenset()
    terms: tuple[Term, ...] = ()

    @property
    def all_out(self) -> bool:
        return any(row.all_out for row in self.manoeuvres)

    @property
    def attacks(self) -> int:
        return max([row.attacks for row in self.manoeuvres], default=1)

    @property
    def movement(self) -> Movement:
        return next((row.movement for row in self.manoeuvres if row.movement != "step"), "step")

    @property
    def named_cover(self) -> str:
        return min(self.circumstances & {HALF_COVER, NO_COVER}, default="")

    def with_cover(self, *, on_map: bool) -> "AttackOptions":
        """With the penalty for half cover if it was named, or if the map gives it and none was."""
        if self.named_cover == HALF_COVER or (on_map and not self.named_cover):
            return self._replace(terms=(*self.terms, (HALF_COVER, COVER_PENALTY)))
        return self

    @property
    def words(self) -> list[str]:
        deceptive = [f"Deceptive {self.deceptive}"] * bool(self.deceptive)
        return [*(row.name for row in self.manoeuvres), *deceptive, *sorted(self.circumstances)]


PLAIN = AttackOptions()


def _only_one(values: Sequence[str], what: str) -> str:
    if len(set(values)) > 1:
        raise Refusal(f"Give {what} only once.")
    return values[0] if values else ""


@per_book
def read_mode(book: Book, typed: str) -> AttackOptions:
    """Read a mode such as `thrust, Deceptive 2, vitals`."""
    use, names, places, levels, all_out = [], [], [], [], False
    shots: list[str] = []
    for part in split_list(typed.replace("&", " and ").replace("−", "-")):
        # Otherwise 10 would be taken for part of a weapon's name, as in 10mm.
        if bare := _BARE_COUNT.fullmatch(part.strip()):
            shots.append(bare[1])
            continue
        part = part.replace("+", " ")
        if row := book.manoeuvres.get(part):
            names.append(row.name)
            continue
        for found in _OPTION.finditer(fold(part)):
            if kind := found["kind"] or found["double"] or found["alone"]:
                names.append(f"all out {kind}")
            names += filter(None, [found["name"]])
            levels += [found["level"] or "1"] * bool(found["deceptive"])
            shots += filter(None, [found["shots"]])
            all_out = all_out or bool(found["all_out"])
        rest = " ".join(_OPTION.sub(" ", fold(part)).split())
        if is_location(book, rest):
            places.append(rest)
        elif rest not in ("", fold(NORMAL)):
            use.append(rest)
    rows = {book.manoeuvres[name].name: book.manoeuvres[name] for name in names}
    if all_out and not any(row.all_out for row in rows.values()):
        rows[DETERMINED] = book.manoeuvres[DETERMINED]
    _require_compatible(list(rows.values()))
    count = int(_only_one(shots, "the number of shots") or 1)
    if not count:
        raise Refusal("Fire at least 1 shot.")
    level = int(_only_one(levels, "Deceptive") or 0)
    location = _only_one(places, "the hit location")
    return AttackOptions(" ".join(use), tuple(rows.values()), level, count, location)


def _require_compatible(rows: list[Manoeuvre]) -> None:
    clashes = (
        [row for row in rows if row.all_out or row.movement != "step"],
        [row for row in rows if row.attacks > 1 or row.movement == "full"],
    )
    for clash in clashes:
        if len(clash) > 1:
            raise Refusal(f"An attack is either {clash[0].name} or {clash[1].name}. Choose one.")


def read_options(book: Book, request: Attack, target: GurpsCharacter) -> AttackOptions:
    """Read the mode and the modifier together, since either may name a manoeuvre or location."""
    if not (request.mode or request.modifier):
        return PLAIN
    try:
        return _read_together(book, request.mode, request.modifier, target)
    except Refusal:
        # A fault in either by itself is told as it is.
        _read_together(book, "", request.modifier, target)
        _read_together(book, request.mode, "", target)
        raise Refusal(
            f"The attack's mode is “{request.mode}”, and the modifier “{request.modifier}” cannot "
            "go with it or replace it. Change one. If the attack is already made, /undo it first."
        ) from None


def _read_together(book: Book, mode: str, modifier: str, target: GurpsCharacter) -> AttackOptions:
    total, names, words = read_typed(modifier, names_with_commas(book), _CIRCUMSTANCES)
    terms, modes, places = [], [mode], []
    for name in (mode, *names):
        if fold(name) in _ACTIONS:
            raise Refusal(f"That takes a turn of its own: use /action name:{fold(name).title()}.")
    for name in names:
        if not read_mode(book, name).use:
            modes.append(name)
        elif places_called(book, target, name):
            places.append(fold(name))
        elif book.difficulties.matches(name.strip("0123456789+−-() ")):
            terms.append(difficulty_term(book, name))
        else:
            raise Refusal(
                f"“{name}” is not a modifier. Give a number such as -2, a difficulty such as Hard, "
                f"a hit location such as skull, or {listed([DETERMINED, STRONG, UNAWARE, BOUND])}. "
                "Put commas between several."
            )
    options = read_mode(book, ", ".join(modes))
    return options._replace(
        location=_only_one([*places, *filter(None, [options.location])], "the hit location"),
        circumstances=frozenset(_CIRCUMSTANCES[word] for word in words),
        terms=(*terms, ("", total)),
    )


def read_grapple_modifier(book: Book, typed: str) -> tuple[list[Term], set[str]]:
    """Its terms, and which of UNAWARE and BOUND it names."""
    keywords = [word for word, meant in _CIRCUMSTANCES.items() if meant in (UNAWARE, BOUND)]
    total, names, words = read_typed(typed, names_with_commas(book), keywords)
    terms = [difficulty_term(book, name) for name in names]
    return [*terms, ("", total)], {_CIRCUMSTANCES[word] for word in words}


def kept_choices(book: Book, target: GurpsCharacter, old: str, new: str) -> list[str]:
    """The location, manoeuvres and shots in an old modifier, unless the new names its own."""

    def choices(typed: str) -> dict[str, set[str]]:
        names = read_typed(typed, names_with_commas(book), _CIRCUMSTANCES).names
        return {name: _kinds_of_choice(book, target, name) for name in names}

    replaced = set[str]().union(*choices(new).values())
    return [name for name, kinds in choices(old).items() if kinds and not kinds & replaced]


def _kinds_of_choice(book: Book, target: GurpsCharacter, name: str) -> set[str]:
    options = read_mode(book, name)
    if options.use:
        return {"location"} if places_called(book, target, name) else set()
    fields = ("location", "manoeuvres", "deceptive", "shots")
    return {field for field in fields if getattr(options, field) != getattr(PLAIN, field)}
