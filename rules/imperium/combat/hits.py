"""Rolling a declared strike at its targets or over an area, and reporting what it did."""

from rules.core.combat.turns import starting_now
from rules.core.events.kinds import Attempt, Caught, Defended, Hit, Missed
from rules.core.map import distances
from rules.core.text.render import Arg, Text, joined, rolled, secret_if
from rules.imperium.character.model import (
    GameScene,
    ImperiumCharacter,
)
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.modifiers import attribute_terms, has_situation
from rules.imperium.checks.roll import Roll, percentile, roll_chance
from rules.imperium.combat import strike_roll
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.defence import roll_dodge
from rules.imperium.combat.strike_roll import Strike
from rules.imperium.gear import inventory
from rules.imperium.health import hit_effects, injury, ongoing_damage
from rules.imperium.health.armour import is_masked
from rules.imperium.health.damage import deal_damage, natural_weapon_pierces, roll_damage
from rules.imperium.health.wounds import set_free
from rules.maths import half_up


def _how(strike: Strike) -> str:
    """What follows the weapon's name, such as ` (setting 2) at 30 m`."""
    form, words = strike.form, ""
    if form.weapon.settings or form.weapon.per_kg:
        words = f" (setting {form.multiple})" if form.weapon.settings else f" ({form.multiple} kg)"
    return words if form.weapon.melee or form.points else f"{words} at {strike.range.words}"


def resolve_strike(
    scene: GameScene, attacker: ImperiumCharacter, strike: Strike, targets: list[ImperiumCharacter]
) -> bool:
    """Roll to strike and deal the damage. Returns whether anyone was hit.

    A shotgun's targets share one roll, each with their own range and modifiers.
    """
    face, landed, told = 0, False, scene.events.kept
    first_range = strike.range
    for target in targets:
        roll, strike.range = None, strike.ranges.get(target.id, first_range)
        if target is not targets[0]:
            scene.tape.next_part()
        with scene.events.outcome() as outcome:
            rows = strike_roll.target_modifiers(scene, target, strike)
            if not (strike.form.weapon.melee and has_situation(scene.book, rows, "immobilised")):
                terms = strike_roll.strike_terms(scene, attacker, strike, target, rows)
                roll = percentile(scene, attacker, "Strike", terms, face)
                face = roll.face
            if roll and not roll.success:
                if told:
                    outcome.lead(Missed(attacker, target, strike.form.name, _how(strike)))
            elif "cut line" in strike.form.mode.flags:
                _cut_line(scene, attacker, strike, target)
            elif roll_dodge(scene, target, rows):
                if told:
                    outcome.lead(Defended(attacker, target, strike.form.name, _how(strike)))
            else:
                harm = _land(scene, attacker, strike, target, roll)
                if told:
                    outcome.lead(_hit(scene, attacker, strike, target, roll, *harm))
                landed = True
    if strike.form.weapon.returns and not landed:
        with scene.events.secret(attacker.hidden):
            _catch(scene, scene[attacker.id], strike.form)
    return landed


def _land(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter,
    roll: Roll | None,
) -> tuple[int, int]:
    """Deal a hit's damage and effects. Returns the damage, and how much got past armour."""
    form = strike.form
    natural = natural_weapon_pierces(scene, attacker, strike, target)
    if form.natural_attack and not natural:
        line = Text("{} cannot pierce that armour, so it adds no dice.", form.natural_attack.name)
        scene.detail("{}", secret_if(attacker.hidden, line))
    damage = roll_damage(scene, attacker, strike, roll, natural=natural)
    through = deal_damage(scene, strike, target, damage)
    if lingering := (form.load and form.load.lingering) or form.weapon.lingering:
        ongoing_damage.add_ongoing(
            scene, target, ongoing_damage.roll_ongoing(scene, attacker, lingering)
        )
    hit_effects.apply_hit_effects(scene, attacker, form, target, roll, through, natural=natural)
    return damage, through


def _hit(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter,
    roll: Roll | None,
    damage: int,
    through: int,
) -> Hit:
    form = strike.form
    luck = ("critical" if roll.face > 1 else "super critical") if roll and roll.critical else ""
    head = "to the head" * (strike_roll.HEAD in strike.named.words)
    outcome = joined([head, luck, _harm_text(form, target, damage, through)], ", ")
    return Hit(
        attacker,
        target,
        form.name,
        _how(strike),
        result=outcome,
        damage=damage,
        unit="stun" * form.stuns,
        after_armour=_after_armour(form, through),
        state=injury.state_of(scene, target),
    )


def _after_armour(form: AttackForm, through: int) -> dict[str, int]:
    return {"stun": through, "Res": 0, "damage": 0} if form.stuns else {"damage": through}


def _harm_text(form: AttackForm, target: ImperiumCharacter, damage: int, through: int) -> Arg:
    dealt = Text("**{}** {}", damage, "stun" if form.stuns else "damage") if damage else ""
    stopped = "all stopped" if damage and not through else ""
    past = secret_if(target.npc, f"{through} past armour") if 0 < through < damage else ""
    return joined([dealt, stopped, past], ", ")


