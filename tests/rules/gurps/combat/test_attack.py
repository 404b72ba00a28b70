import pytest

from rules.core import requests as r
from rules.core.combat import turns
from rules.errors import Refusal
from rules.gurps.character.model import NEUTRAL_STANCE
from tests.rules.gurps.party import Party, rolls


@pytest.fixture
def duel(game):
    """Ada is first. Both have Blades 13, Dodge 9, Parry 10, Block 10, DR 2 and PD 1."""
    ada = game.make("Ada", "Guard", {"speed": 5.75, "WT": 20})
    bo = game.make("Bo", "Guard", {"WT": 20})
    game.start(ada, bo)
    return ada, bo


def stand(game, who, standing):
    game.do(r.SetDefence(targets=(who,), standing=standing))


def test_a_whole_attack(game, duel):
    ada, bo = duel
    said = game.attack(ada, bo, [*rolls(12, 11), 5])
    assert said.splitlines() == [
        "**Ada** hits **Bo** with Watch Sword (Swing): 6 injury, Wounded",
        "Strike needs 12 (74.1%) · 13 skill -1 PD · `3d6 (4, 4, 4)` = **12**",
        "Parry needs 10 (50%) · `3d6 (3, 4, 4)` = **11**",
        "Damage, cut `1d+1 (5)` = **6**",
        "(6 - 2 DR) ×1.5 · now 2/20 wounds, -2 to rolls",
    ]
    assert "needs 10 (50%) · 13 skill -2 wounds -1 PD" in game.attack(bo, ada, rolls(11))


def test_a_critical_hit_allows_no_defence_and_pd_narrows_it(game):
    ada, bo = game.make("Ada", "Guard", {"Blades": 16}), game.make("Bo", "Guard")
    assert "critically hits" in game.attack(ada, bo, [*rolls(5), 1])
    assert "**Bo** parries **Ada**" in game.attack(ada, bo, rolls(6, 10))
    assert "for the GM to describe" in game.attack(ada, bo, rolls(17))


