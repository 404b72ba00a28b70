import pytest

from rules.core import requests as r
from rules.errors import Refusal
from rules.paraspace.character.weapon_stats import Blow
from rules.paraspace.combat.defence import defences_left
from tests.rules.paraspace.party import BOOK, Party

KATANA = ({"Sword": 4}, ["Sword, Katana"])  # HIT 12, damage 35.
PISTOL = ({"Gun, Pistol": 3}, {"Pistol, Automatic": 1, "Bullet, FMJ": 40})  # HIT 8, damage 55.


@pytest.fixture
def party():
    return Party()


@pytest.mark.parametrize(
    ("modifier", "die", "damage"),
    [
        ("-5", 3, 0),
        ("-5", 4, 18),
        ("", 3, 18),
        ("", 4, 35),
        ("side-on, -5", 2, 18),
        ("unaware", 4, 53),
    ],
)
def test_an_undefended_strike_must_beat_the_tn(party, modifier, die, damage):
    thug = party.dummy()
    party.attack(party.hero(*KATANA), thug, die, modifier=modifier)
    assert party.damage(thug) == damage


def test_barry_dodges_and_then_fails_to_parry(party):
    teacher = party.hero(*KATANA, name="Teacher")
    nimble = party.hero({"Dodge": 3}, defence="dodge")
    out = party.attack(teacher, nimble, 3, 9)
    assert "= **17**" in out and "dodges" in out and not party.damage(nimble)
    pupil = party.hero(gear=["Sword, Katana"], defence="parry")
    out = party.attack(teacher, pupil, 3, 5)
    assert "= **13**" in out and "Hit by 2 " in out


def test_a_defended_strike_needs_11_and_counts_from_a_fumbled_defence(party):
    barry, thug = party.hero(*KATANA), party.dummy(defence="dodge")
    assert "misses" in party.attack(barry, thug, 3, 1, modifier="-5")
    assert "Hit by 5 " in party.attack(barry, thug, 4, 1, modifier="-5")
    assert "dodges" in party.attack(barry, thug, 1, 8)


def test_armour_stops_damage_but_not_force_until_the_sa_finds_a_gap(party):
    barry, thug = party.hero(*KATANA), party.hero(gear=["Kevlar Vest"], name="Thug")
    assert "stunned" in party.attack(barry, thug, 4) and party.damage(thug) == 0
    assert "past the armour" in party.attack(barry, thug, 5) and party.damage(thug) == 35


def test_gwp_counts_once_for_each_cause(party):
    thug, barry = party.dummy(), party.hero(gear=["Sword, Long / Broad"])
    assert "= **11**" in party.attack(barry, thug, 5)
    out = party.attack(barry, thug, 10, mode="two-handed", modifier="+2")
    assert "= **16**" in out and "Hit by 6 · Damage `40 weapon +10 grip` = **50**" in out
    assert party.stats(barry).initiative.total == 5 - 3 - 2
    assert [Blow(0, grip=1).force(sa) for sa in (1, 6, 11, 16)] == [1, 2, 3, 4]


def test_a_bare_arm_that_parries_a_blade_is_hit_at_sa_6(party):
    thug = party.dummy(defence="parry")
    assert "bare-armed" in party.attack(party.hero(*KATANA), thug, 1, 10)
    assert party.damage(thug) == 35
    party.attack(party.hero(name="Boxer"), thug, 8, 10)
    assert party.damage(thug) == 35


@pytest.mark.parametrize(
    ("mode", "dice", "shown", "hits", "left"),
    [
        ("2 shots", [7, 9], ["= **15**", "= **17** → 15 with recoil"], 2, 13),
        ("burst", [6], ["→ 16, 14, 12"], 2, 12),
        ("spray", [8, 4, 6], ["20, 16, 12, 8, 4", "16, 12, 8, 4, 0", "18, 14, 10, 6, 2"], 5, 0),
    ],
)
def test_barry_at_the_shooting_club(party, mode, dice, shown, hits, left):
    barry, mark = party.hero(*PISTOL), party.dummy()
    out = party.attack(barry, mark, *dice, mode=mode, modifier="small")
    assert "must beat 13" in out and f"Pistol, {hits} of" in out and f"Loaded: {left} of 15" in out
    assert all(each in out for each in shown)


@pytest.mark.parametrize(
    ("distance", "modifier", "tn"),
    [
        ("40", "", 9),
        ("41 cm", "", 10),
        ("40m", "", 10),
        ("160", "", 18),
        ("melee", "", 17),
        ("half", "half cover, prone, running", 26),
        ("", "moving 14", 12),
        ("", "moving 30 km/h, huge", 9),
        ("double", "half cover, hard shot", 10),
        ("", "side-on, 3/4 cover", 19),
    ],
)
def test_missile_modifiers(party, distance, modifier, tn):
    out = party.attack(party.hero(*PISTOL), party.dummy(), 5, range=distance, modifier=modifier)
    assert f"must beat {tn}" in out


def test_a_targets_size_counts_by_itself_and_a_defence_does_not_cancel_it(party):
    barry, goblin = party.hero(*PISTOL), party.npc(defence="dodge")
    assert "misses" in party.attack(barry, goblin, 5, 1)
    assert "Hit by 5 " in party.attack(barry, goblin, 6, 1)


