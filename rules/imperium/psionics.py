"""`/cast`: psionic talents, paid for in Mental Strength."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, with_effect
from rules.core.character.model import Effect
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import Extra, refuse_unused
from rules.core.requests import Cast, split_modifiers
from rules.core.text.names import fold, listed
from rules.core.text.render import Arg, Text, plural, rolled, secret_if
from rules.errors import Refusal
from rules.imperium import attack, harm, inventory, rounds
from rules.imperium.armour import layers
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.figures import broken, left, maximum
from rules.imperium.ranges import read_distance
from rules.imperium.recovery import BODY, MIND
from rules.imperium.rolls import ROUND_SECONDS, Stage, happens
from rules.imperium.rows.people import Talent
from rules.imperium.rows.values import ATTRIBUTES
from rules.imperium.rows.weapons import Weapon
from rules.imperium.trooper import MISSILE, Mark, Trooper
from rules.maths import half_up, round_up

MOST_AMOUNT = 10_000
MOST_BONDS = 20
# What may follow a talent's name in brackets, or be given as a modifier.
VARIANTS: dict[str, tuple[str, ...]] = {
    "contact": ("willing", "unwilling"),
    "heal": ("body", "mind"),
    "sense": ("ill will",),
    "boost": ATTRIBUTES,
    "burn": ("suit", "shield", "helmet"),
}
_UNUSED: dict[str, tuple[Extra, ...]] = {
    "contact": ("range",),
    "heal": ("range",),
    "sense": ("amount", "range"),
    "boost": ("range",),
}
_COUNTED = re.compile(r"([0-9]{1,4}) rounds?|res ([0-9]{1,4})")


@dataclass(slots=True)
class Use:
    """One use of a talent, as declared."""

    request: Cast
    talent: Talent
    esper: Trooper
    target: Trooper | None
    variant: str = ""
    distance: int | None = None
    rounds: int | None = None
    res: int | None = None  # Of a mind that is not a character.
    bonus: int = 0

    def amount(self, default: int | None = None) -> int:
        amount = default if self.request.amount is None else self.request.amount
        if amount is None or not 1 <= amount <= MOST_AMOUNT:
            raise Refusal(
                f"Give the amount, from 1 to {MOST_AMOUNT:,}: {self.talent.name} costs "
                f"{price(self.talent)}."
            )
        return amount

    def subject(self, otherwise: str) -> Arg:
        return otherwise if self.target is None else self.target


def price(talent: Talent) -> str:
    second = f" for each {talent.second_unit}" if talent.second_unit else ""
    return f"{talent.cost} MS a {talent.unit}{second}"


def powers(book: Book, trooper: Trooper) -> list[tuple[str, str]]:
    """Each talent as it can be typed, with its price."""
    found = []
    for talent in map(book.talents.__getitem__, trooper.talents):
        forms = [] if talent.effect == "boost" else [talent.name]
        forms += [f"{talent.name} ({variant})" for variant in VARIANTS.get(talent.effect, ())]
        found += [(form, price(talent)) for form in forms]
    return found


def words(talent: Talent) -> list[str]:
    """Examples of what its `modifier` can say."""
    if talent.effect == "boost":
        return [plural(count, "round") for count in (1, 2, 3, 6)]
    return [*VARIANTS.get(talent.effect, ()), *["Res 20"] * (talent.break_will != "never")]


def cast(scene: Stage, request: Cast) -> None:
    esper = scene[request.who]
    if not esper.talents:
        raise Refusal(f"{esper.name} has no psionic talents.")
    name, _, variant = request.power.partition("(")
    own = map(scene.book.talents.__getitem__, esper.talents)
    # Their own come first, since homebrew may have retired one.
    talent = next((row for row in own if fold(row.name) == fold(name)), None)
    talent = talent or scene.book.talents.find(name)
    if talent.name not in esper.talents:
        raise Refusal(f"{esper.name} does not have {talent.name}. Choose {listed(esper.talents)}.")
    if len(request.targets) > 1:
        raise Refusal("A talent works on one target at a time.")
    use = Use(request, talent, esper, scene[request.targets[0]] if request.targets else None)
    if talent.subject == "self" and use.target and use.target.id != esper.id:
        raise Refusal(f"{talent.name} works only on the Esper. Leave the target out.")
    if talent.effect != "sense":
        rounds.require_turn(scene, esper, bodily=False)
    refuse_unused(request, talent.name, *_UNUSED.get(talent.effect, ()))
    if request.range:
        use.distance = read_distance(request.range)
        if use.distance is None:
            raise Refusal("Give the range as a number, such as 20.")
    # The range of any other talent is how far it moves something, or is in kilometres.
    if talent.effect in ("blast", "burn"):
        gap = distances.declare(scene, esper.id, request.targets, request.range)
        use.distance = half_up(gap.metres) if gap and gap.metres else None
    if talent.effect != "blast":
        use.bonus, named = split_modifiers(request.modifier)
        _read_words(use, [variant.strip(") "), *named])
        if use.bonus and talent.break_will == "never":
            raise Refusal(f"{talent.name} makes no roll that a number could change. Leave it out.")
        if use.res is not None and use.target:
            raise Refusal("Give either a target or a Res, since a target has their own.")
    else:
        _read_words(use, [variant.strip(") ")])
    _EFFECTS[talent.effect](scene, use)


def _read_words(use: Use, typed: list[str]) -> None:
    variants = {fold(name): name for name in VARIANTS.get(use.talent.effect, ())}
    for word in filter(None, map(fold, typed)):
        counted = _COUNTED.fullmatch(word)
        if word in variants:
            use.variant = variants[word]
        elif counted and counted[1] and use.talent.effect == "boost":
            use.rounds = int(counted[1])
        elif counted and counted[2] and use.talent.break_will != "never":
            use.res = int(counted[2])
        else:
            advice = f"Choose {listed(variants.values())}." if variants else "Leave it out."
            raise Refusal(f"“{word}” means nothing to {use.talent.name}. {advice}")


def _afford(use: Use, cost: int) -> None:
    if cost > (spare := left(use.esper, "MS")):
        has = "too little" if use.esper.npc else spare
        raise Refusal(f"That costs {cost:,} MS, and {use.esper.name} has {has}. Try less.")


def _begin(scene: Stage, use: Use, cost: int, minutes: int = 0) -> bool:
    """Take their turn. False while they are still preparing."""
    _afford(use, cost)
    prepared = use.esper.bout.trance == use.request
    rounds.take_turn(scene, use.request, MISSILE)
    esper = scene[use.esper.id]
    waits = bool(minutes) and scene.fighting(esper) and not prepared
    scene.put(replace(esper, bout=replace(esper.bout, trance=use.request if waits else None)))
    if waits:
        wait = minutes * MINUTE // ROUND_SECONDS
        rounds.keep_busy(scene, esper, wait - 1)
        due = scene.current_fight.round + wait
        scene.note(
            esper, "{} is entranced, preparing {} for Round {}.", esper, use.talent.name, due
        )
    elif minutes and not prepared:
        scene.detail("Preparing takes {}.", plural(minutes, "minute"))
    return not waits


def _pay(scene: Stage, use: Use, cost: int) -> None:
    scene.put(esper := harm.lose(scene[use.esper.id], "MS", cost))
    line = Text("It costs {} MS, leaving {}.", cost, left(esper, "MS"))
    scene.detail("{}", secret_if(esper.npc, line))
    if not left(esper, "MS"):
        scene.note(esper, "{} has spent the last of their MS, and is catatonic.", esper)


def _within_reach(use: Use) -> None:
    if use.talent.reach_is_ms and (use.distance or 0) > left(use.esper, "MS"):
        unit = "kilometres" if use.talent.effect == "teleport" else "metres"
        raise Refusal(f"{use.talent.name} reaches only as many {unit} as the Esper has MS left.")


def _resistance(use: Use) -> int:
    if use.target is not None:
        return left(use.target, "Res")
    if use.res is None:
        raise Refusal("Name the target, or give its Res as the modifier, like this: Res 20.")
    return use.res


def _break_will(scene: Stage, use: Use, resistance: int) -> bool:
    """Res + D100 against the defender's Res. High is good, and no face is special."""
    esper = scene[use.esper.id]
    face, res = scene.die(esper, "Break Will", 100), left(esper, "Res")
    total = res + face + use.bonus
    working = f"D100 ({face}) {res:+} Res" + (f" {use.bonus:+}" if use.bonus else "")
    against = secret_if(bool(use.target and use.target.npc), Text(" against Res {}", resistance))
    scene.detail("Break Will{} {}", against, rolled(working, total, secret=esper.npc))
    if total > resistance:
        return True
    scene.say("{} fails to break the will of {}.", esper, use.subject("the other mind"))
    if backlash := half_up(maximum(esper, "Res") * use.talent.backlash, 100):
        scene.put(harm.lose(esper, "Res", backlash))
        harm.report(scene, esper, min(backlash, res), "backlash to Res")
    return False


