"""The book's short tables and yes-or-no notes, figure by figure."""

from rules.imperium.catalogue.book import Book

BOOK = Book()


def names(rows, flag):
    return {row.name for row in rows if getattr(row, flag)}


def test_special_ammunition():
    def loads(fits):
        rows = (row for row in BOOK.ammunition if row.fits == fits)
        return [(row.cost_factor, row.factor, row.bonus, row.ignores_av) for row in rows]

    bullets = [(2, 100, 0, 50), (3, 200, 0, 30), (4, 300, 0, 0), (5, 100, 0, 90)]
    assert loads("bullet") == loads("shotgun") == bullets
    assert loads("arrow") == [
        (3, 100, 0, 30),
        (2, 100, 6, 0),
        (4, 300, 0, 0),
        (2, 50, 0, 0),
        (2, 100, 0, 0),
        (2, 100, 3, 0),
        (3, 50, 0, 0),
        (2, 100, 0, 0),
    ]
    assert names(BOOK.ammunition, "single_target") == {
        "Solid Slug",
        "Glasier Round (Shotgun)",
        "Sabot Round",
    }


def test_cover_and_concealment():
    def steps(table):
        return [row.points[table] for row in BOOK.modifiers if table in row.points]

    assert steps("cover") == [-10, -20, -35, -50]
    assert steps("concealment") == [-5, -10, -15, -20]


def test_misfires_and_ranks():
    assert [(row.up_to, row.result) for row in BOOK.misfires] == [
        (60, "fouled"),
        (95, "delayed"),
        (100, "explodes"),
    ]
    assert names(BOOK.ranks, "needs_citizenship") == {"Troop Leader", "Troop Commander"}


def test_career_minimums():
    assert [row.minimums for row in BOOK.careers] == [
        *[{"Int": 65}] * 3,
        *[{"Int": 65, "Dex": 50}] * 2,
        {"Dex": 65, "Wis": 50},
        {"Str": 65},
        {"Dex": 50, "Agl": 50},
        {"Int": 75, "Wis": 65},
    ]


def test_the_weapons_that_martial_arts_helps():
    swords = {row.name for row in BOOK.weapons if "Sword" in row.name}
    assert names(BOOK.weapons, "martial_arts") == swords | {
        "Steel Ball",
        "Nunchuk",
        "Chain",
        "Knife (Melee)",
        "Knife (Thrown)",
        "Shuriken",
        "Quarterstaff",
    }


def test_only_the_whip_and_the_net_add_no_damage_bonus():
    by_hand = [row for row in BOOK.weapons if row.melee or row.group == "thrown"]
    assert {row.name for row in by_hand if not row.damage_bonus} == {"Whip", "Net"}
    assert names(BOOK.weapons, "damage_bonus") <= {row.name for row in by_hand}
