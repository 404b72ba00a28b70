"""What an Imperium player means by a short name or a bare number, and what the builder moves."""

import pytest

from tests.cogs.play.on_a_map import refused, set_up

FANG = "/setup system:imperium\nas ann\n/character create name:Fang template:Wolf Scout"


async def test_a_career_moves_only_the_rolls_that_it_must(table):
    out = await table.play("""
        /setup system:imperium
        as ann
        dice 25 31 15 71 83 18 98
        /character create name:Mira
        choose Fox
        choose Dex, Prs
    """)
    before = set(out.text.splitlines())
    after = (await table.play("choose Field Doctor")).text.splitlines()
    scores = [line for line in after if line[3:6] == " **"]
    assert len(scores) == 7 and ": met" in "".join(after)
    assert [line[:3] for line in scores if line not in before] == ["Int", "Wis"]


async def test_part_of_a_name_means_the_ability_that_they_have(table):
    await table.play(FANG)
    assert "Track by Scent" in (await table.play("/check skill:track")).public


async def test_the_stunned_effect_can_be_looked_up(table):
    await table.play(FANG)
    assert "They are not down" in await table.play("/lookup name:Stunned")


async def test_a_bare_number_to_give_says_how_to_write_money(table):
    await table.play(f"{FANG}\nas bob\n/character create name:Mira template:Wolf Scout\nas ann")
    assert "For money, write 500c" in await refused(table, "/gear give item:500 to:Mira")


@pytest.mark.parametrize("gun", ["Pump Shotgun", "Automatic Shotgun"])
async def test_shells_are_for_the_shotgun_that_they_carry(table, gun):
    await table.play(f"{FANG}\nas gm\n/gear add item:{gun} character:Fang")
    out = await table.play("/gear add item:500c character:Fang\nas ann\n/gear buy item:12 shells")
    assert "12" in out.public and "Shotgun" in out.public and "ammunition" in out.public


async def test_too_large_a_blast_gives_the_limit_and_a_boost_is_named_once(table):
    await table.play(f"""
        {FANG}
        as gm
        /character set character:Fang field:talents value:Psi-Blast, Body Control
        /character set character:Fang field:Res value:9
        /init add name:Thug
        /init end
        as bob
        /character create name:Mira template:Wolf Scout
        as ann
    """)
    assert "which is 9." in await refused(table, "/cast power:Psi-Blast target:Mira amount:500")
    await table.play("/cast power:Body Control (Str) amount:1")
    status = await table.play("/status")
    assert "MS from Body Control." in status


async def test_odds_at_a_square_are_for_whoever_is_seen_there(table):
    await set_up(table, "/init add name:Sniper at:K1 hidden:True", system="imperium")
    assert "attacks **Goblin**" in await table.play("/odds dice:attack target:J1")
    for square in ("K1", "K2"):
        out = await refused(table, f"/odds dice:attack target:{square}")
        assert f"Nobody is in sight at {square}." in out


async def test_a_thrown_knife_shows_the_damage_bonus_that_it_gets(table):
    await table.play(f"{FANG}\nas gm\n/character set character:Fang field:Str value:100\nas ann")
    stab, throw = (n for n in (await table.play("/gear list")).text.splitlines() if "Knife" in n)
    assert "1D6 + 10 damage" in stab and "1D6 + 6 damage" in throw
    assert "at most its highest roll" in await table.play("/lookup name:Knife (Thrown)")


async def test_a_rest_says_that_it_ends_radiation(table):
    await table.play(f"{FANG}\nas gm\ndice 1 99\n/damage target:Fang amount:60 type:radiation")
    assert "Radiation ends for **Fang**" in (await table.play("/rest hours:0.1")).public


async def test_a_failed_danger_sense_is_for_the_gm_alone(table):
    await table.play(f"{FANG}\nas gm\n/character set character:Fang field:talents value:Danger")
    out = await table.play("dice 100\n/cast power:Danger Sense character:Fang")
    assert "senses nothing" in out and not out.public
    assert "Danger Sense on" not in (log := await table.play("as ann\n/log"))
    assert log.text.count("The GM acted for") == 1
    out = await table.play("as gm\ndice 1\n/cast power:Danger Sense character:Fang")
    assert "senses danger" in out.public


@pytest.mark.parametrize(
    ("name", "words"), [("talents", "Break Will"), ("Declared Fire", "first target")]
)
async def test_the_words_of_the_guide_can_be_looked_up(table, name, words):
    assert words in await table.play(f"{FANG}\n/lookup name:{name}")


async def test_the_builder_warns_of_low_con(table):
    start = "/setup system:imperium\nas ann\ndice 69 95 3 25 19 67 15\n/character create name:Mira"
    assert "Low Con" in await table.play(f"{start}\nchoose Fox\nchoose Field Doctor")


