"""Importing a file over a character who has been played since it was exported."""

import pytest
import yaml

from rules.service.characters.stamps import EXPORTED, FILES_KEPT, IMPORTED
from tests.cogs.games import EVERY_SYSTEM, character, documents, make_party, set_option, stored

PAIR = {"ann": "Ash", "bob": "Bram"}
BARRY = """
    as bob
    /character create name:Kest template:Scout
    as ann
    /character create name:Barry template:Warrior
    as gm
    /xp award amount:160 character:Barry
    /character set field:funds value:500 character:Barry
    as ann
"""
IMPORT = "/character import file:edited.yaml"
AWARD = "as gm\n/xp award amount:500 character:Barry\nas ann"
BASES = (EXPORTED.name, IMPORTED.name)


async def exported(table, command="/character export"):
    (content,) = (await table.play(command)).files.values()
    return yaml.safe_load(content)


def save(table, file, **edits):
    edited = {key: value for key, value in (file | edits).items() if value is not None}
    (table.folder.path / "edited.yaml").write_text(yaml.safe_dump(edited, sort_keys=False))


async def test_only_what_was_edited_changes(table):
    await table.play(BARRY)
    save(table, await exported(table), description="Tall")
    await table.play(f"{AWARD}\n/gear give item:un quantity:300 to:Kest")
    await table.play("as gm\n/damage target:Barry amount:60\nas ann")
    played = await exported(table)
    asked = await table.play(IMPORT)
    assert "Description none → Tall" in asked.public and asked.text.count("→") == 1
    await table.play("as gm\npress Approve\nas ann")
    after = await exported(table)
    assert after == played | {"description": "Tall", "stamp": after["stamp"]}
    assert (after["xp"], after["funds"]) == (660, 200) and after["wounds"]["damage"]


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_play_is_kept_before_the_request_and_after_it(table, system):
    await make_party(table, system, PAIR)
    file = await exported(table, "as ann\nin dm\n/character export")
    save(table, file, description="Tall", notes="The Duke's spy")
    await table.play("in table\nas gm\n/xp award amount:5 character:Ash")
    asked = await table.play(f"as ann\n{IMPORT}")
    assert "Private notes" in asked.public and "spy" not in asked.public
    for button in ("All changes", "View sheet"):
        assert "spy" not in await table.press(button, on=asked, who="bob")
        assert "spy" in await table.press(button, on=asked, who="gm")
    await table.play("as gm\n/xp award amount:2 character:Ash\n/damage target:Ash amount:9")
    played = await exported(table, "/character export character:Ash")
    done = await table.press("Approve", on=asked)
    assert "updated **Ash**" in done.public and "spy" not in done and not done.buttons
    assert [post.change for post in done.posts].count("edited") == 1
    after = await exported(table, "/character export character:Ash")
    edits = {"description": "Tall", "notes": "The Duke's spy", "stamp": after["stamp"]}
    assert after == played | edits and after["xp"] == file["xp"] + 7
    assert "spy" not in await table.play("as bob\n/log")


@pytest.mark.parametrize("stamp", ["kept", None, "1-2-3", "forged"])
async def test_the_gm_sees_each_difference_whatever_the_stamp(table, stamp):
    await table.play(BARRY)
    file = await exported(table)
    stamps = {"kept": file["stamp"], "forged": file["stamp"][:-3] + "000"}
    save(table, file, xp=9160, stamp=stamps.get(stamp, stamp))
    asked = await table.play(IMPORT)
    assert "XP 160 → 9,160" in asked.public
    assert "XP 160 → 9,160" in await table.play("as gm\npress Approve")


async def test_approve_asks_again_if_play_has_changed_a_listed_figure(table):
    await table.play(BARRY)
    save(table, await exported(table), xp=200)
    again = await table.play(f"{IMPORT}\n{AWARD}\nas gm\npress Approve")
    assert "XP 660 → 200 (**also changed in play**)" in again.public
    assert (await character(table, "Barry")).xp == 660
    await table.play("press Approve")
    assert (await character(table, "Barry")).xp == 200