def _unwilling(scene: Stage, use: Use) -> bool:
    """Unless they say, it is a foe's mind that resists."""
    esper, target = use.esper, use.target
    if use.variant or target is None:
        return use.variant == "unwilling" or (not use.variant and use.res is not None)
    if scene.fighting(esper) and scene.fighting(target):
        return scene.combatant(esper).side != scene.combatant(target).side
    return esper.npc != target.npc


def _contact(scene: Stage, use: Use) -> None:
    talent, seconds = use.talent, use.amount(1)
    if talent.subject == "machine" and use.target and not use.target.npc:
        raise Refusal(f"{talent.name} works only on a computer.")
    resists = talent.break_will == "always" or (
        talent.break_will == "unwilling" and _unwilling(scene, use)
    )
    if use.bonus and not resists:
        raise Refusal("A willing mind takes no roll. Leave out the number, or add: unwilling.")
    resistance = _resistance(use) if resists else 0
    cost = seconds * ((resists and talent.unwilling_cost) or talent.cost)
    _begin(scene, use, cost)
    if resists and not _break_will(scene, use, resistance):
        return
    other = use.subject("a computer" if talent.subject == "machine" else "another mind")
    verb = "forces contact with" if resists else "is in contact with"
    scene.say("{} {} {} for {}.", use.esper, verb, other, plural(seconds, talent.unit))
    _pay(scene, use, cost)


