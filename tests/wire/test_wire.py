import json
import sys
from subprocess import PIPE

import pytest

from tests.wire.faults import SCHEMA_VARIABLE, against_schema, past_limits
from tests.wire.wire import FLOOR_BOT, Wire


async def test_a_real_process_logs_in_and_answers():
    async with Wire() as wire:
        await wire.start([sys.executable, str(FLOOR_BOT)])
        for server in (0, None):
            assert (await wire.slash("ann", "/roll dice:d6", server=server)).text == "**7**"
        assert wire.faults() == []


async def test_a_process_on_uvloop_can_look_up_no_other_host():
    # An address that needs no name server, so nothing would be asked even if the guard failed.
    code = (
        "import aiohttp, uvloop\n"
        "async def look_up(): await aiohttp.DefaultResolver().resolve('127.0.0.2')\n"
        "uvloop.run(look_up())"
    )
    async with Wire() as wire:
        process = await wire.launch([sys.executable, "-c", code], log=PIPE)
        assert b"127.0.0.2 is not loopback" in (await process.communicate())[1]


def test_oversized_requests_are_faults():
    bodies = [("send", {"content": "x" * 2000}), ("callback", {"data": {"content": "x" * 2001}})]
    assert list(past_limits(bodies, [{"name": "big", "description": "x" * 7998}])) == [
        "callback: content over 2000 characters",
        "/big is over 8000 characters",
    ]


def test_the_schema_is_checked_only_when_one_is_named(tmp_path, monkeypatch):
    pytest.importorskip("jsonschema")
    bodies = [("send", {"content": 7})]
    monkeypatch.delenv(SCHEMA_VARIABLE, raising=False)
    assert list(against_schema(bodies)) == []
    send = {"properties": {"content": {"type": "string"}}}
    path = tmp_path / "schema.json"
    path.write_text(json.dumps({"components": {"schemas": {}}, "bodies": {"send": send}}))
    monkeypatch.setenv(SCHEMA_VARIABLE, str(path))
    assert list(against_schema(bodies)) == ["send: $.content: 7 is not of type 'string'"]
