"""Who is in a fight: joining, adding NPCs, edits, removal and the end."""

from collections.abc import Collection, Sequence
from contextlib import nullcontext, suppress

from msgspec.structs import replace

from rules.core.character.edits import set_figures
from rules.core.character.model import Character
from rules.core.combat import numbering
from rules.core.combat.fight import MOST_COMBATANTS, NPCS, PLAYERS, Combatant, Fight, Slot
from rules.core.combat.revival import add_latecomers
from rules.core.combat.turns import (
    add_slots,
    can_act,
    condition,
    drop_question,
    is_down,
    roll_in,
    slots_up,
    tell_of_unsaid,
)
from rules.core.events.kinds import Health
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.map.stored import Square
from rules.core.requests import AddNpcs, End, Join, Move, Remove, SetCombatant
from rules.core.scene import AnyScene, Interrupted
from rules.core.text.names import Names, clean_name, fold
from rules.core.text.render import Arg, Secret, Text, joined, plural, secret_if
from rules.errors import Refusal


def join(scene: AnyScene, request: Join) -> None:
    for who in request.targets or (request.who,):
        character = scene[who]
        if who in scene.current_fight.combatants:
            raise Refusal(f"{character.name} is already in this fight.")
        alike = (fighter for fighter in scene.fighters() if fighter.npc == character.npc)
        if any(fold(fighter.name) == fold(character.name) for fighter in alike):
            raise Refusal(f"The name {character.name} is taken in this fight. Rename one of them.")
        side = NPCS if character.npc else PLAYERS
        squares = _squares(scene, 1, side, request.at, hidden=request.hidden)
        fogged = character.npc and not request.hidden and _in_fog(scene, squares)
        if request.hidden or fogged:
            _require_npc(character)
            scene.put(character := replace(character, hidden=True))
        say = scene.note_news if character.npc else scene.note
        say(character, "{} joins the fight.", character)
        enlist(scene, [character], side, squares=squares, fogged=fogged)
        if squares:
            maps.places.announce(scene, [character])
        elif request.at:
            _set_place(scene, character, request.at)


def _squares(scene: AnyScene, count: int, side: str, at: str, *, hidden: bool) -> list[Square]:
    """Where newcomers will stand, if there is a map."""
    if scene.current_fight.map is None:
        return []
    return maps.places.choose(scene, count, side, at, hidden=hidden)


def _in_fog(scene: AnyScene, squares: Sequence[Square]) -> bool:
    if in_fog := any(maps.survey.ground(scene).fogged(square) for square in squares):
        # Being first, this also keeps the typed options, which Discord shows, from the players.
        scene.tell_gm("Whoever is in the fog stays hidden until they are clear of it.")
    return in_fog


def _set_place(scene: AnyScene, fighter: Character, at: str) -> None:
    if scene.current_fight.map:
        maps.places.place(scene, [fighter], at)
    else:
        scene.note(fighter, "{} is {}.", fighter, distances.place(scene, fighter, at))


def enlist(
    scene: AnyScene,
    newcomers: Sequence[Character],
    side: str,
    group: str = "",
    *,
    squares: Sequence[Square] = (),
    fogged: bool = False,
    template: str = "",
    during: Slot | None = None,
) -> None:
    """Latecomers roll at once, and take those of their Actions whose moment is still to come.

    `during` is the Action, already spent, that brings them in.
    """
    fight = scene.current_fight
    _require_room(scene, len(newcomers))
    squares = squares or _squares(scene, len(newcomers), side, "", hidden=False)
    template = "" if template == group else template
    added = {
        c.id: Combatant(
            side, group, unseen=c.hidden and not c.owner, fogged=fogged, template=template
        )
        for c in newcomers
    }
    _note_lack_of_orders(scene, newcomers)
    scene.fight = replace(fight, combatants=fight.combatants | added)
    if squares:
        maps.places.put(scene, newcomers, squares)
        newcomers = [scene[newcomer.id] for newcomer in newcomers]
    current = slots_up(scene)[:1]
    if during and not during.held:
        current.append(during)
    if current:
        later = (slot for slot in fight.slots if not (slot.held or scene[slot.who].hidden))
        now = min(slot.rank for slot in (*current, *later))
        add_latecomers(scene, roll_in(scene, newcomers), lambda slot: slot.rank >= now)