@pytest.mark.parametrize("edits", [{"xp": 200}, {"stamp": None}])
async def test_a_trusted_player_confirms_a_clash_or_an_unknown_base(table, edits):
    await table.play(BARRY)
    await set_option(table, "trust", "on")
    save(table, await exported(table), **edits)
    asked = await table.play(f"{AWARD}\n{IMPORT}")
    assert asked.private and f"XP 660 → {edits.get('xp', 160)}" in asked
    assert "Only the person" in await table.press_id(asked.custom_id("Approve"), who="bob")
    assert (await character(table, "Barry")).xp == 660
    await table.play("press Approve")
    assert (await character(table, "Barry")).xp == edits.get("xp", 160)


async def test_an_edit_is_made_once(table):
    await table.play(BARRY)
    await set_option(table, "trust", "on")
    file = await exported(table)
    save(table, file, gear=file["gear"] | {"Idol": 1})
    assert "Gear › Idol none → 1" in await table.play(IMPORT)
    await table.play(f"/undo\n{IMPORT}")
    assert "no edit" in await table.play(IMPORT)
    assert (await character(table, "Barry")).belongings.items["Idol"] == 1
    assert "no edit" in await table.play(f"/gear give item:Idol to:Kest\n{IMPORT}")
    save(table, file, gear=file["gear"] | {"Idol": 1}, description="Tall")
    assert "Tall" in await table.play(IMPORT)
    assert "Idol" not in (await character(table, "Barry")).belongings.items


async def test_a_second_request_replaces_the_first(table):
    await table.play(BARRY)
    save(table, await exported(table), xp=200)
    first = await table.play(IMPORT)
    await table.play(IMPORT)
    assert "no longer waiting" in await table.press("Approve", on=first, who="gm")
    assert not (await table.play("press Decline")).buttons


async def test_a_weapon_that_was_given_away_does_not_return_unasked(table):
    await table.play(f"{BARRY}\n/gear buy item:Dagger")
    await set_option(table, "trust", "on")
    save(table, await exported(table), **{"both hands": None, "main hand": "Dagger"})
    asked = await table.play(f"/gear give item:Dagger to:Kest\n{IMPORT}")
    assert (
        "Dagger, Combat none → 1 (**also changed in play**)" in asked and "Approve" in asked.buttons
    )


async def test_a_list_of_gear_merges_by_item(table):
    await make_party(table, "imperium", PAIR)
    gear = [{"name": name, "custom": True, "count": 5} for name in ("Idol", "Map", "Key")]
    save(table, await exported(table, "/character export character:Ash"), gear=gear)
    file = await exported(table, f"{IMPORT}\n/character export character:Ash")
    save(table, file, gear=[gear[2] | {"count": 7}, *gear[:2]])
    out = await table.play(f"as ann\n/gear give item:Idol quantity:2 to:Bram\nas gm\n{IMPORT}")
    assert "Gear › Key count 5 → count 7" in out
    items = (await character(table, "Ash")).items
    assert {item.name: item.count for item in items} == {"Idol": 3, "Map": 5, "Key": 7}


async def test_a_long_list_is_approved_only_from_the_whole_of_it(table):
    await table.play(BARRY)
    file = await exported(table)
    save(table, file, gear=file["gear"] | {f"Trinket number {n}": 1 for n in range(80)})
    asked = await table.play(IMPORT)
    assert "Approve" not in asked.buttons
    whole = await table.play("as gm\npress All changes")
    assert all(f"Trinket number {n} none → 1" in whole for n in range(80))
    assert "updated" in (await table.play("press Approve")).public


