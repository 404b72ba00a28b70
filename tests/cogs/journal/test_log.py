"""Searching /log, and exporting it as a story."""

import random
import re

import pytest

from rules.core.text.render import Erasable, Text
from rules.service.journal.entries import line_from
from rules.service.storage.documents import encode
from rules.service.storage.store import Entry
from rules.service.story import chronicle
from rules.service.story.search import Search
from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM, line_up, make_party

TWO = {"ann": "Ash", "bob": "Bram"}
NOTHING = "Nothing here matches that."


async def stories(table, options=""):
    out = await table.play(f"/log export:True {options}")
    assert out.private
    return {name: content.decode() for name, content in out.files.items()}


async def test_a_search_ignores_case_accents_and_order_and_is_never_a_pattern(table):
    await make_party(table, "paraspace", TWO)
    await table.play("as ann\n/say text:We meet at the Café Noël, 100% sure.\n/say text:Привет, Ёж")
    for search in ("cafe noel", "NOËL café", "100%", "ash meet"):
        assert "Café Noël" in await table.play(f"/log search:{search}")
    assert "Привет" in await table.play("/log search:привет еж")
    for search in ("caf%", "c.*", "' OR 1=1 --", "[a-z]+", "headline", "spoke", "cafe bram"):
        assert NOTHING in await table.play(f"/log search:{search}"), search
    assert "at least one letter" in await table.play("/log search:...")
    assert "at most 50" in await table.play(f"/log search:{'a' * 51}")


async def test_a_match_deep_in_a_long_post_is_shown(table):
    await make_party(table, "paraspace", TWO)
    await table.play(
        f"as ann\n/say text:{'Rain fell. ' * 100}The key is under the mat. {'On. ' * 99}"
    )
    out = await table.play("/log search:mat")
    assert "The key is under the mat" in out and len(out.text) < 500
    assert (await table.play(f"choose {out.choices[0]}")).text.count("Rain fell") == 100


async def test_only_what_the_caller_may_read_is_searched_or_exported(table):
    await make_party(table, "paraspace", TWO)
    await table.play("/init start\n/init add name:Lurker hidden:True")
    await table.play("/say text:Who goes there? character:Lurker\n/roll d6 ambush secret:gm")
    await table.play("as bob\n/check skill:Climb secret:me\nin side\n/say text:Elsewhere\nin table")
    for person, finds in {"ann": [], "bob": ["Climb"], "gm": ["Lurker", "ambush"]}.items():
        await table.play(f"as {person}")
        for word in ("Lurker", "ambush", "Climb", "Elsewhere"):
            assert (NOTHING not in await table.play(f"/log search:{word}")) == (word in finds)
        files = await stories(table)
        shared = files.pop("table-story.md")
        assert "Who goes there?" in shared and not re.search("Lurker|ambush|Climb|Elsewh", shared)
        assert list(files) == ["table-story-with-secrets.md"] * bool(finds)
        assert all(finds[0] in text for text in files.values())
    assert "no character called" in await table.play("as ann\n/log character:Lurker")


async def test_narrowing_follows_a_character_through_a_rename_and_pages_after_a_restart(table):
    await make_party(table, "paraspace", TWO)
    for number in range(12):
        await table.play(f"as ann\n/say text:Verse: {number}.\nas bob\n/say text:Ash, a verse")
    await table.play("as ann\n/character rename name:Rowan")
    out = await table.play("/log search:verse: character:Rowan")
    assert re.findall(r"Verse: (\d+)", out.text) == list(map(str, range(2, 12)))
    assert "Bram" not in out
    out = await table.play("restart\npress Older")
    assert re.findall(r"Verse: (\d+)", out.text) == ["0", "1"] and out.buttons == ["Newest"]
    (story,) = (await stories(table, "character:Rowan")).values()
    assert story.count("Verse") == 12 and "Bram" not in story


