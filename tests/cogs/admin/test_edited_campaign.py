"""A campaign file's log is finished markdown, which anyone could have edited."""

import gzip

import pytest


@pytest.mark.parametrize("link", [rb"https://x.example", rb"https:\u0002//x.example"])
async def test_no_link_comes_out_of_it(table, link):
    out = await table.play("/character create name:Barry template:Warrior\n/campaign export")
    ((name, content),) = out.files.items()
    edited = gzip.decompress(content).replace(b"Warrior template", link)
    (table.folder.path / name).write_bytes(gzip.compress(edited))
    log = await table.play(f"in other\n/campaign import file:{name}\npress Import\n/log")
    assert "x.example" in log and "://x.example" not in log