async def test_a_file_follows_a_renamed_character_and_a_new_name_makes_a_copy(table):
    await table.play(BARRY)
    await set_option(table, "trust", "on")
    save(table, file := await exported(table), xp=200)
    assert "updated **Baz**" in await table.play(f"/character rename name:Baz\n{IMPORT}")
    save(table, file, name="Twin")
    assert "created **Twin**" in await table.play(IMPORT)


async def test_an_npcs_figures_stay_with_the_gm(table):
    await table.play("/character create name:Snag template:Goblin")
    save(table, await exported(table, "/character export character:Snag"), xp=7777, stamp=None)
    asked = await table.play(IMPORT)
    assert "7,777" in asked and not asked.public
    key = asked.custom_id("Decline").rpartition(":")[2]
    for action in ("changes", "preview", "approve", "decline"):
        out = await table.press_id(f"rk:{action}:{key}", who="ann")
        assert "777" not in out and "Snag" not in out
    assert not (await table.press("Decline", on=asked)).public
    assert not (await table.play(f"{IMPORT}\npress Approve")).public


async def test_bases_are_few_and_go_with_the_character(table):
    await table.play(BARRY)
    oldest = await exported(table)
    for _ in range(FILES_KEPT):
        newest = await exported(table, f"{AWARD}\n/character export")
    (kept,) = (await stored(table)).tx.all(EXPORTED).values()
    assert len(kept.forms) == FILES_KEPT and kept.owner == table.world.users["ann"].id
    save(table, oldest)
    assert "has not been edited" in await table.play(IMPORT)
    save(table, newest, description="Tall")
    await table.play(f"{IMPORT}\nas gm\npress Approve\nas ann")
    assert len(await documents(table, kinds=BASES)) == 2
    await table.play("/character delete character:Barry\npress Delete")
    assert not await documents(table, kinds=BASES)


async def test_bases_go_with_an_erasure(table):
    await table.play(BARRY)
    save(table, await exported(table), notes="The Duke's spy")
    await table.play(f"{IMPORT}\nas gm\npress Approve\nas ann\n/privacy erase\npress Erase")
    assert not await documents(table, kinds=BASES)


@pytest.mark.parametrize("template", ["m", "Moon Queen", "Moon Quen"])
async def test_a_refusal_names_none_of_the_gms_npcs(table, template):
    (content,) = (await table.play("/homebrew download name:Goblin")).files.values()
    pack = yaml.safe_load(content)
    pack["npcs"][0] |= {"name": "Moon Queen", "aliases": [], "skills": {"Regicide": 5}}
    save(table, pack)
    await table.play("/homebrew upload file:edited.yaml\npress Apply")
    save(table, {"format": 1, "system": "paraspace", "name": "Spy", "template": template})
    assert "Moon Queen" in await table.play(f"{IMPORT}\n/lookup Moon Queen")
    told = (await table.play(f"as ann\n{IMPORT}")).text.replace(f"“{template}”", "")
    assert "for players" in told and "Moon" not in told and "Regicide" not in told


async def test_an_export_is_still_known_after_a_deletion_is_undone(table):
    out = await table.play("/character create name:Barry template:Warrior\n/character export")
    ((name, content),) = out.files.items()
    await table.play("/xp award amount:120\n/character delete Barry\npress Delete\n/undo")
    (table.folder.path / name).write_bytes(content + b"description: Tall\n")
    await table.play(f"/character import file:{name}")
    barry = await character(table, "Barry")
    assert (barry.xp, barry.description) == (120, "Tall")


async def test_an_edit_is_warned_only_of_the_limits_that_it_breaks(table):
    await table.play(BARRY)
    file = await exported(table)
    save(table, file, description="Tall")
    assert "Supplemental" not in await table.play(IMPORT)
    save(table, file, extra_mep=5)
    assert "50 Supplemental Points" in await table.play(IMPORT)


TAKES_BACK = "(**takes back an earlier import**)"
NEW_ONLY = "Approve new edits only"


