"""The local table as tests use it: several lines at once, races, and stale or forged presses."""

import re
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from unittest.mock import AsyncMock, patch

import pytest
from simcord.actors import _component_interaction
from simcord.components import walk_components

from bot.playtest.installs import UPLOAD_LIMIT
from bot.playtest.lines import controls
from bot.playtest.table import Table
from rules.dice.source import SeededSource
from tests import discord_habits as habits
from tests.wire.faults import against_schema

START = datetime(2026, 6, 1, 12, tzinfo=UTC)
# A whole sentence, which tells our notes from the markup that tests type.
ESCAPED_NOTE = re.compile(r"^\\-# .+ .+\.$", re.MULTILINE)
ESCAPED_COMMAND = re.compile(r"\\`/[a-z]")


class Out:
    """What a line caused. `"x" in out` looks in `text`."""

    def __init__(self, result):
        self.result = result
        self.output = result.output
        self.posts = result.posts
        self.form = result.form
        self._standing = [post for post in result.posts if post.change != "deleted"]
        self._seen = [post for post in self._standing if result.person in post.audience]
        self.messages = [post.message for post in self._seen]

    def __contains__(self, text):
        return text in self.text

    def __repr__(self):
        return f"\n{self.output}\n"

    def seen_by(self, person):
        return "\n".join(post.text for post in self._standing if person in post.audience)

    @property
    def text(self):
        """Everything that the person who acted can see."""
        parts = [self.seen_by(self.result.person), self.form, *self.result.notes]
        return "\n".join(filter(None, parts))

    @property
    def public(self):
        """What a bystander sees."""
        return "\n".join(post.text for post in self._standing if len(post.audience) > 1)

    @property
    def private(self):
        """Whether the reply was ephemeral."""
        replies = [post for post in self.posts if _answers(post, self.result.interactions)]
        return bool(replies) and replies[0].message.is_ephemeral

    @property
    def pinged(self):
        return sorted({person for post in self.posts for person in post.pinged})

    @property
    def buttons(self):
        """The labels of the buttons that can be pressed."""
        return [label for message in self.messages for label in controls.buttons_on(message)]

    @property
    def files(self):
        return {name: data for post in self._seen for name, data in post.files.items()}

    @property
    def choices(self):
        """The names that autocomplete offered, or the labels in the menus shown."""
        return [one.get("name") or one["label"] for one in self._options()]

    @property
    def values(self):
        """The values behind `choices`."""
        return [one["value"] for one in self._options()]

    def _options(self):
        menus = [menu for message in self.messages for menu in controls.menus_on(message)]
        return self.result.suggestions or [one for m in menus for one in m.get("options", ())]

    def button(self, label):
        """The message and the custom id of a button, as they were when this line ended."""
        found = controls.find_button(label, self.messages[::-1])
        assert found, f"No button {label!r} in {self!r}"
        return found[0], found[1]["custom_id"]

    def custom_id(self, label):
        return self.button(label)[1]


