"""Holding one's breath, suffocating and drowning (ParaSpace, "Held Respiration", p. 17)."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, duration_words, parse_duration
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Act
from rules.core.scene import Waiting
from rules.core.text.pages import Choice
from rules.core.text.render import Text, plural, secret_if
from rules.errors import Refusal
from rules.maths import round_up
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character.model import Breath, ParaSpaceCharacter
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.modifiers import with_modifiers
from rules.paraspace.checks.roll import manipulation_roll, roll_fitness, skill_roll
from rules.paraspace.combat.action_count import actions_for, actions_rolled, take_action
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import hurt, knock_out, slay
from rules.paraspace.health.first_aid import REVIVAL_WINDOW, dead_advice
from rules.paraspace.health.recovery import age_wounds
from rules.paraspace.health.wounds import condition_report, report_condition

HELD_RESPIRATION = "Held Respiration"
SKILLED_FACTOR = 4
# Damage for each Action.
STRAINING, DROWNING = 3, 5
# Stands for the Initiative die of someone who has rolled none.
AVERAGE_FACE = 5


def hold_breath(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    """Start going without air. Outside a fight, `detail` is a time to play through at once."""
    seconds = parse_duration(request.detail, ROUND_SECONDS) if request.detail else 0
    if seconds and scene.fighting(character):
        raise Refusal("In a fight the Rounds are counted for you. Leave out the detail.")
    if bracket_of(scene.book, character) is Bracket.Dead:
        raise Refusal(f"{character.name} is dead.")
    mark = scene.mark()
    if not character.breath:
        _lose_air(scene, character, request.modifier)
    elif seconds:
        refuse_unused(request, "A breath that is already held", "modifier")
    else:
        raise Refusal(f"{character.name} is already without air. /action name:Breathe ends that.")
    if seconds:
        rounds = round_up(seconds, ROUND_SECONDS)
        time = duration_words(rounds * ROUND_SECONDS, ROUND_SECONDS)
        scene.note(character, "{} goes {} without air.", character, time)
        if not go_without_air(scene, character, rounds):
            report_condition(scene, character)
        elif not scene.by_gm and bracket_of(scene.book, scene[character.id]) is Bracket.Dead:
            prompt = Text("{} **could die** in {} without air.", character, time)
            try:
                scene.ask(character, "suffocate", prompt, [Choice("yes", "Go ahead anyway")])
            except Waiting:
                # The question must not show a death that they can still cancel.
                scene.rewind(mark)
                raise


def _lose_air(scene: GameScene, character: ParaSpaceCharacter, modifier: str) -> None:
    stats, rounds = stats_of(scene.book, character), 0
    if character.wounds.unconscious:
        scene.note(character, "{} is unconscious with no air, and is suffocating.", character)
    else:
        rounds = _roll_rounds(scene, character, modifier)
    fit = max(stats.scores["FIT"], 1)
    scene.put(replace(scene[character.id], breath=Breath(held=rounds, straining=fit, drowning=fit)))


def _roll_rounds(scene: GameScene, character: ParaSpaceCharacter, modifier: str) -> int:
    book = scene.book
    skilled = stats_of(book, character).level_in(HELD_RESPIRATION) is not None
    if skilled:
        prepared = skill_roll(book, character, HELD_RESPIRATION)
        result = with_modifiers(book, character, prepared, modifier).roll(
            scene, character, "breath"
        )
    else:
        prepared = manipulation_roll(book, character, "FIT")
        bonus = with_modifiers(book, character, prepared, modifier).bonus
        result = roll_fitness(scene, character, "breath", bonus, bracket_of(book, character))
    rounds = max(result.total, 0) * (SKILLED_FACTOR if skilled else 1)
    lasts = secret_if(character.npc, Text(", and can last **{}**", plural(rounds, "Round")))
    scene.note(character, "{} holds their breath{}.", character, lasts)
    factor = secret_if(character.npc, f", ×{SKILLED_FACTOR} for the skill" * skilled)
    scene.detail("Rounds {}{}. `/action name:Breathe` ends it.", result.shown, factor)
    return rounds


def breathe(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    """Reach air, which is free, or spend an Action on getting somebody else to it."""
    patient = scene.target_or_self(request, "Get one person to air at a time.")
    if not patient.breath:
        if bracket_of(scene.book, patient) is Bracket.Dead:
            raise Refusal(*dead_advice(patient))
        raise Refusal(f"{patient.name} is breathing already.")
    if patient.id != character.id:
        character, _ = take_action(scene, character)
        distances.close_to_touch(scene, character, patient)
    elif not (turns.can_act(scene, character) or scene.by_gm):
        raise Refusal(
            f"{character.name} cannot reach air alone. Someone else must use /action name:Breathe "
            "with them as the target."
        )
    scene.put(replace(scene[patient.id], breath=None))
    report_condition(scene, patient, "has air again")


def require_air_for(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> None:
    """Refuse to pass so much time that it would kill someone whose Breathe was only forgotten."""
    if (breath := character.breath) and bracket_of(scene.book, character) is not Bracket.Dead:
        rounds = breath.held + breath.straining + breath.drowning
        if seconds > rounds * ROUND_SECONDS + REVIVAL_WINDOW:
            raise Refusal(
                f"{character.name} has no air, and would be long dead. Use /action name:Breathe "
                "for them first, or pass less time."
            )


def go_without_air(scene: GameScene, character: ParaSpaceCharacter, rounds: int = 1) -> bool:
    """Play these Rounds for someone who has no air. Returns whether it reported any harm."""
    character = scene[character.id]
    if not (breath := character.breath):
        return False
    if character.wounds.unconscious:
        breath = replace(breath, held=0, straining=0)
    safe = min(breath.held, rounds)
    left, damage = replace(breath, held=breath.held - safe), 0
    rounds -= safe
    with scene.events.caused(None, "suffocation") as outcome:
        while rounds and bracket_of(scene.book, scene[character.id]) is not Bracket.Dead:
            left, points = _suffer(scene, scene[character.id], left)
            rounds, damage = rounds - 1, damage + points
    dead = bracket_of(scene.book, scene[character.id]) is Bracket.Dead
    scene.put(replace(scene[character.id], breath=None if dead else left))
    if dead:
        age_wounds(scene, character, rounds * ROUND_SECONDS)
    if damage:
        deed = Text("takes **{}** damage for want of air", damage)
        outcome.lead(
            condition_report(scene, character, secret_if(character.npc, deed, "has no air"))
        )
    elif safe and not left.held:
        scene.note(character, "{} is out of breath, and every Round will now hurt.", character)
    return damage > 0


def _suffer(scene: GameScene, character: ParaSpaceCharacter, left: Breath) -> tuple[Breath, int]:
    """Play one Round after the breath has run out. Returns what is left, and the damage."""
    awake = left.straining and not character.wounds.unconscious
    points = (STRAINING if awake else DROWNING) * _actions(scene, character)
    hurt(scene, character, points, fresh=False)
    if awake:
        left = replace(left, straining=left.straining - 1)
    else:
        left = replace(left, straining=0, drowning=max(left.drowning - 1, 0))
    if bracket_of(scene.book, scene[character.id]) is not Bracket.Dead:
        if not left.drowning:
            slay(scene, character)
        elif not left.straining:
            knock_out(scene, character, MINUTE)
    return left, points


def _actions(scene: GameScene, character: ParaSpaceCharacter) -> int:
    rolled = scene.fighting(character) and actions_rolled(scene, character)
    return rolled or actions_for(AVERAGE_FACE + stats_of(scene.book, character).initiative.total)
