"""Named modifiers: reading those typed, finding those that apply anyway, and adding them up."""

import re
from collections.abc import Collection, Sequence

from msgspec import Struct, field

from rules.core.mechanics.modifiers import effect_terms, read_typed
from rules.core.text.lists import names_with_commas
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import Modifier, ModifierTable, Situation
from rules.imperium.catalogue.rows.values import Attribute
from rules.imperium.character.model import ImperiumCharacter
from rules.imperium.character.skills import training
from rules.imperium.character.stats import current_score, gifts, maximum, strength
from rules.imperium.checks.roll import Terms

TARGET_TABLES: tuple[ModifierTable, ...] = (
    "melee_target",
    "missile_target",
    "cover",
    "concealment",
)
_COUNTED = re.compile(r"(\d{1,4}) *(?:x|×|kg)? +(.+)|(.+?) +[x×]? *(\d{1,4}) *(?:kg)?", re.I)
# How many times each modifier counts, by its name.
ModifierCounts = dict[str, int]

# What a roll is against, for the natural abilities that help with it.
AGAINST_WORDS = ("against poison", "against drugs", "against ambush")


class TypedModifiers(Struct):
    """What was typed as `modifier`: a number, named modifiers, and words that a rule reads."""

    number: int = 0
    rows: ModifierCounts = field(default_factory=dict)
    words: set[str] = field(default_factory=set)


def read_modifiers(
    book: Book,
    character: ImperiumCharacter,
    typed: str,
    tables: Sequence[ModifierTable],
    words: Collection[str] = (),
    *,
    strike: bool = False,
) -> TypedModifiers:
    if not typed:
        return TypedModifiers()
    number, names, given_words = read_typed(typed, names_with_commas(book), words)
    named = TypedModifiers(number, words=given_words)
    for name in names:
        row, count = _read_row(book, name, tables)
        if not applies(row, tables, strike=strike):
            raise Refusal(
                f"{row.name} does not apply to this roll. Leave it out, or give a number."
            )
        if row.when == "burden":
            if count is None:
                raise Refusal("Give the weight carried too, such as: burden 70 kg.")
            count = max(count - strength(book, character), 0)
        named.rows[row.name] = 1 if count is None else count
    return named


def _read_row(
    book: Book, name: str, tables: Sequence[ModifierTable]
) -> tuple[Modifier, int | None]:
    if not book.modifiers.matches(name) and (match := _COUNTED.fullmatch(name)):
        row, _ = _read_row(book, match[2] or match[3], tables)
        if not row.per:
            raise Refusal(f"{row.name} counts only once. Leave the number out.")
        return row, int(match[1] or match[4])
    fitting = [row for _, row in book.modifiers.matches(name) if applies(row, tables)]
    return fitting[0] if len(fitting) == 1 else book.modifiers.find(name), None


def applies(row: Modifier, tables: Sequence[ModifierTable], *, strike: bool = False) -> bool:
    listed = any(table in row.points or table in row.automatic for table in tables)
    return listed and not (strike and row.checks_only)


def add_situation(book: Book, rows: ModifierCounts, situation: Situation, count: int = 1) -> None:
    """Add the modifier for a situation that the rules have noticed, unless it is there already."""
    rows.setdefault(book.modifier_for(situation).name, count)


def has_situation(book: Book, rows: ModifierCounts, situation: Situation) -> bool:
    return bool(rows) and book.modifier_for(situation).name in rows


def effect_modifiers(
    book: Book, character: ImperiumCharacter, *, as_target: bool = False
) -> ModifierCounts:
    """The modifiers that effects bring: an effect with a modifier's name counts as that
    modifier."""
    rows = (
        book.modifiers.get(effect.name)
        for effect in character.effects
        # A typed figure, or a weapon's own for strikes, stands in for the book's.
        if not effect.modifiers
        or effect.family
        or (effect.flags and "strike" not in effect.modifiers)
    )
    return {row.name: 1 for row in rows if row and applies(row, TARGET_TABLES) == as_target}


def physical_modifiers(book: Book, character: ImperiumCharacter) -> ModifierCounts:
    """The effects, wounds and burden that modify a strike, a dodge, or a roll of Agl or Dex."""
    rows = effect_modifiers(book, character) if character.effects else {}
    if "Con" in character.lost:
        most = maximum(character, "Con")
        con = most - character.lost["Con"]
        if 2 * con < most:
            add_situation(book, rows, "quarter_con" if 4 * con < most else "half_con")
    if character.burden and (excess := character.burden - strength(book, character)) > 0:
        add_situation(book, rows, "burden", excess)
    return rows


def modifier_terms(
    book: Book,
    character: ImperiumCharacter,
    rows: ModifierCounts,
    tables: Sequence[ModifierTable],
    *,
    strike: bool = False,
    secondary: bool = False,
) -> Terms:
    """Turn modifiers into the terms of a roll.

    Each counts once, from the first table that lists it. Of a scale, only the largest step counts.
    """
    if not rows:
        return []
    void: list[str] = []
    for _, ability in gifts(book, character):
        void += ability.ignores
    for name in rows:
        void += book.modifiers[name].cancels
    good_hand = book.modifier_for("off_hand").scale if character.ambidextrous else ""
    terms: dict[str, tuple[str, int]] = {}
    for name, count in rows.items():
        row = book.modifiers[name]
        if name in void or row.scale == good_hand or (strike and row.checks_only):
            continue
        points = _listed_points(row, tables) * count
        if secondary and row.secondary is not None:
            points = row.secondary
        if row.scale and points < 0:
            for skill in book.skills_easing(row.scale):
                if training(book, character, skill.name) is not None:
                    points = min(points + skill.eases[row.scale], 0)
        key = row.scale or name
        if points and (key not in terms or abs(points) > abs(terms[key][1])):
            terms[key] = (name, points)
    return list(terms.values())


def _listed_points(row: Modifier, tables: Sequence[ModifierTable]) -> int:
    for table in tables:
        if table in row.points:
            return row.points[table]
    return 0


def attribute_terms(
    book: Book, character: ImperiumCharacter, attribute: Attribute, kind: str = "checks"
) -> Terms:
    """The terms of an attribute roll that a rule calls for, such as a dodge."""
    terms: Terms = [(attribute, current_score(book, character, attribute))]
    if attribute in ("Agl", "Dex") and (rows := physical_modifiers(book, character)):
        terms += modifier_terms(book, character, rows, ("agl_dex",), strike=kind == "dodge")
    return terms + effect_terms(character.effects, kind) if character.effects else terms


def natural_ability_terms(book: Book, character: ImperiumCharacter, word: str) -> Terms:
    """What their natural abilities add to a roll against poison, drugs or an ambush."""
    return [
        (
            ability.name,
            (gift.against_poison, gift.against_drugs, ability.surprise)[AGAINST_WORDS.index(word)],
        )
        for gift, ability in gifts(book, character)
    ]
