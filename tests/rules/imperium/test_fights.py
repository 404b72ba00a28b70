"""Phases, turns, strikes and what hits do."""

import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.imperium.figures import states
from tests.rules.imperium.team import CRITICAL, HIT, MISS, NO_DODGE, Team


def duel(*gear, foe=(), options=(), **changes):
    """Ann needs 80, and is up first."""
    game = Team(**dict(options))
    ann = game.make(gear=gear, **{"strike": 80, **changes})
    other = game.foe(**dict(foe))
    game.start(ann, other)
    return game, ann, other


def test_a_slow_shot_comes_before_a_fast_claw():
    game = Team()
    cheetah, gunner = game.foe(speed=75), game.make(speed=0, gear=["Plaster"])
    game.start(cheetah, gunner, dice=[10, 1])
    assert [(s.who, s.phase) for s in game.fight.slots] == [(gunner, "Missile"), (cheetah, "Melee")]


def test_ties_go_to_agl_and_then_to_whoever_joined_first():
    game = Team()
    a, b, c = game.make("A"), game.make("B"), game.make("C", Agl=61)
    game.start(a, b, c, dice=[5, 5, 5])
    assert [slot.who for slot in game.fight.slots] == [c, a, b]


def test_melee_chosen_in_the_missile_phase_is_played_at_its_count():
    game = Team()
    ann = game.make(speed=20, gear=["Mace", "Plaster"])
    gunner, brute = game.foe("Gunner", gear=["Plaster"]), game.foe("Brute", speed=40)
    game.start(ann, gunner, brute)
    assert "waits for the melee phase" in game.attack(ann, brute, weapon="mace")
    game.attack(gunner, ann, dice=[MISS])
    text = game.attack(brute, ann, dice=[MISS, MISS])
    assert text.index("**Brute** misses") < text.index("**Ann** misses **Brute** with Mace")
    assert game.fight.round == 2


def test_a_declared_attack_on_someone_who_has_dropped_is_chosen_again():
    game = Team()
    ann, bob = game.make(speed=30, gear=["Mace", "Plaster"]), game.make("Bob", gear=["Plaster"])
    foe = game.foe(Con=1)
    game.start(ann, bob, foe)
    game.attack(ann, foe, weapon="mace")
    assert "Mace" not in game.attack(bob, foe, dice=[1, NO_DODGE])
    assert game.up == ann
    with pytest.raises(Refusal, match="missile phase is over"):
        game.attack(ann, bob, weapon="Plaster")


def test_standing_orders_outlast_a_wait_for_the_melee_phase():
    game = Team()
    ann, foe = game.make(gear=["Plaster", "Mace"]), game.foe(speed=40, gear=["Spear"], strike=0)
    game.start(ann, foe)
    text = game.do(r.GiveOrders(targets=(ann, foe), repeat=True), gm=True)
    for _ in range(3):
        text += game.do(r.Next(), gm=True)
    assert (game.fight.round, text.count("Mace")) == (5, 4)


def test_one_weapon_a_round():
    game, ann, foe = duel("Mace", "Pistol, Light")
    game.attack(ann, foe, dice=[MISS])
    with pytest.raises(Refusal, match="same weapon"):
        game.attack(ann, foe, weapon="Mace")
    assert "+10 Consecutive Shot" in game.attack(ann, foe, dice=[MISS])


def test_the_surprised_have_no_turn_or_dodge():
    game = Team()
    ann, foe = game.make(strike=40, gear=["Mace"]), game.foe()
    mantis = game.foe("Mantis", species="Mantis")
    game.start(ann, foe, mantis, surprised=[foe, mantis], dice=[61, 80])
    assert {slot.who for slot in game.fight.slots} == {ann, mantis}
    assert "+25 Target Surprised" in game.attack(ann, foe, dice=[65, 1, 1])
    assert game.taken(foe) == 10
    game.end_round()
    assert foe in {slot.who for slot in game.fight.slots}


def test_aiming_gives_25_to_the_first_shot_and_costs_the_dodge():
    game, ann, foe = duel("Pistol, Light")
    game.act(ann, "Aim", foe)
    assert "Dodge" not in game.attack(foe, ann, dice=[1])
    assert "+25 Aimed Shot" in game.attack(ann, foe, dice=[MISS])
    assert "Aimed" not in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.act(ann, "Declared Fire", detail="the window")
    game.end_round()
    assert "Aimed" not in game.attack(ann, foe, range="point blank", dice=[MISS])


