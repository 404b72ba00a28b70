"""/status: what a person has missed, and the buttons for what is wanted of them."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import UNSURE, Exchange, exchange
from cogs.runtime.routing import BY_DM, control
from cogs.runtime.sight import shut_out
from cogs.ui.mentions import link_to
from cogs.ui.messages import PRIMARY, Button, Message, control_id
from cogs.ui.pages import cards
from cogs.ui.reports import orders_buttons, public_messages
from rules.core.text.render import Channel, Timestamp, escape, plural, render
from rules.service.characters.sheets import server_name
from rules.service.context import Caller
from rules.service.journal.catching_up import backlogs
from rules.service.journal.catching_up.backlog_pages import Story
from rules.service.play.status import Status, shared_status, survey
from rules.service.play.wanted import Wanted
from rules.service.reports import Report
from rules.service.turns import timers

NOTHING = (
    "You are in no fight that Roundkeeper can show you here, and nothing is waiting for you. "
    "`/sheet` shows your character, and `/log` all that has happened in a channel."
)
_NOT_WANTED = "Nothing is wanted of you just now."
_WANTED_ELSEWHERE = "Nothing is wanted of you in this channel, but something is in another."
_SECRET_ROLLS = "There are new secret rolls, which a DM does not show. Use `/log` in that channel."
# Each takes a message or more, so the rest wait behind a button.
MOST_CHANNELS, MOST_WANTED = 3, 4


class Statuses(commands.Cog):
    @app_commands.command(extras=BY_DM)
    async def status(self, interaction: Interaction) -> None:
        """What has happened to you since you last looked, and what is wanted of you."""
        await _show(exchange(interaction))


@control("statuses", dm=True)
async def _read_on(here: Exchange, start: int, only: int) -> None:
    await _show(here, start, only)


@control("lastpage", dm=True)
async def _skip(here: Exchange, only: int) -> None:
    await _show(here, only=only, skip=True)


async def _show(here: Exchange, start: int = 0, only: int = 0, *, skip: bool = False) -> None:
    """Show the caller's channels in order of id from `start`, or else the next page of `only`
    one. With `skip`, that is its last page."""
    surveys = [await survey(context, here.sight.caller_in) for context in await here.contexts()]
    every = sorted((one for each in surveys for one in each.statuses), key=lambda s: s.channel)
    here_first = sorted(every, key=lambda one: one.channel != here.caller.channel)
    if only:
        found = [one for one in every if one.channel == only]
    elif start:
        found = [one for one in every if start <= one.channel != here.caller.channel]
    else:
        found = here_first
    shown, rest = found[:MOST_CHANNELS], found[MOST_CHANNELS:]
    stories = {one.channel: await one.story(harm_first=not only, skip=skip) for one in shown}
    absences = {one.channel: await _absence(here, one) for one in shown}
    is_wanted = any(one.wanted for one in every) or any(absences.values())
    idle = _WANTED_ELSEWHERE if is_wanted else _NOT_WANTED
    messages = [
        part
        for one in shown
        for part in _messages(
            here, one, stories[one.channel], absences[one.channel], idle, reading_on=bool(only)
        )
    ]
    messages = messages or cards("Status", NOTHING)
    if rest:
        more = Button("More channels", control_id("statuses", rest[0].channel, 0), PRIMARY)
        text = f"There is more for you in {plural(len(rest), 'other channel')}."
        messages.append(Message(text, rows=[[more]], private=True))
    if here.caller.dm and here.sight.unsure:
        messages.append(Message(f"-# {UNSURE}", private=True))
    # Nothing counts as seen unless Discord took the reply.
    if await here.send(*messages):
        for each in surveys:
            if seen := each.seen_after(stories):
                caller = Caller(each.context.caller.server, 0, here.caller.user, dm=True)
                await here.service.change(caller, backlogs.note_seen, seen, gm=each.context.is_gm)


async def _absence(here: Exchange, status: Status) -> str:
    """A warning for a GM whose fight waits for a player who has gone."""
    context = status.context
    awaited = timers.players_awaited(context) if status.is_gm else []
    return timers.absence_warning(context, await shut_out(here.host, context.caller, awaited))


def _messages(
    here: Exchange,
    status: Status,
    story: Story | None,
    absence: str,
    idle: str,
    *,
    reading_on: bool,
) -> list[Message]:
    local = status.channel == here.caller.channel
    server = f"**{escape(server_name(status.context))}** " if here.caller.dm else ""
    blocks = [
        "" if local else f"{server}{render(Channel(status.channel))}",
        _harm_text(story) if story and story.harm else "",
        _story_text(status, story),
        _SECRET_ROLLS * status.secret_rolls,
    ]
    buttons = []
    if story and story.left:
        buttons.append(Button("Read on", control_id("statuses", 0, status.channel), PRIMARY))
        buttons.append(Button("Skip to the end", control_id("lastpage", status.channel)))
        if reading_on:
            # How things stand was on the first page, and will be on the last.
            return cards("", "\n\n".join(filter(None, blocks)), [buttons])
    blocks += [
        "\n".join(["**Now**", *status.lines]) if status.lines else "",
        absence or ("" if status.wanted else idle),
    ]
    if local and status.context.fight:
        buttons.append(Button("Share", control_id("status")))
    asks = [message for wanted in status.wanted[:MOST_WANTED] for message in _asking(wanted)]
    if (left := len(status.wanted) - MOST_WANTED) > 0:
        asks[-1].text += f"\n-# {left} more will show in `/status` once these are settled."
    for ask in asks:
        ask.private = True
    if not local and here.host.get_guild(status.server) is None:
        # With no bot in that server, nothing that is pressed here could act there.
        link = link_to(status.server, status.channel)
        for ask in asks:
            ask.rows = []
        if asks:
            asks[-1].text += f"\n[Open the channel]({link}), and use `/status` there to answer."
    elif not local:
        asks = [ask.acting_in(status.server, status.channel) for ask in asks]
    return [*cards("", "\n\n".join(filter(None, blocks)), [buttons]), *asks]


def _harm_text(story: Story) -> str:
    text = f"**What happened to you**\n{story.harm}"
    if story.harm_again:
        return f"{text}\n-# You have pages unread, so you may have been told some of it before."
    span = "the latest of it" if story.cut else "since you last looked"
    return text + f"\n-# Only {span}." * story.harm_partial


def _story_text(status: Status, story: Story | None) -> str:
    lines = ["**Since you last looked**"]
    more = story and (story.text or story.withdrawn or story.left or story.cut)
    if story is None or not (more or story.harm):
        return "\n".join([*lines, "Nothing new has happened to you."])
    if not more:
        lines.append("Nothing else has happened to you.")
    if story.cut:
        lines.append("So much has happened that the oldest of it is only in `/log`.")
    lines.append(story.text)
    left_out = ["earlier"] * story.starts_midway + ["later"] * story.stops_midway
    if story.has_sums and left_out:
        when = " and ".join(left_out).capitalize()
        lines.append(f"-# {when} hits and damage are not counted here.")
    if story.withdrawn:
        lines += ["**Undone or played again, so no longer true**", story.withdrawn]
    source = f"-# From {render(Timestamp(story.first.at))}"
    if message := story.first.message:
        source += f" · [jump]({link_to(status.server, status.channel, message)})"
    lines.append(source)
    if story.left:
        lines.append("More happened after this. Press **Read on**.")
    return "\n".join(filter(None, lines))


def _asking(wanted: Wanted) -> list[Message]:
    key, orders = wanted.key, orders_buttons(wanted.key)
    if wanted.prompt or wanted.question:
        text = wanted.text or "The fight is waiting for you."
        messages = public_messages(Report(text, question=wanted.question, prompt=wanted.prompt))
        if wanted.prompt and wanted.prompt.turn:
            messages[-1].rows = [*messages[-1].rows, orders]
        return messages
    if wanted.kind == "decided":
        return [Message(wanted.text)]
    decline = Button("Decline", control_id("decline", key))
    buttons = {
        "begin": [Button("Begin", control_id("begin", key), PRIMARY)],
        "orders": orders,
        "luck": [Button("Luck", control_id("luck", key, -1))],
        "roll": [Button("Roll", control_id("called", key, 0), PRIMARY)],
        "call": [Button("Roll the rest", control_id("called", key, 1))],
        "spoils": [
            Button("Claim", control_id("claim", key), PRIMARY),
            Button("Split", control_id("split", key)),
        ],
        "withheld": [Button("Give to the party", control_id("release", key))],
        "import": [
            Button("Approve", control_id("approve", key), PRIMARY),
            decline,
            Button("View sheet", control_id("preview", key)),
        ],
        # Approve is only ever under the whole list of changes.
        "update": [Button("All changes", control_id("changes", key), PRIMARY), decline],
    }
    return [Message(wanted.text, rows=[buttons[wanted.kind]])]


@control("status")
async def _share(here: Exchange) -> None:
    await here.send(*cards("Status", await shared_status(await here.read()), private=False))
