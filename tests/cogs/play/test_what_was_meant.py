"""Commands whose plain meaning must be what happens, in the fights where it is easiest to lose."""

import pytest

from tests.cogs.games import EVERY_SYSTEM, character, line_up, make_party
from tests.cogs.play.on_a_map import refused, set_up, square

RIFLE = "Rifle 10mm, 14, 5d pi, Acc 4, range 500/3000, RoF 10, shots 30(3), Rcl 2"


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_only_a_gm_undoes_a_move_that_lifted_fog(table, system):
    await set_up(table, "fog at:C1:F5", system=system)
    await table.play("/move to:B1")
    assert "showed what was hidden, so only a GM" in await refused(table, "/undo")
    await table.play("as gm\n/undo")
    assert await square(table) == "A1"


async def test_a_player_undoes_a_move_that_showed_nothing(table):
    await set_up(table, "fog at:F1:G5")
    await table.play("/move to:B1\n/undo")
    assert await square(table) == "A1"


async def test_only_a_gm_undoes_walking_into_a_hidden_npc(table):
    await set_up(table, "/init add name:Lurker at:B1 hidden:yes")
    assert "runs into **Lurker**" in await table.play("/move to:C1")
    assert "only a GM" in await refused(table, "/undo")


async def test_an_undo_that_is_refused_says_what_it_was_of(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\nas ann")
    out = await refused(table, "/undo")
    assert "created Ash" in out and "must leave the fight first" in out


@pytest.mark.parametrize(
    "figures", ["skill 14, weapon Hunting Bow", "weapon Hunting Bow, skill 14"]
)
@pytest.mark.parametrize("template", ["Average", "Guard"])
async def test_a_gurps_npc_uses_the_weapon_named_at_the_skill_given(table, template, figures):
    await line_up(table, "Ash", "Orc")
    assert "⚠" not in await table.play(f"/init add template:{template} name:Bow figures:{figures}")
    await table.play("/init set name:Bow initiative:99\n/init next\n/init next")
    out = await table.play("dice 6 5 5\n/attack character:Bow target:Ash\npress Details")
    assert "Hunting Bow" in out and "· 14 skill" in out


async def test_the_gm_is_warned_of_an_npc_with_no_skill_in_their_weapon(table):
    await line_up(table, "Ash", "Orc")
    out = await table.play("/init add name:Bow figures:weapon Hunting Bow")
    assert "Hunting Bow is at only 5" in out and "only 5" not in out.public


@pytest.mark.parametrize(
    ("options", "left"), [("mode:10", 20), ("mode:x3", 27), ("modifier:-20", 30)]
)
async def test_a_gurps_attack_spends_the_shots_that_it_fires(table, options, left):
    await line_up(table, "Ash", "Orc")
    await table.play(f"/character set character:Ash field:Weapon value:{RIFLE}")
    out = await table.play(f"as ann\ndice 6 6 5\n/attack target:Orc weapon:Rifle {options}")
    assert f"{left} shots left" in out


@pytest.mark.parametrize(
    ("new", "now", "place"), [("+1", "left leg, +1", "left leg"), ("torso", "torso", "torso")]
)
async def test_a_correction_keeps_the_hit_location_unless_it_names_one(table, new, now, place):
    await line_up(table, "Ash", "Orc")
    await table.play("as ann\ndice 5 5 6\n/attack target:Orc modifier:left leg, -1")
    out = await table.play(f"as gm\n/correct modifier:{new}")
    assert f"from left leg, -1 to {now}," in out.public.replace("\\", "")
    assert f"at the {place}" in out


async def test_a_correction_does_not_tell_what_an_npcs_modifier_was(table):
    await line_up(table, "Orc", "Ash")
    await table.play("dice 5 5 6\n/attack target:Ash modifier:-3")
    assert "modifier to +1," in (await table.play("/correct modifier:+1")).public


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_label_is_warned_of_only_if_it_is_like_a_state_of_the_rules(table, system):
    await make_party(table, system, {"ann": "Ash"})
    assert "label" not in await table.play("/effect target:Ash name:Muddy")
    if system != "imperium":
        assert "who is prone" in await table.play("/effect target:Ash name:Prone")
    assert "“Stun” is only a label" in (await table.play("/effect target:Ash name:Stun"))
    assert "label" not in await table.play("/effect target:Ash name:Stun modifier:-1")
    if system != "paraspace":
        assert "Stunned" in (await table.play("suggest /effect target:Ash name:stu")).values
        assert "label" not in await table.play("/effect target:Ash name:stunned")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_status_tells_of_a_death_and_not_whom_the_gm_acted_for(table, system):
    await make_party(table, system, {"ann": "Ash", "bob": "Bram"})
    await table.play("/init start\n/init join character:party\n/damage target:Ash amount:900")
    await table.play("/init remove name:Bram\n/init join character:Bram\n" * 2)
    out = await table.play("as bob\n/status")
    assert "**Ash** is dead" in out and "The GM acted" not in out


async def test_the_prompt_shows_what_hinders_and_offers_the_other_actions(table):
    await line_up(table, "Ash", "Orc", "Imp")
    assert "Orc or Imp" in await table.play("as ann\n/action name:Evaluate")
    await table.play("/action name:Kneel\nas gm\n/init next")
    assert "Kneeling" in await table.play("/init next")
    await table.play("as ann\npress Action…\nfill name:Stand up")
    assert (await character(table, "Ash")).posture == ""


async def test_someone_stunned_is_not_offered_an_attack(table):
    await line_up(table, "Ash", "Orc")
    out = await table.play("/effect target:Ash name:Stunned\n/init show")
    assert "Stunned ·" in out and "[Attack]" not in out


async def test_gurps_says_who_is_surprised_and_explains_its_terms(table):
    await make_party(table, "gurps", {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init add name:Orc")
    assert "**Ash** is surprised" in (await table.play("/init begin surprised:Players")).public
    assert "2 off shots" in await table.play("/lookup cover")
    assert "The roll to hit" in await table.play("/lookup Strike")


async def test_the_start_of_attack_asks_for_the_odds_of_one(table):
    await set_up(table, goblin="B1")
    out = await table.play("paste /odds target:Goblin dice:att")
    assert "Goblin" in out and "Focused Attack" not in out
    assert "Focused Attack" not in await table.play("paste /odds dice:att")


async def test_status_by_dm_links_to_a_server_that_has_no_bot(table):
    await table.play("install commands")
    await line_up(table, "Ash", "Orc")
    out = await table.play("as ann\nin dm\n/status")
    assert "[Open the channel](" in out and "[Attack]" not in out and "****" not in out


@pytest.mark.parametrize("template", ["Goblin", "Scout"])
async def test_a_paraspace_npc_given_a_bow_shoots_it_on_orders(table, template):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(f"""
        /init start
        /init add template:{template} name:Archer figures:weapon Long Bow at:40 m
        /init join character:Ash
        /init begin
        /init set name:Archer initiative:90
    """)
    await table.play("/orders character:Archer")
    out = await table.play("/log")
    assert "Ash" in out and "moves" not in out and "closes" not in out
    assert "miss" in out or "hit" in out


async def test_a_paraspace_npc_on_orders_goes_on_shooting(table):
    await set_up(table, goblin="T1")
    await table.play("as gm\n/init set name:Goblin initiative:99")
    await table.play("dice 1 1\n/attack character:Goblin target:Barry mode:shot")
    await table.play("/orders character:Goblin\nas ann\n/init next all:yes")
    assert await square(table, "Goblin") == "T1"


@pytest.mark.parametrize(
    ("system", "bow"),
    # A poorer GURPS archer would have no roll from there, and would go on.
    [("paraspace", "Long Bow"), ("imperium", "Long Bow"), ("gurps", "Hunting Bow, skill 18")],
)
async def test_a_shooter_with_no_sight_goes_no_further_than_gives_it(table, system, bow):
    await set_up(table, "wall at:E1", system=system, goblin="T12")
    await table.play(f"as gm\n/init add name:Archer at:G1 figures:weapon {bow}")
    await table.play("/init set name:Archer initiative:99\n/orders character:Archer")
    await table.play("/init next\n/init next")
    # The line from G2 to A1 passes under the wall.
    assert await square(table, "Archer") == "G2"


async def test_a_summary_counts_the_shots_of_a_burst(table):
    await line_up(table, "Ash", "Orc")
    await table.play(f"/character set character:Ash field:Weapon value:{RIFLE}")
    await table.play("/init set name:Orc figures:DR 90, PD 0\n/defence character:Orc standing:none")
    # 14, +2 for ten shots: 12 succeeds by 4, which at Recoil 2 is three hits.
    await table.play("dice 4 4 4\n/attack target:Orc weapon:Rifle mode:10")
    assert "hits **Orc** (3 of 10 shots)" in await table.play("as ann\n/status")


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_an_ambush_is_not_told_from_an_empty_field(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("/init start\n/init join character:Ash\n/init begin")
    empty = await table.play("as ann\n/attack target:nearest")
    await table.play("as gm\n/init add name:Lurker hidden:yes")
    ambush = await table.play("as ann\n/attack target:nearest")
    assert "No foe is in sight. Search" in empty and str(empty) == str(ambush)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_orders_show_their_modifier(table, system):
    await set_up(table, system=system)
    await table.play("as gm\n/init set name:Goblin initiative:99\nas ann")
    assert "attack **Goblin** (+2)" in await table.play("/orders target:Goblin modifier:+2")


async def test_the_gm_is_warned_of_a_paraspace_npc_who_has_not_learnt_their_weapon(table):
    await table.play("/init start")
    assert "no Bow skill" in await table.play("/init add template:Scout figures:weapon Long Bow")
    assert "⚠" not in await table.play("/init add template:Scout figures:weapon Long Bow, Bow 3")
