"""A GM's correction of the modifier that a roll was made with."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.combat.fight import Correction
from rules.core.engine import Outcome
from rules.core.requests import Attack, Cast, Gear
from rules.core.text.render import Arg, Text, joined, plain, render, secret_if
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal import entries, parts, replays
from rules.service.journal.entries import Replay
from rules.service.journal.recording import offer
from rules.service.journal.replays import Replayable
from rules.service.reports import Report
from rules.service.storage.documents import OFFER, PendingCorrection

_TOO_LATE = "It is too late to correct that"
_EARLIER = "For an earlier check, attack or casting, give its character."
_NO_ROLL = "The latest casting has no roll to correct"
_TOO_LATE_FOR_EARLIER = f"{_NO_ROLL}, and it is too late for the roll before it"


@dataclass(frozen=True, slots=True)
class WhichRoll:
    """The latest entry holds several rolls. Each choice is a key for `choose`, and its label."""

    offer: int
    choices: list[tuple[str, str]]


async def correct(
    context: Context, modifier: str, character: str | None = None
) -> Report | WhichRoll:
    """Replay the latest roll, or `character`'s latest, with another modifier."""
    context.require_gm("correct a roll")
    named = finding.find(context, character) if character else None
    passed_over = False
    for entry, found in await replays.recent(context):
        if not named and found.rolled and found.play and found.play.request.spends_xp:
            raise Refusal(
                f"The latest roll was to improve a character, and cannot be corrected. {_EARLIER}"
            )
        waiting = PendingCorrection(
            context.caller.user, entry.id, modifier, named.id if named else 0
        )
        if not (found.play and (choices := _choices(found, waiting.who))):
            request = found.play and found.play.request
            if not named and found.rolled and isinstance(request, Gear) and request.verb == "use":
                raise Refusal(f"The latest dice, after /gear use, take no modifier. {_EARLIER}")
            passed_over |= isinstance(request, Cast) and waiting.who in (0, request.who)
            continue
        too_late = _TOO_LATE_FOR_EARLIER if passed_over else _TOO_LATE
        opened = await replays.open_replay(context, entry, too_late)
        if not any(waiting.who in (0, roll.who) for roll in opened.rolls):
            raise Refusal(f"{too_late}: {replays.how_moved_on(context)}")
        if len(choices) > 1:
            return _which(context, offer(context, waiting), found, waiting.who)
        return await _replay(context, opened, choices.popitem()[1], modifier)
    if passed_over:
        raise Refusal(f"{_NO_ROLL}. To take it back, use /undo.")
    whose = f" by {named.name}" if named else ""
    raise Refusal(f"There is no recent check, attack or casting{whose} here to correct.")


async def choices(context: Context, key: int) -> WhichRoll:
    waiting, opened = await _waiting(context, key)
    return _which(context, key, opened.replay, waiting.who)


async def choose(context: Context, key: int, choice: str) -> Report:
    waiting, opened = await _waiting(context, key)
    if (rolls := _choices(opened.replay, waiting.who).get(choice)) is None:
        raise Refusal("Choose a roll from the list.")
    if any(roll not in opened.rolls for roll in rolls):
        raise Refusal(f"{_TOO_LATE}: {replays.how_moved_on(context)}")
    context.tx.put(OFFER, key, None)
    return await _replay(context, opened, rolls, waiting.modifier)


async def _waiting(context: Context, key: int) -> tuple[PendingCorrection, Replayable]:
    context.require_gm("correct a roll")
    waiting = context.tx.get(OFFER, key)
    if not isinstance(waiting, PendingCorrection):
        raise Refusal(
            "That correction is no longer waiting. Use /correct again if it was not made."
        )
    entry = await entries.readable_entry(context, waiting.entry)
    return waiting, await replays.open_replay(context, entry, _TOO_LATE)


def _choices(replay: Replay, who: int) -> dict[str, list[Correction]]:
    """The menu of rolls to correct: all of one roller's together, then each by itself."""
    rolls = [roll for roll in replay.correctable if who in (0, roll.who)]
    several = [roller for roller, count in Counter(r.who for r in rolls).items() if count > 1]
    every = {f"all {roller}": [r for r in rolls if r.who == roller] for roller in several}
    return every | {f"roll {at}": [roll] for at, roll in enumerate(rolls)}


