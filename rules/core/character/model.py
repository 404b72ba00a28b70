"""What every system's characters have in common."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Annotated, ClassVar, Literal, Self, TypeVar, TypeVarTuple

from msgspec import Meta
from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.text.names import fold

StandingDefence = Literal["best", "dodge", "parry", "block", "none", "ask"]
MOST_XP = 1_000_000_000
MOST_EFFECTS = 30
LONGEST_NOTES = 1000

_Word = Annotated[str, Meta(max_length=100)]


class Effect(FrozenStruct, frozen=True):
    """Something that lasts: a spell, a poison, or whatever the GM names in `/effect`."""

    name: _Word
    # By the kind of roll or figure. `/effect` offers GameSystem.effect_kinds.
    modifiers: dict[_Word, Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]] = {}
    flags: tuple[_Word, ...] = ()
    # Game time left. None lasts until removed.
    seconds: Annotated[int, Meta(ge=0, le=10**10)] | None = None
    # Effects of one family replace each other, as do effects of one name.
    family: _Word = ""
    # The characters who keep it up, such as the wielder of a lasso or the owner of handcuffs.
    by: tuple[int, ...] = ()


class Character(FrozenStruct, frozen=True, kw_only=True, tag_field="kind", dict=True, gc=True):
    """A stored document. Each subclass has its own `tag`, and holds only what was bought and
    what has happened; everything else is derived."""

    system: ClassVar[str]
    # The fields in which a player says beforehand how to answer an attack.
    standing_choices: ClassVar[tuple[str, ...]] = ("defence",)

    id: int = 0
    name: str = ""
    # Nobody owns an NPC that `/init add` made, and it goes when it leaves its fight.
    owner: int = 0
    npc: bool = False
    hidden: bool = False
    xp: int = 0
    description: str = ""
    notes: str = ""
    defence: StandingDefence = "best"
    effects: tuple[Effect, ...] = ()
    # The id of a kept picture, or 0.
    portrait: int = 0

    def without_personal(self) -> Self:
        """A copy without the fields that only its owner and the GMs may read."""
        return replace(self, notes="")

    def without_former_gear(self) -> Self:
        """A copy that remembers nothing of what they have parted with."""
        return self


B = TypeVar("B")
C = TypeVar("C", bound=Character)
T = TypeVar("T")
V = TypeVar("V")
Inputs = TypeVarTuple("Inputs")


def with_distinct_names(characters: Sequence[C]) -> list[tuple[str, C]]:
    """Each with a name to type. A player's character and an NPC can share one, since a player
    is never told that a secret NPC has it."""
    shared = {fold(c.name) for c in characters if c.npc}
    if shared:
        shared &= {fold(c.name) for c in characters if not c.npc}
    if not shared:
        return [(c.name, c) for c in characters]
    return [
        (f"{c.name} ({'NPC' if c.npc else 'player'})" if fold(c.name) in shared else c.name, c)
        for c in characters
    ]


def derived(work_out: Callable[[B, V, *Inputs], T]) -> Callable[[B, V, *Inputs], T]:
    """Cache a figure on the frozen value that it is worked out from, for as long as that lives.

    The function takes a rulebook, then that value: a character, or a part of one that is declared
    with `dict=True, gc=True` and so outlasts changes to the rest. Anything else that the figure
    depends on follows as arguments, and it is worked out again when they or the rulebook differ.
    """
    slot = f"{work_out.__module__}.{work_out.__qualname__}"

    @wraps(work_out)
    def cached(book: B, value: V, /, *inputs: *Inputs) -> T:
        kept: tuple[B, object, T] | None = value.__dict__.get(slot)
        if kept is None or kept[0] is not book or kept[1] != inputs:
            kept = value.__dict__[slot] = (book, inputs, work_out(book, value, *inputs))
        return kept[2]

    return cached
