"""Reading the Actions that orders list, such as `aim, attack Orc 2, flee if wounded`."""

import re
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames
from rules.core.combat.fight import Orders
from rules.core.combat.group_names import group_named, groups
from rules.core.game import Topic, labelled
from rules.core.gear.item_names import starts_words_of
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.mechanics.actions import ActionTable, Kind
from rules.core.orders.conditions import (
    THAT_ALLY,
    WORDS_FOR_THEM,
    is_condition,
    read_condition,
)
from rules.core.orders.orders import CHOSEN_FOE, FLEE, MOST_STEPS, refusal_of, rehearsal
from rules.core.orders.targets import only_living
from rules.core.requests import (
    Act,
    Attack,
    Cast,
    Gear,
    GiveOrders,
    Hold,
    Move,
    Next,
    Pick,
    Request,
    Step,
)
from rules.core.scene import AnyScene
from rules.core.text.lists import names_with_commas, split_list
from rules.core.text.names import among, fold, listed
from rules.errors import AfterTheFight, NeedsFoe, Refusal, WrongAmount, WrongTarget

_WORDS: Mapping[str, Step] = {"hold": Hold(), "pass": Next(), "flee": FLEE, "run away": FLEE}
NAMED_PICKS: Mapping[str, Pick] = {"nearest": "nearest", "weakest": "weakest", "random": "random"}
# In words, of an action, a power or an item.
_LONGEST_NAME = 8
_THEN = re.compile(r"(?:^|\s+)(?:and\s+)?then\s+", re.I)

# As in `for 3`, `for 3 points` or `3 XP`, before any target or at the end.
_AMOUNT = re.compile(
    r" (?:for (\d{1,6})(?: ?[a-z]+)??|(\d{1,6}) ?(?:[a-z]{1,2}p|points?))(?= on |$)", re.I
)
_NO_AMOUNT = re.compile(r"\d ?(?:rounds?|turns?|k?m|(?:kilo)?met(?:re|er)s?|y(?:ar)?ds?)$", re.I)


def read_orders(scene: AnyScene, fighters: Sequence[Character], request: GiveOrders) -> Orders:
    """The orders that a request spells out, for no Round as yet."""
    reader = _Reader(scene, fighters, request.attack)
    words = [w for part in split_list(request.actions, reader.names()) for w in reader.split(part)]
    if len(words) > MOST_STEPS:
        raise Refusal(f"Orders can list at most {MOST_STEPS} Actions.")
    conditional = [w for w in words if is_condition(w) and not reader.is_a_name(w)]
    if any(map(_dangles, conditional)):
        raise Refusal("Put the condition after its Action, as in: flee if seriously wounded.")
    steps = reader.steps([word for word in words if word not in conditional], request.pick)
    attack = request.attack if reader.picks else reader.attack
    if request.repeat and steps and prepares(scene, steps[-1]):
        # Otherwise the next Round would begin the list again before the attack was made.
        steps += (attack,)
    ending = steps and (isinstance(steps[-1], Next) or steps[-1] == FLEE)
    if (
        attack.range
        and (at := _ranged_step(scene, request, steps, ending=bool(ending))) is not None
    ):
        steps = (*steps[:at], replace(steps[at], range=attack.range), *steps[at + 1 :])
        attack = replace(attack, range="")
    conditional += [request.condition] * bool(request.condition.strip())
    if len(conditional) > 1:
        raise Refusal("Orders can carry one condition. Leave the others out.")
    reader.in_condition = True
    condition = read_condition(conditional[0], reader.find, reader.step) if conditional else None
    for step in (*steps, condition and condition.step):
        if isinstance(step, Act | Cast | Gear):
            _require_time_for(scene, replace(step, who=fighters[0].id))
    if reader.picks and (request.attack.targets or len({request.pick, *reader.picks} - {""}) > 1):
        raise Refusal(
            "Orders choose their foe in one way. Put it in target, as in: Orc 1, weakest."
        )
    if request.only and not any(step.targets for step in (*steps, request.attack)):
        raise Refusal("Say whom alone to attack, as in: only Orc 1.")
    return Orders(
        0,
        steps,
        steps[-1] if ending else attack,
        request.repeat,
        request.luck,
        next_targets=request.next_targets,
        pick=min(reader.picks, default=request.pick),
        only=request.only,
        condition=condition,
        say=request.say,
        said_by=request.said_by,
        by_gm=scene.by_gm,
    )


