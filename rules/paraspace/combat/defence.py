"""Choosing and making a defence, before the strike is rolled (ParaSpace, pp. 56-57)."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from rules.core.combat import turns
from rules.core.combat.fight import Slot
from rules.core.mechanics.modifiers import Bonus
from rules.core.text.pages import Choice
from rules.core.text.render import Text, WhileHidden
from rules.maths import percent
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import DefenceMade, ParaSpaceCharacter, with_stance
from rules.paraspace.character.stats import stats_of
from rules.paraspace.character.weapon_stats import Blow, WeaponStats
from rules.paraspace.checks.roll import Result, bonuses_from_skills, possible_results, roll
from rules.paraspace.combat.action_count import actions_rolled
from rules.paraspace.health.armour import Layer, damage_after_armour
from rules.paraspace.health.brackets import Bracket, after_wound_penalty, penalty_words
from rules.paraspace.powers import ongoing

# A strike has to beat this, whatever the defence rolls.
ON_TARGET = 10
BARE_ARM_SA = 6
FOCUSED_DODGE = "Focused Dodge"


class Threat(NamedTuple):
    """The figures of an attack that are needed to compare defences against it."""

    # For each roll, the Result that each face gives, and the recoil on each of its shots.
    rolls: tuple[tuple[tuple[int, ...], tuple[int, ...]], ...]
    blow: Blow
    # What an undefended strike must beat; and what is added to that or to a Defence Result.
    tn: int
    harder: int


@dataclass(frozen=True, slots=True)
class Defence:
    """A dodge or parry that the target could make."""

    key: str
    kind: Literal["dodge", "parry"]
    bonus: Bonus
    weapon: WeaponStats | None = None
    # Paid for with an Off Hand Action.
    off_hand: bool = False
    focused: bool = False
    # The Result of a Focused Dodge already made against this Initiative Zone.
    standing: int | None = None
    # A bare arm against a weapon.
    bare: bool = False

    @property
    def name(self) -> str:
        if self.weapon is None:
            return FOCUSED_DODGE if self.focused else "Dodge"
        if self.weapon.shield:
            return "Parry with shield"
        if self.weapon.row is None:
            return "Parry"
        return f"Parry with {self.weapon.spoken}" if self.weapon.armed else "Parry bare-armed"

    @property
    def brief(self) -> str:
        """Its name in small print, which leaves out a weapon in the main hand."""
        return (
            "Parry" if self.weapon and self.weapon.armed and not self.weapon.off_hand else self.name
        )


class Zone(NamedTuple):
    """An Initiative Zone: the pass in which an attack lands, and the attacker's Initiative."""

    pass_number: float | None = None
    initiative: float = 0

    def holds(self, guard: DefenceMade) -> bool:
        same_pass = self.pass_number is not None and guard.pass_number == self.pass_number
        return same_pass and abs(guard.initiative - self.initiative) <= 1


def zone_of(scene: GameScene, attacker: ParaSpaceCharacter, slot: Slot | None) -> Zone:
    initiative = scene.combatant(attacker).initiative if slot else None
    if slot is None or initiative is None:
        return Zone()
    number, rest = slot.rank[0], scene.current_fight.slots
    if slot.held and rest and not rest[0].held:
        number = max(number, rest[0].rank[0])
    return Zone(number, initiative)


def strike_amount(strike: int, threat: Threat, defence: int | None) -> int:
    """The Strike Amount (SA) of a strike's Result. 0 or less is a miss."""
    if defence is None:
        return strike - threat.tn - threat.harder
    return strike - defence - threat.harder if strike > ON_TARGET + threat.harder else 0


def defences_left(scene: GameScene, character: ParaSpaceCharacter) -> tuple[int, int]:
    """The defences and Off Hand Actions left this Round."""
    stats, stance = stats_of(scene.book, character), character.stance
    actions = actions_rolled(scene, character)
    off_hand = sum(guard.off_hand for guard in stance.guards)
    return (
        max(actions and actions + stats.extra_defences - len(stance.guards) + off_hand, 0),
        max(min(stats.off_hand_actions, actions) - off_hand - stance.off_hand_attacks, 0),
    )


