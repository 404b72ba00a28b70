"""What breaks off magic, and what the states that it leaves do to a fight."""

from contextlib import suppress

from msgspec.structs import replace

from rules.core.character.effects import ALL_ROLLS, DAY, describe_effect, has_flag, with_effect
from rules.core.character.effects import without_effect as without
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.paraspace import kinds, kit
from rules.paraspace.book import Table
from rules.paraspace.character import (
    MOST_USES,
    ROUND_SECONDS,
    Person,
    Timer,
    with_magic,
    with_stance,
)
from rules.paraspace.magic import energy
from rules.paraspace.power_rows import Recipe

SICKNESS = -5
MONTH = 30 * DAY
# Follows a feat's name in the record of a spirit that has been destroyed.
LOST = " (lost)"


def bestow(scene: Table, person: Person, effect: Effect) -> None:
    # A delay before a dose works is no duration.
    delay = kinds.SOAKING_IN in effect.flags
    stored = effect if delay else turns.starting_now(scene, person, effect)
    scene.put(person := with_effect(scene[person.id], stored))
    scene.note(person, "{}: {}", person, describe_effect(person, effect, ROUND_SECONDS))


def end(scene: Table, person: Person, effect: Effect) -> None:
    scene.put(person := without(scene[person.id], effect.name))
    turns.announce_end(scene, person, effect)


def end_flagged(scene: Table, person: Person, flag: str) -> None:
    for effect in scene[person.id].effects:
        if flag in effect.flags:
            end(scene, person, effect)


def record_use(scene: Table, person: Person, name: str, seconds: int) -> None:
    person = scene[person.id]
    scene.put(with_magic(person, used=(*person.magic.used, Timer(name, seconds))[-MOST_USES:]))


def sicken(scene: Table, person: Person, row: Recipe) -> None:
    seconds = (row.seconds + 1) // 2 if row.seconds else DAY
    old = next((each.seconds or 0 for each in scene[person.id].effects if each.name == "Sick"), 0)
    # A blow that spills a potion must not be refused because they have too many effects.
    with suppress(Refusal):
        bestow(scene, person, Effect("Sick", {ALL_ROLLS: SICKNESS}, seconds=max(seconds, old)))


def drinking(scene: Table, person: Person) -> Recipe | None:
    task = person.stance.working
    if task is None or task.kind != "dose" or task.targets != (person.id,):
        return None
    row = scene.book.crop(task.name)
    return row if row and row.drunk else None


def interrupt(scene: Table, person: Person) -> None:
    """On a stun or on going down."""
    person = scene[person.id]
    if task := person.stance.working:
        potion = drinking(scene, person)
        scene.put(person := with_stance(person, working=None))
        scene.note(person, "{} is interrupted: {} comes to nothing.", person, task.name)
        if task.kind == "cast" and (task.last_mep or energy.left(scene.book, person) > 1):
            energy.spend(scene, person, 1)
        elif potion and potion.name in person.kit.items:
            scene.put(kit.lose(person, potion.name, 1))
            sicken(scene, person, potion)
    break_concentration(scene, person)


def break_concentration(scene: Table, person: Person) -> None:
    person = scene[person.id]
    held = person.magic.concentration
    if held is None:
        return
    # A Mind Read yields nothing unless it runs its course.
    scene.put(with_magic(person, concentration=None, gleaned={}))
    end_flagged(scene, person, kinds.CONCENTRATING)
    for who in held.targets:
        with suppress(Refusal):
            for effect in scene[who].effects:
                if effect.name == held.power:
                    end(scene, scene[who], effect)


def effect_ended(scene: Table, person: Person, effect: Effect) -> None:
    if kinds.CONCENTRATING in effect.flags and person.magic.concentration:
        scene.put(with_magic(person, concentration=None))


def soak(scene: Table, person: Person, damage: int) -> tuple[Person, int]:
    """Temporary DP go first. Returns them and the damage that is left."""
    effects, whole = [], damage
    for effect in person.effects:
        spare = effect.modifiers.get(kinds.TEMPORARY_DP, 0)
        if (taken := min(spare, damage)) > 0:
            damage -= taken
            modifiers = effect.modifiers | {kinds.TEMPORARY_DP: spare - taken}
            effect = replace(effect, modifiers=modifiers)
            line = Text("{} soaks up {}, with {} left.", effect.name, taken, spare - taken)
            scene.detail("{}", secret_if(person.npc, line))
        effects.append(effect)
    return (person if damage == whole else replace(person, effects=tuple(effects))), damage


def destroyed(scene: Table, spirit: Person) -> None:
    if spirit.summoned and scene.fight and spirit.summoned.by in scene.fight.combatants:
        record_use(scene, scene[spirit.summoned.by], spirit.summoned.feat + LOST, MONTH)


def fear_of(smiter: Person) -> str:
    """The family of the effect that keeps a creature from attacking them."""
    return f"fear of {smiter.id}"


def fears(creature: Person, smiter: Person) -> bool:
    return any(effect.family == fear_of(smiter) for effect in creature.effects)


def require_daring(attacker: Person, target: Person) -> None:
    if fears(attacker, target):
        raise Refusal(f"{attacker.name} is Restrained, and dare not attack {target.name}.")


def provoke(scene: Table, smiter: Person, creature: Person) -> None:
    """Harming a creature frees it from its fear."""
    if fears(scene[creature.id], smiter):
        end_flagged(scene, creature, kinds.RESTRAINED)


def can_touch(scene: Table, attacker: Person, target: Person, *, magical: bool) -> bool:
    """Whether a strike could land at all. Refuses one that cannot even be tried."""
    require_daring(attacker, target)
    if not magical and has_flag(attacker, kinds.INCORPOREAL):
        raise Refusal(f"{attacker.name} is incorporeal. Use /action name:Change form first.")
    provoke(scene, attacker, target)
    return magical or not (
        has_flag(target, kinds.INCORPOREAL) or has_flag(target, kinds.ONLY_MAGIC)
    )
