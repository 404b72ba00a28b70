"""Falls, radiation and burst fuel tanks."""

from msgspec.structs import replace

from rules.core.character.effects import with_effect
from rules.core.character.model import Effect
from rules.core.text.render import Text, rolled, secret_if
from rules.errors import Refusal
from rules.imperium.catalogue.rows.values import Attribute
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import at_fatal_level, gifts, maximum, points_left
from rules.imperium.checks.modifiers import attribute_terms
from rules.imperium.checks.roll import percentile, roll_chance, roll_d6s, roll_dice
from rules.imperium.gear import inventory
from rules.imperium.health import injury
from rules.imperium.health.armour import Impact, worn_equipment
from rules.imperium.health.wounds import ENTANGLED, set_free
from rules.maths import half_up

IRRADIATED = "Radiation"
BROKEN_BONE = "Broken bone"
HIGHEST_FALL = 3000
_PHYSICAL: tuple[Attribute, ...] = ("Str", "Dex", "Agl")


def safe_height(scene: GameScene, victim: ImperiumCharacter) -> int:
    body = maximum(victim, "Body")
    catlike = (body * (ability.safe_fall_per_body or 0) for _, ability in gifts(scene.book, victim))
    return max([half_up(body, 3), *catlike])


def fall(scene: GameScene, victim: ImperiumCharacter, metres: int) -> None:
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
    with scene.events.caused(None, "a fall"):
        injury.take_and_report(scene, victim, points, injury.PLAIN_IMPACT, "falling damage")
    if not percentile(
        scene, victim, "Bone roll", [*agility, ("height", -10 * (excess // 3))]
    ).success:
        scene.put(with_effect(scene[victim.id], Effect(BROKEN_BONE)))
        scene.note(victim, "{} breaks a bone. The GM says which.", victim)


def start_exposure(scene: GameScene, victim: ImperiumCharacter, rads: int) -> None:
    rads -= sum(row.screens_rads for row in worn_equipment(scene.book, victim))
    if rads < 2 * maximum(victim, "Body"):
        scene.note(victim, "{} takes no harm from the radiation.", victim)
        return
    sickness: dict[str, int] = {name: -half_up(victim.attributes[name], 4) for name in _PHYSICAL}
    scene.put(with_effect(victim, Effect(IRRADIATED, sickness)))
    if scene.fighting(victim):
        scene.note(victim, "{} sickens, and will worsen each Round while Radiation lasts.", victim)
    else:
        take_radiation(scene, scene[victim.id])


def is_irradiated(victim: ImperiumCharacter) -> bool:
    """A GM's label of the same name lacks the sickness, and does not count."""
    return any(
        effect.name == IRRADIATED and effect.modifiers.keys() >= set(_PHYSICAL)
        for effect in victim.effects
    )


def take_radiation(scene: GameScene, victim: ImperiumCharacter) -> None:
    """Take one more Round of radiation, which does a D6 more each Round."""
    if at_fatal_level(victim, "Con"):
        return
    rounds = victim.exposure + 1
    points = roll_d6s(scene, victim, "Radiation", rounds)
    lasting_con_loss = victim.lasting_con_loss or roll_chance(
        scene, victim, "Lasting Con loss", 5 * rounds
    )
    scene.put(replace(victim, exposure=rounds, lasting_con_loss=lasting_con_loss))
    with scene.events.caused(None, "radiation"):
        injury.take_and_report(scene, victim, points, None, "radiation damage")
    if lasting_con_loss and not victim.lasting_con_loss:
        scene.note(victim, "{} may lose Con for good when the exposure ends.", victim)


def effect_ended(scene: GameScene, victim: ImperiumCharacter, effect: Effect) -> None:
    if effect.name == IRRADIATED:
        end_exposure(scene, victim)
    elif effect.name == ENTANGLED.name:
        scene.put(set_free(victim))


def end_exposure(scene: GameScene, victim: ImperiumCharacter) -> None:
    """End an exposure to radiation. If the loss is lasting, Con becomes what is left plus 2D10."""
    scene.put(healed := replace(victim, exposure=0, lasting_con_loss=False))
    if not victim.lasting_con_loss or at_fatal_level(victim, "Con"):
        return
    now, old = points_left(victim, "Con"), victim.attributes["Con"]
    new = max(min(now + roll_dice(scene, victim, "Most Con that can heal", "2D10"), old), 1)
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


def hit_fuel_tank(scene: GameScene, victim: ImperiumCharacter, points: int) -> None:
    for at, item, weapon in inventory.weapons(scene.book, victim):
        if tank := weapon.tank:
            wear = item.wear + max(points - tank.av, 0)
            if wear < tank.body:
                scene.put(inventory.change_item(victim, at, wear=wear))
                scene.note(victim, "{}'s fuel tank holds.", victim)
                return
            scene.put(inventory.take(victim, at, 1))
            blast = roll_dice(scene, victim, "Blast", tank.damage)
            scene.say(
                "{}'s fuel tank bursts: **{}** damage within {} m.", victim, blast, tank.radius
            )
            injury.take_and_report(scene, victim, blast, Impact(fire=True), "fire damage")
            return
    raise Refusal(f"{victim.name} carries no weapon with a fuel tank.")
