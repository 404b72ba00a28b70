"""/homebrew at the table."""

import pytest

from rules.service.context import Caller
from rules.service.homebrew import books, pack_changes, retired_rows
from rules.service.storage.documents import PACKS, RETIRED, Packs
from rules.systems import SYSTEMS

FRONTIER = """\
name: Frontier
skills:
  - {name: Lasso, manipulation: DEF, base_xp: 20, kind: melee}
melee_weapons:
  - {name: Rawhide, skill: Lasso, dmg: 2, prc: 1}
difficulties:
  - {name: Ornery, tn: 17}
"""
# For each system: a pack with a weapon, and a template that holds it or can be given it.
ARMOURIES = {
    "paraspace": "melee_weapons: [{name: Sunblade, skill: Sword, dmg: 9}]",
    "imperium": "weapons: [{name: Sunblade, group: melee, skill: Subduing, damage: 2d6}]",
    "gurps": "weapons: [{name: Sunblade, uses: [{skill: Blades, damage: sw+3 cut}]}]",
}


@pytest.fixture
def upload(table, tmp_path):
    async def upload(text, *, apply=True, name="pack"):
        (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
        out = await table.play(f"/homebrew upload {name}.yaml")
        return await table.press("Apply", on=out) if apply else out

    return upload


def caller(table):
    channel = table.world.channels["table"]
    return Caller(channel.guild.id, channel.id, table.world.users["gm"].id, manager=True)


async def test_preview_apply_list_download_and_undo(table, upload):
    preview = await upload(FRONTIER, apply=False)
    assert preview.private and "3 new" in preview and "Melee weapons: Rawhide" in preview
    assert "no entry called" in await table.play("/lookup Ornery")
    assert "Only a GM" in await table.press("Apply", on=preview, who="ann")
    assert "Added the homebrew pack **Frontier**" in await table.press("Apply", on=preview)
    assert "no longer open" in await table.press("Apply", on=preview)
    assert "17" in await table.play("restart\nas ann\n/lookup Ornery")
    assert "Frontier" not in await table.play("/log")
    assert "no entry called" in await table.play("in other\n/lookup Ornery")
    assert "Frontier" in await table.play("as gm\nin table\n/log")
    assert "**Frontier**: Skills 1" in await table.play("/homebrew list")
    await table.play("/homebrew download front")
    assert "here already" in await table.play("/homebrew upload frontier.yaml")
    assert "Frontier" not in (await table.play("/undo")).public
    assert "no entry called" in await table.play("/lookup Ornery")


async def test_the_preview_lists_every_field_that_a_short_entry_resets(upload):
    pack = 'melee_weapons: [{name: "Sword, Katana", skill: Sword, dmg: 1}]'
    preview = await upload(pack, apply=False)
    assert "dmg 7 → 1" in preview and "hit 3 → 0" in preview and " more" not in preview


async def test_players_can_do_none_of_it(table, upload):
    await upload(FRONTIER)
    await table.play("as ann\n/character create name:Barry template:Warrior")
    for line in ("upload pack.yaml", "list", "download Bear", "save Barry", "remove Frontier"):
        assert "Only a GM" in await table.play(f"/homebrew {line}")
    for line in ("download name:", "remove name:"):
        assert not (await table.play(f"suggest /homebrew {line}")).values


async def test_a_downloaded_entry_is_changed_and_says_whom_that_affects(table, upload):
    out = await table.play("""
        /setup system:gurps
        /character create name:Kest template:Guard
        /character create name:Wren template:Average
        /homebrew download Watch Sword
    """)
    text = out.files["my-watch-sword.yaml"].decode().replace("sw cut", "sw+2 cut")
    out = await upload(text, apply=False)
    assert "uses 1 damage sw cut → sw+2 cut" in out
    assert "**Watch Sword**: Kest" in out and "Wren" not in out
    assert "Nothing changed" in await table.play("press Cancel")


async def test_a_weapon_that_was_handed_over_no_longer_affects_its_old_owner(table, upload):
    await table.play("""
        /setup system:gurps
        /character create name:Wren template:Average
        /init start
        /init add name:Thug figures:weapon Watch Sword, skill 14
        /gear give item:Watch Sword character:Thug to:Wren
    """)
    out = await upload(ARMOURIES["gurps"].replace("Sunblade", "Watch Sword"), apply=False)
    assert "**Watch Sword**: Wren" in out and "Thug" not in out


@pytest.mark.parametrize("system", SYSTEMS)
@pytest.mark.parametrize("removal", ["/homebrew remove pack\npress Remove", "in side\n/undo"])
async def test_whoever_has_an_entry_keeps_it_in_mid_fight(table, upload, system, removal):
    await table.play(f"/setup system:{system}\nin side")
    await upload(ARMOURIES[system])
    template = (await table.play("in table\nsuggest /character create template:")).values[0]
    await table.play(f"""
        /character create name:Barry template:{template}
        /gear add item:Sunblade
        /gear equip item:Sunblade
        /init start
        /init join
        /init add template:{SYSTEMS[system].plain_npc} name:Foe
        /init begin
        {removal}
        restart
        in table
    """)
    assert "Withdrawn from this game" in await table.play("/lookup Sunblade")
    assert "Sunblade" in await table.play("/gear list")
    assert "Barry" in await table.play("/sheet")
    out = await table.play("/attack target:Foe weapon:Sunblade character:Barry")
    assert not out.private and "Barry" in out


async def test_a_pack_that_names_what_does_not_exist_is_refused(table, upload):
    out = await upload("melee_weapons: [{name: Whip, skill: Whipping}]", apply=False)
    assert "Whip: there is no skill called “Whipping”" in out and not out.buttons


async def test_a_pack_that_would_break_a_sheet_is_refused(table, upload, monkeypatch):
    system = SYSTEMS["paraspace"]
    sheet = system.sheet

    def brittle(scene, character):
        return sheet(scene, character) if "Ornery" not in scene.book.difficulties else 1 // 0

    monkeypatch.setitem(vars(system), "sheet", brittle)
    preview = await upload(FRONTIER, apply=False)
    await table.play("/character create name:Barry template:Warrior")
    assert "Barry's sheet would not load" in await table.press("Apply", on=preview)
    assert "Barry" in await table.play("/sheet")


async def test_undo_is_refused_if_a_sheet_has_come_to_need_the_pack(table, upload, monkeypatch):
    system = SYSTEMS["paraspace"]
    sheet = system.sheet

    def needy(scene, character):
        scene.book.difficulties.find("Ornery")
        return sheet(scene, character)

    await upload(FRONTIER)
    await table.play("in side\n/character create name:Barry template:Warrior")
    monkeypatch.setitem(vars(system), "sheet", needy)
    assert "Barry's sheet would not load" in await table.play("in table\n/undo")


async def test_a_stale_preview_is_not_applied(table, upload):
    stale = await upload("difficulties: [{name: Ornery, tn: 18}]", apply=False)
    await upload(FRONTIER)
    assert "changed since that preview" in await table.press("Apply", on=stale)


async def test_the_later_pack_counts_until_it_goes(table, upload):
    await upload(FRONTIER)
    await upload("difficulties: [{name: ornery, tn: 31}]")
    assert "31" in await table.play("/lookup Ornery")
    assert "tn 31 → 17" in await table.play("/homebrew remove pack")
    assert "17" in await table.play("press Remove\n/lookup Ornery")


async def test_a_packs_text_stays_text(table, upload):
    out = await upload(
        "name: '@everyone **x**'\nrules: [{name: '[a](https://b.c)', about: '# <@1> `x'}]"
    )
    assert "@\u200beveryone \\*\\*x\\*\\*" in out and not out.pinged
    assert "\\# \\<@1> \\`x" in await table.play("/lookup https")


async def test_limits_on_packs(table, upload, monkeypatch):
    monkeypatch.setattr(pack_changes, "MOST_PACKS", 1)
    monkeypatch.setattr(pack_changes, "MOST_BYTES", 400)
    await upload(FRONTIER)
    assert "can have 1 packs" in await upload("rules: [{name: A}]", apply=False)
    long = f"{FRONTIER}rules: [{{name: A, about: {'x' * 400}}}]"
    assert "kB in all" in await upload(long, apply=False)


async def test_full_retired_rows_keep_what_is_held_and_what_it_needs(table, upload, monkeypatch):
    monkeypatch.setattr(retired_rows, "MOST_BYTES", 300)
    await upload(FRONTIER)
    await table.play("/character create name:Barry template:Warrior\n/gear add item:Rawhide")
    await upload(f"name: Frontier\nrules: [{{name: A, about: {'x' * 200}}}]")
    await table.play("/homebrew remove Frontier\npress Remove")
    read = await table.bot.service.read(caller(table))
    retired = read.tx.get(RETIRED, books.key_of(read.system)).rows
    assert {row["name"] for rows in retired.values() for row in rows} == {"Lasso", "Rawhide", "A"}


async def test_a_pack_still_loads_when_a_later_version_clashes_with_it(table):
    rows = {
        "difficulties": [{"name": "Ornery", "tn": 17, "gone": 1}, {"name": "Odd", "tn": "high"}],
        "equipment": [{"name": "Sword, Long / Broad"}],
        "no_longer": [{"name": "A"}],
    }
    key = books.key_of(SYSTEMS["paraspace"])
    await table.bot.service.change(
        caller(table), lambda there: there.tx.put(PACKS, key, Packs({"Old": rows}))
    )
    assert "17" in await table.play("/lookup Ornery")
    out = await table.play("/homebrew list")
    assert "cannot share a name" in out and "cannot read 2 of its entries" in out
    assert b"high" in (await table.play("/homebrew download Old")).files["old.yaml"]
    assert "Removed" in await table.play("/homebrew remove Old\npress Remove")


async def test_a_homebrew_npc_beats_a_built_in_alias(table, upload):
    text = (await table.play("/homebrew download Bear")).files["my-bear.yaml"].decode()
    await upload(text.replace("- name: Bear", "- name: Goblin"))
    await table.play("/init start\n/init add template:Goblin")
    assert "Odour Scenting" in await table.play("/sheet Goblin\npress Skills")


@pytest.mark.parametrize("system", SYSTEMS)
async def test_a_saved_template_is_healed_and_the_original_is_not(table, system):
    out = await table.play(f"""
        /setup system:{system}
        /init start
        /init add template:{SYSTEMS[system].plain_npc} name:Thug count:2 hidden:true
        /init begin
        /effect target:Thug 1 name:Cursed
        /damage target:Thug 1 amount:5000
        /homebrew save Thug 1
    """)
    assert out.private and "template **Thug**" in out
    assert "Cursed" in await table.play("/sheet Thug 1")
    # Players must not learn from its number that two more are hidden.
    assert "**Thug** joins" in (await table.play("/init add template:thug")).public
    made = await table.bot.service.read(caller(table))
    scene, (dead, whole, copy) = made.scene(), made.scene().fighters()
    assert scene.system.condition(scene.book, dead).dead and not copy.effects
    assert scene.system.condition(scene.book, copy).words == (
        scene.system.condition(scene.book, whole).words
    )
    assert "Thug" not in (await table.play("as ann\nsuggest /init add template:")).values
    assert "Removed the NPC template" in await table.play("as gm\n/homebrew remove Thug")
    assert "Thug" not in await table.play("/homebrew list")
    assert "Thug" in await table.play("/undo\n/homebrew list")
    assert "thug.yaml" in (await table.play("/homebrew download Thug")).files
