"""Using a Special Ability, such as a smite or a summoning (ParaSpace, pp. 50-53)."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, TIMED_BY_FIGURE, duration_words
from rules.core.character.model import Effect
from rules.core.combat import roster
from rules.core.combat.fight import Slot
from rules.core.events.kinds import Attempt
from rules.core.map import distances
from rules.core.mechanics.modifiers import Bonus, read_typed
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import AddNpcs, Cast
from rules.core.text.names import among, fold
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.catalogue.rows.powers import Feat
from rules.paraspace.character.model import MagicTask, ParaSpaceCharacter, Summoned, with_stance
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.character.weapon_stats import Strike
from rules.paraspace.checks.roll import roll
from rules.paraspace.combat.attack_modifiers import read_situation
from rules.paraspace.combat.strike import resolve_strike
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.damage import hurt, slay
from rules.paraspace.health.wounds import condition_report
from rules.paraspace.powers import known, ongoing, targeting
from rules.paraspace.powers.effects import (
    apply_effect,
    effects_after_hit,
    lasting_effect,
    roll_resistance,
)
from rules.paraspace.powers.known import uses_left

TURN = "turn"
# A smite's results, by how far the victim's Magic Resistance fell short.
TURNED_AT, DESTROYED_AT = 3, 16
SMITE_DAMAGE = ((11, 150), (7, 100), (5, 50))


def _spirits_are_summoned(character: ParaSpaceCharacter, feat: Feat) -> bool:
    return bool(feat.summons) and any(effect.name == feat.name for effect in character.effects)


def _recalls(scene: GameScene, character: ParaSpaceCharacter, feat: Feat) -> bool:
    """Whether it only brings spirits that they already have into this fight."""
    return scene.fighting(character) and _spirits_are_summoned(character, feat)


def _spirit_count(character: ParaSpaceCharacter, feat: Feat, base: int) -> int:
    lost = sum(use.name == feat.name + ongoing.LOST for use in character.magic.used)
    return half_up(base, 2) - lost


def prepare(
    scene: GameScene, character: ParaSpaceCharacter, feat: Feat, request: Cast
) -> MagicTask:
    base = known.feat_named(scene.book, character, feat.name)[1]
    recalling = _recalls(scene, character, feat)
    if uses_left(character, feat, base) == 0 and not recalling:
        wait = min(
            (use.seconds for use in character.magic.used if use.name == feat.name), default=0
        )
        raise Refusal(f"{feat.name} is spent. It returns in {duration_words(wait)}.")
    if feat.smites or feat.bite or feat.strike:
        for who in request.targets:
            scene.require_open_to_attack(scene[who], feat.name)
    targets: list[ParaSpaceCharacter] = []
    if feat.smites:
        _read_smite(request.modifier)
        targets = _smite_targets(scene, character, feat, request.targets)
    elif feat.bite or (
        feat.strike and (request.targets or targeting.casting_on_orders(scene, character))
    ):
        read_situation(scene.book, request.modifier)
        targets = [targeting.one_victim(scene, character, feat.name, request.targets)]
    else:
        refuse_unused(request, feat.name, "target", "range", "modifier")
    if targets:
        targets = targeting.in_range(
            scene, character, feat.name, feat.reach(base), request, targets
        )
    if feat.smites and not request.targets:
        targeting.confirm_crowd(scene, character, feat.name, targets)
    if feat.summons:
        if ongoing.spirits_of(scene, character, feat.name):
            raise Refusal(f"{character.name}'s spirits are already in this fight.")
        if _spirit_count(character, feat, base) < 1:
            raise Refusal("Every spirit has been destroyed, and none can return for a month.")
    return MagicTask(
        kind="feat",
        name=feat.name,
        targets=tuple(target.id for target in targets),
        modifier=request.modifier,
        actions=1 if recalling else feat.actions,
        strikes=bool(targets and not feat.smites),
        spreads=bool(feat.smites and not request.targets),
    )


def finish(
    scene: GameScene, character: ParaSpaceCharacter, task: MagicTask, slot: Slot | None
) -> None:
    feat, base = known.feat_named(scene.book, character, task.name)
    targets, counts = [scene[who] for who in task.targets], not _recalls(scene, character, feat)
    if feat.smites:
        _smite(scene, character, feat, base, targets, task)
    elif targets:
        landed = _strike(scene, character, feat, targets[0], task.modifier, slot)
        if landed:
            seconds = feat.seconds(base)
            with effects_after_hit(scene, character, feat.name, feat.effect):
                apply_effect(scene, character, targets[0], feat.name, feat.effect, seconds)
        # Venom is spent only by a bite that wounds.
        counts = landed or not feat.bite
    elif feat.summons:
        _summon(scene, character, feat, base, slot)
    else:
        scene.note(character, "{} uses {}.", character, feat.name)
        scene.detail("{}", secret_if(character.hidden, feat.about))
        if not feat.strike:
            apply_effect(scene, character, character, feat.name, feat.effect, feat.seconds(base))
    if counts and (period := seconds_in(feat.per)):
        ongoing.record_use(scene, character, feat.name, period)


def _strike(
    scene: GameScene,
    character: ParaSpaceCharacter,
    feat: Feat,
    target: ParaSpaceCharacter,
    modifier: str,
    slot: Slot | None,
) -> bool:
    if feat.strike:
        figure = feat.effect.bolt
        return targeting.shoot(
            scene, character, target, feat.name, feat.strike, figure, modifier, slot
        )
    use = stats_of(scene.book, character).wielder.unarmed("Other").melee
    ongoing.end_flagged(scene, character, effect_kinds.UNTIL_MOVED)
    bite = Strike(feat.name, use.bonus, use.blow, armed=False)
    return any(
        resolve_strike(scene, character, target, bite, read_situation(scene.book, modifier), slot)
    )


def _read_smite(typed: str) -> tuple[int, bool]:
    """Read a smite's modifier: a number, and whether to turn the victims in place of damage."""
    number, names, _ = read_typed(typed)
    return number, bool([among("modifier", [TURN]).find(name) for name in names])