@pytest.mark.parametrize(
    ("metres", "target", "damage"),
    [(2, 100, 18), (27, 80, 15), (28, 65, 9), (54, 65, 9), (55, 50, 6), (79, 50, 6), (80, 50, 3)],
)
def test_range_bands_and_drop_off(metres, target, damage):
    game, ann, foe = duel("Pistol, Medium")
    text = game.attack(ann, foe, range=str(metres), dice=[target - 1, NO_DODGE, 4, 5])
    assert f"needs {target} " in text
    assert game.taken(foe) == damage


def test_no_shot_goes_beyond_maximum_range():
    game, ann, foe = duel("Pistol, Medium")
    with pytest.raises(Refusal, match="beyond 80 m"):
        game.attack(ann, foe, range="81")


def test_a_throw_has_thirds_of_its_range_and_a_capped_bonus():
    game, ann, foe = duel("Shuriken", Str=90)
    text = game.attack(ann, foe, range="41", dice=[HIT, NO_DODGE, 6])
    assert "-30 Long Range" in text
    assert game.taken(foe) == 3 + 3
    assert game.up == foe  # There was only the one.
    game.do(r.End())
    assert game.item(ann, "Shuriken").away == 0


def test_one_knife_stabs_or_flies():
    game, ann, foe = duel("Knife (Thrown)")
    assert "Knife (Melee)" in game.attack(ann, foe, weapon="knife", dice=[MISS])
    game.end_round()
    assert "Knife (Thrown)" in game.attack(ann, foe, mode="throw", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="Pick Up"):
        game.attack(ann, foe, weapon="knife")
    game.act(ann, "Pick Up")
    assert game.item(ann, "Knife (Melee)").away == 0


def test_a_super_critical_doubles_and_does_not_stack():
    game, ann, foe = duel("Mace")
    game.attack(ann, foe, dice=[1, NO_DODGE, 3, 3])
    assert game.taken(foe) == 2 * (6 + 2 + 6)


def test_armour_is_layered_and_wears():
    game, ann, foe = duel("Rifle, Heavy", foe={"av": 4, "gear": ["Leather Shield", "Metal Scale"]})
    game.set(foe, "armour", "Carbide Helmet")
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 6, 6, 6, 6])
    assert game.taken(foe) == 30 - 4 - 9 - 4
    assert [item.wear for item in game[foe].items] == [4, 9, 0]
    game.attack(ann, foe, modifier="head", dice=[HIT, NO_DODGE, 6, 6, 6, 6], gm=True)
    assert [item.wear for item in game[foe].items] == [8, 9, 12]


def test_ruined_armour_stops_nothing_but_still_hampers():
    game = Team()
    who = game.make(gear=["Leather Shield"], av=0, Str=20)
    for _ in range(6):
        game.damage(who, 4, armour=True)
    assert game.taken(who) == 4
    assert "Needs 45" in game.check(who, "Agl")


@pytest.mark.parametrize(("suit", "stopped"), [("Metal Plate (Suit)", 3), ("Carbide Armour", 14)])
def test_piercing_shares_add_up_but_carbide_ignores_them(suit, stopped):
    game = Team()
    ann, foe = game.make(strike=60, gear=["Pistol, Medium"]), game.foe(av=5, gear=[suit])
    game.gear(ann, "add", "Armour Piercing Round")
    game.gear(ann, "reload", how="Armour Piercing")
    game.attack(ann, foe, range="1", dice=[HIT, NO_DODGE, 6, 6])
    assert game.taken(foe) == 22 - stopped - 2


@pytest.mark.parametrize(
    ("career", "av", "dice"), [("", 5, 1), ("", 6, 0), ("Scout", 7, 1), ("Scout", 8, 0)]
)
def test_natural_weapons_against_hard_armour(career, av, dice):
    game = Team()
    wolf, foe = game.make(species="Wolf", career=career, Str=100, strike=80), game.foe(av=av)
    game.attack(wolf, foe, weapon="bite", dice=[HIT, NO_DODGE, *[4] * dice])
    assert game.taken(foe) == 10 + 4 * dice - av


