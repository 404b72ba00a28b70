"""One fight played to its end with nobody at the table: the orders that people would give."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from rules.core import engine
from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat import turns
from rules.core.combat.fight import Orders, Play, Slot
from rules.core.events.log import NoEvents
from rules.core.options import GO_AHEAD, OFF
from rules.core.orders import orders
from rules.core.scene import AnyScene, Scene
from rules.core.second_chances import Luck
from rules.core.tape import Occasion, Tape
from rules.dice.source import Source
from rules.errors import Refusal

# Far more than a hundred combatants need. It stops a rule that never uses up its Action.
MOST_STEPS_A_ROUND = 5000
_PROCEED = Play(r.Proceed())


class _NoLuck(Luck):
    def on_roll(
        self, step: Occasion, roller: Character, purpose: str, against: Iterable[Character] = ()
    ) -> int:
        return 0


class ForecastScene(Scene[Any, Any]):
    """The scene of a forecast. It keeps no events, and no roll is open to Luck or correction."""

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        self.luck, self.events = _NoLuck(self.system.luck_left), NoEvents()
        self.corrections.kept = False

    def again(self, dice: Source) -> ForecastScene:
        """A copy to play on. An attack that awaits its defender keeps the dice already rolled."""
        question = self.current_fight.question
        return ForecastScene(
            self.system,
            self.book,
            {fighter.id: fighter for fighter in self.fighters()},
            Tape(dice, question.play.tape if question else ()),
            new_id=self.new_id,
            fight=self.fight,
            # Each Round must stop, so that it can be counted.
            options={**self.options, GO_AHEAD.key: OFF},
        )


def _unattended(given: Orders) -> Orders:
    """The same orders without their pauses, since nobody is there to answer one."""
    condition = given.condition if given.condition and given.condition.step else None
    return replace(given, only=False, luck=False, condition=condition)


def casts_unasked(scene: AnyScene, fighter: Character) -> bool:
    """Whether a power is plainly their way to fight. A weapon is often better than one."""
    combatant = scene.combatant(fighter)
    if combatant.last_attack or (combatant.orders and combatant.orders.repeat):
        return False
    system = scene.system
    return bool(system.attack_powers(scene.book, fighter)) and not system.is_armed(scene, fighter)


class Autoplay:
    """Everyone follows their own orders, or else casts at or attacks one foe until it is down."""

    def __init__(self, scene: ForecastScene, side: str) -> None:
        self.scene, self._side = scene, side
        self._start = scene.current_fight
        for who, combatant in self._start.combatants.items():
            if combatant.later_orders:
                scene.update_combatant(scene[who], later_orders=())
            if (given := combatant.orders) and (given.only or given.condition):
                scene.update_combatant(scene[who], orders=_unattended(given))
        self._casters = {c.id for c in scene.fighters() if casts_unasked(scene, c)}
        # None while it is undecided.
        self.won: bool | None = None
        self.rounds = 0
        self.fallen: set[int] = set()
        # Who had to pass for want of anything that they could do, and why.
        self.idle: dict[int, str] = {}
        self._standing: dict[int, str] = {}
        # The plans that each has yet to try in the slot where theirs got stuck, and why it did.
        self._untried: dict[int, tuple[tuple[int, Slot], Iterator[Orders], str]] = {}

    def steps(self, most_rounds: int) -> Iterator[None]:
        """Play, pausing often so that the caller can watch the clock."""
        scene, before = self.scene, max(self._start.round - 1, 0)
        self.rounds, steps = 1, 0
        if not self._start.round:
            engine.play(scene, Play(r.Begin(), by_gm=True), 0)
        while not self._decided():
            fight = scene.current_fight
            steps = steps + 1 if fight.round - before == self.rounds else 0
            self.rounds = fight.round - before
            if self.rounds > most_rounds or steps > MOST_STEPS_A_ROUND:
                return
            if fight.released != fight.round or fight.paused:
                scene.fight = replace(fight, released=fight.round, paused=0)
            if fight.question:
                engine.play(scene, engine.answered(fight.question, fight.question.default))
            elif not fight.slots:
                engine.play(scene, Play(r.Next(), by_gm=True))
            elif helpless := [slot for slot in turns.slots_up(scene) if not self._instruct(slot)]:
                self._pass(helpless[0])
            else:
                engine.play(scene, _PROCEED)
            scene.corrections.rolls.clear()
            yield

    def _decided(self) -> bool:
        scene, combatants = self.scene, self.scene.current_fight.combatants
        self._standing = {
            who: c.side for who, c in combatants.items() if not turns.is_down(scene, scene[who])
        }
        self.fallen |= combatants.keys() - self._standing.keys()
        sides = set(self._standing.values())
        if self._side not in sides or len(sides) == 1:
            self.won = self._side in sides
        return self.won is not None

    def _instruct(self, slot: Slot) -> bool:
        """See that they have orders that can run. False if they have tried everything."""
        scene, who = self.scene, slot.who
        if orders.runnable(scene, who):
            return True
        fight, fighter = scene.current_fight, scene[who]
        given = fight.combatants[who].orders
        plan: Orders | None
        if given is None or given.round != fight.round:
            plan = next(self._plans(fighter))
        else:
            moment, untried = (fight.round, slot), self._untried.get(who)
            if untried is None or untried[0] != moment:
                untried = self._untried[who] = (moment, self._plans(fighter), given.stuck)
            plan = next(untried[1], None)
        if plan is None:
            return False
        scene.update_combatant(fighter, orders=replace(plan, round=fight.round))
        return True

    def _plans(self, fighter: Character) -> Iterator[Orders]:
        """The orders that a fighter could try, best first. Only the first can last beyond the
        Round, and a casting does not, so that each Round has the best that they can pay for."""
        scene, start = self.scene, self._start.combatants[fighter.id]
        own = start.orders if start.orders and start.orders.repeat else None
        # Orders that have just got stuck have had their try.
        current = scene.combatant(fighter).orders
        if own and not (current and current.stuck):
            yield _unattended(own.from_the_start())
        casts = fighter.id in self._casters
        powers = scene.system.attack_powers(scene.book, fighter) if casts else ()
        for power in powers:
            cast = r.Cast(power=power, targets=orders.CHOSEN_FOE)
            yield Orders(0, (cast,), cast, pick="spread")
        last = start.last_attack or r.Attack()
        attack = r.Attack(weapon=last.weapon, mode=last.mode)
        yield Orders(0, (), attack, repeat=not (own or powers), pick="spread")
        for way in orders.other_ways(scene, fighter.id, attack):
            yield Orders(0, (), way, pick="spread")

    def _pass(self, slot: Slot) -> None:
        scene, mark = self.scene, self.scene.mark()
        self.idle.setdefault(slot.who, self._untried.pop(slot.who)[2])
        try:
            engine.play(scene, Play(r.Next(who=slot.who)), 0)
        except Refusal:
            scene.rewind(mark)
            turns.drop_slot(scene, slot)
            turns.proceed(scene)
        scene.update_combatant(scene[slot.who], orders=None)
