"""A check that a GM asks of the party, or of some of it."""

from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import condition
from rules.core.mechanics.inline_rolls import skill_in_full, with_typed_target
from rules.core.options import DEADLINE, NUDGE, OFF
from rules.core.requests import Check
from rules.core.text.names import fold
from rules.core.text.render import Text, escape, joined, render_lines
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import OFFERS_KEPT, announce_lines, offer
from rules.service.play import call_notices, playing, still_able
from rules.service.play.call_notices import CALL_NOTICE, CallNotice, deadline_of
from rules.service.reports import Report
from rules.service.storage.documents import OFFER, Call
from rules.service.storage.store import ERASED, EVERYONE
from rules.service.turns import timing

_DEADLINE_PASSED = "⏰ The call's deadline has passed, so the rolls that are left are made."


@dataclass(frozen=True, slots=True)
class Called:
    offer: int
    entry: int
    text: str
    ping: tuple[int, ...]


def call(context: Context, check: Check, secret: bool, names: str | None = None) -> Called:
    context.require_gm("call for a check")
    party = _named(context, names) if names else finding.whole_party(context)
    singled_out = finding.singled_out(context, names) if names else set()
    scene, check = context.scene(), with_typed_target(check)
    plain = {context.system.plain_check(scene.book, member, check) for member in party}
    # They differ only if someone has a skill whose own name ends like a modifier.
    check = plain.pop() if len(plain) == 1 else check
    able, refusals = [], []
    for member in party:
        # A trial on throwaway dice finds a slip now, and who cannot attempt it.
        try:
            still_able.rehearse(context, Play(replace(check, who=member.id), gm_gave="terms"))
            able.append(member)
        except Refusal as refusal:
            if member.id in singled_out:
                raise
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    waiting = tuple(member.id for member in able)
    key = offer(
        context,
        Call(context.caller.user, context.caller.channel, check, secret, waiting),
        undoable=True,
    )
    using = check.using and f"using {check.using}"
    terms = "" if secret else ", ".join(filter(None, [using, check.target, check.modifier]))
    skill = skill_in_full(scene, able[0], check.skill)
    text = Text(
        "The GM calls for a {}**{}**{}{} from {}.",
        "secret " if secret else "",
        skill,
        "" if skill.lower().endswith(" check") else " check",
        terms and f" ({terms})",
        joined(able[:20], ", ") if len(able) <= 20 else "the party",
    )
    entry = announce_lines(context, EVERYONE, [text], story=True).entry
    _keep_notice(context, key, entry, secret, waiting)
    shown = render_lines([text, deadline_of(context, key)])
    return Called(key, entry, shown, tuple(dict.fromkeys(member.owner for member in able)))


def _named(context: Context, names: str) -> list[Character]:
    named = finding.several(context, names, bare_groups=True)
    for character in named:
        finding.require_system(context, character)
        if character.npc:
            raise Refusal(f"{character.name} is an NPC. Roll for them with /check.")
    return named


def _keep_notice(
    context: Context, key: int, entry: int, secret: bool, asked: tuple[int, ...]
) -> None:
    tx, caller = context.tx, context.caller
    for old in list(tx.all(CALL_NOTICE, caller.user))[: 1 - OFFERS_KEPT]:
        if tx.get(OFFER, old) is None:
            tx.put(CALL_NOTICE, old, None)
    nudge, deadline = timing.timers_from_now(context)
    notice = CallNotice(caller.user, caller.channel, caller.parent, entry, secret, asked)
    tx.put(CALL_NOTICE, key, replace(notice, nudge=nudge, deadline=deadline, due=nudge or deadline))


def respond(
    context: Context, key: int, *, for_the_rest: bool, shut_out: Collection[int] = ()
) -> list[Report]:
    """Roll for the caller's characters or, `for_the_rest`, for all but those of `shut_out`."""
    called = context.tx.get(OFFER, key)
    if not isinstance(called, Call) or called.channel != context.caller.channel:
        notice = context.tx.get(CALL_NOTICE, key)
        if notice and set(notice.asked) <= set(notice.rolls.values()):
            raise Refusal("Everyone has rolled for that. Use /check for another roll.")
        raise Refusal(
            "That call is no longer open, as happens after an undo or a campaign import. "
            "Use /check, or ask the GM to call again."
        )
    if for_the_rest:
        context.require_gm("roll for other players")
    waiting = _waiting(context, called)
    rolling = [c for c in waiting if (c.owner not in shut_out if for_the_rest else context.owns(c))]
    if not rolling:
        raise Refusal("You have no character still to roll for this check.")
    secret: playing.SecretFor = "gm" if called.secret else None
    scene, reports, refusals = context.scene(), [], []
    # Those who cannot roll are struck off first, so that it is part of an entry and undo finds it.
    able = {character.id for character in still_able.to_roll(context, called)}
    rolling.sort(key=lambda character: character.id in able)
    for character in rolling:
        waiting = [other for other in waiting if other.id != character.id]
        left = replace(called, waiting=tuple(other.id for other in waiting))
        context.tx.put(OFFER, key, left if waiting else None, undoable=True)
        # One who can no longer roll must not stop the rest.
        try:
            finding.require_system(context, character)
            if for_the_rest and condition(scene, character).dead:
                raise Refusal(f"{character.name} is dead, so no roll is made for them.")
            reports.append(
                playing.perform(context, called.check, character, secret=secret, called=True)
            )
            call_notices.note_roll(context, key, reports[-1].entry, character.id)
        except Refusal as refusal:
            refusals.append(refusal)
    if not reports:
        raise refusals[0]
    reports[-1].calls = {key}
    return reports + [Report(aside=escape(str(refusal))) for refusal in refusals]


