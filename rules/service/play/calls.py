"""A check that a GM asks of the whole party."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.game import labelled
from rules.core.requests import Check
from rules.core.tape import Tape
from rules.core.text.names import among
from rules.core.text.render import Text, escape, joined, render
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import announce_lines, offer
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.storage.documents import OFFER, Call
from rules.service.storage.store import EVERYONE


@dataclass(frozen=True, slots=True)
class Called:
    offer: int
    text: str
    ping: tuple[int, ...]


def call(context: Context, check: Check, secret: bool) -> Called:
    context.require_gm("call for a check")
    party = finding.whole_party(context)
    able, refusals = [], []
    for member in party:
        # A trial on throwaway dice finds a slip now, and who cannot attempt it.
        scene = context.scene()
        scene.tape = Tape(SeededSource(0))
        try:
            engine.play(scene, Play(replace(check, who=member.id)), onward=False)
            able.append(member)
        except Refusal as refusal:
            refusals.append(refusal)
    if not able:
        raise refusals[0]
    waiting = tuple(member.id for member in able)
    key = offer(
        context,
        Call(context.caller.user, context.caller.channel, check, secret, waiting),
        undoable=True,
    )
    terms = "" if secret else ", ".join(filter(None, [check.target, check.modifier]))
    text = Text(
        "The GM calls for a {}**{}** check{} from {}.",
        "secret " if secret else "",
        _in_full(context, able[0], check.skill),
        terms and f" ({terms})",
        joined(able[:20], ", ") if len(able) <= 20 else "the party",
    )
    announce_lines(context, EVERYONE, [text])
    return Called(key, render(text), tuple(member.owner for member in able))


def _in_full(context: Context, character: Character, typed: str) -> str:
    """The skill's own name, where a part of it was typed."""
    offered = context.system.suggest(context.scene(), "skill", character, typed, {})
    found = among("", (value for _, value in map(labelled, offered)))
    return matches[0][0] if len(matches := found.matches(typed)) == 1 else typed


def respond(context: Context, key: int, *, for_the_rest: bool) -> list[Report]:
    called = context.tx.get(OFFER, key)
    if not isinstance(called, Call) or called.channel != context.caller.channel:
        raise Refusal("Everyone has rolled for that. Use /check for another roll.")
    if for_the_rest:
        context.require_gm("roll for other players")
    waiting = [c for who in called.waiting if (c := context.characters.get(who))]
    rolling = waiting if for_the_rest else [c for c in waiting if context.owns(c)]
    if not rolling:
        raise Refusal("You have no character still to roll for this check.")
    secret: playing.SecretFor = "gm" if called.secret else None
    reports, refusals = [], []
    for character in rolling:
        waiting = [other for other in waiting if other.id != character.id]
        left = replace(called, waiting=tuple(other.id for other in waiting))
        context.tx.put(OFFER, key, left if waiting else None, undoable=True)
        # One who can no longer roll must not stop the rest.
        try:
            reports.append(playing.perform(context, called.check, character, secret=secret))
        except Refusal as refusal:
            refusals.append(refusal)
    if not reports:
        raise refusals[0]
    return reports + [Report(aside=escape(str(refusal))) for refusal in refusals]