def _which(context: Context, key: int, replay: Replay, who: int) -> WhichRoll:
    def label(rolls: Sequence[Correction]) -> str:
        text = Text("{}: {}", context.character(rolls[0].who), _described(context, rolls, replay))
        return plain(render(text, gm=True))

    return WhichRoll(key, [(key, label(rolls)) for key, rolls in _choices(replay, who).items()])


def _described(context: Context, rolls: Sequence[Correction], replay: Replay) -> Arg:
    """A label for the menu, such as `attack on Orc (2 of 4)` or `all 4 rolls`."""
    if len(rolls) > 1:
        return f"all {len(rolls)} rolls"
    roll, what = rolls[0], rolls[0].what or "roll"
    # A skill's own name may end in the word, as a Fright Check's does.
    what = what.removesuffix(" check") if what.lower().endswith(" check check") else what
    theirs = [other for other in replay.correctable if other.who == roll.who]
    targets = [target for who in roll.targets[:3] if (target := context.characters.get(who))]
    return Text(
        "{}{}{}",
        secret_if(context.character(roll.who).hidden, what, "roll"),
        Text(" on {}", joined(targets, ", ")) if targets else "",
        f" ({theirs.index(roll) + 1} of {len(theirs)})" if len(theirs) > 1 else "",
    )


def _with_choices(context: Context, roll: Correction, modifier: str) -> str:
    """The new modifier, after whatever the attacker chose in the old one, such as where to hit."""
    target = context.characters.get(roll.targets[0]) if roll.targets else None
    if not (target and roll.modifier and roll.what == Attack().noun):
        # Work that takes several turns stores its modifier, and 0 is how a GM types none.
        return "" if modifier == "0" else modifier
    kept = context.system.kept_choices(context.scene().book, target, roll.modifier, modifier)
    return ", ".join(kept if kept and modifier == "0" else [*kept, modifier])


async def _replay(
    context: Context, opened: Replayable, rolls: Sequence[Correction], modifier: str
) -> Report:
    if opened.replay.correctable[0] in rolls:
        opened = await parts.from_the_start(context, opened)
    replay = opened.replay
    assert replay.play is not None
    corrected = [replace(roll, modifier=_with_choices(context, roll, modifier)) for roll in rolls]
    roller, now = context.character(rolls[0].who), corrected[0].modifier
    if now not in ("", modifier) and corrected == list(rolls):
        raise Refusal(
            f"That would leave the modifier as “{now}”. What the attacker chose, such as where "
            "to hit, is kept unless you name another choice."
        )

    def require_made(outcome: Outcome) -> None:
        if all((r.who, r.modifier) != (roller.id, now) for r in outcome.correctable):
            why = outcome.refused.get(roller.id, "")
            raise Refusal(f"That roll cannot be made with the modifier “{modifier}”. {why}".strip())

    old = rolls[0].modifier if len({roll.modifier for roll in rolls}) == 1 else ""
    targets = [c for roll in rolls for who in roll.targets if (c := context.characters.get(who))]
    # An NPC's modifier is part of its working, and any may give the range to someone unseen.
    secret = roller.npc or any(target.hidden for target in targets)
    # Players must not first hear of a roll from its correction.
    unnoticed = all(c.hidden for c in (roller, *targets)) and not any(
        line.tells_of_unseen for line in entries.lines_of(opened.entry)
    )
    alike = len({roll.modifier for roll in corrected}) == 1
    change = Text("{} to {}", Text(" from {}", old) if old else "", (alike and now) or modifier)
    heading = Text(
        "✎ The GM changed {}'s modifier{}, for {}{}",
        roller,
        secret_if(secret, change),
        "the " * (len(rolls) == 1),
        _described(context, rolls, replay),
    )
    play = replace(replay.play, corrections=(*replay.play.corrections, *corrected))
    report = replays.play_again(context, opened, play, heading, require_made, secret=unnoticed)
    report.discreet = secret
    return report
