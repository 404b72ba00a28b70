import pytest

from rules.core import requests as r
from rules.core.combat import turns
from rules.core.game import labelled
from rules.errors import Refusal
from rules.gurps.combat.to_hit import rapid_fire_bonus
from tests.rules.gurps.party import Party, rolls

GUN = "Gun, 14, 2d pi, Acc 3, range 10/100, RoF 10, shots 12(2), Bulk -4, Rcl 2"


@pytest.fixture
def shooters(game):
    ada = game.make("Ada", figures={"weapon": GUN, "speed": 6, "WT": 20})
    bo = game.make("Bo", figures={"weapon": GUN, "WT": 20})
    game.face_off(ada, bo)
    return ada, bo


def wait(game, who):
    return game.do(r.Next(who=who))


def test_the_rapid_fire_bonus(game):
    bonuses = {4: 0, 5: 1, 8: 1, 9: 2, 13: 3, 24: 4, 25: 5, 99: 6, 100: 7, 199: 7, 200: 8}
    assert {shots: rapid_fire_bonus(game.book, shots) for shots in bonuses} == bonuses


@pytest.mark.parametrize(("count", "bonus"), [(1, 3), (2, 4), (3, 5), (4, 5)])
def test_aim_builds_up(game, shooters, count, bonus):
    ada, bo = shooters
    for _ in range(count):
        game.act(ada, "aim")
        wait(game, bo)
    assert f"+{bonus} Aim" in game.attack(ada, bo, rolls(17))
    assert game[ada].preparation is None


def test_aim_lapses_after_a_turn_of_something_else(game, shooters):
    ada, bo = shooters
    game.act(ada, "aim")
    for who in (bo, ada, bo):
        wait(game, who)
    assert "Aim" not in game.attack(ada, bo, rolls(17))


def test_another_target_gets_no_aim(game):
    ada, bo, cy = game.make("Ada", figures={"weapon": GUN}), game.make("Bo"), game.make("Cy")
    game.act(ada, "aim", target=bo)
    assert "Aim" not in game.attack(ada, cy, rolls(17))
    assert "Aim" not in game.attack(ada, bo, rolls(17))


def test_a_defence_spoils_aim_and_so_may_an_injury(game, shooters):
    ada, bo = shooters
    game.act(ada, "aim")
    game.hurt(ada, 1, dice=rolls(10))
    assert game[ada].preparation.kind == "aim"
    assert "Defending spoils" in game.attack(bo, ada, rolls(10, 7))
    game.act(ada, "aim")
    assert "injury spoils" in game.hurt(ada, 1, dice=rolls(11))
    assert game[ada].preparation is None


def test_half_damage_and_maximum_range(game):
    ada = game.make("Ada", figures={"weapon": GUN})
    bo = game.make("Bo", figures={"WT": 20, "SM": 2}, defence="none")
    said = game.attack(ada, bo, [*rolls(7), 3, 4], range="10 yards")
    assert "+2 size -4 range" in said
    assert "7 injury" in said
    assert "3 injury" in game.attack(ada, bo, [*rolls(7), 3, 4], range="11 yards")
    assert "-10 range" in game.attack(ada, bo, rolls(14), range="-10")
    for too_far in ("101 yards", "-11"):
        with pytest.raises(Refusal, match="out of range"):
            game.attack(ada, bo, range=too_far)


def test_a_critical_dodge_avoids_a_whole_burst(game, shooters):
    assert "critically dodges" in game.attack(*shooters, rolls(7, 4), mode="10 shots")


def test_move_and_attack_takes_bulk_and_loses_aim(game, shooters):
    ada, bo = shooters
    game.act(ada, "aim")
    wait(game, bo)
    assert "needs 9 (" in game.attack(ada, bo, rolls(14), mode="move and attack")


def test_a_gun_runs_dry_and_takes_its_time_to_reload(game, shooters):
    ada, bo = shooters
    with pytest.raises(Refusal, match="more than 10 shots"):
        game.attack(ada, bo, mode="11 shots")
    for left in (2, 0):
        assert f"{left} shots left" in game.attack(ada, bo, rolls(17), mode="10 shots")
        wait(game, bo)
    with pytest.raises(Refusal, match="empty"):
        game.attack(ada, bo)
    assert "1 more turn" in game.gear(ada, "reload")
    wait(game, bo)
    assert "12 shots" in game.act(ada, "reload")


