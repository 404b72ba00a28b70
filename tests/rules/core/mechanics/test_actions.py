"""The table of actions that every game fills in."""

import pytest

from rules.core.mechanics.actions import Action
from rules.core.requests import Act
from rules.errors import Refusal
from rules.gurps.combat.actions import ACTIONS as GURPS
from rules.imperium.combat.actions import ACTIONS as IMPERIUM
from rules.paraspace.combat.actions import ACTIONS as PARASPACE
from rules.systems import SYSTEMS
from tests.cogs.games import make_party
from tests.rules.game import Game

TABLES = {"paraspace": PARASPACE, "imperium": IMPERIUM, "gurps": GURPS}


@pytest.mark.parametrize(
    ("need", "refusal"),
    [("fight", "only in a fight"), ("target", "needs a target"), ("gm", "Only a GM")],
)
def test_an_action_is_played_only_once_it_has_what_it_needs(need, refusal):
    game, played = Game(SYSTEMS["gurps"]), []
    guard, thief = game.add("Guard"), game.add("Guard", name="Thief")
    action = Action("Taunt", "", lambda scene, who, request: played.append(who.id), needs=(need,))
    with pytest.raises(Refusal, match=refusal):
        action.perform(game.scene(), Act(who=guard, name="Taunt"))
    assert not played
    game.start(guard, thief)
    scene = game.scene()
    scene.by_gm = True
    action.perform(scene, Act(who=guard, name="Taunt", targets=(thief,)))
    assert played == [guard]


@pytest.mark.parametrize("system", TABLES)
def test_each_game_says_which_actions_are_first_aid_and_moves(system):
    actions = TABLES[system]
    assert actions.of_kind("first aid") == [actions.names.find("first aid")]
    assert actions.names.find("move") in actions.of_kind("move")


@pytest.mark.parametrize(
    ("system", "typed", "name"),
    [
        ("paraspace", "break off", "Stop"),
        ("imperium", "clear jam", "Clean Weapon"),
        ("gurps", "do nothing", "Do Nothing"),
    ],
)
async def test_an_action_can_be_looked_up(table, system, typed, name):
    await make_party(table, system)
    assert name.casefold() in [
        TABLES[system].names.find(value).name.casefold()
        for value in (await table.play(f'suggest /lookup "{typed}"')).values
    ]
    assert f"/action name:{name}" in await table.play(f'/lookup "{typed}"')
