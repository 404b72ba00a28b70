"""What a campaign file cannot carry, because it waits for a button that is already posted."""

from collections.abc import Iterator

from rules.core.text.names import first_few
from rules.core.text.render import Arg, Text, joined, plural, render
from rules.service.context import Context
from rules.service.party.gathering import kept_back
from rules.service.storage.documents import (
    CHARACTER,
    FIGHT,
    OFFER,
    PROPOSAL,
    Approval,
    AwardOffer,
    Call,
    OpenQuestion,
    Withheld,
)

# So that the list fits in one message, however long the names in it.
LONGEST_LIST = 1400
MOST_NAMES = 4
HEADING = "These wait for a button, and are not in the file. Settle them first, or repeat them:"


def left_behind(context: Context) -> list[str]:
    """Lines of markdown for a GM, or none if nothing waits."""
    lines = [render(Text("• {}", what), gm=True) for what in _waiting(context)]
    shown, room = [], LONGEST_LIST
    for line in lines:
        if (room := room - len(line) - 1) < 0:
            break
        shown.append(line)
    if more := len(lines) - len(shown):
        shown.append(f"… and {more} more.")
    return [HEADING, *shown] if shown else []


def _waiting(context: Context) -> Iterator[Text]:
    """Imports come first, since only their senders can repeat them."""
    offers = context.tx.all(OFFER).values()
    for offer in offers:
        if isinstance(offer, Approval):
            yield Text("The import of **{}**", CHARACTER.decode(offer.character).name)
    for proposal in context.tx.all(PROPOSAL).values():
        yield Text("A change to the pack **{}**", proposal.name)
    for offer in reversed(list(offers)):
        if isinstance(offer, Call) and (names := _names(context, offer.waiting)):
            yield Text("A call for **{}** from {}", offer.check.skill, names)
        elif isinstance(offer, AwardOffer) and (names := _names(context, offer.fought)):
            yield Text("The award after a fight, for {}, unless you gave it with /xp award", names)
        elif isinstance(offer, Withheld):
            yield _withheld(context, offer)
    if names := _names(context, tuple(fight.paused for fight in context.tx.all(FIGHT).values())):
        yield Text("Luck for {}, for which orders have paused", names)
    # Only counted, since a question can be its player's secret.
    if asked := sum(isinstance(offer, OpenQuestion) for offer in offers):
        questions = plural(asked, "open question")
        yield Text("{}, such as an unconfirmed purchase, treatment or /xp attempt", questions)


def _withheld(context: Context, offer: Withheld) -> Text:
    if offer.channel and not context.can_view(offer.channel):
        return Text("Spoils that were kept back in another channel")
    where = Text(" in {}", context.place_of(offer.channel)) if offer.channel else ""
    return Text("Spoils that were kept back{}: {}", where, kept_back(offer))


def _names(context: Context, ids: tuple[int, ...]) -> Arg:
    return _in_a_row([c for who in ids if (c := context.characters.get(who))])


def _in_a_row(names: list[Arg]) -> Arg:
    return joined(first_few(names, MOST_NAMES), ", ") if names else ""
