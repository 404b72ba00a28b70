"""The Special Abilities that are used, not just had (ParaSpace, pp. 50-53)."""

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, duration_words
from rules.core.character.model import Effect
from rules.core.combat import roster
from rules.core.combat.fight import Slot
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import AddNpcs, Cast, split_modifiers
from rules.core.text.names import among, fold
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace import health, kinds, wounds
from rules.paraspace.arms import Strike
from rules.paraspace.book import Table
from rules.paraspace.character import Person, Summoned, Working, with_stance
from rules.paraspace.exchange import resolve
from rules.paraspace.figures import bracket_of, figures
from rules.paraspace.magic import aiming, known, outcomes, states
from rules.paraspace.power_rows import Feat, seconds_in
from rules.paraspace.rolls import Bonus, Bracket, roll
from rules.paraspace.situation import read_situation

TURN = "turn"
# By how far Magic Resistance fell short.
TURNED_AT, DESTROYED_AT = 3, 16
SMITE_DAMAGE = ((11, 150), (7, 100), (5, 50))


def uses_left(person: Person, feat: Feat, base: int) -> int | None:
    if not seconds_in(feat.per):
        return None
    return max(base - feat.fewer - sum(use.name == feat.name for use in person.magic.used), 0)


def _pack_is_out(person: Person, feat: Feat) -> bool:
    return bool(feat.summons) and any(effect.name == feat.name for effect in person.effects)


def _recalls(scene: Table, person: Person, feat: Feat) -> bool:
    """Whether it only brings spirits that they already have into this fight."""
    return scene.fighting(person) and _pack_is_out(person, feat)


def _pack_size(person: Person, feat: Feat, base: int) -> int:
    lost = sum(use.name == feat.name + states.LOST for use in person.magic.used)
    return half_up(base, 2) - lost


def prepare(scene: Table, person: Person, feat: Feat, request: Cast) -> Working:
    base = known.feat_named(scene.book, person, feat.name)[1]
    recalling = _recalls(scene, person, feat)
    if uses_left(person, feat, base) == 0 and not recalling:
        wait = min((use.seconds for use in person.magic.used if use.name == feat.name), default=0)
        raise Refusal(f"{feat.name} is spent. It returns in {duration_words(wait)}.")
    targets: list[Person] = []
    if feat.smites:
        _read_smite(request.modifier)
        targets = _smitten(scene, person, feat, request.targets)
    elif feat.bite or (feat.strike and (request.targets or aiming.on_orders(scene, person))):
        read_situation(scene.book, request.modifier)
        targets = [aiming.one_victim(scene, person, feat.name, request.targets)]
    else:
        refuse_unused(request, feat.name, "target", "range", "modifier")
    if targets:
        targets = aiming.in_range(scene, person, feat.name, feat.reach(base), request, targets)
    if feat.summons:
        if any(each.summoned == Summoned(person.id, feat.name) for each in scene.fighters()):
            raise Refusal(f"{person.name}'s spirits are already in this fight.")
        if _pack_size(person, feat, base) < 1:
            raise Refusal("Every spirit has been destroyed, and none can return for a month.")
    return Working(
        kind="feat",
        name=feat.name,
        targets=tuple(target.id for target in targets),
        modifier=request.modifier,
        actions=1 if recalling else feat.actions,
        strikes=bool(targets and not feat.smites),
    )


