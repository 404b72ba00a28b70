import contextlib
from typing import get_args

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import requests as r
from rules.core.game import Topic
from rules.core.text.render import render_lines
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.fields import field_names
from rules.gurps.character.model import Build
from tests.rules.gurps.character.test_file import through_a_file
from tests.rules.gurps.party import Party, rolls


def improvise(game, figures):
    game.start(game.make("Ada"))
    game.do(r.AddNpcs(name="Thug", figures=figures))
    return list(game.fight.combatants)[-1]


def test_an_npcs_typed_figures_hold_in_any_order(game):
    figures = (
        "skill 12, damage 2d+1 cut, dodge 9, parry 11, block 8, init 6.25, wt 4, pr 2, pd 3, dr 2, "
        "skill Climbing 13, stealth 14, will 9, dx 16, ht 14, iq 12, hard to subdue 2"
    )
    stats = game.stats(improvise(game, figures))
    assert (stats.main_strike.level, stats.main_strike.damage, stats.speed) == (
        12,
        "2d+1 cut",
        6.25,
    )
    assert (stats.dodge, stats.parry, stats.block, stats.pd, stats.dr()) == (9, 11, 8, 3, 2)
    assert (stats.wt, stats.pr, stats.scores["Will"], stats.trait_levels["subdue"]) == (4, 2, 9, 2)
    assert stats.skills == {"Climbing": 13, "Stealth": 14}


def test_the_example_figures_work(game):
    stats = game.stats(improvise(game, game.system.example_figures))
    assert (stats.main_strike.level, stats.main_strike.damage, stats.dodge, stats.dr()) == (
        12,
        "1d+2 cut",
        9,
        2,
    )


def test_a_players_free_bonus_still_follows_ht(game):
    who = game.make("Otto", figures={"WT": 10, "PR bonus": 5, "HT": 13})
    assert (game.stats(who).wt, game.stats(who).pr) == (11, 9)


def test_figures_need_trust_and_habits_do_not(game):
    who = game.make("Ada")
    for field in ("ST", "wounds", "DR", "Stealth", "Evasion"):
        with pytest.raises(Refusal, match="Only a GM"):
            game.set(who, field, 1, gm=False)
    with pytest.raises(Refusal, match="Only a GM"):
        game.gear(who, "add", "Sidearm")
    game.set(who, "retreat", "yes", gm=False)
    assert game[who].retreats


@pytest.mark.parametrize(
    ("field", "value", "why"),
    [
        ("luck", "3", "Set ST, DX"),
        ("HP", "12", "wounds in place of hit points"),
        ("speed", "5.1", "quarters"),
        ("damage", "lots", "not damage"),
        ("weapon", "Axe", "skill and damage"),
        ("weapon", "Axe, Axes, 2d+ cut", "unclear"),
        ("armour", "Mail", "DR too"),
        ("wounds", "4", "from 0 to 3"),
        ("WT", "1", "dead of their wounds"),
    ],
)
def test_refused_edits(game, field, value, why):
    with pytest.raises(Refusal, match=why):
        game.set(game.make("Ada", figures={"wounds": 1}), field, value)


def test_removing_things_and_dr_against_one_type(game):
    edits = {"skill": "Brawling none", "armour": "Mail, DR 4", "DR cr": 3, "trait": "Greedy -15"}
    who = game.make("Ada", "Guard", edits)
    stats = game.stats(who)
    assert ("Brawling" in stats.skills, stats.dr("cut"), stats.dr("cr")) == (False, 6, 3)
    assert game[who].build.other_traits == {"Greedy": -15}


