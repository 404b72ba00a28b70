"""The builders keep what was typed, keep to the setting, and warn of likely mistakes."""

from tests.cogs.games import character, muster, set_option

TO_SKILLS = """
    /character create name:Ila
    press Next
    choose Bow
    press Next
    press Type them
"""
SKILLS = "fill best:Thaumaturgy good:Stealth, Sword, Dodge, Notice fair:Teaching"
TO_SHOP = f"{TO_SKILLS}{SKILLS}\npress Next\ndice 1000\npress Next"


async def test_one_typo_keeps_the_rest_of_the_form(table):
    out = await table.play(TO_SKILLS + SKILLS.replace("Teaching", "Taeching"))
    assert "Taeching" in out and out.private
    assert "Stealth, Sword, Dodge, Notice" in await table.play("press Change and try again")
    out = await table.play("fill fair:Teaching")
    assert "Thaumaturgy" in out and "Stealth" in out and "Next" in out.buttons


async def test_a_draft_can_follow_the_gm_into_another_setting(table):
    await table.play(f"as ann\n{TO_SKILLS}{SKILLS}")
    await set_option(table, "paraspace.setting", "Wild West")
    assert "GM has chosen the Wild West" in await table.play("as ann\n/character create name:Ila")
    assert "Space Travel" not in (await table.play("press Back")).choices
    out = await table.play("choose Wild West")
    assert "The **Wild West** setting gives" in out and "GM has chosen" not in out


async def test_a_typed_disadvantage_shows_its_self_control_number(table):
    await table.play("/setup system:gurps\n/character create name:Raz\npress Traits")
    assert "Greedy (9)" in await table.play(
        "press Own trait\nfill name:Greedy points:-15 control:9"
    )


async def test_a_gurps_form_keeps_its_values(table):
    await table.play("/setup system:gurps\n/character create name:Raz\npress Type all four")
    await table.play("fill ST:13 DX:twelve\npress Change and try again")
    out = await table.play("fill DX:12")
    assert "ST **13**" in out and "DX **12**" in out


async def test_the_orders_form_keeps_its_values(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    await table.play("/init begin\nas ann\npress Orders")
    out = await table.play("fill actions:pass, pass, Zzz")
    assert "Zzz" in out and "pass, pass" in await table.play("press Change and try again")


async def test_the_award_form_keeps_its_reason(table):
    await muster(table, "paraspace", {"ann": "Ash"})
    await table.play("/init begin\n/init end\npress Award\nfill amount:lots reason:The bridge")
    await table.play("press Change and try again\nfill amount:40")
    assert (await character(table, "Ash")).xp == 40
    assert "The bridge" in await table.play("/xp log character:Ash")


async def test_the_shop_keeps_later_ages_apart_and_warns_of_them(table):
    out = await table.play(TO_SHOP)
    assert any(label.startswith("Sword, Katana") for label in out.choices)
    assert not any("Power" in label or "Shock" in label for label in out.choices)
    out = await table.play("choose Beyond the setting\nchoose Shock Stick")
    assert "Shock Stick is of Technology Level 6, beyond Fantasy" in out
    assert "uses the skill Club / Mace, which you lack" in out and "Finish" in out.buttons


async def test_a_bow_needs_arrows(table):
    out = await table.play(f"{TO_SHOP}\nchoose Missile\nchoose Bow, Short, Basic: 30 un")
    assert "has nothing to shoot. Buy Arrow" in out
    assert "⚠️" not in await table.play("choose Ammunition\nchoose Arrow ×10: 10 un")


async def test_a_spell_needs_more_energy_than_it_takes(table):
    await table.play("/character create name:Ila")
    for score in (4, 3):
        await table.play(f"choose Lower by 1: Mind (MND) to {score}")
        await table.play(f"choose Raise by 1: Physique (PH) to {10 - score}")
    out = await table.play(f"{TO_SKILLS}{SKILLS}\npress Next\nchoose Shatter")
    assert "Shatter takes 3 MEP and you have 3, so using it ends your magic" in out
    assert "⚠️" not in await table.play("choose 1 extra MEP")


async def test_the_imperium_warns_of_a_weapon_too_heavy(table):
    out = await table.play("""
        /setup system:imperium
        dice 9 72 88 10 55 47 66
        /character create name:Vix
        choose Fox
        choose Career: Scout
        choose Keep every roll
        press Continue
        press Pick the rest for me
    """)
    assert "Pistol, Medium needs more Strength than you have" in out


async def test_gurps_says_what_is_free_and_what_cannot_be_paid_for(table, tmp_path):
    (tmp_path / "shop.yaml").write_text(
        "system: gurps\nname: Shop\narmour: [{name: Gilt Plate, dr: 7, price: 2500}]\n"
    )
    await table.play("/setup system:gurps\n/homebrew upload file:shop.yaml\npress Apply")
    out = await table.play("/character create name:Raz\npress Gear\nchoose Gilt Plate")
    assert "priced at $2,500, but the builder charges nothing" in out
    out = await table.play("press Skills\npress Own power\nfill name:Nova cost:9")
    assert "Nova costs 9 QP and you have 7" in out


async def test_a_bolt_needs_the_skill_that_aims_it(table):
    await table.play("/character create name:Ila")
    out = await table.play(f"{TO_SKILLS}{SKILLS}\npress Next\nchoose Bolt of Power, Lesser")
    assert "is aimed with the skill Magical Strike, which you lack" in out


async def test_the_builder_takes_a_self_control_number(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Raz\npress Traits")
    await table.play("press Own trait\nfill name:Greedy points:-15 control:12\npress Finish")
    assert "**Success** by 3" in await table.play("dice 3 3 3\n/check skill:Greedy")


async def test_an_older_gurps_button_does_not_raise_what_was_chosen_since(table):
    await table.play("/setup system:gurps\n" + "/character create name:Raz\n" * 2 + "choose DX")
    assert "earlier step" in await table.play("press + ST")
    out = await table.play("press + DX")
    assert "ST **10**" in out and "DX **11**" in out


async def test_an_older_imperium_button_does_not_raise_what_was_chosen_since(table):
    await table.play(
        "/setup system:imperium\ndice 55 31 66 47 72 12 88\n/character create name:Vix\n"
        "choose Fox\nchoose Career: Scout\ndice 9 1 6 3 1 4 1 1 4\npress Continue\n"
        "press Pick the rest\nchoose Navigation\n/character create name:Vix\nchoose Cartography"
    )
    assert "earlier step" in await table.play("press +1 Navigation")
    assert "earlier step" not in await table.play("press +1 Cartography")
