"""Named modifiers: reading them, seeing which apply unasked, and adding them up."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rules.core.character.effects import ALL_ROLLS
from rules.core.requests import split_modifiers
from rules.core.text.lists import names_with_commas
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.imperium.book import Book
from rules.imperium.figures import current, gifts, left, maximum, strength
from rules.imperium.rolls import Terms
from rules.imperium.rows.modifiers import Modifier, Situation, Table
from rules.imperium.rows.values import Attribute
from rules.imperium.skills import training
from rules.imperium.trooper import Trooper

TARGET_TABLES: tuple[Table, ...] = ("melee_target", "missile_target", "cover", "concealment")
_COUNTED = re.compile(r"(\d{1,4}) *(?:x|×|kg)? +(.+)|(.+?) +[x×]? *(\d{1,4}) *(?:kg)?", re.I)
# How many times each row counts, by its name.
Rows = dict[str, int]


@dataclass(slots=True)
class Named:
    """What was typed as `modifier`. `words` are those that a rule reads for itself."""

    number: int = 0
    rows: Rows = field(default_factory=dict)
    words: set[str] = field(default_factory=set)


def read_modifiers(
    book: Book,
    trooper: Trooper,
    typed: str,
    tables: Sequence[Table],
    words: Collection[str] = (),
    *,
    strike: bool = False,
) -> Named:
    if not typed:
        return Named()
    number, names = split_modifiers(typed, names_with_commas(book))
    named = Named(number)
    for name in names:
        if fold(name) in words:
            named.words.add(fold(name))
            continue
        row, count = _read_row(book, name, tables)
        if not applies(row, tables, strike=strike):
            raise Refusal(
                f"{row.name} does not apply to this roll. Leave it out, or give a number."
            )
        if row.when == "burden":
            if count is None:
                raise Refusal("Give the weight carried too, such as: burden 70 kg.")
            count = max(count - strength(book, trooper), 0)
        named.rows[row.name] = 1 if count is None else count
    return named


def _read_row(book: Book, name: str, tables: Sequence[Table]) -> tuple[Modifier, int | None]:
    if not book.modifiers.matches(name) and (match := _COUNTED.fullmatch(name)):
        row, _ = _read_row(book, match[2] or match[3], tables)
        if not row.per:
            raise Refusal(f"{row.name} counts only once. Leave the number out.")
        return row, int(match[1] or match[4])
    fitting = [row for _, row in book.modifiers.matches(name) if applies(row, tables)]
    return fitting[0] if len(fitting) == 1 else book.modifiers.find(name), None


def applies(row: Modifier, tables: Sequence[Table], *, strike: bool = False) -> bool:
    listed = any(table in row.points or table in row.automatic for table in tables)
    return listed and not (strike and row.checks_only)


def note(book: Book, rows: Rows, situation: Situation, count: int = 1) -> None:
    rows.setdefault(book.modifier_for(situation).name, count)


def has(book: Book, rows: Rows, situation: Situation) -> bool:
    return book.modifier_for(situation).name in rows


def effect_rows(book: Book, trooper: Trooper, *, as_target: bool = False) -> Rows:
    """An effect that bears a modifier's name is that modifier, for as long as it lasts."""
    rows = (book.modifiers.get(effect.name) for effect in trooper.effects if not effect.modifiers)
    return {row.name: 1 for row in rows if row and applies(row, TARGET_TABLES) == as_target}


def bodily_rows(book: Book, trooper: Trooper) -> Rows:
    """What tells on a strike, a dodge, or a roll of Agl or Dex."""
    rows = effect_rows(book, trooper) if trooper.effects else {}
    if "Con" in trooper.lost:
        con, most = left(trooper, "Con"), maximum(trooper, "Con")
        if 2 * con < most:
            note(book, rows, "quarter_con" if 4 * con < most else "half_con")
    if trooper.burden and (excess := trooper.burden - strength(book, trooper)) > 0:
        note(book, rows, "burden", excess)
    return rows


def tally(
    book: Book,
    trooper: Trooper,
    rows: Rows,
    tables: Sequence[Table],
    *,
    strike: bool = False,
    secondary: bool = False,
) -> Terms:
    """Each row once, from the first table that lists it, and only the worst step of a scale."""
    if not rows:
        return []
    void = {name for _, ability in gifts(book, trooper) for name in ability.ignores}
    void.update(cancelled for name in rows for cancelled in book.modifiers[name].cancels)
    good_hand = book.modifier_for("off_hand").scale if trooper.ambidextrous else ""
    terms: dict[str, tuple[str, int]] = {}
    for name, count in rows.items():
        row = book.modifiers[name]
        if name in void or row.scale == good_hand or (strike and row.checks_only):
            continue
        points = next((row.points[table] for table in tables if table in row.points), 0) * count
        if secondary and row.secondary is not None:
            points = row.secondary
        if row.scale and points < 0:
            for skill in book.easing(row.scale):
                if training(book, trooper, skill.name) is not None:
                    points = min(points + skill.eases[row.scale], 0)
        key = row.scale or name
        if points and (key not in terms or abs(points) > abs(terms[key][1])):
            terms[key] = (name, points)
    return list(terms.values())


def effect_terms(trooper: Trooper, kind: str) -> Terms:
    return [
        (effect.name, effect.modifiers.get(kind, 0) + effect.modifiers.get(ALL_ROLLS, 0))
        for effect in trooper.effects
    ]


def attribute_terms(
    book: Book, trooper: Trooper, attribute: Attribute, kind: str = "checks"
) -> Terms:
    """A roll of an attribute that a rule calls for."""
    terms: Terms = [(attribute, current(book, trooper, attribute))]
    if attribute in ("Agl", "Dex"):
        rows = bodily_rows(book, trooper)
        terms += tally(book, trooper, rows, ("agl_dex",), strike=kind == "dodge")
    return terms + effect_terms(trooper, kind) if trooper.effects else terms
