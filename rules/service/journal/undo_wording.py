"""What an undo or a redo says: which change it was, what came of it, or what is in its way."""

from collections.abc import Mapping, Sequence

from rules.core.character.model import Character
from rules.core.combat import turns
from rules.core.requests import Begin, Deadline, Gear, GiveOrders, Next
from rules.core.scene import AnyScene
from rules.core.text import marks
from rules.core.text.health import health_line
from rules.core.text.names import first_few
from rules.core.text.render import Arg, Markdown, Secret, Text, User, joined, plain, plural, render
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Change, Replay
from rules.service.storage.documents import CHARACTER
from rules.service.storage.store import EVERYONE, Entry

# One command's entries, newest first.
CommandEntries = Sequence[tuple[Entry, Replay]]
# A fighter's fate, and the length of their health bar if a change in that is worth telling.
Health = tuple[tuple[bool, bool], int | None]
_MOST_NAMED = 10


def summary(context: Context, steps: CommandEntries, *, undone: bool = False) -> Arg:
    entry = steps[-1][0]
    if entry.audience not in context.audiences:
        return Text("a private change by {}.", User(entry.actor))
    for_all, for_gm = (Markdown(entries.headline(entry, gm=gm)) for gm in (False, True))
    first: Arg = Secret(for_gm, for_all if for_all.text else "a private change.")
    if others := _other_targets(*steps[-1]):
        first = Text("{}\n-# {}", first, others)
    ordered = sum(replay.ordered_in_sight for _, replay in steps)
    # A step may take no turn, as when it is skipped.
    what = plural(ordered, "step")
    replay = steps[-1][1]
    if undone and ordered and replay.replaces:
        return Text("{}\n-# Play as it was before that change stands again.", first)
    if replay.ordered_in_sight > 1 and not replay.replaces and _is_only_orders(entry, replay):
        when = f", from Round {replay.setting[1]}" if replay.setting else ""
        return Text("a run of {} on orders{}.", what, when)
    return Text("{}\n-# With {} taken on orders.", first, what) if ordered else first


def _is_only_orders(entry: Entry, replay: Replay) -> bool:
    """Whether players saw nothing but orders run. Next and a deadline may pass a turn first."""
    request = replay.play and replay.play.request
    if isinstance(request, Next | Deadline):
        return not any(line.text and line.is_a("passed") for line in entries.lines_of(entry)[:1])
    return isinstance(request, GiveOrders)


def _other_targets(entry: Entry, replay: Replay) -> Arg:
    """The rest of a group that an entry told of, where its headline does not name them all."""
    request = replay.play and replay.play.request
    if not request or replay.replaces or isinstance(request, Begin | GiveOrders):
        return ""
    # The names come from what its audience read, so a hidden NPC stays hidden.
    gm = entry.audience < EVERYONE
    names = marks.names_in("\n".join(line.read_by(gm=gm) for line in entries.lines_of(entry)))
    told = [who for who in request.targets if who in names]
    quoted = marks.ids_in(entries.headline(entry, gm=gm))
    if isinstance(request, Gear) and (request.verb == "give" or not request.targets):
        # A trade for the party stores only its last member's request, and quotes its first's.
        last = {request.who, *request.targets} & names.keys()
        changed = {change.key for change in replay.changes if change.kind == CHARACTER.name}
        told = [who for who in names if who in changed] if last - quoted else told
    rest = [Text("**{}**", Markdown(marks.marked(names[n], n))) for n in told if n not in quoted]
    if not rest or (len(told) == 1 and not request.gm_only):
        return ""
    lead = "For" if len(rest) == len(told) else "Also for"
    return Text("{} {}.", lead, joined(first_few(rest, _MOST_NAMED), ", "))


def orders_taken_back(context: Context, entry: Entry, replay: Replay) -> str:
    """A note that the caller's own orders are undone too, where the summary names only what ran."""
    request = replay.play and replay.play.request
    own = entry.actor == context.caller.user and replay.ordered and not replay.replaces
    if not (own and isinstance(request, GiveOrders)) or request.cancel:
        return ""
    scene = context.scene()
    named = (c for who in request.targets if (c := context.characters.get(who)))
    # The fallen and the orders' own targets were given none.
    attacked = (*request.attack.targets, *request.next_targets)
    fighters = [c for c in named if not (turns.is_down(scene, c) or c.id in attacked)]
    note = Text("-# The orders that you gave {} are taken back too.", joined(fighters, ", "))
    return render(note, gm=context.is_gm)


async def blocking_change(context: Context, entry: Entry, change: Change) -> Arg:
    """Say which later change prevents an undo, as far as the caller may know of it."""
    async for other, replay in entries.since(context, entry.id, ["live"]):
        if any((c.kind, c.key) == (change.kind, change.key) for c in replay.changes):
            here = other.channel == context.caller.channel
            known = other.audience in context.audiences and (
                here or (context.is_gm and context.can_view(other.channel))
            )
            what = f" (“{plain(entries.headline(other, gm=context.is_gm))}”)" if known else ""
            place = context.place_of(other.channel) if known else "another channel"
            where = "" if here else Text(" in {}", place)
            return Text("a later change{} is in the way{}. That must be undone first.", where, what)
    return "what it changed has changed again since."


def _health(scene: AnyScene, fighter: Character, *, bar: bool) -> Health:
    return turns.fate(scene, fighter), turns.condition(scene, fighter).bar if bar else None


def fates(context: Context, steps: CommandEntries) -> dict[int, Health]:
    """Each fighter's health, if the heading of these entries may not say what came of them.

    For Luck or a correction that includes the bar. A run of orders changes too many of those.
    """
    replayed = bool(steps[-1][1].replaces)
    if not (context.fight and (replayed or any(replay.ordered for _, replay in steps))):
        return {}
    scene = context.scene()
    return {fighter.id: _health(scene, fighter, bar=replayed) for fighter in scene.fighters()}


def changed_fates(context: Context, before: Mapping[int, Health]) -> list[Arg]:
    """The health of each fighter in sight whose fate or health bar has since changed."""
    if not before:
        return []
    scene = context.scene()
    return [
        health_line(fighter, turns.condition(scene, fighter))
        for fighter in scene.fighters()
        if (was := before.get(fighter.id)) and not fighter.hidden
        if was != _health(scene, fighter, bar=was[1] is not None)
    ]