def _require_time_for(scene: AnyScene, step: Step) -> None:
    """Refuse work such as brewing, by trying it in a fight that has begun."""
    begun = replace(scene.current_fight, round=1, slots=(), question=None)
    trial = rehearsal(scene, begun)
    # Otherwise being out of turn could be the first thing refused.
    trial.by_gm = True
    if isinstance(refusal := refusal_of(trial, step), AfterTheFight):
        raise refusal


def _ranged_step(
    scene: AnyScene, request: GiveOrders, steps: Sequence[Step], *, ending: bool
) -> int | None:
    """Which listed step the range is for, if not the attack that follows the list.

    Where nothing is said of an attack, it is for a power that has a range of its own.
    """
    usual = request.attack
    attacks = [at for at, step in enumerate(steps) if isinstance(step, Attack)]
    if attacks:
        meant = [at for at in attacks if usual.targets in ((), steps[at].targets)]
        return meant[0] if ending and meant else None
    if not ending and (usual.targets or usual.weapon or usual.mode or request.pick):
        return None
    casts = ((at, step) for at, step in enumerate(steps) if isinstance(step, Cast))
    return next((at for at, cast in casts if scene.system.has_own_range(scene, cast)), None)


def prepares(scene: AnyScene, step: Step) -> bool:
    """Whether the step makes ready for an attack, as aiming does."""
    return is_of_kind(scene, step, "preparation")


def is_of_kind(scene: AnyScene, step: Step, kind: Kind) -> bool:
    table = scene.system.actions
    if not (isinstance(step, Act) and isinstance(table, ActionTable)):
        return False
    return [row.kind for _, row in table.names.matches(step.name)][:1] == [kind]


def can_be_ordered(scene: AnyScene, request: Request) -> bool:
    """Whether orders have words for this kind of request."""
    table = scene.system.actions
    if isinstance(request, Act) and isinstance(table, ActionTable):
        return not {"gm", "detail"} & set(table.chosen(request).needs)
    if isinstance(request, Gear):
        return request.verb in ("reload", "use")
    if isinstance(request, Move):
        return not request.door
    return isinstance(request, Act | Attack | Cast | Hold | Next)


def _dangles(word: str) -> bool:
    """Whether a comma has parted `if wounded` from what is then to be done."""
    first, *rest = word.lower().split()
    return first in ("if", "when") and "then" not in rest and ":" not in word


def knows(
    scene: AnyScene,
    fighters: Sequence[Character],
    topic: Topic,
    typed: str,
    given: Mapping[str, str] | None = None,
) -> bool:
    """Whether any of them has a power, action, item or the like of this name."""
    return any(any(scene.system.suggest(scene, topic, c, typed, given or {})) for c in fighters)


