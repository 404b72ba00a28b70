"""Taking damage off: Regeneration, natural healing and waking up (ParaSpace, pp. 60-62)."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, HOUR, WEEK
from rules.core.combat import turns
from rules.core.events.kinds import Ongoing, Returned
from rules.core.text.render import Text, secret_if
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter, Wounds, with_wounds
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.wounds import keep_health_for_summary, report_condition

# How long FIT points take to heal, by bracket.
PERIODS = (0, HOUR, 5 * HOUR, DAY, DAY, WEEK, WEEK)


def remove_damage(scene: GameScene, character: ParaSpaceCharacter, points: int) -> int:
    """Take damage off, and return how much came off. Bleeding stops below Serious."""
    character = scene[character.id]
    stats, old = stats_of(scene.book, character), character.wounds
    left = max(old.damage - points, 0)
    after = stats.bracket(left)
    wounds = replace(
        old,
        damage=left,
        bleeding=old.bleeding and after >= Bracket.Serious,
        mending=old.mending if after is stats.bracket(old.damage) else 0,
    )
    scene.put(replace(character, wounds=wounds))
    return old.damage - left


def regenerate(scene: GameScene, character: ParaSpaceCharacter, rounds: int = 1) -> int:
    """Apply Regeneration, and return the damage healed. It never heals burns or the dead."""
    character = scene[character.id]
    rate, old = (
        stats_of(scene.book, character).modifiers.on(effect_kinds.REGENERATION),
        character.wounds,
    )
    points = min(rate * rounds, old.damage - old.burnt)
    if points <= 0 or bracket_of(scene.book, character) is Bracket.Dead:
        return 0
    return remove_damage(scene, character, points)


def regenerate_round(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """Apply one Round's Regeneration, with a headline only if their condition changes."""
    before = turns.condition(scene, character).words
    if healed := regenerate(scene, character):
        amount = secret_if(character.npc, Text(" **{}**", healed))
        working = Text("{} regenerates{}.", character, amount)
        regained = Ongoing(working, character, -healed, "regeneration", character.npc)
        scene.events.add(regained, "detail")
        if turns.condition(scene, scene[character.id]).words != before:
            report_condition(scene, character)
        else:
            keep_health_for_summary(scene, character)


def age_wounds(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> None:
    """Run down unconsciousness, and age their wounds."""
    character = scene[character.id]
    old = character.wounds
    if not (old.damage or old.slain or old.unconscious or old.dazed):
        return
    out, dazed = max(old.unconscious - seconds, 0), max(old.dazed - seconds, 0)
    if character.breath:
        # Nobody comes round without air.
        out = old.unconscious
    # Nothing depends on an age beyond the first hour.
    character = with_wounds(
        character, unconscious=out, dazed=dazed, age=min(old.age + seconds, HOUR)
    )
    scene.put(character)
    if old.unconscious and not out and turns.can_act(scene, character):
        scene.record(Returned(character, "comes round."))


def heal_naturally(
    scene: GameScene, character: ParaSpaceCharacter, seconds: int, *, complete: bool
) -> None:
    """Heal naturally, a point at a time, so that short rests add up to a long one."""
    character = scene[character.id]
    stats, damage = stats_of(scene.book, character), character.wounds.damage
    # Counted in half seconds times FIT, which stay whole when a doubled rate is halved again.
    time, progress = 2 * seconds * stats.scores["FIT"], character.wounds.mending
    while damage and time:
        bracket = stats.bracket(damage)
        rate = 2 if complete and bracket >= Bracket.Heavy else 1
        cost, progress = 2 * PERIODS[bracket], progress + time * rate
        points = min(progress // cost, damage - stats.bracket_tops[bracket - 1])
        damage, progress, time = damage - points, progress - points * cost, 0
        if damage == stats.bracket_tops[bracket - 1]:
            time, progress = progress // rate, 0
    old = character.wounds
    whole = Wounds(unconscious=old.unconscious, dazed=old.dazed)
    scene.put(
        replace(
            character, wounds=replace(old, damage=damage, mending=progress) if damage else whole
        )
    )
