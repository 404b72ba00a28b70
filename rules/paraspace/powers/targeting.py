"""Who a power is used on, whether they are in range, and the strike that some powers need."""

from collections.abc import Sequence

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.map.measures import METRE, Gap
from rules.core.mechanics.modifiers import SKILL_LABEL, Bonus
from rules.core.orders import orders
from rules.core.requests import Cast
from rules.errors import Advice, NeedsFoe, Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.character.weapon_stats import Blow, Strike
from rules.paraspace.combat.attack_modifiers import DOUBLE, read_situation
from rules.paraspace.combat.range import CM, MEASURES, standard_move, with_map_modifiers
from rules.paraspace.combat.strike import resolve_strike
from rules.paraspace.health.wounds import require_alive

TOUCH_CM = 2


def casting_on_orders(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    """Whether their orders are casting for them, so that nobody is there to be asked."""
    standing = orders.runnable(scene, character.id) if scene.fighting(character) else None
    return bool(standing and standing.done and isinstance(standing.steps[standing.done - 1], Cast))


def one_victim(
    scene: GameScene, character: ParaSpaceCharacter, name: str, named: tuple[int, ...]
) -> ParaSpaceCharacter:
    """The one target named. Orders that name nobody mean the first foe standing."""
    if (
        not named
        and casting_on_orders(scene, character)
        and (foe := orders.first_foe(scene, character))
    ):
        named = (foe.id,)
    if len(named) != 1 or named[0] == character.id:
        kind = Refusal if named else NeedsFoe
        raise kind(f"Name one other character as the target of {name}.")
    require_alive(scene, victim := scene[named[0]])
    return victim


def crowd(scene: GameScene, character: ParaSpaceCharacter) -> list[ParaSpaceCharacter]:
    """Those in sight whom a power that spreads from them could catch, if nobody is named."""
    return [c for c in _around(scene, character) if character.hidden or not c.hidden]


def unseen_in_reach(
    scene: GameScene, character: ParaSpaceCharacter, reach: int
) -> list[ParaSpaceCharacter]:
    """The hidden NPCs whom it catches besides the `crowd`, with no word to the players."""
    hidden = [c for c in _around(scene, character) if c.hidden and not character.hidden]
    gaps = ((c, distances.between(scene, character.id, c.id)) for c in hidden)
    return [c for c, gap in gaps if gap is None or (not gap.blocked and _reaches(gap, reach))]


def _around(scene: GameScene, character: ParaSpaceCharacter) -> list[ParaSpaceCharacter]:
    """Every foe and, on a map, their friends as well."""
    if not scene.fighting(character):
        return []
    present = scene.fighters() if distances.on_map(scene) else scene.foes(character)
    return [c for c in present if c.id != character.id]


def _reaches(gap: Gap, reach: int) -> bool:
    return gap.metres is None or MEASURES.is_adjacent(gap) or gap.metres <= reach * CM.metres


def confirm_crowd(
    scene: GameScene, character: ParaSpaceCharacter, name: str, caught: list[ParaSpaceCharacter]
) -> None:
    if scene.fighting(character) and distances.on_map(scene):
        maps.areas.confirm(scene, character, name, caught)


def in_range(
    scene: GameScene,
    character: ParaSpaceCharacter,
    name: str,
    reach: int,
    request: Cast,
    targets: Sequence[ParaSpaceCharacter],
) -> list[ParaSpaceCharacter]:
    """Everyone named must be within reach; of a crowd that nobody named, those who are.

    A reach of 0 is touch, which an Action's Standard move extends.
    """
    reached, refusal, behind_fog = [], "", None
    too_far: list[tuple[ParaSpaceCharacter, Gap]] = []
    touch, step = TOUCH_CM * CM.metres, standard_move(scene, character)
    for target in targets:
        gap = distances.declare(scene, character.id, (target.id,), request.range)
        if gap and gap.blocked and reach:
            if request.targets:
                distances.require_sight(scene, character, target, in_range=_reaches(gap, reach))
            elif not distances.as_known(scene, gap).blocked:
                behind_fog = target
            refusal = f"{name} finds nobody in sight."
            continue
        if gap is None or not reach:
            within = distances.within(scene, gap, touch, step)
        elif gap.metres is None:
            # A band that was declared for someone's weapon says nothing about this power.
            within = not request.range or gap.text != DOUBLE
        else:
            within = _reaches(gap, reach)
        if gap and not within:
            too_far.append((target, gap))
            continue
        reached.append(target)
        if not reach:
            distances.close_to_strike(scene, character, target, gap, touch, step)
    advice = Advice("")
    if too_far:
        target, gap = min(too_far, key=lambda pair: pair[1].metres or 0)
        most = Gap.of(reach * CM.metres, gap.unit or METRE).text
        limit = f"reaches only {most}" if reach else "needs a touch"
        close = distances.how_to_close(scene, target, gap.text, ".")
        advice = close.for_character(character.name) if scene.by_gm else close
        # With the caster as its subject, the range is that of a thing or a place.
        what = "that" if target.id == character.id else target.name
        refusal = f"{name} {limit}, and {what} is {MEASURES.words(gap)}."
    if behind_fog and not reached:
        distances.require_sight(scene, character, behind_fog)
    if refusal and (request.targets or not reached):
        raise Refusal(refusal, advice)
    return reached


def shoot(
    scene: GameScene,
    character: ParaSpaceCharacter,
    target: ParaSpaceCharacter,
    name: str,
    skill: str,
    figure: int,
    modifier: str,
    slot: Slot | None,
) -> bool:
    """Strike with a magical missile, which takes no range modifier. Returns whether it hit."""
    stats = stats_of(scene.book, character := scene[character.id])
    base, total = stats.level_in(skill) or (0, 0)
    bonus = Bonus().plus(stats.scores["DEF"], "DEF").plus(base, SKILL_LABEL)
    if character.creature and total:
        bonus = Bonus().plus(total, SKILL_LABEL)
    bonus = stats.modifiers.add(bonus, effect_kinds.STRIKES, effect_kinds.MISSILE_STRIKES, skill)
    strike = Strike(name, bonus, Blow(figure), missile=True, magical=True, harmless=not figure)
    situation = read_situation(scene.book, modifier)
    if distances.on_map(scene) and (gap := distances.between(scene, character.id, target.id)):
        if gap.blocked:
            # They got out of sight while it was being cast, which is too late to refuse.
            scene.note(
                character, "{} has lost sight of {}, so {} is wasted.", character, target, name
            )
            return False
        situation = with_map_modifiers(scene, character, target, gap, situation)
    return bool(resolve_strike(scene, character, target, strike, situation, slot))
