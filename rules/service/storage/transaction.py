"""One command's view of a server's documents, with the changes it has not yet committed."""

from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import replace
from typing import Generic, TypeVar

from rules.service.storage.documents import (
    CHARACTER,
    FORMER,
    JOURNALLED,
    KINDS,
    FormerCharacter,
    Kind,
)
from rules.service.storage.store import Commit, Document, Entry, Snapshot, State

T = TypeVar("T")
Key = tuple[str, int]
_NONE: Mapping[int, Document] = {}


class Transaction:
    def __init__(self, snapshot: Snapshot, now: float) -> None:
        self.stored = snapshot.documents
        self._revision = snapshot.revision
        # Ids follow the clock, so that not even a restored backup hands one out again.
        self._last_id = max(snapshot.revision, int(now * 1000))
        self.written: dict[Key, Document | None] = {}
        self.entries: list[Entry] = []
        self.states: dict[int, State] = {}
        self.reworded: dict[int, bytes] = {}
        # What each journalled document was when the last entry was recorded.
        self._unrecorded: dict[Key, bytes | None] = {}

    def new_id(self) -> int:
        self._last_id += 1
        return self._last_id

    def with_bodies(self, bodies: Mapping[Key, bytes | None]) -> "Transaction":
        """A copy to read from, in which these documents are as given."""
        other = copy(self)
        given = {key: None if body is None else Document(body) for key, body in bodies.items()}
        other.written = self.written | given
        return other

    def as_found(self) -> "Transaction":
        """A copy to read from, without anything that this command has written."""
        other = copy(self)
        other.written = {}
        return other

    def document(self, kind: str, key: int) -> Document | None:
        if self.written and (kind, key) in self.written:
            return self.written[kind, key]
        return self.stored.get(kind, _NONE).get(key)

    def body(self, kind: str, key: int) -> bytes | None:
        document = self.document(kind, key)
        return document.body if document else None

    def get(self, kind: Kind[T], key: int) -> T | None:
        document = self.document(kind.name, key)
        return None if document is None else document.value or kind.value(document)

    def all(self, kind: Kind[T], owner: int | None = None) -> dict[int, T]:
        """In order of creation, where keys are ids."""
        documents: Mapping[int, Document | None] = self.stored.get(kind.name, _NONE)
        if self.written:
            changed = {key: d for (name, key), d in self.written.items() if name == kind.name}
            documents = {**documents, **changed}
        return {
            key: kind.value(document)
            for key in sorted(documents)
            if (document := documents[key]) and owner in (None, document.owner)
        }

    def put(self, kind: Kind[T], key: int, value: T | None, *, undoable: bool = False) -> None:
        """None deletes. `undoable` journals this one write to a kind that is not journalled."""
        document = None if value is None else kind.document(value)
        self._write((kind.name, key), document, undoable or kind.name in JOURNALLED)

    def restore(self, kind: str, key: int, body: bytes | None) -> None:
        """Byte for byte, since that is how the journal tells that nothing has changed."""
        document = None
        if body is not None:
            document = replace(KINDS[kind].document(KINDS[kind].decode(body)), body=body)
        self._write((kind, key), document, True)

    def _write(self, key: Key, document: Document | None, journalled: bool) -> None:
        before = self.body(*key)
        if before != (document and document.body):
            gone = (
                self.get(CHARACTER, key[1]) if key[0] == CHARACTER.name and not document else None
            )
            if gone and not gone.npc:
                self.put(FORMER, gone.id, FormerCharacter(gone.owner))
            if journalled:
                self._unrecorded.setdefault(key, before)
            self.written[key] = document

    def take_changes(self) -> dict[Key, bytes | None]:
        """Each journalled document written since the last call, as it was before."""
        changes, self._unrecorded = self._unrecorded, {}
        return changes

    def commit(self) -> Commit | None:
        if not (self.written or self.entries or self.reworded):
            return None
        revision = max(self._last_id, self._revision + 1)
        return Commit(revision, self.written, self.entries, self.states, reworded=self.reworded)


class Documents(Mapping[int, T], Generic[T]):
    """One kind by key, decoded only when read."""

    def __init__(self, transaction: Transaction, kind: Kind[T]) -> None:
        self._transaction, self._kind = transaction, kind

    def __getitem__(self, key: int) -> T:
        document = self._transaction.document(self._kind.name, key)
        if document is None:
            raise KeyError(key)
        return document.value or self._kind.value(document)

    def get(self, key: int, default: T | None = None) -> T | None:  # type: ignore[override]
        """Quicker than a mapping's own, which goes by way of KeyError."""
        document = self._transaction.document(self._kind.name, key)
        return default if document is None else document.value or self._kind.value(document)

    def __iter__(self) -> Iterator[int]:
        return iter(self._transaction.all(self._kind))

    def __len__(self) -> int:
        return len(self._transaction.all(self._kind))
