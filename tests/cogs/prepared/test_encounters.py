import gzip

import pytest
from msgspec.structs import replace

from rules.core.map.grid.ground import ground_of
from tests.cogs.games import EVERY_SYSTEM, character, documents, fight, make_party, muster, stored
from tests.cogs.pictures import samples
from tests.cogs.pictures.samples import no_worker  # noqa: F401
from tests.cogs.play.on_a_map import TEMPLATES, refused
from tests.cogs.play.scenes import every_system
from tests.cogs.prepared.watching import seen_by

PARTY = {"ann": "Ashling", "bob": "Bramble"}
START = "/encounter start name:Dread Ford"
SAVE = "/encounter save name:Dread Ford"
ADD = "/encounter add name:Dread Ford"
PACK = """\
encounters:
  - name: Dread Ford
    opening: |
      The water is *cold*, @everyone.

      Something moves.
    surprised: party
    loot: [50 un, Jade Idol]
    party_at: A1:A2
    map:
      plan: |
        ..#...
        ......
      fog: F1:F2
    npcs:
      - {template: Orc, name: Lurker, hidden: yes, at: D1}
      - {template: Orc, count: 2, at: F1:F2}
      - template: Orc
        at: E2
        orders: {actions: hold, repeat: yes}
"""


async def fighters(table, place="table"):
    seen = await stored(table, place)
    return {
        seen.characters[who].name: (seen.characters[who], c)
        for who, c in seen.fight.combatants.items()
    }


async def prepare(table, system):
    orders = "target:Ashling, Guide, weakest actions:move to Bramble, hold repeat:True"
    await make_party(table, system, PARTY)
    await table.play(f"""
        in private
        /map new size:10x6
        /map draw what:wall at:E1:E3
        /map draw what:fog at:I1:J2, J6
        /init join character:party at:B2:B3
        /init add template:{TEMPLATES[system]} name:Raider count:2 at:G4:G5
        /init add name:Lurker hidden:True at:C6
        /init add name:Wraith at:J1
        /init add name:Guide side:Players at:A1
        /orders character:Raiders {orders}
    """)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_a_fight_is_saved_in_private_and_started_as_it_was(table, upload, system):
    await prepare(table, system)
    was, grid = await fighters(table, "private"), (await fight(table, "private")).map
    out = await table.play(f"{SAVE} opening:Reeds part.")
    assert "Saved the encounter" in out and not out.public
    assert "Ashling is in a fight" in await refused(table, f"in table\n{START}")
    await table.play("in private\n/init end\nin table")
    kept = repr(await documents(table, kinds={"encounter"}))
    assert "Ashling" not in kept and "Bramble" not in kept
    assert str(was["Ashling"][0].id) not in kept

    (content,) = (await table.play("/homebrew download Dread Ford")).files.values()
    for from_a_file in (False, True):
        if from_a_file:
            await table.play("/undo\n/encounter delete Dread Ford")
            await upload(content)
        await table.play(f"{START} begin:False")
        now = await fighters(table)
        assert now.keys() == was.keys()
        assert ground_of((await fight(table)).map) == ground_of(grid)
        for name, (who, place) in now.items():
            assert replace(who, id=0) == replace(was[name][0], id=0)
            # One whose template rolls its figures is kept as a sheet.
            template = "" if system == "imperium" else was[name][1].template
            assert replace(place, orders=None) == replace(
                was[name][1], orders=None, template=template
            )
        orders = now["Raider 2"][1].orders
        assert orders.repeat and orders.pick == "weakest" and len(orders.steps) == 2
        assert orders.then.targets == (now["Guide"][0].id,)


@pytest.mark.parametrize("system", EVERY_SYSTEM)
async def test_one_command_one_undo_and_no_secret(table, system):
    await make_party(table, system, PARTY)
    script = f"""
        {ADD} template:{TEMPLATES[system]} called:Raider count:2 at:10 m orders:attack
        {ADD} called:Lurker hidden:True
        /encounter set name:Dread Ford opening:Reeds part. loot:Jade Idol surprised:Players
        /encounter list
        /encounter show Dread
    """
    assert not (await seen_by(table, "ann", script)).strip()
    assert "3 NPCs" in await table.play("/encounter list")
    before = await documents(table)
    started = await table.play(START)
    assert "Reeds part." in started.public and "Round 1" in started.public
    assert (await fight(table)).loot == ("Jade Idol",)
    after = await documents(table)
    undone = await table.play("/undo")
    assert await documents(table) == before
    redone = await table.play("/redo")
    assert await documents(table) == after
    script = "as ann\n/log\n/status\n/init show\n/encounter list\n/encounter start x"
    read = await seen_by(table, "ann", script)
    for seen in (read, *(out.seen_by("ann") for out in (started, undone, redone))):
        assert not any(word in seen for word in ("Dread", "Lurker", "Idol"))
    assert "Only a GM" in read and not (await table.play("suggest /encounter start name:")).values


