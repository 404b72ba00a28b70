"""`/lookup`: a page for any row of the rulebook."""

from rules.core.catalogue.book import Row
from rules.core.character.effects import duration_words
from rules.core.text.names import listed
from rules.core.text.pages import Page
from rules.core.text.render import Arg, plural
from rules.gurps.advancement.costs import total_points
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.combat_lookup import combat_lines
from rules.gurps.catalogue.rows import (
    Armour,
    Difficulty,
    Item,
    Power,
    Skill,
    Template,
    Trait,
    Weapon,
    WeaponUse,
)
from rules.gurps.character.sheet import cost_words, cover_words, sheet
from rules.gurps.character.skills import ATTRIBUTES, untrained_level
from rules.gurps.creation.templates import character_from
from rules.gurps.gear.weapon_figures import figure_words
from rules.gurps.gear.weapon_lines import balance_mark

_RESISTED = {
    "foes": "Foes resist it with Quintessence.",
    "always": "Anyone but a willing target resists it with Quintessence.",
    "never": "It is not resisted.",
}


def describe(book: Book, row: Row) -> Page:
    if isinstance(row, Template):
        character = character_from(book, row)
        page = sheet(book, character)
        worth = plural(total_points(book, character.build, {}), "point")
        return Page(row.name, [*page.lines[1:-1], worth], page.sections)
    price = row.price if isinstance(row, Weapon | Armour | Item) else None
    cost = "" if price is None else f"Price: ${price:,.2f}".removesuffix(".00")
    return Page(row.name, [line for line in (*_lines(row), cost) if line])


def _lines(row: Row) -> list[Arg]:
    match row:
        case Difficulty():
            other = f" (or {row.mildest:+}, if you name it)" if row.mildest != row.harshest else ""
            return [f"Difficulty: {row.harshest:+} to skill{other}."]
        case Skill() if row.defaults is not None:
            defaults = listed(f"{name}{by:+}" if by else name for name, by in row.defaults.items())
            return [f"Skill: {row.basis}, {f'untrained {defaults}' if defaults else 'no default'}."]
        case Skill():
            default = untrained_level(dict.fromkeys(ATTRIBUTES, 0), row.basis)
            attribute = row.basis.partition("/")[0]
            untrained = "no default" if default is None else f"untrained {attribute}{default:+}"
            return [f"Skill: {row.basis}, {untrained}."]
        case Trait():
            return [_price(row), "" if row.role else "Narrative: the GM plays it by ear."]
        case Weapon():
            shield = f"While ready, +{row.shield} to every defence." if row.shield else ""
            return [*map(_use, row.uses), shield]
        case Armour():
            extras = [f"{row.dr + extra} against {kind}" for kind, extra in row.against.items()]
            return [", ".join([f"DR {row.dr}", *extras]) + cover_words(row)]
        case Power():
            lasting = f"{row.modifier:+} {row.applies} for {duration_words(row.seconds)}."
            return [
                f"Power: {row.basis}, "
                + ("cost varies." if row.cost is None else f"{cost_words(row)}."),
                _RESISTED[row.resisted],
                row.damage and f"Damage {row.damage}.",
                lasting if row.modifier else "",
                row.heals and f"Heals injury: {row.heals}.",
                ""
                if row.damage or row.modifier or row.heals
                else "Narrative: the GM describes what it does.",
            ]
    return [*combat_lines(row)]


def _price(row: Trait) -> str:
    if row.totals:
        price = f"Total cost by level: {', '.join(map(str, row.totals))}."
    elif row.cost is None:
        price = "The GM sets its cost."
    else:
        price = f"Costs {plural(row.cost, 'point')}{' a level' if row.most > 1 else ''}."
    return price + (f" Level {row.exceptional} needs Unusual Background." * bool(row.exceptional))


def _use(use: WeaponUse) -> str:
    words = [
        (use.skill or "DX") + (f"{use.bonus:+}" if use.bonus else ""),
        use.damage or "damage by hand",
        "" if use.delivery == "melee" else use.delivery,
        "" if use.parry is None else f"Parry {use.parry:+}{balance_mark(use)}",
        "" if use.block is None else f"Block {use.block:+}",
        *figure_words(use),
    ]
    return f"{use.mode}: " * bool(use.mode) + " · ".join(filter(None, words))
