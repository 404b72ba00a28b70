"""The real process against the ways in which Discord differs from simcord."""

import pytest

from tests.bench.endurance import PATIENCE, Host, opened, until
from tests.wire.payloads import PEOPLE, channel_id, text_of
from tests.wire.test_process import timely


@pytest.fixture
async def host(tmp_path):
    async with Host(tmp_path, str(tmp_path / "game.db"), servers=3) as host:
        yield host
        assert not timely(host.faults())
        assert "Traceback" not in host.log.read_text()


def boards(host):
    return [m for m in host.messages.values() if m["embeds"] and m["components"] and not m["flags"]]


async def until_one_board_but(host, old):
    await until(lambda: [b["id"] for b in boards(host)] == list(host.pinned) != [old["id"]])
    await until(lambda: not any(host.pin_notices.values()))
    return boards(host)[0]


async def test_menus_forms_and_buttons_outlive_a_restart(host):
    await host.up()
    await host.open_fight(0)
    (board,) = boards(host)
    panel = (await host.say("gm", "/setup", 0, private=True)).messages[0]
    form = await host.press("ann", "Orders", message=board, timeout=PATIENCE)
    await host.kill()
    await host.up()

    assert "Barry" in (await host.press("bob", "Full view", message=board, timeout=PATIENCE)).text
    await host.choose("gm", panel, "Deadline")
    assert "Deadline: **1 hour**" in (await host.choose("gm", panel, "1 hour")).text
    assert "pass" in (await host.fill("ann", form, actions="pass")).text
    log = await host.say("bob", "/log", 0, private=True)
    assert "@ann" in log.text and "<@" not in log.text


async def test_old_boards_slow_uploads_and_a_server_without_the_bot(host):
    host.removed = {1}
    await host.up()
    await host.open_fight(0)
    board = await until_one_board_but(host, {"id": ""})

    # A cap on a board that seemed young costs discord.py's five tries. The next board is old.
    host.edits_capped, host.message_age_s = True, 7200
    await host.say("gm", "/effect target:Barry name:Blessed modifier:1", 0)
    board = await until_one_board_but(host, board)
    assert host.edits_refused == 5
    await host.say("gm", "/effect target:Barry name:Cursed modifier:-1", 0)
    await until_one_board_but(host, board)
    assert host.edits_refused == 5

    host.message_age_s, host.bytes_a_second = 0, 10
    for line in ("/character export", "/privacy export", "/odds dice:3d6"):
        assert (await host.say("ann", line, 0, private=True)).messages[0]["files"]

    await host.open_fight(1)
    await until(
        lambda: any(
            "Round 1" in text_of(b) for b in boards(host) if b["channel_id"] == str(channel_id(1))
        )
    )
    assert not (await host.press("gm", "Next", server=1, timeout=PATIENCE)).private
    assert "The fight is over" in (await host.say("gm", "/init end", 1)).text


async def test_user_install_can_be_off_and_then_switched_on(host):
    both = host.application["integration_types_config"]
    host.application["integration_types_config"] = {"0": both["0"]}
    await host.up()
    assert all(c["integration_types"] == [0] and 2 not in c["contexts"] for c in host.commands)
    assert not host.complaints()
    await host.kill()

    host.application["integration_types_config"] = both
    host.removed = host.personal = {2}
    await host.up()
    (roll,) = [command for command in host.commands if command["name"] == "roll"]
    assert roll["integration_types"] == [0, 1] and roll["contexts"] == [0, 1, 2]
    host.group_dm = True
    await host.say("gm", "/macro save name:hit dice:d1+6", None, private=True)
    for server in (None, 2, 0):
        assert "= **7**" in (await host.say("gm", "/roll dice:hit", server)).text
    async with opened(host.env["ROUNDKEEPER_DATABASE"]) as service:
        assert await service.store.servers(personal=True) == [PEOPLE["gm"]]