def finish(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    feat, base = known.feat_named(scene.book, person, task.name)
    targets, counts = [scene[who] for who in task.targets], not _recalls(scene, person, feat)
    if feat.smites:
        _smite(scene, person, feat, base, targets, task.modifier)
    elif targets:
        landed = _strike(scene, person, feat, targets[0], task.modifier, slot)
        if landed:
            outcomes.apply(scene, person, targets[0], feat.name, feat.effect, feat.seconds(base))
        # Venom is spent only by a bite that wounds.
        counts = landed or not feat.bite
    elif feat.summons:
        _summon(scene, person, feat, base)
    else:
        scene.note(person, "{} uses {}.", person, feat.name)
        scene.detail("{}", secret_if(person.hidden, feat.about))
        if not feat.strike:
            outcomes.apply(scene, person, person, feat.name, feat.effect, feat.seconds(base))
    if counts and (period := seconds_in(feat.per)):
        states.record_use(scene, person, feat.name, period)


def _strike(
    scene: Table, person: Person, feat: Feat, target: Person, modifier: str, slot: Slot | None
) -> bool:
    if feat.strike:
        figure = feat.effect.bolt
        return aiming.shoot(scene, person, target, feat.name, feat.strike, figure, modifier, slot)
    use = figures(scene.book, person).wielder.unarmed("Other").melee
    states.end_flagged(scene, person, kinds.UNTIL_MOVED)
    bite = Strike(feat.name, use.bonus, use.blow, armed=False)
    return any(resolve(scene, person, target, bite, read_situation(scene.book, modifier), slot))


def _read_smite(typed: str) -> tuple[int, bool]:
    """The number for the roll, and whether they would rather turn than wound."""
    number, names = split_modifiers(typed)
    return number, bool([among("modifier", [TURN]).find(name) for name in names])


def _is_prey(feat: Feat, creature: Person) -> bool:
    if creature.nature:
        return fold(creature.nature) == fold(feat.smites or "")
    words = {word.removesuffix("s") for word in fold(creature.name).split()}
    return creature.npc and any(fold(name) in words for name in feat.known_as)


def _smitten(scene: Table, person: Person, feat: Feat, named: tuple[int, ...]) -> list[Person]:
    """With nobody named, every such foe in the fight. A GM's word is enough for anyone named."""
    if feat.name in person.stance.smitten:
        raise Refusal(f"{feat.name} can be used only once a Round.")
    present = [scene[who] for who in named] if named else aiming.foes_in_sight(scene, person)
    prey = [
        creature
        for creature in present
        if creature.id != person.id
        and bracket_of(scene.book, creature) is not Bracket.Dead
        and ((named and scene.by_gm) or _is_prey(feat, creature))
    ]
    if not prey:
        raise Refusal(
            f"{feat.name} finds nothing to smite. Name a target, which a GM can mark with "
            f"/character set field:nature value:{feat.smites}."
        )
    return prey


def _smite(
    scene: Table, person: Person, feat: Feat, base: int, prey: list[Person], modifier: str
) -> None:
    stats, (number, turning) = figures(scene.book, person), _read_smite(modifier)
    if scene.fighting(person):
        scene.put(person := with_stance(person, smitten=(*person.stance.smitten, feat.name)))
    bonus = Bonus().plus(stats.scores["MND"], "MND").plus(base, "Base")
    bonus = stats.modifiers.add(bonus, "MND").plus(number, "modifier")
    result = roll(scene, person, "smite", bonus, bracket_of(scene.book, person), against=prey)
    scene.say("{} uses {} on {}.", person, feat.name, joined(prey, ", "))
    scene.detail("MFR {}", result.shown)
    for creature in prey:
        short = outcomes.shortfall(scene, person, creature, result.total)
        damage = next((points for least, points in SMITE_DAMAGE if short >= least), 0)
        if short >= DESTROYED_AT:
            scene.note(creature, "{} is **destroyed**.", creature)
            wounds.slay(scene, creature)
        elif damage and not turning:
            states.provoke(scene, person, creature)
            first = len(scene.events)
            wounds.hurt(scene, creature, damage)
            health.report(scene, creature, Text("takes **{}** damage", damage), at=first)
        elif short:
            fear = Effect("Restrained", flags=(kinds.RESTRAINED,), family=states.fear_of(person))
            states.bestow(scene, creature, fear)
            if short >= TURNED_AT:
                flags = (kinds.RESTRAINED, kinds.FLEEING)
                states.bestow(scene, creature, Effect("Turned", {}, flags, short * MINUTE))


def _summon(scene: Table, person: Person, feat: Feat, base: int) -> None:
    count = _pack_size(person, feat, base)
    scene.note(person, "{} uses {}: {}.", person, feat.name, plural(count, feat.called))
    if not _recalls(scene, person, feat):
        states.bestow(scene, person, Effect(feat.name, seconds=feat.seconds(base)))
    if not scene.fighting(person):
        scene.detail("{}", secret_if(person.hidden, "In a fight, /cast it again to bring them in."))
        return
    before, side = set(scene.current_fight.combatants), scene.combatant(person).side
    pack = AddNpcs(template=feat.summons or "", name=feat.called, count=count, side=side)
    roster.add_npcs(scene, pack)
    traits = outcomes.lasting(scene.book, "Summoned", feat.effect, None, "")
    for spirit in scene.fighters():
        if spirit.id not in before:
            called = Summoned(person.id, feat.name)
            spirit = replace(spirit, effects=(traits,), nature="spirit", summoned=called)
            scene.put(replace(spirit, fights_on=True))
