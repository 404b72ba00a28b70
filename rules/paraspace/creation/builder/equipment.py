"""The builder's last page, which rolls starting funds and spends them."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.core.gear.item_names import counted
from rules.core.mechanics.builder import name_menu, open_category
from rules.core.text.pages import Choice, Control, Pick
from rules.core.text.render import Arg, Text, rolled
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.rows.gear import Ammunition, Armour, Item, MissileWeapon, Weapon
from rules.paraspace.character.model import MOST_ITEMS, MOST_OF_AN_ITEM
from rules.paraspace.creation import limits
from rules.paraspace.creation.builder import warnings
from rules.paraspace.creation.builder.draft import BuilderPage, Draft
from rules.paraspace.gear.shop import money

ROUNDS_IN_A_BOX = 10
BEYOND = "Beyond the setting: ask your GM"


def _sold_in(row: Item) -> int:
    return ROUNDS_IN_A_BOX if isinstance(row, Ammunition) else 1


def _note(row: Item, draft: Draft) -> str:
    if isinstance(row, Armour):
        return f"AC {row.ac} · TOU {row.tou} · TL {row.tl}"
    if not isinstance(row, Weapon):
        return row.about[:100]
    skill = f"{row.skill} {draft.picked[row.skill]}" if row.skill in draft.picked else "unskilled"
    figure = half_up(Fraction(row.dmg) * draft.scores["PH"]) + row.dmg_fixed
    takes = f" · takes {row.ammo[0]}" if isinstance(row, MissileWeapon) and row.ammo else ""
    return f"Damage {figure} · {skill} · {row.hnd}-handed · TL {row.tl}{takes}"[:100]


def _skilled(row: Item, draft: Draft) -> bool:
    return isinstance(row, Weapon) and row.skill in draft.picked


def _affordable(book: Book, draft: Draft) -> dict[str, list[Item]]:
    """The items that they can afford, by category, with weapons they are skilled in first."""
    left, usual = draft.funds_left(book), warnings.in_setting(book, draft.setting)
    categories: dict[str, list[Item]] = {title: [] for title in (*book.item_sections, BEYOND)}
    for title, rows in book.item_sections.items():
        for row in sorted(rows, key=lambda row: not _skilled(row, draft)):
            if row.prc is not None and row.price * _sold_in(row) <= left:
                categories[title if row.name in usual else BEYOND].append(row)
    return {title: rows for title, rows in categories.items() if rows}


class EquipmentPage(BuilderPage):
    title = "Equipment"

    def enter(self, scene: GameScene, draft: Draft) -> Draft:
        if draft.funds is not None:
            return draft
        face = scene.tape.face(0, "funds", limits.FUNDS_DIE)
        funds = face + limits.BASE_FUNDS
        scene.say("Starting funds in un: {}", rolled(f"D1000 ({face}) +{limits.BASE_FUNDS}", funds))
        return replace(draft, funds=funds)

    def show(self, scene: GameScene, draft: Draft) -> tuple[list[Arg], list[Control]]:
        book = scene.book
        lines: list[Arg] = [Text("**{}** left to spend.", money(draft.funds_left(book)))]
        lines += [Text("• {}", counted(name, count)) for name, count in draft.basket.items()]
        lines += [*warnings.of_gear(book, draft), *warnings.of_powers(book, draft)]
        lines.append(
            "Finish puts on your armour and readies your first weapon. You can buy more later."
        )
        categories = _affordable(book, draft)
        skilled = [
            title
            for title, rows in categories.items()
            if title != BEYOND and _skilled(rows[0], draft)
        ]
        category = open_category(draft.category, [*skilled, *categories])
        wares = [
            Choice(
                row.name,
                f"{counted(row.name, _sold_in(row))}: {money(row.price * _sold_in(row))}",
                _note(row, draft),
            )
            for row in categories.get(category, [])
        ]
        return lines, [
            name_menu("shelf", "Kind of item", categories, category),
            Pick("buy", "Buy", wares),
            name_menu("return", "Put one back", draft.basket),
        ]

    def change(self, scene: GameScene, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        if key == "shelf":
            return replace(draft, category=values[0])
        row = scene.book.item(values[0]) or Item(name=values[0])
        count = draft.basket.get(row.name, 0) + _sold_in(row) * (1 if key == "buy" else -1)
        basket = {name: n for name, n in (draft.basket | {row.name: count}).items() if n > 0}
        if len(basket) > MOST_ITEMS or count > MOST_OF_AN_ITEM:
            raise Refusal("That is more than one character can own. Put something back first.")
        return replace(draft, basket=basket)

    def unfinished(self, book: Book, draft: Draft) -> str:
        return "Prices have risen. Put something back." if draft.funds_left(book) < 0 else ""
