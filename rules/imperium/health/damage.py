"""`/damage`, and rolling and dealing the damage of a hit."""

from rules.core.character.effects import effect_bonus
from rules.core.events.facts import Dealt
from rules.core.events.kinds import Health, HealthReport
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage
from rules.core.text.names import Names
from rules.core.text.render import rolled
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.values import formula
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import damage_bonus
from rules.imperium.checks.roll import Roll, roll_code
from rules.imperium.combat.attack_forms import AttackForm, is_martial_artist, natural_attack_dice
from rules.imperium.combat.strike_roll import HEAD, Strike
from rules.imperium.health import bleeding, injury
from rules.imperium.health.armour import Impact, hardest_av
from rules.imperium.health.hazards import fall, hit_fuel_tank, start_exposure
from rules.maths import half_up

DAMAGE_KINDS = {
    "physical": "Body, then Con",
    "stun": "Res, then Con",
    "mental": "Res, then MS",
    "fall": "the amount is metres",
    "radiation": "the amount is rads",
    "bleeding": "opens a wound of that much a Round",
    "fire": "wears plastic faster",
    "acid": "Body, then Con",
    "poison": "never stopped by armour",
    "beam": "meets a reflective coating",
    "head": "meets the helmet",
    "tank": "to a flame thrower's fuel",
}
_KINDS = Names("type of damage", ((kind, kind) for kind in DAMAGE_KINDS))

NATURAL_MOST_AV, MARTIAL_MOST_AV = 5, 7
POINT_BLANK_FACTOR, POINT_BLANK_PIERCING = 120, 20


def damage(scene: GameScene, request: Damage) -> None:
    """`/damage`: damage of any kind that the GM deals directly."""
    kind = _KINDS.find(request.kind or "physical")
    if not request.targets:
        raise Refusal("Say who takes the damage.")
    if kind in ("fall", "radiation", "tank", "bleeding", "mental", "poison"):
        refuse_unused(request, f"{kind.capitalize()} damage", "armour")
    with scene.events.secret(scene.all_hidden(request)):
        amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        with scene.events.secret(scene[who].hidden):
            _suffer(scene, scene[who], kind, amount, armour=request.armour)


def _suffer(
    scene: GameScene, victim: ImperiumCharacter, kind: str, amount: int, *, armour: bool
) -> None:
    impact = Impact(head=kind == "head", beam=kind == "beam", fire=kind == "fire")
    match kind:
        case "fall":
            fall(scene, victim, amount)
        case "radiation":
            start_exposure(scene, victim, amount)
        case "tank":
            hit_fuel_tank(scene, victim, amount)
        case "bleeding":
            if not 1 <= amount <= 100:
                raise Refusal("A wound bleeds from 1 to 100 points a Round.")
            bleeding.open_wound(scene, victim, amount)
            state = injury.state_of(scene, victim)
            again = HealthReport(victim, "takes another wound", state=state)
            scene.record(again if victim.wounds else Health(victim, state))
        case "mental":
            shaken = injury.lose_with_overflow(victim, amount, "Res", "MS")
            scene.put(shaken, Dealt(amount, "mental damage"))
            injury.report_damage(scene, victim, amount, "mental damage")
        case "stun":
            points = injury.through_armour(scene, victim, amount) if armour else amount
            injury.take_damage(scene, victim, points, stun=True)
            injury.report_damage(scene, victim, points, "stun damage")
        case _:
            armoured = (armour or kind == "head") and kind != "poison"
            cause = kind if kind in ("fire", "acid", "poison") else ""
            noun = f"{cause} damage".lstrip()
            with scene.events.caused(None, cause):
                injury.take_and_report(scene, victim, amount, impact if armoured else None, noun)


def natural_weapon_pierces(
    scene: GameScene, attacker: ImperiumCharacter, strike: Strike, target: ImperiumCharacter
) -> bool:
    """Whether a natural weapon adds its dice against the hardest armour in its way."""
    if strike.form.natural_attack is None:
        return False
    av = hardest_av(scene.book, target, head=HEAD in strike.named.words)
    return av <= NATURAL_MOST_AV or (
        av <= MARTIAL_MOST_AV and is_martial_artist(scene.book, attacker)
    )


def _damage_dice(book: Book, form: AttackForm, natural: bool) -> list[tuple[str, int]]:
    """The dice codes of a hit, each with its multiplier in hundredths."""
    weapon, load = form.weapon, form.load
    factor = 100 * form.multiple
    for upgrade in form.upgrades:
        factor = half_up(factor * upgrade.damage_factor, 100)
    own = load.damage if load and (load.damage or load.only_lingers) else weapon.damage
    dice = [(own, factor)]
    if load:
        dice.append((load.extra_damage, 100))
    if form.grenade:
        dice.append((form.grenade.damage, 100 * (weapon.grenades or 1)))
    if form.talons:
        dice.append((form.talons.damage, 100))
    if natural and form.natural_attack:
        dice.append((natural_attack_dice(book, form.natural_attack), 100))
    return [(code, times) for code, times in dice if code]


