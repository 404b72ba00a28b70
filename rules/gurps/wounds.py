"""Injury, wounds, knock-out rolls and death."""

from msgspec.structs import replace

from rules.core.character.effects import effect_bonus
from rules.core.game import Condition
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage
from rules.core.text.names import LONGEST_NAME, fold, one_line
from rules.core.text.render import Arg, Text, face_list, joined, plural, rolled, secret_if
from rules.errors import Refusal
from rules.gurps import damage, rolls
from rules.gurps.book import Book
from rules.gurps.damage import FATIGUE, IMPALING, TYPES, Harm
from rules.gurps.figures import (
    Figures,
    figures,
    fp_left,
    is_dead,
    ko_modifier,
    qp_left,
    wound_penalty,
)
from rules.gurps.hero import WAKING_SECONDS, Build, Hero, Table

_UNARMOURED = ("wounds", "qp")


def health(hero: Hero, own: Figures) -> str:
    if is_dead(hero, own):
        return "Dead"
    if hero.unconscious:
        return "Unconscious"
    if hero.wounds:
        return "Badly wounded" if hero.wounds >= own.ko_levels[0] else "Wounded"
    return "Grazed" if hero.carried else "Unhurt"


def track(hero: Hero, own: Figures) -> str:
    words = f"{min(hero.wounds, own.wt)}/{own.wt} wounds"
    if is_dead(hero, own):
        return words
    if hero.carried:
        words += f", {hero.carried}/{own.pr} injury"
    penalty = wound_penalty(hero, own)
    return f"{words}, {penalty} to rolls" if penalty else words


def condition(book: Book, hero: Hero) -> Condition:
    own = figures(book, hero.build)
    dead, words, numbers = is_dead(hero, own), health(hero, own), track(hero, own)
    able = not (dead or hero.unconscious)
    if able and hero.stance.all_out_attack:
        words += ", no defence"
    elif able and hero.stance.all_out_defence:
        words += ", all-out defence"
    if hero.qp_spent and not dead:
        numbers += f", {qp_left(hero, own)}/{own.qp} QP"
    if hero.fp_lost and not dead:
        numbers += f", {fp_left(hero, own)}/{own.fp} FP"
    return Condition(words, numbers, able, dead)


def fitted(hero: Hero, book: Book, build: Build) -> Hero:
    """With a new build. Only a blow may kill or wound, so a lower WT or PR must not."""
    own = figures(book, build)
    if is_dead(hero, figures(book, hero.build)):
        return replace(hero, build=build, dead=True, wounds=min(hero.wounds, own.wt))
    if hero.wounds >= own.wt:
        raise Refusal(
            f"That would leave {hero.name} dead of their wounds, as WT would fall to {own.wt}. "
            "Heal them first, or have a GM lower their wounds with /character set."
        )
    return replace(hero, build=build, carried=min(hero.carried, own.pr - 1))


def deal(scene: Table, attacker: Hero, target: Hero, harm: Harm, extra: int = 0) -> Arg:
    """Roll a hit's damage and apply it. Like `hurt`, it returns the result for a headline."""
    if attacker.effects:
        extra += effect_bonus(attacker, "damage")
    faces = scene.dice(attacker, "damage", harm.dice, 6)
    total = (sum(faces) + harm.adds) * harm.times + extra
    basic = damage.basic_damage(total, harm.type)
    working = f"{harm.roll} {face_list(faces)}" if faces else harm.roll
    if extra:
        working += f" {extra:+}"
    if basic != total:
        working += f", at least {basic}"
    kind = f"{harm.type} {harm.remark}" if harm.remark and not attacker.npc else harm.type
    scene.detail("Damage, {} {}", kind, rolled(working, basic, secret=attacker.npc))
    return hurt(scene, target, basic, harm.type, harm.divisor)


def hurt(
    scene: Table, target: Hero, basic: int, kind: str, divisor: str = "", *, armour: bool = True
) -> Arg:
    """Show the working, and return the result for a headline: `6 injury, Wounded`."""
    target = scene[target.id]
    own = figures(scene.book, target.build)
    dr = own.dr(kind) if armour else 0
    if armour and target.effects:
        dr = max(dr + effect_bonus(target, "DR"), 0)
    dr = damage.divided(dr, divisor)
    injury = damage.injury_from(basic - dr, kind)
    if kind not in TYPES:
        scene.detail("“{}” is not a known damage type, so it counts ×1.", kind)
    working = f"{basic} - {dr} DR" if dr else ""
    if divisor and dr:
        working += f" after ({divisor})"
    if injury and damage.halves(kind) != 2:
        working = f"{f'({working})' if dr else basic} ×{damage.halves(kind) / 2:g}"
    if injury and kind != FATIGUE:
        count, carried = divmod(target.carried + injury, own.pr)
        after = _wound(scene, replace(target, carried=carried), count + (kind == IMPALING), working)
        taken = secret_if(target.npc, f"{injury} injury")
        return joined([taken, "impaled" * (kind == IMPALING), after], ", ")
    if injury:
        scene.put(target := replace(target, fp_lost=min(target.fp_lost + injury, own.fp)))
    left = f"now {fp_left(target, own)}/{own.fp} FP" if injury else ""
    if working or left:
        scene.detail("{}", secret_if(target.npc, joined([working, left])))
    return secret_if(target.npc, f"{injury} fatigue", "tired") if injury else "no harm"


