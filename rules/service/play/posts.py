"""Posts in character, and their authors' edits.

The words are one journal entry and their rolls are the next. So Luck and /correct play the rolls
again without the words, and an edit cannot reach the rolls.
"""

from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.events.kinds import NARRATOR, Event, GmActed, Spoke
from rules.core.mechanics import inline_rolls
from rules.core.requests import InlineRolls
from rules.core.text import marks, prose
from rules.core.text.names import fold
from rules.core.text.render import UNSEEN
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal import entries
from rules.service.journal.entries import Replay
from rules.service.journal.lines import Line
from rules.service.play import calls, playing
from rules.service.reports import Report
from rules.service.storage.documents import encode
from rules.service.storage.store import EVERYONE, GMS, Entry


@dataclass(frozen=True, slots=True)
class Post:
    """As everyone may read it. Its texts are markdown."""

    entry: int
    name: str
    words: str
    # That a GM spoke for a player's character, if one did.
    credit: str
    message: int = 0


@dataclass(frozen=True, slots=True)
class Said:
    post: Post
    # None for narration.
    speaker: Character | None
    rolls: Report | None


def speaker_of(context: Context, character: str | None) -> Character | None:
    """None if a GM narrates: they have no character, or they name a Narrator who is nobody."""
    try:
        return finding.controlled(context, character)
    except Refusal:
        if context.is_gm and fold(character or NARRATOR) == fold(NARRATOR):
            return None
        raise


def say(context: Context, typed: str, character: str | None) -> Said:
    speaker, rolls = speaker_of(context, character), prose.rolls_in(typed)
    if speaker is None:
        if rolls:
            raise Refusal("Narration cannot roll. Name a character to roll for, or use /roll.")
        return Said(
            _record(context, [Spoke(None, _words(typed, []), context.caller.user)]), None, None
        )
    finding.require_system(context, speaker)
    if len(rolls) > inline_rolls.MOST_ROLLS:
        raise Refusal(inline_rolls.TOO_MANY)
    words = _words(typed, _labels(rolls, speaker))
    events: list[Event] = [Spoke(speaker, words, context.caller.user)]
    if not (speaker.npc or context.owns(speaker)):
        events.append(GmActed([speaker]))
    post, report = _record(context, events), None
    if rolls:
        play = Play(InlineRolls(who=speaker.id, rolls=tuple(rolls)), context.is_gm)
        audience = GMS if speaker.hidden else EVERYONE
        roll = partial(playing.run, context, play, audience, follows=post.entry)
        checks = inline_rolls.checks_meant(context.scene(), speaker, rolls)
        report = calls.answering(context, speaker, checks, roll)
    return Said(post, speaker, report)


def _record(context: Context, events: list[Event]) -> Post:
    lines = [entries.line_from(one.words(), facts=filter(None, [one.fact()])) for one in events]
    return _post(entries.record(context, lines, EVERYONE, Replay(by_gm=context.is_gm)), lines)


def _labels(rolls: list[str], speaker: Character) -> list[str]:
    return [prose.label(inline_rolls.shown_as(roll, speaker)) for roll in rolls]


def _words(typed: str, labels: list[str]) -> str:
    if len(typed) > prose.LONGEST_POST:
        raise Refusal(f"A post can have at most {prose.LONGEST_POST:,} characters.")
    if not (words := prose.markdown(typed, labels)):
        raise Refusal("There is nothing in that to post. Write some words.")
    return words


def _post(entry: int, lines: list[Line], message: int | None = None) -> Post:
    spoken, *rest = lines
    name = next(iter(marks.names_in(spoken.text).values()), None)
    nameless = marks.SOMEONE if spoken.for_gm is None else UNSEEN
    if spoken.text.startswith(f"> *{NARRATOR}*"):
        nameless = NARRATOR
    words = Spoke.unquoted(marks.words_in(spoken.text))
    return Post(entry, name or nameless, words, entries.text_of(rest, gm=False), message or 0)


async def _entry(context: Context, key: int) -> tuple[Entry, list[Line]]:
    entry = await entries.readable_entry(context, key)
    lines = entries.lines_of(entry)
    if not (lines and lines[0].is_a("spoke") and marks.words_in(lines[0].text)):
        raise Refusal("The words of that post are no longer kept.")
    return entry, lines


async def read(context: Context, key: int) -> Post:
    entry, lines = await _entry(context, key)
    return _post(key, lines, entry.message)


async def _own_entry(context: Context, key: int) -> tuple[Entry, list[Line]]:
    entry, lines = await _entry(context, key)
    if entry.actor != context.caller.user:
        raise Refusal("Only the person who wrote a post can edit it.")
    if entry.state == "undone":
        raise Refusal("That post was undone. Use /redo to bring it back, or /say for a new one.")
    return entry, lines


async def text_to_edit(context: Context, key: int) -> str:
    _, lines = await _own_entry(context, key)
    typed = prose.as_typed(_post(key, lines).words)
    if len(typed) > prose.LONGEST_POST:
        raise Refusal("That post is too long for Discord's form, so it cannot be edited.")
    return typed


async def edit(context: Context, key: int, typed: str) -> Post:
    entry, lines = await _own_entry(context, key)
    labels = prose.rolls_in(prose.as_typed(_post(key, lines).words))
    speaker, rolls = context.characters.get(lines[0].facts[0].who), prose.rolls_in(typed)
    if rolls != labels and not (speaker and _labels(rolls, speaker) == labels):
        kept = ", ".join(f"[[{label}]]" for label in labels)
        raise Refusal(
            "An edit can change the words, but not the rolls. "
            + (f"Keep just these, in this order: {kept}." if kept else "Use /say for a new roll.")
        )
    spoken, words = lines[0], Spoke.quoted(_words(typed, labels))
    lines[0] = replace(
        spoken,
        text=marks.with_words(spoken.text, words),
        for_gm=spoken.for_gm and marks.with_words(spoken.for_gm, words),
    )
    context.tx.reworded[key] = encode(lines)
    return _post(key, lines, entry.message)
