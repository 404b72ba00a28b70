"""/cast, /gear use and the other magic that can take several Actions."""

from collections.abc import Callable, Mapping

from msgspec.structs import replace

from rules.core.character.effects import has_flag
from rules.core.combat import orders, turns
from rules.core.combat.fight import Slot
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Act, Cast, split_modifiers, whole_number
from rules.core.text.names import among
from rules.core.text.render import joined, plural, secret_if
from rules.errors import Refusal
from rules.paraspace import kinds, wounds
from rules.paraspace.book import Table
from rules.paraspace.character import Person, Working, with_magic, with_stance
from rules.paraspace.checks import against_tn, manipulation_roll, modified
from rules.paraspace.magic import casting, crops, doses, feats, known, pages, states
from rules.paraspace.power_rows import Ability, Feat, Power, Recipe
from rules.paraspace.rounds import take_action

FORM_ACTIONS = 2
_DOING = {"cast": "casting", "feat": "using", "dose": "using", "coat": "using", "form": "to"}


def cast(scene: Table, request: Cast) -> None:
    person = scene[request.who]
    row = known.find_castable(scene.book, person, request.power, request.amount)
    if isinstance(row, Ability | Recipe):
        refuse_unused(request, row.name, "target", "range", "modifier")
    task = person.stance.working
    if task and task.actions == 1 and task.name == row.name and isinstance(row, Power | Feat):
        _take_last_action(scene, person, row, task, request)
    elif isinstance(row, Ability):
        scene.note(person, "{} has {} at work, at no cost.", person, row.name)
        base = person.training.abilities[row.name]
        shown = joined(pages.ability_figures(scene.book, person, row, base))
        scene.detail("{}", secret_if(person.npc, shown))
    elif wounds.collapses(scene, person):
        return
    elif isinstance(row, Recipe):
        crops.brew(scene, person, row)
    else:
        person, slot = _take_action(scene, person)
        if isinstance(row, Feat):
            _begin(scene, person, feats.prepare(scene, person, row, request), slot)
        else:
            _begin(scene, person, casting.prepare(scene, person, row, request), slot)


def _take_last_action(
    scene: Table, person: Person, row: Power | Feat, task: Working, request: Cast
) -> None:
    if request.targets not in ((), task.targets):
        raise Refusal(
            f"{row.name} is already aimed. Leave out the target, or use /action name:Stop."
        )
    if request.modifier and isinstance(row, Power):
        casting.allowed_consent(scene, row, request.modifier)
    scene.put(with_stance(person, working=None))
    person, slot = take_action(scene, person)
    _FINISH[task.kind](
        scene, person, replace(task, modifier=request.modifier or task.modifier), slot
    )


def use_dose(scene: Table, person: Person, item: str, targets: tuple[int, ...]) -> None:
    task = doses.prepare(scene, person, item, targets)
    if not wounds.collapses(scene, person):
        person, slot = _take_action(scene, person)
        _begin(scene, person, task, slot)


def _take_action(scene: Table, person: Person) -> tuple[Person, Slot | None]:
    person, slot = take_action(scene, person)
    if person.stance.aim:
        scene.put(person := with_stance(person, aim=0))
    return person, slot


