"""/action: everything else that a character can do with an Action, or for free."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from rules.core.character.effects import DAY, has_flag
from rules.core.combat import turns
from rules.core.map import distances
from rules.core.mechanics.unused_options import ACTION_EXTRAS, Extra, allow_only
from rules.core.requests import Act, Gear
from rules.core.text.names import Names, among, clean_name, fold
from rules.core.text.render import Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace import healing, health, kinds, kit, medicine, movement, rounds, wounds
from rules.paraspace.book import Table
from rules.paraspace.character import Person, with_score, with_stance
from rules.paraspace.figures import figures
from rules.paraspace.gear import gear
from rules.paraspace.magic import crops, workings
from rules.paraspace.rolls import LUCK
from rules.paraspace.rounds import take_action

MOST_AIM = 3
FOCUSED_ATTACK = "Focused Attack"


@dataclass(frozen=True, slots=True)
class Action:
    name: str
    rule: Callable[[Table, Person, Act], None]
    # Whether it is worth suggesting to this character.
    suits: Callable[[Table, Person], object]
    aliases: tuple[str, ...] = ()
    # Whether someone with Deadly wounds collapses on trying it.
    effort: bool = True
    takes: tuple[Extra, ...] = ()


def act(scene: Table, request: Act) -> None:
    if fold(request.name) in ("dodge", "parry", "block", "defend"):
        raise Refusal("Defending takes no Action. Choose how you defend with /defence.")
    action, person = ACTIONS.find(request.name), scene[request.who]
    allow_only(request, action.name, action.takes)
    if not (action.effort and wounds.collapses(scene, person)):
        action.rule(scene, person, request)


def _require_fight(scene: Table, person: Person) -> None:
    if not scene.fighting(person):
        raise Refusal(
            f"That matters only in a fight, and {person.name} is not in one that has begun."
        )


def _aim(scene: Table, person: Person, request: Act) -> None:
    stats = figures(scene.book, person)
    if not any(arm.ranged and not arm.off_hand for arm in stats.attacks[:1]):
        raise Refusal(f"{person.name} holds nothing to shoot or throw. Use /gear equip first.")
    if len(request.targets) > 1:
        raise Refusal("Aim at one target at a time.")
    person, _ = take_action(scene, person)
    old, at = person.stance, request.targets[0] if request.targets else person.stance.aimed_at
    aim = old.aim + 1 if old.aimed_at in (0, at) else 1
    at = at if old.aim or request.targets else 0
    scene.put(with_stance(person, aim=min(aim, MOST_AIM), aimed_at=at))
    bonus = min(aim, MOST_AIM) + stats.skills.get("Marksman", 0)
    scene.note(person, "{} aims{}.", person, secret_if(person.npc, f": +{bonus} to the next shot"))


def _focus(scene: Table, person: Person, request: Act) -> None:
    base = person.training.skills.get(FOCUSED_ATTACK)
    if base is None:
        raise Refusal(f"{person.name} needs the {FOCUSED_ATTACK} skill for that.")
    if person.stance.focused:
        raise Refusal(f"{person.name} has already set up. Attack now.")
    person, _ = take_action(scene, person)
    scene.put(with_stance(person, focused=True))
    bonus = secret_if(person.npc, f": +{base} to the next melee strike")
    scene.note(person, "{} sets up a Focused Attack{}.", person, bonus)


def _travel(scene: Table, person: Person, request: Act, *, sprint: bool) -> None:
    _require_fight(scene, person)
    move = distances.move_in(scene, request)
    if move is None and (request.targets or request.detail):
        raise Refusal(
            "That needs a target at a known distance. Leave out the target and the detail, or "
            "use /move with a range."
        )
    movement.travel(scene, person, move, sprint=sprint)


def _posture(scene: Table, person: Person, *, prone: bool) -> None:
    _require_fight(scene, person)
    if person.stance.prone == prone:
        raise Refusal(f"{person.name} is already {'prone' if prone else 'standing'}.")
    person, _ = take_action(scene, person)
    scene.put(with_stance(person, prone=prone, aim=0))
    scene.note(person, "{} {}.", person, "drops prone" if prone else "stands up")


def _pick_up(scene: Table, person: Person, request: Act) -> None:
    grounded = list(person.stance.grounded)
    if not grounded:
        raise Refusal(f"{person.name} has not thrown or dropped anything.")
    name = among("fallen weapon", grounded).find(request.detail) if request.detail else grounded[-1]
    grounded.remove(name)
    person, _ = take_action(scene, person)
    person = with_stance(person, grounded=tuple(grounded), aim=0)
    row = scene.book.weapon(name)
    if row and not kit.in_the_way(person, row, grip := kit.grip_for(person, row, "")):
        person = kit.hold(person, row, grip)
    scene.put(person)
    scene.note(person, "{} picks up {}.", person, name)


def _lie_still(scene: Table, person: Person, request: Act) -> None:
    if not person.wounds.bleeding:
        raise Refusal(f"{person.name} is not bleeding.")
    if not scene.fighting(person):
        healing.settle_bleeding(scene, person, DAY)
        health.report(scene, person)
        return
    if person.stance.resting or not turns.can_act(scene, person):
        raise Refusal(f"{person.name} is already lying still, and rolls as each Round starts.")
    fight, stance = scene.current_fight, person.stance
    if fight.question:
        raise Refusal(turns.waiting_for(scene))
    # Only a Round spent wholly still earns the roll, and only one.
    whole = not (stance.acted or stance.guards or stance.still)
    whole = whole and fight.actions_left(person.id) >= rounds.actions_rolled(scene, person) > 0
    scene.set_slots(slot for slot in fight.slots if slot.who != person.id)
    person = with_stance(person, resting=True, still=whole or stance.still, aim=0, focused=False)
    scene.put(
        person := with_stance(person, handling=None, treatment=None, sprinting=False, working=None)
    )
    scene.note(person, "{} lies still until the bleeding stops.", person)
    if whole:
        healing.staunch(scene, person, luck=True)


def _busy(scene: Table, person: Person) -> object:
    stance = person.stance
    return stance.handling or stance.treatment or stance.resting or stance.working


def _stop(scene: Table, person: Person, request: Act) -> None:
    if not _busy(scene, person):
        raise Refusal(f"{person.name} is not in the middle of anything.")
    scene.put(with_stance(person, handling=None, treatment=None, resting=False, working=None))
    scene.note(person, "{} breaks off.", person)


def _could_push_initiative(scene: Table, person: Person) -> bool:
    if not scene.fighting(person) or person.stance.lucky_initiative or person.stance.acted:
        return False
    fight = scene.current_fight
    untouched = fight.actions_left(person.id) == len(rounds.plan(scene, person)) > 0
    rolled = scene.combatant(person).initiative is not None
    lucky = figures(scene.book, person).scores["LCK"] > 0
    return rolled and lucky and untouched and not (person.stance.guards or fight.question)


def _push_initiative(scene: Table, person: Person, request: Act) -> None:
    if not _could_push_initiative(scene, person):
        raise Refusal("That takes a point of Luck, once a Round, before you act or defend.")
    left = figures(scene.book, person).scores["LCK"] - 1
    scene.put(person := with_stance(with_score(person, "LCK", left), lucky_initiative=True))
    initiative = (scene.combatant(person).initiative or 0) + LUCK
    scene.update_combatant(person, initiative=initiative)
    fight = scene.current_fight
    scene.set_slots(())
    others = [slot for slot in fight.slots if slot.who != person.id]
    turns.add_slots(scene, [*others, *rounds.plan(scene, person)])
    count = plural(rounds.actions_for(initiative), "Action")
    scene.say("{} spends Luck: Initiative {}, {}; {} Luck left.", person, initiative, count, left)


def _other(scene: Table, person: Person, request: Act) -> None:
    what = f": {clean_name(request.detail)}" if request.detail else ""
    _require_fight(scene, person)
    person, _ = take_action(scene, person)
    scene.put(with_stance(person, aim=0))
    whom = joined([scene[who] for who in request.targets], ", ")
    on = Text(" on {}", whom) if request.targets else ""
    scene.note(person, "{} spends an Action{}{}.", person, on, what)


def _reload(scene: Table, person: Person, request: Act) -> None:
    gear(scene, Gear(who=person.id, verb="reload", item=request.detail))


def _has_gun(scene: Table, person: Person) -> bool:
    return any(arm.gun and arm.gun.ammo for arm in figures(scene.book, person).held)


def _anyone(scene: Table, person: Person) -> bool:
    return True


def _in_fight(scene: Table, person: Person) -> bool:
    return scene.fight is not None and person.id in scene.fight.combatants


_ALL = (
    Action("Reload", _reload, _has_gun, takes=("detail",)),
    Action("Aim", _aim, _anyone, takes=("target",)),
    Action(FOCUSED_ATTACK, _focus, lambda _, p: FOCUSED_ATTACK in p.training.skills, ("Focus",)),
    Action("Move", partial(_travel, sprint=False), _in_fight, takes=("target", "detail")),
    Action(
        "Sprint", partial(_travel, sprint=True), _in_fight, ("Run",), takes=("target", "detail")
    ),
    Action("Drop prone", lambda s, p, _: _posture(s, p, prone=True), _in_fight),
    Action("Stand up", lambda s, p, _: _posture(s, p, prone=False), _in_fight),
    Action(
        "Pick up", _pick_up, lambda _, p: p.stance.grounded, ("Recover weapon",), takes=("detail",)
    ),
    Action("First aid", medicine.first_aid, _anyone, ("Bandage",), takes=ACTION_EXTRAS),
    Action(
        "Continued care",
        medicine.continued_care,
        lambda s, p: not s.fighting(p),
        takes=ACTION_EXTRAS,
    ),
    Action(
        "Resuscitate",
        medicine.resuscitate,
        _anyone,
        ("Resuscitation", "Revive", "CPR"),
        takes=ACTION_EXTRAS,
    ),
    Action("Rouse", medicine.rouse, _anyone, ("Wake",), takes=ACTION_EXTRAS),
    Action("Lie still", _lie_still, lambda _, p: p.wounds.bleeding, effort=False),
    Action("Luck on Initiative", _push_initiative, _could_push_initiative, effort=False),
    Action(
        "Brew",
        crops.brew_named,
        lambda s, p: p.training.recipes and not s.fighting(p),
        ("Start a batch",),
        takes=("detail",),
    ),
    Action(
        "Harvest",
        crops.harvest,
        lambda s, p: p.magic.batches and not s.fighting(p),
        takes=("detail", "modifier"),
    ),
    Action(
        "Dismiss",
        workings.dismiss,
        lambda s, p: p.effects and workings.own_effects(s, p),
        ("End a power",),
        takes=("detail",),
        effort=False,
    ),
    Action(
        "Keep concentrating",
        workings.disturb,
        lambda _, p: p.magic.concentration,
        ("Concentration", "Disturbed"),
        takes=("detail", "modifier"),
        effort=False,
    ),
    Action("Change form", workings.change_form, lambda _, p: has_flag(p, kinds.SHIFTS_FORM)),
    Action("Break free", workings.break_free, lambda _, p: workings.bonds(p), takes=("modifier",)),
    Action("Stop", _stop, _busy, ("Break off",), effort=False),
    Action("Something else", _other, _in_fight, ("Other", "Activity"), takes=("target", "detail")),
)
ACTIONS: Names[Action] = Names(
    "action",
    [(each.name, each) for each in _ALL] + [(a, each) for each in _ALL for a in each.aliases],
)
