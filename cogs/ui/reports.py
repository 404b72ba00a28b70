"""Turning the service's reports into messages, and sending them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from math import ceil

import discord

from cogs.runtime.channel.posting import refresh_boards
from cogs.runtime.errors import DISCORD_FAULTS
from cogs.runtime.exchange import Exchange
from cogs.ui.call_message import redraw_calls
from cogs.ui.messages import (
    LONGEST_CONTENT,
    PRIMARY,
    Button,
    Message,
    Row,
    control_id,
    in_rows,
    split,
    width,
)
from cogs.ui.pages import cards
from cogs.ui.unsaid import with_words
from rules.core.memo import memo
from rules.core.text.refusals import refusal_markdown
from rules.core.text.render import Channel, Text, Timestamp, User, render
from rules.errors import Refusal
from rules.service.reports import Choices, Prompt, Report

# A longer result loses its middle, which Details still holds.
MOST_MESSAGES = 2
MOST_PINGS = 25
MOST_TURN_ROWS = 3
OPTION_CHANGED = "-# A table option has changed."
# In pixels on a phone 390 wide: a row, a button's padding and gap, and an average letter.
_ROW, _PADDING, _LETTER = 310, 33, 7


def _choice_buttons(question: Choices) -> list[Button]:
    action = "choose" if question.blocking else "answer"
    buttons = [
        Button(label, control_id(action, question.offer, key)) for key, label in question.choices
    ]
    buttons[question.best] = buttons[question.best]._replace(style=PRIMARY)
    if question.secrets:
        buttons.append(
            Button("GM view", control_id("asked", question.offer, int(question.blocking)))
        )
    return buttons


def offer_buttons(stamp: int, offers: Sequence[tuple[str, str]], who: int = 0) -> list[Button]:
    return [Button(label, control_id("offer", stamp, key, who)) for key, label in offers]


def orders_buttons(fight: int) -> list[Button]:
    return [
        Button("Orders", control_id("orders", fight)),
        Button("Same again", control_id("sameorders", fight)),
    ]


def _prompt_buttons(prompt: Prompt) -> list[Button]:
    stamp = prompt.stamp
    if prompt.question:
        return _choice_buttons(prompt.question)
    if prompt.paused:
        return [
            Button("Luck", control_id("lucky", stamp), PRIMARY),
            Button("Let it stand", control_id("turn", stamp, "resume")),
        ]
    if prompt.orders_for:
        orders, same_again = orders_buttons(prompt.orders_for)
        return [orders] if prompt.decided else [orders, same_again]
    if not prompt.turn:
        return [Button("Next", control_id("next", stamp))]
    buttons = [Button("Attack", control_id("attack", stamp), PRIMARY)] * prompt.can_attack
    if prompt.repeat:
        buttons.append(
            Button(f"Repeat: {prompt.repeat}", control_id("turn", stamp, "repeat"), PRIMARY)
        )
    buttons += offer_buttons(stamp, prompt.offers)
    if prompt.private_offers:
        buttons.append(Button("More…", control_id("offers", stamp)))
    buttons += [Button("Close in", control_id("close", stamp, 0, 0))] * prompt.can_close_in
    buttons += [Button("Withdraw", control_id("withdraw", stamp))] * prompt.can_withdraw
    buttons += [Button("Hold", control_id("turn", stamp, "hold"))] * prompt.can_hold
    buttons.append(Button("Pass", control_id("turn", stamp, "pass")))
    return (
        [*buttons, Button("Next: run orders", control_id("turn", stamp, "run"))]
        if prompt.release
        else buttons
    )


def mentions(users: Sequence[int]) -> str:
    return "".join(f" {render(User(user))}" for user in users[:MOST_PINGS] if user)


def _prompt_text(prompt: Prompt) -> str:
    first, _, rest = prompt.text.partition("\n")
    lines = [first + mentions(prompt.ping), rest]
    if prompt.deadline:
        due, at = Timestamp(prompt.deadline), Timestamp(prompt.deadline, "datetime")
        lines.append(render(Text("-# Deadline {}, at {}", due, at)))
    return "\n".join(filter(None, lines))


def _even_rows(buttons: Sequence[Button]) -> list[Row]:
    """Six buttons as three and three, so that none is left on a row by itself."""
    return in_rows(buttons, ceil(len(buttons) / ceil(len(buttons) / 5))) if buttons else []


@memo
def _pixels(label: str) -> int:
    wide = sum(letter in "mMwW" for letter in label)
    return _PADDING + _LETTER * len(label) + _LETTER // 2 * wide


def _phone_rows(buttons: Sequence[Button]) -> list[Row]:
    """Each button in the first row that a phone can still show on one line."""
    rows: list[list[Button]] = []
    filled: list[int] = []
    for button in buttons:
        pixels = _pixels(button.label)
        for at, row in enumerate(rows):
            if len(row) < 5 and filled[at] + pixels <= _ROW:
                row.append(button)
                filled[at] += pixels
                break
        else:
            rows.append([button])
            filled.append(pixels)
    return list(rows)


def _turn_rows(prompt: Prompt, side: Sequence[Button]) -> list[Row]:
    """A turn's buttons. If they would take too many rows, Cast and the like go under More."""
    rows = _phone_rows([*_prompt_buttons(prompt), *side])
    if len(rows) > MOST_TURN_ROWS and len(prompt.offers) > 1:
        return _turn_rows(prompt._replace(offers=(), private_offers=True), side)
    return rows


