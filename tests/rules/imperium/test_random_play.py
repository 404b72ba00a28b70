"""Whatever autocomplete offers, in any order, either plays or is refused in words."""

import contextlib
import random

import msgspec
import pytest

from rules.core import requests as r
from rules.core.files.character_file import open_character, read_character, write_character
from rules.core.files.yaml_file import read_yaml, write_yaml
from rules.core.text.render import render
from rules.errors import Refusal
from rules.imperium.character.model import ImperiumCharacter
from rules.imperium.system import SYSTEM
from tests.rules.imperium.team import Team

ODD = ["", "", "", "0", "7", "-3", "99999", "x", "(", "a, b", "2d6", "Art: ", "½"]
STATES = ["Prone", "Entangled", "Fog", "Half Cover", "Radiation", "Berserk", "Underwater"]


def random_request(game, chance, who):
    scene, everyone = game.scene(), list(game.characters)

    def offered(topic, blank=0.3, **given):
        typed = chance.choice(["", "", *"aeiorst"])
        found = list(SYSTEM.suggest(scene, topic, game[who], typed, given))
        if not found or chance.random() < blank:
            return chance.choice(ODD) if chance.random() < 0.2 else ""
        choice = chance.choice(found)
        return choice if isinstance(choice, str) else choice[1]

    targets = tuple(chance.sample(everyone, chance.choice([0, 1, 1, 1, 1, 1, 2])))
    someone, both = (chance.choice(everyone),), {"who": who, "targets": targets}
    number = chance.choice([None, None, 1, 2, 5, 30])
    match chance.randrange(16):
        case 0 | 1 | 2 | 3 | 4:
            weapon = offered("weapon")
            return r.Attack(
                weapon=weapon,
                mode=offered("mode", 0.5, weapon=weapon),
                range=offered("range", 0.6, weapon=weapon),
                modifier=offered("attack modifier", 0.7, weapon=weapon),
                **both,
            )
        case 5 | 6:
            name = offered("action", 0)
            return r.Act(name=name, detail=offered("detail", name=name), **both)
        case 7 | 8 | 9:
            verb = chance.choice(SYSTEM.gear_verbs)
            item = offered("item", 0.1, verb=verb)
            how = offered("how", verb=verb, item=item)
            return r.Gear(verb=verb, item=item, how=how, quantity=number, **both)
        case 10:
            return r.Cast(power=offered("power", 0), amount=number, **both)
        case 11:
            skill = offered("skill", 0)
            using, modifier = offered("using", skill=skill), offered("check modifier", skill=skill)
            return r.Check(who=who, skill=skill, using=using, modifier=modifier)
        case 12:
            field = offered("field", 0)
            return r.SetField(who=who, field=field, value=offered("value", field=field) or "40")
    return chance.choice(
        [
            r.Damage(targets=someone, amount="3d6", kind=offered("damage kind"), armour=True),
            r.Heal(targets=someone, amount=chance.choice(["", "9"]), kind=offered("heal kind")),
            r.Rest(targets=someone, seconds=200_000),
            r.SetEffect(targets=someone, name=chance.choice(STATES), duration="2"),
            r.SetField(
                who=who, field="weapon", value=chance.choice(game.book.all_weapons.rows).name
            ),
            r.SetCombatant(targets=someone, initiative=12.5),
            r.Award(targets=someone, amount=3000),
            r.Advance(name=offered("advance", 0), to=number and number + 20, **both),
            r.Next(),
            r.Hold(who=who),
        ]
    )


@pytest.mark.parametrize("seed", range(6))
def test_random_play(seed):
    chance = random.Random(seed)
    game = Team(seed, knockback="on", group_initiative=chance.choice(["on", "off"]))
    game.options["sides"] = chance.choice(["on", "off", "off"])
    book, talents = game.book, tuple(row.name for row in game.book.talents)
    for n in range(4):
        template = chance.choice((book.species if n == 3 else book.careers).rows).name
        who = game.add(template, name=f"N{n}", npc=n > 1, credits=9000, talents=talents * (n % 2))
        for _ in range(2):
            game.set(who, "weapon", chance.choice(book.all_weapons.rows).name)
    for step in range(300):
        if step == 60:
            game.start(*game.characters)
        fighting = game.fight and game.fight.slots
        who = game.up if fighting and chance.random() < 0.9 else chance.choice([*game.characters])
        with contextlib.suppress(Refusal):
            game.do(random_request(game, chance, who), gm=chance.random() < 0.5)
            if game.question:
                game.answer("attempt")
        render(SYSTEM.turn_note(game.scene(), game[who]))
    for character in game.characters.values():
        assert (
            msgspec.json.decode(msgspec.json.encode(character), type=ImperiumCharacter) == character
        )
        SYSTEM.sheet(game.scene(), character)
    game.do(r.End())
    for character in game.characters.values():
        written = write_character(SYSTEM, book, character)
        read = read_character(SYSTEM, book, open_character(read_yaml(write_yaml(written)))[1])
        assert write_character(SYSTEM, book, read.character) == written