def legal_defences(
    scene: GameScene,
    target: ParaSpaceCharacter,
    zone: Zone,
    *,
    missile: bool,
    armed: bool,
    remote: int | None = None,
) -> list[Defence]:
    """The defences open to the target. A `remote` blow can only be dodged, at that modifier."""
    if target.stance.magic_task and ongoing.drinking(scene, target):
        return []
    stats, fighting = stats_of(scene.book, target), scene.fighting(target)
    left, off_hand_left = defences_left(scene, target) if fighting else (1, 0)
    used = {guard.kind: guard for guard in target.stance.guards if zone.holds(guard)}
    legal = []
    if "dodge" in used:
        if (result := used["dodge"].result) is not None:
            legal.append(Defence("dodge", "dodge", stats.dodge, focused=True, standing=result))
    elif left:
        legal.append(Defence("dodge", "dodge", stats.dodge))
        if FOCUSED_DODGE in stats.skills and (not fighting or _spare_slot(scene, target)):
            bonus = stats.dodge.plus(stats.skills[FOCUSED_DODGE], "focus")
            for giver, amount, _ in bonuses_from_skills(scene.book, stats, FOCUSED_DODGE):
                bonus = bonus.plus(amount, giver)
            bonus = bonus.plus(stats.modifiers.on(effect_kinds.FOCUSED_DODGES), "effects")
            legal.append(Defence("focused", "dodge", bonus, focused=True))
    if remote is not None:
        return [replace(each, bonus=each.bonus.plus(remote, "from afar")) for each in legal]
    parries = stats.parries
    if off_hand_left and (end := stats.off_hand_weapon) and end.other_end:
        parries += (end,)
    for weapon in () if "parry" in used else parries:
        off_hand = weapon.off_hand and off_hand_left > 0
        if weapon.parry and (left or off_hand) and (weapon.shield or not missile):
            key = "block" if weapon.shield else "off hand" if weapon.off_hand else "parry"
            key += " again" * any(other.key == key for other in legal)
            bare = armed and not weapon.armed
            legal.append(Defence(key, "parry", weapon.parry, weapon, off_hand, bare=bare))
    return legal


def _spare_slot(scene: GameScene, character: ParaSpaceCharacter) -> Slot | None:
    """Their last Action, unless a stun has already claimed it."""
    mine = [slot for slot in scene.current_fight.slots if slot.who == character.id]
    return mine[-1] if len(mine) > character.stance.stunned else None


@lru_cache(maxsize=8192)
def _expected_outcome(
    threat: Threat, layers: tuple[Layer, ...], results: tuple[int | None, ...], bare: bool
) -> tuple[int, Fraction]:
    """A hundred times the expected damage, and the chance that nothing hits."""
    damage, safe = 0, Fraction(0)
    for defence in results:
        misses = 1
        for strikes, recoils in threat.rolls:
            misses *= sum(strike_amount(strike, threat, defence) <= 0 for strike in strikes)
            for strike in (strike + recoil for strike in strikes for recoil in recoils):
                sa = strike_amount(strike, threat, defence)
                if sa <= 0 and bare and strike > ON_TARGET:
                    sa = BARE_ARM_SA
                damage += damage_after_armour(layers, threat.blow.force(sa), sa) if sa > 0 else 0
        safe += misses
    return damage * 10 // len(results), safe / (len(results) * 10 ** len(threat.rolls))


def expected_outcome(
    scene: GameScene, target: ParaSpaceCharacter, threat: Threat, defence: Defence | None
) -> tuple[int, Fraction]:
    stats = stats_of(scene.book, target)
    results: tuple[int | None, ...] = (None,)
    if defence and defence.standing is not None:
        results = (defence.standing,)
    elif defence:
        results = possible_results(defence.bonus.total, stats.bracket(target.wounds.damage))
    return _expected_outcome(threat, stats.layers, results, bool(defence and defence.bare))


