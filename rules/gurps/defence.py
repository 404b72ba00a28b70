"""Dodge, Parry and Block against a hit: which are open, which is made, and the roll."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.text.pages import Choice
from rules.core.text.render import Text
from rules.gurps import rolls
from rules.gurps.figures import figures
from rules.gurps.hero import Hero, Table
from rules.gurps.rolls import Term, Test
from rules.gurps.rows import Delivery

ALL_OUT_BONUS = 2
REPEATED_PARRY = -4
_NONE = "none"
_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


class Defence(NamedTuple):
    kind: str
    retreat: bool
    test: Test
    target: int

    @property
    def key(self) -> str:
        return f"{self.kind} retreat" if self.retreat else self.kind

    @property
    def worth(self) -> int:
        """The chance is the same at 4 or less, and at 16 or more."""
        return min(max(self.target, 4), 16)


def open_defences(
    scene: Table, hero: Hero, attacker: Hero, delivery: Delivery, *, retreating: bool
) -> list[Defence]:
    """In the order that settles a tie: whatever uses up least comes first."""
    stance, own = hero.stance, figures(scene.book, hero.build)
    if hero.unconscious or stance.all_out_attack:
        return []
    if scene.fighting(hero) and scene.combatant(hero).surprised:
        return []
    shared = rolls.hindrances(scene.book, hero, "defences")
    # One step back counts against everything that foe does until the defender's turn.
    stepped = delivery == "melee" and stance.retreated_from == attacker.id
    may_step = delivery == "melee" and retreating and not stance.retreated_from
    defences = []

    def offer(kind: str, level: int, step: int, *terms: Term) -> None:
        every = [*terms, *shared]
        if stance.all_out_defence == kind:
            every.append(("all-out", ALL_OUT_BONUS))
        for retreat in (True,) if stepped else (False, True) if may_step else (False,):
            test = Test(kind.title(), level, [*every, ("retreat", step * retreat)], True, "base")
            defences.append(Defence(kind, retreat, test, test.target))

    offer("dodge", own.dodge, 3)
    if delivery in ("melee", "thrown"):
        for strike in own.parries:
            if strike.use.balance != "unbalanced" or strike.weapon.name != stance.swung:
                step = 3 if strike.use.balance == "fencing" else 1
                repeated = ("repeated", REPEATED_PARRY * stance.parries)
                offer("parry", strike.parry or 0, step, repeated)
    if own.block is not None and delivery not in ("bullet", "beam") and not stance.blocked:
        offer("block", own.block, 1)
    return defences


def _best(defences: list[Defence]) -> Defence:
    return max(defences, key=lambda defence: (defence.worth, not defence.retreat))


def _choose(scene: Table, hero: Hero, attacker: Hero, delivery: Delivery) -> Defence | None:
    standing = scene.standing_defence(hero)
    if standing == _NONE:
        return None
    retreating = hero.retreats or standing == "ask"
    defences = open_defences(scene, hero, attacker, delivery, retreating=retreating)
    if not defences:
        return None
    if standing != "ask":
        return _best([defence for defence in defences if defence.kind == standing] or defences)
    offered = {
        key: max((d for d in defences if d.key == key), key=lambda defence: defence.target)
        for key in dict.fromkeys(d.key for d in sorted(defences, key=lambda d: d.retreat))
    }
    choices = [Choice(key, _label(hero, defence)) for key, defence in offered.items()]
    habitual = [d for d in offered.values() if hero.retreats or not d.retreat]
    answer = scene.ask(
        hero,
        "defence",
        Text("How does {} defend?", hero),
        [*choices, Choice(_NONE, "No defence")],
        _best(habitual or defences).key,
    )
    return offered.get(answer)


def _label(hero: Hero, defence: Defence) -> str:
    name = f"Retreat and {defence.kind}" if defence.retreat else defence.kind.title()
    return name if hero.npc else f"{name} ({rolls.odds(defence.target, True)})"


def defend(scene: Table, hero: Hero, attacker: Hero, delivery: Delivery) -> str:
    """How the hit is stopped, such as `parries`, or nothing if it lands."""
    defence = _choose(scene, hero, attacker, delivery)
    if defence is None:
        scene.detail("No defence.")
        return ""
    result = rolls.roll(scene, hero, "defence", defence.test)
    if (defence.kind != "dodge" or defence.retreat) and scene.fighting(hero):
        stance = hero.stance
        stance = replace(
            stance,
            parries=stance.parries + (defence.kind == "parry"),
            blocked=stance.blocked or defence.kind == "block",
            retreated_from=attacker.id if defence.retreat else stance.retreated_from,
        )
        scene.put(replace(hero, stance=stance))
    rolls.show(scene, hero, defence.test, result, defence.test.name)
    if result.success:
        step, critically = "retreats and " * defence.retreat, "critically " * result.critical
        return step + critically + _VERBS[defence.kind]
    if result.critical:
        scene.say("{} fails the {} critically, for the GM to describe.", hero, defence.test.name)
    return ""