def _note_lack_of_orders(scene: AnyScene, newcomers: Sequence[Character]) -> None:
    """A GM whose NPCs play by themselves would not expect the fight to wait for new ones."""
    npcs = (scene.combatant(fighter) for fighter in scene.fighters() if fighter.npc)
    repeating = any(orders.repeat for npc in npcs for orders in npc.all_orders)
    if repeating and any(newcomer.npc for newcomer in newcomers):
        scene.tell_gm(
            "The other NPCs' repeating orders do not cover {}, so the fight will wait for you. "
            "Give them their own with `/orders`, `character` and `repeat:True`.",
            _listed(newcomers),
        )


def _listed(npcs: Sequence[Character]) -> Arg:
    return Text("{} to {}", npcs[0], npcs[-1]) if len(npcs) > 2 else joined(npcs, " and ")


def _require_room(scene: AnyScene, count: int) -> None:
    if len(scene.current_fight.combatants) + count > MOST_COMBATANTS:
        raise Refusal(f"A fight can hold at most {MOST_COMBATANTS} combatants.")


def npc_from(scene: AnyScene, template: str) -> Character:
    """The server's own template of that name, else the system's, else the server's nearest."""
    saved: Names[Character] = Names(
        "template", ((character.name, character) for character in scene.saved)
    )
    try:
        character: Character = saved.get(template) or scene.system.from_template(
            scene, template, npc=True
        )
        return character
    except Refusal:
        if saved.matches(template):
            return saved.find(template)
        raise


def add_npcs(scene: AnyScene, request: AddNpcs, during: Slot | None = None) -> None:
    _require_room(scene, request.count)
    if not (request.template or request.name):
        raise Refusal("Name a template, or give a name and a few figures for an NPC of your own.")
    template = request.template or scene.system.plain_npc
    # Each is made apart, since a template may roll its figures.
    with scene.events.discarded():
        npcs = [npc_from(scene, template) for _ in range(request.count)]
    group, model = clean_name(request.name or npcs[0].name), request.template and npcs[0].name
    side = side_named(scene, request.side) if request.side else NPCS
    squares = _squares(scene, request.count, side, request.at, hidden=request.hidden)
    fogged = not request.hidden and _in_fog(scene, squares)
    hidden = request.hidden or fogged
    names = numbering.make_names(scene, group, request.count, hidden=hidden)
    with scene.events.discarded():
        for number, name in enumerate(names):
            npc = replace(
                npcs[number], id=scene.new_id(), name=name, owner=0, npc=True, hidden=hidden
            )
            scene.put(npc)
            set_figures(scene, npc, request.figures)
            npcs[number] = scene[npc.id]
    added = _listed(npcs)
    scene.note_news(npcs[0], "{} {} the fight.", added, "join" if len(npcs) > 1 else "joins")
    if request.figures or (request.template and request.name):
        # Being first, this also keeps the typed options, which Discord shows, from the players.
        figures, *others = {condition(scene, npc).figures for npc in npcs}
        if others:
            figures = "each has its own figures, which /init show private:True lists"
        made_of = joined([request.template, request.figures, figures])
        scene.tell_gm("Added {}: {}", added, made_of)
        if warning := scene.system.weapon_warning(scene.book, npcs[0]):
            scene.tell_gm("⚠ {}", warning)
    enlist(scene, npcs, side, group, squares=squares, fogged=fogged, template=model, during=during)
    if squares:
        maps.places.announce(scene, npcs)
    elif request.at:
        for npc in npcs:
            how_far = distances.place(scene, npc, request.at)
        scene.note(npcs[0], "{} {} {}.", added, "are" if len(npcs) > 1 else "is", how_far)


def side_named(scene: AnyScene, typed: str) -> str:
    known = [PLAYERS, NPCS, *(c.side for c in scene.current_fight.combatants.values())]
    same = (side for side in known if fold(typed) in (fold(side), fold(side).removesuffix("s")))
    return next(same, None) or clean_name(typed)


