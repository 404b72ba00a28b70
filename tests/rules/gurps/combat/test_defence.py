import pytest

from rules.core import requests as r
from rules.gurps.character.model import NEUTRAL_STANCE
from tests.rules.gurps.party import rolls


def stand(game, who, standing):
    game.do(r.SetDefence(targets=(who,), standing=standing))


def test_the_best_defence_moves_on_as_parry_and_block_are_used(game):
    foes = [game.make(f"F{n}", "Guard", {"speed": 10 - n}) for n in range(4)]
    game.start(*foes, bo := game.make("Bo", "Guard"))
    made = [game.attack(foe, bo, rolls(10, 5)).splitlines()[2].split(" (")[0] for foe in foes]
    assert made == ["Parry needs 10", "Block needs 10", "Dodge needs 9", "Dodge needs 9"]


def test_a_standing_parry_takes_the_penalty_until_the_next_turn(game):
    ada, cy = (game.make(name, "Guard", {"speed": n}) for name, n in (("Ada", 7), ("Cy", 6)))
    bo = game.make("Bo", "Guard", defence="parry")
    game.start(ada, cy, bo)
    game.attack(ada, bo, rolls(10, 10))
    assert "Parry needs 6 (9.3%) · 10 base -4 repeated" in game.attack(cy, bo, rolls(10, 6))
    assert game[bo].stance == NEUTRAL_STANCE


@pytest.mark.parametrize(
    ("weapon", "open_to"),
    [
        ("Sidearm", ["dodge"]),
        ("Laser, 12, 2d burn, beam", ["dodge"]),
        ("Hunting Bow", ["dodge", "block"]),
        ("Rock, 12, thr cr, thrown", ["dodge", "parry", "block"]),
    ],
)
def test_what_can_stop_a_missile(game, weapon, open_to):
    ada = game.make("Ada", figures={"weapon": weapon, "attack": 14})
    bo = game.make("Bo", "Guard", defence="ask")
    assert "needs 10 (50%) · 14 skill -3 range -1 PD" in game.attack(ada, bo, rolls(10), range="-3")
    assert [key for key, _ in game.question.choices] == [*open_to, "none"]


def test_asking_comes_after_the_hit_and_keeps_its_dice(game, duel):
    ada, bo = duel
    stand(game, bo, "ask")
    game.attack(ada, bo, rolls(12))
    assert dict(game.question.choices)["dodge retreat"] == "Retreat and dodge (74.1%)"
    assert game.question.default == "parry"
    said = game.answer("dodge retreat", rolls(12))
    assert "retreats and dodges" in said
    assert "Dodge needs 12 (74.1%) · 9 base +3 retreat" in said
    assert game.order == [bo]


@pytest.mark.parametrize(
    ("standing", "weapon", "working"),
    [
        ("parry", "Watch Sword", "Parry needs 11"),
        ("parry", "Foil, Blades, thr imp, parry F", "Parry needs 13"),
        ("block", "Watch Sword", "Block needs 11"),
        ("best", "Watch Sword", "Dodge needs 12"),
    ],
)
def test_retreats(game, duel, standing, weapon, working):
    ada, bo = duel
    game.set(bo, "weapon", weapon)
    stand(game, bo, standing)
    game.act(bo, "retreat")
    assert working in game.attack(ada, bo, rolls(10, 5))


def test_a_retreat_is_from_one_foe(game):
    ada, cy = (game.make(name, "Guard", {"speed": n}) for name, n in (("Ada", 7), ("Cy", 6)))
    bo = game.make("Bo", retreats=True)
    game.start(ada, cy, bo)
    assert "retreat" in game.attack(ada, bo, rolls(10, 5))
    assert "retreat" not in game.attack(cy, bo, rolls(10, 5))


def test_an_unbalanced_weapon_cannot_parry_after_attacking(game):
    brute = game.make("Brute", "Brute", {"Clubs": 18, "speed": 6}, defence="parry")
    ada = game.make("Ada", "Guard")
    game.start(brute, ada)
    game.do(r.Next(who=brute))
    assert "Parry needs 12" in game.attack(ada, brute, rolls(10, 5))
    game.attack(brute, ada, rolls(17))
    # Only his fists are left: Brawling 12.
    assert "Parry needs 9" in game.attack(ada, brute, rolls(10, 5))


def test_all_out_defence_lasts_until_the_next_turn(game, duel):
    ada, bo = duel
    game.act(ada, "all out defense", detail="dodge")
    assert "Dodge needs 11 (62.5%) · 9 base +2 all-out" in game.attack(bo, ada, rolls(10, 11))
    assert game[ada].stance == NEUTRAL_STANCE


@pytest.mark.parametrize(
    ("figures", "defence"),
    [
        ({"damage": "5d pi"}, "Dodge"),
        ({"weapon": "Rifle, 12, 5d pi+"}, "Dodge"),
        ({"damage": "1d pi melee"}, "Parry"),
        ({"weapon": "Beak, 12, thr pi+"}, "Parry"),
    ],
)
def test_typed_piercing_dice_are_a_gun_and_cannot_be_parried(game, figures, defence):
    foe = game.make("Foe", figures=figures | {"attack": 12}, npc=True)
    assert f"{defence} needs" in game.attack(foe, game.make("Ada", "Guard"), rolls(10, 8))