def added_damage_bonus(
    book: Book, attacker: ImperiumCharacter, form: AttackForm, dice: list[tuple[str, int]]
) -> int:
    load = form.load
    allowed = form.weapon.damage_bonus or any(upgrade.damage_bonus for upgrade in form.upgrades)
    if not (allowed or (load and load.damage_bonus)) or (load and load.only_lingers):
        return 0
    bonus = damage_bonus(book, attacker)
    if form.weapon.thrown:
        return min(bonus, sum(formula(code).highest * times for code, times in dice) // 100)
    return bonus


def damage_text(book: Book, attacker: ImperiumCharacter, form: AttackForm) -> str:
    """What an ordinary hit at short range rolls, such as `1D6 × 1.5 + 4`."""
    dice, load = _damage_dice(book, form, natural=True), form.load
    parts = [
        code if times == 100 else f"{_bracketed(code)} × {times / 100:g}" for code, times in dice
    ]
    points = (
        load.bonus if load else 0,
        added_damage_bonus(book, attacker, form, dice),
        effect_bonus(attacker, "damage"),
    )
    shown = " + ".join([*parts, *(str(n) for n in points if n)]).replace("+ -", "- ")
    if shown and load and load.factor != 100:
        return f"{_bracketed(shown)} × {load.factor / 100:g}"
    return shown


def _bracketed(terms: str) -> str:
    return f"({terms})" if "+" in terms or "-" in terms else terms


def _damage_factors(scene: GameScene, strike: Strike, roll: Roll | None) -> list[tuple[int, str]]:
    form, reach = strike.form, strike.range.band
    factors = [(form.load.factor, form.load.name)] if form.load else []
    if roll and roll.critical:
        factors.append((200, "super critical") if roll.face == 1 else (150, "critical"))
    if reach == "point_blank":
        factors.append((POINT_BLANK_FACTOR, "point blank"))
    elif form.weapon.drop_off and not (form.load and form.load.explosive):
        factors.append((scene.book.damage_kept(reach), "drop-off"))
    return [factor for factor in factors if factor[0] != 100]


def roll_damage(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    roll: Roll | None,
    *,
    natural: bool = False,
    shots: int = 1,
) -> int:
    """Roll a hit's damage: add dice and bonuses, multiply by every factor, and round once."""
    form = strike.form
    dice, hundredths = _damage_dice(scene.book, form, natural), 0
    working = []
    for code, times in dice * shots:
        total, shown = roll_code(scene, attacker, "damage", code)
        hundredths += total * times
        working.append(shown if times == 100 else f"{shown} × {times / 100:g}")
    if shots > 2 and working:
        working = [f"{shots} shots of {' + '.join(code for code, _ in dice)} ({hundredths // 100})"]
    for points, what in (
        (form.points, "chosen"),
        (form.load.bonus * shots if form.load else 0, "load"),
        (added_damage_bonus(scene.book, attacker, form, dice), "bonus"),
        (effect_bonus(attacker, "damage") if attacker.effects else 0, "effects"),
    ):
        if points:
            hundredths += 100 * points
            working.append(f"{points} {what}")
    if not working:
        return 0
    shown, divisor = " + ".join(working), 100
    if factors := _damage_factors(scene, strike, roll):
        shown = f"({shown})" if len(working) > 1 else shown
        for factor, what in factors:
            hundredths, divisor = hundredths * factor, divisor * 100
            shown += f" × {factor / 100:g} {what}"
    damage = max(half_up(hundredths, divisor), 0)
    scene.detail("Damage {}", rolled(shown, damage, secret=attacker.npc))
    return damage


def deal_damage(scene: GameScene, strike: Strike, target: ImperiumCharacter, damage: int) -> int:
    """Pass the damage through armour and take it. Returns what got through."""
    form = strike.form
    close = POINT_BLANK_PIERCING if strike.range.band == "point_blank" else 0
    impact = Impact(
        piercing=close + (form.load.ignores_av if form.load else 0),
        shredding=(form.grenade or form.weapon).ignores_av,
        head=HEAD in strike.named.words,
        beam=form.weapon.beam,
    )
    through = injury.through_armour(scene, target, damage, impact)
    injury.take_damage(scene, target, through, stun=form.stuns)
    return through