def set_combatant(scene: AnyScene, request: SetCombatant) -> None:
    if request == SetCombatant(targets=request.targets):
        raise Refusal("Say what to change: initiative, side, hidden, figures or at.")
    before = scene.current_fight
    for who in request.targets:
        at = request.at
        if at and before.map and request.hidden is False and scene[who].hidden:
            # It moves unseen, or players would be shown where it was hiding.
            scene.update_combatant(scene[who], fogged=False)
            squares = maps.places.choose(scene, 1, "", at, moving={who})
            maps.places.put(scene, [scene[who]], squares)
            at = ""
        if request.hidden is not None:
            _set_hidden(scene, scene[who], request.hidden)
        fighter = scene[who]
        if request.side:
            scene.update_combatant(fighter, side=(side := side_named(scene, request.side)))
            scene.note(fighter, "{} now fights for {}.", fighter, side)
        if request.figures:
            with scene.events.outcome() as edits:
                set_figures(scene, fighter, request.figures)
            personal = "private" in edits.levels()
            if not fighter.npc:
                scene.say("{}: {}", fighter, "changed by the GM." if personal else request.figures)
        if at:
            _set_place(scene, fighter, at)
        if request.initiative is not None:
            _set_initiative(scene, scene[who], request.initiative)
    if request.side:
        _warn_of_orders_against_allies(scene, before)
        _regroup(scene, before)
    if scene.current_fight.round:
        scene.system.roster_changed(scene)


def _regroup(scene: AnyScene, before: Fight) -> None:
    """A side at a time, have those who changed sides take their Actions with their new one."""
    fight = scene.current_fight
    side = {who: combatant.side for who, combatant in fight.combatants.items()}
    changed = {who for who in side if side[who] != before.combatants[who].side}
    if not (fight.by_sides and changed):
        return
    # A side that is wholly new keeps the place of its first fighter.
    to_come = {side[slot.who] for slot in fight.slots if slot.who not in changed}
    moving = [slot for slot in fight.slots if slot.who in changed and side[slot.who] in to_come]
    scene.set_slots(slot for slot in fight.slots if slot not in moving)
    add_slots(scene, moving)


def _warn_of_orders_against_allies(scene: AnyScene, before: Fight) -> None:
    """Orders keep a named target whatever its side, since an attack on an ally may be meant."""
    now, old = scene.current_fight.combatants, before.combatants
    against: dict[int, list[Character]] = {}
    for who, combatant in now.items():
        for other in _named_in_orders(combatant) & now.keys():
            allied = now[other].side == combatant.side and old[other].side != old[who].side
            if allied and not (is_down(scene, scene[who]) or is_down(scene, scene[other])):
                against.setdefault(other, []).append(scene[who])
    for other, fighters in against.items():
        scene.tell_gm(
            "⚠ The orders of {} are still against {}, who is now on the same side. "
            "Change or cancel them with `/orders`.",
            joined(fighters, ", "),
            scene[other],
        )


def _named_in_orders(combatant: Combatant) -> set[int]:
    """Everyone on whom their orders have yet to act."""
    named: set[int] = set()
    for orders in combatant.all_orders:
        steps = (*orders.steps[0 if orders.repeat else orders.done :], orders.then)
        named.update(orders.next_targets, *(s.targets for s in steps if not isinstance(s, Move)))
    return named


def _require_npc(fighter: Character) -> None:
    if not fighter.npc:
        raise Refusal(f"Only an NPC can be hidden, and {fighter.name} is a player's.")


def _set_hidden(scene: AnyScene, fighter: Character, hidden: bool) -> None:
    _require_npc(fighter)
    if not (hidden or fighter.hidden):
        scene.tell_gm("{} is already in sight.", fighter)
        return
    if scene.current_fight.map:
        if not hidden:
            maps.fog.reveal(scene, fighter)
            return
        scene.update_combatant(fighter, fogged=False)
    if not hidden:
        numbering.come_into_sight(scene, fighter)
    scene.put(now := replace(scene[fighter.id], hidden=hidden))
    if hidden:
        scene.note_news(fighter, "{} is out of sight.", fighter)
    else:
        scene.note_news(now, "{} appears.", now)


def _set_initiative(scene: AnyScene, fighter: Character, initiative: float) -> None:
    """Plan their Round again, less as many Actions as they have used."""
    fight, plan = scene.current_fight, scene.system.plan
    if not fight.round:
        raise Refusal("Initiative is rolled as the fight begins. Use /init begin, then set it.")
    rolled = scene.combatant(fighter).initiative is not None
    used = max(len(plan(scene, fighter)) - fight.actions_left(fighter.id), 0) if rolled else 0
    scene.update_combatant(fighter, initiative=initiative)
    # Until somebody in sight has acted, even the first turn can change hands.
    unplayed = sum(not scene[slot.who].hidden for slot in fight.slots) == sum(
        len(plan(scene, other)) if other is not fighter else fight.actions_left(fighter.id) + used
        for other in scene.fighters()
        if scene.combatant(other).initiative is not None and can_act(scene, other)
        if not other.hidden
    )
    slots = sorted(plan(scene, fighter), key=lambda slot: slot.rank)[used:]
    if slots and any(slot.who == fighter.id and slot.begun for slot in fight.slots):
        slots[0] = replace(slots[0], begun=True)
    staying = [slot for slot in fight.slots if slot.who != fighter.id or slot in slots]
    slots = [slot for slot in slots if slot not in staying]
    if unplayed and not fight.question:
        slots, staying = slots + staying, []
    scene.set_slots(staying)
    add_slots(scene, slots)
    said = Text("{} now has initiative {}.", fighter, initiative)
    secret = fighter.npc and not scene.system.rolls_initiative
    scene.note(fighter, "{}", secret_if(secret, said, Text("{} changes place.", fighter)))


