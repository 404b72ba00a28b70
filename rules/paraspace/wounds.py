"""Damage, stun, consciousness, bleeding and natural healing (ParaSpace, pp. 60-62)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core import turns
from rules.core.effects import DAY, HOUR, MINUTE, WEEK, duration_words
from rules.core.system import Condition
from rules.core.text import Arg, Secret, Text, joined, plural, rolled, secret_if
from rules.maths import half_up
from rules.paraspace import kinds
from rules.paraspace.arms import Blow
from rules.paraspace.book import Book, Table
from rules.paraspace.character import (
    MOST_DAMAGE,
    ROUND_SECONDS,
    Person,
    Stance,
    Wounds,
    with_stance,
    with_wounds,
)
from rules.paraspace.figures import Layer, bracket_of, figures
from rules.paraspace.magic import energy, states
from rules.paraspace.rolls import Bracket, roll_fitness

STAY_CONSCIOUS = {Bracket.Serious: 12, Bracket.Critical: 15}
STOP_BLEEDING = 7
# Rolled in one go. The largest template in the book would be dead long before.
MOST_BLEEDING_ROUNDS = 600
# How long FIT points take to heal, by bracket.
PERIODS = (0, HOUR, 5 * HOUR, DAY, DAY, WEEK, WEEK)


def dropped_out(person: Person, bracket: Bracket) -> bool:
    return person.npc and bracket >= Bracket.Critical and not person.fights_on


def is_down(person: Person, bracket: Bracket) -> bool:
    return bracket is Bracket.Dead or person.wounds.unconscious > 0 or dropped_out(person, bracket)


def condition(book: Book, person: Person) -> Condition:
    bracket, wounds, stance = bracket_of(book, person), person.wounds, person.stance
    numbers = f"F&T {wounds.damage}/{figures(book, person).tops[-1]}"
    training = person.training
    if training.spells or training.talents or training.recipes or training.quiescent:
        numbers += f" · {energy.words(book, person)}"
    if bracket is Bracket.Dead:
        return Condition("Dead", numbers, can_act=False, dead=True)
    down = is_down(person, bracket)
    words = [f"{bracket.name} wounds" if bracket else "Unhurt"]
    if down:
        words.append("out of the fight" if dropped_out(person, bracket) else "unconscious")
    if wounds.bleeding:
        words.append("bleeding")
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
        if stance.working:
            words.append("casting" if stance.working.kind in ("cast", "feat") else "busy")
    return Condition(", ".join(words), numbers, can_act=not down)


def report(scene: Table, person: Person) -> None:
    """Say how they are now."""
    person = scene[person.id]
    state = turns.condition(scene, person)
    numbers = secret_if(person.npc, Text(" ({})", state.figures))
    scene.note(person, "{}: {}{}", person, state.words, numbers)


def through(layers: Sequence[Layer], force: int, sa: int) -> int:
    for layer in layers:
        force -= layer.stops(sa)
    return max(force, 0)


def land(scene: Table, target: Person, blow: Blow, amounts: Sequence[int]) -> list[tuple[int, int]]:
    """The hits of one attack, by SA, each through armour and on to all that follows.

    Returns the force and the damage of each. Between them they can stun only once.
    """
    hits, stunned = [], False
    for sa in amounts:
        stats, force = figures(scene.book, scene[target.id]), blow.force(sa)
        damage = through(stats.layers, force, sa)
        working = secret_if(target.npc, armour_working(stats.layers, force, sa))
        scene.detail("SA {}: force {}{}", sa, force, working)
        hurt(scene, target, damage, force=0 if stunned else force)
        stunned = stunned or force >= stats.kdv
        hits.append((force, damage))
    return hits


def armour_working(layers: Sequence[Layer], force: int, sa: int) -> Arg:
    if not layers:
        return ""
    steps = [
        f" − {layer.tou} TOU" if layer.stops(sa) else f", past AC {layer.ac}" for layer in layers
    ]
    return Text("{} = **{}**", "".join(steps), through(layers, force, sa))


def damage_words(target: Person, force: int, damage: int) -> Arg:
    """Players learn how hard an NPC was hit, but not what its armour stopped."""
    dealt = Text("**{}** damage", damage) if damage else Text("no damage through the armour")
    return Secret(dealt, Text("a force of **{}**", force)) if target.npc else dealt


def hurt(
    scene: Table,
    person: Person,
    damage: int,
    *,
    force: int = 0,
    fresh: bool = True,
    burns: bool = False,
) -> None:
    """Add damage that is already past armour. A `force` that reaches their KDV stuns.

    Damage that is not `fresh`, such as bleeding, earns no new try at first aid.
    """
    person = scene[person.id]
    if person.effects and damage:
        person, damage = states.soak(scene, person, damage)
    stats, old = figures(scene.book, person), person.wounds
    before = bracket_of(scene.book, person)
    total = min(old.damage + damage, MOST_DAMAGE)
    after = Bracket.Dead if old.slain else stats.bracket(total)
    if after is Bracket.Dead:
        dead = (
            replace(old, damage=total, bleeding=False) if before is after else Wounds(damage=total)
        )
        if before is not after:
            states.destroyed(scene, person)
        _go_down(scene, replace(person, wounds=dead))
        return
    if damage:
        wounds = replace(old, damage=total, bleeding=after >= Bracket.Serious)
        if fresh:
            wounds = replace(wounds, age=0, treated=False, revived=False, cared=(), dosed=())
        if burns or old.burnt:
            wounds = replace(wounds, burnt=min(old.burnt, old.damage) + damage * burns)
        if after > before:
            wounds = replace(wounds, mending=0)
        if after is Bracket.Deadly:
            if before is after and old.unconscious:
                out = old.unconscious + MINUTE * damage
            else:
                out = max(old.unconscious, MINUTE * (total - stats.tops[Bracket.Critical]))
            wounds = replace(wounds, unconscious=out)
        person = replace(person, wounds=wounds)
    if force and (person.stance.focused or person.stance.sprinting):
        person = with_stance(person, focused=False, sprinting=False)
    scene.put(person)
    if force >= stats.kdv and not is_down(person, after):
        stun(scene, person)
    if after > before and after in STAY_CONSCIOUS and not dropped_out(person, after):
        stay_conscious(scene, scene[person.id], STAY_CONSCIOUS[after], before)
    if is_down(person := scene[person.id], after):
        _go_down(scene, person)


def slay(scene: Table, person: Person) -> None:
    """Death by something other than wounds."""
    person = scene[person.id]
    if bracket_of(scene.book, person) is not Bracket.Dead:
        states.destroyed(scene, person)
    _go_down(scene, replace(person, wounds=Wounds(damage=person.wounds.damage, slain=True)))


def stun(scene: Table, person: Person) -> None:
    """They lose their next Action, which may be one that they were holding."""
    fight = scene.fight
    fighting = fight is not None and person.id in fight.combatants
    begun = [slot for slot in fight.slots if slot.begun and slot.who == person.id] if fight else []
    if begun:
        turns.drop_slot(scene, begun[0])
    stunned = fighting and not begun
    scene.put(with_stance(scene[person.id], stunned=stunned, aim=0, treatment=None))
    lost = ", losing this Action" if begun else ""
    scene.detail("{} is stunned and knocked back half a metre{}.", person, lost)
    if person.effects or person.stance.working:
        states.interrupt(scene, person)
        states.end_flagged(scene, person, kinds.UNTIL_MOVED)


def knock_out(scene: Table, person: Person, seconds: int) -> None:
    person = scene[person.id]
    longest = max(seconds, person.wounds.unconscious)
    _go_down(scene, with_wounds(person, unconscious=longest))


def _go_down(scene: Table, person: Person) -> None:
    """Going down ends whatever they were doing."""
    scene.put(person)
    if person.stance.working or person.magic.concentration:
        states.interrupt(scene, person)
        person = scene[person.id]
    old = person.stance
    kept = Stance(guards=old.guards, off_hand_attacks=old.off_hand_attacks, grounded=old.grounded)
    scene.put(replace(person, stance=replace(kept, onsets=old.onsets, smitten=old.smitten)))


def stay_conscious(scene: Table, person: Person, tn: int, before: Bracket) -> None:
    bonus = figures(scene.book, person).fitness
    result = roll_fitness(scene, person, "roll to stay conscious", bonus, before)
    short = tn - result.total
    holds = "Holds on" if person.wounds.unconscious else "Stays conscious"
    outcome = f"Out for {plural(short, 'minute')}" if short > 0 else holds
    _aside(scene, person, Text("{}, FIT against {} {}", outcome, tn, result.shown))
    if short > 0:
        knock_out(scene, person, short * MINUTE)


def _aside(scene: Table, person: Person, line: Arg) -> None:
    scene.detail("{}", secret_if(person.hidden, line))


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


def collapses(scene: Table, person: Person) -> bool:
    """Whether trying to act with Deadly wounds has put them out again."""
    if bracket_of(scene.book, person) is not Bracket.Deadly:
        return False
    person, _ = turns.use_turn(scene, person)
    face = scene.die(person, "collapse", 10)
    scene.say("{} tries to carry on with Deadly wounds, and collapses.", person)
    scene.detail("Damage {}", rolled(f"D10 [{face}]", face))
    hurt(scene, person, face, fresh=False)
    report(scene, person)
    return True


def staunch(scene: Table, person: Person, *, luck: bool = False) -> bool:
    """The roll that a Round spent wholly still earns."""
    stats = figures(scene.book, person)
    bracket = stats.bracket(person.wounds.damage)
    result = roll_fitness(scene, person, "roll to stop bleeding", stats.fitness, bracket, luck=luck)
    stopped = result.total >= STOP_BLEEDING
    if stopped:
        scene.put(with_wounds(person, bleeding=False))
        scene.note(person, "{} stops bleeding.", person)
    _aside(scene, person, Text("{}, FIT against {} {}", person, STOP_BLEEDING, result.shown))
    return stopped


def bleed(scene: Table, person: Person) -> None:
    """One Round's bleeding. It makes a headline only if it changes how they are."""
    before = turns.condition(scene, person).words
    face = scene.die(person, "bleeding", 10)
    halved = bracket_of(scene.book, person) <= Bracket.Serious
    lost = half_up(face, 2) if halved else face
    shown = rolled(f"D10/2 [{face}]" if halved else f"D10 [{face}]", lost)
    _aside(scene, person, Text("{} bleeds {}", person, shown))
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
        _aside(scene, person, Text("{} regenerates{}.", person, amount))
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
        scene.note(person, "{} bled for {}, losing {}.", person, time, lost)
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


def health_lines(book: Book, person: Person) -> list[Arg]:
    state, out = condition(book, person), person.wounds.unconscious
    waking = f"wakes in {duration_words(out)}" if out and not state.dead else ""
    return [joined([Text("**{}**", state.words), state.figures, waking])]
