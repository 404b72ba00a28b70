"""Resisting a power, with Quintessence or a mental defence skill."""

from msgspec.structs import replace

from rules.core.mechanics.modifiers import Term
from rules.core.requests import Act, whole_number
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.core.text.values import refuse_plus
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE, Power
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.skills import QUINTESSENCE
from rules.gurps.character.stats import is_dead, qp_left, stats_of
from rules.gurps.checks.modifiers import condition_terms, modifier_terms
from rules.gurps.checks.roll import (
    RollResult,
    SuccessRoll,
    contest_chance,
    roll,
    roll_and_announce,
    show_roll,
)
from rules.gurps.powers.qp import show_qp_spent
from rules.maths import percent

WILLING, RESISTED = "willing", "resisted"
RESISTED_LIMIT = 16
_BOOSTS = (0, 1, 2, 3, 4, 5)


def set_boost(scene: GameScene, character: GurpsCharacter, typed: str) -> None:
    """Set the QP that a character spends on each roll of a mental defence skill."""
    refuse_plus(typed)
    boost = whole_number(typed.lower().removesuffix("qp"))
    if boost is None or not 0 <= boost <= MOST_SCORE:
        raise Refusal("Give the QP to spend against each supernatural attack, such as 2, or 0.")
    if boost and not stats_of(scene.book, character.build).best_in("mental defence"):
        raise Refusal("A boost needs a skill such as Mind Block. Learn it with /xp attempt.")
    scene.put(replace(character, boost=boost))
    line = Text("From now on {} spends up to {} QP to resist a power.", character, boost)
    scene.say("{}", secret_if(character.npc, line))


def resists(
    scene: GameScene,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    resistance: SuccessRoll,
    attack: RollResult,
) -> bool:
    """Roll against a supernatural attack that has succeeded. A tie resists."""
    result = roll(scene, target, "resistance", resistance)
    show_roll(scene, target, resistance, result, resistance.name)
    chance = contest_chance((attack.target, False), (result.target, True), True)
    working = Text(
        "Margin {} against {} · {} to win", attack.margin, result.margin, percent(chance)
    )
    scene.detail("{}", secret_if(attacker.npc or target.npc, working))
    return result.contest_rank >= attack.contest_rank


def is_resisted(
    scene: GameScene, caster: GurpsCharacter, target: GurpsCharacter, power: Power, words: set[str]
) -> bool:
    """Whether the target rolls to resist. `words` may hold willing or resisted, to overrule it."""
    if is_dead(target, stats_of(scene.book, target.build)):
        return False
    if scene.fighting(caster) and scene.fighting(target):
        foe = scene.combatant(caster).side != scene.combatant(target).side
    else:
        foe = caster.npc != target.npc
    if WILLING in words:
        if foe and not scene.gm_set_terms:
            raise Refusal(f"Only a GM can say that {target.name} is willing.")
        return False
    if RESISTED in words or power.resisted == "always":
        return True
    harmful = bool(power.damage) or power.modifier < 0
    return power.resisted == "foes" and (harmful or (foe and not power.heals))


def limited_by(success_roll: SuccessRoll, resistance: SuccessRoll) -> SuccessRoll:
    """A resisted power is rolled at no more than 16, or the defender's level if that is higher."""
    return success_roll.at_most(max(RESISTED_LIMIT, resistance.target))


def limit_is_secret(success_roll: SuccessRoll, defender: GurpsCharacter) -> bool:
    """Whether the way that this roll is limited would give away an NPC's resistance."""
    return defender.npc and success_roll.target > RESISTED_LIMIT


def choose_resistance(
    scene: GameScene, defender: GurpsCharacter, attacker: GurpsCharacter, power: str
) -> tuple[SuccessRoll, int]:
    """Decide how the defender resists, before any dice. Returns the roll and the QP paid."""
    stats = stats_of(scene.book, defender.build)
    skill = None if defender.unconscious else stats.best_in("mental defence")
    left = qp_left(defender, stats)
    boost = _boost_worth_using(scene.book, defender, defender.boost)
    if skill and scene.standing_defence(defender) == "ask":
        # The choices are public, so an NPC's do not stop at the QP that it has left.
        amounts = (
            {*_BOOSTS} if defender.npc else {min(n, left) for n in (*_BOOSTS, defender.boost, left)}
        )
        penalty = sum(n for _, n in condition_terms(scene.book, defender, "resistance"))

        def label(name: str, level: int) -> str:
            return name if defender.npc else f"{name} (needs {level + penalty})"

        choices = [
            Choice(str(n), label(skill[0] + f" +{n} QP" * bool(n), skill[1] + n))
            for n in sorted(amounts)
        ]
        used = secret_if(attacker.hidden, power, "a power")
        prompt = Text("{} turns {} on {}. How do they resist?", attacker, used, defender)
        default = "score" if boost is None else str(max(n for n in amounts if n <= boost))
        choices.insert(0, Choice("score", label(QUINTESSENCE, stats.quintessence)))
        answer = scene.ask(defender, "resistance", prompt, choices, default)
        boost = None if answer == "score" else min(int(answer), left)
    return _pay_for_resistance(scene, defender, boost, []), boost or 0


def free_resistance(scene: GameScene, defender: GurpsCharacter, terms: list[Term]) -> SuccessRoll:
    """Their better roll without spending QP, which nobody else's check may cost them."""
    return _pay_for_resistance(scene, defender, _boost_worth_using(scene.book, defender, 0), terms)


def _boost_worth_using(book: Book, defender: GurpsCharacter, most: int) -> int | None:
    """The QP to add to their mental defence skill, or None if Quintessence is as good."""
    stats = stats_of(book, defender.build)
    skill = None if defender.unconscious else stats.best_in("mental defence")
    boost = min(most, qp_left(defender, stats))
    return boost if skill and skill[1] + boost > stats.quintessence else None


def _pay_for_resistance(
    scene: GameScene, defender: GurpsCharacter, boost: int | None, terms: list[Term]
) -> SuccessRoll:
    """Pay for a boost and return the mental defence roll. With no boost, roll Quintessence."""
    stats = stats_of(scene.book, defender.build)
    terms = terms + condition_terms(scene.book, defender, "resistance")
    skill = stats.best_in("mental defence")
    if boost is None or skill is None:
        return SuccessRoll(QUINTESSENCE, stats.quintessence, terms, always_rolled=True, base="base")
    if boost:
        scene.put(replace(defender, qp_spent=defender.qp_spent + boost))
    return SuccessRoll(*skill, [("QP", boost), *terms], always_rolled=True)


def resist(scene: GameScene, character: GurpsCharacter, request: Act) -> None:
    """`/action Resist`: roll against something that the GM describes. It takes no turn."""
    stats = stats_of(scene.book, character.build)
    if is_dead(character, stats):
        raise Refusal(f"{character.name} is dead.")
    if request.detail:
        boost = whole_number(request.detail.lower().removesuffix("qp"))
        if character.unconscious or not stats.best_in("mental defence"):
            raise Refusal("A boost needs a skill such as Mind Block. Leave the detail out.")
        if boost is None or not 0 <= boost <= qp_left(character, stats):
            raise Refusal(f"Give the QP to spend, from 0 to {qp_left(character, stats)}.")
    else:
        boost = _boost_worth_using(scene.book, character, character.boost)
    success_roll = _pay_for_resistance(
        scene, character, boost, modifier_terms(scene.book, request.modifier)
    )
    roll_and_announce(scene, character, success_roll, "resistance")
    show_qp_spent(scene, scene[character.id], boost or 0)
