"""`/damage`, and how a hit's damage becomes injury."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.combat import turns
from rules.core.events.facts import Dealt
from rules.core.events.kinds import HealthReport
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage
from rules.core.text.lists import split_list
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.core.text.render import Arg, Text, face_list, joined, plural, rolled, secret_if
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GameScene, GurpsCharacter, Location
from rules.gurps.character.stats import is_dead, qp_left, stats_of
from rules.gurps.health.armour import dr_after_divisor
from rules.gurps.health.crippling import cripple, is_crippled, least_to_cripple
from rules.gurps.health.damage_dice import (
    CRUSHING,
    DAMAGE_TYPES,
    FATIGUE,
    IMPALING,
    DamageDice,
    damage_type,
    read_damage,
)
from rules.gurps.health.hindrances import announce_freed, held_by
from rules.gurps.health.hit_locations import (
    RANDOM,
    aimed_location,
    is_location,
    location_row,
    multiplier_in_halves,
    places_called,
    random_location,
)
from rules.gurps.health.wounds import add_wounds

BURNING = "burn"
_UNARMOURED = ("wounds", "qp")


class Harm(NamedTuple):
    """What one hit did. `injury` is FP if the `kind` is fatigue."""

    basic: int
    kind: str
    injury: int
    place: Location | None = None
    # What anyone can see of a part that it crippled.
    crippled: str = ""


def roll_damage(
    scene: GameScene,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    damage_dice: DamageDice,
    extra: int = 0,
    *,
    place: Location | None = None,
    beam: bool = False,
    halved: bool = False,
    purpose: str = "damage",
) -> Harm:
    """Roll a hit's damage and apply it. It is `halved` past the weapon's half-damage range."""
    if attacker.effects:
        extra += effect_bonus(attacker, "damage")
    faces = scene.dice(attacker, purpose, damage_dice.dice, 6)
    total = (sum(faces) + damage_dice.adds) * damage_dice.times + extra
    basic = basic_damage(total, damage_dice.type)
    working = f"{damage_dice.roll} {face_list(faces)}" if faces else damage_dice.roll
    if extra:
        working += f" {extra:+}"
    if basic != total:
        working += f", at least {basic}"
    if halved:
        basic, working = basic // 2, f"{working}, halved by range"
    kind = (
        DAMAGE_TYPES[damage_dice.type][0] if damage_dice.type in DAMAGE_TYPES else damage_dice.type
    )
    if damage_dice.remark and not attacker.npc:
        kind += f" {damage_dice.remark}"
    scene.detail("Damage, {} {}", kind, rolled(working, basic, secret=attacker.npc))
    return take_damage(
        scene, target, basic, damage_dice.type, damage_dice.divisor, place=place, beam=beam
    )


def take_damage(
    scene: GameScene,
    target: GurpsCharacter,
    basic: int,
    kind: str,
    divisor: str = "",
    *,
    armour: bool = True,
    place: Location | None = None,
    beam: bool = False,
) -> Harm:
    """Apply basic damage through DR, at a location or else as to the torso."""
    target = scene[target.id]
    stats, row = stats_of(scene.book, target.build), location_row(scene.book, place)
    # The bone of a skull is not armour, so it always counts.
    dr = stats.dr(kind, place) if armour else place.extra_dr if place else 0
    if armour and target.effects:
        dr = max(dr + effect_bonus(target, "DR"), 0)
    dr, halves = dr_after_divisor(dr, divisor), multiplier_in_halves(kind, row, beam=beam)
    injury = max((basic - dr) * halves // 2, 1) if basic > dr else 0
    if kind not in DAMAGE_TYPES:
        scene.detail("“{}” is not a known damage type, so it counts ×1.", kind)
    working = f"{basic} - {dr} DR" if dr else ""
    if divisor and dr:
        working += f" after ({divisor})"
    if injury and halves != 2:
        working = f"{f'({working})' if dr else basic} ×{halves / 2:g}"
    if injury and kind != FATIGUE:
        least, crippled = least_to_cripple(stats, row), ""
        if place and row and least and injury >= least:
            if row.limb and injury > least:
                working = f"{working} = {injury}" if working else str(injury)
                injury, working = least, f"{working}, cut to {least}"
            if not is_crippled(target, place):
                crippled, target = cripple(scene, target, place, row), scene[target.id]
        count, carried = divmod(target.carried_injury + injury, stats.pr)
        impaled = kind == IMPALING
        dealt = Dealt(injury, "injury", "impaled" * impaled)
        add_wounds(scene, replace(target, carried_injury=carried), count + impaled, working, dealt)
        return Harm(basic, kind, injury, place, crippled)
    if injury:
        target = replace(target, fp_lost=min(target.fp_lost + injury, stats.fp))
        scene.put(target, Dealt(injury, "FP"))
    if working:
        scene.detail("{}", secret_if(target.npc, f"Injury {working}"))
    return Harm(basic, kind, injury, place)


def harm_words(
    scene: GameScene, target: GurpsCharacter, harms: Sequence[Harm], *, where: bool = False
) -> Arg:
    """The result of one attack's hits, such as `6 injury, impaled`. `where` names their places."""
    target, kind = scene[target.id], harms[0].kind
    stats, injury = stats_of(scene.book, target.build), sum([harm.injury for harm in harms])
    words: list[Arg] = []
    if where:
        places = dict.fromkeys((harm.place or stats.main_location).name.lower() for harm in harms)
        words.append(f"in the {listed(places, 'and')}")
    if not injury:
        words.append("no harm")
    elif kind == FATIGUE:
        words.append(secret_if(target.npc, f"{injury} fatigue", "tired"))
    else:
        words += [secret_if(target.npc, f"{injury} injury"), "impaled" * (kind == IMPALING)]
        words += [harm.crippled for harm in harms if not target.dead]
    return joined(words, ", ")


