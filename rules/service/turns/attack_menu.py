"""The form behind a turn's Attack button: target, weapon, mode, range and modifiers."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.turns import condition, is_down
from rules.core.game import Topic, labelled
from rules.core.map.distances import OutOfReach, no_foe
from rules.core.orders.orders import refusal_of, rehearsal
from rules.core.scene import AnyScene
from rules.errors import Advice, OutOfAmmunition, Refusal
from rules.service.context import Context
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.turns import timing
from rules.service.turns.turn_buttons import whose_turn
from rules.service.turns.turn_moves import why_no_closer
from rules.service.turns.turn_offers import can_reload, suggested


@dataclass(frozen=True, slots=True)
class AttackChoice:
    """`code` stands for the value in a button's id, where the value itself may not fit."""

    code: str
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class AttackMenu:
    fighter: Character
    targets: list[tuple[int, str]]
    weapons: list[AttackChoice]
    modes: list[AttackChoice]
    # Labels and values.
    ranges: list[tuple[str, str]]
    modifiers: list[tuple[str, str]]


@dataclass(frozen=True, slots=True)
class WithoutAmmunition:
    """What someone whose weapon is empty can do instead."""

    stamp: int
    can_reload: bool
    weapons: list[AttackChoice]


def labelled_foes(
    context: Context, scene: AnyScene, fighter: Character
) -> list[tuple[Character, str]]:
    foes = [
        c for c in scene.foes(fighter) if not is_down(scene, c) and (context.is_gm or not c.hidden)
    ]
    return [(foe, f"{foe.name} · {condition(scene, foe).words}") for foe in foes]


def menu_for(context: Context, stamp: int, weapon: str = "") -> AttackMenu:
    timing.require_current(context, stamp)
    fighter, scene = whose_turn(context), context.scene()
    targets = [(foe.id, label) for foe, label in labelled_foes(context, scene, fighter)]
    if not targets:
        raise no_foe(scene, fighter, "name someone else with /attack")
    weapons = _pickable(scene, "weapon", fighter, {})
    given = {"weapon": _value(weapons, weapon)}
    return AttackMenu(
        fighter,
        targets,
        weapons,
        _pickable(scene, "mode", fighter, given),
        # A map measures every range itself.
        [] if scene.current_fight.map else suggested(scene, "range", fighter, **given),
        suggested(scene, "attack modifier", fighter, **given),
    )


def strikes_several(context: Context, menu: AttackMenu, weapon: str, mode: str) -> bool:
    """Whether this weapon and mode can strike more than one foe at once.

    It is tried outside the fight, so that nobody's place or turn decides it.
    """
    if len(menu.targets) < 2:
        return False
    scene = context.scene()
    attack = r.Attack(
        who=menu.fighter.id,
        targets=tuple(who for who, _ in menu.targets[:2]),
        weapon=_value(menu.weapons, weapon),
        mode=_value(menu.modes, mode),
    )
    return refusal_of(rehearsal(scene, None), attack) is None


def without_ammunition(context: Context, refusal: OutOfAmmunition) -> WithoutAmmunition | None:
    """None if it is not the attacker's turn, when the prompt's buttons would not be theirs."""
    try:
        fighter, scene = whose_turn(context), context.scene()
    except Refusal:
        return None
    if fighter.id != refusal.who:
        return None
    targets = tuple(foe.id for foe, _ in labelled_foes(context, scene, fighter)[:1])

    def is_empty(weapon: str) -> bool:
        # Its name does not settle it: a choice may be one use of a weapon, or a second empty one.
        attack = r.Attack(who=fighter.id, targets=targets, weapon=weapon)
        return weapon == refusal.weapon or isinstance(
            refusal_of(rehearsal(scene, None), attack), OutOfAmmunition
        )

    others = [one for one in _pickable(scene, "weapon", fighter, {}) if not is_empty(one.value)]
    return WithoutAmmunition(timing.board_of(context).stamp, can_reload(scene, fighter), others)


def _pickable(
    scene: AnyScene, topic: Topic, fighter: Character, given: dict[str, str]
) -> list[AttackChoice]:
    found = scene.system.suggest(scene, topic, fighter, "", given)
    pairs = map(labelled, found)
    return [AttackChoice(f"{zlib.crc32(v.encode()):x}", label, v) for label, v in pairs]


def _value(among: list[AttackChoice], code: str) -> str:
    found = next((item.value for item in among if item.code == code), "")
    if code and not found:
        raise Refusal("That choice is no longer open. Press Attack again.")
    return found


def attack(
    context: Context,
    stamp: int,
    weapon: str,
    mode: str,
    targets: Sequence[int],
    distance: str,
    modifier: str,
    say: str = "",
) -> Report:
    menu = menu_for(context, stamp, weapon)
    if not dict(menu.targets).keys() >= set(targets):
        raise Refusal("That target is no longer standing. Press Attack again.")
    attack = r.Attack(
        weapon=_value(menu.weapons, weapon),
        mode=_value(menu.modes, mode),
        range=distance,
        modifier=modifier,
    )
    foes = list(map(context.character, targets))
    try:
        _require_a_chance(context, stamp, replace(attack, who=menu.fighter.id, targets=(*targets,)))
    except Refusal as refusal:
        refusal.say = say
        raise
    return playing.perform(context, attack, menu.fighter, foes, say=say)


def _require_a_chance(context: Context, stamp: int, attack: r.Attack) -> None:
    """Offer Close in where the attack would only waste the turn. /attack still makes it."""
    scene, target = context.scene(), attack.targets[0]
    why = scene.system.why_close_in(scene, attack)
    if why and not why_no_closer(scene, scene[attack.who], scene[target]):
        advice = Advice("Close in first, or choose another weapon or target.")
        refusal = OutOfReach(why, target, advice)
        refusal.offer_closing_in(scene, attack, stamp)
        raise refusal
