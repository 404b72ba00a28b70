"""The stored state of a fight, and of a request that waits for an answer."""

from collections.abc import Sequence
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, field
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.map.stored import LastMove, Map, Square
from rules.core.requests import AnyRequest, Attack, Hold, Next, Pick, Step
from rules.core.tape import DrawnFace

PLAYERS, NPCS = "Players", "NPCs"
MOST_COMBATANTS = 100

# A whole number is read back as one. Were 15 to come back as 15.0, the first change to a fight
# that was read from the database would put every fighter in the journal.
Number: TypeAlias = Annotated[int, Meta(ge=-(2**53), le=2**53)] | float


class Slot(FrozenStruct, frozen=True, array_like=True):
    """One Action still to come this Round.

    Slots are played in ascending `rank`. A rank that starts below 0 comes before the Round
    proper (surprise), even when a table plays a side at a time. Its first number is the part of
    the Round, and the rest order that part by initiative. `phase` is shown to players.
    """

    who: int
    rank: tuple[Number, ...]
    phase: str = ""
    begun: bool = False
    held: bool = False


class OrderCondition(FrozenStruct, frozen=True):
    """Once somebody is in this state, take `step`, or pause if there is none."""

    state: Literal["hurt", "wounded", "seriously wounded", "down"]
    step: Step | None = None
    # Whose state it is: this character's, any ally's, or else the fighter's own.
    who: int = 0
    any_ally: bool = False


class Orders(FrozenStruct, frozen=True):
    """`steps` are taken in turn, in the next Round if need be; then `then` with every Action
    that is left.

    A step whose foe has fallen goes on to `next_targets` and then to `pick`, unless `only`.
    """

    round: int
    steps: tuple[Step, ...]
    then: Step
    repeat: bool = False
    luck: bool = False
    done: int = 0
    # Not yet repeated from an earlier Round, so they need not wait for the GM.
    fresh: bool = True
    # Why they stopped making sense.
    stuck: str = ""
    next_targets: tuple[int, ...] = ()
    pick: Pick = ""
    only: bool = False
    condition: OrderCondition | None = None
    # A deadline has passed, so for this Round they do what they can and never pause.
    overdue: bool = False
    # The fighter's words, which are said once, and the person who wrote them.
    say: str = ""
    said_by: int = 0
    # The target was already down when it was named, so it is meant all the same.
    on_fallen: bool = False
    # The places in `steps` of those that count as `done`, but were cancelled or left out.
    skipped: tuple[int, ...] = ()
    # Whether a GM gave them, so that they may say what only a GM can.
    by_gm: bool = False

    @property
    def main_step(self) -> Step:
        """`then` or, if a list ends by passing or fleeing instead, the last attack in it."""
        steps = (self.then, *reversed(self.steps))
        return next((step for step in steps if isinstance(step, Attack)), self.then)

    def for_round(self, number: int) -> "Orders | None":
        """The orders as they stand when that Round begins, or None if they have lapsed."""
        if self.round >= number:
            return self
        left = () if self.stuck else self.steps[self.done :]
        unfinished = bool(left) and not all(isinstance(step, Hold | Next) for step in left)
        if not (unfinished or self.repeat):
            return None
        carried = replace(self, round=number, fresh=not self.repeat, stuck="", overdue=False)
        if self.done and not unfinished:
            carried = replace(carried, done=0, skipped=())
        return carried

    def from_the_start(self) -> "Orders":
        """The same orders, with nothing left of how they went or what was said."""
        anew = replace(self, done=0, skipped=(), fresh=True, stuck="", overdue=False)
        return anew.without_words()

    def skipping(self, done: int) -> "Orders":
        """The orders once this many steps are behind them, the last of which was not taken."""
        return replace(self, done=done, skipped=(*self.skipped, done - 1))

    def without_words(self) -> "Orders":
        return replace(self, say="", said_by=0)


class Combatant(FrozenStruct, frozen=True):
    side: str
    group: str = ""
    initiative: Number | None = None
    # Settles equal initiative, higher first.
    tie: tuple[int, ...] = ()
    # Until the end of the first Round.
    surprised: bool = False
    last_attack: Attack | None = None
    ranges: dict[int, str] = {}
    orders: Orders | None = None
    # Hidden ever since `/init add` made it, so players know nothing of its number.
    unseen: bool = False
    # Everyone has one while there is a map.
    square: Square | None = None
    # Hidden only by the fog, so they appear when they are clear of it.
    fogged: bool = False
    # Those that last ran out, for Same again.
    last_orders: Orders | None = None
    # Whom their orders have chosen, until they attack.
    chosen_foe: int = 0
    # Those for Rounds after that of `orders`, which an undo has gone back to. Earliest first.
    later_orders: tuple[Orders, ...] = ()
    # The latest Round in which they missed a deadline. It waits for nothing more of theirs.
    missed_round: int = 0
    # What they were made from, if they were given a name of their own in place of its name.
    template: str = ""
    # They were down when this Round was planned, and so were given no Actions in it.
    left_out: bool = False

    @property
    def all_orders(self) -> tuple[Orders, ...]:
        return (self.orders, *self.later_orders) if self.orders else self.later_orders

    def with_orders(self, given: Sequence[Orders], number: int) -> "Combatant":
        """With these orders, earliest first, as they stand in that Round."""
        begun = [orders for orders in given if orders.round <= number]
        standing = begun[-1].for_round(number) if begun else None
        left = [*([standing] if standing else []), *given[len(begun) :]]
        return replace(self, orders=left[0] if left else None, later_orders=tuple(left[1:]))


