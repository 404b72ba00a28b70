"""Bleeding, and lying still to stop it (ParaSpace, pp. 60-62)."""

from rules.core.character.effects import DAY, duration_words
from rules.core.combat import turns
from rules.core.events.kinds import Died, Ongoing, Treated
from rules.core.requests import Act
from rules.core.text.render import Text, rolled, secret_if
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character.model import ParaSpaceCharacter, with_stance, with_wounds
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.roll import roll_fitness
from rules.paraspace.combat.action_count import actions_rolled
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import hurt
from rules.paraspace.health.recovery import age_wounds, regenerate_round
from rules.paraspace.health.wounds import (
    detail_unless_hidden,
    keep_health_for_summary,
    report_condition,
)

STOP_BLEEDING = 7
# The most Rounds of bleeding rolled at once. The book's largest NPC would die long before.
MOST_BLEEDING_ROUNDS = 600


def lie_still(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if not character.wounds.bleeding:
        raise Refusal(f"{character.name} is not bleeding.")
    if not scene.fighting(character):
        bleed_until_stopped(scene, character, DAY)
        report_condition(scene, character)
        return
    if character.stance.resting or not turns.can_act(scene, character):
        raise Refusal(f"{character.name} is already lying still, and rolls as each Round starts.")
    fight, stance = scene.current_fight, character.stance
    if fight.question:
        raise Refusal(turns.waiting_for(scene))
    # Only a Round spent wholly still earns the roll, and only one.
    whole = not (stance.acted or stance.guards or stance.still)
    whole = whole and fight.actions_left(character.id) >= actions_rolled(scene, character) > 0
    scene.set_slots(slot for slot in fight.slots if slot.who != character.id)
    character = with_stance(
        character, resting=True, still=whole or stance.still, aim=0, focused=False
    )
    scene.put(
        character := with_stance(
            character, handling=None, treatment=None, sprinting=False, magic_task=None
        )
    )
    scene.note(character, "{} lies still until the bleeding stops.", character)
    if whole:
        roll_to_stop_bleeding(scene, character, luck=True)


def roll_to_stop_bleeding(
    scene: GameScene, character: ParaSpaceCharacter, *, luck: bool = False
) -> bool:
    """Roll FIT after a whole Round of lying still, and return whether the bleeding stops."""
    stats = stats_of(scene.book, character)
    bracket = stats.bracket(character.wounds.damage)
    result = roll_fitness(
        scene, character, "roll to stop bleeding", stats.fitness, bracket, luck=luck
    )
    stopped = result.total >= STOP_BLEEDING
    if stopped:
        scene.put(with_wounds(character, bleeding=False))
        stops = secret_if(character.hidden, Text("{} stops bleeding.", character))
        scene.record(Treated(stops, None, character))
    detail_unless_hidden(
        scene, character, Text("{}, Fitness against {} {}", character, STOP_BLEEDING, result.shown)
    )
    return stopped


def bleed(scene: GameScene, character: ParaSpaceCharacter, *, midway: bool = False) -> None:
    """Apply one Round's bleeding, with a headline only if their condition changes or, `midway`
    through many Rounds, if they die."""
    before = turns.condition(scene, character).words
    face = scene.die(character, "bleeding", 10)
    halved = bracket_of(scene.book, character) <= Bracket.Serious
    lost = half_up(face, 2) if halved else face
    shown = rolled(f"D10/2 ({face})" if halved else f"D10 ({face})", lost, secret=character.npc)
    working = Text("{} bleeds {}", character, shown)
    scene.events.add(Ongoing(working, character, lost, "bleeding"), "detail")
    with scene.events.caused(None, "bleeding"):
        hurt(scene, character, lost, fresh=False)
    now = turns.condition(scene, scene[character.id])
    if now.dead:
        # With no cause given, it would read as the work of the last blow.
        scene.record(Died(scene[character.id], "bleeds to death", state=now))
    elif now.words != before and not midway:
        report_condition(scene, character)
    else:
        keep_health_for_summary(scene, character)


def bleed_until_stopped(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> int:
    """Lie still, Round by Round, until it stops or they die. Returns the time that it took."""
    start, spent = character.wounds.damage, 0
    seconds = min(seconds, MOST_BLEEDING_ROUNDS * ROUND_SECONDS)
    with scene.events.folded() as outcome:
        while (
            character := scene[character.id]
        ).wounds.bleeding and spent + ROUND_SECONDS <= seconds:
            if roll_to_stop_bleeding(scene, character):
                break
            bleed(scene, character, midway=True)
            regenerate_round(scene, scene[character.id])
            age_wounds(scene, character, ROUND_SECONDS)
            spent += ROUND_SECONDS
    if spent:
        lost = max(scene[character.id].wounds.damage - start, 0)
        time = duration_words(spent, ROUND_SECONDS)
        line = Text("{} bleeds for {}, losing {}.", character, time, lost)
        outcome.lead(Ongoing(line, character, lost, "bleeding"))
    return spent
