"""/lookup explains every abbreviation that the bot prints."""

import re
import shutil
from collections import Counter
from pathlib import Path

import pytest

from cogs.ui.pages import page_text
from rules.core.catalogue.glossary import glossary
from rules.core.text.names import fold
from rules.service.characters import sheets
from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, PARTY, stored
from tests.cogs.random_game import RandomGame
from tests.cogs.sheets import whole_sheet

PLAYS = Path(__file__).parents[2] / "plays"
SCRIPTS = sorted(path for system in EVERY_SYSTEM for path in (PLAYS / system).glob("*.play"))
# Terms of art, and short forms that look like ordinary words.
WORDS = {
    "paraspace": "Q, un, Mps, Health, Total, Base, Learn Bonus, Off Hand Actions, "
    "Initiative, Dodge, Parry, Move, sprint, Manipulations, latent, Quiescent, Body Combat, "
    "Hit by, Action, Round, stunned, bleeding, prone, Spells, Talents, Recipes, "
    "Standing defence, Wounds, Special Abilities",
    "imperium": "Str, Dex, Con, Int, Wis, Agl, Prs, Res, Body, Min Str, Hv, Lt, c, Speed, Dodge, "
    "Base Skill, Base to Strike, Damage Bonus, point blank, reach, range, add-ons, untrained, "
    "Cross-training, Electives, Basic Training, Burden, Psionics, Level, bleeding, Non-Citizen",
    "gurps": "Per, Will, Speed, Move, Thrust, Swing, Quintessence, Dodge, Parry, Block, cr, cut, "
    "imp, pi, pi+, burn, tox, cor, fat, sw, thr, Acc, Rcl, Bulk, reach, range, shots, "
    "injury, wounds, KO at, encumbrance, retreat, Traits, Narrative traits, points, DX/A, U, F, "
    "Bound, unaware",
}
# A word in capitals, or a short one with a capital at each end, such as RoF.
ABBREVIATION = re.compile(r"(?<![\w-])(?:[A-Z][A-Z&]+|[A-Z][a-z][A-Z])(?![\w-])")
# Roman numerals in names, and the word that the local table prints for a file's format.
NOT_TERMS = {"II", "III", "IV", "YAML"}


async def unexplained(table, text):
    context = await stored(table)
    terms, entries = glossary(context.book()), sheets.index(context.book(), context.system, True)
    # The table echoes each line, with the names and placeholders that were typed.
    replies = "\n".join(line for line in text.splitlines() if not line.startswith("> "))
    words = set(ABBREVIATION.findall(replies)) - NOT_TERMS
    assert words
    return {word for word in words if not (terms.get(word) or entries.get(word))}


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_sheets_lookups_and_a_random_game_use_only_known_terms(table, system, capsys):
    game = RandomGame(table, 5)
    await game.set_up(system)
    await game.play(25)
    for name in list(PARTY.values())[:2]:
        await whole_sheet(table, f"as gm\n/sheet character:{name}")
    context = await stored(table)
    book = context.book()
    pages = [
        f"{row.about} {page_text(context.system.describe(book, row), gm=True)}"
        for section in book.sections()
        for row in book.catalogue(section)
    ]
    pages += [term.about for term in glossary(book).terms]
    assert not await unexplained(table, "\n".join([capsys.readouterr().out, *pages]))


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: f"{path.parent.name}/{path.name}")
async def test_scripted_games_use_only_known_terms(table, script, tmp_path, capsys):
    shutil.copytree(script.parent, tmp_path, dirs_exist_ok=True)
    await table.play(script.read_text("utf-8-sig") + "\nin table")
    assert not await unexplained(table, capsys.readouterr().out)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_words_on_a_sheet_are_explained(table, system):
    await table.play(f"/setup system:{system}")
    context = await stored(table)
    terms, entries = glossary(context.book()), sheets.index(context.book(), context.system, False)
    assert [
        word for word in WORDS[system].split(", ") if not (terms.get(word) or entries.get(word))
    ] == []


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_every_name_of_every_term_finds_it(table, system):
    await table.play(f"/setup system:{system}")
    context = await stored(table)
    terms = glossary(SYSTEMS[system].book_type()).terms
    claimed = Counter(key for term in terms for key in set(map(fold, term.names)))
    assert [key for key, count in claimed.items() if count > 1] == []
    for term in terms:
        for name in term.names:
            [page] = sheets.lookup(context, name)
            assert (page.title, page.lines[0]) == (term.title, term.about)


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("PH", "Physique (PH)"),
        ("int", "Intelligence (INT)"),
        ("Base", "Base Level"),
        ("FIT", "Fitness (FIT)"),
        ("HIT", "Strike bonus (HIT)"),
        ("RNG", "Range (RNG)"),
        ("Perception", "Perception (PER)"),
        ("difficulty", "Difficulty"),
        ("TL", "Technology Level (TL)"),
    ],
)
async def test_an_exact_term_beats_a_partial_match(table, typed, title):
    assert (await table.play(f"suggest /lookup name:{typed}")).values[0] == title
    assert f"**{title}**" in await table.play(f"/lookup {typed}")


async def test_a_term_comes_with_its_rule_and_by_dm_in_every_game(table):
    out = await table.play("/lookup KDV")
    assert "Knock Down Value (KDV)" in out and "pushes you back" in out
    out = await table.play("in dm\n/lookup Strength")
    assert "Strength (Str)" in out and "Strength (ST)" in out


async def test_a_wound_bracket_is_found_by_its_one_word(table):
    assert "**Wound brackets**" in await table.play("/lookup Serious")


async def test_a_spell_on_an_object_is_not_said_to_be_on_oneself(table):
    out = await table.play("/lookup Shatter")
    assert "Give no target · Reaches 10 m" in out and "Self" not in out
