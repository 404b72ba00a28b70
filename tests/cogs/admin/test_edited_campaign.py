"""A campaign file's log is finished markdown, which anyone could have edited."""

import gzip
import re

import pytest

from tests.cogs.games import line_up


@pytest.mark.parametrize("link", [rb"https://x.example", rb"https:\u0002//x.example"])
async def test_no_link_comes_out_of_it(table, link):
    out = await table.play("/character create name:Barry template:Warrior\n/campaign export")
    ((name, content),) = out.files.items()
    edited = gzip.decompress(content).replace(b"Warrior template", link)
    (table.folder.path / name).write_bytes(gzip.compress(edited))
    log = await table.play(f"in other\n/campaign import file:{name}\npress Import\n/log")
    assert "x.example" in log and "://x.example" not in log


async def import_edited(table, old, new):
    ((name, content),) = (await table.play("/campaign export")).files.items()
    edited, count = re.subn(old, lambda _: new, gzip.decompress(content))
    assert count
    (table.folder.path / name).write_bytes(gzip.compress(edited))
    await table.play(f"in other\n/campaign import file:{name}\npress Import")


@pytest.mark.parametrize("link", [rb"[a](https:\\/\\/x.example)", rb"<https:/x.example>"])
async def test_nor_does_a_link_with_no_double_slash(table, link):
    await table.play("/character create name:Barry template:Warrior")
    await import_edited(table, b"Warrior template", link)
    log = await table.play("/log")
    assert "x.example" in log and "[a](" not in log and "<https:/" not in log


async def test_a_mention_in_the_log_pings_nobody(table):
    await table.play("/character create name:Barry template:Warrior")
    await import_edited(table, b"Warrior template", rb"\u0004user:77\u0005 <@&78> @everyone")
    log = await table.play("/log")
    assert "<@&78>" in log and "@everyone" not in log and not log.pinged


async def test_a_fact_stays_text_in_a_summary(table):
    await line_up(table, "Orc", "Ash")
    await table.play("/defence character:Ash standing:none\n/init set name:Orc figures:damage 2d+4")
    await table.play("dice 3 3 3 3 3\n/attack target:Ash")
    await import_edited(table, rb'"(wounds?|injury)"(?=[],])', b'"https://x.example @everyone"')
    out = await table.play("as ann\n/status")
    assert "x.example" in out and "https://x" not in out and "@everyone" not in out