async def edited_once(table, system="paraspace"):
    """Ann's export, after a copy with a description has been imported. She is trusted."""
    await make_party(table, system, PAIR)
    await set_option(table, "trust", "on")
    save(table, file := await exported(table, "as ann\n/character export"), description="Tall")
    await table.play(IMPORT)
    return file


async def edits_of(table):
    ash = await character(table, "Ash")
    return ash.description, ash.xp


@pytest.mark.parametrize("system", EVERY_SYSTEM)
@pytest.mark.parametrize(("button", "description"), [("Approve", ""), (NEW_ONLY, "Tall")])
async def test_a_file_that_lacks_an_earlier_edit_waits_for_a_choice(
    table, system, button, description
):
    save(table, file := await edited_once(table, system), xp=77)
    asked = await table.play(IMPORT)
    assert f"Tall → none {TAKES_BACK}" in asked and asked.text.count(TAKES_BACK) == 1
    assert await edits_of(table) == ("Tall", file["xp"])
    await table.press(button, on=asked, who="ann")
    assert await edits_of(table) == (description, 77)
    await table.play("as ann\n/undo")
    assert await edits_of(table) == ("Tall", file["xp"])
    await table.play("/redo")
    assert await edits_of(table) == (description, 77)


async def test_editing_one_file_further_never_waits(table):
    file = await edited_once(table)
    for edits in ({"description": "Tall", "xp": 77}, {"description": "Short", "xp": 77}):
        save(table, file, **edits)
        assert "updated" in await table.play(IMPORT)
    assert await edits_of(table) == ("Short", 77)


async def test_changing_the_only_edit_back_is_offered(table):
    save(table, await edited_once(table))
    asked = await table.play(IMPORT)
    assert TAKES_BACK in asked and NEW_ONLY not in asked.buttons
    await table.play("press Approve")
    assert not (await character(table, "Ash")).description
    assert "stays as they are" in await table.play(IMPORT)


async def test_the_gm_chooses_for_each_fresh_copy_and_no_edit_is_made_twice(table):
    await table.play(BARRY)
    file = await exported(table)
    save(table, file, gear=file["gear"] | {"Idol": 2}, notes="The Duke's spy")
    await table.play(f"{IMPORT}\nas gm\npress Approve\nas ann\n/gear give item:1 Idol to:Kest")
    for edit in ({"xp": 77}, {"description": "Tall"}):
        save(table, file, **edit)
        asked = await table.play(f"as ann\n{IMPORT}")
        assert TAKES_BACK in asked.public and "spy" not in asked
        assert "GM" in await table.press(NEW_ONLY, on=asked, who="ann")
        done = await table.press(NEW_ONLY, on=asked, who="gm")
        assert done.text.partition("from a file")[2].count("→") == 1
    barry = await character(table, "Barry")
    assert (barry.xp, barry.description, barry.notes) == (77, "Tall", "The Duke's spy")
    assert barry.belongings.items["Idol"] == 1


async def test_a_file_waits_if_its_export_is_forgotten_but_its_import_is_not(table):
    save(table, await edited_once(table), xp=77)
    asked = await table.play(IMPORT)
    for _ in range(FILES_KEPT):
        await table.play("as gm\n/xp award amount:1 character:Ash\nas ann\n/character export")
    for out in (await table.press(NEW_ONLY, on=asked, who="ann"), await table.play(IMPORT)):
        assert "may take back" in out and "Approve" in out.buttons and NEW_ONLY not in out.buttons
    assert (await character(table, "Ash")).description == "Tall"


async def test_an_update_is_priced_as_the_character_that_it_makes(table):
    await table.play("/setup system:gurps\nas ann\n/character create name:Bo template:Average")
    file = await exported(table)
    save(table, file, attributes=file["attributes"] | {"ST": 11})
    await table.play("as gm\n/character set character:Bo field:DX value:12\nas ann")
    # 10 for a level of ST, and 20 for each of DX.
    assert "Worth 50 points" in await table.play(IMPORT)