def _move(scene: Stage, use: Use) -> None:
    kg, metres = use.amount(), max(use.distance or 1, 1)
    _begin(scene, use, cost := use.talent.cost * kg * metres)
    scene.say("{} moves {} ({} kg) {} m.", use.esper, use.subject("a thing"), kg, metres)
    _pay(scene, use, cost)


def _teleport(scene: Stage, use: Use) -> None:
    kg, km = use.amount(), max(use.distance or 1, 1)
    _within_reach(use)
    if _begin(scene, use, cost := use.talent.cost * kg, _minutes(use, km)):
        scene.say("{} teleports {} ({} kg) up to {} km.", use.esper, use.subject("away"), kg, km)
        _pay(scene, use, cost)


def _minutes(use: Use, size: int) -> int:
    return round_up(size, use.talent.prepared_per_minute) if use.talent.prepared_per_minute else 0


def _blast(scene: Stage, use: Use) -> None:
    esper, target, talent = use.esper, use.target, use.talent
    if target is None or target.id == esper.id or broken(target, "Con"):
        raise Refusal(f"Name a living target for {talent.name}.")
    res = left(esper, "Res")
    if not res:
        raise Refusal(f"{talent.name} does at most the Esper's Res, and none is left.")
    points = use.amount(max(min(res, (left(esper, "MS") - 1) // talent.cost), 1))
    if points > res:
        raise Refusal(f"{talent.name} does at most the Esper's current Res. Try less.")
    _within_reach(use)
    blow = Blow(Weapon(name=talent.name, group="tool", skill=""), talent.name, points=points)
    shot = attack.declare(scene, esper, blow, [target], use.request.modifier, "")
    _begin(scene, use, cost := points * talent.cost)
    esper = scene[esper.id]
    if now := rounds.round_of(scene, esper):
        scene.put(esper := replace(esper, bout=replace(esper.bout, shot=Mark(now, target.id))))
    if attack.strike(scene, esper, shot, [target]):
        _pay(scene, use, cost)


def _burn(scene: Stage, use: Use) -> None:
    points, target = use.amount(), use.target
    _within_reach(use)
    _begin(scene, use, cost := points * use.talent.cost)
    worn = [] if target is None else layers(scene.book, target)
    fuel = [layer for layer in worn if layer.left and use.variant in ("", layer.row.kind)]
    if target is None or not fuel:
        what = Text("something of {}'s", target) if target else "an object"
        scene.say("{} burns {} for **{}**. The GM says what that does.", use.esper, what, points)
    else:
        at, item, row = fuel[0]
        wear = min(item.wear + half_up(points * row.fire_factor, 100), row.body or 0)
        scene.put(inventory.change(scene[target.id], at, wear=wear))
        figures = secret_if(target.npc, Text(": {} Body left", (row.body or 0) - wear))
        verb = "burns away" if wear == row.body else "scorches"
        scene.say("{} {} {}'s {}{}.", use.esper, verb, target, row.name, figures)
    _pay(scene, use, cost)


def _heal(scene: Stage, use: Use) -> None:
    patient, talent = use.target or use.esper, use.talent
    mind = use.variant == "mind" or not (use.variant or {*BODY} & patient.lost.keys())
    pools = MIND if mind else BODY
    missing = sum(patient.lost.get(pool, 0) for pool in pools)
    if broken(patient, "Con") or (mind and broken(patient, "MS")):
        raise Refusal(f"{patient.name} is beyond healing.")
    if not missing:
        raise Refusal(f"{patient.name} needs no such healing.")
    # In a fight, no more than the shortest preparation covers. An NPC's wounds are not told.
    brief = (talent.prepared_per_minute or 10) if patient.npc or scene.fight else missing
    points = use.amount(max(min(brief, (left(use.esper, "MS") - 1) // talent.cost), 1))
    points = points if patient.npc else min(points, missing)
    if _begin(scene, use, points * talent.cost, _minutes(use, points)):
        patient, healed = harm.restore(scene[patient.id], points, *pools)
        scene.put(patient)
        state = harm.state_of(scene, patient)
        scene.say("{} heals {} for **{}**: {}", use.esper, patient, healed, state)
        _pay(scene, use, healed * talent.cost)


def _control(scene: Stage, use: Use) -> None:
    talent, animal = use.talent, use.target
    if talent.subject == "animal" and animal and (animal.career or not animal.npc):
        raise Refusal(f"{talent.name} does not work on a sentient being.")
    minutes, km, resistance = use.amount(1), max(use.distance or 1, 1), _resistance(use)
    _begin(scene, use, cost := talent.cost * minutes * km)
    if not _break_will(scene, use, resistance):
        return
    time = plural(minutes, "minute")
    scene.say("{} controls {} for {}, within {} km.", use.esper, use.subject("a beast"), time, km)
    _pay(scene, use, cost)
    if animal is None:
        return
    esper = scene[use.esper.id]
    uses = min(esper.bonds.get(animal.name, 0) + 1, 100)
    others = [(name, count) for name, count in esper.bonds.items() if name != animal.name]
    scene.put(replace(esper, bonds=dict([*others, (animal.name, uses)][-MOST_BONDS:])))
    bonded = talent.bond_chance and happens(scene, esper, "Bond", talent.bond_chance * uses)
    effect = Effect(
        "Bonded" if bonded else "Controlled", seconds=None if bonded else minutes * MINUTE
    )
    scene.put(with_effect(scene[animal.id], turns.starting_now(scene, animal, effect)))
    if bonded:
        scene.say("The link with {} is now permanent.", animal)


def _sense(scene: Stage, use: Use) -> None:
    """It is automatic, so it takes no turn."""
    talent = use.talent
    if not scene.by_gm:
        raise Refusal(f"{talent.name} works by itself: the GM rolls it when danger is near.")
    _afford(use, talent.cost)
    chance = talent.ill_will_chance if use.variant else talent.chance
    first = len(scene.events)
    sensed = happens(scene, use.esper, talent.name, chance or 0)
    if not sensed:
        scene.say("{} senses nothing.", use.esper)
    scene.keep_secret(first)
    if sensed:
        scene.note(use.esper, "{} senses danger.", use.esper)
        _pay(scene, use, talent.cost)


def _boost(scene: Stage, use: Use) -> None:
    talent = use.talent
    if not use.variant:
        raise Refusal(f"Say which attribute, like this: {talent.name} (Str).")
    points, lasts = use.amount(), max(use.rounds or 1, 1)
    _begin(scene, use, cost := talent.cost * points * lasts)
    esper = scene[use.esper.id]
    # The Round in which it is raised is already spent, so it does not count.
    seconds = (lasts + scene.fighting(esper)) * ROUND_SECONDS
    scene.put(with_effect(esper, Effect(talent.name, {use.variant: points}, seconds=seconds)))
    by = secret_if(esper.npc, Text(" by **{}**", points))
    scene.note(esper, "{} raises {}{} for {}.", esper, use.variant, by, plural(lasts, "Round"))
    _pay(scene, use, cost)


_EFFECTS: dict[str, Callable[[Stage, Use], None]] = {
    "contact": _contact,
    "move": _move,
    "teleport": _teleport,
    "blast": _blast,
    "burn": _burn,
    "heal": _heal,
    "control": _control,
    "sense": _sense,
    "boost": _boost,
}
