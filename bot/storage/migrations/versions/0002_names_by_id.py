"""Mark the names in each log with ids, and take personal fields out of templates."""

from collections.abc import Iterator, Sequence
from typing import Any

import sqlalchemy as sa
from alembic import op

from rules.service.storage.upgrade import Upgrade

revision = "0002"
down_revision = "0001"

_DOCUMENTS = sa.text("SELECT kind, key, body FROM documents WHERE server = :server")
_ENTRIES = sa.text(
    "SELECT id, audience, lines, replay FROM journal WHERE server = :server AND id > :after "
    "ORDER BY id LIMIT 200"
)
_PUT = sa.text(
    "UPDATE documents SET body = :body WHERE server = :server AND kind = :kind AND key = :key"
)
_FORMER = sa.text(
    "INSERT INTO documents (server, kind, key, owner, body) "
    "VALUES (:server, 'former', :key, :owner, :body)"
)
_REWRITE = sa.text(
    "UPDATE journal SET audience = :audience, lines = :lines, replay = :replay "
    "WHERE server = :server AND id = :id"
)


def upgrade() -> None:
    database = op.get_bind()
    for server in database.scalars(sa.text("SELECT id FROM servers WHERE id > 0")).all():
        _upgrade_server(database, server)


def _pages(database: sa.Connection, server: int) -> Iterator[Sequence[Any]]:
    after = 0
    while page := database.execute(_ENTRIES, {"server": server, "after": after}).all():
        yield page
        after = page[-1].id


def _upgrade_server(database: sa.Connection, server: int) -> None:
    game, here = Upgrade(), {"server": server}
    for page in _pages(database, server):
        for entry in page:
            game.learn_entry(entry.id, entry.lines, entry.replay)
    documents = database.execute(_DOCUMENTS, here).all()
    for kind, _, body in documents:
        game.learn_document(kind, body)
    for kind, key, body in documents:
        if (new := game.document(kind, body)) != body:
            database.execute(_PUT, {**here, "kind": kind, "key": key, "body": new})
    for who in game.players.keys() - {key for kind, key, _ in documents if kind == "character"}:
        owner = game.players[who]
        body = b'{"owner":%d}' % owner
        database.execute(_FORMER, {**here, "key": who, "owner": owner, "body": body})
    for page in _pages(database, server):
        rows = [
            {
                **here,
                "id": entry.id,
                "audience": game.audience(entry.audience, entry.lines),
                "lines": game.lines(entry.id, entry.lines, entry.replay),
                "replay": entry.replay and game.replay(entry.replay),
            }
            for entry in page
        ]
        database.execute(_REWRITE, rows)