def test_the_quick_test_never_rules_out_a_match():
    chance = random.Random(1)
    alphabet = "abAB éÉßİﬁ'’\"\\*_-:/.1%ЁёΣς猫🎲"
    for _ in range(1500):
        name, rest = ("".join(chance.choices(alphabet, k=5)) for _ in range(2))
        line = line_from(Text("**{}**{}", Erasable(name, 77), rest))
        start = chance.randrange(9)
        search = Search((name + rest)[start : start + 4])
        entry = Entry(1, 1, 1, 0, 0, "live", encode([line]), None)
        assert bool(search.lines_if_found(entry, gm=False)) == search.is_in(line.text)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_story_has_prose_and_results_in_order_and_no_clutter(table, system):
    await make_party(table, system, TWO)
    skill = SYSTEMS[system].example_skill
    await table.play(
        f"as ann\n/say text:I try the door. [[{skill}]]\n/say text:Oops\n/undo\n"
        "/say text:Kept\n/undo\n/redo\n/macro save name:zap dice:d6\n/defence none\n"
        "wait 1d\nas gm\n/init start\n/init join character:party\n/init begin\n"
        "/say text:Have at you character:Bram\n/init end\nas bob\n/say text:Phew\nas ann"
    )
    (story,) = (await stories(table)).values()
    assert re.findall("^#.*", story, re.MULTILINE) == [
        "# table",
        "## Monday 1 June 2026",
        "## Tuesday 2 June 2026",
        "### Fight 1",
        "#### Round 1",
        "### After the fight",
    ]
    in_order = ["**Ash**, played by ann", "I try the door", skill, "Kept", "Have at you", "Phew"]
    assert re.search(".*".join(map(re.escape, in_order)), story, re.DOTALL)
    assert not re.search("Oops|Undone|Redone|zap|-#|<[@t#]|[\x00-\x09]|GM acted|From now on", story)


async def test_a_round_of_orders_is_summarised_under_its_heading(table):
    await line_up(table, "Ash", "Orc")
    await table.play("/orders character:Orc\nas ann\ndice 5 5 6 5 5 6\n/orders")
    story = (await stories(table))["table-story.md"]
    assert story.endswith("💨 **Ash** misses **Orc**.  \n💨 **Orc** misses **Ash**.\n")
    assert "#### Round 1" in story and "Round 2" not in story


async def test_releasing_orders_is_no_part_of_the_story(table):
    await line_up(table, "Ash", "Orc")
    await table.play(
        "/orders character:Orc repeat:True\nas ann\ndice 5 5 6 5 5 6\n/orders repeat:True"
    )
    assert "Orders go ahead" in await table.play("as gm\ndice 5 5 6 5 5 6\n/init next")
    story = (await stories(table))["table-story.md"]
    assert "Orders go ahead" not in story and story.count("**Ash** misses") == 2


async def test_what_people_typed_stays_text_in_the_file(table):
    await make_party(table, "paraspace", {"ann": "<b>&amp; $x$"})
    typed = r"*Hm* ||psst||\n# Fake\n===\n+ a\n1) b\n![p](https://e.org) www.e.org a@e.org <img>"
    await table.play(f"as ann\n/say\nfill text:{typed}")
    (story,) = (await stories(table)).values()
    assert (
        "\n".join(
            [
                r"> **\<b>\&amp; \$x\$**: *Hm* psst  ",
                r"> \# Fake  ",
                r"> \===  ",
                r"> \+ a  ",
                r"> 1\) b  ",
                r"> !\[p\](https\://e.org) www\.e.org a\@e.org \<img>",
            ]
        )
        in story
    )


async def test_a_long_story_comes_in_parts_that_fit(table, monkeypatch):
    assert "no story to export" in await table.play("/log export:True")
    await make_party(table, "paraspace", TWO)
    for number in range(6):
        await table.play(f"as ann\n/say text:Verse {number} {'é' * 300}")
    files = chronicle.files
    monkeypatch.setattr(chronicle, "files", lambda story, names, _: files(story, names, 1500))
    parts = await stories(table)
    assert list(parts) == [f"table-story-part-{n}.md" for n in range(1, len(parts) + 1)]
    assert all(len(part.encode()) <= 1500 for part in parts.values())
    assert re.findall(r"Verse (\d)", "".join(parts.values())) == list("012345")
