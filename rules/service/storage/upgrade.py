"""Bringing a game that version 0.1 stored up to date, in a database or in a campaign file.

Its log held names as bare text, which this marks with ids (see `marks`), and people as
Discord's mentions, which become placeholders. It also let personal fields into templates and the
public log. Everything here works on plain JSON, so that it goes on working however the documents'
classes change.
"""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterator
from operator import itemgetter
from typing import Any

import msgspec

from rules.core.text import marks
from rules.core.text.placeholders import placeholder
from rules.core.text.render import escape
from rules.service.storage.store import EVERYONE, GMS

_Change = tuple[str, int, msgspec.Raw, msgspec.Raw]
_BOLD = r"\*\*((?:\\.|[^*\\])+)\*\*"
_CREATED = re.compile(rf"<@(\d{{1,19}})> created {_BOLD}")
_MENTION = re.compile(r"(?<!\\)<@([0-9]{1,19})>")
_SET_PERSONAL = re.compile(rf"{_BOLD}(?:'s notes|'s player|: player)\b", re.IGNORECASE)
_OF_A_GM = re.compile(rf"{_BOLD}(?= is (?:now a|no longer a named) GM)")
# These quoted a refusal, in which names are not bold.
_QUOTING = re.compile(r"(?:orders have paused|does not go through with it|breaks off)\. ")
_encode, _decode = msgspec.json.encode, msgspec.json.decode


class _Bearers:
    """Everyone who has had one name: when each was made, and the id to mark the name with.

    They are kept in order, since a long game may have had a thousand Goblins.
    """

    def __init__(self) -> None:
        self._all: list[tuple[int, int]] = []
        self._by_id: dict[int, list[tuple[int, int]]] = {}

    def add(self, made: int, who: int) -> None:
        for those in (self._all, self._by_id.setdefault(who, [])):
            place = bisect_left(those, (made, who))
            if those[place : place + 1] != [(made, who)]:
                those.insert(place, (made, who))

    def meant(self, when: int, changed: Collection[int]) -> int:
        """The newest by then among those whom the entry changed, or else among all, or else 0."""

        def newest(those: list[tuple[int, int]]) -> list[tuple[int, int]]:
            place = bisect_right(those, when, key=itemgetter(0))
            return those[place - 1 : place] if place else []

        found = [one for who in changed for one in newest(self._by_id.get(who, []))]
        return max(found or newest(self._all) or [(0, 0)])[1]


class Upgrade:
    """For one server. Let it learn from all its documents and entries, then pass them through."""

    def __init__(self) -> None:
        self._bearers: defaultdict[str, _Bearers] = defaultdict(_Bearers)
        self._gms: dict[str, int] = {}
        # The last known player of each character who has had one.
        self.players: dict[int, int] = {}

    def learn_document(self, kind: str, body: bytes | msgspec.Raw) -> None:
        if kind not in ("character", "settings") or not (found := _decode(body)):
            return
        self._gms |= {escape(name): int(who) for who, name in found.get("gms", {}).items()}
        if who := found.get("id"):
            self._bearers[escape(found.get("name", ""))].add(who, who)
            if not found.get("npc"):
                self.players[who] = found.get("owner", 0)

    def learn_entry(self, entry: int, lines: bytes, replay: bytes | None) -> None:
        for kind, _, before, after in _changes(replay):
            self.learn_document(kind, before)
            self.learn_document(kind, after)
        if replay is None and b"> created " in lines and (made := _CREATED.match(_first(lines))):
            # A character is made just before its entry, and its own id is the better mark.
            self._bearers[made[2]].add(entry - 1000, int(made[1]))

    def document(self, kind: str, body: bytes) -> bytes:
        if kind not in ("template", "ledger") or not (found := _decode(body)):
            return body
        if kind == "template":
            found.pop("notes", None)
            if found.get("details", {}).pop("player", None) and not found["details"]:
                del found["details"]
        for line in found.get("lines", ()):
            line[3] = self._marked(line[3], (line[0] + 1) * 1000, ())
        return _encode(found)

    def lines(self, entry: int, lines: bytes, replay: bytes | None) -> bytes:
        changed = {key for _, key, _, _ in _changes(replay)}
        found = _decode(lines)
        for line in found:
            # What players read, and what a GM does.
            line[::2] = [text and self._marked(text, entry, changed) for text in line[::2]]
        return _encode(found)

    def audience(self, audience: int, lines: bytes) -> int:
        return GMS if audience == EVERYONE and _SET_PERSONAL.search(_first(lines)) else audience

    def replay(self, replay: bytes) -> bytes:
        """Its documents must go on matching the stored ones, or it could not be undone."""
        parts: dict[str, Any] = _decode(replay, type=dict[str, msgspec.Raw])
        for name in parts.keys() & {"changes", "basis"}:
            parts[name] = [self._change(one) for one in _decode(parts[name], type=list[_Change])]
        return _encode(parts)

    def _change(self, change: _Change) -> _Change:
        kind, key, bodies = change[0], change[1], change[2:]
        before, after = (msgspec.Raw(self.document(kind, bytes(body))) for body in bodies)
        return kind, key, before, after

    def _marked(self, text: str, when: int, changed: Collection[int]) -> str:
        def mark(name: str) -> str:
            bearers = self._bearers.get(name)
            return marks.marked(name, bearers.meant(when, changed) if bearers else 0)

        text = _MENTION.sub(lambda m: placeholder("user", int(m[1])), text)
        if _OF_A_GM.search(text):
            return _OF_A_GM.sub(lambda m: f"**{marks.marked(m[1], self._gms.get(m[1], 0))}**", text)
        quote = _QUOTING.search(text)
        ours, quoted = (text[: quote.end()], text[quote.end() :]) if quote else (text, "")
        if names := sorted((n for n in self._bearers if quoted and n in quoted), key=len):
            whole = "|".join(map(re.escape, reversed(names)))
            quoted = re.sub(rf"(?<!\w)(?:{whole})(?!\w)", lambda m: mark(m[0]), quoted)
        return re.sub(_BOLD, lambda m: f"**{mark(m[1])}**", ours) + quoted


def _changes(replay: bytes | None) -> Iterator[_Change]:
    parts = _decode(replay, type=dict[str, msgspec.Raw]) if replay else {}
    yield from _decode(parts.get("changes", b"[]"), type=list[_Change])


def _first(lines: bytes) -> str:
    return str(next((line[0] for line in _decode(lines)), ""))
