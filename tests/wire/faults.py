"""What Discord would have rejected among the requests that the bot sent."""

import json
import os
from functools import cache
from pathlib import Path

from tests.wire.payloads import text_of, walk

# The path of a JSON file with the `components` of Discord's OpenAPI schema, and `bodies`: the
# request schema for each of callback, followup, edit_reply, send, edit and commands.
SCHEMA_VARIABLE = "ROUNDKEEPER_DISCORD_SCHEMA"


def past_limits(bodies, commands):
    for kind, body in bodies:
        message = (body.get("data") or body) if isinstance(body, dict) else {}
        if len(message.get("content") or "") > 2000:
            yield f"{kind}: content over 2000 characters"
        if len(text_of({"embeds": message.get("embeds")}).replace("\n", "")) > 6000:
            yield f"{kind}: embeds over 6000 characters"
    for command in commands:
        counted = ("name", "description", "value")
        if sum(len(str(part.get(key, ""))) for part in walk(command) for key in counted) > 8000:
            yield f"/{command['name']} is over 8000 characters"


def against_schema(bodies):
    """Checks nothing unless the variable is set: the schema is Discord's, and is not shipped."""
    if not (path := os.environ.get(SCHEMA_VARIABLE)):
        return
    checkers = _checkers(path)
    for kind, body in bodies:
        if errors := [leaf for e in checkers[kind].iter_errors(body) for leaf in _leaves(e)]:
            error = max(errors, key=lambda error: len(error.absolute_path))
            yield f"{kind}: {error.json_path}: {error.message[-120:]}"


@cache
def _checkers(path):
    from jsonschema import Draft202012Validator

    spec = json.loads(Path(path).read_text("utf-8"))
    # discord.py sends an id as either.
    spec["components"]["schemas"]["SnowflakeType"] = {"type": ["string", "integer"]}
    return {
        kind: Draft202012Validator({**body, "components": spec["components"]})
        for kind, body in spec["bodies"].items()
    }


def _leaves(error):
    return [leaf for inner in error.context for leaf in _leaves(inner)] or [error]
