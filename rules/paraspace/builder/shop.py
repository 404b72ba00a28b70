"""The last stage: funds and equipment."""

from collections.abc import Sequence
from fractions import Fraction

from msgspec.structs import replace

from rules.core.text.pages import Choice, Control, Pick
from rules.core.text.render import Arg, Text, rolled
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace import creation, kit
from rules.paraspace.book import Book, Table
from rules.paraspace.builder.draft import Draft, Stage
from rules.paraspace.character import MOST_ITEMS, MOST_OF_AN_ITEM
from rules.paraspace.gear_rows import Ammunition, Armour, Item, MissileWeapon, Weapon

ROUNDS_IN_A_BOX = 10


def _lot(row: Item) -> int:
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
    """Weapons that they have the skill for come first."""
    left = draft.funds_left(book)
    shelves = {
        title: sorted(
            (row for row in rows if row.prc is not None and row.price * _lot(row) <= left),
            key=lambda row: not _skilled(row, draft),
        )
        for title, rows in book.shelves.items()
    }
    return {title: rows for title, rows in shelves.items() if rows}


class Shop(Stage):
    title = "Equipment"

    def enter(self, scene: Table, draft: Draft) -> Draft:
        if draft.funds is not None:
            return draft
        face = scene.tape.face(0, "funds", creation.FUNDS_DIE)
        funds = face + creation.BASE_FUNDS
        scene.say(
            "Starting funds in un: {}", rolled(f"D1000 ({face}) +{creation.BASE_FUNDS}", funds)
        )
        return replace(draft, funds=funds)

    def show(self, scene: Table, draft: Draft) -> tuple[list[Arg], list[Control]]:
        book = scene.book
        lines: list[Arg] = [Text("**{}** left to spend.", kit.money(draft.funds_left(book)))]
        lines += [Text("• {}", kit.counted(name, count)) for name, count in draft.basket.items()]
        lines.append(
            "Finish puts on your armour and readies your first weapon. You can buy more later."
        )
        shelves = _affordable(book, draft)
        skilled = [title for title, rows in shelves.items() if _skilled(rows[0], draft)]
        shelf = draft.shelf if draft.shelf in shelves else next(iter([*skilled, *shelves]), "")
        wares = [
            Choice(
                row.name,
                f"{kit.counted(row.name, _lot(row))}: {kit.money(row.price * _lot(row))}",
                _note(row, draft),
            )
            for row in shelves.get(shelf, [])
        ]
        return lines, [
            Pick(
                "shelf",
                "Kind of item",
                [Choice(name, name, chosen=name == shelf) for name in shelves],
            ),
            Pick("buy", "Buy", wares),
            Pick("return", "Put one back", [Choice(name, name) for name in draft.basket]),
        ]

    def change(self, scene: Table, draft: Draft, key: str, values: Sequence[str]) -> Draft:
        if key == "shelf":
            return replace(draft, shelf=values[0])
        row = scene.book.item(values[0]) or Item(name=values[0])
        count = draft.basket.get(row.name, 0) + _lot(row) * (1 if key == "buy" else -1)
        basket = {name: n for name, n in (draft.basket | {row.name: count}).items() if n > 0}
        if len(basket) > MOST_ITEMS or count > MOST_OF_AN_ITEM:
            raise Refusal("That is more than one character can own. Put something back first.")
        return replace(draft, basket=basket)

    def unfinished(self, book: Book, draft: Draft) -> str:
        return "Prices have risen. Put something back." if draft.funds_left(book) < 0 else ""