def _split_location(book: Book, typed: str, target: GurpsCharacter) -> tuple[str, str]:
    """A type such as `cut, arm` or `cut arm`, as the damage type and the location."""

    def is_place(part: str) -> bool:
        return is_location(book, part) or bool(places_called(book, target, part))

    parts = split_list(typed)
    if not any(map(is_place, parts)):
        words = typed[:LONGEST_NAME].split()
        splits = ([" ".join(words[:at]), " ".join(words[at:])] for at in range(1, len(words)))
        parts = next((split for split in splits if is_place(split[1])), parts)
    places = list(filter(is_place, parts))
    if len(places) > 1:
        raise Refusal("Give the hit location only once.")
    if not places:
        return typed, ""
    return " ".join(part for part in parts if part not in places), fold(places[0])


def _read_kind(typed: str) -> DamageDice:
    """Parse a damage type with any divisor, such as `(2) pi`, or else wounds, QP or FP."""
    short, colon, long = typed.partition(":")
    # Discord may send a suggestion's label, such as `cut: cutting`.
    labelled = colon and damage_type(short) == damage_type(long)
    plain = "wounds" if fold(typed) in ("wound", "whole wounds") else short if labelled else typed
    damage_dice = read_damage(f"0 {plain}")
    if (
        damage_dice is None
        or damage_dice.roll != "0"
        or damage_dice.remark
        or damage_dice.type not in (*DAMAGE_TYPES, *_UNARMOURED, "fp")
    ):
        kinds = ", ".join([*DAMAGE_TYPES, "wounds"])
        raise Refusal(
            f"“{typed}” is not a type of damage. Choose {kinds} or QP, and add any "
            "hit location after a comma."
        )
    return damage_dice._replace(type=FATIGUE) if damage_dice.type == "fp" else damage_dice


