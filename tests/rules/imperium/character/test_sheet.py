"""The character sheet, the gear list, and the note for whoever is up."""

import re
from collections import defaultdict
from fractions import Fraction
from math import prod
from random import Random

import pytest
from msgspec.structs import replace

from rules.core.requests import Attack
from rules.imperium.character.model import Item, Turn
from rules.imperium.character.sheet import strike_figures
from rules.imperium.combat import attack_forms
from rules.imperium.combat.attack import declare_strike
from rules.imperium.combat.strike_roll import strike_terms
from rules.imperium.combat.weapons import choose_form
from rules.imperium.gear.shop import first_load
from rules.imperium.gear.trade import variants
from rules.imperium.health import damage
from rules.imperium.system import SYSTEM
from rules.maths import half_up
from tests.rules.imperium.team import Team, page_text


def test_every_row_and_every_species_sheet_can_be_read():
    game = Team()
    for section in game.book.sections():
        for row in getattr(game.book, section):
            assert page_text(SYSTEM.describe(game.book, row)) or row.about, row.name
    for species in game.book.species:
        who = game.make(species=species.name)
        assert species.armour in page_text(SYSTEM.sheet(game.scene(), game[who]))


def every_weapon(book):
    """Each weapon plain, with each load and with each upgrade."""
    for weapon in book.weapons:
        plain = Item(weapon.name, "weapon", load=first_load(book, weapon))
        grenades = [row for row in book.weapons if row.group == "grenade" and weapon.grenades]
        loads = {plain.load, *(row.name for row in (*book.ammunition_for(weapon), *grenades))}
        makes = [name for name in variants(book, weapon) if name in book.upgrades]
        yield from (replace(plain, load=load) for load in sorted(loads))
        yield from (replace(plain, upgrades=(name,)) for name in makes)


def value_of(shown, roll):
    """A sum such as `(2D6 × 1.5 + 4) × 2`, with each dice code worth what `roll` says."""
    if whole := re.fullmatch(r"\((.*)\) × ([0-9.]+)", shown):
        return value_of(whole[1], roll) * Fraction(whole[2])
    total = 0
    for term in shown.split(" + "):
        code, *factors = term.split(" × ")
        total += (int(code) if code.isdigit() else roll(code.strip("()"))) * prod(
            map(Fraction, factors)
        )
    return total


@pytest.mark.parametrize("strength", [20, 69, 150])
def test_every_weapon_has_the_figures_on_the_sheet_that_its_attack_uses(strength, monkeypatch):
    game, rng = Team(), Random(strength)
    book, faces = game.book, defaultdict(lambda: rng.randint(1, 30))
    monkeypatch.setattr(damage, "roll_code", lambda _s, _c, _p, code: (faces[code], code))
    ann = game[game.make(species="Wolf", Str=strength, skills={"Martial Arts": 5})]
    scene = game.scene()
    armed = [replace(ann, items=(item,)) for item in every_weapon(book)]
    ways = [(ann, name, "") for name in attack_forms.unarmed_names(book, ann)]
    ways += [(one, one.items[0].name, "") for one in armed]
    ways += [(one, one.items[0].name, "throw") for one in armed if thrown_as(book, one)]
    for character, name, mode in ways:
        scene.put(character)
        if character.items:
            shown = attack_forms.item_form(book, character, 0, thrown=bool(mode))
        else:
            shown = attack_forms.unarmed_form(book, character, Turn(), name)
        chance, _, words = strike_figures(book, character, shown)
        # The sheet's notes say how a setting multiplies the damage.
        mode = "setting 1" if shown.weapon.settings else mode
        form = choose_form(scene, Attack(who=ann.id, weapon=name, mode=mode), None)
        strike = declare_strike(scene, character, form, [], "", None)
        terms = strike_terms(scene, character, strike, None, {})
        assert chance == max(sum(points for _, points in terms), 1), shown.name
        rolled = damage.roll_damage(scene, character, strike, None, natural=True)
        assert rolled == half_up(value_of(words or "0", faces.__getitem__)), (shown.name, words)
    assert len(ways) > len(list(book.weapons))


def thrown_as(book, character):
    return book.weapon_named(character.items[0].name).thrown_as
