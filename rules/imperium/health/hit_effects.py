"""What a hit does besides damage: wounds, poison, entangling, throws and knockback."""

from msgspec.structs import replace

from rules.core.character.model import Effect
from rules.core.combat.turns import can_act
from rules.core.events.kinds import ActionLost
from rules.core.text.render import Text, secret_if
from rules.imperium.catalogue.rows.weapons import Affliction
from rules.imperium.character.model import GameScene, ImperiumCharacter, OngoingDamage
from rules.imperium.character.stats import at_fatal_level
from rules.imperium.checks.modifiers import attribute_terms
from rules.imperium.checks.roll import Roll, percentile, roll_chance, roll_dice
from rules.imperium.combat import rounds
from rules.imperium.combat.attack_forms import AttackForm, natural_attack_dice
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.gear import inventory
from rules.imperium.health import bleeding, holds, ongoing_damage
from rules.imperium.health.damage import added_damage_bonus
from rules.imperium.health.poison import inject_poison
from rules.imperium.health.wounds import KNOCKED_DOWN
from rules.imperium.options import KNOCKBACK

_AFFLICTIONS = {"smoke": "Smoke", "gas": "Tear gas", "blinded": "Blinded", "stunned": "Stunned"}


def apply_hit_effects(
    scene: GameScene,
    attacker: ImperiumCharacter,
    form: AttackForm,
    target: ImperiumCharacter,
    roll: Roll | None,
    through: int,
    *,
    natural: bool = False,
) -> None:
    if at_fatal_level(scene[target.id], "Con"):
        return
    load = form.load
    if through and not form.stuns and not (load and load.blunt):
        if roll and roll.critical:
            bleeding.open_wound(scene, target)
        if load and load.bleeds:
            bleeding.open_wound(scene, target, load.bleeds)
    if (
        through
        and natural
        and form.natural_attack
        and form.natural_attack.poison
        and not form.stuns
    ):
        inject_poison(scene, scene[attacker.id], form.natural_attack.poison, target)
    if natural and form.natural_attack and form.natural_attack.constricts and not form.manoeuvre:
        _hold_fast(
            scene, attacker, form, target, natural_attack_dice(scene.book, form.natural_attack)
        )
    elif form.weapon.entangle:
        _entangle(scene, attacker, form, scene[target.id], roll)
    if form.manoeuvre and form.manoeuvre.throws:
        rounds.skip_rounds(scene, target, 1)
        far = secret_if(attacker.npc, Text(" {} m", form.multiple))
        scene.record(ActionLost(target, "thrown"))
        scene.note(target, "{} is thrown{}, and loses next Round's attack.", target, far)
    if through and scene.is_on(KNOCKBACK) and can_act(scene, scene[target.id]):
        _knock_back(scene, scene[target.id], through)


def _entangle(
    scene: GameScene,
    attacker: ImperiumCharacter,
    form: AttackForm,
    target: ImperiumCharacter,
    roll: Roll | None,
) -> None:
    entangle = form.weapon.entangle
    assert entangle is not None
    at = inventory.held(target)
    disarms = "disarm" in form.mode.flags or not entangle.victim
    if disarms and (at is None or target.items[at].on_ground >= target.items[at].count):
        return
    chokes = not disarms and (
        entangle.strangles == "always"
        or (entangle.strangles == "super_critical" and roll is not None and roll.face == 1)
    )
    sure = entangle.chance == 100 or (chokes and entangle.strangles != "always")
    caught = sure or roll_chance(scene, attacker, "Entangle", entangle.chance)
    if not disarms or at is None:
        if caught:
            _hold_fast(scene, attacker, form, target, form.weapon.damage if chokes else None)
        return
    item, grip = target.items[at], attribute_terms(scene.book, target, "Str")
    if caught and not percentile(scene, target, "Grip", grip).success:
        on_ground = item.on_ground + bool(rounds.round_of(scene, target))
        scene.put(inventory.change_item(target, at, on_ground=on_ground, place=""))
        scene.say("{} loses hold of their {}.", target, item.name)
    elif "disarm" in form.mode.flags:
        scene.say("{} keeps hold of their {}.", target, item.name)


def _hold_fast(
    scene: GameScene,
    attacker: ImperiumCharacter,
    form: AttackForm,
    target: ImperiumCharacter,
    chokes: str | None,
) -> None:
    by = holds.NOBODY if form.weapon.leaves_hand else attacker.id
    scene.put(target := holds.entangled_by(scene[target.id], by))
    if chokes and not any(old.kind == "choking" and old.by == by for old in target.ongoing_damage):
        bonus = added_damage_bonus(scene.book, attacker, form, [(chokes, 100)])
        since = rounds.round_of(scene, target)
        ongoing_damage.add_ongoing(
            scene, target, OngoingDamage("choking", chokes, bonus=bonus, by=by, since=since)
        )
    if rounds.this_round(scene, target).made and scene.current_fight.actions_left(target.id):
        rounds.end_attacks(scene, target)
        scene.record(ActionLost(target, "entangled"))
    scene.say("{} is entangled.", target)
    scene.upkeep(target, "-# Use /action name:Escape.")


def _knock_back(scene: GameScene, target: ImperiumCharacter, centimetres: int) -> None:
    book = scene.book
    if percentile(scene, target, "Knockback", attribute_terms(book, target, "Str")).success:
        return
    far = "" if target.npc else f" {centimetres} cm"
    footing = percentile(scene, target, "Footing", attribute_terms(book, target, "Agl"))
    now = rounds.round_of(scene, target)
    # Someone knocked down earlier in this Round has already lost their next turn.
    if footing.success or target.fight_state.knocked_down_until > now:
        stays_up = "" if target.fight_state.knocked_down_until else ", but stays up"
        scene.note(target, "{} is knocked back{}{}.", target, far, stays_up)
        return
    # Said apart from the loss, which a summary only counts.
    scene.record(ActionLost(target, KNOCKED_DOWN))
    scene.note(target, "{} is knocked back{} and down, and loses their next turn.", target, far)
    if now:
        scene.put(
            replace(target, fight_state=replace(target.fight_state, knocked_down_until=now + 1))
        )
        waiting = scene.current_fight.actions_left(target.id)
        if rounds.this_round(scene, target).made or not waiting:
            rounds.skip_rounds(scene, target, 1)
        rounds.end_attacks(scene, target)


def affliction_effect(
    scene: GameScene, attacker: ImperiumCharacter, affliction: Affliction
) -> Effect:
    name = _AFFLICTIONS[affliction.kind]
    lasts = roll_dice(scene, attacker, f"{name}, Rounds", affliction.rounds)
    modifiers = {"strike": affliction.strike} if affliction.strike else {}
    return Effect(name, modifiers, (affliction.kind,), lasts * ROUND_SECONDS)
