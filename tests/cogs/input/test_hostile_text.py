"""Mentions, links, markdown and unseen marks, through every text option of every command."""

import random
import re

import pytest
from simcord.components import walk_components

from tests.cogs import tree
from tests.cogs.games import EVERY_SYSTEM, documents, make_party

LONGEST = 60
SEED, TAPS = 1, 25
# The commands whose text a system reads. The rest work alike in all.
SYSTEMS_OWN = (
    *("check", "attack", "action", "cast", "gear", "damage", "heal", "effect"),
    *("character set", "xp attempt", "init add", "sheet", "orders"),
)


def hostile(table, start="#"):
    """The longest name there can be, and all of it a nuisance."""
    text = f"{start} @everyone<@{table.world.users['dan'].id}>[a](http://e.x)||\u202e"
    return text + "*`_"[: LONGEST + 1 - len(text)]


def assert_harmless(out):
    assert "dan" not in out.pinged
    for post in out.posts:
        embeds = post.message.embeds
        texts = [
            post.message.content,
            *(e.get(k) for e in embeds for k in ("title", "description")),
        ]
        for text in filter(None, texts):
            assert "\u202e" not in text
            live = re.sub(r"\\.|```[^`]*```|`[^`\n]*`", "·", text)
            assert not re.search(r"@everyone|http://e\.x|\|\||`|^# |<@\d+>\[|\[a\]", live, re.M)
        assert "\u202e" not in post.text


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_text_stays_text(table, system):
    hero, foe, other = (hostile(table, start) for start in "#>-")
    await make_party(table, system, {"ann": "Ash"})
    await tree.send(table, "character rename", {"character": "Ash", "name": hero})
    await table.play("/init start\n/init join character:party")
    await tree.send(table, "init add", {"name": foe})
    await table.play("/init begin")
    before = await documents(table)
    assert {c["value"] for c in await tree.suggest(table, *_sheet(table), {"character": ""})} == {
        name.replace("\u202e", "") for name in (hero, foe)
    }

    for name, _, options in tree.commands(table):
        first = system == EVERY_SYSTEM[0]
        if not (first or name.startswith(SYSTEMS_OWN)):
            continue
        usual = await tree.plausible(table, name, options, hero, foe)
        # These start a worker process, which is slow, unless they refuse.
        slow = name in ("forecast", "odds")
        trials = [] if slow else [usual]
        for key, option in options.items():
            if tree.is_text(option) and (first or key not in tree.PEOPLE):
                trials.append(usual | {key: other})
                if first and not slow and key not in tree.PEOPLE:
                    longest = (f"1d6 {other}\n" * 100)[: option.get("max_length", 6000)]
                    trials.append(usual | {key: longest})
                if option.get("autocomplete"):
                    offered = await tree.suggest(table, name, options, {key: other})
                    assert not any("\u202e" in choice["name"] for choice in offered)
        for values in trials:
            assert_harmless(await tree.send(table, name, values))
            if await documents(table) != before:
                assert_harmless(await table.play("/undo"))
                assert await documents(table) == before
    assert_harmless(await table.play("/log"))


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_the_builder_takes_any_taps_and_any_text(table, system):
    choose = random.Random(SEED).choice
    await table.play(f"/setup system:{system}\nas ann")
    step = await tree.send(table, "character create", {"name": hostile(table)})
    for _ in range(TAPS):
        controls = [
            one
            for one in walk_components(step.messages[0].components)
            if one.get("custom_id", "").startswith(("rk:build", "rk:blanks"))
            and not one.get("disabled")
        ]
        control = choose(controls)
        values = [choose(control["options"])["value"]] if "options" in control else None
        out = await table.press_id(control["custom_id"], values=values)
        if form := out.form and table.open_form():
            keys = [
                one["custom_id"] for one in walk_components(form["components"]) if "style" in one
            ]
            typed = choose([hostile(table), "7"])
            out = await table.play("fill " + " ".join(f'{key}:"{typed}"' for key in keys))
        assert_harmless(out)
        step = out if "Start over" in out.buttons else step


def _sheet(table):
    return next((name, options) for name, _, options in tree.commands(table) if name == "sheet")


async def test_every_text_option_has_a_length_limit(table):
    long = {
        f"/{name} {key}": option.get("max_length")
        for name, _, options in tree.commands(table)
        for key, option in options.items()
        if tree.is_text(option) and option.get("max_length", 6000) > 1000
    }
    prose = ["/say text", "/encounter save opening", "/encounter set opening"]
    assert long == dict.fromkeys(prose, 4000)
