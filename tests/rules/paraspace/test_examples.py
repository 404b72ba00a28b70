"""Every worked example in the book, played through the rules."""

import re

import pytest

from rules import dice
from rules.core.character.model import Effect
from rules.core.combat.fight import Slot
from rules.dice.source import ScriptedSource
from rules.paraspace.advancement.costs import find_advance
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.rows.gear import Armour
from rules.paraspace.character import sheet
from rules.paraspace.character.model import DefenceMade
from rules.paraspace.character.stats import bracket_of, stats_of, two_item_total
from rules.paraspace.combat.defence import Zone, defences_left, zone_of
from rules.paraspace.creation import limits
from rules.paraspace.health.armour import total_armour_value
from rules.paraspace.health.brackets import Bracket, penalty_words
from rules.paraspace.powers import known
from tests.rules.paraspace.party import BOOK, Party, data, follow_map, make_character

SKILLS = {
    "combat_stance": "Combat Stance",
    "toughness": "Toughness",
    "sprint": "Sprint",
    "improved_mr": "Improved Magic Resistance",
    "supplementary_defence": "Supplementary Defensive Manoeuvre",
    "dodge": "Dodge",
    "shield_skill": "Shield",
}


def built(weapon="Body Combat", skill=None, extra_mep=0, **given):
    """Returns them, with the weapon in hand, and its totals as a sheet prints them."""
    row = BOOK.weapon(weapon)
    skills = {SKILLS[key]: base for key, base in given.items() if key in SKILLS}
    if skill is not None:
        skills[row.skill if row else "Body Combat Proficiency (Punch)"] = skill
    levels = {key[5:]: level for key, level in given.items() if key.startswith("spec_")}
    scores = {key: score for key, score in given.items() if key.isupper()}
    special = {row.skill: levels} if levels else None
    made = make_character(skills, [weapon] * bool(row), special, extra_mep, **scores)
    wielder = stats_of(BOOK, made).wielder
    return made, wielder.weapon(row, gwp=False) if row else wielder.unarmed("Punch")


def nudged(party, who, kind, amount):
    party.change(who, effects=(Effect("Example", {kind: amount}),))


def percentile(dice_):
    """Each die is a digit, and all zeros is the top face of one large die."""
    sides = 10 ** len(dice_)
    face = int("".join(str(each % 10) for each in dice_)) or sides
    source = ScriptedSource([face], then=None)
    return {"value": dice.roll("D%" if sides == 100 else f"D{sides}", source).throws[0].total}


def spread(**scores):
    legal = not limits.beyond_limits(BOOK, make_character(**scores).training)
    return {"total": 41 - limits.points_left(scores), "legal": legal}


def derived(**given):
    stats = stats_of(BOOK, built(**given)[0])
    found = {name: getattr(stats, name) for name in ("mps", "kdv", "pma", "mr", "mep")}
    for unit, (standard, sprint) in (
        ("cm", stats.move(Bracket.Unhurt)),
        ("m", sheet.metres(stats.mps)),
        ("ft", sheet.feet(stats.mps)),
    ):
        found |= {f"standard_{unit}": standard, f"sprint_{unit}": sprint}
    return found | {
        "seconds_per_100_m": 100 / stats.mps,
        "brackets": list(stats.bracket_tops[1:]),
        "learn_bonus": stats.learn_bonus,
        "extra_defences": stats.extra_defences,
    }


def sprint(standard, sprint, actions_at_full_sprint):
    party = Party()
    runner = party.npc(figures=f"speed {standard}")
    assert party.stats(runner).move(Bracket.Unhurt) == (standard, sprint)
    party.start(runner, dice=[10])
    moves = []
    for name in (*["Sprint"] * (1 + actions_at_full_sprint), "Move"):
        party.act(runner, name)
        moves.append(2 * float(re.search(r"up to ([\d.]+) m", party.gm_text)[1]))
    return {"moves": moves}


def totals(**given):
    made, arm = built(**given)
    quick = made.training.manipulations["Q"]
    return {
        "rng": arm.ranged.distance,
        "init": quick + arm.init,
        "par": arm.parry.total,
        "dge": quick + given.get("dodge", 0) + arm.dge,
        "hit_melee": arm.melee.bonus.total,
        "hit_ranged": arm.ranged.bonus.total,
        "damage": [arm.melee.blow.force(sa) for sa in sheet.BANDS],
    }


def damage(sa=(), **given):
    blow = built(**given)[1].melee.blow
    return {"figure": blow.figure, "force": [blow.force(each) for each in sa]}


def tav(pieces):
    rows = [BOOK.armour[p] if isinstance(p, str) else Armour(name="Piece", **p) for p in pieces]
    layer = total_armour_value(rows)
    sums = {"ac_sum": sum(p.ac for p in rows), "tou_x_ac": sum(p.ac * p.tou for p in rows)}
    return {"ac": layer.ac, "tou": layer.tou} | sums


def two_items(totals, gwp):
    return {"total": sum(two_item_total(totals, gwp))}


def resist(casting_result, resistance_result):
    party = Party()
    barry, zakeri = party.mage("Gibberish"), party.dummy("Zakeri")
    text = party.cast(barry, "Gibberish", casting_result - 10, resistance_result - 5, on=zakeri)
    mfr = int(re.search(r"Magic Resistance against (\d+)", text)[1])
    return {"mfr": mfr, "resisted": "Gibberish" not in party.effects(zakeri)}


def howl(base):
    party = Party()
    howler = party[party.mage(abilities={"Animal Totem (Wolf)": base})]
    (feat,) = BOOK.abilities["Animal Totem (Wolf)"].feats
    return {"per_month": known.uses_left(howler, feat, base)}


