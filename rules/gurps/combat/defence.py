"""Dodge, Parry and Block against a hit: which are open, which is made, and the roll."""

from typing import NamedTuple

from msgspec.structs import replace

from rules.core.map import distances
from rules.core.mechanics.modifiers import Term
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.core.text.values import require_yes_or_no
from rules.gurps.catalogue.rows import Delivery
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import is_aiming, stats_of
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.checks.roll import SuccessRoll, chance_words, roll, roll_for_table, show_roll
from rules.gurps.health.crippling import usable_hands
from rules.gurps.health.hindrances import defence_terms, held_by, hindrances

DEFENCES = ("Dodge", "Parry", "Block")

ALL_OUT_BONUS = 2
REPEATED_PARRY = -4
_NONE = "none"
_VERBS = {"dodge": "dodges", "parry": "parries", "block": "blocks"}


class Threat(NamedTuple):
    """What a defender faces: how it arrives, how many hits, and what comes off the defence."""

    delivery: Delivery
    hits: int = 1
    deceptive: int = 0
    feint: int = 0
    # Sets the dice and the question for a turn's second blow apart from those for its first.
    suffix: str = ""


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


def can_retreat(scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter) -> bool:
    """Whether they are free to step back from this attacker's blow."""
    if defender.stance.retreated_from or defender.stance.on_the_move:
        return False
    if held_by(scene, defender) or not all(
        row.retreats for row in hindrances(scene.book, defender)
    ):
        return False
    return distances.can_step_back(scene, defender, attacker)


def why_no_defence(scene: GameScene, defender: GurpsCharacter) -> str:
    """What denies them every defence, such as `surprised`, or an empty string if nothing does."""
    if defender.unconscious:
        return "unconscious"
    if defender.stance.all_out_attack:
        return "making an All-Out Attack"
    return "surprised" if scene.fighting(defender) and scene.combatant(defender).surprised else ""


def open_defences(
    scene: GameScene,
    defender: GurpsCharacter,
    attacker: GurpsCharacter,
    threat: Threat,
    *,
    retreating: bool,
) -> list[Defence]:
    """The defences allowed against a hit. Those that use up least come first, to win ties."""
    stance, stats = defender.stance, stats_of(scene.book, defender.build)
    if why_no_defence(scene, defender):
        return []
    shared, delivery = condition_terms(scene.book, defender, "defences"), threat.delivery
    if threat.deceptive or threat.feint:
        shared += [("Deceptive", -threat.deceptive), ("Feint", -threat.feint)]
    # One step back counts against everything that foe does until the defender's turn.
    stepped = delivery == "melee" and stance.retreated_from == attacker.id
    may_step = delivery == "melee" and retreating and can_retreat(scene, defender, attacker)
    defences = []

    def offer(kind: str, level: int, step: int, *terms: Term) -> None:
        every = [*terms, *shared, *defence_terms(scene.book, defender, kind)]
        if stance.all_out_defence == kind:
            every.append(("all-out", ALL_OUT_BONUS))
        for retreat in (True,) if stepped else (False, True) if may_step else (False,):
            success_roll = SuccessRoll(
                kind.title(), level, [*every, ("retreat", step * retreat)], True, "base"
            )
            defences.append(Defence(kind, retreat, success_roll, success_roll.target))

    offer("dodge", stats.dodge, 3)
    if delivery in ("melee", "thrown") and not stance.on_the_move and usable_hands(defender):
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
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, threat: Threat
) -> Defence | None:
    standing = scene.standing_defence(defender)
    if standing == _NONE:
        return None
    retreating = defender.retreats or standing == "ask"
    defences = open_defences(scene, defender, attacker, threat, retreating=retreating)
    if not defences:
        return None
    if standing != "ask":
        return _best([defence for defence in defences if defence.kind == standing] or defences)
    offered = {
        key: max((d for d in defences if d.key == key), key=lambda defence: defence.target)
        for key in dict.fromkeys(d.key for d in sorted(defences, key=lambda d: d.retreat))
    }
    secret = _is_secret(defender, attacker, threat)
    choices = [Choice(key, _label(defender, defence, secret)) for key, defence in offered.items()]
    habitual = [d for d in offered.values() if defender.retreats or not d.retreat]
    answer = scene.ask(
        defender,
        f"defence{threat.suffix}",
        Text("How does {} defend{}?", defender, f" against {threat.hits} hits" * (threat.hits > 1)),
        [*choices, Choice(_NONE, "No defence")],
        _best(habitual or defences).key,
    )
    return offered.get(answer)


