"""The number that a strike roll needs: the attacker's skill and every modifier."""

from msgspec import Struct, field

from rules.core.combat.turns import can_act
from rules.core.mechanics.modifiers import SKILL_LABEL, effect_terms
from rules.core.text.names import fold
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import ModifierTable
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter, TargetInRound
from rules.imperium.character.skills import SkillValue
from rules.imperium.character.stats import base_to_strike, gifts, strength
from rules.imperium.checks.modifiers import (
    TARGET_TABLES,
    ModifierCounts,
    TypedModifiers,
    add_situation,
    applies,
    effect_modifiers,
    modifier_terms,
    physical_modifiers,
)
from rules.imperium.checks.roll import Terms
from rules.imperium.combat import rounds
from rules.imperium.combat.attack_forms import NATURAL_PENALTIES, AttackForm
from rules.imperium.combat.range import SHORT_RANGE, Range
from rules.imperium.gear import inventory
from rules.imperium.health.armour import has_shield, layers
from rules.imperium.health.wounds import BLINDED, SURPRISED, SURROUNDINGS, TARGET_STATES, states

MELEE_TABLES: tuple[ModifierTable, ...] = ("melee_attacker", "melee_target", "agl_dex")
MISSILE_TABLES: tuple[ModifierTable, ...] = (
    "missile_attacker",
    "missile_target",
    "cover",
    "concealment",
    "agl_dex",
)
HEAD, HALF_COVER = "head", "Half Cover"
STRIKE_WORDS = (*SURROUNDINGS, HEAD)
UNSKILLED_SUBDUING = -25


class Strike(Struct):
    """A declared attack with its modifiers and range. `aim` and `previous` date from before it."""

    form: AttackForm
    named: TypedModifiers
    range: Range = SHORT_RANGE
    aim: TargetInRound | None = None
    previous: TargetInRound | None = None
    surroundings: set[str] = field(default_factory=set)
    # The targets to whom the map gives half cover.
    covered: set[int] = field(default_factory=set)
    # The range to each of a shotgun's other targets, where it is known.
    ranges: dict[int, Range] = field(default_factory=dict)

    @property
    def tables(self) -> tuple[ModifierTable, ...]:
        return MELEE_TABLES if self.form.weapon.melee else MISSILE_TABLES

    def spoiled_by(self, useless_in: tuple[str, ...]) -> str:
        """The first of these surroundings that is present, such as smoke, or an empty string."""
        for name in useless_in if self.surroundings else ():
            if fold(name) in self.surroundings:
                return fold(name)
        return ""


def target_modifiers(
    scene: GameScene, target: ImperiumCharacter, strike: Strike | None = None
) -> ModifierCounts:
    """The modifiers that come from the target: their state, and any that were typed for them."""
    book = scene.book
    rows = effect_modifiers(book, target, as_target=True) if target.effects else {}
    for name in strike.named.rows if strike else ():
        if applies(book.modifiers[name], TARGET_TABLES):
            rows[name] = 1
    if strike and target.id in strike.covered:
        rows[HALF_COVER] = 1
    if now := states(target):
        for situation in TARGET_STATES:
            if situation in now:
                add_situation(book, rows, situation)
    if (target.lost or now) and not can_act(scene, target):
        add_situation(book, rows, "immobilised")
    if rounds.surprised(scene, target) or SURPRISED in now:
        add_situation(book, rows, "surprised")
    return rows


def strike_terms(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter | None,
    of_target: ModifierCounts,
) -> Terms:
    """The terms of a strike roll. With no target, it is a strike at an area."""
    book, form = scene.book, strike.form
    rows = physical_modifiers(book, attacker)
    rows |= of_target
    for name, count in strike.named.rows.items():
        if not applies(book.modifiers[name], TARGET_TABLES):
            rows[name] = count
    _add_hand_modifiers(book, attacker, form, rows)
    own = states(attacker)
    if BLINDED in own:
        add_situation(book, rows, "blinded")
    skill = strike_skill(book, attacker, form)
    terms = [(skill.label, skill.value), ("low Str", str_shortfall(book, attacker, form))]
    if not form.weapon.melee:
        _add_missile_modifiers(scene, attacker, strike, target, rows)
        for _, gift in gifts(book, attacker):
            terms.append((gift.name, gift.missile_strike))
        terms += _sight_terms(book, strike)
    elif form.order:
        terms.append((f"for attack {form.order + 1}", NATURAL_PENALTIES[form.order]))
    if rows:
        terms += modifier_terms(
            book, attacker, rows, strike.tables, strike=True, secondary=form.secondary
        )
    if attacker.effects:
        terms += effect_terms(attacker.effects, "strike")
    if target is not None:
        if target.items:
            terms += _coating_terms(book, target)
        if target.effects and "smoke" not in own:
            smoke = (effect for effect in target.effects if "smoke" in effect.flags)
            terms += [(effect.name, effect.modifiers.get("strike", 0)) for effect in smoke]
    terms.append(("", strike.named.number))
    return terms


