"""No input holds up another server. Nothing here is timed: `tests.bench.limits` does that."""

import asyncio
import gzip
import json
import threading
import unicodedata
from dataclasses import is_dataclass

import pytest
from msgspec.structs import replace
from simcord.actors import _interactions as simcord_interactions

from bot.playtest.world import PEOPLE
from bot.storage import rewrites
from cogs.runtime.channel import timers
from rules.core import engine, memo
from rules.core.catalogue import trying_out
from rules.core.text import names
from rules.gurps.system import SYSTEM as GURPS
from rules.service import finding, suggestions
from rules.service.admin import privacy
from rules.service.homebrew import books
from rules.service.journal import entries
from rules.service.journal.catching_up import backlog_pages, backlogs
from rules.service.storage.documents import CHARACTER
from rules.service.worker import threads
from tests.cogs.games import character, documents, line_up, set_option, stored
from tests.largest import SHEET, accents, largest_pack, largest_sheet, long_key

FOLDED = names.fold.__self__


async def upload(table, content, line="/character import", name="upload.yaml"):
    data = content if isinstance(content, bytes) else content.encode()
    (table.db_path.parent / name).write_bytes(data)
    return await table.play(f"{line} file:{name}")


@pytest.fixture
def spy(monkeypatch):
    """Gives a list that gains, at each call of a function, whether the event loop ran it."""

    def watch(owner, name):
        real, on_loop = getattr(owner, name), []

        def watched(*args, **kwargs):
            on_loop.append(threading.current_thread() is threading.main_thread())
            return real(*args, **kwargs)

        if is_dataclass(owner):
            monkeypatch.setitem(vars(owner), name, watched)
        else:
            monkeypatch.setattr(owner, name, watched)
        return on_loop

    return watch


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that is normalised, which is what takes quadratic time."""
    real, lengths = unicodedata.normalize, []
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or real(form, text)
    )
    return lengths


async def crowd(table, count=threads.FEW_DOCUMENTS):
    """Ash, and this many copies that belong to other people."""
    await table.play("/setup system:gurps")
    await upload(table, SHEET.format("Ash"))
    ash = await character(table, "Ash")

    def add(seen):
        for n in range(1, count + 1):
            seen.tx.put(CHARACTER, n, replace(ash, id=n, name=f"C{n}", owner=100 + n))

    await table.bot.service.change((await stored(table)).caller, add)


# Text is bounded first.


@pytest.mark.parametrize("line", ["as ann\n/character import", "/homebrew upload"])
@pytest.mark.parametrize(
    ("content", "refusal"),
    [
        (long_key(accents(80_000)), "line 5 is over 4,000 characters"),
        (long_key(accents(201)).replace("? ", "? xx"), "line 5 is over 200 characters"),
        (f"name: x\nskills: [{accents(4002)}]", "line 2 is over 4,000 characters"),
        ("".join(f"k{n}: 1\n" for n in range(2001)), "Line 2001 is in too long a section"),
        ("name: a\n---\nname: b\n", "second YAML document"),
    ],
    ids=["huge key", "long key", "long value", "many keys", "two documents"],
)
async def test_a_file_is_refused_before_its_text_is_used(table, normalised, line, content, refusal):
    assert refusal in await upload(table, content, line)
    assert max(normalised, default=0) <= names.LONGEST_NAME


async def test_refused_files_leave_nothing_behind(table):
    await upload(table, long_key("w" * 5000))
    before = FOLDED.size
    for letter in "abcd":
        assert "is over" in await upload(table, long_key(letter * 4_800_000))
    assert FOLDED.size == before


async def test_a_gcs_file_of_countless_values_is_refused(table):
    out = await upload(table, "[" + "[]," * 125_000 + "0]", name="sheet.gcs")
    assert "at most 250,000 values" in out


async def test_a_campaigns_record_is_bounded_before_it_is_read(table):
    head = {"format": "roundkeeper campaign", "version": 1, "server": 1, "name": "", "revision": 9}
    record = {"type": "document", "kind": "settings", "key": 0, "body": {"system": "x" * 2_000_000}}
    content = gzip.compress(f"{json.dumps(head)}\n{json.dumps(record)}\n".encode())
    assert "at most 2 MB" in await upload(table, content, "/campaign import")


async def test_long_options_are_folded_in_pieces_and_not_kept(table, normalised):
    await table.play("/character create name:Ash template:Scout")
    assert "no character" in await table.play(f"/heal target:z{accents(998)}")
    assert max(normalised) == 200 and max(map(len, FOLDED)) <= memo.LONGEST_KEPT


def test_a_memo_stays_within_its_size():
    doubled = memo.Memo(lambda text: text * 2)
    for n in range(5000):
        assert doubled[f"{n:100}"] == f"{n:100}" * 2
    assert 0 < sum(len(k) + len(v) for k, v in doubled.items()) <= memo.MOST_CHARACTERS


async def test_every_text_option_has_a_limit(table):
    def options(node):
        for option in node.get("options", ()):
            yield option
            yield from options(option)

    texts = [o for command in table.commands().values() for o in options(command) if o["type"] == 3]
    assert texts and all(o.get("choices") or o["max_length"] <= 4000 for o in texts)


async def test_autocomplete_cuts_the_other_options_too(table, monkeypatch):
    seen = {}
    monkeypatch.setattr(
        suggestions, "from_system", lambda table, typed, given, topic: seen.update(given) or []
    )
    # The simulation would leave out an option that is too long, where Discord may send it.
    build = simcord_interactions.build_options
    extra = {"name": "weapon", "type": 3, "value": "w" * 6000}
    monkeypatch.setattr(
        simcord_interactions, "build_options", lambda *a, **k: ([*build(*a, **k)[0], extra], {})
    )
    actor, channel = table.world.actor(PEOPLE[0], "table"), table.world.channels["table"]
    await actor.autocomplete(channel, "attack", "mode", "m" * 6000)
    assert (seen["mode"], seen["weapon"]) == ("m" * 200, "w" * 200)


async def test_a_menus_value_is_bounded(table):
    out = await table.press_id("rk:value:0:deadline", values=["x" * 4001])
    assert "at most 4,000 characters" in out


async def test_homebrew_books_are_kept_by_their_size(table, monkeypatch):
    monkeypatch.setattr(books, "BYTES_KEPT", 10_000)
    await table.play("/setup system:gurps")
    for count in (8, 9, 10):
        await upload(table, largest_pack(count), "/homebrew upload")
        assert "Relic 7" in await table.play("press Apply\n/lookup Relic 7")
    assert 0 < sum(len(packs) + len(retired) for _, packs, retired in books._kept) <= 10_000


# Slow work leaves the event loop.


async def test_games_are_first_loaded_off_the_loop(table, spy, monkeypatch):
    monkeypatch.setattr(threads, "_loaded", threading.Event())
    on_loop = spy(books, "built_in")
    await table.play("/character create name:Ash template:Scout")
    assert on_loop[:3] == [False] * 3


async def test_a_small_servers_commands_pay_for_no_thread(table, spy):
    await table.play("/character create name:Ash template:Scout")
    on_loop = spy(engine, "play")
    await table.play("/check Stealth")
    assert on_loop == [True]


async def test_many_targets_on_a_large_server(table, spy):
    await crowd(table)
    on_loop = spy(finding, "several")
    assert "C9" in await table.play("/heal target:" + ",".join(f"C{n % 9 + 1}" for n in range(333)))
    assert on_loop and not any(on_loop)


async def test_a_large_server_is_decoded_off_the_loop(table, spy):
    await crowd(table)
    await table.play("restart")
    on_loop = spy(CHARACTER, "decode")
    assert "C20" in await table.play("suggest /sheet character:C2")
    assert on_loop == [False] * 21


async def test_undoing_a_pack_on_a_large_server(table, spy):
    await crowd(table)
    await upload(table, largest_pack(5), "/homebrew upload")
    await table.play("press Apply")
    on_loop = spy(trying_out, "trial_of")
    assert "Relics" in await table.play("/undo")
    assert on_loop == [False] * 21
    assert "None yet. `/homebrew download`" in await table.play("/homebrew list")


async def test_the_largest_sheet(table, spy):
    await table.play("/setup system:gurps")
    assert "created" in await upload(table, largest_sheet())
    pages, plays = spy(GURPS, "advances"), spy(engine, "play")
    assert "XP options" in await table.play("/xp options")
    await table.play("/homebrew save Vast name:Copy\n/init start\n/init add template:Copy count:2")
    assert " pass.\n**Round 2**" in await table.play("/init begin\n/orders actions:pass")
    assert pages == [False] and plays and not any(plays)


async def test_a_large_servers_changes_still_take_turns_or_leave_no_trace(table):
    await crowd(table)
    await table.race(*["/xp award amount:1 character:Ash"] * 5)
    assert (await character(table, "Ash")).xp == 100_005
    before = await documents(table)
    assert "no character" in await table.play("/xp award amount:1 character:Ash, Zzz")
    assert await documents(table) == before


async def test_a_campaign_is_packed_off_the_loop(table, spy):
    await table.play("/character create name:Ash template:Scout")
    on_loop = spy(gzip.GzipFile, "write")
    assert (await table.play("/campaign export")).files
    assert on_loop and not any(on_loop)


async def test_a_persons_data_is_written_off_the_loop(table, spy):
    await table.play("as ann\n/character create name:Ash template:Scout")
    sheets, files = spy(privacy, "write_character"), spy(privacy, "_as_json")
    held = json.loads((await table.play("/privacy export")).files["my-data.json"])
    assert held["places"][0]["characters"][0]["file"]["name"] == "Ash"
    assert sheets == files == [False]


async def test_an_erasure_removes_a_long_log_in_steps(table, monkeypatch):
    monkeypatch.setattr(rewrites, "REMOVED_AT_ONCE", 2)
    await table.play("as ann\n/character create name:Ash template:Scout" + "\n/check Stealth" * 4)
    await table.play("/privacy erase\npress Erase")
    assert "Stealth" not in await table.play("as gm\n/log")


# Channels do not wait for each other.


@pytest.mark.parametrize("later", ["1s", "40s"], ids=["the same tick", "the next tick"])
async def test_a_rate_limited_channel_delays_no_other_deadline(table, monkeypatch, later):
    monkeypatch.setattr(timers, "AT_ONCE", 1)
    for place in ("table", "other"):
        await table.play(f"in {place}")
        await line_up(table, "Ash", "Bram")
    for place in ("table", "other"):
        await table.play(f"in {place}\nwait {later}")
        await set_option(table, "deadline", "1 hour")
    limited, send, posted = table.world.channels["table"].id, table.bot.http.send_message, []

    async def rate_limited(channel, **fields):
        if channel == limited:
            # What discord.py does with a 429 and its retry_after.
            await asyncio.sleep(100)
        posted.append(channel == limited)
        return await send(channel, **fields)

    await table.play("wait 58m")
    monkeypatch.setattr(table.bot.http, "send_message", rate_limited)
    await table.play("wait 30s\n" * 12)
    # The other channel's notice, result and board all go before this one's notice.
    assert posted[:4] == [False, False, False, True]
    # Or closing the bot would wait for the posts that are still held back.
    monkeypatch.undo()
    await table.play("wait 5m")


async def test_a_long_backlog_is_read_off_the_loop_to_the_same_effect(table, spy, monkeypatch):
    await table.play("as ann\n/character create name:Ash template:Scout")
    read, summed = spy(entries, "lines_of"), spy(backlog_pages, "summarise")
    for longest, on_loop in ((backlogs.LONG_BACKLOG, True), (0, False)):
        monkeypatch.setattr(backlogs, "LONG_BACKLOG", longest)
        await table.play("as gm\n/damage target:Ash amount:2")
        read.clear(), summed.clear()
        out = await table.play("as ann\n/status")
        assert "takes 2 damage from a blow" in out and "Light wounds" in out
        assert set(read) == set(summed) == {on_loop}


@pytest.mark.parametrize(("orcs", "large"), [(10, False), (11, True)])
async def test_a_crowded_map_makes_a_server_large(table, orcs, large):
    await table.play(f"/map new size:20x20\n/init add template:Orc count:{orcs}")
    assert threads.is_large(await stored(table)) == large