async def test_a_pack_that_a_person_wrote(table, upload):
    await make_party(table, "paraspace", PARTY)
    await upload(PACK)
    out = await table.play(f"{START} begin:False")
    assert "> The water is *cold*" in out.public and not out.pinged
    assert "Orc 2" not in out.public and "Lurker" not in out.public
    now = await fighters(table)
    assert {name: (c.square.name, who.hidden, c.surprised) for name, (who, c) in now.items()} == {
        "Ashling": ("A1", False, True),
        "Bramble": ("A2", False, True),
        "Lurker": ("D1", True, False),
        "Orc": ("E2", False, False),
        "Orc 2": ("F1", True, False),
        "Orc 3": ("F2", True, False),
    }
    assert "already has a fight" in await refused(table, START)
    assert "download the pack" in await refused(table, "/encounter delete Dread Ford")


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("template: Orc, name", "template: Snark, name", "Dread Ford › Lurker: There is no"),
        ("at: D1", "at: Z9", "Z9 is off the map"),
        ("actions: hold", "actions: dance", "The orders of Orc"),
        ("actions: hold", "target: Ashling", "“Ashling” is none of this encounter's NPCs"),
        ("surprised: party", "surprised: Ashling", "no side called"),
        ("50 un", "'...'", "Its loot"),
        ("count: 2", "count: 99", "at most 100"),
        ("hidden: yes", "hiden: yes", "hiden: not a known field"),
    ],
)
async def test_a_faulty_encounter_is_refused_at_upload(table, upload, old, new, why):
    await make_party(table, "paraspace", {"ann": "Ashling"})
    out = await upload(PACK.replace(old, new), apply=False)
    assert why in out and not out.buttons


async def test_a_template_or_a_kept_npc_that_is_gone(table):
    await make_party(table, "paraspace", PARTY)
    await table.play(f"""
        /character create name:Baron template:Warrior npc:True
        /homebrew save character:Baron name:Henchman
        {ADD} template:Hench
        {ADD} character:Bar hidden:True
        {START}
    """)
    assert (await character(table, "Baron")).id in (await fight(table)).combatants
    await table.play("/undo\n/homebrew remove Henchman")
    for line in (START, "/forecast encounter:Dread Ford"):
        out = await refused(table, line)
        assert "Dread Ford cannot be set up. Henchman: There is no" in out and not out.public
        assert "mend it with /encounter remove and /encounter add." in out
    assert "Needs mending" in await table.play("/encounter show Dread Ford")
    await table.play("/encounter remove name:Dread Ford npc:Henchman")
    assert "Round 1" in await table.play(f"{START} party:Ashling")
    assert (await fighters(table)).keys() == {"Ashling", "Baron"}


async def test_a_surprised_side_that_is_gone(table):
    await make_party(table, "paraspace", PARTY)
    await table.play(f"""
        {ADD} template:Orc
        {ADD} template:Goblin side:Raiders
        /encounter set name:Dread Ford surprised:Raiders
        /encounter remove name:Dread Ford npc:Goblin
    """)
    for line in (START, "/forecast encounter:Dread Ford"):
        out = await refused(table, line)
        assert "Who is surprised" in out and "mend it with /encounter set." in out
    assert "Round 1" in await table.play(f"{START} surprised:Orc")
    await table.play("/undo\n/encounter set name:Dread Ford surprised:none")
    assert "Round 1" in await table.play(START)


async def test_a_fight_under_way_is_saved_healed_with_its_distances(table):
    await make_party(table, "paraspace", PARTY)
    await table.play("/init start\n/init join party\n/init add template:Orc count:2 at:40 m")
    await table.play(f"/init begin\n/damage target:Orc 1 amount:30\n{SAVE}\n/init end")
    assert "**Orc** ×2 · at 40 m" in await table.play("/encounter show Dread Ford")


async def test_a_forecast_changes_nothing(table, upload):
    await make_party(table, "paraspace", PARTY)
    await upload(PACK)
    before = await documents(table)
    out = await table.play("/forecast encounter:Dread Ford plays:10")
    assert "Victory" in out and "Orc ×3" in out and "Lurker" in out and not out.public
    assert await documents(table) == before


@pytest.mark.usefixtures("no_worker")
async def test_its_picture_is_kept_and_it_moves_with_a_campaign(table, tmp_path):
    await make_party(table, "paraspace", PARTY)
    line = "/encounter map name:Dread Ford size:4x4 picture:{}"
    await samples.upload(table, line, samples.plain(samples.RED))
    await table.play(f"{ADD} template:Orc\n/homebrew table name:Road\nfill rows:Rain")
    # An erasure ends undo, so the journal no longer keeps the picture.
    await table.play("as bob\n/privacy erase\npress Erase\nwait 8d\nas gm")
    (picture,) = await samples.kept(table)
    (content,) = (await table.play("/campaign export")).files.values()
    for old, new in ((b'"name":"Road"', b'"name":"Lane"'), (b'"4x4"', b'"%s"' % (b"4" * 99))):
        (tmp_path / "bad.campaign").write_bytes(
            gzip.compress(gzip.decompress(content).replace(old, new))
        )
        assert "Nothing was imported" in await table.play("in other\n/campaign import bad.campaign")
    (tmp_path / "good.campaign").write_bytes(content)
    await table.play(f"/campaign import good.campaign\npress Import\n{START}")
    assert (await fight(table, "other")).map.background == picture
    assert "Rain" in await table.play("/table Road")


