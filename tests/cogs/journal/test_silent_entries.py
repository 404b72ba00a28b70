"""A turn can move on without a word, and its entry must still be read by everything."""

from tests.cogs.games import make_party

NOBODY_LEFT = """
    /init start
    /init join character:Ash
    /init add template:Goblin hidden:True
    dice 1 10 1
    /init begin
    /damage target:Ash amount:500
    /damage target:Goblin amount:500
"""


async def test_status_the_log_and_the_story_read_past_an_entry_with_no_lines(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    assert "Nobody is able to act" in await table.play(NOBODY_LEFT)
    await table.play("as ann\n/say Farewell\nas gm")
    for line in ("/status", "/log", "/log search:Ash"):
        assert "Ash" in await table.play(line)
    assert (await table.play("/log export:True")).files
    assert "Undone" in await table.play("/undo\n/undo")