def _cut_line(
    scene: GameScene, attacker: ImperiumCharacter, strike: Strike, target: ImperiumCharacter
) -> None:
    if strike.form.load and roll_chance(scene, attacker, "Cut", strike.form.load.cuts_line):
        scene.put(set_free(scene[target.id]))
        scene.say("{} cuts the line on {}.", attacker, target)
    else:
        scene.say("{} hits the line on {}, but it holds.", attacker, target)


def _catch(scene: GameScene, attacker: ImperiumCharacter, form: AttackForm) -> None:
    terms = attribute_terms(scene.book, attacker, "Dex")
    caught = percentile(scene, attacker, "Catch", terms).success
    if caught and form.at is not None:
        scene.put(
            inventory.change_item(
                attacker, form.at, on_ground=max(attacker.items[form.at].on_ground - 1, 0)
            )
        )
    scene.say("{} {} it as it returns.", attacker, "catches" if caught else "drops")


def radius_of(strike: Strike) -> int:
    form, weapon = strike.form, strike.form.weapon
    if weapon.settings and "underwater" in strike.surroundings:
        return form.multiple
    shell = form.grenade.radius * (weapon.grenades or 1) if form.grenade else 0
    return max(weapon.radius, shell, form.load.radius if form.load else 0)


def resolve_area(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    targets: list[ImperiumCharacter],
    shots: int,
) -> None:
    """Roll one strike at the area and one damage total, of which each target takes D100%."""
    form = strike.form
    with_it = secret_if(attacker.hidden, f" with {form.name}{_how(strike)}")
    terms = strike_roll.strike_terms(scene, attacker, strike, None, {})
    with scene.events.outcome() as outcome:
        if not percentile(scene, attacker, "Strike", terms).success:
            seen = [c for c in targets if not c.hidden and c.id != attacker.id]
            around = Text(" around {}", joined(seen, ", ")) if seen else ""
            line = Text("{} misses the area{}{}: nobody is harmed", attacker, around, with_it)
            outcome.lead(Attempt("missed", attacker, None, form.name, line))
            return
        total = roll_damage(scene, attacker, strike, None, shots=shots)
        afflictions = [
            row
            for row in (
                *form.weapon.afflictions,
                *(form.grenade.afflictions if form.grenade else ()),
            )
            if not strike.spoiled_by(row.useless_in)
        ]
        effects = [hit_effects.affliction_effect(scene, attacker, row) for row in afflictions]
        lingering = (form.load and form.load.lingering) or form.weapon.lingering
        burning = ongoing_damage.roll_ongoing(scene, attacker, lingering) if lingering else None
    radius, sweep = radius_of(strike), form.weapon.sweep
    size = f"a radius of {radius} m" if radius else f"a {sweep} m front" if sweep else "the area"
    damage = Text(": **{}** damage", total) if total else ""
    outcome.say("{} blankets {}{}{}", attacker, size, with_it, damage)
    if distances.on_map(scene):
        scene.note_unseen(targets)
    elif 0 < (strike.range.metres or 0) <= radius and all(c.id != attacker.id for c in targets):
        # Not as working, which a summary would leave out.
        near = Text(
            "-# {} is within the radius, but with no map it catches only those named.", attacker
        )
        scene.say("{}", secret_if(attacker.hidden, near))
    # A mask stops the gas, and its damage too unless a cannon's shell carried it.
    gas_alone = any(row.kind == "gas" for row in afflictions)
    gas_alone = gas_alone and not (form.grenade and form.weapon.damage)
    for target in targets:
        scene.tape.next_part()
        target = scene[target.id]
        if at_fatal_level(target, "Con"):
            continue
        rows = strike_roll.target_modifiers(scene, target, strike)
        masked = is_masked(scene.book, target)
        covered = any("cover" in scene.book.modifiers[name].points for name in rows)
        with scene.events.outcome(secret=target.hidden) as outcome:
            if masked and gas_alone:
                line = Text("{} is safe behind a mask.", target)
                outcome.lead(Attempt("defended", attacker, target, form.name, line))
            elif covered and roll_dodge(scene, target, rows):
                line = Text("{} ducks behind cover.", target)
                outcome.lead(Attempt("defended", attacker, target, form.name, line))
            else:
                share = _roll_share(scene, target, total)
                through = deal_damage(scene, strike, target, share)
                caught = [effect for effect in effects if not (masked and "gas" in effect.flags)]
                for effect in caught:
                    scene.put(
                        injury.with_longer_effect(
                            scene[target.id], starting_now(scene, target, effect)
                        )
                    )
                if burning:
                    ongoing_damage.add_ongoing(scene, target, burning)
                hit_effects.apply_hit_effects(scene, attacker, form, target, None, through)
                harm = _harm_text(form, target, share, through)
                harm = joined([harm, *(effect.name for effect in caught)], ", ")
                state = injury.state_of(scene, target)
                outcome.lead(
                    Caught(
                        attacker,
                        target,
                        form.name,
                        result=harm,
                        damage=share,
                        unit="stun" * form.stuns,
                        after_armour=_after_armour(form, through),
                        state=state,
                    )
                )


def _roll_share(scene: GameScene, target: ImperiumCharacter, total: int) -> int:
    if not total:
        return 0
    face = scene.die(target, "share", 100)
    share = half_up(total * face, 100)
    scene.detail("Share {}", rolled(f"D100 ({face})% of {total}", share))
    return share
