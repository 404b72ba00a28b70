"""Characters with round figures, and a game to put them in."""

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.combat.turns import slots_up
from rules.core.text.render import render_lines
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character import skills, stats
from rules.imperium.character.model import ImperiumCharacter
from rules.imperium.system import SYSTEM
from tests.rules.game import Game

CRITICAL, HIT, MISS, NO_DODGE = 2, 50, 100, 100


class Team(Game):
    def __init__(self, seed=0, **options):
        super().__init__(SYSTEM, seed, {f"imperium.{key}": on for key, on in options.items()})

    def make(self, name="Ann", species="Homo Sapien", career="Security", gear=(), **changes):
        """Every attribute is 60 unless given, so Body is 10, Res 16, MS 124 and AV 2."""
        scores = {name: changes.pop(name, 60) for name in ATTRIBUTES}
        character = ImperiumCharacter(
            name=name,
            species=species,
            career=career,
            attributes=scores,
            gains={"Body": 4, "Res": 4, "MS": 4},
            rank="Trooper, 3rd Class" if career else "",
        )
        who = self.add(replace(character, **changes))
        for item in gear:
            kind = "weapon" if self.book.all_weapons.matches(item) else "armour"
            self.set(who, kind, item)
        return who

    def foe(self, name="Foe", **changes):
        """Slow, with no armour, and too sturdy to drop."""
        return self.make(
            name, **{"npc": True, "career": "", "av": 0, "speed": 0, "Con": 960, **changes}
        )

    def set(self, who, field, value):
        return self.do(r.SetField(who=who, field=field, value=str(value)), gm=True)

    def gear(self, who, verb, item="", dice=(), gm=True, **more):
        return self.do(r.Gear(who=who, verb=verb, item=item, **more), dice, gm)

    def attack(self, who, *targets, dice=(), gm=False, **more):
        return self.do(r.Attack(who=who, targets=targets, **more), dice, gm)

    def act(self, who, name, *targets, dice=(), gm=False, **more):
        return self.do(r.Act(who=who, name=name, targets=targets, **more), dice, gm)

    def cast(self, who, power, *targets, dice=(), gm=False, **more):
        return self.do(r.Cast(who=who, power=power, targets=targets, **more), dice, gm)

    def check(self, who, skill, dice=(50,), **more):
        return self.do(r.Check(who=who, skill=skill, **more), dice)

    def damage(self, who, amount, kind="", dice=(), armour=False):
        return self.do(r.Damage(targets=(who,), amount=str(amount), kind=kind, armour=armour), dice)

    def left(self, who, *pools):
        return tuple(stats.points_left(self[who], pool) for pool in pools or ("Body", "Con"))

    def taken(self, who):
        return sum(self[who].lost.values())

    def item(self, who, name, kind=None):
        return next(i for i in self[who].items if i.name == name and kind in (None, i.kind))

    @property
    def up(self):
        return slots_up(self.scene())[0].who

    def end_round(self, dice=()):
        """Everyone passes. The dice go to the last pass."""
        now, text = self.fight.round, ""
        while self.fight.round == now:
            last = len({slot.who for slot in self.fight.slots}) <= 1
            text = self.do(r.Next(whole_round=True), dice if last else (), gm=True)
        return text


def page_text(page):
    lines = [*page.lines, *(line for section in page.sections for line in section.lines)]
    return render_lines(lines, gm=True)


def assert_legal(book, character):
    species, career = book.species[character.species], book.careers[character.career]
    for name, score in character.attributes.items():
        low, high = species.limits.get(name, (1, 100 + species.modifiers.get(name, 0)))
        assert max(low, career.minimums.get(name, 1)) <= score <= high
    assert all(1 <= gain <= 10 for gain in character.gains.values())
    assert 9 <= sum(character.skills.values()) + character.skill_points <= 18
    natural = skills.abilities(book, character)
    new = set(character.skills) - set(book.training_of(career.name)) - set(natural)
    assert 2 <= len(new) <= 20
    assert not new & {"Heavy Weapons (Beam)", "Nuclear Weapons Technology"}
    assert (character.cross_picks, character.elective_picks, character.credits) == (0, 0, 0)
    assert (character.items[0].name, character.items[0].place) == ("Pistol, Medium", "main hand")


def duel(*gear, foe=(), options=(), **changes):
    """Ann needs 80, and is up first."""
    game = Team(**dict(options))
    ann = game.make(gear=gear, **{"strike": 80, **changes})
    other = game.foe(**dict(foe))
    game.start(ann, other)
    return game, ann, other
