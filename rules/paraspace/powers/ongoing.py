"""Effects that last: starting, ending and interrupting them, and how they limit attacks."""

from contextlib import suppress

from msgspec.structs import replace

from rules.core.character.effects import ALL_ROLLS, DAY, describe_new_effect, has_flag, with_effect
from rules.core.character.effects import without_effect as without
from rules.core.character.model import Effect
from rules.core.combat import roster, turns
from rules.core.requests import Remove
from rules.core.text.names import fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.catalogue.rows.powers import Recipe
from rules.paraspace.character.model import (
    MOST_USES,
    ParaSpaceCharacter,
    Summoned,
    Timer,
    with_magic,
    with_stance,
)
from rules.paraspace.gear import belongings
from rules.paraspace.powers import energy

SICKNESS = -5
MONTH = 30 * DAY
# Follows a feat's name in the record of a spirit that has been destroyed.
LOST = " (lost)"
_FEAR = "fear of "


def is_caused_effect(book: Book, name: str) -> bool:
    """Whether a power, a dose or a smite leaves an effect of this name."""
    feats = (feat.name for ability in book.abilities for feat in ability.feats)
    return fold(name) in map(fold, ("Sick", "Restrained", "Turned", *feats)) or any(
        rows.get(name) for rows in (book.spells, book.talents, book.recipes)
    )


def start_effect(
    scene: GameScene, character: ParaSpaceCharacter, effect: Effect, meaning: str = ""
) -> None:
    # The delay before a dose works is not a duration, so it is stored as it is.
    delay = effect_kinds.SOAKING_IN in effect.flags
    stored = effect if delay else turns.starting_now(scene, character, effect)
    scene.put(character := with_effect(scene[character.id], stored))
    described = describe_new_effect(character, effect, stored, ROUND_SECONDS)
    line = Text("{}: {}{}", character, described, meaning and f", so {meaning}")
    scene.note_effect(character, effect.name, line)


def end_effect(scene: GameScene, character: ParaSpaceCharacter, effect: Effect) -> None:
    scene.put(character := without(scene[character.id], effect.name))
    turns.announce_end(scene, character, effect)


def end_flagged(scene: GameScene, character: ParaSpaceCharacter, flag: str) -> None:
    for effect in scene[character.id].effects:
        if flag in effect.flags:
            end_effect(scene, character, effect)


def record_use(scene: GameScene, character: ParaSpaceCharacter, name: str, seconds: int) -> None:
    character = scene[character.id]
    scene.put(
        with_magic(character, used=(*character.magic.used, Timer(name, seconds))[-MOST_USES:])
    )


def sicken(scene: GameScene, character: ParaSpaceCharacter, row: Recipe) -> None:
    seconds = (row.seconds + 1) // 2 if row.seconds else DAY
    old = next(
        (each.seconds or 0 for each in scene[character.id].effects if each.name == "Sick"), 0
    )
    # A blow that spills a potion must not be refused because they have too many effects.
    with suppress(Refusal):
        start_effect(
            scene, character, Effect("Sick", {ALL_ROLLS: SICKNESS}, seconds=max(seconds, old))
        )


def drinking(scene: GameScene, character: ParaSpaceCharacter) -> Recipe | None:
    task = character.stance.magic_task
    if task is None or task.kind != "dose" or task.targets != (character.id,):
        return None
    row = scene.book.crop(task.name)
    return row if row and row.drunk else None


