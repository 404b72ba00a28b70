"""The form behind the Orders button."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.fight import Orders
from rules.core.combat.turns import is_down
from rules.core.map import distances
from rules.core.orders.conditions import USUAL_CONDITIONS
from rules.core.orders.giving_orders import PICKS
from rules.core.orders.same_again import latest_orders
from rules.core.orders.targets import is_standing
from rules.core.orders.words import describe_condition, describe_steps
from rules.core.scene import AnyScene
from rules.core.text.names import among
from rules.core.text.pages import Blank, Choice, Dropdown
from rules.core.text.render import joined, plain, render
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.play.fights import require_fight
from rules.service.reports import Report
from rules.service.turns.attack_menu import labelled_foes
from rules.service.turns.orders import commanded, give_orders, wanted_instead
from rules.service.turns.turn_offers import suggested

MOST_FOES_FIRST = 20
# The value of a choice that stands for something typed in the last orders.
_KEPT = "as before"
_STEPS_HINT = "aim, reload, cast POWER on NAME"


def opened_for(context: Context, fight_id: int) -> int:
    """The `who` of a form that is opened now."""
    require_fight(context, fight_id)
    return wanted_instead(context)


def orders_form(
    context: Context, fight_id: int, who: int = 0, *, repeat: bool = False
) -> tuple[str, list[Blank | Dropdown]]:
    """Its title and fields. One fighter's menus start at what they last ordered."""
    require_fight(context, fight_id)
    scene = context.scene()
    mine = commanded(context, scene.current_fight, who)
    able = [fighter for fighter in mine if not is_down(scene, fighter)] or mine
    fighter, alone = able[0], len(able) == 1
    last = latest_orders(scene, fighter) if alone else Orders(0, (), r.Attack())
    standing = repeat or all((o := scene.combatant(c).orders) and o.repeat for c in able)
    fields: list[Blank | Dropdown] = [
        Dropdown("target", "Attack", _targets(context, scene, fighter, last), "Any foe")
    ]
    if weapons := suggested(scene, "weapon", fighter) if alone else []:
        held = last.main_step.weapon if isinstance(last.main_step, r.Attack) else ""
        held = _weapon_meant([value for _, value in weapons], held)
        choices = [Choice(value, label, chosen=value == held) for label, value in weapons]
        fields.append(Dropdown("weapon", "With", choices, "What is in hand"))
    fields.append(Blank("actions", "Actions to take first", hint=_STEPS_HINT))
    had = render(describe_condition(scene, last, last.condition)) if last.condition else ""
    conditions = [Choice(one, one.capitalize(), chosen=one == had) for one in USUAL_CONDITIONS]
    if had and had not in USUAL_CONDITIONS:
        conditions.insert(0, Choice(_KEPT, "As before", plain(had), chosen=True))
    fields.append(Dropdown("condition", "Condition", conditions, "None"))
    extras = [
        Choice("repeat", "Every Round", "Until you change them", standing),
        Choice("only", "Only this target", "Pause if it falls", last.only),
    ]
    if scene.combatant(fighter).orders and last.steps[0 if last.repeat else last.done :]:
        steps = plain(render(describe_steps(scene, last)))
        extras.append(Choice("actions", "Keep my listed Actions", steps, not last.stuck))
    if any(map(scene.system.luck_left, able)):
        extras.append(Choice("luck", "Pause for Luck", "If it could turn a bad hit", last.luck))
    if any(scene.combatant(c).orders for c in mine):
        extras.append(Choice("cancel", "Withdraw my orders", "And give no new ones"))
    fields.append(Dropdown("extras", "Options", extras, "For one Round", len(extras)))
    return f"Orders for {fighter.name if alone else f'{len(able)} fighters'}", fields


