"""Whole fights, on orders and at random."""

import random
from contextlib import suppress
from typing import get_args

import msgspec
import pytest

from rules.core import requests as r
from rules.core.game import Topic
from rules.errors import Refusal
from rules.paraspace.character.model import ParaSpaceCharacter, Stance
from tests.rules.paraspace.party import BOOK, FORMULAS, Party, page_text

WEAPONS = [row.name for row in (*BOOK.melee_weapons, *BOOK.missile_weapons, *BOOK.shields)]


def standing(party, side):
    return [who for who in side if party.system.condition(BOOK, party[who]).can_act]


def armed_hero(party, rng, name):
    gear = dict.fromkeys([*rng.sample(WEAPONS, 3), rng.choice(BOOK.armour.rows[:7]).name], 1)
    gear |= {row.name: rng.randint(1, 12) for row in BOOK.ammunition}
    skills = {
        row.name: rng.randint(0, 5) for row in rng.sample(BOOK.skills.rows, 60) if not row.typed
    }
    return party.hero(skills, gear, name=name, defence="best", LCK=1)


@pytest.mark.parametrize(("seed", "each"), [*((seed, 4) for seed in range(12)), (12, 50)])
def test_a_fight_on_standing_orders_always_finishes(seed, each):
    rng, party = random.Random(seed), Party(seed, {"sides": "on"} if seed % 4 == 3 else {})
    heroes = [party.add(row.name) for row in BOOK.archetypes][: each * (seed % 2)]
    heroes += [armed_hero(party, rng, f"Hero {n}") for n in range(each - len(heroes))]
    foes = [party.npc(rng.choice(BOOK.npcs.rows).name, name=f"Foe {n}") for n in range(each)]
    party.start(*heroes, *foes, surprised=foes[: seed % 3])
    party.do(r.GiveOrders(targets=(*heroes, *foes), repeat=True), gm=True)
    while standing(party, heroes) and standing(party, foes):
        assert party.fight.round < 100
        if not party.rearm():
            party.skip()
    party.do(r.End())
    assert all(party[who].stance == Stance() for who in heroes)


def mage(party, rng):
    powers = rng.sample(sorted(FORMULAS), 12)
    abilities = {row.name: rng.randint(0, 9) for row in rng.sample(BOOK.abilities.rows, 5)}
    gear = {"Staff": 1} | {row.name: 2 for row in BOOK.recipes}
    return party.mage(*powers, abilities=abilities, gear=gear, LCK=rng.randint(0, 1), FIT=20)


def random_request(party, rng, who, other):
    def pick(topic, **given):
        found = list(party.system.suggest(party.scene(), topic, party[who], "", given))
        value = rng.choice([*found, ""])
        return value if isinstance(value, str) else value[1]

    verb, weapon = rng.choice(party.system.gear_verbs), pick("weapon")
    aimed = {"who": who, "targets": (other,)}
    return rng.choice(
        [
            r.Attack(**aimed),
            r.Attack(**aimed, weapon=weapon, mode=pick("mode", weapon=weapon), range=pick("range")),
            r.Attack(**aimed, modifier=pick("attack modifier")),
            r.Act(**aimed, name=pick("action")),
            r.Gear(**aimed, verb=verb, item=pick("item", verb=verb), how=pick("how", verb=verb)),
            r.Check(**aimed, skill=pick("skill")),
            r.SetField(who=who, field=pick("field"), value=rng.choice(["3", "none", "x"])),
            r.Damage(targets=(other,), amount="2d10", kind=pick("damage kind")),
            r.Heal(targets=(other,), amount=rng.choice(["", "30"]), kind=pick("heal kind")),
            rng.choice([r.Hold(who=who), r.Next()]),
            r.Cast(**aimed, power=pick("power")),
            r.Cast(who=who, power=pick("power")),
            r.Gear(who=who, verb="use", item=pick("item", verb="use")),
            r.GiveOrders(targets=(who,), actions=f"cast {pick('power')}"),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_play_is_only_ever_refused_and_leaves_sound_characters(seed):
    rng, party = random.Random(seed), Party(seed)
    everyone = [armed_hero(party, rng, f"Hero {n}") for n in range(3)]
    everyone += [party.npc("Orc"), party.npc("Cleric"), mage(party, rng), mage(party, rng)]
    party.change(everyone[-1], npc=True, name="Lich", defence="ask")
    party.change(everyone[0], defence="ask")
    party.start(*everyone, surprised=everyone[: seed % 2])
    for _ in range(150):
        who = party.order()[0] if party.order() and rng.random() < 0.8 else rng.choice(everyone)
        with suppress(Refusal):
            if party.question:
                party.answer(rng.choice(party.question.choices)[0])
            party.do(random_request(party, rng, who, rng.choice(everyone)), gm=rng.random() < 0.5)
            if party.outcome.question:
                party.answer(party.question.choices[0][0])
        party.question = party.fight.question
        own = party[who].belongings
        assert all(own.items.get(name, 0) >= n for name, n in own.worn.items())
        assert all(name in own.items for name in (own.main, own.off) if name)
        assert not (own.both and own.off)
    for character in party.characters.values():
        assert (
            msgspec.json.decode(msgspec.json.encode(character), type=ParaSpaceCharacter)
            == character
        )
        assert "KDV" in page_text(party.system.sheet(party.scene(), character))


@pytest.mark.parametrize("topic", get_args(Topic))
def test_suggestions_survive_anything_typed(topic):
    party = Party()
    for character in (None, party[party.add("Sorcerer")], party[party.npc()]):
        for typed in ("", "s", "((", "9" * 99):
            given = dict.fromkeys(("skill", "weapon", "name", "field", "item", "power"), typed)
            found = list(party.system.suggest(party.scene(), topic, character, typed, given))
            assert all(len(each if isinstance(each, str) else each[0]) <= 100 for each in found)