def interrupt(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """Break off the magic, dose and concentration of someone who is stunned or falls."""
    character = scene[character.id]
    if task := character.stance.magic_task:
        potion = drinking(scene, character)
        scene.put(character := with_stance(character, magic_task=None))
        if task.kind == "dose" and not potion:
            scene.note(
                character, "{} is interrupted, and keeps the dose of {}.", character, task.name
            )
        else:
            scene.note(character, "{} is interrupted: {} comes to nothing.", character, task.name)
        if task.kind == "cast" and (task.last_mep or energy.left(scene.book, character) > 1):
            energy.spend(scene, character, 1)
        elif potion and potion.name in character.belongings.items:
            scene.put(belongings.lose(character, potion.name, 1))
            sicken(scene, character, potion)
    break_concentration(scene, character)


def break_concentration(scene: GameScene, character: ParaSpaceCharacter) -> None:
    character = scene[character.id]
    held = character.magic.concentration
    if held is None:
        return
    # A Mind Read yields nothing unless it runs its course.
    scene.put(with_magic(character, concentration=None, gleaned={}))
    end_flagged(scene, character, effect_kinds.CONCENTRATING)
    for who in held.targets:
        with suppress(Refusal):
            for effect in scene[who].effects:
                if effect.name == held.power:
                    end_effect(scene, scene[who], effect)


def effect_ended(scene: GameScene, character: ParaSpaceCharacter, effect: Effect) -> None:
    if effect_kinds.CONCENTRATING in effect.flags and character.magic.concentration:
        scene.put(with_magic(character, concentration=None))
    if spirits := spirits_of(scene, character, effect.name):
        roster.remove(scene, Remove(targets=spirits))


def spirits_of(scene: GameScene, summoner: ParaSpaceCharacter, feat: str) -> tuple[int, ...]:
    """Those in this fight whom they summoned with this feat."""
    called = Summoned(summoner.id, feat)
    return tuple(each.id for each in scene.fighters() if each.summoned == called)


def spend_temporary_dp(
    scene: GameScene, character: ParaSpaceCharacter, damage: int
) -> tuple[ParaSpaceCharacter, int]:
    """Take damage off temporary DP first. Returns the character and the damage left over."""
    effects, whole = [], damage
    for effect in character.effects:
        spare = effect.modifiers.get(effect_kinds.TEMPORARY_DP, 0)
        if (taken := min(spare, damage)) > 0:
            damage -= taken
            modifiers = effect.modifiers | {effect_kinds.TEMPORARY_DP: spare - taken}
            effect = replace(effect, modifiers=modifiers)
            line = Text("{} soaks up {}, with {} left.", effect.name, taken, spare - taken)
            scene.detail("{}", secret_if(character.npc, line))
        effects.append(effect)
    return (character if damage == whole else replace(character, effects=tuple(effects))), damage


def record_lost_spirit(scene: GameScene, spirit: ParaSpaceCharacter) -> None:
    if spirit.summoned and scene.fight and spirit.summoned.by in scene.fight.combatants:
        record_use(scene, scene[spirit.summoned.by], spirit.summoned.feat + LOST, MONTH)


def _fear_of(smiter: ParaSpaceCharacter) -> str:
    """The flag that keeps a creature from attacking this smiter."""
    return f"{_FEAR}{smiter.id}"


def _fear_flags(creature: ParaSpaceCharacter) -> set[str]:
    # An older save has its one smiter as the effect's family.
    flags = (flag for effect in creature.effects for flag in (effect.family, *effect.flags))
    return {flag for flag in flags if flag.startswith(_FEAR)}


def _restraint(flags: set[str]) -> Effect:
    return Effect("Restrained", flags=(effect_kinds.RESTRAINED, *sorted(flags)))


def restrain(scene: GameScene, smiter: ParaSpaceCharacter, creature: ParaSpaceCharacter) -> None:
    """Keep a creature from attacking this smiter, as well as any whom it fears already."""
    flags = _fear_flags(scene[creature.id]) | {_fear_of(smiter)}
    start_effect(scene, creature, _restraint(flags), "dare not attack the smiter")


def fears(creature: ParaSpaceCharacter, smiter: ParaSpaceCharacter) -> bool:
    return bool(creature.effects) and _fear_of(smiter) in _fear_flags(creature)


def require_unafraid(attacker: ParaSpaceCharacter, target: ParaSpaceCharacter) -> None:
    if fears(attacker, target):
        raise Refusal(f"{attacker.name} is Restrained, and dare not attack {target.name}.")


def end_fear(scene: GameScene, smiter: ParaSpaceCharacter, creature: ParaSpaceCharacter) -> None:
    """Free a creature from its fear of a smiter, as happens when the smiter harms it."""
    if not fears(creature := scene[creature.id], smiter):
        return
    if others := _fear_flags(creature) - {_fear_of(smiter)}:
        scene.put(with_effect(creature, _restraint(others)))
    end_flagged(scene, creature, effect_kinds.FLEEING if others else effect_kinds.RESTRAINED)


def can_touch(
    scene: GameScene, attacker: ParaSpaceCharacter, target: ParaSpaceCharacter, *, magical: bool
) -> bool:
    """Whether a strike could land at all. Refuses one that cannot even be tried."""
    require_unafraid(attacker, target)
    if not magical and has_flag(attacker, effect_kinds.INCORPOREAL):
        raise Refusal(f"{attacker.name} is incorporeal. Use /action name:Change form first.")
    end_fear(scene, attacker, target)
    return magical or not (
        has_flag(target, effect_kinds.INCORPOREAL) or has_flag(target, effect_kinds.ONLY_MAGIC)
    )
