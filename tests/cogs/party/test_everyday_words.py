"""The words that people type for ammunition, money and gear get them that sort of thing."""

import pytest

from tests.cogs.games import character, make_party
from tests.cogs.party.holdings import MONEY, UNIT, held_by, refused
from tests.cogs.play.scenes import ANNS_ZED_THEN_GM

REX = "/setup system:imperium\nas ann\n/character create name:Ash template:Gorilla Security\nas gm"


async def shopper(table, system, *items):
    await (table.play(REX) if system == "imperium" else make_party(table, system, {"ann": "Ash"}))
    for item in (f"90000 {MONEY[system]}", *items):
        await table.play(f"/gear add item:{item} character:Ash")
    await table.play("as ann")


@pytest.mark.parametrize(
    ("weapon", "words"),
    [
        ("Pistol, Medium", ["15 bullets", "15 rounds", "15 cartridges", "15 pistol bullets"]),
        ("Crossbow, Light", ["12 bolts", "12 quarrels", "12 arrows", "12 crossbow bolts"]),
        ("Musket", ["100 musket balls", "100 powder"]),
        ("Crossbow, Pellet", ["12 pellets"]),
        ("Blowgun", ["5 darts"]),
        ("Shotgun, Pump or Autoloader", ["5 shells", "5 buckshot"]),
    ],
)
async def test_ammunition_is_for_the_weapon_carried(table, weapon, words):
    await shopper(table, "imperium", *[weapon] * (weapon != "Pistol, Medium"))
    for typed in words:
        out = await table.play(f"/gear buy item:{typed}")
        assert f"buys {weapon} ammunition ×{typed.split()[0]} for" in out, out


@pytest.mark.parametrize(
    ("system", "others"),
    [
        (
            "imperium",
            {
                "map": "Map Case",
                "fuel": "Refinery",
                "coat": "Reflective",
                "hat": "Hand Axe",
                "bullet": "Mould",
            },
        ),
        ("paraspace", {"oil": "Magic Resistance", "egg": "Leggings", "light": "Potion"}),
        ("gurps", {"arm": "Sidearm", "hunting": "Hunting Bow"}),
    ],
)
async def test_a_thing_of_another_sort_is_not_bought_unasked(table, system, others):
    await shopper(table, system, *["Leather Armour"] * (system == "imperium"))
    before = await held_by(table, "Ash")
    for typed, other in others.items():
        out = await table.play(f"/gear buy item:{typed} price:100%")
        assert other in out and ("only part of a name" in out or "has no price" in out), out
        assert await held_by(table, "Ash") == before


async def test_the_question_buys_and_the_sort_of_thing_needs_none(table):
    await shopper(table, "imperium")
    await table.play("/gear buy item:map")
    assert "buys Map Case" in await table.play("press Buy")
    for typed, name in {"rations": "Rations", "binoc": "Binoculars", "thermos": "Thermos"}.items():
        assert f"{name} for" in await table.play(f"/gear buy item:{typed}")


@pytest.mark.parametrize(
    ("system", "words"),
    [
        ("imperium", ["creds", "cred", "cash"]),
        ("paraspace", ["uns", "cash"]),
        ("gurps", ["bucks", "cash"]),
    ],
)
async def test_money_by_its_other_names(table, system, words):
    await shopper(table, system)
    before = await held_by(table, "Ash")
    for word in words:
        await table.play(f"as gm\n/gear add item:100 {word} character:Ash")
    gained = await held_by(table, "Ash") - before
    assert gained == {MONEY[system]: 100 * len(words) * UNIT[system]}
    assert "is not money" in await table.play("/gear add item:100 gold character:Ash")


async def test_a_player_is_asked_before_paying_for_a_weapon_they_cannot_use(table):
    await shopper(table, "imperium")
    before = await held_by(table, "Ash")
    out = await table.play("/gear buy item:Trebuchet")
    assert "untrained" in out and await held_by(table, "Ash") == before
    assert "buys Trebuchet" in await table.play("press Buy")


async def test_the_stash_is_asked_nothing(table):
    await shopper(table, "imperium")
    await table.play("/gear give item:50000c to:stash")
    assert "buys Trebuchet" in await table.play("/gear buy item:Trebuchet character:stash")
    assert "If it is Map Case" in await table.play("/gear buy item:map character:stash")


async def test_stones_are_not_slabs_of_wall(table):
    await shopper(table, "imperium")
    for verb in ("buy", "add"):
        await refused(table, f"as gm\n/gear {verb} item:20 stones character:Ash", "picked up")


async def test_the_smg_answers_to_the_glossarys_name_for_it(table):
    await table.play(f"{ANNS_ZED_THEN_GM}\n/gear add character:Zed item:sub machine gun")
    assert "SMG" in (await character(table, "Zed")).belongings.items
