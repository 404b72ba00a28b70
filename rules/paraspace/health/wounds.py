"""A character's condition: whether they are down or helpless, and how that is worded."""

from rules.core.character.effects import duration_words
from rules.core.combat import turns
from rules.core.events.kinds import Health, HealthReport
from rules.core.game import FULL_BAR, Condition
from rules.core.text.render import Arg, Text, joined, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.powers import energy


def dropped_out(character: ParaSpaceCharacter, bracket: Bracket) -> bool:
    return character.npc and bracket >= Bracket.Critical and not character.fights_on


def is_down(character: ParaSpaceCharacter, bracket: Bracket) -> bool:
    return (
        bracket is Bracket.Dead
        or character.wounds.unconscious > 0
        or dropped_out(character, bracket)
    )


def condition(book: Book, character: ParaSpaceCharacter) -> Condition:
    bracket, wounds, stance = bracket_of(book, character), character.wounds, character.stance
    numbers = health_left(book, character)
    training = character.training
    if training.spells or training.talents or training.recipes or training.quiescent:
        numbers += f" · {energy.words(book, character)}"
    if bracket is Bracket.Dead:
        return Condition("Dead", numbers, can_act=False, dead=True, bar=0)
    down = is_down(character, bracket)
    words = [f"{bracket.name} wounds" if bracket else "Unhurt"]
    if down:
        words.append("out of the fight" if dropped_out(character, bracket) else "unconscious")
    if wounds.bleeding:
        words.append("bleeding")
    if character.breath:
        words.append("holding breath" if character.breath.held and not down else "suffocating")
    if not down:
        doing = (
            (stance.stunned or wounds.dazed, "stunned"),
            (stance.prone, "prone"),
            (stance.still or stance.resting, "lying still"),
            (stance.aim, "aiming"),
            (stance.focused, "focused"),
            (stance.sprinting, "sprinting"),
            (stance.treatment, "giving first aid"),
        )
        words += [word for so, word in doing if so]
        if stance.magic_task:
            words.append("casting" if stance.magic_task.kind in ("cast", "feat") else "busy")
    return Condition(
        ", ".join(words),
        numbers,
        can_act=not down,
        unhurt=not bracket and len(words) == 1,
        bar=FULL_BAR - bracket,
        out_for=0 if character.breath else wounds.unconscious,
        spent=bool(character.magic.spent),
    )


def health_left(book: Book, character: ParaSpaceCharacter) -> str:
    """What is left of their Fatigue and Trauma, which the book counts upwards as damage."""
    most = stats_of(book, character).bracket_tops[-1]
    return f"Health {max(most - character.wounds.damage, 0)}/{most}"


def damage_between(
    book: Book, before: ParaSpaceCharacter, after: ParaSpaceCharacter
) -> dict[str, int]:
    return {"damage": after.wounds.damage - before.wounds.damage}


def visible_states(character: ParaSpaceCharacter) -> set[str]:
    wounds, stance = character.wounds, character.stance
    states = {
        "stunned": stance.stunned or wounds.dazed,
        "prone": stance.prone,
        "bleeding": wounds.bleeding,
        "unconscious": wounds.unconscious,
        "slain": wounds.slain,
    }
    return {name for name, so in states.items() if so}


def report_condition(scene: GameScene, character: ParaSpaceCharacter, deed: Arg = "") -> None:
    scene.record(condition_report(scene, character, deed))


def condition_report(
    scene: GameScene, character: ParaSpaceCharacter, deed: Arg
) -> Health | HealthReport:
    """What happened to a character, and how they are now."""
    character = scene[character.id]
    state = turns.condition(scene, character)
    return HealthReport(character, deed, state=state) if deed else Health(character, state)


def health_lines(book: Book, character: ParaSpaceCharacter) -> list[Arg]:
    state = condition(book, character)
    waking = f"wakes in {duration_words(state.out_for)}" if state.out_for else ""
    return [joined([Text("**{}**", state.words), state.figures, waking])]


def detail_unless_hidden(scene: GameScene, character: ParaSpaceCharacter, line: Arg) -> None:
    """Add a line of small print, which only the GM sees if it is about a hidden NPC."""
    scene.detail("{}", secret_if(character.hidden, line))


def keep_health_for_summary(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """Add the health that a summary is to show after a Round's bleeding or Regeneration."""
    if scene.events.kept and scene.fighting(character := scene[character.id]):
        scene.events.add(Health(character, turns.condition(scene, character)), "folded")


def is_helpless(scene: GameScene, target: ParaSpaceCharacter) -> bool:
    bracket = bracket_of(scene.book, target)
    if bracket >= Bracket.Deadly or is_down(target, bracket):
        return True
    if target.effects and effect_kinds.BLIND in stats_of(scene.book, target).modifiers.flags:
        return True
    return scene.fighting(target) and scene.combatant(target).surprised


def require_alive(scene: GameScene, target: ParaSpaceCharacter, *, begun: bool = False) -> None:
    """Refuse a dead target. Once a job has `begun`, it is too late to choose another."""
    if bracket_of(scene.book, target) is Bracket.Dead:
        advice = "" if begun else " Choose another target."
        raise Refusal(f"{target.name} is already dead.{advice}")