def own_state_terms(book: Book, attacker: ImperiumCharacter, form: AttackForm) -> Terms:
    """What their wounds, burden, hands and effects do to a strike, whoever it is against."""
    rows = physical_modifiers(book, attacker)
    _add_hand_modifiers(book, attacker, form, rows)
    if BLINDED in states(attacker):
        add_situation(book, rows, "blinded")
    tables = MELEE_TABLES if form.weapon.melee else MISSILE_TABLES
    terms = modifier_terms(book, attacker, rows, tables, strike=True, secondary=form.secondary)
    return terms + effect_terms(attacker.effects, "strike")


def _add_hand_modifiers(
    book: Book, attacker: ImperiumCharacter, form: AttackForm, rows: ModifierCounts
) -> None:
    if form.off_hand_at is not None:
        skill = book.skill_for("dual_weapons").name
        key = f"{skill}{skills.SPECIALITY_SEPARATOR}{form.weapon.group.title()}"
        trained = skills.training(book, attacker, key) is not None
        add_situation(book, rows, "dual_trained" if trained else "dual_untrained")
    elif "off hand" in form.mode.flags or (
        form.item and form.item.place == "off hand" and inventory.held(attacker) is not None
    ):
        add_situation(book, rows, "off_hand")
    if form.weapon.two_handed and has_shield(book, attacker):
        add_situation(book, rows, "one_handed")


def _add_missile_modifiers(
    scene: GameScene,
    attacker: ImperiumCharacter,
    strike: Strike,
    target: ImperiumCharacter | None,
    rows: ModifierCounts,
) -> None:
    book, now, reach = scene.book, rounds.round_of(scene, attacker), strike.range.band
    if reach != "short":
        add_situation(book, rows, "long" if reach == "maximum" else reach)
    aim, previous = strike.aim, strike.previous
    if aim and aim.round >= now - 1 and (target is None or aim.target in (0, target.id)):
        add_situation(book, rows, "aimed")
    if previous and target and previous.target == target.id and previous.round >= now - 1:
        add_situation(book, rows, "consecutive")


def _sight_terms(book: Book, strike: Strike) -> Terms:
    item = strike.form.item
    sight = book.equipment[item.sight].sight if item and item.sight else None
    if item is None or sight is None or strike.spoiled_by(sight.useless_in):
        return []
    beyond = sight.max_range is not None and (strike.range.metres or 0) > sight.max_range
    return [] if beyond else [(f"{sight.kind} sight", sight.strike)]


def _coating_terms(book: Book, target: ImperiumCharacter) -> Terms:
    for item in target.items:
        if item.upgrades:
            coats = {name for layer in layers(book, target) for name in layer.item.upgrades}
            return [(name, book.upgrades[name].to_be_hit) for name in sorted(coats)]
    return []


def strike_skill(book: Book, character: ImperiumCharacter, form: AttackForm) -> SkillValue:
    """The skill that an attack uses, including Base to Strike."""
    if character.strike is not None:
        return SkillValue(SKILL_LABEL, character.strike)
    name = form.weapon.skill
    if form.points:
        return SkillValue("Base to Strike", base_to_strike(character))
    if "subdue" in form.mode.flags and form.weapon.melee:
        name = book.skill_for("subduing").name
        if skills.training(book, character, name) is None:
            unskilled = base_to_strike(character) + UNSKILLED_SUBDUING
            return SkillValue(f"untrained in {name}", unskilled, untrained=True)
    elif "vehicle" in form.mode.flags:
        name = book.skill_for("vehicle_weapons").name
    elif not name:
        name = book.skill_for("hand_to_hand").name
        if skills.training(book, character, name) is None:
            artist = skills.training(book, character, book.skill_for("martial_arts").name) or 0
            return SkillValue("Base to Strike", min(base_to_strike(character) + artist, skills.CAP))
    elif form.weapon.martial_arts:
        return skills.full_value(book, character, name, book.skill_for("martial_arts"))
    return skills.full_value(book, character, name)


def _underslung_launcher(book: Book, character: ImperiumCharacter) -> tuple[int, int, int] | None:
    """The indexes of an underslung launcher and its long gun, and the Str that they need."""
    for under, _, launcher in inventory.weapons(book, character):
        if launcher.host_min_str:
            for at, _, gun in inventory.weapons(book, character):
                if gun.two_handed and gun.shots and gun.group in ("rifle", "shotgun", "beam"):
                    return under, at, gun.min_str + launcher.host_min_str
    return None


def str_shortfall(book: Book, character: ImperiumCharacter, form: AttackForm) -> int:
    """The strike penalty, 0 or less, for having less Str than the weapon needs."""
    weapon = form.talons or form.weapon
    needed = weapon.min_str + weapon.host_min_str
    if weapon.two_handed and weapon.shots:
        host = _underslung_launcher(book, character)
        needed = host[2] if host and form.at in host[:2] else needed
    if not needed or "vehicle" in form.mode.flags:
        return 0
    return min(strength(book, character) - needed, 0)