class PlayTable(Table):
    def __init__(self, db_path, guard, **options):
        super().__init__(db_path, folder=db_path.parent, start=START, **options)
        self.dice.then = SeededSource(1)
        self.guard = guard
        self._requests_seen = 0

    async def play(self, script):
        """Run lines, failing at any that cannot be carried out. Returns the last one's Out."""
        __tracebackhide__ = True
        for line in script.strip().splitlines():
            result = await self.run(line)
            print(f"> {line.strip()}\n{result.output}".rstrip())  # pytest shows it on failure.
            if result.problem:
                pytest.fail(f"{line.strip()}\n{result.problem}")
            self.guard.check()
        return Out(result)

    def collect(self, **options):
        result = super().collect(**options)
        self.guard.faults += [*result.faults, *_past_limits(result), *self._unlike_discord(result)]
        return result

    def _unlike_discord(self, result):
        """Whatever works here, but would fail or look broken on Discord."""
        requests = self.env.backend.http_requests[self._requests_seen :]
        self._requests_seen += len(requests)
        yield from habits.slow_first_answers(requests)
        yield from habits.mentions_in_embeds(result)
        yield from habits.broken_headers(result, requests, self.world)
        yield from against_schema(habits.bodies(requests))

    async def press(self, label, *, on, who=None):
        """Press a button as it was in an earlier Out, even if it has since been taken away."""
        message, custom_id = on.button(label)
        with self._speaking_as(who):
            await self._send_component(message, custom_id)
            return self._finish()

    async def use(self, message, custom_id, values=None):
        """Press a button of this message or, with `values`, choose from one of its menus."""
        await self._send_component(message, custom_id, values)
        return self._finish()

    async def press_id(self, custom_id, *, who=None, values=None):
        """Send any custom id from the current place; with `values`, as a menu's choice."""
        with self._speaking_as(who):
            channel = self.world.channel(self.person, self.place)
            holders = [
                message
                for message in self.env.backend.messages[channel.id].values()
                if any(c.get("custom_id") == custom_id for c in walk_components(message.components))
            ]
            if not holders:
                backend = self.env.backend
                holders = [backend.create_message(channel.id, backend.bot_user.id, "A button")]
                self.collect()
            await self._send_component(holders[-1], custom_id, values)
            return self._finish()

    async def race(self, *scripts):
        """Send each script's one action before the bot sees any. Returns an Out for each.

        An Out holds the answer to its own action, and every message that answers none.
        """
        seats = []
        with patch.object(self.env, "_settle_internal", AsyncMock()):
            for script in scripts:
                with self._speaking_as(None):
                    for line in script.strip().splitlines():
                        await self.carry_out(line)
                    seats.append((self.person, self.place))
        await self.env.settle(idle=0.002)
        whole = self._finish().result
        return [
            Out(
                replace(
                    whole,
                    person=person,
                    place=place,
                    interactions=[interaction],
                    posts=[
                        post
                        for post in whole.posts
                        if _answers(post, [interaction]) or not _answers(post, whole.interactions)
                    ],
                )
            )
            for (person, place), interaction in zip(seats, whole.interactions, strict=True)
        ]

    @contextmanager
    def _speaking_as(self, who):
        before = self.person, self.place
        self.person = who or self.person
        try:
            yield
        finally:
            self.person, self.place = before

    async def _send_component(self, message, custom_id, values=None):
        data = {"custom_id": custom_id, "component_type": 2}
        if values is not None:
            data |= {"component_type": 3, "values": list(values)}
        actor = self.world.actor(self.person, self.world.place_of(message))
        current = self.env.backend.messages[message.channel_id].get(message.id, message)
        await _component_interaction(actor, current, data)

    def _finish(self):
        __tracebackhide__ = True
        result = self.collect()
        print(result.output)
        self.guard.check()
        return Out(result)


def _answers(post, interactions):
    return any(post.message.id in (one.message_id, *one.followup_ids) for one in interactions)


def _past_limits(result):
    """Discord's limits that simcord does not enforce."""
    for interaction in result.interactions:
        choices = interaction.autocomplete_choices or []
        if len(choices) > 25:
            yield f"Autocomplete offered {len(choices)} choices; Discord allows 25."
        for choice in choices:
            if not 1 <= len(choice["name"]) <= 100 or len(str(choice["value"])) > 100:
                yield f"Discord allows a choice 1 to 100 characters: {choice}"
    for post in result.posts:
        if "\x02" in post.text or "\x04" in post.text:
            yield f"A message shows the log's marks, or a placeholder: {post.text!r}"
        if ESCAPED_NOTE.search(post.text):
            yield f"Small print was passed as an argument, and so escaped: {post.text!r}"
        if ESCAPED_COMMAND.search(post.text):
            yield f"A command in backticks was passed as plain text, and so escaped: {post.text!r}"
        for name, data in post.files.items():
            if len(data) > UPLOAD_LIMIT:
                yield f"{name} is over Discord's limit of 10 MiB."
