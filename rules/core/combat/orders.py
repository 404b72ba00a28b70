"""Orders: a Round's Actions given ahead of time."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import Fight, Orders, Slot
from rules.core.combat.turns import can_act, slots_up
from rules.core.game import Topic
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.requests import Act, Attack, Cast, Gear, GiveOrders, Hold, Move, Next, Resume, Step
from rules.core.scene import AnyScene
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import fold, listed
from rules.core.text.render import Arg, Text, joined
from rules.errors import Refusal

MOST_STEPS = 20
ORDER_WORDS = ("attack", "cast", "reload", "move to", "move away from", "hold", "pass")


def give_orders(scene: AnyScene, request: GiveOrders) -> None:
    fight = scene.current_fight
    fighters = [scene[who] for who in request.targets]
    if request.cancel:
        for fighter in fighters:
            scene.update_combatant(fighter, orders=None)
        scene.tell("Orders cancelled for {}.", joined(fighters, ", "))
        return
    able = [fighter for fighter in fighters if can_act(scene, fighter)]
    if not able:
        raise Refusal(f"Orders are no use to {listed(c.name for c in fighters)}, who cannot act.")
    if fallen := [scene[w] for w in request.attack.targets if not can_act(scene, scene[w])]:
        raise Refusal(f"{fallen[0].name} is already down. Name another target, or any.")
    able = [fighter for fighter in able if fighter.id not in request.attack.targets]
    if not able:
        raise Refusal("Choose someone else to attack.")
    words = split_list(request.actions, _names_in_orders(scene, able[0]))
    if len(words) > MOST_STEPS:
        raise Refusal(f"Orders can list at most {MOST_STEPS} Actions.")
    steps = tuple(_read_step(scene, able[0], word, request.attack) for word in words)
    then: Step = Next() if steps and isinstance(steps[-1], Next) else request.attack
    if request.foes_only:
        able = _without_allies(scene, able, (*steps, then))
    if all(isinstance(step, Attack | Next | Hold) for step in steps):
        _try_weapon(scene, able, request.attack)
    rounds = set()
    for fighter in able:
        now = fight.actions_left(fighter.id) > 0
        orders = Orders(fight.round + (not now), steps, then, request.repeat, request.luck)
        if request.attack.range and (fight.map or _range_is_known(scene, fighter, request.attack)):
            orders = _without_range(orders)
        scene.update_combatant(fighter, orders=orders)
        rounds.add(orders.round)
    when = "every Round" if request.repeat else f"Round {min(rounds)}"
    scene.tell("Orders for {}, {}: {}.", joined(able, ", "), when, describe_orders(scene, orders))
    if request.attack.range and fight.map:
        scene.tell("-# The map gives the range, so the one that you typed is not used.")
    needed = sum(not isinstance(step, Hold | Next) for step in steps)
    if any(0 < fight.actions_left(fighter.id) < needed for fighter in able):
        scene.tell("-# What does not fit this Round goes on in the next.")
    if scene.by_gm:
        scene.fight = replace(scene.current_fight, released=fight.round)


def _range_is_known(scene: AnyScene, fighter: Character, attack: Attack) -> bool:
    """Whether a typed range only repeats the known distance, which may change before it is used."""
    typed, foe = scene.system.measures.read(attack.range), first_foe(scene, fighter)
    target = attack.targets[0] if attack.targets else foe.id if foe else 0
    return distances.between(scene, fighter.id, target) == typed


def _without_range(orders: Orders) -> Orders:
    *steps, then = (
        replace(step, range="") if isinstance(step, Attack) else step
        for step in (*orders.steps, orders.then)
    )
    return replace(orders, steps=tuple(steps), then=then)


def _without_allies(
    scene: AnyScene, fighters: Sequence[Character], steps: Sequence[Step]
) -> list[Character]:
    """Leave out the NPCs whom these steps would have attack their own side."""
    combatants = scene.current_fight.combatants
    attacked = {combatants[w].side for s in steps if isinstance(s, Attack) for w in s.targets}
    allies = [c for c in fighters if c.npc and combatants[c.id].side in attacked]
    if len(allies) == len(fighters):
        raise Refusal(
            "Every NPC would be attacking their own side. If you mean that, name who with the "
            "character option."
        )
    if allies:
        scene.tell("-# Left as they were, being on the target's side: {}.", joined(allies, ", "))
    return [fighter for fighter in fighters if fighter not in allies]


def _names_in_orders(scene: AnyScene, fighter: Character) -> Iterator[str]:
    yield from names_with_commas(scene.book)
    yield from (c.name for c in scene.fighters() if scene.by_gm or not c.hidden)
    for power in scene.system.suggest(scene, "power", fighter, "", {}):
        yield power if isinstance(power, str) else power[1]


def _try_weapon(scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> None:
    """Refuse now a weapon or mode that none of them could use when the order comes up."""
    refusals = []
    for fighter in fighters if attack.weapon or attack.mode else ():
        slot = next((s for s in scene.current_fight.slots if s.who == fighter.id), None)
        foe = first_foe(scene, fighter)
        trial = replace(attack, who=fighter.id, targets=attack.targets or ((foe or fighter).id,))
        try:
            scene.system.tactic(scene, trial, slot or Slot(fighter.id, (0,)))
            return
        except Refusal as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


def _read_step(scene: AnyScene, fighter: Character, typed: str, attack: Attack) -> Step:
    """`attack`, `attack Orc`, `cast Bolt on Orc`, `move to Orc`, `reload`, `hold`, `pass`, or
    any /action."""
    verb, _, rest = typed.partition(" ")
    if fold(verb) == "attack":
        return replace(attack, targets=_target(scene, rest), range="") if rest else attack
    if fold(typed) in ("hold", "pass"):
        return Hold() if fold(typed) == "hold" else Next()
    if fold(verb) == "reload" and "reload" in scene.system.gear_verbs:
        return Gear(verb="reload", item=rest)
    away, whom = distances.read_way(rest.removeprefix("to "))
    if fold(verb) == "move" and (away or rest.startswith("to ")):
        if _means_square(scene, whom):
            square = maps.squares.read_square(maps.survey.current_map(scene), whom)
            return Move(square=square.name, away=away)
        if not (named := _target(scene, whom)):
            raise Refusal("Name whom to move to, or away from.")
        return Move(targets=named, away=away)
    casting = fold(verb) == "cast"
    name = rest if casting else typed
    targets: tuple[int, ...] = ()

    def known(name: str) -> bool:
        topic: Topic = "power" if casting else "action"
        return bool(name) and any(scene.system.suggest(scene, topic, fighter, name, {}))

    if " on " in name and not known(name):
        name, _, target = name.rpartition(" on ")
        targets = _target(scene, target)
    # Catch a slip now, not hours later when the order comes up.
    if not known(name):
        raise Refusal(
            f"{fighter.name} cannot “{typed}”. List Actions like this: aim, attack, reload, "
            "cast POWER on NAME, hold, pass."
        )
    return Cast(power=name, targets=targets) if casting else Act(name=name, targets=targets)


def _means_square(scene: AnyScene, typed: str) -> bool:
    names = (fold(c.name) for c in scene.fighters() if scene.by_gm or not c.hidden)
    return distances.on_map(scene) and distances.is_square(typed) and fold(typed) not in names


def means_anyone(scene: AnyScene, typed: str) -> bool:
    """Whether a typed target leaves the choice to `first_foe`."""
    return fold(typed) == "any" or (fold(typed) == "nearest" and distances.on_map(scene))


def _target(scene: AnyScene, typed: str) -> tuple[int, ...]:
    seen = [c for c in scene.fighters() if scene.by_gm or not c.hidden]
    return () if means_anyone(scene, typed) else (CharacterNames(seen, "combatant").find(typed).id,)


def describe_orders(scene: AnyScene, orders: Orders) -> Arg:
    then = Text("{} with every {}", _describe(scene, orders.then), scene.system.action_word)
    steps = [_describe(scene, step) for step in orders.steps]
    if steps and isinstance(orders.then, Next):
        return joined(steps, ", ")
    if steps and orders.steps[-1] == orders.then:
        steps.pop()
    return Text("{}, then {} left", joined(steps, ", "), then) if steps else then


def _describe(scene: AnyScene, step: Step) -> Arg:
    present = [scene[who] for who in step.targets if who in scene.current_fight.combatants]
    on = Text(" on {}", present[0]) if present else ""
    match step:
        case Attack():
            how = ", ".join(filter(None, [step.weapon, step.mode]))
            anyone = "the nearest foe" if distances.on_map(scene) else "the first foe standing"
            target = joined(present, ", ") if present else anyone
            return Text("attack {}{}", target, how and f" ({how})")
        case Cast():
            return Text("cast {}{}", step.power, on)
        case Act():
            return Text("{}{}", step.name, on)
        case Move():
            way = "away from" if step.away else "to"
            goal = joined(present, ", ") if present else step.square
            return Text("move {} {}", way, goal) if goal else "move"
        case Gear():
            return step.verb
    return "hold" if isinstance(step, Hold) else "pass"


def _held_back(fight: Fight, who: int) -> bool:
    """Whether they have standing orders that wait for the GM to let this Round run."""
    orders = fight.combatants[who].orders
    if orders is None or orders.fresh:
        return False
    return orders.round == fight.round != fight.released


def runnable(scene: AnyScene, who: int) -> Orders | None:
    fight = scene.current_fight
    orders = fight.combatants[who].orders
    if orders is None or orders.stuck or orders.round != fight.round:
        return None
    return None if _held_back(fight, who) else orders


def await_release(scene: AnyScene) -> bool:
    """Whether the orders of anyone who has yet to act are held back."""
    fight = scene.current_fight
    return fight.released != fight.round and any(
        _held_back(fight, who) and fight.actions_left(who) for who in fight.combatants
    )


def await_gm(scene: AnyScene) -> bool:
    """Whether everyone who is up has orders that wait for the GM."""
    fight = scene.current_fight
    up = () if fight.question or fight.paused else slots_up(scene)
    return bool(up) and all(_held_back(fight, slot.who) for slot in up)


def next_order(scene: AnyScene) -> tuple[Slot, Orders] | None:
    fight = scene.fight
    if fight is None or fight.question or fight.paused:
        return None
    ready = [(slot, orders) for slot in slots_up(scene) if (orders := runnable(scene, slot.who))]
    return min(ready, key=lambda pair: pair[0].rank, default=None)


def step_for(scene: AnyScene, slot: Slot, orders: Orders) -> tuple[Step, bool]:
    """The request that orders make in this slot, and whether it carries out their listed step."""
    planned = orders.done < len(orders.steps)
    step: Step = replace(orders.steps[orders.done] if planned else orders.then, who=slot.who)
    fighter = scene[slot.who]
    for who in step.targets:
        if who not in scene.current_fight.combatants or scene[who].hidden > fighter.npc:
            raise Refusal("The target is no longer there.")
        if isinstance(step, Attack) and not can_act(scene, scene[who]):
            raise Refusal(f"{scene[who].name} is down.")
    if not isinstance(step, Attack):
        return step, planned
    if scene.current_fight.map and (step.range or step.move_to):
        # These are for one attack alone, which was put off until later in the Round.
        if isinstance(orders.then, Attack):
            then = replace(orders.then, range="", move_to="")
            scene.update_combatant(fighter, orders=replace(orders, then=then))
        if planned and step.targets:
            return step, planned
        step = replace(step, range="", move_to="")
    anyone = not step.targets
    if anyone:
        if (foe := first_foe(scene, fighter)) is None:
            raise Refusal("No foe is left standing.")
        step = replace(step, targets=(foe.id,))
    if step.range:
        # It is declared once, since anyone may move afterwards.
        seen = [foe.id for foe in scene.foes(fighter) if anyone and (fighter.npc or not foe.hidden)]
        unplaced = [who for who in seen if distances.between(scene, fighter.id, who) is None]
        distances.declare(scene, fighter.id, (*step.targets, *unplaced), step.range)
        scene.update_combatant(fighter, orders=_without_range(orders))
        step = replace(step, range="")
    chosen = scene.system.tactic(scene, step, slot)
    return chosen, planned and isinstance(chosen, Attack)


def first_foe(scene: AnyScene, fighter: Character) -> Character | None:
    """The first to have joined who is standing, and whom they can see. On a map, the nearest."""
    fight = scene.current_fight
    if fight.map:
        return distances.nearest_foe(scene, fighter)
    side = fight.combatants[fighter.id].side
    for who, combatant in fight.combatants.items():
        if combatant.side != side:
            foe: Character = scene[who]
            if can_act(scene, foe) and (fighter.npc or not foe.hidden):
                return foe
    return None


def resume(scene: AnyScene, request: Resume) -> None:
    scene.say("{} lets it stand.", scene[request.who])