class LuckPoint(FrozenStruct, frozen=True, array_like=True):
    """A point of Luck that moves one roll up (1) or down (-1)."""

    roll: str
    by: int
    way: int
    label: str
    # The step that the roll was made in, as its dice are kept. `roll` then counts only that step's
    # rolls. A point that has none counts all those of its play.
    step: str = ""

    @property
    def roller(self) -> int:
        return int(self.roll.partition(":")[0])


class Correction(FrozenStruct, frozen=True, array_like=True):
    """The modifier of one roll of a play: the `step`th of this kind by this roller, from 0.

    With no `what`, as the first release stored it, `step` counts all the play's steps.
    """

    step: int
    who: int
    modifier: str
    # Such as "attack" or "Stealth check".
    what: str = ""
    targets: tuple[int, ...] = ()


# What a GM has chosen of a step that someone else sets off: a roll's terms, as in a call or a
# correction, or the whole of it, as in orders.
GmGave: TypeAlias = Literal["", "terms", "orders"]


class Play(FrozenStruct, frozen=True):
    """All that decides a change, apart from the documents that it starts from."""

    request: AnyRequest
    by_gm: bool = False
    # Whether it takes up the question that the fight was waiting on.
    resumed: bool = False
    answers: dict[str, str] = {}
    luck_points: tuple[LuckPoint, ...] = field(default=(), name="nudges")
    tape: tuple[DrawnFace, ...] = ()
    # The players' characters for whom a GM made it.
    acted_for: tuple[int, ...] = ()
    corrections: tuple[Correction, ...] = ()
    # Words in character that go with its result, and the person who wrote them.
    say: str = ""
    said_by: int = 0
    # Whether a deadline gave its latest answer.
    overdue: bool = False
    # How many of its parts, such as blows, were finished and kept before it stopped to ask.
    parts_done: int = 0
    # What it had worked out by then, which later changes must not alter.
    figures: dict[str, Number] = {}
    # Whether it is a step that orders listed, and counted as done before it stopped to ask.
    listed: bool = False
    gm_gave: GmGave = ""


class Question(FrozenStruct, frozen=True):
    """A play that stopped to ask `who` something. The answer runs it again on the same dice."""

    play: Play
    who: int
    topic: str
    text: str
    gm_text: str
    # Key, the label that everyone sees, in the order shown. A deadline takes `default`.
    choices: tuple[tuple[str, str], ...]
    default: str


class Fight(FrozenStruct, frozen=True):
    id: int
    system: str
    # Who is told when an NPC is up.
    gm: int
    # 0 until it begins.
    round: int = 0
    # In order of joining.
    combatants: dict[int, Combatant] = {}
    slots: tuple[Slot, ...] = ()
    question: Question | None = None
    # Whose Luck the orders are waiting on.
    paused: int = 0
    # The latest Round in which the GM has let standing orders run. Below 0, it is the Round in
    # which a GM's undo has stopped them.
    released: int = 0
    # Whether this Round is played a side at a time. The table option applies from the next.
    by_sides: bool = False
    map: Map | None = None
    last_move: LastMove | None = None
    # What the GM has prepared for the winners, each as /gear add reads it.
    loot: tuple[str, ...] = ()
    # The id that it started with, if a campaign import has given it a new one.
    first_id: Annotated[int, Meta(ge=0, le=2**53)] = 0

    @property
    def started(self) -> int:
        """Its place among the log's entries, whose ids rise with the clock."""
        return self.first_id or self.id

    @property
    def stopped_by_gm(self) -> bool:
        """Whether only the GM can set this Round's waiting orders going."""
        return self.released == -self.round < 0

    @property
    def awaits_someone(self) -> bool:
        """A question or a pause can come after the Round's last Action has been spent."""
        return bool(self.slots or self.question or self.paused)

    def next_slot(self, who: int) -> Slot | None:
        """The first that they have left in this Round."""
        return next((slot for slot in self.slots if slot.who == who), None)

    def actions_left(self, who: int) -> int:
        return [slot.who for slot in self.slots].count(who)

    def acts_again(self, who: int) -> bool:
        """Whether they have more to do this Round, even if an ambush has put off Initiative."""
        if self.actions_left(who):
            return True
        everyone = self.combatants.values()
        unrolled = self.round == 1 and all(c.initiative is None for c in everyone)
        return unrolled and any(c.surprised for c in everyone)

    def round_to_order(self, who: int) -> int:
        """The Round that any orders which they gave now would be for."""
        return self.round + (not self.acts_again(who))