def _begin(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    person = scene[person.id]
    if task.actions > 1 and scene.fighting(person):
        scene.put(with_stance(person, working=replace(task, actions=task.actions - 1)))
        more = plural(task.actions - 1, "more Action")
        scene.note(person, "{} starts {} {}: {}.", person, _DOING[task.kind], task.name, more)
    else:
        _FINISH[task.kind](scene, person, task, slot)


def carry_on(scene: Table, person: Person, task: Working, slot: Slot) -> bool:
    """One more Action. Returns whether it is left for the player to take."""
    if task.actions > 1:
        scene.put(with_stance(person, working=replace(task, actions=task.actions - 1)))
    elif _needs_a_player(scene, person, task):
        return True
    else:
        complete(scene, person, task, slot)
    return False


def _present(scene: Table, task: Working) -> list[Person]:
    return [scene[who] for who in task.targets if who in scene.current_fight.combatants]


def _needs_a_player(scene: Table, person: Person, task: Working) -> bool:
    """Between turns nobody can be asked for a defence, or offered Luck."""
    if awaits_defender(scene, task):
        return True
    standing = orders.runnable(scene, person.id)
    if task.kind != "cast" or (standing and not standing.luck):
        return False
    exposed = [each for each in _present(scene, task) if each.id in task.unwilling]
    return any(scene.system.luck_left(each) for each in (person, *exposed))


def awaits_defender(scene: Table, task: Working) -> bool:
    return task.strikes and any(
        scene.standing_defence(each) == "ask" for each in _present(scene, task)
    )


def complete(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    scene.put(person := with_stance(person, working=None))
    if slot:
        # This Action is spent, which decides whether the Round counts towards a duration.
        turns.drop_slot(scene, slot)
    mark = scene.mark()
    try:
        if task.kind in ("cast", "feat"):
            modifier = scene.late_modifier(person, task.modifier, task.name, task.targets)
            task = replace(task, modifier=modifier)
        _FINISH[task.kind](scene, person, task, slot)
    except Refusal as refusal:
        # This may run on someone else's command, which must not be refused for it.
        scene.rewind(mark)
        secret = person.npc or any(each.hidden for each in _present(scene, task))
        scene.note(person, "{} breaks off. {}", person, secret_if(secret, str(refusal)))


def change_form(scene: Table, person: Person, request: Act) -> None:
    if not has_flag(person, kinds.SHIFTS_FORM):
        raise Refusal(f"{person.name} has not merged with the shadows.")
    person, slot = _take_action(scene, person)
    _begin(scene, person, Working(kind="form", name="change form", actions=FORM_ACTIONS), slot)


def _shift(scene: Table, person: Person, task: Working, slot: Slot | None) -> None:
    if not has_flag(person, kinds.SHIFTS_FORM):
        raise Refusal("The talent has ended.")
    solid = has_flag(person, kinds.INCORPOREAL)
    effects = []
    for effect in person.effects:
        if kinds.SHIFTS_FORM in effect.flags:
            flags = [flag for flag in effect.flags if flag != kinds.INCORPOREAL]
            effect = replace(effect, flags=(*flags, *[kinds.INCORPOREAL] * (not solid)))
        effects.append(effect)
    scene.put(replace(person, effects=tuple(effects)))
    scene.note(person, "{} turns {}.", person, "solid" if solid else "to shadow")


def own_effects(scene: Table, person: Person) -> list[str]:
    """The effects on them that they could have raised themselves."""
    names = {
        row.name
        for _, row in known.castable(scene.book, person).matches("")
        if not (isinstance(row, Power) and row.hostile and not row.concentration)
        and not isinstance(row, Recipe)
        and not (isinstance(row, Feat) and (row.strike or row.bite))
    }
    return [effect.name for effect in person.effects if effect.name in names]


def dismiss(scene: Table, person: Person, request: Act) -> None:
    names = own_effects(scene, person)
    if not names:
        raise Refusal(f"{person.name} has no power of their own running.")
    name = among("power of theirs", names).find(request.detail) if request.detail else names[-1]
    effect = next(effect for effect in person.effects if effect.name == name)
    if kinds.CONCENTRATING in effect.flags and person.magic.concentration:
        states.break_concentration(scene, person)
    else:
        states.end(scene, person, effect)


def disturb(scene: Table, person: Person, request: Act) -> None:
    """The penalty that the GM names comes off the Result that made the effect."""
    held = person.magic.concentration
    if held is None:
        raise Refusal(f"{person.name} is not concentrating on anything.")
    number, words = split_modifiers(request.modifier or request.detail)
    penalty = abs(number)
    if not penalty or words or (request.modifier and whole_number(request.detail) is not None):
        raise Refusal("Give the penalty that the GM names, once, such as modifier:-3.")
    result = held.result - penalty
    verdict = "holds" if result >= held.tn else "is broken"
    scene.note(person, "{}'s concentration **{}**.", person, verdict)
    working = f"Against TN {held.tn}: {held.result} − {penalty} = {result}"
    scene.detail("{}", secret_if(person.hidden, working))
    scene.put(with_magic(person, concentration=replace(held, result=result)))
    if result < held.tn:
        states.break_concentration(scene, person)


def bonds(person: Person) -> list[str]:
    return [effect.name for effect in person.effects if kinds.BREAK_FREE in effect.modifiers]


def break_free(scene: Table, person: Person, request: Act) -> None:
    bond = next((effect for effect in person.effects if effect.name in bonds(person)), None)
    if bond is None:
        raise Refusal(f"Nothing holds {person.name}.")
    person, _ = _take_action(scene, person)
    book = scene.book
    attempt = modified(book, person, manipulation_roll(book, person, "PH"), request.modifier)
    if against_tn(scene, person, attempt, bond.modifiers[kinds.BREAK_FREE], bond.name) >= 0:
        states.end(scene, person, bond)


_FINISH: Mapping[str, Callable[[Table, Person, Working, Slot | None], None]] = {
    "cast": casting.finish,
    "feat": feats.finish,
    "dose": doses.finish,
    "coat": doses.coat,
    "form": _shift,
}