def test_martial_arts_adds_its_training_and_a_natural_weapon():
    game = Team()
    tiger, foe = game.make(species="Tiger/Lion"), game.foe()
    text = game.attack(tiger, foe, weapon="Kick", dice=[HIT, NO_DODGE, 3, 1, 1])
    assert "needs 55 " in text
    assert game.taken(foe) == 9 + 4 + 6
    game.set(tiger, "weapon", "Sword, Long")
    assert "needs 60 " in game.attack(tiger, foe, dice=[MISS])
    assert "needs -30 " in game.attack(
        game.make("Bob", gear=["Quarterstaff"], career="Pilot"), foe, dice=[2]
    )


def test_a_thrown_foe_loses_the_next_round():
    game, ann, foe = duel()
    assert "thrown 6 m" in game.attack(ann, foe, weapon="Throw", dice=[HIT, NO_DODGE, 3])
    assert game.taken(foe) == 2 * 6 + 6
    game.end_round()
    assert [slot.who for slot in game.fight.slots] == [ann]


def test_dual_attacks():
    game, ann, foe = duel("Mace", "Hand Axe")
    game.gear(ann, "equip", "Mace", how="off hand")
    assert "needs 60 " in game.attack(ann, foe, mode="dual", dice=[MISS])
    assert "with Mace" in (text := game.attack(ann, foe, dice=[MISS]))
    assert "needs 40 " in text
    game.set(ann, "Dual Weapons: melee", 20)
    game.end_round()
    assert "needs 70 " in game.attack(ann, foe, mode="dual", dice=[MISS])
    assert "needs 60 " in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.set(ann, "ambidextrous", "yes")
    assert "needs 80 " in game.attack(ann, foe, weapon="Mace", dice=[MISS])


@pytest.mark.parametrize(
    ("modifier", "target"),
    [
        ("half cover, quarter cover, +5", 65),
        ("Blinded, One Eye, blind", 30),
        ("Unfamiliar Gravity, unfamiliar gravity", 70),
        ("burden 75 kg", 65),
        ("Mounted, Brisk", 65),
        ("target prone, braced", 65),
        ("medium range", 65),
    ],
)
def test_named_modifiers(modifier, target):
    game, ann, foe = duel("Pistol, Light")
    assert f"needs {target} " in game.attack(ann, foe, modifier=modifier, dice=[MISS])


@pytest.mark.parametrize("modifier", ["During Combat", "Complex Action", "Cold Water", "head"])
def test_modifiers_that_do_not_fit_a_strike_are_refused(modifier):
    game, ann, foe = duel("Pistol, Light")
    with pytest.raises(Refusal):
        game.attack(ann, foe, modifier=modifier)


@pytest.mark.parametrize(("con", "target"), [(30, 80), (29, 30), (15, 30), (14, 5)])
def test_low_con_tells_on_strikes(con, target):
    game, ann, foe = duel("Mace")
    game.set(ann, "current con", con)
    assert f"needs {target} " in game.attack(ann, foe, dice=[MISS])


def test_cover_and_posture_last():
    game, ann, foe = duel("Pistol, Light")
    game.do(r.SetEffect(targets=(foe,), name="prone"))
    game.act(foe, "Take Cover", detail="half cover", gm=True)
    assert "needs 30 " in game.attack(ann, foe, dice=[MISS])


def test_a_grenade_is_shared_out_and_only_cover_allows_a_dodge():
    game, ann, foe = duel("Fragmentation Grenade", foe={"gear": ["Carbide Armour"]})
    hiding = game.foe("Hiding")
    game.do(r.SetEffect(targets=(hiding,), name="Half Cover"))
    text = game.attack(ann, foe, hiding, dice=[1, *[4] * 8, 50, 1])
    assert game.taken(foe) == 19 - 7
    assert "ducks behind cover" in text
    assert not game[ann].items


def test_a_burst_sums_every_shot_and_takes_the_round():
    game, ann, foe = duel("Slugthrower")
    game.attack(ann, foe, mode="area", dice=[HIT, *[2] * 16, 25])
    assert (game.taken(foe), game.item(ann, "Slugthrower").used, game.up) == (8, 4, foe)