class _Reader:
    def __init__(self, scene: AnyScene, fighters: Sequence[Character], attack: Attack) -> None:
        self.scene, self.fighters, self.attack = scene, fighters, attack
        self.seen = [c for c in scene.fighters() if scene.by_gm or not c.hidden]
        self.name = fighters[0].name
        # The ways of choosing a foe that the steps have named, as in `attack weakest`.
        self.picks: set[Pick] = set()
        self.in_condition = False

    def split(self, typed: str) -> list[str]:
        """`aim then attack` is two steps, but `if wounded then flee` is one."""
        if not _THEN.search(typed) or any(
            _THEN.search(name) and fold(name) in fold(typed) for name in self.names()
        ):
            return [typed]
        parts: list[str] = []
        for part in filter(None, _THEN.split(typed)):
            if parts and _dangles(parts[-1]):
                parts[-1] += f" then {part}"
            else:
                parts.append(part)
        return parts

    def names(self) -> Iterator[str]:
        yield from names_with_commas(self.scene.book)
        yield from (c.name for c in self.seen)
        suggest, fighter = self.scene.system.suggest, self.fighters[0]
        yield from (labelled(one)[1] for one in suggest(self.scene, "power", fighter, "", {}))
        for weapon in suggest(self.scene, "weapon", fighter, "", {}):
            # A step may name it with or without its use, as in `Pistol, 9mm (Shoot)`.
            yield (name := labelled(weapon)[1])
            yield name.partition(" (")[0]

    def is_a_name(self, typed: str) -> bool:
        """Whether the “if” or “when” in a step is only part of somebody's or something's name."""
        return any(is_condition(name) and fold(name) in fold(typed) for name in self.names())

    def find(self, typed: str) -> Character:
        return CharacterNames(self.seen, "combatant").find(typed)

    def steps(self, words: Sequence[str], pick: Pick) -> tuple[Step, ...]:
        """After `aim at Orc 2` or `move to Orc 2`, the attack is on Orc 2, unless the orders say
        whom else."""
        is_open, steps = not (self.attack.targets or pick), []
        for word in words:
            steps.append(step := self.step(word))
            leads_up = prepares(self.scene, step) or self._closes_on_foe(step)
            if is_open and step.targets not in ((), CHOSEN_FOE) and leads_up:
                self.attack = replace(self.attack, targets=step.targets)
        return tuple(steps)

    def _closes_on_foe(self, step: Step) -> bool:
        """Whether it is a move to one foe. On a map the nearest is attacked, so none counts."""
        if not isinstance(step, Move) or step.away or distances.on_map(self.scene):
            return False
        return all(
            step.targets in [(foe.id,) for foe in distances.standing_foes(self.scene, fighter)]
            for fighter in self.fighters
        )

    def step(self, typed: str) -> Step:
        verb, _, rest = " ".join(typed.split()).partition(" ")
        verb = fold(verb)
        if verb == "attack":
            if not rest:
                return self.attack
            living = only_living(self.scene, CharacterNames(self.seen).matches(rest))
            return replace(
                self.attack, targets=(living.id,) if living else self._target(rest), range=""
            )
        if word := _WORDS.get(fold(typed)):
            return word
        if verb in ("reload", "use", "drink") and (gear := self._gear(verb, rest)):
            return gear
        if verb == "move" and (move := self._move(rest)):
            return move
        if verb == "cast":
            return self._cast(rest, typed)
        return self._with_detail(typed) or self._action(typed.strip())

    def _cast(self, rest: str, typed: str) -> Cast:
        amount, found = None, _AMOUNT.search(rest)
        if found and not any(
            fold(name).endswith(fold(found[0])) and fold(name) in fold(rest)
            for name in self.names()
        ):
            if _NO_AMOUNT.search(found[0]):
                raise Refusal(
                    f"“{found[0].strip()}” would be read as the power's amount. Leave it out. "
                    "A distance goes in range, and only /cast can say how long a power lasts."
                )
            amount, rest = int(found[1] or found[2]), rest[: found.start()] + rest[found.end() :]
        name, targets = self._named("power", rest, typed)
        step = Cast(power=name, targets=targets, amount=amount)
        if amount is not None and len(self.fighters) == 1:
            untargeted = replace(step, who=self.fighters[0].id, targets=())
            refusal = refusal_of(rehearsal(self.scene, None), untargeted)
            if isinstance(refusal, WrongAmount):
                raise refusal
        if targets != THAT_ALLY:
            aimed = replace(step, who=self.fighters[0].id)
            refusal = refusal_of(rehearsal(self.scene, None), aimed)
            if isinstance(refusal, NeedsFoe):
                return replace(step, targets=self.attack.targets[:1] or CHOSEN_FOE)
            if isinstance(refusal, WrongTarget) and len(self.fighters) == 1:
                raise refusal
        return step

    def _target(self, typed: str, *, living: bool = False) -> tuple[int, ...]:
        if fold(typed) == "any" or (fold(typed) == "nearest" and distances.on_map(self.scene)):
            return ()
        if all(fold(c.name) != fold(typed) for c in self.seen):
            if pick := NAMED_PICKS.get(fold(typed).removeprefix("the ").removesuffix(" foe")):
                self.picks.add(pick)
                return ()
            if self.in_condition and fold(typed) in WORDS_FOR_THEM:
                return THAT_ALLY
        if fold(typed) in ("me", "myself", "self") and len(self.fighters) == 1:
            return (self.fighters[0].id,)
        only = living and only_living(self.scene, CharacterNames(self.seen).matches(typed))
        return ((only or self.find(typed)).id,)

    def _named(
        self, topic: Topic, name: str, typed: str, given: Mapping[str, str] | None = None
    ) -> tuple[str, tuple[int, ...]]:
        """`NAME` or `NAME on SOMEONE`. A slip is caught now, not hours later."""
        targets: tuple[int, ...] = ()
        scene, fighters = self.scene, self.fighters
        if " on " not in name and not knows(scene, fighters, topic, name, given):
            name = self._with_on(topic, name, given)
        if " on " in name and not knows(scene, fighters, topic, name, given):
            name, _, target = name.rpartition(" on ")
            actions = scene.system.actions if topic == "action" else None
            hostile = actions is not None and actions.is_hostile(name)
            targets = self._target(target, living=hostile) or CHOSEN_FOE
            if targets == CHOSEN_FOE and fold(target) == "nearest":
                self.picks.add("nearest")
        if name and knows(scene, fighters, topic, name, given):
            return name, targets
        if topic == "item" and knows(scene, fighters, "weapon", name):
            raise Refusal(f"That is a weapon. To attack with it, give weapon:{name} instead.")
        if topic == "item":
            raise Refusal(f"{self.name} cannot “{typed}”, having no such item. See /gear list.")
        if topic == "power" and name and Cast in scene.system.rules:
            cast = Cast(who=fighters[0].id, power=name)
            # The game's own refusal says why they lack it.
            if refusal := refusal_of(rehearsal(scene, None), cast):
                raise refusal
        table = scene.system.actions
        rows = table.names.matches(name) if isinstance(table, ActionTable) else []
        if topic == "action" and any(row.kind == "first aid" for _, row in rows):
            raise Refusal("In this game first aid comes after the fight, so it cannot be ordered.")
        if topic == "action" and isinstance(table, ActionTable):
            row = table.names.get(name) or table.names.get(name.partition(" ")[0])
            if row and row.open_to and not any(row.open_to(scene, c) for c in fighters):
                raise Refusal(f"{self.name} has no weapon or skill that allows {row.name}.")
        use = "use ITEM, " * ("use" in scene.system.gear_verbs)
        raise Refusal(
            f"{self.name} cannot “{typed}”. List Actions like this: aim, attack, reload, "
            f"cast POWER on NAME, {use}move to NAME, flee, hold, pass."
            + (
                " Give an amount like this: cast POWER on NAME for 3."
                if topic == "power"
                else " Any name that /action takes works too, alone or with “on NAME”."
            )
        )

    def _with_on(self, topic: Topic, typed: str, given: Mapping[str, str] | None) -> str:
        """`rouse Kest` or `aim at Orc` as `rouse on Kest` or `aim on Orc`."""
        words, names = typed.split(), CharacterNames(self.seen)
        for at in range(1, min(len(words), _LONGEST_NAME + 1)):
            name, whom = " ".join(words[:at]).removesuffix(" at"), " ".join(words[at:])
            is_named = any(starts_words_of(found, whom) for found, _ in names.matches(whom))
            if is_named and knows(self.scene, self.fighters, topic, name, given):
                return f"{name} on {whom}"
        return typed

    def _gear(self, verb: str, rest: str) -> Gear | None:
        """None if it is not gear that is meant, but an action with such a name."""
        scene, verbs = self.scene, self.scene.system.gear_verbs
        if verb == "reload":
            if "reload" not in verbs:
                return None
            if not knows(scene, self.fighters, "item", rest, {"verb": "reload"}):
                what = f"no “{rest}”" if rest else "nothing"
                raise Refusal(f"{self.name} has {what} to reload. See /gear list.")
            return Gear(verb="reload", item=rest)
        if "use" not in verbs or knows(scene, self.fighters, "action", f"{verb} {rest}"):
            return None
        if not rest:
            raise Refusal("Say what to use, as in: use ITEM, or: use ITEM on NAME.")
        item, targets = self._named("item", rest, f"{verb} {rest}", {"verb": "use"})
        return Gear(verb="use", item=item, targets=targets)

    def _group(self, typed: str) -> tuple[int, ...]:
        """The others in the group that this names, unless it is somebody's own name."""
        if CharacterNames(self.seen).get(typed):
            return ()
        members = group_named(groups(self.scene.current_fight, self.seen), typed, bare=True)
        movers = {fighter.id for fighter in self.fighters}
        return tuple([c.id for c in members if c.id not in movers] or [c.id for c in members])

    def _move(self, rest: str) -> Move | None:
        """None if it names no way to go, and so is the game's own action."""
        scene, (first, _, after) = self.scene, rest.partition(" ")
        towards = first.lower() in ("to", "toward", "towards")
        away, whom = distances.read_way(after if towards else rest)
        until_there = first.lower() == "to" and not away
        square = distances.is_square(whom) and all(fold(whom) != fold(c.name) for c in self.seen)
        if square and distances.on_map(scene):
            goal = maps.squares.read_square(maps.survey.current_map(scene), whom)
            move, mover = Move(square=goal.name, away=away, waits=until_there), self.fighters[0]
            if scene.combatant(mover).square != goal:
                maps.walking.require_sensible(scene, replace(move, who=mover.id))
            return move
        if not (towards or away):
            return None
        if not whom:
            raise Refusal("Name whom to move to, or away from.")
        targets = self._group(whom) or self._target(whom)
        if targets == tuple(fighter.id for fighter in self.fighters):
            raise Refusal(f"Name someone else to move to, or away from, than {self.name}.")
        return Move(targets=targets, away=away, waits=until_there)

    def _with_detail(self, typed: str) -> Act | None:
        """An action followed by one of the details that it suggests, as in `pick up the staff`."""
        table, key = self.scene.system.actions, fold(typed)
        if not isinstance(table, ActionTable) or table.names.matches(typed):
            return None
        for row in table.rows:
            start = f"{fold(row.name)} "
            needs_more = set(row.needs) - {"listed detail", "fight"} or row.kind == "first aid"
            if not (row.details and key.startswith(start)) or needs_more:
                continue
            if knows(self.scene, self.fighters, "action", row.name):
                rest = key.removeprefix(start).removeprefix("the ").removeprefix("my ")
                details = dict.fromkeys(row.details(self.scene, self.fighters[0]))
                if len(found := among("detail", details).matches(rest)) == 1:
                    return Act(name=row.name, detail=found[0][0])
                # A weapon may be named as it is listed, with its use: `aim Bow (Shoot)`.
                weapons = self.scene.system.suggest(self.scene, "weapon", self.fighters[0], "", {})
                for _, weapon in map(labelled, weapons):
                    if fold(weapon) == rest and weapon.rpartition(" (")[0] in details:
                        return Act(name=row.name, detail=weapon)
        return None

    def _action(self, typed: str) -> Act:
        name, targets = self._named("action", typed, typed)
        act, table = Act(name=name, targets=targets), self.scene.system.actions
        if isinstance(table, ActionTable) and table.names.matches(name):
            row = table.chosen(act)
            if "gm" in row.needs:
                raise Refusal(f"{row.name} cannot be ordered. A GM uses it with /action.")
            if "detail" in row.needs:
                raise Refusal(f"{row.name} cannot be ordered. Use /action on your turn.")
            if "listed detail" in row.needs and row.details:
                details = list(row.details(self.scene, self.fighters[0]))
                raise Refusal(
                    f"{row.name} needs a detail, as in: {fold(row.name)} {details[0]}. "
                    f"Choose from {listed(details)}."
                )
            if "target" in row.needs and not targets:
                raise Refusal(f"{row.name} needs a target, as in: {name} on NAME.")
            if row.kind == "first aid":
                return replace(act, name=row.name)
        return act
