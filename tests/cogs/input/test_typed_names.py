"""Any name that the bot prints can be typed back, alone or in a list."""

import random

import pytest

from rules.core.mechanics.modifiers import read_typed
from rules.core.text.lists import names_with_commas, split_list
from rules.service.homebrew.books import built_in
from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, character, muster
from tests.cogs.play.scenes import BEGIN, FANG, FANG_AS_ANN, THUG


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_a_list_of_any_catalogues_names_splits_into_them(system):
    book, chance = built_in(SYSTEMS[system]), random.Random(1)
    known = names_with_commas(book)
    for section in book.sections():
        names = [row.name for row in getattr(book, section)]
        chance.shuffle(names)
        typed = [f"use {name.upper()} on Orc" for name in names]
        assert split_list(", ".join(typed), known) == typed
        assert split_list("; ".join(f"2 {n}" for n in names), known) == [f"2 {n}" for n in names]


def test_only_known_names_and_brackets_keep_their_commas():
    assert split_list(" a, b (c, d),, e :) ;", ["b, a"]) == ["a", "b (c, d)", "e :)"]
    assert split_list("Bow, Long, Basic,Bow, Orc", ["Bow, Long, Basic"]) == [
        "Bow, Long, Basic",
        "Bow",
        "Orc",
    ]


async def test_a_figures_name_may_have_several_words(table):
    await table.play("/init start\n/init add name:Orc figures:fights on yes, init 5")
    assert (await character(table, "Orc")).fights_on


@pytest.mark.parametrize(
    ("system", "field", "section"),
    [
        ("imperium", "weapon", "weapons"),
        ("imperium", "species", "species"),
        ("paraspace", "spell", "spells"),
        ("paraspace", "talent", "talents"),
    ],
)
async def test_figures_take_every_name_that_character_set_takes(table, system, field, section):
    await table.play(f"/setup system:{system}\n/init start")
    if system == "paraspace":
        await table.play("/character create name:Orc template:Sorcerer\n/init join character:Orc")
    else:
        await table.play("/init add name:Orc")
    rows = getattr(built_in(SYSTEMS[system]), section)
    names = [row.name for row in rows if not row.name.replace(" ", "").isalpha()]
    done = 0
    for name in names:
        alone = await table.play(f'/character set character:Orc field:{field} value:"{name}"')
        if "Orc**" in alone:
            done += 1
            out = await table.play(f'/init set name:Orc figures:"{field} {name}, xp {done}"')
            assert (await character(table, "Orc")).xp == done, out
    assert done


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_targets_may_have_commas_in_their_names(table, system):
    await muster(table, system, {"ann": "Ash, the Bold", "bob": "Ash"}, goblins=0)
    await table.play('/init add name:"Dog, guard" count:2')
    await table.play("/effect target:Ash, the Bold, all Dog, guard name:Wet")
    wet = [
        bool((await character(table, name)).effects)
        for name in ("Ash, the Bold", "Dog, guard 1", "Dog, guard 2", "Ash")
    ]
    assert wet == [True, True, True, False]


async def test_orders_cast_a_spell_with_a_comma(table):
    await table.play("as ann\n/character create name:Barry template:Warrior")
    await table.play("as bob\n/character create name:Zev template:Sorcerer\nas gm")
    await table.play("/character set character:Zev field:spell value:Aided Defence, Basic")
    await table.play("/init start\n/init join character:party\n/init add name:Orc\n/init begin")
    out = await table.play("as bob\n/orders actions:cast Aided Defence, Basic on Barry, pass")
    assert "Orders for **Zev**" in out and "Aided Defence, Basic on **Barry**" in out


@pytest.mark.parametrize("system", ["imperium", "paraspace"])
def test_every_modifier_can_be_listed_with_others(system):
    book = built_in(SYSTEMS[system])
    for row in book.modifiers if system == "imperium" else book.attack_modifiers:
        assert read_typed(f"+2, {row.name}, -5", names_with_commas(book)) == (-3, [row.name], set())


async def test_a_modifier_with_a_comma_counts_in_an_attack(table):
    await muster(table, "imperium", {"ann": "Ash", "bob": "Bram"}, goblins=0)
    await table.play("/init end")
    out = await table.play("as ann\n/attack target:Bram modifier:-5, Blinded, One Eye, +2")
    assert "one eye" in out.text.lower() and out.public


async def test_a_forecast_lists_templates_with_commas(table):
    await muster(table, "paraspace", {"ann": "Ash"}, goblins=0)
    out = await table.play("/forecast more:2 Dog, guard, Bear, grizzly plays:10")
    assert "Dog, guard" in out and "Bear, grizzly" in out and "could be" not in out


@pytest.mark.parametrize("command", ["/attack", "/odds attack", "/orders"])
async def test_a_manoeuvre_can_be_named_with_its_natural_weapon(table, command):
    await table.play(f"{FANG}\n{THUG}\n{BEGIN}\nas ann")
    assert "**Kick and Bite**" in await table.play("/sheet\npress Combat")
    out = await table.play(f"{command} target:Thug weapon:Kick and Bite")
    assert "Kick and Bite" in out and "has no" not in out


async def test_a_bow_can_be_named_with_its_arrows(table):
    await table.play(f"{FANG_AS_ANN}\nas gm\n/gear add item:Bow, Compound character:Fang")
    await table.play(f"/gear add item:Bow, Compound ammo how:Broad Head character:Fang\n{THUG}")
    bow = "Bow, Compound (Broad Head)"
    out = await table.play(f"{BEGIN}\nas ann\ndice 99\n/attack target:Thug weapon:{bow}")
    assert f"misses **Thug** with {bow}" in out
    await table.play(f"as gm\n/init end\nas ann\n/gear drop item:{bow}")
    left = [item.kind for item in (await character(table, "Fang")).items if "Bow" in item.name]
    assert set(left) == {"ammunition"}


async def test_of_two_guns_the_one_named_by_its_load_is_dropped(table):
    await table.play(f"{FANG}\n/gear add item:Pistol, Medium character:Fang")
    await table.play("/gear add item:Pistol, Medium ammo how:Glasier Round character:Fang\nas ann")
    await table.play("/gear reload item:Pistol, Medium how:Glasier Round")
    assert "Pistol, Medium (Glasier Round)" in await table.play("/gear list")
    await table.play("/gear drop item:Pistol, Medium (Glasier Round)")
    items = (await character(table, "Fang")).items
    assert [i.load for i in items if (i.kind, i.name) == ("weapon", "Pistol, Medium")] == [""]


@pytest.mark.parametrize("weapon", ["thrown Staff", "Staff's other end", "thrown pebble"])
@pytest.mark.parametrize("command", ["/attack", "/odds attack", "/orders"])
async def test_a_weapon_can_be_named_with_its_mode(table, command, weapon):
    await table.play("as ann\n/character create name:Zev template:Sorcerer\nas gm\n/init start")
    await table.play(f"/init join character:party\n/init add name:Orc\n{BEGIN}\nas ann")
    out = await table.play(f"{command} target:Orc weapon:{weapon}")
    assert weapon in out and "There is no" not in out