def test_point_blank_at_the_helpless_misses_only_on_a_natural_one(party):
    barry, thug = party.hero(*PISTOL, LCK=1), party.dummy()
    shot = {"range": "2", "modifier": "helpless, -20"}
    assert "Hit by 1 " in party.attack(barry, thug, 2, **shot)
    assert "misses" in party.attack(barry, thug, 1, **shot)
    assert "hits" in party.spend_luck(barry, "strike")


def test_aim_helps_the_first_roll_and_a_defence_spoils_it(party):
    barry = party.hero(PISTOL[0] | {"Marksman": 2}, PISTOL[1], defence="dodge")
    thug = party.dummy()
    for _ in range(4):
        party.act(barry, "Aim")
    out = party.attack(barry, thug, 1, 1, mode="2")
    assert "= **14**" in out and "= **9**" in out
    party.act(barry, "Aim")
    party.attack(thug, barry, 1, 10)
    assert "= **9**" in party.attack(barry, thug, 1)


def test_shot_changes_range_hit_and_damage(party):
    barry = party.hero({"Gun, Rifle": 0}, {"Shotgun, Pump Action": 1, "Shot": 5})
    out = party.attack(barry, party.dummy(), 6, range="35")
    assert "= **14**" in out and "must beat 9" in out and ": 50 damage" in out


def test_a_thrown_weapon_gets_no_hit_and_must_be_picked_up(party):
    barry, thug = party.hero({"Knife (Thrown)": 2}, ["Dagger, Combat"]), party.dummy()
    party.start(barry, thug, dice=[10, 1])
    assert "= **12**" in party.attack(barry, thug, 5, mode="throw")
    with pytest.raises(Refusal, match="on the ground"):
        party.attack(barry, thug, weapon="dagger", gm=True)
    party.act(barry, "pick up", gm=True)
    assert party[barry].belongings.main == "Dagger, Combat"


def test_an_attack_draws_into_an_empty_hand(party):
    barry, thug = party.hero(*KATANA), party.dummy()
    party.gear(barry, "stow")
    party.start(barry, thug, dice=[10, 1])
    assert "draws" in party.attack(barry, thug, 5, weapon="katana")
    assert party.order().count(barry) == 3


def zone_fight(party, barry):
    """Initiative of 8 for Barry, and of 13, 12 and 10 for three foes."""
    foes = [party.npc("Orc", name=name, defence="none") for name in "ABC"]
    party.start(barry, *foes, dice=[8 - party.stats(barry).initiative.total, 8, 7, 5])
    return foes


def test_one_dodge_and_one_parry_in_each_zone_and_pass(party):
    barry = party.hero({"Sword": 0}, ["Sword, Laser"], defence="ask")
    a, b, c = zone_fight(party, barry)
    party.attack(a, barry)
    assert party.choices()[:2] == ["Dodge +4", "Parry with Laser Sword +8"]
    party.answer("dodge", [1, 1])
    party.attack(b, barry)
    assert "Dodge +4" not in party.choices()
    party.answer("none", [1])
    party.attack(c, barry)
    party.answer("dodge", [1, 1])
    party.skip()
    party.attack(a, barry)
    party.answer("dodge", [1, 1])
    assert (
        "No defence" in party.attack(b, barry, 1)
        and defences_left(party.scene(), party[barry])[0] == 0
    )


def test_a_focused_dodge_costs_the_last_action_and_covers_its_zone(party):
    barry = party.hero({"Dodge": 0, "Focused Dodge": 3, "Gymnastics": 5}, defence="ask")
    a, b, _ = zone_fight(party, barry)
    party.attack(a, barry)
    assert "= **17**" in party.answer("focused", [9, 7])
    party.attack(b, barry)
    assert "dodges" in party.answer("dodge", [9])
    assert party.order().count(barry) == 2 and defences_left(party.scene(), party[barry])[0] == 2


def test_a_focused_attack_adds_its_base_unless_spoilt(party):
    barry, thug = party.hero({"Sword": 4, "Focused Attack": 3}, KATANA[1]), party.dummy()
    party.act(barry, "focus")
    assert "= **16**" in party.attack(barry, thug, 1)
    party.act(barry, "focus")
    party.attack(thug, barry, 10)
    assert "= **13**" in party.attack(barry, thug, 1)


def test_off_hand_actions_buy_shield_parries_and_second_attacks(party):
    cleric, thug = party.add("Cleric", defence="block"), party.dummy()
    party.start(cleric, thug, dice=[10, 1])
    out = party.attack(cleric, thug, 1, 1, mode="both weapons")
    assert "= **9**" in out and "= **3**" in out
    party.attack(thug, cleric, 1, 1)
    assert defences_left(party.scene(), party[cleric]) == (3, 0)
    with pytest.raises(Refusal, match="no Off Hand Action left"):
        party.attack(cleric, thug, mode="both weapons")