def test_smoke_gas_and_stun_grenades():
    game = Team()
    ann = game.make(strike=80, gear=["Stun Grenade", "Tear Gas", "Smoke Grenade", "Laser, Pistol"])
    bare, masked = game.foe("Bare"), game.foe("Masked")
    game.gear(masked, "add", "Gas Mask")
    game.gear(masked, "wear", "Gas Mask")
    game.attack(ann, bare, masked, weapon="Tear Gas", dice=[HIT, 6, 2, 2, 100])
    assert (game.taken(bare), game[bare].effects[0].seconds, game[masked].effects) == (6, 40, ())
    game.attack(ann, bare, weapon="Stun", dice=[HIT, 3, 2])
    assert {"blinded", "stunned"} <= states(game[bare])
    game.attack(ann, masked, weapon="Smoke", dice=[HIT, 1, 1])
    with pytest.raises(Refusal, match="useless here"):
        game.attack(ann, masked)
    assert "-50 Smoke" in game.attack(ann, masked, weapon="fist", dice=[MISS])


def test_buckshot_spreads_with_range():
    game, ann, foe = duel("Pump Shotgun")
    more = [game.foe("B"), game.foe("C")]
    with pytest.raises(Refusal, match="at most 2"):
        game.attack(ann, foe, *more)
    assert game.attack(ann, foe, *more, range="40", dice=[MISS]).count("misses") == 3


def test_a_slow_weapon_waits_and_an_empty_one_takes_a_round():
    game, ann, foe = duel("Crossbow, Large", "Flare Gun", Str=70)
    game.attack(ann, foe, weapon="crossbow", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="until Round 3"):
        game.attack(ann, foe)
    game.attack(ann, foe, weapon="flare", dice=[MISS])
    game.end_round()
    with pytest.raises(Refusal, match="is empty"):
        game.attack(ann, foe)
    game.gear(ann, "reload", gm=False)
    assert (game.up, game.item(ann, "Flare Gun", "ammunition").count) == (foe, 3)


def test_a_crossbow_takes_str_to_reload():
    game = Team()
    ann, foe = game.make(Str=30, gear=["Crossbow, Medium"]), game.foe()
    game.attack(ann, foe, dice=[MISS])
    with pytest.raises(Refusal, match="more Str"):
        game.attack(ann, foe, weapon="crossbow")
    game.gear(ann, "add", "Goat's Foot")
    assert "misses" in game.attack(ann, foe, dice=[MISS])


def test_slam_fire_fouls_until_the_weapon_is_cleaned():
    game, ann, foe = duel("Musket")
    for least in (96, 91):
        assert f"on {least} or more" in game.attack(ann, foe, dice=[least - 1, MISS])
        game.end_round()
    assert "Fouled" in game.attack(ann, foe, dice=[86, 60])
    game.end_round()
    game.act(ann, "Clean Weapon")
    game.end_round()
    assert "on 96 or more" in game.attack(ann, foe, mode="slow", dice=[1, MISS])
    assert game.item(ann, "Musket", "weapon").ready == game.fight.round + 3


def test_a_hang_fire_and_a_burst_barrel():
    game, ann, foe = duel("Derringer")
    game.attack(ann, foe, dice=[100, 61, 1])
    game.end_round()
    assert "Malfunction" not in game.attack(ann, foe, dice=[MISS])
    game.end_round()
    game.attack(ann, foe, dice=[100, 96, 3, 3])
    assert game.taken(ann) == 12 - 2
    assert [item.kind for item in game[ann].items] == ["ammunition"]


def test_bleeding_starts_that_round_and_needs_a_point_through():
    game, ann, foe = duel("Bow, Compound", foe={"av": 20})
    game.gear(ann, "add", "Broad Head")
    game.attack(ann, foe, dice=[CRITICAL, NO_DODGE, 1, 1])
    assert game[foe].wounds == ()
    game.attack(ann, foe, mode="broad head", dice=[CRITICAL, NO_DODGE, 4, 4])
    assert (game.taken(foe), game[foe].wounds) == (26 - 20, (3, 1))
    game.end_round()
    assert game.taken(foe) == 10


