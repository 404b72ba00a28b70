"""Figures as a GM types them: with a sign, without commas, or with words that mean nothing."""

import pytest

from tests.cogs.games import character, documents, make_party

SET = "/character set character:Ash"
LEVELS = {
    "gurps": "HT, WT, PD, dodge, DR, attack, wounds, QP, Boost, Hard to Kill, Blades, Mind Lance",
    "imperium": "Str, Body, current Body, av, speed, level, burden, Mountain Climbing",
    "paraspace": "PH, wounds, MEP left, extra MEP, Climbing",
}


async def refused(table, line):
    before = await documents(table)
    out = await table.play(line)
    assert await documents(table) == before, out
    return out


@pytest.mark.parametrize("system", LEVELS)
async def test_a_sign_never_sets_a_figure_to_the_bare_number(table, system):
    await make_party(table, system, {"ann": "Ash"})
    if system == "gurps":
        await table.play(f"{SET} field:power value:Mind Lance 12\n{SET} field:Mind Block value:12")
    for field in (*LEVELS[system].split(", "), "xp"):
        assert "new figure" in await refused(table, f"{SET} field:{field} value:+1"), field
        await refused(table, f"{SET} field:{field} value:-1")


async def test_current_con_can_be_negative_but_is_not_added_to(table):
    await make_party(table, "imperium", {"ann": "Ash"})
    assert "new figure" in await refused(table, f"{SET} field:current Con value:+1")
    assert "current Con: **-1**" in await table.play(f"{SET} field:current Con value:-1")


async def test_a_modifier_still_takes_its_sign(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play(f"{SET} field:SM value:+1\n{SET} field:WT bonus value:+1")
    build = (await character(table, "Ash")).build
    assert (build.size, build.bonuses) == (1, {"WT": 1})
    assert "Stealth 14" in await table.play(f"{SET} field:skill value:Stealth-14")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("13, 1d+2 imp thrown", "13 · 1d+2 imp · thrown"),
        ("13, 2d pi Acc 2 RoF 3", "13 · 2d pi · bullet · Acc 2 · RoF 3"),
        ("13 2d cut no parry reach 1-2", "13 · 2d cut · reach 1-2"),
        ("Axe 12 2d cut parry U", "12 · 2d cut · Parry 9U"),
        ("13, 6d cr ex [2d] thrown", r"13 · 6d cr ex \[2d\] · thrown"),
    ],
)
async def test_a_weapon_needs_no_commas_and_is_read_back(table, typed, read):
    await table.play("/setup system:gurps\n/character create name:Ash template:Average")
    assert f"Tool {read}" in await table.play(f"/gear add item:Tool how:{typed}")
    assert f"Tool {read}" in await table.play("/gear list")


async def test_words_that_would_change_nothing_are_refused(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start")
    for line in (
        "/gear add character:Ash item:Tool how:13, 2d cutt",
        "/gear add character:Ash item:Tool how:13, 2d imp throwen",
        "/gear add character:Ash item:Tool how:13, 2d imp, throwen",
        f"{SET} field:damage value:2d pi Acc 2",
        f"{SET} field:thrust value:2d swing 3d",
        f"{SET} field:DR value:4 skull",
        f"{SET} field:DR value:4 2",
        f"{SET} field:power value:Jet 13, 1d burn resisted",
        f"{SET} field:power value:Jet 13 2 QP",
        f"{SET} field:power value:+1",
        f"{SET} field:trait value:+1",
        f"{SET} field:skill value:Climbing 13 Stealth 12",
        "/init add name:Thug figures:damage 1d cut dodge 9",
        "/homebrew item name:Tool like:Watch Sword figures:damage thr imp thrown",
        "/homebrew item name:Tool like:Watch Sword figures:skill Blades reach 2",
    ):
        await refused(table, line)


async def test_a_file_says_when_its_damage_holds_another_figure(table):
    (table.folder.path / "al.yaml").write_text(
        "{format: 1, system: gurps, name: Al, weapons: [{name: Dart, damage: 1d imp thrown}]}"
    )
    out = await table.play("/setup system:gurps\n/character import file:al.yaml")
    assert "“thrown” in the damage of Dart changes nothing" in out


async def test_a_thrown_weapon_with_a_reach_also_stabs(table):
    await table.play("/setup system:gurps\n/character create name:Ash template:Average")
    out = await table.play("/gear add item:Spear how:13, 1d imp, reach 1, thrown, range x1/x1.5")
    assert "Spear (Melee) 13 · 1d imp · Parry 9 · reach 1" in out
    assert "Spear (Thrown) 13 · 1d imp · thrown · range x1/x1.5" in out


@pytest.mark.parametrize(
    ("system", "figures", "shown"),
    [
        ("imperium", "body 30, con 70", "Body 30/30 · Con 70/70"),
        ("paraspace", "spell Knockout, MEP 12, MND 9", "MEP 12/12"),
    ],
)
async def test_a_figure_stays_as_typed_when_its_attribute_follows(table, system, figures, shown):
    await table.play(f"/setup system:{system}\n/init start")
    assert shown in await table.play(f"/init add name:Thug figures:{figures}")
