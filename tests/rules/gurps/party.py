"""Characters and dice for the GURPS tests."""

from rules.core import requests as r
from rules.gurps.character.stats import stats_of
from rules.gurps.system import SYSTEM
from tests.rules.game import Game


class Party(Game):
    def __init__(self, seed=0, options=None):
        super().__init__(SYSTEM, seed, options)

    def make(self, name, template="Average", figures=None, **changes):
        who = self.add(template, name=name, **changes)
        for field, value in (figures or {}).items():
            self.set(who, field, value)
        return who

    def set(self, who, field, value, gm=True):
        return self.do(r.SetField(who=who, field=field, value=str(value)), gm=gm)

    def face_off(self, one, other):
        """Begin a fight between two players' characters, on different sides."""
        self.start(one, other)
        self.do(r.SetCombatant(targets=(other,), side="Rivals"))

    def stats(self, who):
        return stats_of(self.book, self[who].build)

    def check(self, who, skill, *totals, against=None, **options):
        targets = (against,) if against else ()
        return self.do(r.Check(who=who, skill=skill, targets=targets, **options), rolls(*totals))

    def attack(self, who, target, dice=(), gm=False, **options):
        return self.do(r.Attack(who=who, targets=(target,), **options), dice, gm)

    def act(self, who, name, dice=(), target=None, **options):
        targets = (target,) if target else ()
        return self.do(r.Act(who=who, name=name, targets=targets, **options), dice)

    def hurt(self, who, amount, kind="", dice=(), armour=False):
        return self.do(r.Damage(targets=(who,), amount=str(amount), kind=kind, armour=armour), dice)

    def gear(self, who, verb, item="", target=None, gm=False, **options):
        targets = (target,) if target else ()
        return self.do(r.Gear(who=who, verb=verb, item=item, targets=targets, **options), gm=gm)

    @property
    def order(self):
        return [slot.who for slot in self.fight.slots]


def rolls(*totals):
    """Three faces for each total."""
    return [(total + n) // 3 for total in totals for n in range(3)]