@pytest.mark.parametrize(("face", "res", "con", "seconds"), [(5, 1, 60, None), (6, 0, 58, 120)])
def test_stun_takes_res_and_then_con(face, res, con, seconds):
    game = Team()
    ann, bob = game.make(strike=80, gear=["Stopper"]), game.make("Bob", av=0)
    game.attack(ann, bob, mode="setting 3", dice=[HIT, NO_DODGE, face])
    assert game.left(bob, "Res", "Body", "Con") == (res, 10, con)
    assert [effect.seconds for effect in game[bob].effects] == [seconds] * bool(seconds)


def test_subduing_untrained_is_25_off_and_never_bleeds():
    game = Team()
    ann, foe = game.make(gear=["Mace"]), game.foe()
    assert "needs -5 " in game.attack(ann, foe, mode="subdue", dice=[1, NO_DODGE, 1, 1])
    assert (game[foe].lost, game[foe].wounds) == ({"Res": 16, "Con": 4}, ())


def test_poison_lasts_a_tenth_of_the_biters_con():
    game, viper, foe = duel(species="Snake, Viper", career="", Con=20, foe={"av": 5})
    game.attack(viper, foe, dice=[HIT, NO_DODGE, 1])
    for total in (2 + 7, 2 + 14):
        game.end_round(dice=[3, 4])
        assert game.taken(foe) == total
    assert not game[foe].harms


def test_a_platypus_stuns_three_times_a_day():
    game = Team()
    platypus, foe = game.make(species="Platypus", career="", strike=80), game.foe()
    for _ in range(2):
        game.attack(platypus, foe, dice=[HIT, NO_DODGE, 1, 1])
    assert "Knocked out" in game.attack(platypus, foe, dice=[HIT, NO_DODGE, 1, 100, 1, 1, 1])
    assert "Poison" not in game.attack(platypus, foe, dice=[1])


def test_a_garrote_chokes_until_the_victim_escapes():
    game, ann, foe = duel("Garrote", foe={"Agl": 70})
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 1])
    with pytest.raises(Refusal, match="held fast"):
        game.attack(foe, ann)
    game.act(foe, "Escape", dice=[21])
    assert game.taken(foe) == 7
    game.do(r.Next(who=ann))
    game.act(foe, "Escape", dice=[21, 2])
    assert game.taken(foe) == 15
    assert "Strike" not in game.attack(ann, foe, dice=[1])
    game.act(foe, "Escape", dice=[20])
    assert (game[foe].harms, game[foe].effects) == ((), ())


def test_a_whip_can_take_a_weapon():
    game, ann, foe = duel("Whip", foe={"gear": ["Mace"]})
    assert "loses hold" in game.attack(ann, foe, mode="disarm", dice=[HIT, NO_DODGE, 1, 50, 61])
    assert "with Fist" in game.attack(foe, ann, dice=[MISS])


def test_fire_burns_on_and_wears_plastic_faster():
    game, ann, foe = duel("Flame Thrower", foe={"gear": ["Plastic Scale"]})
    game.attack(ann, foe, dice=[HIT, NO_DODGE, 1])
    game.end_round(dice=[5, 5, 5])
    assert (game.taken(foe), game.item(foe, "Plastic Scale").wear, game[foe].harms) == (9, 9, ())


def test_knockback_costs_the_next_turn_and_50_off_the_dodge():
    game, ann, foe = duel("Pistol, Light", options={"knockback": "on"})
    assert "and down" in game.attack(ann, foe, dice=[HIT, NO_DODGE, 1, 1, 61, 61])
    game.attack(ann, foe, dice=[HIT, 1])
    assert "-50 knocked down" in game.gm_text
    assert game.fight.round == 2


def test_a_wolverine_may_go_berserk():
    game, ann, _ = duel(species="Wolverine")
    assert "berserk" in game.damage(ann, 5, dice=[5])
    game.end_round()
    assert game.taken(ann) == 6
    game.do(r.End())
    assert not game[ann].effects


@pytest.mark.parametrize(
    ("damage", "words"),
    [(69, "Near collapse"), (70, "Unconscious"), (75, "Unconscious"), (76, "Dead")],
)
def test_unconsciousness_and_death(damage, words):
    game = Team()
    assert words in game.damage(game.make(), damage)