def test_best_takes_the_least_expected_damage(party):
    barry = party.hero(*KATANA)
    clumsy, nimble = party.dummy(Q=1, DEF=1, defence="best"), party.dummy(Q=9, defence="best")
    assert "No defence" in party.attack(barry, clumsy, 5)
    assert "Dodge" in party.attack(barry, nimble, 5, 5)
    shielded = party.add("Cleric", name="Cleric")
    assert "Parry with shield" in party.attack(party.hero(*PISTOL), shielded, 5, 5)


def test_a_chance_is_offered_only_between_players(party):
    barry = party.hero({"Dodge": 3}, defence="ask")
    party.attack(party.hero(*PISTOL, name="Ann"), barry)
    # A shot of 10 or less misses anyway: (10 + 10 + 8 + 7 + ... + 1) / 100.
    assert party.choices() == ["Dodge +8 (56%)", "No defence (20%)"]


def test_passive_shields_are_a_table_option():
    for options, tn in (({}, 10), ({"paraspace.passive_shields": "on"}, 22)):
        party = Party(options=options)
        cleric = party.add("Cleric", defence="none")
        assert f"must beat {tn}" in party.attack(party.npc(), cleric, 1)


def test_the_defender_can_spend_luck_against_the_strike(party):
    thug = party.dummy(LCK=1)
    party.attack(party.hero(*KATANA), thug, 3)
    party.spend_luck(thug, "strike")
    assert (party.damage(thug), party.stats(thug).scores["LCK"]) == (0, 0)


def test_npcs_use_their_printed_figures_and_keep_them_secret(party):
    ogre, thug = party.npc("Ogre", "armour natural", defence="none"), party.dummy()
    assert "+13" not in party.attack(ogre, thug, 3) and party.damage(thug) == 80
    party.attack(ogre, thug, 3, modifier="small weapon")
    assert party.damage(thug) == 120
    out = party.attack(party.hero(*KATANA), ogre, 9)
    assert (
        party.damage(ogre) == 3 and "TOU" not in out and "**3**" not in out and "Health" not in out
    )


@pytest.mark.parametrize("row", [*BOOK.archetypes, *BOOK.npcs], ids=lambda row: row.name)
def test_every_template_can_attack_with_no_options(party, row):
    thug = party.dummy()
    party.attack(party.npc(row.name), thug, 10)
    assert party.damage(thug)


def test_every_weapon_works_in_every_mode_that_is_suggested(party):
    rounds = dict.fromkeys((row.name for row in BOOK.ammunition), 50)
    for row in (*BOOK.melee_weapons, *BOOK.shields, *BOOK.missile_weapons):
        armed = party[party.hero(gear={row.name: 1} | rounds, DEF=30)]
        for mode in party.system.suggest(party.scene(), "mode", armed, "", {"weapon": row.name}):
            thug = party.dummy()
            party.attack(party.add(armed), thug, weapon=row.name, mode=mode)
            assert party.damage(thug), (row.name, mode)


@pytest.mark.parametrize(
    ("armed", "options", "reason"),
    [
        (PISTOL, {"range": "161"}, "beyond double range"),
        (PISTOL, {"mode": "3 shots"}, "at most 2"),
        (PISTOL, {"mode": "spray 7"}, "in fives"),
        (PISTOL, {"modifier": "half cover, quarter cover"}, "cannot both"),
        (({}, {"Pistol, Automatic": 1, "Bullet, FMJ": 2}), {"mode": "burst"}, "only 2 rounds"),
        (({}, ["Revolver"]), {}, "not loaded"),
        (KATANA, {"range": "11"}, "out of reach"),
        (KATANA, {"range": "far away"}, "Give the range"),
        (KATANA, {"mode": "burst"}, "cannot be used that way"),
        (KATANA, {"modifier": "half cover"}, "for missiles"),
        (KATANA, {"weapon": "Halberd"}, "no weapon"),
    ],
)
def test_refusals(party, armed, options, reason):
    with pytest.raises(Refusal, match=reason):
        party.attack(party.hero(*armed), party.dummy(), **options)


def test_the_dead_and_the_out_of_turn_are_refused(party):
    barry, thug, goblin = party.hero(), party.dummy(), party.npc()
    party.start(barry, thug, goblin, dice=[9, 5, 1])
    with pytest.raises(Refusal, match="not Thug's turn"):
        party.attack(thug, barry)
    party.do(r.Damage(targets=(goblin,), amount="91"))
    with pytest.raises(Refusal, match="already dead"):
        party.attack(barry, goblin)


def test_a_burst_stuns_only_once(party):
    barry, thug = party.hero(*PISTOL), party.hero(name="Thug", FIT=95)
    party.start(barry, thug, dice=[1, 10])
    party.do(r.Hold(who=thug))
    assert party.attack(barry, thug, 10, mode="burst").count("Knocked back") == 1
    assert party.order().count(thug) == 3


def test_an_aim_does_not_outlast_a_rest(party):
    barry = party.hero(gear=["Revolver"])
    party.act(barry, "Aim")
    party.rest(barry, 8)
    assert party[barry].stance.aim == 0


def test_dodging_as_an_action_points_to_the_standing_defence(party):
    with pytest.raises(Refusal, match="/defence"):
        party.act(party.hero(), "Dodge")
