"""Any bytes give a campaign that can be played, or a refusal."""

import gzip
import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.storage import schema
from rules.dice.source import SeededSource
from rules.errors import Refusal
from rules.service.admin import campaign, campaign_channels, campaign_file
from rules.service.admin.retention import Place
from rules.service.context import Caller
from rules.service.service import Service
from rules.service.storage.store import Snapshot
from tests.fixtures.test_formats import HERE

GOOD = (HERE / schema.VERSION / "game.campaign").read_bytes()
TEXT = gzip.decompress(GOOD)
HEADER = TEXT.splitlines(keepends=True)[0]
SERVICE = Service(None, SeededSource(0), lambda: 1_800_000_000)
VALUES = st.sampled_from(
    [None, True, 0, 1, -1, 7, 10**9, 1 << 63, 10**30, 0.5, "", "x", "\0", "é" * 300, [], {}, [[]]]
)


def preview(content):
    game = campaign.load(SERVICE, content)
    caller = Caller(5, 6, 7, manager=True)
    route = {c: Place(caller.channel, "here") for c in campaign_channels.channels_of(game)[:1]}
    logged = sum(map(len, campaign_file.batches(game, {}, links=False)))
    assert logged == game.entries.total()
    return campaign.describe(SERVICE, game, Snapshot(5), caller, route)


def packed(text):
    return gzip.compress(text, 1)


def spots(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from spots(child)


def test_line_ends_do_not_matter():
    assert preview(packed(TEXT.replace(b"\n", b"\r\n").rstrip())) == preview(GOOD)


@given(
    st.binary(max_size=200), st.sampled_from([bytes, packed, lambda b: packed(HEADER + b"{" + b)])
)
def test_noise_is_refused(noise, wrap):
    with pytest.raises(Refusal):
        preview(wrap(noise))


@settings(max_examples=30)
@given(st.integers(0, len(GOOD) - 1))
def test_a_file_cut_short_is_refused(length):
    with pytest.raises(Refusal):
        preview(GOOD[:length])


@settings(max_examples=120)
@given(st.randoms(use_true_random=False), st.lists(VALUES, min_size=1, max_size=2))
def test_any_edit_gives_a_result_or_a_refusal(chance, values):
    records = [json.loads(line) for line in TEXT.splitlines()]
    for value in values:
        record = chance.choice([r for r in records if r.get("type") != "entry"] + records[-9:])
        node, key = chance.choice(list(spots(record)))
        node[key] = value
    with suppress(Refusal):
        assert preview(packed("\n".join(map(json.dumps, records)).encode()))


def entries(count, text="x"):
    line = '{"type":"entry","id":%d,"channel":1,"actor":1,"at":1,"audience":0,"state":"noted",'
    return "".join(f'{line % n}"lines":[["{text}"]]}}\n' for n in range(1, count + 1)).encode()


@pytest.mark.parametrize(
    ("limit", "value", "text", "named"),
    [
        ("LARGEST_UNPACKED", 2_000_000, HEADER + entries(30, "x" * 100_000), "at most 200 MB"),
        ("LONGEST_UPLOADED_RECORD", 1_000_000, HEADER + b" " * 2_000_000, "at most 1 MB"),
        ("MOST_ENTRIES", 10, HEADER + entries(11), "10 log entries"),
        ("MOST_DOCUMENTS", 3, TEXT, "3 documents"),
        ("LARGEST_DOCUMENTS", 1000, TEXT, "Apart from its log"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_each_limit_is_named(monkeypatch, limit, value, text, named):
    monkeypatch.setattr(campaign_file, limit, value)
    with pytest.raises(Refusal, match=named):
        preview(packed(text))


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (TEXT.replace(b'"version":', b'"novelty":1,"version":9', 1), "newer Roundkeeper"),
        (TEXT.replace(b'"kind":"ledger"', b'"kind":"novelty"'), "does not know"),
        (TEXT + entries(1), "out of order"),
        (TEXT + TEXT.splitlines()[1], "twice"),
        (TEXT.replace(b'"revision":1', b'"revision":', 1), "out of range"),
        (TEXT.replace(b'"xp":7', b'"xp":-7'), "xp: should be"),
        (HEADER + b'{"type":"document","kind":"packs","key":1,"body":' + b"[" * 99_999, "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_explained(text, why):
    with pytest.raises(Refusal, match=why):
        preview(packed(text))
