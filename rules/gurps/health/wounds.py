"""Wounds, knock-out rolls and death, and the words that describe them."""

from msgspec.structs import replace

from rules.core.events.facts import Dealt
from rules.core.game import Condition
from rules.core.text.render import secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import WAKING_SECONDS, Build, GameScene, GurpsCharacter
from rules.gurps.character.stats import (
    Stats,
    fp_left,
    is_aiming,
    is_dead,
    ko_modifier,
    qp_left,
    stats_of,
    wound_penalty,
)
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.checks.roll import SuccessRoll, roll, show_roll
from rules.gurps.health.hindrances import freed, let_go, posture_of

_BARS = {"Unhurt": 6, "Grazed": 5, "Wounded": 4, "Badly wounded": 2, "Unconscious": 1, "Dead": 0}


def health_words(character: GurpsCharacter, stats: Stats) -> str:
    if is_dead(character, stats):
        return "Dead"
    if character.unconscious:
        return "Unconscious"
    if character.wounds:
        return "Badly wounded" if character.wounds >= stats.ko_levels[0] else "Wounded"
    return "Grazed" if character.carried_injury else "Unhurt"


def wound_figures(character: GurpsCharacter, stats: Stats) -> str:
    """Wounds to go, carried injury and the penalty, such as `3/4 wounds left, -1 to rolls`."""
    words = f"{max(stats.wt - character.wounds, 0)}/{stats.wt} wounds left"
    if is_dead(character, stats):
        return words
    if character.carried_injury:
        words += f", {character.carried_injury}/{stats.pr} injury to the next"
    if character.carried_healing:
        words += f", {character.carried_healing}/{stats.pr} of a wound healed"
    penalty = wound_penalty(character, stats)
    return f"{words}, {penalty} to rolls" if penalty else words


def condition(book: Book, character: GurpsCharacter) -> Condition:
    stats = stats_of(book, character.build)
    dead, words, numbers = (
        is_dead(character, stats),
        health_words(character, stats),
        wound_figures(character, stats),
    )
    able, bar = not (dead or character.unconscious), _BARS[words]
    if able and character.stance.all_out_attack:
        words += ", no defence"
    elif able and character.stance.all_out_defence:
        words += ", all-out defence"
    doing = [posture_of(character), "aiming" * is_aiming(character, stats)] if able else []
    words = ", ".join([words, *filter(None, doing)])
    if character.qp_spent and not dead:
        numbers += f", {qp_left(character, stats)}/{stats.qp} QP"
    if character.fp_lost and not dead:
        numbers += f", {fp_left(character, stats)}/{stats.fp} FP"
    hurt = character.wounds or character.carried_injury
    all_out = character.stance.all_out_attack or character.stance.all_out_defence
    unhurt, out_for = (
        able and not (hurt or all_out or any(doing)),
        0 if dead else character.unconscious,
    )
    return Condition(
        words,
        numbers,
        able,
        dead,
        unhurt,
        bar,
        out_for,
        bool(character.qp_spent or character.fp_lost),
    )


def injury_to_heal(character: GurpsCharacter, pr: int) -> int:
    """The healing that would leave them unhurt."""
    return max(character.wounds * pr + character.carried_injury - character.carried_healing, 0)


def damage_between(book: Book, before: GurpsCharacter, after: GurpsCharacter) -> dict[str, int]:
    """Injury counts each wound as PR points, less any part that is healed. A hit gives its own
    figure instead."""
    injury = after.carried_injury - before.carried_injury
    if after.wounds != before.wounds or after.carried_healing != before.carried_healing:
        pr = stats_of(book, after.build).pr
        injury = injury_to_heal(after, pr) - injury_to_heal(before, pr)
    return {"injury": injury, "FP": after.fp_lost - before.fp_lost}


def visible_states(character: GurpsCharacter) -> set[str]:
    states = {"unconscious": character.unconscious, "slain": character.dead}
    return {name for name, so in states.items() if so} | {posture_of(character)} - {""}


def with_build(character: GurpsCharacter, book: Book, build: Build) -> GurpsCharacter:
    """The character with a new build, whose lower WT or PR may neither kill nor wound them."""
    stats = stats_of(book, build)
    if is_dead(character, stats_of(book, character.build)):
        return replace(character, build=build, dead=True, wounds=min(character.wounds, stats.wt))
    if character.wounds >= stats.wt:
        raise Refusal(
            f"That would leave {character.name} dead of their wounds, as WT would fall to "
            f"{stats.wt}. Heal them first, or have a GM lower their wounds with /character set."
        )
    return replace(
        character, build=build, carried_injury=min(character.carried_injury, stats.pr - 1)
    )


def add_wounds(
    scene: GameScene,
    character: GurpsCharacter,
    count: int,
    working: str = "",
    dealt: Dealt | None = None,
) -> None:
    """Add wounds and make any knock-out rolls."""
    stats, before = stats_of(scene.book, character.build), character.wounds
    wounds = min(before + count, stats.wt)
    character = replace(character, wounds=wounds, had_first_aid=False, rested=0)
    if wounds == stats.wt:
        character = replace(freed(character), dead=True, carried_injury=0, unconscious=0)
    if working:
        scene.detail("{}", secret_if(character.npc, f"Injury {working}"))
    for level in stats.ko_levels:
        if before < level <= wounds and not (character.dead or character.unconscious):
            effects = condition_terms(scene.book, character, "", wounds=False)
            terms = [("wounds", ko_modifier(wounds, stats)), *effects]
            success_roll = SuccessRoll(
                "HT", character.build.ht, terms, always_rolled=True, base="HT"
            )
            result = roll(scene, character, "knock-out", success_roll)
            show_roll(scene, character, success_roll, result, "Knock-out")
            if not result.success:
                character = replace(character, unconscious=WAKING_SECONDS)
    if character.dead or character.unconscious:
        scene.put(character := replace(character, preparation=None), dealt)
        let_go(scene, character)
    else:
        scene.put(_keep_aim(scene, character) if is_aiming(character, stats) else character, dealt)


def _keep_aim(scene: GameScene, character: GurpsCharacter) -> GurpsCharacter:
    """An injury spoils an Aim unless a Will roll succeeds."""
    will = stats_of(scene.book, character.build).scores["Will"]
    terms = condition_terms(scene.book, character, "")
    success_roll = SuccessRoll("Will", will, terms, always_rolled=True, base="Will")
    result = roll(scene, character, "keep aim", success_roll)
    show_roll(scene, character, success_roll, result, "Will to keep aiming")
    if result.success:
        return character
    scene.note(character, "The injury spoils {}'s Aim.", character)
    return replace(character, preparation=None)