def public_messages(report: Report, rows: Sequence[Row] = ()) -> list[Message]:
    """A report's public messages. The result and the prompt share one, to save room on phones."""
    prompt, entry = report.prompt, report.entry
    tail = _prompt_text(prompt) if prompt else ""
    text, pings = report.text, mentions(report.ping)
    if pings and "\n" in text:
        # The last line may be about someone else.
        pings = f"\n{pings.lstrip()}"
    pieces = split(text + pings, LONGEST_CONTENT - 100)
    cut = len(pieces) > MOST_MESSAGES
    if cut:
        pieces = [*pieces[: MOST_MESSAGES - 1], f"… see **Details** …\n{pieces[-1]}"]
    if tail and width(pieces[-1]) + width(tail) + 2 > LONGEST_CONTENT:
        pieces.append("")
    pieces[-1] = f"{pieces[-1]}\n\n{tail}".strip()
    shown, paused = bool(report.text), prompt and prompt.paused
    extras = [
        (shown and report.luck and not paused, Button("Luck", control_id("luck", report.luck, -1))),
        (shown and (report.more or cut), Button("Details", control_id("details", entry))),
        (report.sealed, Button("Read as GM", control_id("details", entry))),
        (
            prompt and prompt.decided,
            Button("End fight", control_id("end", prompt and prompt.stamp)),
        ),
        (report.award_offer, Button("Award XP", control_id("award", report.award_offer), PRIMARY)),
        (report.spoils, Button("Claim", control_id("claim", report.spoils))),
        (report.spoils, Button("Split", control_id("split", report.spoils))),
    ]
    asking = _choice_buttons(report.question) if report.question and shown else []
    main = asking or (_prompt_buttons(prompt) if prompt else [])
    side = [button for wanted, button in extras if wanted]
    if report.orders_for and not (prompt and (prompt.question or prompt.orders_for)):
        side = orders_buttons(report.orders_for) + side[:3]
    one_row = len(main) + len(side) <= 5
    controls = [*rows, main + side] if one_row else [*rows, *_even_rows(main)[:4], side]
    if prompt and prompt.turn and not asking:
        packed = [*rows, *_turn_rows(prompt, side)]
        # Discord allows five rows.
        controls = packed if len(packed) <= 5 else controls
    ping = [*report.ping, *(prompt.ping if prompt else ())]
    messages = [Message(piece, ping=ping) for piece in pieces]
    messages[-1].rows = controls
    return messages


def _private_messages(report: Report) -> list[Message]:
    rows: list[Row] = []
    if report.question and not report.text:
        rows = in_rows(_choice_buttons(report.question))
    elif report.luck and not report.text:
        rows = [[Button("Luck", control_id("luck", report.luck, -1))]]
    elif report.withheld:
        rows = [[Button("Give to the party", control_id("release", report.withheld))]]
    return private_text(report.aside, rows)


def private_text(text: str, rows: Sequence[Row] = ()) -> list[Message]:
    if width(text) <= LONGEST_CONTENT:
        return [Message(text, rows=rows, private=True)]
    return cards("", text, rows)


async def refuse(here: Exchange, refusal: Refusal, rows: Sequence[Row]) -> None:
    """Show a refusal with buttons for what to do instead."""
    here.outcome = "refused"
    await here.send(
        *private_text(with_words(refusal_markdown(refusal), refusal.say if rows else ""), rows)
    )


async def deliver(
    here: Exchange, report: Report, rows: Sequence[Row] = (), *, in_place: str = ""
) -> None:
    """Send a report. With `in_place`, it replaces the private message whose button was pressed."""
    try:
        private = _private_messages(report) if report.aside else []
        if replacing := bool(in_place and here.from_private):
            await here.update(private.pop(0) if private else Message(in_place))
        typed = here.interaction.type is discord.InteractionType.application_command
        if report.discreet and typed and not (private or here.interaction.response.is_done()):
            private = [Message("Done. Only you can see what you typed.", private=True)]
        await here.send(*private)
        if report.text or report.prompt:
            await _publish(here, report, rows)
        elif not (private or replacing or report.then):
            await here.send(Message("Done.", private=True))
    finally:
        # Even if the reply was lost, the board shows what was saved.
        await _prompt_elsewhere(here, report)
        await refresh_boards(here, report.boards)
        await redraw_calls(here.host, here.caller, report.calls)
    if report.then:
        await deliver(here, report.then)


async def _prompt_elsewhere(here: Exchange, report: Report) -> None:
    for channel, prompt in report.prompts_elsewhere.items():
        place = here.host.get_partial_messageable(channel, guild_id=here.caller.server)
        # If the bot cannot post there, the deadline finds that out before it takes a turn.
        with suppress(*DISCORD_FAULTS):
            for message in public_messages(Report(OPTION_CHANGED, prompt=prompt)):
                await place.send(**message.fields())


async def _publish(here: Exchange, report: Report, rows: Sequence[Row]) -> None:
    messages, server = public_messages(report, rows), here.caller.server
    others = report.prompt and here.caller.user not in report.prompt.awaits
    if here.away and others and not report.channel:
        # Somebody else's turn, and its buttons, are no part of the caller's copy.
        copies = public_messages(replace(report, prompt=None), rows)
        sent = await here.post_away(messages, [] if report.aside and not report.text else copies)
    elif not report.channel:
        sent = await here.send(*messages)
    else:
        over = Text(
            "The fight in {} is over. To take that back, use `/undo` there.",
            Channel(report.channel),
        )
        await here.send(Message(render(over), private=True))
        place = here.host.get_partial_messageable(report.channel, guild_id=server)
        try:
            sent = [(await place.send(**message.fields())).id for message in messages][-1]
        except DISCORD_FAULTS:
            if await here.sight.confirm(server, report.channel):
                await here.send(*private_text(report.text))
            return
    if report.entry:
        here.service.store.link(server, report.entry, sent)