def _targets(context: Context, scene: AnyScene, fighter: Character, last: Orders) -> list[Choice]:
    listed = _still_listed(scene, fighter, last)
    several = len(listed) + bool(last.pick in PICKS) > 1
    foes = [
        Choice(str(foe.id), label, chosen=not several and [foe.id] == listed)
        for foe, label in labelled_foes(context, scene, fighter)
    ]
    pick = "" if several or any(foe.chosen for foe in foes) else last.pick
    names = joined([*(scene[who] for who in listed), last.pick * (last.pick in PICKS)], ", ")
    kept = [Choice(_KEPT, "As before", plain(render(names)), chosen=True)] if several else []
    ways = {"weakest": "The weakest foe", "random": "A foe at random"}
    if distances.are_known(scene):
        ways = {"nearest": "The nearest foe"} | ways
    picks = [Choice(key, label, chosen=key == pick) for key, label in ways.items()]
    # In a long list the picks would otherwise be behind More.
    return kept + (foes + picks if len(foes) <= MOST_FOES_FIRST else picks + foes)


def _still_listed(scene: AnyScene, fighter: Character, last: Orders) -> list[int]:
    listed = (*last.main_step.targets, *last.next_targets)
    return [who for who in listed if is_standing(scene, fighter, who)]


def submit(
    context: Context, fight_id: int, who: int, answers: Mapping[str, Sequence[str]]
) -> Report:
    require_fight(context, fight_id)

    def text(key: str) -> str:
        return "".join(answers.get(key, ())).strip()

    target, extras = text("target"), answers.get("extras", ())
    seen = {str(c.id): (c.id,) for c in finding.fighters(context)}
    if target and target not in seen and target not in (*PICKS, _KEPT):
        raise Refusal("That target is no longer in the fight.")
    request = r.GiveOrders(
        attack=r.Attack(targets=seen.get(target, ()), weapon=text("weapon")),
        actions=text("actions"),
        repeat="repeat" in extras,
        luck="luck" in extras,
        cancel="cancel" in extras,
        foes_only=True,
        pick=PICKS.get(target, ""),
        only="only" in extras,
        condition=text("condition").removeprefix(_KEPT),
    )
    scene = context.scene()
    able = [c for c in commanded(context, scene.current_fight, who) if not is_down(scene, c)]
    if len(able) == 1:
        keeps = text("condition") == _KEPT
        request = replace(request, keeps_actions="actions" in extras, keeps_condition=keeps)
        request = _with_last_attack(scene, able[0], request, same_targets=target == _KEPT)
    return give_orders(context, request, None, None, who=who)


def _with_last_attack(
    scene: AnyScene, fighter: Character, request: r.GiveOrders, *, same_targets: bool
) -> r.GiveOrders:
    """The request, with what the form has no field for in the attack that they last ordered."""
    last, attack = latest_orders(scene, fighter), request.attack
    if same_targets:
        listed = tuple(_still_listed(scene, fighter, last))
        at_once = max(sum(who in last.main_step.targets for who in listed), 1)
        attack = replace(attack, targets=listed[:at_once])
        request = replace(request, next_targets=listed[at_once:], pick=PICKS.get(last.pick, ""))
    # A mode or modifier belongs to one weapon, and lapses with the orders that gave it.
    old, given = last.main_step, scene.combatant(fighter).orders
    if given and isinstance(old, r.Attack):
        weapons = [value for _, value in suggested(scene, "weapon", fighter)]
        if attack.weapon == _weapon_meant(weapons, old.weapon):
            distance = old.range if attack.targets == old.targets else ""
            attack = replace(old, targets=attack.targets, range=distance)
            # As with Same again, one Round's modifier is not for the next.
            if not given.for_round(scene.current_fight.round_to_order(fighter.id)):
                attack = replace(attack, modifier="")
    return replace(request, attack=attack)


def _weapon_meant(weapons: Sequence[str], typed: str) -> str:
    """The one of the menu's weapons that was typed, perhaps only in part."""
    found = among("weapon", weapons).matches(typed) if typed else []
    return found[0][0] if len(found) == 1 else ""
