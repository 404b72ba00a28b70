"""`/damage`, and how a hit's damage becomes injury."""

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.events.kinds import HealthReport
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage
from rules.core.text.names import LONGEST_NAME, fold, one_line
from rules.core.text.render import Arg, face_list, joined, plural, rolled, secret_if
from rules.errors import Refusal
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.stats import fp_left, is_dead, qp_left, stats_of
from rules.gurps.health.armour import dr_after_divisor
from rules.gurps.health.damage_dice import (
    CRUSHING,
    DAMAGE_TYPES,
    FATIGUE,
    IMPALING,
    DamageDice,
    damage_type,
    read_damage,
)
from rules.gurps.health.wounds import add_wounds

_UNARMOURED = ("wounds", "qp")


def roll_damage(
    scene: GameScene,
    attacker: GurpsCharacter,
    target: GurpsCharacter,
    damage_dice: DamageDice,
    extra: int = 0,
) -> tuple[int, Arg]:
    """Roll a hit's damage and apply it. Returns the basic damage, and the result in words."""
    if attacker.effects:
        extra += effect_bonus(attacker, "damage")
    faces = scene.dice(attacker, "damage", damage_dice.dice, 6)
    total = (sum(faces) + damage_dice.adds) * damage_dice.times + extra
    basic = basic_damage(total, damage_dice.type)
    working = f"{damage_dice.roll} {face_list(faces)}" if faces else damage_dice.roll
    if extra:
        working += f" {extra:+}"
    if basic != total:
        working += f", at least {basic}"
    kind = (
        f"{damage_dice.type} {damage_dice.remark}"
        if damage_dice.remark and not attacker.npc
        else damage_dice.type
    )
    scene.detail("Damage, {} {}", kind, rolled(working, basic, secret=attacker.npc))
    return basic, take_damage(scene, target, basic, damage_dice.type, damage_dice.divisor)


def take_damage(
    scene: GameScene,
    target: GurpsCharacter,
    basic: int,
    kind: str,
    divisor: str = "",
    *,
    armour: bool = True,
) -> Arg:
    """Apply basic damage through DR. Returns the result in words, such as `6 injury, Wounded`."""
    target = scene[target.id]
    stats = stats_of(scene.book, target.build)
    dr = stats.dr(kind) if armour else 0
    if armour and target.effects:
        dr = max(dr + effect_bonus(target, "DR"), 0)
    dr = dr_after_divisor(dr, divisor)
    injury = injury_from(basic - dr, kind)
    if kind not in DAMAGE_TYPES:
        scene.detail("“{}” is not a known damage type, so it counts ×1.", kind)
    working = f"{basic} - {dr} DR" if dr else ""
    if divisor and dr:
        working += f" after ({divisor})"
    if injury and multiplier_in_halves(kind) != 2:
        working = f"{f'({working})' if dr else basic} ×{multiplier_in_halves(kind) / 2:g}"
    if injury and kind != FATIGUE:
        count, carried = divmod(target.carried_injury + injury, stats.pr)
        after = add_wounds(
            scene, replace(target, carried_injury=carried), count + (kind == IMPALING), working
        )
        taken = secret_if(target.npc, f"{injury} injury")
        return joined([taken, "impaled" * (kind == IMPALING), after], ", ")
    if injury:
        scene.put(target := replace(target, fp_lost=min(target.fp_lost + injury, stats.fp)))
    left = f"now {fp_left(target, stats)}/{stats.fp} FP" if injury else ""
    if working or left:
        scene.detail("{}", secret_if(target.npc, joined([working, left])))
    return secret_if(target.npc, f"{injury} fatigue", "tired") if injury else "no harm"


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
        raise Refusal(f"“{typed}” is not a type of damage. Choose {kinds} or QP.")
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


def damage(scene: GameScene, request: Damage) -> None:
    damage_dice, amount, in_dice = _read_request(request)
    if damage_dice.type in _UNARMOURED:
        refuse_unused(request, "That type of damage", "armour")
    if damage_dice.divisor and not request.armour:
        scene.tell("Armour did not count, so neither did the divisor. For both, add armour:True.")
    for who in request.targets:
        target = scene[who]
        stats = stats_of(scene.book, target.build)
        if is_dead(target, stats):
            scene.note(target, "{} is already dead.", target)
            continue
        with scene.events.outcome(secret=target.hidden) as outcome:
            total = scene.amount(target, "damage", amount)
            if damage_dice.type == "wounds":
                taken = secret_if(target.npc, plural(total, "wound"))
                result: Arg = joined([taken, add_wounds(scene, target, total)], ", ")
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
                result = take_damage(
                    scene, target, total, damage_dice.type, divisor, armour=request.armour
                )
        outcome.lead(HealthReport(target, "", result))


def basic_damage(total: int, kind: str) -> int:
    """The rolled damage, raised to its minimum: 0 for crushing and 1 for any other type."""
    return max(total, 0 if kind == CRUSHING else 1)


def multiplier_in_halves(kind: str) -> int:
    """Twice a damage type's wounding multiplier, so that it is a whole number."""
    return DAMAGE_TYPES[kind][1] if kind in DAMAGE_TYPES else 2


def injury_from(through: int, kind: str) -> int:
    """The injury done by the damage that got through DR."""
    return max(through * multiplier_in_halves(kind) // 2, 1) if through > 0 else 0