def initiative(combatants):
    party = Party()
    them = [party.hero(name=each["name"], Q=each["Q"]) for each in combatants]
    party.start(*them, dice=[each["die"] for each in combatants])
    return {
        "results": [party.fight.combatants[who].initiative for who in them],
        "actions": [party.fight.actions_left(who) for who in them],
        "defences": [defences_left(party.scene(), party[who])[0] for who in them],
        "sequence": [party[who].name for who in party.order()],
    }


def zone(initiative):
    party = Party()
    barry = party.hero()
    party.start(barry, dice=[initiative - 5])
    his = zone_of(party.scene(), party[barry], Slot(barry, (1,)))
    assert his == Zone(1, initiative)
    return {"zone": [n for n in range(30) if his.holds(DefenceMade("dodge", 1, n, False))]}


def swap(put_away, draw):
    party = Party()
    barry = party.hero(gear=["Dagger, Combat", "Revolver"])
    party.start(barry, dice=[10])
    before = party.fight.actions_left(barry)
    party.gear(barry, "equip", "Revolver")
    assert party[barry].belongings.main == "Revolver"
    return {"actions": before - party.fight.actions_left(barry)}


def grip(sa):
    made, one_hand = built("Sword, Katana", PH=5)
    both = stats_of(BOOK, made).wielder.weapon(one_hand.row, both=True).melee.blow
    return {"ph_multiples": [(both.force(n) - one_hand.melee.blow.force(n)) / 5 for n in sa]}


def defence(defence, die, strike_result, **given):
    party = Party()
    barry, thug = party.add(built(**given)[0], defence=defence), party.dummy()
    text = party.attack(thug, barry, strike_result - 5, die)
    result = re.search(r"\n(?:Dodge|Parry).*= \*\*(\d+)", text)[1]
    sa = re.search(r"Hit by (\d+)", text)
    return {"defence_result": int(result), "hit": "hits" in text, "sa": sa and int(sa[1])}


def missile(weapon, mode, bonus, tn, dice_):
    """A TN of 13 is 10, and 3 for a small target."""
    party = Party()
    barry = party.hero({"Gun, Pistol": bonus - 5}, {weapon: 1, "Bullet, FMJ": 15})
    target = party.dummy()
    assert tn == 13
    mode = f"{len(dice_)} shots" if mode == "individual" else mode
    text = party.attack(barry, target, *dice_, mode=mode, modifier="small")
    results = []
    for line in re.findall(r"(?m)^(?:Strike|Shot|Volley).*", text):
        results += map(int, re.findall(r"-?\d+", re.split(r"→|= ", line)[-1]))
    left = party[barry].belongings.loaded.get(weapon)
    fired = 15 - (left.rounds if left else 0)
    hits = int(re.search(r"(\d+) of \d+ shots", text)[1])
    return {"results": results, "hits": hits, "rounds_fired": fired}


def wound(width, before, damage, fit_die=None, **scores):
    party = Party()
    fit = scores.get("FIT", 5)
    barry = party.hero(FIT=fit, PH=width // 2 - fit)
    party.hurt(barry, before)
    text = party.hurt(barry, damage, *filter(None, [fit_die]))
    bracket, wounds = bracket_of(BOOK, party[barry]), party[barry].wounds
    found = {"total": wounds.damage, "bracket": bracket.name.lower(), "bleeding": "none"}
    found |= {"penalty": penalty_words(bracket).replace("÷2", "half")}
    if roll := re.search(r"Fitness against (\d+).*= \*\*(\d+)", text):
        found |= {"fit_tn": int(roll[1]), "fit_result": int(roll[2])}
    if wounds.bleeding:
        party.start(barry, dice=[1])
        found["bleeding"] = re.search(r"bleeds `(\S+)", party.end_round(2, 1))[1]
    return found | {"minutes_out": wounds.unconscious // 60}


def cost(advance, to=0, name=""):
    typed, made = {
        "manipulation": ("DEF", make_character(DEF=to - 1)),
        "luck": ("Luck", make_character(LCK=to - 1)),
        "mep": ("MEP", make_character(extra_mep=to - 6)),
        "skill": ("Stealth", make_character({"Stealth": to - 1})),
        "new_skill": (name.replace("Type", "Spanish"), make_character()),
    }[advance]
    step = find_advance(BOOK, made, typed)(BOOK, made)
    return {"xp": step.xp, "tn": step.tn}


def progression(archetype):
    steps = len(BOOK.archetypes[archetype].progression)
    return {"steps": steps, "xp": sum(follow_map(archetype))}


def magic_roll_needed(bonus, tn):
    spell = {8: "Contemplate", 10: "Magic Sight", 12: "Shatter"}[tn]
    for die in range(1, 11):
        party = Party()
        zed = party.mage(spell)
        nudged(party, zed, effect_kinds.CHECKS, bonus - 10)
        if "Success" in party.cast(zed, spell, die):
            return {"lowest_die": die}
    return {}


KINDS = {"paired": two_items, "map": progression}


@pytest.mark.parametrize("case", data("examples.yaml"), ids=lambda case: case["id"])
def test_example(case):
    play = KINDS.get(case["kind"]) or globals()[case["kind"]]
    given, expect = dict(case["given"]), case["expect"]
    trials = given.pop("trials", [{}])
    for trial, expected in zip(trials, expect.get("trials", [expect]), strict=True):
        # `dice` is also the name of a module here.
        found = play(**{k + "_" * (k == "dice"): v for k, v in (given | trial).items()})
        assert {key: found.get(key) for key in expected} == expected
