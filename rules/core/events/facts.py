"""What happened, as data that the journal keeps beside the words."""

from collections.abc import Container
from typing import Literal, NamedTuple

from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character

Kind = Literal[
    # `who` attacked `whom` with `what`. A hit's amount is the damage before armour. Its unit ends
    # in BEFORE_ARMOUR if players will not learn what got through.
    "hit",
    "missed",
    "defended",
    # These follow a hit that was made with several shots. The amount is how many.
    "shots fired",
    "shots hit",
    # `whom` lost or got back an amount of `unit`, after armour, because of `who` or `what`.
    "damaged",
    "healed",
    # `whom` can no longer act, is dead, or can act again. One who dies standing also falls.
    "fell",
    "died",
    "recovered",
    # `whom` gained or lost `what`, which is a state such as "stunned" or an effect's name.
    "condition gained",
    "condition lost",
    # `whom` lost an Action or a turn because of `what`, and of `who` if it was their deed.
    "action lost",
    # `who` did this, to or towards `whom` if there is one. `what` is the skill or the power.
    # The amount of a check or a casting is 1 for a Success, and -1 for a Failure.
    "moved",
    "passed",
    "checked",
    "cast",
    "spoke",
    # How `whom` now is.
    "health",
    # Several orders ran in this entry, so it is shown as a summary. The amount is its last Round.
    "orders ran",
    # The amount is its number.
    "round began",
    # A line that introduces the next one, and a line that says for whom the GM acted.
    "heading",
    "gm acted",
    # What the whole entry did, on a last line with no words.
    "fight began",
    "fight ended",
    # Its line or, if that has no words, its whole entry is no part of the story.
    "upkeep",
    # `who` tended `whom` in a way that may heal nothing yet, as by binding a wound.
    "treated",
    # Its line is shown only while a play waits for an answer, and is no part of the story.
    "pending",
    # Its line is news for everyone who plays in the channel, as when a foe appears.
    "announced",
    # On an entry's last line, what it did to the entry whose id is the amount. A run of replays
    # are each a "replay of" the entry that the first one replaced.
    "undid",
    "redid",
    "replaced",
    "replay of",
    # On its last line too: the entry holds the rolls of a post.
    "post rolled",
    # On its last line too: a secret entry that rolled dice, and so is part of the story.
    "rolled",
    # `whom` was dead and is alive. If they can act too, "recovered" follows it.
    "revived",
    # Its line is part of a hidden NPC's turn, of which players noticed nothing.
    "unseen turn",
    # Its line says in words that `whom` woke or came back to life.
    "return told",
    # Its line is the working of one Round's "damage" or "healing", as `unit` says, that `whom` had
    # from `what`. A headline has the total of a longer time. The change is a fact of its own.
    "ongoing",
    # In place of "rolled", for a random table. Its result is the game's, and outlasts an erasure.
    "table rolled",
]

# The parts of a fact that can be the GM's alone. They are stored, added together.
WHO, WHOM, WHAT, AMOUNT, WHOLE = 1, 2, 4, 8, 16
BEFORE_ARMOUR = "before armour"
FALLS = ("fell", "died")
FATES = (*FALLS, "revived", "recovered")


class Dealt(NamedTuple):
    """Damage as it was announced, and any word that goes with it, such as `impaled`. Healing is
    negative.

    Comparing the character may give less, since a sheet stops counting at death.
    """

    amount: int
    unit: str = "damage"
    how: str = ""


class Fact(FrozenStruct, frozen=True, array_like=True):
    """`who` and `whom` are characters' ids, or 0 for nobody. `what` is plain text."""

    kind: Kind
    who: int = 0
    whom: int = 0
    secret: int = 0
    amount: int = 0
    what: str = ""
    unit: str = ""
    # Its line says more than its figures do, so a summary must keep it whole.
    notable: bool = False

    def for_players(self) -> "Fact | None":
        """What players may know of it. It still says which parts have been left out."""
        secret = self.secret
        if secret & WHOLE:
            return None
        return replace(
            self,
            who=0 if secret & WHO else self.who,
            whom=0 if secret & WHOM else self.whom,
            amount=0 if secret & AMOUNT else self.amount,
            what="" if secret & WHAT else self.what,
        )

    def without(self, erased: Container[int]) -> "Fact":
        who, whom = (0 if one in erased else one for one in (self.who, self.whom))
        return replace(self, who=who, whom=whom)


def fact(
    kind: Kind,
    who: Character | None = None,
    whom: Character | None = None,
    *,
    secret: int = 0,
    amount: int = 0,
    what: str = "",
    unit: str = "",
    notable: bool = False,
) -> Fact:
    """A fact that names no hidden character to players, nor what such a one used."""
    if who and who.hidden:
        secret |= WHO | WHAT * (kind not in ("condition gained", "condition lost"))
    if whom and whom.hidden:
        secret |= WHOM
    doer, subject = who.id if who else 0, whom.id if whom else 0
    return Fact(kind, doer, subject, secret, amount, what, unit, notable)