def choose_defence(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    legal: list[Defence],
    threat: Threat,
    what: str,
) -> Defence | None:
    """Pick by the target's standing defence. A Focused Dodge is made only if they ask for it."""
    standing = scene.standing_defence(target)
    if not legal or standing == "none":
        return None

    def expected(defence: Defence | None) -> int:
        return expected_outcome(scene, target, threat, defence)[0]

    free = [defence for defence in legal if defence.key != "focused"]
    if standing not in ("best", "ask"):
        wanted = (d for d in free if standing == d.kind or d.key.startswith(standing))
        return min(wanted, key=expected, default=None)
    # On equal terms, keep the defence for later.
    best = min([None, *free], key=expected)
    if standing == "best" or attacker.id == target.id:
        return best
    offered = {defence.key: defence for defence in legal} | {"none": None}
    choices = [
        Choice(key, _label(scene, attacker, target, threat, defence))
        for key, defence in offered.items()
    ]
    weapon = WhileHidden(attacker, what and f" with {what}")
    prompt = Text("{} attacks {}{}. Choose a defence.", attacker, target, weapon)
    topic = f"defence against {what}"
    return offered[scene.ask(target, topic, prompt, choices, best.key if best else "none")]


def why_undefended(
    scene: GameScene, target: ParaSpaceCharacter, legal: list[Defence], zone: Zone
) -> str:
    """The words that follow "No defence", unless their player chose to make none."""
    if legal:
        standing = scene.standing_defence(target)
        if standing in ("none", "ask"):
            return ""
        why = " would lessen the damage" * (standing == "best")
        used = {guard.kind for guard in target.stance.guards if zone.holds(guard)}
        if spent := used - {defence.kind for defence in legal}:
            done = "parried" if "parry" in spent else "dodged"
            why += f" (already {done} in this Initiative Zone)"
        return why
    if ongoing.drinking(scene, target):
        return " while drinking"
    return " left in this Initiative Zone" if defences_left(scene, target)[0] else " left"


def _label(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    threat: Threat,
    defence: Defence | None,
) -> str:
    label = defence.name[:50] if defence else "No defence"
    if target.npc:
        return label
    if defence:
        made = defence.standing
        bracket = stats_of(scene.book, target).bracket(target.wounds.damage)
        label += (
            f" {_after_wounds(defence.bonus.total, bracket)}" if made is None else f" at {made}"
        )
    if attacker.npc:
        return label
    return f"{label} ({percent(expected_outcome(scene, target, threat, defence)[1])})"


def _after_wounds(bonus: int, bracket: Bracket) -> str:
    """Serious wounds divide the die too, so they cannot be folded into the bonus."""
    if bracket >= Bracket.Serious:
        return f"{bonus:+} {penalty_words(bracket)}"
    return f"{after_wound_penalty(bonus, bracket):+}"


def defend(
    scene: GameScene,
    attacker: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    defence: Defence,
    zone: Zone,
) -> Result:
    """Roll a defence and use it up, which happens even if the strike has gone wide."""
    if defence.standing is not None:
        return Result(defence.standing, Text("still stands = **{}**", defence.standing))
    target = scene[target.id]
    bracket = stats_of(scene.book, target).bracket(target.wounds.damage)
    result = roll(scene, target, defence.kind, defence.bonus, bracket, against=(attacker,))
    guards = target.stance.guards
    if scene.fighting(target):
        kept = result.total if defence.focused else None
        guards += (DefenceMade(defence.kind, *zone, defence.off_hand, kept),)
        if defence.focused and (slot := _spare_slot(scene, target)):
            turns.drop_slot(scene, slot)
    focused = target.stance.focused and defence.focused
    scene.put(with_stance(target, guards=guards, aim=0, focused=focused))
    return result
