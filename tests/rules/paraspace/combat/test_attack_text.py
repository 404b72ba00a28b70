"""What an attack's reply says, to the players and to the GM."""

import pytest

from tests.rules.paraspace.party import Party

# HIT 12, and 35 damage at 100%.
KATANA = ({"Sword": 4}, ["Sword, Katana"])


@pytest.fixture
def party():
    return Party()


def test_a_player_reads_their_own_damage_in_full(party):
    orc, barry = party.npc("Orc"), party.hero(gear=["Soft Leather Jacket"])
    assert party.attack(orc, barry, 9, gm=True).splitlines() == [
        "**Orc** hits **Barry**: 20 damage",
        "**Barry** ▰▰▰▰▰▱ Light wounds",
        "-# Health 100/120",
        "Strike = **17**",
        "No defence: must beat 10",
        "Hit by 7 · Damage `30 -10 armour` = **20**",
        "Knocked back half a metre, and stunned",
    ]


def test_only_the_gm_learns_what_an_npcs_armour_stopped(party):
    barry, ogre = party.hero(*KATANA), party.npc("Ogre", "TOU 13, KDV 99", defence="parry")
    assert party.attack(barry, ogre, 9, 1).splitlines() == [
        "**Barry** hits **Ogre** with Katana: 35 damage before armour",
        "**Ogre** ▰▰▰▰▰▱ Light wounds",
        "Strike `D10 (9) +5 DEF +4 skill +3 HIT` = **21**",
        "Parry = **14**",
        "Hit by 7 · Damage `35 weapon` = **35**",
    ]
    assert "22 damage\n**Ogre** ▰▰▰▰▰▱ Light wounds\n-# Health 278/300" in party.gm_text
    assert "Hit by 7 · Damage `35 weapon -13 armour` = **22**" in party.gm_text


def test_between_npcs_players_read_only_the_totals(party):
    orc, ogre = party.npc("Orc"), party.npc("Ogre", defence="none")
    assert party.attack(orc, ogre, 7, weapon="Bite", modifier="+1", gm=True).splitlines() == [
        "**Orc** hits **Ogre** with Bite",
        "**Ogre** ▰▰▰▰▰▱ Light wounds",
        "Strike = **11**",
        "No defence: must beat 10",
    ]


def test_a_hidden_npcs_wounds_are_not_told(party):
    barry, orc = party.hero(*KATANA), party.npc("Orc", defence="none", hidden=True)
    out = party.attack(barry, orc, 1)
    assert out.startswith(
        "**Barry** hits **Someone unseen** with Katana: 18 damage before armour\n"
    )
    assert "wounds" not in out and "Knocked" not in out


def test_a_parry_and_a_wide_strike(party):
    barry, orc = party.hero(*KATANA), party.npc("Orc", defence="parry")
    assert party.attack(barry, orc, 1, 5).startswith("**Orc** parries **Barry**'s Katana\n")
    out = party.attack(barry, orc, 1, 1, modifier="-3")
    assert out.startswith("**Barry** misses **Orc** with Katana\n") and "must beat 10" in out


def test_a_wolf_is_not_a_werewolf(party):
    assert party[party.npc("wolf")].creature.template == "Guard Dog"
