"""A turn can move on without a word, and its entry must still be read by everything."""

from tests.cogs.games import make_party, muster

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


async def test_the_log_has_no_blank_entry(table):
    await make_party(table, "paraspace", {"ann": "Ash"})
    rows = (await table.play(f"{NOBODY_LEFT}/log")).text.split("\n")
    above = [rows[at - 1] for at, row in enumerate(rows) if "<t:" in row]
    assert above and all(row and "<t:" not in row for row in above)


async def test_the_log_gives_the_working_of_orders_that_came_to_nothing_more(table):
    await muster(table, "imperium", {"ann": "Ash", "bob": "Bram", "cat": "Cole"})
    await table.play("dice 10 1 1 1 1\n/init begin\n/init set name:Bram initiative:2")
    await table.play("/init set name:Cole initiative:1\nas bob\n/orders weapon:Fist")
    await table.play("as ann\n/orders weapon:Fist")
    assert "waits for the melee phase" in await table.play("/log")