def _read_request(request: Damage) -> tuple[DamageDice, str, bool]:
    """The damage type, the amount for the dice engine, and whether it was written as GURPS dice."""
    typed = one_line(request.kind)[:LONGEST_NAME]
    damage_dice, written = _read_kind(typed), read_damage(request.amount)
    # Damage as a sheet has it, `2d+1 cut`. Any other words are the dice engine's to read.
    if not written or written.base or written.type not in DAMAGE_TYPES:
        return damage_dice, request.amount, bool(written and written.dice)
    if written.remark:
        raise Refusal(f"“{written.remark}” would change nothing. Write it like 2d+1 cut.")
    kinds = {damage_dice.type, written.type} - {CRUSHING}
    divisors = {damage_dice.divisor, written.divisor} - {""}
    if len(kinds) > 1 or len(divisors) > 1:
        raise Refusal("The amount and the type disagree. Give the type only once.")
    damage_dice = DamageDice(
        0, divisor=min(divisors, default=""), type=min(kinds, default=CRUSHING)
    )
    amount = written._replace(times=1).roll
    amount = f"({amount})*{written.times}" if written.times > 1 else amount
    return damage_dice, amount, bool(written.dice)


def _located(scene: GameScene, target: GurpsCharacter, typed: str, kind: str) -> Location | None:
    if typed == RANDOM:
        return random_location(scene, target, target)
    return aimed_location(scene.book, target, typed, kind, beam=kind == BURNING) if typed else None


def damage(scene: GameScene, request: Damage) -> None:
    kind, where = one_line(request.kind), ""
    if kind and request.targets:
        kind, where = _split_location(scene.book, kind, scene[request.targets[0]])
    damage_dice, amount, in_dice = _read_request(replace(request, kind=kind))
    if damage_dice.type in _UNARMOURED:
        refuse_unused(request, "That type of damage", "armour")
        if where:
            raise Refusal("That type of damage takes no hit location. Leave it out.")
    if damage_dice.divisor and not request.armour:
        scene.tell("Armour did not count, so neither did the divisor. For both, add armour:True.")
    for who in request.targets:
        target = scene[who]
        stats = stats_of(scene.book, target.build)
        if is_dead(target, stats):
            scene.upkeep(target, "{} is already dead.", target)
            continue
        held = held_by(scene, target) if target.hidden else []
        with scene.events.outcome(secret=target.hidden) as outcome:
            total = scene.amount(target, "damage", amount)
            if damage_dice.type == "wounds":
                add_wounds(scene, target, total, dealt=Dealt(total * stats.pr, "injury"))
                result: Arg = secret_if(target.npc, plural(total, "wound"))
            elif damage_dice.type == "qp":
                scene.put(
                    target := replace(target, qp_spent=min(target.qp_spent + total, stats.qp))
                )
                left = f"drained to {qp_left(target, stats)}/{stats.qp} QP"
                result = secret_if(target.npc, left, "drained")
            else:
                if in_dice:
                    total = basic_damage(total, damage_dice.type)
                divisor = damage_dice.divisor if request.armour else ""
                kind = damage_dice.type
                place = _located(scene, target, where, kind)
                # Burning that a GM puts in the vitals or an eye can only be a beam's.
                harm = take_damage(
                    scene,
                    target,
                    total,
                    kind,
                    divisor,
                    armour=request.armour,
                    place=place,
                    beam=kind == BURNING,
                )
                result = harm_words(scene, target, [harm], where=bool(where))
        deed = Text("is hit {}", result) if where else joined(["is hit", result], ": ")
        outcome.lead(HealthReport(target, deed, state=turns.condition(scene, scene[who])))
        # The line about letting go was part of the hidden NPC's secret outcome.
        for freed in (c for c in held if not scene[c.id].held_by):
            announce_freed(scene, freed)


def basic_damage(total: int, kind: str) -> int:
    """The rolled damage, raised to its minimum: 0 for crushing and 1 for any other type."""
    return max(total, 0 if kind == CRUSHING else 1)
