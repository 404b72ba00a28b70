"""Every name on a sheet, in a prompt or in a result is understood by the command that takes it.

The rules are called directly, since there are thousands of names. `test_typed_names.py` takes some
of them through the commands.
"""

import re
from contextlib import suppress

import pytest

from rules.core import requests as r
from rules.core.text.render import plain, render
from rules.errors import Refusal, UnknownName
from rules.systems import SYSTEMS
from tests.cogs.games import EVERY_SYSTEM
from tests.rules.game import Game

BOLD_START = r"^\*\*(.+?)\*\*"
BEFORE_FIGURE = r"(?:^| · )([^·*]+?) (?:\*\*)?[+-]?\d"
ITEM = r"(?:^| · )(?!\*\*|Funds|TAV|\$)([^·]+?)(?: ×\d+)?(?: \([a-z\d][^)]*\))?(?= · |$)"
# By the start of a section's title: what its names are typed as, and how to pick them out.
SECTIONS = {
    "paraspace": {
        ("Weapons", "Attacks"): ("weapon", BOLD_START),
        ("Skills", "Manipulations"): ("skill", r"(?:^| · )([^·*]+?) \*\*"),
        ("Spells", "Recipes"): ("power", BOLD_START),
        ("Held and worn", "Carried"): ("item", ITEM),
    },
    "imperium": {
        ("Weapons", "Unarmed"): ("weapon", BOLD_START),
        ("Weapons",): ("item", BOLD_START),
        ("Basic Training", "Career skills", "Cross-training"): ("skill", BEFORE_FIGURE),
        ("Natural abilities",): ("skill", r"^([^(]+?) \d+%"),
        ("Psionics",): ("power", r"^(.+?):"),
        ("Armour",): ("item", r"^(.+?) AV .* Body "),
        ("Equipment",): ("item", ITEM),
    },
    "gurps": {
        ("Weapons",): ("weapon", r"^(.+?) \d+ · "),
        ("Skills",): ("skill", BEFORE_FIGURE),
        ("Powers",): ("power", r"^(.+?) \d+ · "),
        ("Armour",): ("item", r"^(.+?), DR"),
    },
}
GEAR = {
    "paraspace": "melee_weapons missile_weapons shields ammunition armour equipment recipes",
    "imperium": "weapons armour equipment",
    "gurps": "weapons armour items",
}
# The field of /character set that teaches each section's rows.
LEARNT = {
    "paraspace": {"spells": "spell", "recipes": "recipe"},
    "imperium": {"talents": "talents"},
    "gurps": {"powers": "power"},
}
PLAYER = {"paraspace": "Sorcerer", "imperium": "Wolf Scout", "gurps": "Adept"}


class Typist:
    """Types names back, and notes those that are not understood. Nothing that it tries lasts."""

    def __init__(self, system):
        self.game = Game(SYSTEMS[system])
        self.foe = self.game.add(self.game.system.plain_npc, npc=True, name="Foe")
        self.faults, self.tried, self.kinds = [], set(), set()

    def printed(self, who):
        game = self.game
        for section in game.system.sheet(game.scene(), game[who]).sections:
            lines = [render(line, gm=True).replace("\\", "") for line in section.lines]
            for titles, (kind, pattern) in SECTIONS[game.system.key].items():
                if section.title.startswith(titles):
                    yield from ((kind, n) for line in lines for n in re.findall(pattern, line))
        summary = game.system.summary(game.scene(), game[who])
        for line in summary.attacks:
            yield "weapon", plain(render(line, gm=True)).partition(": ")[0]
        yield from (("weapon", name) for name in summary.in_hand or ())
        # These fill a prompt's menus.
        for kind in ("weapon", "power"):
            yield from ((kind, name) for name in self.offered(who, kind))

    def offered(self, who, topic, **options):
        found = self.game.system.suggest(self.game.scene(), topic, self.game[who], "", options)
        return [one if isinstance(one, str) else one[1] for one in found]

    def type_all(self, who):
        names = set(self.printed(who))
        for kind, name in sorted(names - self.tried):
            self.kinds.add(kind)
            getattr(self, kind)(who, name)
        # What else they have could make a name ambiguous, but skills are the same for everyone.
        self.tried |= {one for one in names if one[0] == "skill"}

    def weapon(self, who, name):
        for mode in ("", *self.offered(who, "mode", weapon=name)):
            attack = r.Attack(who=who, targets=(self.foe,), weapon=name, mode=mode)
            facts = self.attempt(attack, mode or name)
            # As the result and /odds name it.
            for told in {f.what for f in facts if f.kind in ("hit", "missed", "defended")}:
                if told and (told, name) not in self.tried:
                    self.tried.add((told, name))
                    self.attempt(r.Attack(who=who, targets=(self.foe,), weapon=told), told)

    def skill(self, who, name):
        self.attempt(r.Check(who=who, skill=name), name)

    def power(self, who, name):
        self.attempt(r.Cast(who=who, targets=(self.foe,), power=name), name)

    def item(self, who, name):
        self.attempt(r.Gear(who=who, verb="drop", item=name), name)

    def attempt(self, request, name):
        """A refusal is a fault only if it is about the name, which it then quotes."""
        game, before = self.game, self.game.characters
        try:
            game.do(request, gm=True)
        except Refusal as refusal:
            if isinstance(refusal, UnknownName) or f"“{name}”" in str(refusal):
                self.faults.append(f"{request.command} {name}: {refusal}")
            return []
        finally:
            game.characters = before
        return game.facts


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_the_names_of_every_template_species_and_creature(system):
    typist = Typist(system)
    game = typist.game
    templates = game.system.templates(game.scene(), "", npc=True)
    if system == "imperium":
        templates += [row.name for row in (*game.book.species, *game.book.careers)]
    for template in templates:
        typist.type_all(who := game.add(template, npc=True))
        if system == "imperium":
            game.do(r.SetField(who=who, field="Martial Arts", value="50"), gm=True)
            typist.type_all(who)
        del game.characters[who]
    assert not typist.faults, "\n".join(dict.fromkeys(typist.faults))
    assert typist.kinds == {"weapon", "skill", "power", "item"}


@pytest.mark.parametrize("system", EVERY_SYSTEM)
def test_the_names_of_every_item_load_and_power(system):
    typist = Typist(system)
    game = typist.game
    who = game.add(PLAYER[system])
    for item in typist.offered(who, "item", verb="drop"):
        with suppress(Refusal):
            game.do(r.Gear(who=who, verb="drop", item=item), gm=True)
    start, given = game.characters, 0
    for section in GEAR[system].split():
        for row in getattr(game.book, section):
            game.characters = start
            game.do(r.Gear(who=who, verb="add", item=row.name), gm=True)
            typist.type_all(who)
            for load in loads_of(typist, who, row.name):
                with suppress(Refusal):
                    game.do(r.Gear(who=who, verb="add", item=f"{row.name} ammo", how=load), gm=True)
                    game.do(r.Gear(who=who, verb="reload", item=row.name, how=load), gm=True)
                    given += 1
                typist.type_all(who)
    for section, field in LEARNT[system].items():
        for row in getattr(game.book, section):
            game.characters = start
            with suppress(Refusal):
                game.do(r.SetField(who=who, field=field, value=row.name), gm=True)
            typist.type_all(who)
    assert not typist.faults, "\n".join(dict.fromkeys(typist.faults))
    assert given or system != "imperium"


def loads_of(typist, who, weapon):
    if typist.game.system.key != "imperium" or not typist.game.book.weapons.get(weapon):
        return []
    return typist.offered(who, "how", verb="add", item=f"{weapon} ammo")
