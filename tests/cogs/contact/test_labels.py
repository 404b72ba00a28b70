"""Discord may send a suggestion's label for its value, and Enter takes the first suggestion.

These tests walk the command tree, so a new option is covered without being named here.
"""

from string import ascii_lowercase

import pytest
from discord import app_commands

from cogs.discord_internals import option_types
from cogs.runtime.exchange import exchange
from cogs.ui.input import labels
from cogs.ui.input.options import Suggested
from cogs.ui.messages import Message
from tests.cogs import tree
from tests.cogs.games import EVERY_SYSTEM, character, documents, muster, stored


@pytest.fixture(params=EVERY_SYSTEM)
async def game(table, request):
    await muster(table, request.param, {"ann": "Ash", "bob": "Bram"})
    await table.play("/macro save name:hit dice:d20+3 to hit (high)\n/init begin")
    return table


def suggested(table):
    """Each command, with those of its options that make suggestions."""
    for command in table.bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            kinds = option_types(command)
            names = [option.display_name for option in command.parameters if option.autocomplete]
            assert all(isinstance(kinds[name], Suggested) for name in names), command.name
            yield command, {name: kinds[name] for name in names}


async def test_every_suggestion_reaches_its_command_as_its_value(game, monkeypatch):
    received, tried = {}, set()

    async def record(command, interaction, values):
        received.update({o.display_name: values.get(o.name) for o in command.parameters})
        await exchange(interaction).send(Message("Received.", private=True))

    monkeypatch.setattr(app_commands.Command, "_do_call", record)
    monkeypatch.setattr("cogs.runtime.routing.HEAVY_COMMANDS", ())
    listed = {name: options for name, _, options in tree.commands(game)}
    for command, kinds in suggested(game):
        name = command.qualified_name
        others = await tree.plausible(game, name, listed[name], "Ash", "Goblin 1") if kinds else {}
        texts = {key: value for key, value in others.items() if isinstance(value, str)}
        for option, kind in kinds.items():
            typed = {key: text for key, text in texts.items() if key != option} | {option: ""}
            for offer in await tree.suggest(game, name, listed[name], typed):
                if offer["name"] != offer["value"] and (kind, offer["name"]) not in tried:
                    tried.add((kind, offer["name"]))
                    await tree.send(game, name, others | {option: offer["name"]})
                    assert received.pop(option) == offer["value"], f"/{name} {option}: {offer}"
    assert len(tried) > 20


async def test_so_does_every_one_that_typing_or_another_option_brings_up(game):
    context, searched, tried = await stored(game), set(), set()

    def check(kind, typed, given):
        for label, value in kind.offers(context, typed, given):
            if label != value.strip() and (kind, label) not in tried:
                tried.add((kind, label))
                assert kind.value_in(context, label, given) == value, (typed, given)

    for command, kinds in suggested(game):
        given = {"verb": command.name, "character": "Ash"}
        for option, kind in kinds.items():
            values = [value for _, value in kind.offers(context, "", given)]
            if (kind, tuple(values)) not in searched:
                searched.add((kind, tuple(values)))
                for typed in (*ascii_lowercase, "1", "-", *(f"{v}, " for v in values[:2])):
                    check(kind, typed, given)
            for later in list(kinds.values())[list(kinds).index(option) + 1 :]:
                for value in values:
                    check(later, "", given | {option: value})
    assert len(tried) > 50


async def test_a_pasted_command_plays_as_the_picked_one(game):
    await game.play("dice 3 3 3\n/damage amount:3 target:Goblin 2")
    by_value = await documents(game)
    await game.play("/undo\ndice 3 3 3\npaste /damage amount:3 target:Goblin 2")
    assert await documents(game) == by_value


async def test_labels_in_a_list_and_notes_that_have_changed(game):
    await game.play("/effect name:Blessed target:Goblin 1 · Dying, Goblin 2 · Unhurt, Ash")
    for name in ("Goblin 1", "Goblin 2", "Ash"):
        assert [effect.name for effect in (await character(game, name)).effects] == ["Blessed"]
    out = await game.play("suggest /attack target:Goblin 1 · Unhurt, Goblin 2")
    assert out.values[0] == "Goblin 1, Goblin 2"


async def test_a_name_that_looks_like_a_label_is_still_a_name(game):
    await game.play("/init add name:Ash · Unhurt\n/effect name:Blessed target:Ash · Unhurt")
    assert (await character(game, "Ash · Unhurt")).effects
    assert not (await character(game, "Ash")).effects


@pytest.mark.parametrize("typed", ["5", "-2", "+1", "1, -3"])
async def test_a_typed_number_comes_first(game, typed):
    for line in ("/check skill:x modifier:", "/attack target:Ash modifier:", "/check target:"):
        assert (await game.play(f"suggest {line}{typed}")).values[0] == typed


async def test_a_whole_suggestion_comes_first_once_it_is_typed(game):
    context = await stored(game)
    kinds = {kind: c.name for c, options in suggested(game) for kind in options.values()}
    for kind, verb in kinds.items():
        given = {"verb": verb, "character": "Ash"}
        for _, value in kind.offers(context, "", given):
            found = labels.typed_first(value, kind.offers(context, value, given), valid=False)
            assert not found or found[0][1].casefold() == value.casefold(), (verb, value)


async def test_free_text_comes_first(game):
    assert (await game.play("suggest /gear add item:Oi")).values[0] == "Oi"
    assert (await game.play("suggest /init add side:Play")).values == ["Play", "Players"]


def test_a_label_with_no_mark_is_given_one():
    offers = labels.shown([("Half cover", "-2"), ("Aim +2", "Aim"), ("STEALTH", "Stealth")])
    assert [label for label, _ in offers] == ["-2 · Half cover", "Aim · +2", "Stealth"]
    for label, value in offers:
        assert labels.value_of(label, lambda _: offers) == value