def _is_secret(defender: GurpsCharacter, attacker: GurpsCharacter, threat: Threat) -> bool:
    """Whether the defence's target holds an NPC's figure, as the margin of its feint does."""
    return defender.npc or (attacker.npc and threat.feint > 0)


def _takes_step(defender: GurpsCharacter, defence: Defence) -> bool:
    """A retreat that was made already still gives its bonus, with no further step."""
    return defence.retreat and not defender.stance.retreated_from


def _label(defender: GurpsCharacter, defence: Defence, secret: bool) -> str:
    name = f"Retreat and {defence.kind}" if _takes_step(defender, defence) else defence.kind.title()
    return name if secret else f"{name} ({chance_words(defence.target, True)})"


def defend(
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, threat: Threat
) -> tuple[str, int]:
    """Choose and roll a defence.

    Returns a verb such as `parries`, or nothing if it failed, and how many hits still land.
    """
    defence = _choose(scene, defender, attacker, threat)
    if defence is None:
        scene.detail("No defence.")
        return "", threat.hits
    success_roll = defence.success_roll
    result = roll(scene, defender, f"defence{threat.suffix}", success_roll)
    secret = _is_secret(defender, attacker, threat)
    show_roll(scene, defender, success_roll, result, success_roll.name, secret=secret)
    _use_up(scene, defender, attacker, defence)
    if not result.success:
        if result.critical:
            # A summary may tell this apart from the attack, so it names the attacker.
            failure = Text("{} critically fails the {}", defender, success_roll.name)
            scene.say("{} against {}, for the GM to describe.", failure, attacker)
            roll_for_table(scene, defender, threat.suffix)
        return "", threat.hits
    step = "retreats and " * _takes_step(defender, defence)
    critically = "critically " * result.critical
    verb, stopped = step + critically + _VERBS[defence.kind], 1
    if defence.kind == "dodge":
        stopped = threat.hits if result.critical else 1 + result.margin
    if stopped < threat.hits:
        scene.detail("{} {} {} of {} hits.", defender, verb, stopped, threat.hits)
    return verb, max(threat.hits - stopped, 0)


def _use_up(
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, defence: Defence
) -> None:
    """Count a defence against those left before their turn. Any defence spoils an Aim."""
    if defender.preparation and is_aiming(defender, stats_of(scene.book, defender.build)):
        scene.put(defender := replace(defender, preparation=None))
        scene.note(defender, "Defending spoils {}'s Aim.", defender)
    if (defence.kind != "dodge" or defence.retreat) and scene.fighting(defender):
        stance = defender.stance
        if _takes_step(defender, defence):
            distances.step_back(scene, defender, attacker)
        stance = replace(
            stance,
            parries=stance.parries + (defence.kind == "parry"),
            blocked=stance.blocked or defence.kind == "block",
            retreated_from=attacker.id if defence.retreat else stance.retreated_from,
        )
        scene.put(replace(scene[defender.id], stance=stance))


def set_retreat(scene: GameScene, character: GurpsCharacter, typed: str) -> None:
    scene.put(character := replace(character, retreats=require_yes_or_no(typed or "yes")))
    habit = "stands their ground"
    if character.retreats:
        habit = "retreats from a melee hit whenever it helps"
    scene.say("{}", secret_if(character.npc, Text("From now on {} {}.", character, habit)))