def test_an_npcs_figures_stay_secret():
    game, ann, foe = duel("Mace", foe={"Agl": 37, "av": 3, "strike": 43, "Str": 170})
    text = game.attack(ann, foe, dice=[HIT, 90, 1, 1]) + game.attack(foe, ann, dice=[30, NO_DODGE])
    for secret in ("37", "43", "960", "natural armour` = **7", "Damage Bonus` = **17"):
        assert secret not in text


def test_every_weapon_can_hurt_or_hinder():
    for weapon in Team().book.arms:
        game, ann, foe = duel(weapon.name, Str=100)
        game.attack(
            ann,
            foe,
            weapon=weapon.name,
            dice=[1] * (1 + bool(weapon.malfunction)),
            modifier="Target Surprised",
        )
        assert game[foe].lost or game[foe].harms or game[foe].effects, weapon.name
        game.end_round()


def test_every_load_can_be_fired():
    book = Team().book
    for load in book.ammunition:
        weapon = next(row for row in book.weapons if row.takes == load.fits)
        game = Team()
        ann, foe = game.make(gear=[weapon.name]), game.foe(defence="none")
        game.gear(ann, "add", load.name)
        game.gear(ann, "reload", how=load.name)
        assert load.name in game.attack(ann, foe, dice=[1] * (1 + bool(weapon.malfunction)))
        assert game[foe].lost or game[foe].harms, load.name


@pytest.mark.parametrize("seed", range(30))
def test_random_fights_finish_on_orders_alone(seed):
    game = Team(
        seed, knockback=["on", "off"][seed % 2], group_initiative=["on", "off", "off"][seed % 3]
    )
    book, pick = game.book, lambda rows: rows.rows[game.source.face(len(rows)) - 1].name
    team = [game.add(pick(book.careers), name=f"Trooper {n}") for n in range(3)]
    foes = [game.add(pick(book.species), name=f"Foe {n}", npc=True) for n in range(3)]
    for who in (team[0], foes[0]):
        game.set(who, "weapon", pick(book.arms))
    game.start(*team, *foes, surprised=team[:1])
    game.do(r.GiveOrders(targets=(*team, *foes), repeat=True), gm=True)

    def standing(side):
        return any(game.system.condition(book, game[who]).can_act for who in side)

    while standing(team) and standing(foes):
        assert game.fight.round < 500
        if not game.rearm():
            game.do(r.Next(), gm=True)
    assert "over" in game.do(r.End())


def test_a_constrictor_squeezes_until_it_drops():
    game, snake, foe = duel(species="Snake, Constrictor", career="")
    assert "entangled" in game.attack(snake, foe, dice=[HIT, NO_DODGE, 1, 1])
    game.end_round()
    game.end_round(dice=[2, 2])
    assert game.taken(foe) == 8 + 10
    game.damage(snake, 70)
    game.end_round()
    assert (game.taken(foe), game[foe].effects) == (18, ())


def test_a_boomerang_that_misses_can_be_caught():
    game, ann, foe = duel("Boomerang")
    assert "catches" in game.attack(ann, foe, dice=[MISS, 60])
    assert game.item(ann, "Boomerang").away == 0


def test_an_atlatl_doubles_range_and_dice_but_not_the_bonus():
    game, ann, foe = duel("Javelin")
    game.gear(ann, "add", "Atlatl")
    game.attack(ann, foe, range="120", dice=[HIT, NO_DODGE, 2])
    assert game.taken(foe) == 2 * 5 + 6


def test_a_mortar_doubles_its_grenade_and_an_auto_cannon_reloads_slowly():
    game, ann, foe = duel("Mortar", "Auto-Cannon")
    text = game.attack(ann, foe, weapon="Mortar", dice=[HIT, 1, 1, 1, 1, 100])
    assert ("radius of 40 m" in text, game.taken(foe)) == (True, 20)
    game.end_round()
    game.attack(ann, foe, dice=[MISS], weapon="Auto")
    game.end_round()
    game.gear(ann, "reload", gm=False)
    game.end_round()
    assert [slot.who for slot in game.fight.slots] == [foe]