def test_giving_and_looting_lose_nothing(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", "Guard", npc=True)
    game.gear(ada, "add", "Arrow", quantity=5, gm=True)
    game.gear(ada, "give", "arrow", bo, quantity=2)
    with pytest.raises(Refusal, match="still standing"):
        game.gear(ada, "loot", target=bo)
    game.hurt(bo, 99)
    game.gear(ada, "loot", target=bo)
    assert game[ada].build.items == {"Arrow": 5}
    assert (game[bo].build.weapons, game[bo].build.armour, game[bo].build.items) == ((), (), {})
    assert (game.stats(ada).dr(), game.stats(ada).dodge) == (2, 9)
    game.gear(ada, "remove", "Watch Coat")
    game.gear(ada, "wear", "coat 2")
    game.gear(ada, "equip", "sword 2")
    assert game.stats(ada).dr() == 2
    assert "13 skill" in game.attack(ada, game.make("Cy"), rolls(15), weapon="sword 2")


def test_homebrew_rows_play_and_change_under_a_character(game):
    pack = {
        "skills": [{"name": "Iron Mind", "basis": "Will/H", "role": "mental defence"}],
        "traits": [{"name": "Toughness", "role": "resilience", "most": 2, "cost": 10}],
        "weapons": [{"name": "Watch Sword", "uses": [{"skill": "Blades", "damage": "3d cut"}]}],
        "npcs": [{"name": "Monk", "skills": {"Iron Mind": 4}, "traits": {"Toughness": 2}}],
    }
    ada = game.make("Ada", "Guard")
    game.book = Book([pack])
    monk = game.make("Monk", "Monk", npc=True)
    assert game.stats(ada).main_strike.damage == "3d cut"
    assert (game.stats(monk).pr, game.stats(monk).best_in("mental defence")) == (
        5,
        ("Iron Mind", 10),
    )
    assert "Monk" not in game.system.templates(game.scene(), "", npc=False)


@pytest.mark.parametrize(
    "pack",
    [
        {"weapons": [{"name": "X", "uses": [{"damage": "lots"}]}]},
        {"skills": [{"name": "X", "basis": "Luck/A"}]},
        {"templates": [{"name": "X", "weapons": ["Nothing"]}]},
        {"traits": [{"name": "X", "most": 2, "totals": [5]}]},
    ],
)
def test_faulty_homebrew_is_refused(pack):
    with pytest.raises(Refusal, match="X"):
        Book([pack])


def test_every_row_can_be_looked_up(game):
    for section in game.book.sections():
        for row in getattr(game.book, section):
            page = game.system.describe(game.book, row)
            assert page.title == row.name
            assert row.about or render_lines(page.lines)


@pytest.mark.parametrize(
    ("topic", "typed", "options", "first"),
    [
        ("skill", "bla", {}, "Blades"),
        ("skill", "Stealth vs perc", {}, "Stealth vs Perception"),
        ("target", "very h", {}, "Very Hard"),
        ("weapon", "thr", {}, "Watch Sword (Thrust)"),
        ("mode", "", {"weapon": "sword"}, "Normal"),
        ("action", "all", {}, "All-Out Defence"),
        ("detail", "p", {"name": "All-Out Defence"}, "Parry"),
        ("item", "", {"verb": "remove"}, "Watch Coat"),
        ("advance", "eva", {}, "Evasion"),
        ("field", "enc", {}, "Encumbrance"),
        ("damage kind", "impal", {}, "imp"),
    ],
)
def test_suggestions(game, topic, typed, options, first):
    found = list(game.system.suggest(game.scene(), topic, game[game.add("Guard")], typed, options))
    assert (found[0] if isinstance(found[0], str) else found[0][1]) == first


def test_suggestions_need_no_character(game):
    for topic in get_args(Topic):
        assert list(game.system.suggest(game.scene(), topic, None, "zzzz", {})) == []


WORDS = (
    "0 3 12 -2 1000 5.25 none yes Axe Blades DX/A IQ/VH sw+1 2d cut , , parry U QP DR ( 7 bullet"
)
VALUES = st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=3), max_size=5).map(" ".join)


@settings(max_examples=80)
@given(
    st.lists(st.tuples(st.sampled_from(field_names(Book(), Build()).search("", 99)), VALUES)),
    st.booleans(),
)
def test_any_edit_is_made_or_refused_and_survives_a_file(edits, npc):
    game = Party()
    who = game.make("Ada", "Guard", npc=npc)
    for field, value in edits:
        with contextlib.suppress(Refusal):
            game.set(who, field, value)
    before, after = (
        game.system.sheet(game.scene(), character)
        for character in (game[who], through_a_file(game, game[who]))
    )
    for mine, theirs in zip((before, *before.sections), (after, *after.sections), strict=True):
        assert render_lines(mine.lines) == render_lines(theirs.lines)


@pytest.mark.parametrize(
    ("load", "dodge"),
    [("none", 9), ("Light", 8), ("Medium (2)", 7), ("3", 6), ("heavy", 6), ("x-heavy", 5)],
)
def test_a_player_sets_their_own_encumbrance(game, load, dodge):
    game.set(who := game.make("Ada", "Guard"), "encumbrance", load, gm=False)
    assert game.stats(who).dodge == dodge


def test_a_lower_pr_leaves_carried_injury_short_of_a_wound(game):
    who = game.make("Ada", figures={"PR": 8, "injury": 7})
    game.set(who, "PR", 3)
    assert (game[who].wounds, game[who].carried_injury) == (0, 2)
