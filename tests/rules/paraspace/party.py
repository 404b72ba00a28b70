"""Characters and shorthand for the ParaSpace tests."""

import re
from functools import cache
from pathlib import Path

import yaml
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.text.render import render_lines
from rules.paraspace.character.model import AVERAGE, ParaSpaceCharacter, Specialisation, Training
from rules.paraspace.character.stats import stats_of
from rules.paraspace.gear import belongings
from rules.paraspace.powers import known
from rules.paraspace.system import SYSTEM
from tests.rules.game import Game

BOOK = Game(SYSTEM).book
FORMULAS = {row.name for row in (*BOOK.spells, *BOOK.talents, *BOOK.recipes)}
MAGIC_SKILLS = ("Arcane Magic (Thaumaturgy)", "Arcane Magic (Telluric)", "Inherent Magic")


def make_character(skills=None, gear=(), special=None, extra_mep=0, **scores):
    """An average character, but for what is given, with the gear ready."""
    special = {name: Specialisation(**levels) for name, levels in (special or {}).items()}
    training = Training(
        manipulations=AVERAGE | scores,
        skills=skills or {},
        specialisations=special,
        extra_mep=extra_mep,
    )
    made = ParaSpaceCharacter(name="Barry", training=training)
    counts = gear if isinstance(gear, dict) else dict.fromkeys(gear, 1)
    for name, count in counts.items():
        made = belongings.gain(made, name, count)
    return belongings.equip_all(BOOK, made, counts)


def page_text(page):
    return render_lines([*page.lines, *(line for s in page.sections for line in s.lines)], gm=True)


class Party(Game):
    def __init__(self, seed=0, options=None):
        super().__init__(SYSTEM, seed, options)

    def hero(self, *args, name="Barry", defence="none", **kwargs):
        return self.add(make_character(*args, **kwargs), name=name, defence=defence)

    def mage(self, *powers, skills=None, abilities=None, name="Zed", **kwargs):
        """Rolls every kind of magic at +10, and has 25 MEP."""
        skills = dict.fromkeys(MAGIC_SKILLS, 5) | (skills or {})
        made = make_character(skills, **{"extra_mep": 20} | kwargs)
        for power in powers:
            made = known.with_formula(BOOK, made, BOOK.powers.find(power))
        for ability, base in (abilities or {}).items():
            made = known.with_ability(made, ability, base, latent=True)
        return self.add(made, name=name, defence="none")

    def cast(self, who, power, *dice, on=None, gm=False, **options):
        targets = on if isinstance(on, tuple) else (on,) if on else ()
        return self.do(r.Cast(who=who, power=power, targets=targets, **options), dice, gm)

    def use(self, who, item, *dice, on=None):
        return self.do(r.Gear(who=who, verb="use", item=item, targets=(on,) if on else ()), dice)

    def effects(self, who):
        return [effect.name for effect in self[who].effects]

    def spent(self, who):
        return self[who].magic.spent

    def dummy(self, name="Thug", **kwargs):
        """Hard to stun or fell: brackets of 200 and a KDV of 210."""
        return self.hero({"Combat Stance": 100}, name=name, **{"FIT": 95} | kwargs)

    def npc(self, template="Goblin", figures="", **changes):
        who = self.add(template, npc=True, **changes)
        for field, _, value in (part.strip().rpartition(" ") for part in figures.split(",")):
            if field:
                self.do(r.SetField(who=who, field=field, value=value), gm=True)
        return who

    def change(self, who, **changes):
        self.characters[who] = replace(self[who], **changes)

    def attack(self, who, target, *dice, gm=False, **options):
        return self.do(r.Attack(who=who, targets=(target,), **options), dice, gm)

    def act(self, who, name, *dice, target=None, gm=False, **options):
        targets = (target,) if target else ()
        return self.do(r.Act(who=who, name=name, targets=targets, **options), dice, gm)

    def gear(self, who, verb, item="", target=None, gm=False, **options):
        targets = (target,) if target else ()
        return self.do(r.Gear(who=who, verb=verb, item=item, targets=targets, **options), gm=gm)

    def check(self, who, skill, target="", *dice, against=None, **options):
        targets = (against,) if against else ()
        return self.do(
            r.Check(who=who, skill=skill, target=target, targets=targets, **options), dice
        )

    def hurt(self, who, amount, *dice, kind="fatigue", **options):
        return self.do(r.Damage(targets=(who,), amount=str(amount), kind=kind, **options), dice)

    def rest(self, who, hours, *dice, complete=False):
        return self.do(r.Rest(targets=(who,), seconds=int(hours * 3600), complete=complete), dice)

    def skip(self, *dice):
        return self.do(r.Next(), dice, gm=True)

    def end_round(self, *dice):
        """Pass every Action left. The dice are for what follows the last."""
        while len(self.fight.slots) > 1:
            self.skip()
        return self.skip(*dice)

    def damage(self, who):
        return self[who].wounds.damage

    def stats(self, who):
        return stats_of(self.book, self[who])

    def order(self):
        return [slot.who for slot in self.fight.slots]

    def choices(self):
        return [label for _, label in self.question.choices]


def data(name):
    return yaml.load((Path(__file__).parent / name).read_bytes(), yaml.CSafeLoader)


@cache
def follow_map(archetype):
    """Take each step that /xp options names, with perfect dice. Returns the XP of each."""
    party = Party()
    who = party.add(archetype, xp=10_000)
    party.gear(who, "add", "funds", gm=True, quantity=10_000)
    costs, types = [0] * 19, iter(("Elvish", "Dwarvish"))
    while "step" in (section := party.system.advances(party.scene(), party[who]).sections[0]).title:
        number = int(re.search(r"step (\d+) of 19", section.title)[1])
        name, _, to = section.lines[1].text.removeprefix("/xp attempt advance:").partition(" to:")
        name = name.replace("…", next(types)) if "…" in name else name
        before = party[who].xp
        party.do(r.Advance(who=who, name=name, to=int(to) if to else None))
        party.answer(
            "attempt", [10] if name in FORMULAS else [100] * party.question.text.count("needs")
        )
        assert not costs[number - 1], f"step {number} came up twice"
        costs[number - 1] = before - party[who].xp
        assert f"**{costs[number - 1]} XP**" in render_lines(section.lines)
    return costs
