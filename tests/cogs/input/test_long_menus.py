"""Discord shows 25 choices in a menu, and every choice past those must still be within reach."""

import random

import pytest

from cogs.ui.long_menus import part_of, start_asked
from cogs.ui.messages import MOST_OPTIONS, MenuOption
from tests.cogs.games import EVERY_SYSTEM, character, fight, make_party


async def begin(table, foes=1):
    await table.play(f"""
        as gm
        /init start
        /init join character:Ash
        /init add name:Thug count:{foes}
        /init begin
        /init set name:Ash initiative:99
        as ann
    """)


async def scout(table, *gear):
    await table.play(
        "/setup system:imperium\nas ann\n/character create name:Ash template:Wolf Scout"
    )
    for item in gear:
        await table.play(f"as gm\n/gear add item:{item} character:Ash")


@pytest.mark.parametrize("seed", range(30))
def test_the_parts_of_a_menu_hold_every_choice_and_each_holds_those_chosen(seed):
    chance = random.Random(seed)
    count = chance.randint(26, 120)
    chosen = set(chance.sample(range(count), chance.randint(0, 22)))
    options = [MenuOption(str(n), str(n), chosen=n in chosen) for n in range(count)]
    start, seen = 0, []
    while True:
        *shown, turn = part = part_of(options, start)
        assert len(part) <= MOST_OPTIONS
        assert {int(one.value) for one in shown if one.chosen} == chosen
        seen += [int(one.value) for one in shown if not one.chosen]
        if not (start := start_asked([turn.value])):
            break
    assert seen == sorted(set(range(count)) - chosen)


async def test_use_offers_a_med_kit_first_and_the_rest_of_the_pack_behind_more(table):
    await scout(table, "Medical Kit", "Idol how:custom")
    await table.play("/damage target:Ash amount:5")
    await begin(table)
    out = await table.play("press Use")
    assert "from Emergency Med-Kit, Medical Kit," in out and "Idol" not in out
    await table.play("fill item:More\npress Show the others")
    assert "uses the Idol" in await table.play("fill item:Idol")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_can_name_the_last_of_forty_foes_and_keep_the_other_answers(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await begin(table, 40)
    await table.play("as gm\n/init set name:Ash initiative:0\nas ann")
    assert "Thug 40" not in await table.play("press Orders")
    await table.play("fill target:More extras:Every Round")
    ash = await character(table, "Ash")
    assert (await fight(table)).combatants[ash.id].orders is None
    await table.play("press Show the others")
    assert "every Round: attack **Thug 40**" in await table.play("fill target:Thug 40")
    assert "Thug 40" in await table.play("press Orders")


async def test_cover_is_among_an_attacks_modifiers_and_adds_to_one_from_the_first_part(table):
    await scout(table)
    await begin(table)
    await table.play("press Attack\nchoose Weapon Braced, More\nchoose Weapon Braced, Half Cover")
    out = await table.play("dice 100\npress Thug")
    assert "+15 Weapon Braced" in out and "-20 Half Cover" in out


async def test_the_thirtieth_weapon_can_be_chosen(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    for number in range(30):
        await table.play(f"/gear add character:Ash item:Blade no{number} how:Blades, sw cut")
    await begin(table)
    assert "Blade no29" not in await table.play("press Attack")
    assert "Blade no29" in await table.play("choose Weapon: More")
    assert "● Blade no29" in await table.play("choose Blade no29")


@pytest.mark.parametrize("gun", ["Rifle, Assault", "Shotgun, Pump"])
async def test_the_attack_form_can_fire_on_several_foes(table, gun):
    await scout(table, gun)
    await begin(table, 3)
    assert "Several at once…" not in (await table.play("press Attack")).buttons
    await table.play(f"choose {gun}\npress Several at once\ndice 100\nchoose Thug 1, Thug 3")
    ash, first, third = [await character(table, name) for name in ("Ash", "Thug 1", "Thug 3")]
    assert (await fight(table)).combatants[ash.id].last_attack.targets == (first.id, third.id)