def test_a_revolver_is_loaded_a_shot_at_a_time(game):
    ada, bo = (
        game.make("Ada", figures={"weapon": "Six, 12, 2d pi, RoF 3, shots 6(1i)"}),
        game.make("Bo"),
    )
    game.attack(ada, bo, rolls(16), mode="3 shots")
    game.start(ada)
    assert "4 shots" in game.gear(ada, "reload")
    game.do(r.End())
    assert "6 shots" in game.gear(ada, "reload")


def test_a_gun_changes_hands_with_the_shots_that_it_has(game):
    ada, bo = game.make("Ada", figures={"weapon": "Sidearm"}), game.make("Bo")
    game.attack(ada, bo, rolls(12), mode="3 shots")
    game.gear(ada, "give", "Sidearm", bo)
    game.gear(bo, "equip", "Sidearm")
    assert "8 shots left" in game.attack(bo, ada, rolls(12))


def test_orders_reload(game):
    ada = game.make("Ada", figures={"weapon": "Hunting Bow", "speed": 6})
    bo = game.make("Bo")
    game.face_off(ada, bo)
    game.attack(ada, bo, rolls(10))
    game.do(r.GiveOrders(targets=(ada,), actions="attack"))
    assert "is reloading" in wait(game, bo)
    assert "reloads" in wait(game, bo)
    assert "misses" in game.do(r.Next(who=bo), rolls(10))


def test_orders_to_aim_load_first(game):
    ada, bo = game.make("Ada", figures={"weapon": "Hunting Bow", "speed": 6}), game.make("Bo")
    game.face_off(ada, bo)
    game.attack(ada, bo, rolls(10))
    game.do(r.GiveOrders(targets=(ada,), actions="aim, attack"))
    for words in ("is reloading", "reloads", "aims"):
        assert words in wait(game, bo)
    assert "+2 Aim" in game.do(r.Next(who=bo), rolls(10))


def test_players_learn_no_figure_of_an_npcs_gun(game):
    ada, orc = game.make("Ada"), game.make("Orc", figures={"weapon": GUN}, npc=True)
    assert "+3" not in game.act(orc, "aim", target=ada)
    assert "left" not in game.attack(orc, ada, rolls(17))
    assert "12" not in game.gear(orc, "reload")


def test_every_suggested_mode_and_modifier_can_be_played(game):
    for weapon in (GUN, "Spear, 18, 1d imp"):
        ada, bo = game.make("Ada", figures={"weapon": weapon}), game.make("Bo")
        scene, before = game.scene(), game.characters
        for topic, option in (("mode", "mode"), ("attack modifier", "modifier")):
            offers = [labelled(s)[1] for s in game.system.suggest(scene, topic, game[ada], "", {})]
            assert len(offers) > 5
            for offer in offers:
                game.characters = before
                if offer != "half cover" or weapon == GUN:
                    assert "Ada" in game.attack(ada, bo, **{option: offer})


@pytest.mark.parametrize("seed", range(12))
def test_fights_with_guns_and_crippling_finish_on_orders(seed):
    game, weapons = Party(seed), (GUN, "Hunting Bow", "Watch Sword", "Pike, 14, 1d imp, reach 3")
    fighters = [
        game.make(f"F{n}", "Guard", {"weapon": weapons[(n + seed) % 4]}, npc=n % 2 == 1)
        for n in range(4)
    ]
    game.start(*fighters)
    game.do(r.SetEffect(targets=(fighters[seed % 4],), name="Stunned"))
    attack = r.Attack(mode=("random", "determined, leg", "arm")[seed % 3])
    game.do(r.GiveOrders(targets=tuple(fighters), attack=attack, repeat=True), gm=True)
    for _ in range(500):
        scene = game.scene()
        if len({c.npc for c in scene.fighters() if turns.can_act(scene, c)}) < 2:
            break
        game.do(r.Next())
    else:
        pytest.fail("The fight did not finish.")
    game.do(r.End())
    for who in fighters:
        assert (game[who].posture, game[who].preparation, game[who].reloading) == ("", None, None)
        assert game[who].carried_injury < game.stats(who).pr