async def test_a_hopeless_repair_asks_before_it_uses_the_one_try(table):
    await table.play(f"""
        {FANG}
        as gm
        /character set character:Fang field:armour value:Leather Armour
        /damage target:Fang amount:5 armour:True
        as ann
    """)
    assert "only try" in await table.play("/action name:Repair Armour")
    assert "is no better" in await table.play("dice 50\npress Try anyway")


async def test_orders_at_a_square_point_to_attack(table):
    await set_up(table, system="imperium")
    assert "use /attack" in await refused(table, "/orders target:K2")


async def test_unwilling_telepathy_shows_its_own_cost(table):
    await table.play(f"{FANG}\nas gm\n/character set character:Fang field:talents value:Telepathy")
    lines = (await table.play("as ann\nsuggest /cast power:tele")).text.splitlines()
    for form, cost in (("(unwilling)", "2 MS a second"), ("(willing)", "1 MS a second")):
        assert any(f"{form}: {cost} →" in line for line in lines)
    assert "1 MS a second, or 2 if unwilling" in await table.play("/sheet\npress Powers")


async def test_status_tells_once_of_a_healing_as_the_fight_and_its_cover_end(table):
    await table.play(f"""
        {FANG}
        as bob
        /character create name:Zeph template:Wolf Scout
        as gm
        /character set character:Zeph field:talents value:Psyche Healing
        /character set character:Fang field:Con value:60
        /character set character:Fang field:Body value:10
        /character set character:Zeph field:speed value:90
        /init start
        /init join character:Zeph
        /init join character:Fang
        /init add name:Dummy
        /init begin
        /action name:Take Cover detail:Half Cover character:Fang
        /damage target:Fang amount:70
        /cast power:Psyche Healing target:Fang amount:10 character:Zeph
        press Go ahead
        /init end
        as ann
    """)
    own = (await table.play("/status")).text.partition("Since you last looked")[0]
    assert own.count("heals") == 1 and "can act again" in own


VIX = """
    /setup system:imperium
    as cat
    /character create name:Vix template:Gorilla Security
    as gm
    /gear add item:pump shotgun character:Vix
    /gear add item:50c character:Vix
    as cat
"""


async def test_training_a_skill_that_is_never_rolled_warns_first(table):
    await table.play(f"{FANG}\nas gm\n/xp award amount:1001\nas ann")
    warning = "Checks of it roll Track by Scent instead"
    assert warning in await table.play("/xp attempt advance:Tracking")
    assert "instead" not in await table.play("/xp attempt advance:Track by Scent")


async def test_buckshot_says_that_it_has_not_spread_at_point_blank(table):
    await table.play(f"""{VIX}
        as gm
        /init start
        /init join character:party
        /init add name:Thug count:2 figures:con 30, speed 1
        dice 9 1 1
        /init begin
        as cat
    """)
    said = await refused(table, "/attack target:Thug 1, Thug 2 weapon:shotgun range:2")
    assert "only one target at point blank range" in said and "2 at short range" in said


async def test_a_single_shell_is_counted(table):
    await table.play(f"{VIX}\n/gear equip item:pump shotgun")
    assert "ammunition ×1 for 5c" in await table.play("/gear buy item:shells")


@pytest.mark.parametrize("line", ["buy item:2 shells price:1", "add item:2 shells"])
async def test_shells_are_for_the_gun_that_they_carry(table, line):
    await table.play(f"{VIX}\nas gm")
    out = await table.play(f"/gear {line} character:Vix")
    assert "Pump or Autoloader ammunition ×2" in out.public


async def test_a_full_heal_mends_a_broken_bone(table):
    fell = await table.play(f"{FANG}\nas gm\n/effect target:Fang name:Broken bone")
    assert "Broken bone" in fell.public
    await table.play("/heal target:Fang amount:1")
    assert "Broken bone" in await table.play("/sheet character:Fang")
    await table.play("/heal target:Fang")
    assert "Broken bone" not in await table.play("/sheet character:Fang")


async def test_a_long_rest_is_not_rounded_to_days(table):
    assert "8 days 8 hours." in await table.play(f"{FANG}\nas gm\n/rest hours:200")


async def test_the_dead_are_not_knocked_out(table):
    await table.play(f"{FANG}\nas gm\n/damage target:Fang amount:900")
    await table.play("/damage target:Fang amount:200 type:stun")
    assert "Knocked out" not in await table.play("/sheet character:Fang")


async def test_a_rest_of_weeks_keeps_its_odd_days(table):
    assert "25 days 1 hour." in await table.play(f"{FANG}\nas gm\n/rest hours:601")


