"""What a person is given of their data, and how the table looks once they have gone."""

import json

import pytest

from rules.service.admin import privacy, validation
from tests.cogs.games import EVERY_SYSTEM, line_up, make_party, muster, set_option

TRIO = {"ann": "Ash", "bob": "Bram", "cat": "Cole"}
SHUT_OUT = "cannot see this channel, or has left the server"


async def test_an_export_holds_what_waits_and_explains_what_it_counts(table, tmp_path):
    await make_party(table, "paraspace", TRIO)
    await table.play("as ann\n/character export")
    with (tmp_path / "ash.yaml").open("a") as file:
        file.write("notes: Owes the guild\n")
    out = await table.play("""
        /character import file:ash.yaml
        /character create name:Fang template:Warrior
        /character give character:Fang player:bob
        /character create name:Brief template:Warrior
        /character delete character:Brief
        press Delete
        /privacy export
    """)
    (held,) = json.loads(out.files["my-data.json"])["places"]
    assert [file["notes"] for file in held["imports that wait for approval"]] == ["Owes the guild"]
    assert [file["name"] for file in held["copies of files that you exported"]] == ["Ash"]
    assert held["other things under your id"] == {
        "deleted characters, of which only an id is kept": 1,
        "characters whose latest exported files are kept": 1,
    }
    assert "Fang now belongs to someone." in [entry["text"] for entry in held["log"]]


def test_every_kind_that_has_an_owner_is_shown_or_counted():
    owned = {
        name
        for name, kind in validation.all_kinds().items()
        if "owner" in getattr(kind._shape, "__struct_fields__", ())
    }
    shown = {"macros", "draft", "picture"}
    only_ids = {"player", "unlogged"}
    nobodys = {"template", "stash"}
    assert owned - {kind.name for kind in privacy.COUNTED} == shown | only_ids | nobodys


async def test_a_call_stops_counting_someone_who_is_erased(table):
    await make_party(table, "paraspace", TRIO)
    await table.play("/call skill:Dodge\nas cat\n/privacy erase\npress Erase")
    assert "**2 of 2** rolled" in await table.play("as gm\npress GM: roll the rest")


async def test_the_gm_is_told_of_a_player_who_has_left(table):
    await make_party(table, "paraspace", TRIO)
    assert "left the server" not in await table.play("/character list")
    out = await table.play(
        "/encounter add name:Den template:Bear\nas cat\nleave\nas gm\n/character list"
    )
    (marked,) = [line for line in out.text.splitlines() if "has left the server" in line]
    assert "Cole" in marked and "/character give" in out
    out = await table.play("/encounter start name:Den")
    assert "Whoever played **Cole** has left" in out and "has left" not in out.public
    await table.play("/undo\n/character give character:Cole player:dan")
    assert "left the server" not in await table.play("/character list")


async def test_a_calls_deadline_does_not_roll_for_a_player_who_has_left_the_server(table):
    await make_party(table, "paraspace", TRIO)
    await set_option(table, "deadline", "1 hour")
    out = await table.play("as cat\nleave\nas gm\n/call skill:Notice target:15")
    assert "cannot see this channel" in out and "cannot see" not in out.public
    out = await table.play("wait 61m")
    assert "**2 of 3**" in out
    assert "cannot see this channel: **Cole**" in out.public and out.pinged == ["gm"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize("goes", ["as ann\nleave\nas gm", "deny ann"])
async def test_the_gm_is_told_when_a_fight_waits_for_a_player_who_has_gone(table, system, goes):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    await set_option(table, "nudge", "1 hour")
    await set_option(table, "deadline", "4 hours")
    await table.play(f"/init begin\n{goes}")
    out = await table.play("wait 61m")
    assert f"**Ash** {SHUT_OUT}" in out.public and out.pinged == ["gm"]
    out = await table.play("wait 3h")
    assert "time ran out" in out and f"**Ash** {SHUT_OUT}" in out.public and out.pinged == ["gm"]


async def test_a_fight_tells_of_a_player_who_has_gone_only_while_it_waits_for_them(table):
    await line_up(table, "Ash", "Bram", "Cole")
    await set_option(table, "deadline", "1 hour")
    assert SHUT_OUT not in await table.play("as bob\nleave\nas gm\nwait 61m")
    out = await table.play("wait 61m")
    assert f"**Bram** {SHUT_OUT}" in out.public and "gm" in out.pinged
    await table.play("/orders character:Bram actions:pass repeat:True")
    assert SHUT_OUT not in await table.play("wait 61m\n" * 3)


async def test_a_round_that_waits_for_any_player_tells_the_gm_once_all_have_gone(table):
    await line_up(table, "Ash", "Bram")
    await set_option(table, "ahead", "on")
    await set_option(table, "nudge", "1 hour")
    orders = "/orders actions:pass repeat:True"
    out = await table.play(f"as ann\n{orders}\nas bob\n{orders}\nas gm\ndeny ann\nwait 61m")
    assert "waiting for any player" in out and SHUT_OUT not in out
    out = await table.play("as bob\npress Same again\nas gm\ndeny bob\nwait 61m")
    assert f"**Ash**, **Bram** {SHUT_OUT}" in out.public and out.pinged == ["gm"]


@pytest.mark.parametrize("place", ["table", "side", "dm"])
@pytest.mark.parametrize("goes", ["as ann\nleave\nas gm", "deny ann"])
async def test_the_gms_status_tells_of_an_awaited_player_who_has_gone(table, place, goes):
    await line_up(table, "Ash", "Bram")
    assert SHUT_OUT not in await table.play("/status")
    out = await table.play(f"{goes}\nin {place}\n/status")
    assert f"**Ash** {SHUT_OUT}" in out and "wanted of you just now" not in out
    assert SHUT_OUT not in await table.play("as bob\n/status")


async def test_the_gm_is_not_told_to_give_orders_for_someone_whom_the_deadline_killed(table):
    await make_party(table, "paraspace", {"ann": "Ash", "bob": "Bram"})
    await table.play("""
        /setup
        choose Deadline
        choose 24 hours
        /init start
        /init join character:party
        /init add template:Ogre figures:hit 30, damage 900
        /init begin
        /init set name:Ash initiative:30
        /init set name:Ogre initiative:20
        /init set name:Bram initiative:2
        /orders target:Ash
        deny ann
    """)
    out = await table.play("dice 5 5 5 5 5 5\nwait 25h")
    assert "time ran out" in out and "Dead" in out and SHUT_OUT not in out
