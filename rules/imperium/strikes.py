"""The strike roll's target number, and the Automatic Dodge."""

from dataclasses import dataclass, field

from msgspec.structs import replace

from rules.core.combat.turns import can_act
from rules.core.text.names import fold
from rules.imperium import inventory, rounds, skills
from rules.imperium.armour import has_shield, layers
from rules.imperium.blows import NATURAL_PENALTIES, Blow, str_shortfall, strike_skill
from rules.imperium.book import Book
from rules.imperium.figures import gifts, states
from rules.imperium.modifiers import (
    TARGET_TABLES,
    Named,
    Rows,
    applies,
    attribute_terms,
    bodily_rows,
    effect_rows,
    effect_terms,
    has,
    note,
    tally,
)
from rules.imperium.ranges import SHORT, Range
from rules.imperium.rolls import Stage, Terms, percentile
from rules.imperium.rows.modifiers import Situation, Table
from rules.imperium.trooper import Mark, Trooper

MELEE_TABLES: tuple[Table, ...] = ("melee_attacker", "melee_target", "agl_dex")
MISSILE_TABLES: tuple[Table, ...] = (
    "missile_attacker",
    "missile_target",
    "cover",
    "concealment",
    "agl_dex",
)
SURROUNDINGS = ("smoke", "fog", "underwater", "dense air", "thin air", "vacuum")
HEAD = "head"
WORDS = (*SURROUNDINGS, HEAD)
EACH_DODGE, FLOORED = -10, -50
_TARGET_STATES: tuple[Situation, ...] = ("immobilised", "slowed", "kneeling", "prone")


@dataclass(slots=True)
class Shot:
    """One attack in its circumstances. `aim` and `previous` are from before it was made."""

    blow: Blow
    named: Named
    range: Range = SHORT
    aim: Mark | None = None
    previous: Mark | None = None
    surroundings: set[str] = field(default_factory=set)

    @property
    def tables(self) -> tuple[Table, ...]:
        return MELEE_TABLES if self.blow.weapon.melee else MISSILE_TABLES

    def spoiled_by(self, useless_in: tuple[str, ...]) -> str:
        here = self.surroundings
        return next((fold(name) for name in useless_in if fold(name) in here), "") if here else ""


def target_rows(scene: Stage, target: Trooper, shot: Shot) -> Rows:
    """All that is seen or said of the target."""
    book = scene.book
    rows = effect_rows(book, target, as_target=True) if target.effects else {}
    for name in shot.named.rows:
        if applies(book.modifiers[name], TARGET_TABLES):
            rows[name] = 1
    if now := states(target):
        for situation in _TARGET_STATES:
            if situation in now:
                note(book, rows, situation)
    if (target.lost or now) and not can_act(scene, target):
        note(book, rows, "immobilised")
    if rounds.surprised(scene, target) or "surprised" in now:
        note(book, rows, "surprised")
    return rows


def strike_terms(
    scene: Stage, attacker: Trooper, shot: Shot, target: Trooper | None, of_target: Rows
) -> Terms:
    """With no target it is a strike at an area."""
    book, blow = scene.book, shot.blow
    rows = bodily_rows(book, attacker) | of_target
    for name, count in shot.named.rows.items():
        if not applies(book.modifiers[name], TARGET_TABLES):
            rows[name] = count
    _note_hands(book, attacker, blow, rows)
    own = states(attacker)
    if "blinded" in own:
        note(book, rows, "blinded")
    terms = [strike_skill(book, attacker, blow), ("low Str", str_shortfall(book, attacker, blow))]
    if not blow.weapon.melee:
        _note_shooting(scene, attacker, shot, target, rows)
        terms += [(row.name, row.missile_strike) for _, row in gifts(book, attacker)]
        terms += _sight(book, shot)
    elif blow.order:
        terms.append((f"for attack {blow.order + 1}", NATURAL_PENALTIES[blow.order]))
    terms += tally(book, attacker, rows, shot.tables, strike=True, secondary=blow.secondary)
    if attacker.effects:
        terms += effect_terms(attacker, "strike")
    if target is not None:
        if layers(book, target):
            terms += _conspicuous(book, target)
        if target.effects and "smoke" not in own:
            smoke = (effect for effect in target.effects if "smoke" in effect.flags)
            terms += [(effect.name, effect.modifiers.get("strike", 0)) for effect in smoke]
    terms.append(("", shot.named.number))
    return terms


def _note_hands(book: Book, attacker: Trooper, blow: Blow, rows: Rows) -> None:
    if blow.partner is not None:
        key = f"{book.skill_for('dual_weapons').name}{skills.OF}{blow.weapon.group.title()}"
        trained = skills.training(book, attacker, key) is not None
        note(book, rows, "dual_trained" if trained else "dual_untrained")
    elif "off hand" in blow.mode.flags or (
        blow.item and blow.item.place == "off hand" and inventory.held(attacker) is not None
    ):
        note(book, rows, "off_hand")
    if blow.weapon.two_handed and has_shield(book, attacker):
        note(book, rows, "one_handed")


def _note_shooting(
    scene: Stage, attacker: Trooper, shot: Shot, target: Trooper | None, rows: Rows
) -> None:
    book, now, reach = scene.book, rounds.round_of(scene, attacker), shot.range.reach
    if reach != "short":
        note(book, rows, "long" if reach == "maximum" else reach)
    aim, previous = shot.aim, shot.previous
    if aim and aim.round >= now - 1 and (target is None or aim.target in (0, target.id)):
        note(book, rows, "aimed")
    if previous and target and previous.target == target.id and previous.round >= now - 1:
        note(book, rows, "consecutive")


def _sight(book: Book, shot: Shot) -> Terms:
    item = shot.blow.item
    sight = book.equipment[item.sight].sight if item and item.sight else None
    if item is None or sight is None or shot.spoiled_by(sight.useless_in):
        return []
    beyond = sight.max_range is not None and (shot.range.metres or 0) > sight.max_range
    return [] if beyond else [(f"{sight.kind} sight", sight.strike)]


def _conspicuous(book: Book, target: Trooper) -> Terms:
    coats = {name for layer in layers(book, target) for name in layer.item.upgrades}
    return [(name, book.upgrades[name].to_be_hit) for name in sorted(coats)]


def dodges(scene: Stage, target: Trooper, of_target: Rows) -> bool:
    """Roll their Automatic Dodge, if they can make one."""
    book, target = scene.book, scene[target.id]
    turn, bout = rounds.this_round(scene, target), target.bout
    if (
        target.defence == "none"
        or bout.trance
        or (bout.aim and bout.aim.round >= turn.round - 1)
        or has(book, of_target, "immobilised")
        or has(book, of_target, "surprised")
    ):
        return False
    terms = attribute_terms(book, target, "Agl", "dodge")
    if turn.round:
        terms.append((f"for dodge {turn.dodges + 1}", EACH_DODGE * turn.dodges))
        if bout.floored_until >= turn.round:
            terms.append(("knocked down", FLOORED))
        scene.put(target.counting(turn=replace(turn, dodges=turn.dodges + 1)))
    return percentile(scene, target, "Dodge", terms).success
