"""Bleeding, Regeneration and natural healing (ParaSpace, pp. 60-62)."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, HOUR, WEEK, duration_words
from rules.core.combat import turns
from rules.core.text.render import Text, rolled, secret_if
from rules.maths import half_up
from rules.paraspace import kinds
from rules.paraspace.book import Table
from rules.paraspace.character import ROUND_SECONDS, Person, Wounds, with_wounds
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.health import aside, report
from rules.paraspace.rolls import Bracket, roll_fitness
from rules.paraspace.wounds import hurt

STOP_BLEEDING = 7
# Rolled in one go. The largest template in the book would be dead long before.
MOST_BLEEDING_ROUNDS = 600
# How long FIT points take to heal, by bracket.
PERIODS = (0, HOUR, 5 * HOUR, DAY, DAY, WEEK, WEEK)


def heal(scene: Table, person: Person, points: int) -> int:
    """Take damage off, and return how much came off. Bleeding stops below Serious."""
    person = scene[person.id]
    stats, old = figures(scene.book, person), person.wounds
    left = max(old.damage - points, 0)
    after = stats.bracket(left)
    wounds = replace(
        old,
        damage=left,
        bleeding=old.bleeding and after >= Bracket.Serious,
        mending=old.mending if after is stats.bracket(old.damage) else 0,
    )
    scene.put(replace(person, wounds=wounds))
    return old.damage - left


def staunch(scene: Table, person: Person, *, luck: bool = False) -> bool:
    """The roll that a Round spent wholly still earns."""
    stats = figures(scene.book, person)
    bracket = stats.bracket(person.wounds.damage)
    result = roll_fitness(scene, person, "roll to stop bleeding", stats.fitness, bracket, luck=luck)
    stopped = result.total >= STOP_BLEEDING
    if stopped:
        scene.put(with_wounds(person, bleeding=False))
        scene.note(person, "{} stops bleeding.", person)
    aside(scene, person, Text("{}, FIT against {} {}", person, STOP_BLEEDING, result.shown))
    return stopped


def bleed(scene: Table, person: Person) -> None:
    """One Round's bleeding. It makes a headline only if it changes how they are."""
    before = turns.condition(scene, person).words
    face = scene.die(person, "bleeding", 10)
    halved = bracket_of(scene.book, person) <= Bracket.Serious
    lost = half_up(face, 2) if halved else face
    shown = rolled(f"D10/2 ({face})" if halved else f"D10 ({face})", lost)
    aside(scene, person, Text("{} bleeds {}", person, shown))
    hurt(scene, person, lost, fresh=False)
    if turns.condition(scene, scene[person.id]).words != before:
        report(scene, person)


def regenerate(scene: Table, person: Person, rounds: int = 1) -> int:
    """Returns what it healed. It never mends burns, or the dead."""
    person = scene[person.id]
    rate, old = figures(scene.book, person).modifiers.on(kinds.REGENERATION), person.wounds
    points = min(rate * rounds, old.damage - old.burnt)
    if points <= 0 or bracket_of(scene.book, person) is Bracket.Dead:
        return 0
    return heal(scene, person, points)


def regenerate_round(scene: Table, person: Person) -> None:
    """It makes a headline only if it changes how they are."""
    before = turns.condition(scene, person).words
    if healed := regenerate(scene, person):
        amount = secret_if(person.npc, Text(" **{}**", healed))
        aside(scene, person, Text("{} regenerates{}.", person, amount))
        if turns.condition(scene, scene[person.id]).words != before:
            report(scene, person)


def tick(scene: Table, person: Person, seconds: int) -> None:
    """Run down unconsciousness, and age their wounds."""
    person = scene[person.id]
    old = person.wounds
    if not (old.damage or old.slain or old.unconscious or old.dazed):
        return
    out, dazed = max(old.unconscious - seconds, 0), max(old.dazed - seconds, 0)
    # Nothing depends on an age beyond the first hour.
    person = with_wounds(person, unconscious=out, dazed=dazed, age=min(old.age + seconds, HOUR))
    scene.put(person)
    if old.unconscious and not out and turns.can_act(scene, person):
        scene.note(person, "{} comes round.", person)


def settle_bleeding(scene: Table, person: Person, seconds: int) -> int:
    """Lie still, Round by Round, until it stops or they die. Returns the time that it took."""
    first, start, spent = len(scene.events), person.wounds.damage, 0
    seconds = min(seconds, MOST_BLEEDING_ROUNDS * ROUND_SECONDS)
    while (person := scene[person.id]).wounds.bleeding and spent + ROUND_SECONDS <= seconds:
        if staunch(scene, person):
            break
        bleed(scene, person)
        regenerate_round(scene, scene[person.id])
        tick(scene, person, ROUND_SECONDS)
        spent += ROUND_SECONDS
    scene.fold_away(first)
    if spent:
        lost = max(scene[person.id].wounds.damage - start, 0)
        time = duration_words(spent, ROUND_SECONDS)
        scene.note(person, "{} bleeds for {}, losing {}.", person, time, lost)
        scene.move_up(first)
    return spent


def mend(scene: Table, person: Person, seconds: int, *, complete: bool) -> None:
    """Heal naturally, a point at a time, so that short rests add up to a long one."""
    person = scene[person.id]
    stats, damage = figures(scene.book, person), person.wounds.damage
    # Counted in half seconds times FIT, which stay whole when a doubled rate is halved again.
    time, progress = 2 * seconds * stats.scores["FIT"], person.wounds.mending
    while damage and time:
        bracket = stats.bracket(damage)
        rate = 2 if complete and bracket >= Bracket.Heavy else 1
        cost, progress = 2 * PERIODS[bracket], progress + time * rate
        points = min(progress // cost, damage - stats.tops[bracket - 1])
        damage, progress, time = damage - points, progress - points * cost, 0
        if damage == stats.tops[bracket - 1]:
            time, progress = progress // rate, 0
    old = person.wounds
    whole = Wounds(unconscious=old.unconscious, dazed=old.dazed)
    scene.put(
        replace(person, wounds=replace(old, damage=damage, mending=progress) if damage else whole)
    )