def _is_of_nature(feat: Feat, creature: ParaSpaceCharacter) -> bool:
    if creature.nature:
        return fold(creature.nature) == fold(feat.smites or "")
    return creature.npc and feat.knows_by(creature.name)


def _smitable(
    scene: GameScene, feat: Feat, present: list[ParaSpaceCharacter], *, any_nature: bool = False
) -> list[ParaSpaceCharacter]:
    """Those of these who are not dead, and are of the nature that it smites."""
    alive = (c for c in present if bracket_of(scene.book, c) is not Bracket.Dead)
    return [c for c in alive if any_nature or _is_of_nature(feat, c)]


def _smite_targets(
    scene: GameScene, character: ParaSpaceCharacter, feat: Feat, named: tuple[int, ...]
) -> list[ParaSpaceCharacter]:
    """Those named, or else every foe, of the nature that it smites. A GM may name anyone."""
    if feat.name in character.stance.smitten:
        raise Refusal(f"{feat.name} can be used only once a Round.")
    present = [scene[who] for who in named] if named else targeting.crowd(scene, character)
    others = [creature for creature in present if creature.id != character.id]
    victims = _smitable(scene, feat, others, any_nature=bool(named) and scene.gm_chose)
    if not victims:
        raise Refusal(
            f"{feat.name} finds nothing to smite. If it should, a GM can mark the creature with "
            f"/character set field:nature value:{feat.smites}."
        )
    return victims


def _smite(
    scene: GameScene,
    character: ParaSpaceCharacter,
    feat: Feat,
    base: int,
    victims: list[ParaSpaceCharacter],
    task: MagicTask,
) -> None:
    stats, (number, turning) = stats_of(scene.book, character), _read_smite(task.modifier)
    if scene.fighting(character):
        scene.put(
            character := with_stance(character, smitten=(*character.stance.smitten, feat.name))
        )
    bonus = Bonus().plus(stats.scores["MND"], "MND").plus(base, "Base")
    bonus = stats.modifiers.add(bonus, "MND").plus(number, "modifier")
    result = roll(
        scene, character, "smite", bonus, bracket_of(scene.book, character), against=victims
    )
    used = secret_if(character.hidden, feat.name, "a power")
    line = Text("{} uses {} on {}.", character, used, joined(victims, ", "))
    scene.record(
        Attempt("cast", character, victims[0] if len(victims) == 1 else None, feat.name, line)
    )
    scene.detail("Magical force {}", result.shown)
    for creature in victims:
        _smite_one(scene, character, creature, result.total, turning=turning)
    if task.spreads:
        near = targeting.unseen_in_reach(scene, character, feat.reach(base))
        scene.note_unseen(unseen := _smitable(scene, feat, near))
        with scene.events.secret():
            for creature in unseen:
                _smite_one(scene, character, creature, result.total, turning=turning)


def _smite_one(
    scene: GameScene,
    character: ParaSpaceCharacter,
    creature: ParaSpaceCharacter,
    force: int,
    *,
    turning: bool,
) -> None:
    short = roll_resistance(scene, character, creature, force)
    damage = next((points for least, points in SMITE_DAMAGE if short >= least), 0)
    if short >= DESTROYED_AT:
        scene.note(creature, "{} is **destroyed**.", creature)
        slay(scene, creature)
    elif damage and not turning:
        ongoing.end_fear(scene, character, creature)
        with scene.events.outcome() as outcome:
            hurt(scene, creature, damage)
        outcome.lead(condition_report(scene, creature, Text("takes **{}** damage", damage)))
    elif short:
        ongoing.restrain(scene, character, creature)
        if short >= TURNED_AT:
            flags = (effect_kinds.RESTRAINED, effect_kinds.FLEEING)
            turned = Effect("Turned", {}, flags, short * MINUTE)
            ongoing.start_effect(scene, creature, turned, "can only flee")


def _summon(
    scene: GameScene, character: ParaSpaceCharacter, feat: Feat, base: int, slot: Slot | None
) -> None:
    count = _spirit_count(character, feat, base)
    scene.note(character, "{} uses {}: {}.", character, feat.name, plural(count, feat.called))
    if not _recalls(scene, character, feat):
        flags = (TIMED_BY_FIGURE,) if character.npc else ()
        ongoing.start_effect(scene, character, Effect(feat.name, {}, flags, feat.seconds(base)))
    if not scene.fighting(character):
        scene.detail(
            "{}", secret_if(character.hidden, "In a fight, /cast it again to bring them in.")
        )
        return
    before, side = set(scene.current_fight.combatants), scene.combatant(character).side
    at = square.name if (square := distances.square_of(scene, character)) else ""
    pack = AddNpcs(template=feat.summons or "", name=feat.called, count=count, side=side, at=at)
    # Fog hides the spirits by itself, and only until they leave it.
    hidden = character.hidden and not scene.combatant(character).fogged
    roster.add_npcs(scene, replace(pack, hidden=hidden), during=slot)
    traits = lasting_effect(scene.book, "Summoned", feat.effect, None, "")
    for spirit in scene.fighters():
        if spirit.id not in before:
            called = Summoned(character.id, feat.name)
            spirit = replace(spirit, effects=(traits,), nature="spirit", summoned=called)
            scene.put(replace(spirit, fights_on=True))
