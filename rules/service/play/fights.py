"""Starting, joining and ending a fight, and the XP award that is offered afterwards."""

from collections import Counter

from rules.core import requests as r
from rules.core.combat.fight import Fight
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import announce, offer
from rules.service.party import spoils
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.sight import HIDDEN_NAME
from rules.service.storage.documents import BOARD, FIGHT, OFFER, PLAYER, AwardOffer, Board, Player
from rules.service.storage.store import EVERYONE
from rules.service.turns import following, timing

# Each player whose access is in doubt costs a request.
MOST_ASKED = 10


def start(context: Context) -> Report:
    context.require_gm("start a fight")
    require_no_fight(context)
    open_fight(context)
    report = announce(context, EVERYONE, "A fight starts.", story=True)
    following.follow_fight(context, report, None)
    return report


def require_no_fight(context: Context) -> None:
    if context.fight:
        raise Refusal("This channel already has a fight. See it with /init show, or /init end it.")


def open_fight(context: Context) -> None:
    caller = context.caller
    context.tx.put(
        FIGHT, caller.channel, Fight(context.tx.new_id(), context.system.key, caller.user)
    )
    context.tx.put(BOARD, caller.channel, Board(caller.channel_name, caller.parent))
    if context.tx.get(PLAYER, caller.user) is None:
        # By DM, `/status` looks only on servers where somebody has a document.
        context.tx.put(PLAYER, caller.user, Player(caller.user))


def require_fight(context: Context, fight_id: int) -> None:
    if context.fight is None:
        raise Refusal(timing.FIGHT_OVER)
    if context.fight.id != fight_id:
        raise Refusal(
            "That button is from an earlier fight, or from before the game was imported. /status "
            "brings up the current buttons."
        )


def join(
    context: Context, names: str | None, fight_id: int = 0, hidden: bool = False, at: str = ""
) -> Report:
    if at:
        context.require_gm("say where someone starts")
    if fight_id:
        require_fight(context, fight_id)
    fight = context.scene().current_fight
    found = finding.several(context, names) if names else [finding.controlled(context, None)]
    newcomers = [c for c in found if c.id not in fight.combatants] or found[:1]
    for character in newcomers:
        context.require_control(character)
    return playing.perform(context, r.Join(hidden=hidden, at=at), None, newcomers)


def fight_names(context: Context) -> Names[int]:
    """Each fight on the server, by its channel's name, or by its id if the caller cannot view it.

    A GM must be able to end one whose channel is gone, or it would hold its characters for ever.
    """
    places = {key: _channel_name(context, key) for key in context.tx.all(FIGHT)}
    counts = Counter(map(fold, places.values()))
    return Names(
        "channel with a fight",
        (
            (name if counts[fold(name)] == 1 and context.can_view(key) else f"{name} {key}", key)
            for key, name in places.items()
        ),
    )


def _channel_name(context: Context, channel: int) -> str:
    board = context.tx.get(BOARD, channel) if context.can_view(channel) else None
    return board.name if board and board.name not in ("", HIDDEN_NAME) else "another channel"


def _fight_channel(context: Context, typed: str) -> int:
    """A channel's id or whole name will do even when it is archived or gone."""
    boards = context.tx.all(BOARD)
    exact = [
        key
        for key in context.tx.all(FIGHT)
        if typed == str(key) or (key in boards and fold(boards[key].name) == fold(typed))
    ]
    return exact[0] if len(exact) == 1 else fight_names(context).find(typed)


def begin(context: Context, fight_id: int) -> Report:
    require_fight(context, fight_id)
    return playing.perform(context, r.Begin(), None)


async def is_unwatched(context: Context, channel: str | None) -> bool:
    """Whether no player can view the fight. It may ask Discord, so is no part of a change."""
    context.require_gm("end a fight")
    if channel:
        context = context.elsewhere(_fight_channel(context, channel))
    # Those who fought are the likeliest to have access.
    party = [*context.scene().fighters(), *finding.party(context)]
    caller, owners = context.caller, dict.fromkeys(c.owner for c in party if not c.npc)
    players = [owner for owner in owners if owner != caller.user][:MOST_ASKED]
    if not (players and context.fight):
        return False
    return not await caller.sight.is_open_to(caller.server, caller.channel, players)


def end(
    context: Context, channel: str | None, stamp: int | None = None, *, unwatched: bool = False
) -> Report:
    context.require_gm("end a fight")
    if stamp is not None:
        timing.require_current(context, stamp)
    asked_in = context.caller.channel
    if channel:
        context = context.elsewhere(_fight_channel(context, channel))
    elif not context.fight and context.tx.all(FIGHT):
        raise Refusal("There is no fight here. To end one elsewhere, use /init end channel.")
    fought = tuple(fighter.id for fighter in context.scene().fighters() if not fighter.npc)
    if unwatched and context.fight and not context.fight.round:
        # It was only set up, as for an encounter, so nobody has earned anything.
        fought = ()
    key = offer(context, AwardOffer(context.caller.user, fought), undoable=True) if fought else 0
    report = playing.perform(context, r.End(unwatched=unwatched), None)
    report.award_offer = key
    # Always, or the Details button would show that the GM's tally counts a hidden NPC.
    report.more = True
    if report.spoils:
        report.spoils_choices = spoils.unclaimed(context, report.spoils)
    report.channel = 0 if context.caller.channel == asked_in else context.caller.channel
    if report.channel and not context.can_view(report.channel):
        # The notes for a GM name who was in the fight, and what they carried.
        report.aside = "The fight's spoils are kept back." if report.withheld else ""
    return report


def award_offer(context: Context, key: int) -> AwardOffer:
    context.require_gm("award XP")
    found = context.tx.get(OFFER, key)
    if not isinstance(found, AwardOffer):
        raise Refusal(
            "That button no longer works, as happens after its award, an undo or a campaign "
            "import. /xp log shows what was given, and /xp award gives more."
        )
    return found


def award(context: Context, key: int, request: r.Award) -> Report:
    fought = [c for who in award_offer(context, key).fought if (c := context.characters.get(who))]
    context.tx.put(OFFER, key, None, undoable=True)
    return playing.for_the_living(context, request, fought)