def test_the_unconscious_and_the_bound_have_no_pd(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", figures={"PD": 5})
    assert "Strike needs 13 (" in game.attack(ada, bo, rolls(14), modifier="bound")
    game.do(r.SetEffect(targets=(bo,), name="Bound"))
    assert "Strike needs 13 (" in game.attack(ada, bo, rolls(14))
    out = game.make("Cy", figures={"unconscious": "yes"})
    assert "No defence" in game.attack(ada, out, [*rolls(13), 1])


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


def test_a_range_in_yards_is_not_taken_for_a_bonus(game):
    ada = game.make("Ada", figures={"weapon": "Sidearm"})
    with pytest.raises(Refusal, match="as the penalty"):
        game.attack(ada, game.make("Bo"), range="20")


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


def test_all_out_attack(game, duel):
    ada, bo = duel
    assert "needs 16 (98.1%) · 13 skill +4 all-out -1 PD" in game.attack(
        ada, bo, rolls(17), mode="all-out"
    )
    said = game.attack(bo, ada, [*rolls(10), 2], mode="thrust, strong")
    assert "No defence" in said
    assert "Damage, imp `1d (2) +2` = **4**" in said
    assert (game[ada].stance, game[bo].stance.all_out_attack) == (NEUTRAL_STANCE, True)


def test_all_out_attack_at_range(game):
    ada, bo = game.make("Ada", figures={"weapon": "Sidearm", "attack": 12}), game.make("Bo")
    assert "12 skill +1 all-out" in game.attack(ada, bo, rolls(14), modifier="determined")
    with pytest.raises(Refusal, match="for melee"):
        game.attack(ada, bo, mode="All-Out Strong")


def test_all_out_defence_lasts_until_the_next_turn(game, duel):
    ada, bo = duel
    game.act(ada, "all out defense", detail="dodge")
    assert "Dodge needs 11 (62.5%) · 9 base +2 all-out" in game.attack(bo, ada, rolls(10, 11))
    assert game[ada].stance == NEUTRAL_STANCE


def test_crushing_can_do_nothing_and_cutting_does_at_least_one(game):
    ada = game.make("Ada", figures={"weapon": "Pin, 12, 1d-5 cut"})
    bo = game.make("Bo", defence="none")
    assert ": no harm" in game.attack(ada, bo, [*rolls(9), 1], weapon="punch")
    assert ": 1 injury" in game.attack(ada, bo, [*rolls(9), 1])


def test_body_control_helps_once_and_only_for_the_fight(game):
    who = game.make("Monk", figures={"WT": 9, "wounds": 2, "Body Control": 14})
    game.start(who)
    assert "Failure" in game.act(who, "body control", rolls(13))
    assert "it is now -1" in game.act(who, "body control", rolls(12))
    with pytest.raises(Refusal, match="only once"):
        game.act(who, "body control")
    game.do(r.End())
    assert "-2 wounds" in game.check(who, "DX", 10)


def test_turn_order_is_speed_then_dx_then_a_die_and_stays(game):
    a, b = game.make("A"), game.make("B")
    deft = game.make("Deft", figures={"DX": 12, "HT": 8})
    fast = game.make("Fast", figures={"HT": 11})
    game.start(a, b, deft, fast, dice=[3, 3, 2, 5])
    assert game.order == [fast, deft, b, a]
    game.set(a, "speed", 9)
    for _ in range(4):
        game.do(r.Next())
    assert (game.fight.round, game.order) == (2, [fast, deft, b, a])


def test_the_surprised_keep_their_pd_but_neither_act_nor_defend(game):
    ada, bo = game.make("Ada", "Guard"), game.make("Bo", "Guard", {"speed": 7})
    game.start(ada, bo, surprised=[bo])
    said = game.attack(ada, bo, [*rolls(12), 1])
    assert "-1 PD" in said
    assert "No defence" in said
    assert game.order == [bo, ada]


def test_a_weapon_must_be_ready_and_readying_takes_a_turn(game, duel):
    ada, bo = duel
    game.gear(ada, "stow", "sword")
    game.gear(bo, "stow", "shield")
    assert (game.stats(bo).dodge, game.stats(bo).block) == (8, None)
    with pytest.raises(Refusal, match="not ready"):
        game.attack(ada, bo, weapon="sword")
    game.do(r.GiveOrders(targets=(ada,), attack=r.Attack(targets=(bo,), weapon="sword")))
    assert (game.stats(ada).main_strike.label, game.order) == ("Watch Sword (Swing)", [bo])


def test_the_last_weapon_is_used_again(game, duel):
    ada, bo = duel
    game.attack(ada, bo, rolls(15), mode="thrust")
    game.do(r.Next())
    assert "(Thrust)" in game.attack(ada, bo, rolls(15))


def test_players_learn_none_of_an_npcs_figures(game):
    ada = game.make("Ada", "Guard", {"speed": 8})
    ogre = game.make("Ogre", "Brute", {"PD": 2, "WT": 19}, npc=True)
    assert "5.75" not in game.start(ada, ogre)
    assert game.attack(ada, ogre, [*rolls(10, 12), 6]).splitlines() == [
        "**Ada** hits **Ogre** with Watch Sword (Swing): Wounded",
        "Strike `3d6 (3, 3, 4)` = **10**",
        "Parry = **12**",
        "Damage, cut `1d+1 (6)` = **7**",
    ]
    assert "-2 PD" in game.gm_text
    said = game.attack(ogre, ada, [*rolls(9, 15), 1, 1])
    assert "Strike = **9**" in said
    assert "2d+1" not in said


@pytest.mark.parametrize("seed", range(24))
def test_random_fights_finish_on_orders_alone(seed):
    game, templates = Party(seed), ("Average", "Guard", "Brute", "Adept")
    fighters = [
        game.make(f"F{n}", templates[game.source.face(4) - 1], npc=n % 2 == 1, retreats=n % 3 == 0)
        for n in range(2 + seed % 7)
    ]
    game.start(*fighters)
    game.do(r.GiveOrders(targets=tuple(fighters), repeat=True), gm=True)
    for _ in range(2000):
        scene = game.scene()
        if len({c.npc for c in scene.fighters() if turns.can_act(scene, c)}) < 2:
            break
        assert not any(c.orders.stuck for c in game.fight.combatants.values())
        game.do(r.Next())
    else:
        pytest.fail("The fight did not finish.")
    game.do(r.End())
    for who in fighters:
        character, stats = game[who], game.stats(who)
        assert character.stance == NEUTRAL_STANCE
        assert character.wounds <= stats.wt
        assert character.carried_injury < stats.pr
        assert character.qp_spent <= stats.qp
        assert character.dead == (character.wounds == stats.wt)


@pytest.mark.parametrize(
    ("weapon", "mode", "used"),
    [
        ("Watch Sword (Thrust)", "Normal", "Watch Sword (Thrust)"),
        ("Watch Sword (Swing)", "thrust", "Watch Sword (Thrust)"),
        ("sword", "swung", "Watch Sword (Swing)"),
        ("", "kick", "Kick"),
    ],
)
def test_naming_a_weapon_and_its_use(game, duel, weapon, mode, used):
    assert f"misses **Bo** with {used}\n" in game.attack(*duel, rolls(14), weapon=weapon, mode=mode)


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


def test_a_tie_with_an_npc_is_not_shown_to_players(game):
    assert "tie" not in game.start(game.make("Ada"), game.make("Foe", npc=True), dice=[1, 2])
    assert "**Ada** rolls for a tie" in game.gm_text


@pytest.mark.parametrize(
    ("name", "advice"), [("All-Out Attack", "/attack"), ("ready", "/gear"), ("Dodge", "/defence")]
)
def test_a_manoeuvre_with_its_own_command_points_to_it(game, name, advice):
    with pytest.raises(Refusal, match=advice):
        game.act(game.make("Ada"), name)
