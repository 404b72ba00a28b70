"""Orders against the same Actions typed one by one."""

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.options import ON, SIDES
from rules.errors import Refusal
from rules.systems import SYSTEMS
from tests.rules.game import Game

ROUNDS = 4


def four_against_six(system, seed, options):
    game = Game(system, seed, options)
    templates = system.templates(game.scene(), "", npc=False)
    party = [game.add(templates[n % len(templates)], name=f"Hero {n}") for n in range(4)]
    foes = [game.add(system.plain_npc, name=f"Foe {n}", npc=True) for n in range(6)]
    game.start(*party, *foes)
    return game


def type_the_next_action(game):
    """False once whoever is up has no foe left."""
    scene = game.scene()
    slot = min(turns.slots_up(scene), key=lambda slot: slot.rank)
    foe = distances.nearest_foe(scene, game[slot.who])
    if foe:
        game.do(game.system.tactic(scene, r.Attack(who=slot.who, targets=(foe.id,)), slot))
    return foe is not None


def without_orders(fight):
    combatants = {
        who: replace(c, orders=None, last_orders=None, chosen_foe=0)
        for who, c in fight.combatants.items()
    }
    return replace(fight, combatants=combatants, released=0)


@pytest.mark.parametrize("options", [{}, {SIDES.key: ON}], ids=["in turn", "by sides"])
@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_orders_give_what_typing_would(system, options):
    for seed in range(5):
        ordered, typed = (four_against_six(system, seed, options) for _ in range(2))
        for number in range(1, ROUNDS + 1):
            everyone = tuple(ordered.fight.combatants)
            ordered.do(r.GiveOrders(targets=everyone, pick="nearest"), gm=True)
            while typed.fight.round == number and type_the_next_action(typed):
                pass
            if typed.fight.round == number:
                break
            assert ordered.characters == typed.characters
            assert without_orders(ordered.fight) == without_orders(typed.fight)
        assert ordered.characters == typed.characters


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_player_out_of_turn_is_refused_and_the_gm_is_not(system):
    game = four_against_six(system, 1, {})
    up = game.fight.slots[0].who
    later = next(slot.who for slot in game.fight.slots if slot.who != up)
    with pytest.raises(Refusal, match="turn"):
        game.do(r.Next(who=later))
    game.do(r.Next(who=later, whole_round=True), gm=True)
    assert game.fight.slots[0].who == up and not game.fight.actions_left(later)