async def test_a_spell_at_a_player_is_saved_as_one_at_the_nearest_foe(table):
    await make_party(table, "paraspace", PARTY)
    await table.play("/init start\n/init join party\n/init add template:Sorcerer")
    power = (await table.play("suggest /cast character:Sorcerer power:")).values[0]
    await table.play(
        f"/orders character:Sorcerer actions:cast {power} on Bramble\n{SAVE}\n/init end"
    )
    assert "Bramble" not in repr(await documents(table, kinds={"encounter"}))
    await table.play(f"{START} party:Ashling begin:False")
    now = await fighters(table)
    assert now["Sorcerer"][1].orders.steps[0].targets == (now["Ashling"][0].id,)


async def test_long_opening_words_are_posted_whole_and_a_correction_can_be_undone(table):
    await make_party(table, "paraspace", PARTY)
    words = " ".join(f"w{number}" for number in range(800))
    await table.play(f"{ADD} template:Orc orders:attack")
    await table.play(f"/encounter set name:Dread Ford opening:{words} surprised:Players")
    before = await documents(table)
    assert set(words.split()) <= set((await table.play(START)).public.split())
    rolls = (await table.play("/correct modifier:+3")).choices
    out = await table.play(f"choose {rolls[0]}")
    assert "The GM changed" in out.public
    assert "modifier to +3" in await table.play("press Details")
    await table.play("/undo\n/undo")
    assert await documents(table) == before


async def test_a_comma_that_marks_thousands_does_not_part_a_list(table):
    await make_party(table, "paraspace", PARTY)
    await table.play(f"""
        {ADD} template:Orc figures:money 1,500, hp 30
        /encounter set name:Dread Ford loot:1,200 un, Jade Idol
        {START}
    """)
    assert (await fight(table)).loot == ("1200 un", "Jade Idol")
    assert "1,500 un" in await table.play("/gear list character:Orc")
    await table.play("/gear add character:spoils item:2,400 un")
    assert "Saved the encounter" in await table.play("/encounter save name:Second Ford")


@every_system
async def test_a_comma_in_loot_survives_a_saved_encounter(table, system):
    await make_party(table, system, {"ann": "Ash"})
    await table.play("as gm\n/init start\n/init add name:Rat")
    await table.play("/gear add item:Idol, golden character:spoils\n/encounter save name:Shrine")
    await table.play("/init end\n/encounter start name:Shrine")
    assert "Idol, golden" in await table.play("/gear list character:spoils")


async def test_a_saved_encounter_keeps_orders_for_several_at_once(table):
    await table.play(
        "/setup system:gurps\n/init start\n/init add name:Orc count:2\n"
        "/init add name:Knight side:Watch\n"
        "/orders character:Knight target:Orc 1, Orc 2 at once mode:double\n"
        "/encounter save name:Gate\n/init end\n/encounter start name:Gate begin:False"
    )
    knight = (await fight(table)).combatants[(await character(table, "Knight")).id]
    assert len(knight.orders.then.targets) == 2


async def test_a_saved_encounter_keeps_the_detail_amount_and_range_of_a_step(table):
    steps = "Take Cover Half Cover, cast Telekinesis for 3"
    out = await table.play(
        "/setup system:imperium\n/init start\n/init add name:Seer figures:talent Telekinesis\n"
        f"/orders actions:{steps} range:4\n/encounter save name:Gate\n/encounter show name:Gate"
    )
    assert f"{steps}; range 4" in out


@every_system
async def test_an_encounter_says_why_its_orders_cannot_name_a_player(table, system):
    await muster(table, system, {"ann": "Ash"}, goblins=0)
    out = await table.play("/encounter add name:Pit called:Brute orders:attack Ash")
    assert "in place of a player's character write any" in out and "Somebody" not in out
    for pick in ("any", "nearest", "weakest", "random"):
        out = await table.play(f"/encounter add name:Pit called:Brute orders:attack {pick}")
        assert f"orders: attack {pick}" in out


@pytest.mark.usefixtures("no_worker")
async def test_on_another_server_it_is_not_said_to_have_its_picture(table):
    line = "/encounter map name:Crypt size:4x4 picture:{}"
    await samples.upload(table, line, samples.plain((0, 0, 255)))
    assert "picture" in await table.play("/encounter show name:Crypt")
    await table.play("/homebrew download name:Crypt\nin other\n/homebrew upload crypt.yaml")
    out = await table.play("press Apply\n/encounter show name:Crypt")
    assert "4x4" in out and "picture" not in out
