"""Dodge, Parry and Block against a hit: which are open, which is made, and the roll."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.mechanics.modifiers import Term
from rules.core.text.pages import Choice
from rules.core.text.render import Text
from rules.core.text.values import require_yes_or_no
from rules.gurps.catalogue.rows import Delivery
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import stats_of
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.checks.roll import SuccessRoll, chance_words, roll, show_roll

DEFENCES = ("Dodge", "Parry", "Block")

ALL_OUT_BONUS = 2
REPEATED_PARRY = -4
_NONE = "none"
_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


class Defence(NamedTuple):
    """One way that a defender could meet a hit, with or without a retreat."""

    kind: str
    retreat: bool
    success_roll: SuccessRoll
    target: int

    @property
    def key(self) -> str:
        return f"{self.kind} retreat" if self.retreat else self.kind

    @property
    def worth(self) -> int:
        """The target, held between 4 and 16, beyond which the chance no longer changes."""
        return min(max(self.target, 4), 16)


def open_defences(
    scene: GameScene,
    defender: GurpsCharacter,
    attacker: GurpsCharacter,
    delivery: Delivery,
    *,
    retreating: bool,
) -> list[Defence]:
    """The defences allowed against a hit. Those that use up least come first, to win ties."""
    stance, stats = defender.stance, stats_of(scene.book, defender.build)
    if defender.unconscious or stance.all_out_attack:
        return []
    if scene.fighting(defender) and scene.combatant(defender).surprised:
        return []
    shared = condition_terms(scene.book, defender, "defences")
    # One step back counts against everything that foe does until the defender's turn.
    stepped = delivery == "melee" and stance.retreated_from == attacker.id
    may_step = delivery == "melee" and retreating and not stance.retreated_from
    defences = []

    def offer(kind: str, level: int, step: int, *terms: Term) -> None:
        every = [*terms, *shared]
        if stance.all_out_defence == kind:
            every.append(("all-out", ALL_OUT_BONUS))
        for retreat in (True,) if stepped else (False, True) if may_step else (False,):
            success_roll = SuccessRoll(
                kind.title(), level, [*every, ("retreat", step * retreat)], True, "base"
            )
            defences.append(Defence(kind, retreat, success_roll, success_roll.target))

    offer("dodge", stats.dodge, 3)
    if delivery in ("melee", "thrown"):
        for strike in stats.parries:
            if strike.use.balance != "unbalanced" or strike.weapon.name != stance.swung:
                step = 3 if strike.use.balance == "fencing" else 1
                repeated = ("repeated", REPEATED_PARRY * stance.parries)
                offer("parry", strike.parry or 0, step, repeated)
    if stats.block is not None and delivery not in ("bullet", "beam") and not stance.blocked:
        offer("block", stats.block, 1)
    return defences


def _best(defences: list[Defence]) -> Defence:
    return max(defences, key=lambda defence: (defence.worth, not defence.retreat))


def _choose(
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, delivery: Delivery
) -> Defence | None:
    standing = scene.standing_defence(defender)
    if standing == _NONE:
        return None
    retreating = defender.retreats or standing == "ask"
    defences = open_defences(scene, defender, attacker, delivery, retreating=retreating)
    if not defences:
        return None
    if standing != "ask":
        return _best([defence for defence in defences if defence.kind == standing] or defences)
    offered = {
        key: max((d for d in defences if d.key == key), key=lambda defence: defence.target)
        for key in dict.fromkeys(d.key for d in sorted(defences, key=lambda d: d.retreat))
    }
    choices = [Choice(key, _label(defender, defence)) for key, defence in offered.items()]
    habitual = [d for d in offered.values() if defender.retreats or not d.retreat]
    answer = scene.ask(
        defender,
        "defence",
        Text("How does {} defend?", defender),
        [*choices, Choice(_NONE, "No defence")],
        _best(habitual or defences).key,
    )
    return offered.get(answer)


def _label(defender: GurpsCharacter, defence: Defence) -> str:
    name = f"Retreat and {defence.kind}" if defence.retreat else defence.kind.title()
    return name if defender.npc else f"{name} ({chance_words(defence.target, True)})"


def defend(
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, delivery: Delivery
) -> str:
    """Choose and roll a defence. Returns a verb such as `parries`, or nothing if the hit lands."""
    defence = _choose(scene, defender, attacker, delivery)
    if defence is None:
        scene.detail("No defence.")
        return ""
    result = roll(scene, defender, "defence", defence.success_roll)
    if (defence.kind != "dodge" or defence.retreat) and scene.fighting(defender):
        stance = defender.stance
        stance = replace(
            stance,
            parries=stance.parries + (defence.kind == "parry"),
            blocked=stance.blocked or defence.kind == "block",
            retreated_from=attacker.id if defence.retreat else stance.retreated_from,
        )
        scene.put(replace(defender, stance=stance))
    show_roll(scene, defender, defence.success_roll, result, defence.success_roll.name)
    if result.success:
        step, critically = "retreats and " * defence.retreat, "critically " * result.critical
        return step + critically + _VERBS[defence.kind]
    if result.critical:
        scene.say(
            "{} fails the {} critically, for the GM to describe.",
            defender,
            defence.success_roll.name,
        )
    return ""


def set_retreat(scene: GameScene, character: GurpsCharacter, typed: str) -> None:
    scene.put(character := replace(character, retreats=require_yes_or_no(typed or "yes")))
    if character.retreats:
        scene.note(
            character, "From now on {} retreats from a melee hit whenever it helps.", character
        )
    else:
        scene.note(character, "From now on {} stands their ground.", character)
