"""Noticing what the bot does: its messages, its answers and its errors."""

import logging
import traceback
from copy import copy
from typing import Any

from simcord.backend.models import Interaction, Message

from bot.playtest.result import Change, Post, Result
from bot.playtest.text import form_text, map_text, message_text
from bot.playtest.world import Json, World
from cogs.ui.pictures.map_picture import FILE as MAP_FILE


class Watch(logging.Handler):
    """Collects events until `take` hands them over. Add it to the root logger."""

    def __init__(self, world: World) -> None:
        super().__init__(logging.ERROR)
        self._world = world
        self._changes: dict[int, tuple[Change, Message, list[str]]] = {}
        self._interactions: list[Interaction] = []
        self._records: list[logging.LogRecord] = []
        self._errors_seen = 0
        self._files_seen: set[str] = set()
        world.record_interactions(self._interactions)
        self._watch_messages()

    def emit(self, record: logging.LogRecord) -> None:
        self._records.append(record)

    def _watch_messages(self) -> None:
        # Private messages cause no gateway event, so listen at the store itself.
        backend = self._world.backend
        commit, edit, delete = backend.commit_message, backend.edit_message, backend.delete_message

        def committed(message: Message, **options: Any) -> Message:
            if message.system_metadata is None:
                self._changes[message.id] = ("new", message, self._world.notified(message))
            return commit(message, **options)

        def edited(channel_id: int, message_id: int, fields: Json) -> Message:
            message = edit(channel_id, message_id, fields)
            self._changes.setdefault(message_id, ("edited", message, []))
            return message

        def deleted(channel_id: int, message_id: int) -> None:
            message = backend.get_message(channel_id, message_id)
            delete(channel_id, message_id)
            earlier = self._changes.pop(message_id, None)
            if message.system_metadata is None and (not earlier or earlier[0] != "new"):
                self._changes[message_id] = ("deleted", message, [])

        vars(backend).update(commit_message=committed, edit_message=edited, delete_message=deleted)

    def take(self, person: str, place: str) -> Result:
        result = Result(person, place, interactions=self._interactions[:], faults=self._errors())
        result.posts = [self._post(*change) for change in self._changes.values()]
        for interaction in result.interactions:
            if not interaction.responded:
                result.faults.append("The bot did not answer.")
            elif interaction.loading and self._changes.get(interaction.message_id or 0):
                result.faults.append("The bot did not answer: it is still thinking.")
            if interaction.modal:
                result.form = form_text(interaction.modal)
            result.suggestions += interaction.autocomplete_choices or []
        self._changes.clear()
        self._interactions.clear()
        return result

    def _post(self, change: Change, message: Message, pinged: list[str]) -> Post:
        world = self._world
        files = {
            attachment["filename"]: world.backend.cdn.get(attachment["url"]) or b""
            for attachment in message.attachments
            if attachment["id"] not in self._files_seen
        }
        self._files_seen.update(attachment["id"] for attachment in message.attachments)
        place, text = world.place_of(message), message_text(message, world)
        if MAP_FILE in files:
            text += f"\n{map_text(files[MAP_FILE])}"
        return Post(change, copy(message), place, world.audience(message), text, pinged, files)

    def _errors(self) -> list[str]:
        records, self._records = self._records, []
        logged = [record.exc_info[1] for record in records if record.exc_info]
        # simcord keeps to itself the error of a task that nobody awaited.
        raised = self._world.env.errors_since(self._errors_seen)
        self._errors_seen += len(raised)
        return [self.format(record) for record in records] + [
            "".join(traceback.format_exception(error)).rstrip()
            for error in raised
            if error not in logged
        ]