async def test_a_description_alone_is_not_headed_notes(table):
    await table.play(f"{FANG}\n/character set field:description value:Grey and lean")
    await table.play("/character set field:notes value:Owes money")
    assert "Notes" in await table.play("/sheet")
    seen = await table.play("as bob\n/sheet character:Fang")
    assert "Grey and lean" in seen and "Description" in seen and "Notes" not in seen


async def test_an_import_names_skill_points_in_words(table, tmp_path):
    await table.play(f"{FANG}\nas gm\n/character export character:Fang")
    file = tmp_path / "fang.yaml"
    kept = [row for row in file.read_text().splitlines() if not row.startswith("skill_points")]
    file.write_text("\n".join([*kept, "skill_points: 1", ""]))
    assert "Skill points " in await table.play("/character import file:fang.yaml")


async def test_a_plain_gun_is_sold_before_one_with_special_rounds_which_are_named(table):
    await table.play(f"""
        {FANG}
        as gm
        /gear add item:Pistol, Medium character:Fang
        /gear add item:100c character:Fang
        as ann
        /gear buy item:ammo how:armour piercing
        /gear reload how:armour piercing
        /gear equip item:knife
    """)
    assert "Armour Piercing" not in await table.play("/gear sell item:pistol")
    assert "Pistol, Medium (Armour Piercing Round)" in await table.play("/gear list")
    assert "loaded with Armour Piercing Round" in await table.play("/gear sell item:pistol")


async def test_a_held_action_comes_up_after_the_last_of_several_blows(table):
    out = await table.play(f"""
        {FANG}
        as bob
        /character create name:Doc template:Snake, Constrictor Field Doctor
        as gm
        /init start
        /init join character:party
        dice 1 1
        /init begin
        /init add name:Thug figures:con 90, speed 15, weapon Club
        /orders actions:pass
        as ann
        /attack target:Thug weapon:Hand Strike
    """)
    out = await table.play("as bob\ndice 99 99\npress Hold")
    assert "attack 2 of 2" in out and "last chance" not in out
    out = await table.play("as ann\ndice 99\n/attack target:Thug weapon:Hand Strike")
    assert "last chance" in out and out.pinged == ["bob"]


@pytest.mark.parametrize(
    "deed", ["/action name:Take Cover detail:Half Cover", "/attack target:Bandit"]
)
async def test_someone_who_is_surprised_is_told_that_this_is_why_they_cannot_act(table, deed):
    await table.play(f"""
        {FANG}
        as gm
        /init start
        /init join character:party
        /init add name:Bandit figures:speed 1
        dice 100 1 1
        /init begin surprised:Fang
        as ann
    """)
    assert "Fang is surprised" in await refused(table, deed)


async def test_status_speaks_of_earlier_hits_only_if_there_were_some(table):
    await table.play(f"""
        {FANG}
        as bob
        /character create name:Mira template:Wolf Scout
        as gm
        /init start
        /init join character:party
        /init add name:Thug figures:con 90, speed 30, strike 90, damage 1D4
        /init begin
        /status
    """)
    strike = "as ann\n/orders actions:attack Thug\nas gm\n/init next\n/init next\n/init next"
    out = await table.play(f"{strike}\n/status")
    assert "Since you last looked" in out and "not counted here" not in out
    assert "Earlier hits" in await table.play(f"{strike}\n/status")


async def test_a_new_attribute_says_what_else_it_changes(table):
    await table.play("/setup system:imperium\n/init start\n/init add name:Thug figures:con 90")
    await table.play("/init set name:Thug figures:body 14")
    # Body has a tenth of Con, so 9 of it becomes 3.
    out = await table.play("/init set name:Thug figures:con 25")
    assert "Body is now 8, from 14" in out and "Body is now" not in out.public


async def test_parting_with_armour_says_so_if_it_was_being_worn(table):
    await table.play(f"{FANG}\nas gm\n/gear add item:2 Leather Armour character:Fang\nas ann")
    await table.play("/gear wear item:leather armour")
    assert "no longer" not in await table.play("/gear sell item:leather armour")
    assert "no longer wearing Leather Armour" in await table.play("/gear sell item:leather armour")


async def test_ammo_offers_only_the_kinds_for_the_guns_that_they_carry(table):
    await table.play(f"{FANG}\n/gear equip item:knife")
    out = await refused(table, "/gear buy item:ammo")
    assert "Pistol, Medium" in out and "Flare Gun" in out and "Blowgun" not in out


async def test_an_order_for_first_aid_that_is_skipped_points_to_treat(table):
    out = await table.play(f"""
        {FANG}
        as gm
        /damage target:Fang amount:25
        /init start
        /init join character:party
        /init add name:Thug figures:speed 1
        /orders character:Fang actions:first aid on Fang, pass
        dice 10 1
        /init begin
    """)
    assert "no bleeding wound to bind. Other wounds need the Treat action" in out