def check(
    context: Context,
    request: Check,
    character: str | None,
    against: str | None,
    secret: playing.SecretFor,
    *,
    say: str | None,
) -> Report:
    """A typed check. It answers a call for that very check, and points to one on other terms."""
    request = request if against else with_typed_target(request)
    roll = partial(playing.act, context, request, character, against, secret, say=say)
    if against or not _open_here(context):
        return roll()
    roller = finding.controlled(context, character)
    found = _calls_for(context, request, roller).values()
    if not secret and any(same_terms and not called.secret for called, same_terms in found):
        roll = partial(playing.perform, context, request, roller, say=say, called=True)
    return answering(context, roller, [request], roll, secret=bool(secret))


def answering(
    context: Context,
    roller: Character,
    checks: Sequence[Check],
    roll: Callable[[], Report],
    *,
    secret: bool = False,
) -> Report:
    """Make a `roll` of these checks, each of which answers a call for it on the same terms."""
    answers: dict[int, int] = {}
    missed = False
    for place, one in enumerate(checks):
        found = _calls_for(context, one, roller)
        for key, (called, same_terms) in found.items():
            # A secret call's terms must not be found out by guessing.
            if same_terms and not (secret or called.secret):
                left = replace(called, waiting=tuple(w for w in called.waiting if w != roller.id))
                context.tx.put(OFFER, key, left if left.waiting else None, undoable=True)
                answers[key] = place
                break
        else:
            missed = missed or bool(found)
    report = roll()
    for key, place in answers.items():
        call_notices.note_roll(context, key, report.entry, roller.id, place)
    report.calls = set(answers)
    if missed and any(_calls_for(context, one, roller) for one in checks):
        still = "That does not answer the GM's call. Press **Roll** on it, or in `/status`."
        report.aside = "\n".join(filter(None, [report.aside, still]))
    return report


def _open_here(context: Context) -> dict[int, Call]:
    return {
        key: one
        for key, one in context.tx.all(OFFER).items()
        if isinstance(one, Call) and one.channel == context.caller.channel
    }


def _calls_for(context: Context, typed: Check, roller: Character) -> dict[int, tuple[Call, bool]]:
    """This channel's calls that await their roll of that skill, and whether on the same terms."""
    finding.require_system(context, roller)
    figures = partial(context.system.check_figures, context.scene().book, roller)
    found = {}
    for key, called in _open_here(context).items():
        if roller.id in called.waiting:
            # A check that cannot be made answers nothing, and the roll itself says why.
            with suppress(Refusal):
                (asked, asked_terms), (skill, terms) = figures(called.check), figures(typed)
                if fold(asked) == fold(skill):
                    found[key] = called, asked_terms == terms
    return found


def _waiting(context: Context, called: Call) -> list[Character]:
    return [c for who in called.waiting if (c := context.characters.get(who))]


def players_awaited(context: Context, key: int) -> list[int]:
    called = context.tx.get(OFFER, key)
    return [c.owner for c in _waiting(context, called)] if isinstance(called, Call) else []


def fire(context: Context, key: int, shut_out: Collection[int]) -> list[Report]:
    """Act on a call's nudge or deadline. The caller stands for the bot itself.

    The players who are `shut_out` of the channel have had no chance to answer, so their rolls are
    left for them or the GM.
    """
    notice, called = context.tx.get(CALL_NOTICE, key), context.tx.get(OFFER, key)
    if notice is None or notice.due is None or notice.due > context.now:
        return []
    late = notice.deadline is not None and notice.deadline <= context.now
    deadline = None if late else notice.deadline
    context.tx.put(CALL_NOTICE, key, replace(notice, nudge=None, deadline=deadline, due=deadline))
    if not isinstance(called, Call):
        return []
    waiting = still_able.to_roll(context, called)
    if not waiting or context.options.get((DEADLINE if late else NUDGE).key, OFF) == OFF:
        return [Report(calls={key})]
    if not late:
        text = render_lines([awaited(context, called, waiting), deadline_of(context, key)])
        return [Report(f"⏰ {text}", ping=tuple(dict.fromkeys(c.owner for c in waiting)))]
    try:
        rolled = respond(context, key, for_the_rest=True, shut_out=shut_out)
        reports = [Report(_DEADLINE_PASSED), *rolled]
    except Refusal:
        reports = [Report(calls={key})]
    if left := [c for c in waiting if c.owner in shut_out]:
        gm = called.owner if called.owner != ERASED else 0
        note = Text(
            "⏰ The deadline has not rolled for anyone whose player cannot see this channel: {}. "
            "GM, let them in or roll for them.",
            joined(left[: call_notices.MOST_LISTED], ", "),
        )
        reports.append(Report(render_lines([note]), ping=(gm,) if gm else ()))
    return reports


def awaited(context: Context, called: Call, waiting: Sequence[Character]) -> Text:
    skill = called.check.skill
    if waiting[0].system == context.system.key:
        skill = skill_in_full(context.scene(), waiting[0], skill)
    names = joined(waiting[: call_notices.MOST_LISTED], ", ")
    return Text("The GM is waiting for {} to roll **{}**.", names, skill)
