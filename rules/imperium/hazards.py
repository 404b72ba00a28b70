"""`/damage`: blows that the GM deals, falls, radiation and burst fuel tanks."""

from msgspec.structs import replace

from rules.core.character.effects import with_effect
from rules.core.character.model import Effect
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Damage
from rules.core.text.names import Names
from rules.core.text.render import Text, rolled, secret_if
from rules.errors import Refusal
from rules.imperium import harm, inventory
from rules.imperium.armour import Impact, worn_equipment
from rules.imperium.figures import broken, gifts, left, maximum
from rules.imperium.modifiers import attribute_terms
from rules.imperium.rolls import Stage, happens, percentile, roll_d6s, roll_dice
from rules.imperium.rows.values import Attribute
from rules.imperium.trooper import Trooper
from rules.maths import half_up

KINDS = {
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
_KINDS = Names("type of damage", ((kind, kind) for kind in KINDS))
IRRADIATED = "Radiation"
HIGHEST_FALL = 3000
_PHYSICAL: tuple[Attribute, ...] = ("Str", "Dex", "Agl")


def damage(scene: Stage, request: Damage) -> None:
    kind = _KINDS.find(request.kind or "physical")
    if not request.targets:
        raise Refusal("Say who takes the damage.")
    if kind in ("fall", "radiation", "tank", "bleeding", "mental", "poison"):
        refuse_unused(request, f"{kind.capitalize()} damage", "armour")
    amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        victim = scene[who]
        impact = Impact(head=kind == "head", beam=kind == "beam", fire=kind == "fire")
        match kind:
            case "fall":
                fall(scene, victim, amount)
            case "radiation":
                _expose(scene, victim, amount)
            case "tank":
                _hit_tank(scene, victim, amount)
            case "bleeding":
                if not 1 <= amount <= 100:
                    raise Refusal("A wound bleeds from 1 to 100 points a Round.")
                harm.open_wound(scene, victim, amount)
                scene.note(victim, "{}: {}", victim, harm.state_of(scene, victim))
            case "mental":
                scene.put(harm.drain(victim, amount, "Res", "MS"))
                harm.report(scene, victim, amount, "mental damage")
            case "stun":
                points = harm.through_armour(scene, victim, amount) if request.armour else amount
                harm.wound(scene, victim, points, stun=True)
                harm.report(scene, victim, points, "stun damage")
            case _:
                armoured = (request.armour or kind == "head") and kind != "poison"
                cause = f"{kind} damage" if kind in ("fire", "acid", "poison") else "damage"
                harm.suffer(scene, victim, amount, impact if armoured else None, cause)


def safe_height(scene: Stage, victim: Trooper) -> int:
    body = maximum(victim, "Body")
    catlike = (body * (ability.safe_fall_per_body or 0) for _, ability in gifts(scene.book, victim))
    return max([half_up(body, 3), *catlike])


def fall(scene: Stage, victim: Trooper, metres: int) -> None:
    if metres > HIGHEST_FALL:
        raise Refusal(f"A fall can be at most {HIGHEST_FALL:,} metres.")
    excess = metres - safe_height(scene, victim)
    scene.note(victim, "{} falls {} m{}.", victim, metres, "" if excess > 0 else ", and is unhurt")
    if excess <= 0:
        return
    agility = attribute_terms(scene.book, victim, "Agl")
    points = roll_d6s(scene, victim, "Fall", max(metres // 3, 1))
    if percentile(scene, victim, "Landing", agility).success:
        whole, points = points, half_up(points * 3, 4)
        scene.detail("Softened {}", rolled(f"{whole} × 0.75", points))
    harm.suffer(scene, victim, points, harm.PLAIN, "falling damage")
    if not percentile(
        scene, victim, "Bone roll", [*agility, ("height", -10 * (excess // 3))]
    ).success:
        scene.put(with_effect(scene[victim.id], Effect("Broken bone")))
        scene.note(victim, "{} breaks a bone. The GM says which.", victim)


def _expose(scene: Stage, victim: Trooper, rads: int) -> None:
    rads -= sum(row.screens_rads for row in worn_equipment(scene.book, victim))
    if rads < 2 * maximum(victim, "Body"):
        scene.note(victim, "{} takes no harm from the radiation.", victim)
        return
    sickness: dict[str, int] = {name: -half_up(victim.attributes[name], 4) for name in _PHYSICAL}
    scene.put(with_effect(victim, Effect(IRRADIATED, sickness)))
    if scene.fighting(victim):
        scene.note(victim, "{} sickens, and will worsen each Round while Radiation lasts.", victim)
    else:
        irradiate(scene, scene[victim.id])


def irradiated(victim: Trooper) -> bool:
    return any(effect.name == IRRADIATED for effect in victim.effects)


def irradiate(scene: Stage, victim: Trooper) -> None:
    """One more Round of exposure."""
    if broken(victim, "Con"):
        return
    rounds = victim.exposure + 1
    points = roll_d6s(scene, victim, "Radiation", rounds)
    scarred = victim.scarred or happens(scene, victim, "Lasting Con loss", 5 * rounds)
    scene.put(replace(victim, exposure=rounds, scarred=scarred))
    harm.suffer(scene, victim, points, None, "radiation damage")


def effect_ended(scene: Stage, victim: Trooper, effect: Effect) -> None:
    if effect.name == IRRADIATED:
        end_exposure(scene, victim)
    elif effect.name == harm.ENTANGLED.name:
        scene.put(harm.set_free(victim))


def end_exposure(scene: Stage, victim: Trooper) -> None:
    """If the loss is lasting, Con stays where it is now, plus 2D10."""
    scene.put(healed := replace(victim, exposure=0, scarred=False))
    if not victim.scarred or broken(victim, "Con"):
        return
    now, old = left(victim, "Con"), victim.attributes["Con"]
    new = max(min(now + roll_dice(scene, victim, "Con regained", "2D10"), old), 1)
    lost = {**victim.lost, "Con": new - now}
    scene.put(
        replace(
            healed,
            attributes={**victim.attributes, "Con": new},
            lost={pool: points for pool, points in lost.items() if points > 0},
        )
    )
    if new < old:
        figure = secret_if(victim.npc, Text(": {} from now on", new))
        scene.note(victim, "{} has lost Con for good{}.", victim, figure)


def _hit_tank(scene: Stage, victim: Trooper, points: int) -> None:
    for at, item, weapon in inventory.weapons(scene.book, victim):
        if tank := weapon.tank:
            wear = item.wear + max(points - tank.av, 0)
            if wear < tank.body:
                scene.put(inventory.change(victim, at, wear=wear))
                scene.note(victim, "{}'s fuel tank holds.", victim)
                return
            scene.put(inventory.take(victim, at, 1))
            blast = roll_dice(scene, victim, "Blast", tank.damage)
            scene.say(
                "{}'s fuel tank bursts: **{}** damage within {} m.", victim, blast, tank.radius
            )
            harm.suffer(scene, victim, blast, Impact(fire=True), "fire damage")
            return
    raise Refusal(f"{victim.name} carries no weapon with a fuel tank.")