def remove(scene: AnyScene, request: Remove) -> None:
    # Said first, since an undo names a change by its first line.
    for fighter in (scene[who] for who in request.targets):
        # Clearing away the fallen is no news.
        say = scene.note_news if fighter.npc and not is_down(scene, fighter) else scene.note
        say(fighter, "{} leaves the fight.", fighter)
    _finish_tasks(scene, request.targets, erased=request.erased)
    for fighter in [scene[who] for who in request.targets]:
        with scene.events.discarded() if request.erased else nullcontext():
            _release(scene, fighter)
    fight = scene.current_fight
    scene.fight = replace(
        fight,
        combatants={who: c for who, c in fight.combatants.items() if who not in request.targets},
        slots=tuple(slot for slot in fight.slots if slot.who not in request.targets),
        paused=0 if fight.paused in request.targets else fight.paused,
    )
    if fight.round:
        scene.system.roster_changed(scene)


def _finish_tasks(scene: AnyScene, leaving: Collection[int], *, erased: bool = False) -> None:
    """Nothing that is under way goes without a word when these leave, except their own tasks if
    they are being `erased`."""
    fight = scene.current_fight
    if not fight.round:
        return
    question = fight.question
    if question and (question.who in leaving or question.play.request.who in leaving):
        drop_question(scene, question)
    scene.leaving = frozenset(leaving)
    for who in fight.combatants:
        if erased and who in leaving:
            continue
        # Walking into a hidden NPC ends that fighter's task, and not the GM's whole command.
        with suppress(Interrupted):
            scene.system.finish_tasks(scene, scene[who], leaving)
    # Luck would replay the whole of the GM's command.
    scene.luck.open = []


def _release(scene: AnyScene, fighter: Character) -> None:
    tell_of_unsaid(scene, fighter)
    if fighter.owner:
        scene.system.leave_fight(scene, scene[fighter.id])
        if fighter.hidden:
            scene.put(replace(scene[fighter.id], hidden=False))
    else:
        scene.changed[fighter.id] = None


def end(scene: AnyScene, request: End) -> None:
    fight = scene.current_fight
    after = f" after {plural(fight.round, 'Round')}" if fight.round else ""
    scene.say("**The fight is over**{}.", after)
    _finish_tasks(scene, fight.combatants.keys())
    fighters, tallies = scene.fighters(), []
    scene.last_fighters = fighters
    seen_first = sorted(fighters, key=lambda fighter: fighter.hidden)
    for side in dict.fromkeys(scene.combatant(fighter).side for fighter in seen_first):
        npcs = [c for c in fighters if c.npc and scene.combatant(c).side == side]
        seen = [npc for npc in npcs if not npc.hidden]
        if npcs:
            tallies.append(Secret(_tally(scene, side, npcs), _tally(scene, side, seen)))
    for fighter in fighters:
        _release(scene, fighter)
    # Finishing a task, such as healing, may have just shown how someone is.
    told = (e if isinstance(e, Health) else e.health() for e in scene.events.every_event())
    shown = {health.who.id: health.state for health in told if health}
    for fighter in (c for c in fighters if not c.npc):
        if (state := condition(scene, scene[fighter.id])) != shown.get(fighter.id):
            scene.record(Health(fighter, state))
    for tally in tallies:
        scene.say("{}", tally)
    scene.fight = None


def _tally(scene: AnyScene, side: str, npcs: Sequence[Character]) -> Text | str:
    down = sum(is_down(scene, npc) for npc in npcs)
    # Players' characters have lines of their own, and are not counted.
    mixed = any(not c.npc and scene.combatant(c).side == side for c in scene.fighters())
    total = plural(len(npcs), "NPC") if mixed else len(npcs)
    return Text("{}: {} of {} down", side, down, total) if npcs else ""
