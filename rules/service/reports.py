"""What a change tells the people at the table. Text here is finished markdown."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Choices:
    """A question's buttons. `offer` is its id, or the board's stamp if it holds up a fight."""

    text: str
    offer: int
    blocking: bool
    choices: tuple[tuple[str, str], ...]
    # Whether the GM has a fuller version to read.
    secrets: bool
    # The place of the choice to highlight.
    best: int = 0


class Prompt(NamedTuple):
    """Whom a fight now waits for."""

    text: str
    stamp: int
    ping: tuple[int, ...] = ()
    question: Choices | None = None
    turn: bool = False
    paused: bool = False
    # The attack that Repeat would make: its target, and any weapon or mode that was chosen.
    repeat: str = ""
    # One side is beaten, or nobody can act.
    decided: bool = False
    # Standing orders are waiting for the GM's Next.
    release: bool = False
    deadline: int | None = None
    # Whether there is a use for each of these buttons.
    can_attack: bool = True
    can_close_in: bool = False
    can_withdraw: bool = False
    can_hold: bool = True
    # The key and label of what else they can do, such as Cast.
    offers: tuple[tuple[str, str], ...] = ()
    # Those are given on request, since they would show an NPC's sheet, or several are up.
    private_offers: bool = False
    # The fight's id, if it waits only for some player to set the standing orders going.
    orders_for: int = 0
    # The people who can answer it, whether or not it pings them.
    awaits: tuple[int, ...] = ()


@dataclass(slots=True)
class Report:
    # For the channel.
    text: str = ""
    # For the caller alone.
    aside: str = ""
    entry: int = 0
    # Whether the entry holds more than was shown: working, or the GM's figures.
    more: bool = False
    # Whether the channel reads in it that a hidden NPC took part.
    tells_of_unseen: bool = False
    # The last Round in which it carried out orders that do not repeat.
    one_off_round: int = 0
    # A secret roll, which a GM reads through a button.
    sealed: bool = False
    # The entry on which Luck can still be spent.
    luck: int = 0
    question: Choices | None = None
    ping: tuple[int, ...] = ()
    prompt: Prompt | None = None
    # New prompts for fights in other channels, by channel.
    prompts_elsewhere: dict[int, Prompt] = field(default_factory=dict)
    # The channels whose boards are now out of date.
    boards: set[int] = field(default_factory=set)
    # The calls whose tallies are now out of date.
    calls: set[int] = field(default_factory=set)
    # Discord shows a command's options with its first reply, and these hold a secret.
    discreet: bool = False
    # The award on offer, when a fight has just ended.
    award_offer: int = 0
    # The channel that this is news for, if not the caller's.
    channel: int = 0
    # How the fight went on, when that is an entry of its own.
    then: Report | None = None
    # The fight for which to offer Orders and Same again.
    orders_for: int = 0
    # The key of the spoils that wait for the GM's word.
    withheld: int = 0
    # The key of the spoils on offer.
    spoils: int = 0
    # What can be claimed of them: each a choice, and its label.
    spoils_choices: list[tuple[str, str]] = field(default_factory=list)
