"""Character files and edits."""

from pathlib import Path

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.files.character_file import open_character, read_character, write_character
from rules.core.files.yaml_file import read_yaml, write_yaml
from rules.errors import Refusal
from rules.paraspace.system import SYSTEM
from tests.rules.paraspace.party import BOOK, Party

BY_HAND = """
format: 1
system: ParaSpace
name: Barry
manipulations: {ph: 5, Deftness: 6, Q: 5, FIT: 5, PER: 5, MND: 5, INT: 5, CHA: 5}
skills:
  gun pistol: 3
  language (spanish): 2
specialisations:
  Gun, Pistol: {init: 1}
funds: 1,200.5 un
gear: {bullets: 20, Rope: 1}
main hand: revolver
worn: [kevlar vest, military boot, military boot]
loaded:
  revolver: {rounds: 6}
wounds: 12
"""


def load(content):
    return read_character(SYSTEM, BOOK, open_character(read_yaml(content))[1])


def round_trip(character):
    back = load(write_yaml(write_character(SYSTEM, BOOK, character))).character
    return replace(back, id=character.id, owner=character.owner)


def test_a_file_written_by_hand():
    imported = load(BY_HAND.encode())
    barry = imported.character
    assert barry.training.skills == {
        "Gun, Pistol": 3,
        "Language (Spanish)": 2,
        "Weapon / Shield Specialise (Gun, Pistol)": 0,
    }
    assert (
        barry.belongings.funds,
        barry.belongings.worn["Military Boot"],
        barry.wounds.damage,
    ) == (
        120050,
        2,
        12,
    )
    assert imported.notes == ["Rope is not in the rulebook, so it has no figures."]
    assert round_trip(barry) == barry


def test_a_two_handed_weapon_in_the_main_hand_takes_both():
    barry = load(BY_HAND.replace("hand: revolver", "hand: spear").split("loaded")[0].encode())
    assert barry.character.belongings.both


@pytest.mark.parametrize("row", [*BOOK.archetypes, *BOOK.npcs], ids=lambda row: row.name)
def test_every_template_round_trips_after_play(row):
    party = Party()
    who = party.npc(row.name, "Notice 9, size huge, PH 8, fights on yes")
    party.gear(who, "add", "Whip", gm=True)
    party.hurt(who, 70)
    assert round_trip(party[who]) == party[who]


def test_an_improvised_npc():
    party = Party()
    figures = (
        "init 0, dodge 6, hit 9, damage 20, parry none, bite hit 7, hp 60, kdv heavy, tou 9, ac 23c"
    )
    who = party.npc("Average", figures)
    stats = party.stats(who)
    assert (stats.initiative.total, stats.dodge.total, stats.kdv, stats.bracket_tops[-1]) == (
        0,
        6,
        30,
        60,
    )
    assert [arm.melee.bonus.total for arm in stats.attacks[:3]] == [9, 5, 7]
    assert (stats.layers, stats.parries) == (((23, 9, True),), ())
    assert round_trip(party[who]) == party[who]
    with pytest.raises(Refusal, match="init, dodge, hit"):
        party.npc("Average", "st 12")


def test_all_problems_are_reported_at_once():
    bad = BY_HAND.replace("ph: 5", "ph: 0").replace("gun pistol", "gunplay").replace("s: 6", "s: 7")
    with pytest.raises(Refusal) as refusal:
        load((bad + "colour: red\n").encode())
    assert str(refusal.value).count("•") == 4


def test_a_veteran_is_accepted_with_a_note():
    assert "total 45" in load(BY_HAND.replace("ph: 5", "ph: 9").encode()).notes[0]


def test_a_player_may_name_a_type_but_not_change_a_figure():
    party = Party()
    cleric = party.add("Cleric")
    party.do(r.SetField(who=cleric, field="faith", value="the Sun"))
    assert party[cleric].training.skills["Faith (The Sun)"] == 5
    for field in ("Lore", "PH", "funds", "Club / Mace DMG"):
        with pytest.raises(Refusal, match="Only a GM"):
            party.do(r.SetField(who=cleric, field=field, value="7"))
        party.do(r.SetField(who=cleric, field=field, value="7"), gm=True)
    assert party.stats(cleric).attacks[0].melee.blow.figure == 5 * 14


def test_magic_can_be_written_by_hand():
    lines = (
        "spells: [fly, bolt of power lesser]\ntalents: [veil of shadows]\nrecipes: [heal light]\n"
        "abilities: {smite undead: Latent, Marksman: 2}\nmep spent: 2\nmap: sorcerer\n"
    )
    imported = load((BY_HAND + lines).encode())
    training = imported.character.training
    assert (
        training.spells == ("Fly (spell)", "Bolt of Power, Lesser") and len(training.talents) == 2
    )
    assert (training.abilities, training.latent) == ({"Marksman (ability)": 2}, {"Smite Undead": 0})
    assert any("without Inherent Magic" in note for note in imported.notes)
    assert round_trip(imported.character) == imported.character


def test_magic_in_progress_comes_back():
    party = Party()
    abilities = {"Animal Totem (Wolf)": 6, "Regeneration": None}
    gear = {"Dagger, Combat": 1, "Potion of Heal Light Wound": 1}
    zed = party.mage("Damaging Paste", "Basic Read", abilities=abilities, gear=gear)
    party.change(zed, xp=999)
    party.gear(zed, "add", "funds", gm=True, quantity=500)
    party.do(r.Advance(who=zed, name="Regeneration"))
    party.answer("attempt", [1])
    for _ in range(2):
        party.act(zed, "Brew")
        party.answer("brew")
    party.rest(zed, 168)
    party.act(zed, "Harvest", 9)
    party.use(zed, "paste")
    party.hurt(zed, 9, kind="fire")
    party.use(zed, "heal light")
    party.cast(zed, "howl")
    party.cast(zed, "Basic Read", 9, 1, on=party.hero({"Jump": 2}))
    party.rest(zed, 0.01)
    assert round_trip(party[zed]) == party[zed] and party[zed].magic.gleaned == {"Jump": 2}


@pytest.mark.parametrize(
    "line",
    [
        "spells: [Fireball]",
        "abilities: {Fly: soon}",
        "magic: {batches: [{name: Soup, seconds: 1}]}",
    ],
)
def test_bad_magic_is_refused(line):
    with pytest.raises(Refusal, match=line.partition(":")[0]):
        load((BY_HAND + line).encode())


def test_the_manuals_sample_file_loads():
    manual = (Path(__file__).parents[4] / "docs" / "paraspace.md").read_text()
    sample = manual.rpartition("```yaml\n")[2].partition("```")[0]
    assert load(sample.encode()).character.training.abilities == {"Enhanced Vision": 2}