def _wound(scene: Table, hero: Hero, count: int, working: str = "") -> Arg:
    """Add wounds and make any knock-out rolls. Returns their health in words."""
    own, before = figures(scene.book, hero.build), hero.wounds
    wounds = min(before + count, own.wt)
    hero = replace(hero, wounds=wounds, tended=False, rested=0)
    if wounds == own.wt:
        hero = replace(hero, dead=True, carried=0, unconscious=0)
    now = f"{working} · now {track(hero, own)}" if working else f"Now {track(hero, own)}"
    scene.detail("{}", secret_if(hero.npc, now))
    for level in own.ko_levels:
        if before < level <= wounds and not (hero.dead or hero.unconscious):
            effects = rolls.hindrances(scene.book, hero, "", wounds=False)
            terms = [("wounds", ko_modifier(wounds, own)), *effects]
            test = rolls.Test("HT", hero.build.ht, terms, always=True, base="HT")
            result = rolls.roll(scene, hero, "knock-out", test)
            rolls.show(scene, hero, test, result, "Knock-out")
            if not result.success:
                hero = replace(hero, unconscious=WAKING_SECONDS)
    scene.put(hero)
    words = health(hero, own)
    return Text("**{}**", words) if hero.dead or hero.unconscious else words


def _read_kind(typed: str) -> Harm:
    """A damage type with any divisor, `(2) pi`, or else wounds, QP or FP."""
    short, colon, long = typed.partition(":")
    # Discord may send a suggestion's label, such as `cut: cutting`.
    labelled = colon and damage.damage_type(short) == damage.damage_type(long)
    plain = "wounds" if fold(typed) in ("wound", "whole wounds") else short if labelled else typed
    harm = damage.read_harm(f"0 {plain}")
    if (
        harm is None
        or harm.roll != "0"
        or harm.remark
        or harm.type not in (*TYPES, *_UNARMOURED, "fp")
    ):
        kinds = ", ".join([*TYPES, "wounds"])
        raise Refusal(f"“{typed}” is not a type of damage. Choose {kinds} or QP.")
    return harm._replace(type=FATIGUE) if harm.type == "fp" else harm


def _read_damage(request: Damage) -> tuple[Harm, str, bool]:
    """The kind, the amount for the dice engine, and whether GURPS dice were written."""
    typed = one_line(request.kind)[:LONGEST_NAME]
    harm, written = _read_kind(typed), damage.read_harm(request.amount)
    # Damage as a sheet has it, `2d+1 cut`. Any other words are the dice engine's to read.
    if not written or written.base or written.type not in TYPES:
        return harm, request.amount, bool(written and written.dice)
    if written.remark:
        raise Refusal(f"“{written.remark}” would change nothing. Write it like 2d+1 cut.")
    kinds = {harm.type, written.type} - {damage.CRUSHING}
    divisors = {harm.divisor, written.divisor} - {""}
    if len(kinds) > 1 or len(divisors) > 1:
        raise Refusal("The amount and the type disagree. Give the type only once.")
    harm = Harm(0, divisor=min(divisors, default=""), type=min(kinds, default=damage.CRUSHING))
    amount = written._replace(times=1).roll
    amount = f"({amount})*{written.times}" if written.times > 1 else amount
    return harm, amount, bool(written.dice)


def apply_damage(scene: Table, request: Damage) -> None:
    harm, amount, in_dice = _read_damage(request)
    if harm.type in _UNARMOURED:
        refuse_unused(request, "That type of damage", "armour")
    if harm.divisor and not request.armour:
        scene.tell("Armour did not count, so neither did the divisor. For both, add armour:True.")
    for who in request.targets:
        first, target = len(scene.events), scene[who]
        own = figures(scene.book, target.build)
        if is_dead(target, own):
            scene.note(target, "{} is already dead.", target)
            continue
        total = scene.amount(target, "damage", amount)
        if harm.type == "wounds":
            taken = secret_if(target.npc, plural(total, "wound"))
            result: Arg = joined([taken, _wound(scene, target, total)], ", ")
        elif harm.type == "qp":
            scene.put(target := replace(target, qp_spent=min(target.qp_spent + total, own.qp)))
            left = f"drained to {qp_left(target, own)}/{own.qp} QP"
            result = secret_if(target.npc, left, "drained")
        else:
            if in_dice:
                total = damage.basic_damage(total, harm.type)
            divisor = harm.divisor if request.armour else ""
            result = hurt(scene, target, total, harm.type, divisor, armour=request.armour)
        scene.lead(first, Text("{}: {}", target, result))
        if target.hidden:
            scene.keep_secret(first)
