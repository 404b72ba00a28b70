"""GCS skill and equipment libraries, as homebrew packs."""

import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.files.pack_file import read_library, read_pack, write_pack
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.system import SYSTEM
from tests.cogs.sheets import whole_sheet
from tests.rules.gurps.character.test_gcs import BOOK, JUNK, places
from tests.rules.gurps.character.test_gcs_figures import named


def default(name, modifier=0):
    if name.islower():
        return {"type": name, "modifier": modifier}
    return {"type": "skill", "name": named(name), "modifier": modifier}


def skill(name, difficulty, *defaults, **more):
    return {"id": "s1", "name": name, "difficulty": difficulty, "defaults": defaults} | more


def thing(name, value, **more):
    return {"id": "e1", "description": name, "calc": {"value": value}} | more


def dr(amount, *locations, **more):
    return {"type": "dr_bonus", "locations": locations, "amount": amount} | more


SKILLS = [
    skill("Climbing", "dx/a", default("dx", -5), default("st", -5)),
    skill("Scaling Walls", "dx/h", default("Climbing", -2)),
    skill("Rowing", "ht/e", default("ht", -4), specialization="@Craft@"),
    skill("Rowing", "ht/e", default("ht", -4), specialization="Punt"),
    skill("First Aid", "iq/e", default("iq", -4)),
    skill("Sabre", "dx/a", default("dx", -5)),
    skill("Sweep", "h", default=default("Sabre", -3)),
    skill("Duelling!", "dx/w"),
]
CUT = {
    "id": "w1",
    "damage": {"st": "sw", "base": "1", "type": "cut"},
    "reach": "1",
    "parry": "0F",
    "defaults": [default("dx", -5), default("Sabre"), default("Blades", -2)],
}
GEAR = [
    {"id": "E1", "description": "Arms", "children": [thing("Hanger", 120, weapons=[CUT])]},
    thing("Ring Coat", 90, features=[dr(4, "torso"), dr(-2, "torso", specialization="crushing")]),
    thing("Clogs", 5, features=[dr(2, "foot"), dr(1, "leg")]),
    thing("Lamp", 10, tech_level="2"),
    thing("Lamp", 30, tech_level="6"),
    thing("Pebble", 0.1),
]


def library(rows):
    return json.dumps({"version": 5, "rows": rows})


@pytest.fixture
async def stocked(table, tmp_path):
    (tmp_path / "Ours.skl").write_text(library(SKILLS))
    (tmp_path / "Ours.eqp").write_text(library(GEAR))
    await table.play("/setup system:gurps\n/character create name:Bo template:Guard")
    previews = []
    for name in ("Ours.skl", "Ours.eqp"):
        previews.append((await table.play(f"/homebrew upload file:{name}")).text)
        await table.play("press Apply")
    return previews


async def test_the_preview_says_what_was_read_and_skipped(stocked):
    skills, gear = stocked
    assert "Read 6 skills." in skills and "as techniques: Sweep." in skills
    assert "not based on an attribute: Duelling!" in skills
    assert "Read 1 weapon, 2 armour items and 3 other items." in gear
    assert "Lamp (TL 2), Lamp (TL 6)" in gear


async def test_skills_have_their_defaults(table, stocked):
    async def needs(name):
        return (await table.play(f"/check skill:{name} character:Bo")).text.lower()

    # A Guard has ST, DX and HT 11.
    assert "needs 6" in await needs("Climbing")
    assert "cannot be tried untrained" in await needs("Scaling")
    await table.play('/character set field:skill value:"Climbing 14" character:Bo')
    assert "needs 12" in await needs("Scaling")
    assert "needs 14" in await needs("climb")
    await table.play('/character set field:skill value:"Rowing (Punt) 13" character:Bo')
    assert "needs 13" in await needs("Rowing")
    assert "/action first aid" in await table.play("/lookup First Aid")


async def test_bought_equipment_has_its_price_weapons_and_dr(table, stocked):
    await table.play("""
        /gear add item:$300 character:Bo
        /gear buy item:Hanger character:Bo
        /gear buy item:"Ring Coat" character:Bo
        /gear buy item:Clogs character:Bo
        /gear buy item:Pebble quantity:25 character:Bo
    """)
    sheet = (await whole_sheet(table, "/sheet character:Bo")).replace("*", "")
    # 300 - 120 - 90 - 5 - 3; Blades 13, at -2; the Watch Coat's 2, and nothing from the clogs.
    assert "$82" in sheet and "Hanger 11 · 1d+2 cut" in sheet and "DR 6 (4 cr)" in sheet
    assert "for $2" in await table.play("/gear sell item:Pebble quantity:25 character:Bo")
    assert "for $120" in await table.play("/gear sell item:Hanger character:Bo")


@pytest.mark.parametrize(("name", "rows"), [("a.skl", SKILLS), ("a.eqp", GEAR)])
def test_a_library_can_be_downloaded_and_uploaded_as_a_pack(name, rows):
    pack = read_library(SYSTEM, BOOK, name, library(rows).encode())
    again = read_pack(SYSTEM, BOOK, "a", write_pack(SYSTEM, pack.name, pack.rows))
    assert (again.name, again.rows) == (name, pack.rows)


@pytest.mark.parametrize(
    ("name", "content", "why"),
    [
        ("a.skl", library(GEAR), "no skill that can be read"),
        ("a.eqp", library(GEAR)[:-5], "cut short"),
        ("a.eqp", "<equipment_list version='1'>", "newer GCS"),
        ("a.eqp", library([thing(f"Pot {n}", 1) for n in range(1001)]), "1,001 entries"),
    ],
    ids=lambda value: value[:12],
)
def test_refusals_give_the_cause(name, content, why):
    with pytest.raises(Refusal, match=why):
        read_library(SYSTEM, BOOK, name, content.encode())


async def test_a_file_that_is_no_library_here_is_named(table, tmp_path):
    for name, said in (("a.skl", "channel that plays GURPS"), ("a.gcs", "/character import")):
        (tmp_path / name).write_text("{}")
        assert said in await table.play(f"/homebrew upload file:{name}")


BOTH = library([*SKILLS[:3], *GEAR[:3]])


@settings(max_examples=100)
@given(st.sampled_from(places(json.loads(BOTH))), JUNK, st.sampled_from(["a.skl", "a.eqp"]))
def test_any_value_anywhere_gives_sound_rows_or_a_refusal(path, junk, name):
    node = whole = json.loads(BOTH)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = junk
    try:
        pack = read_library(SYSTEM, BOOK, name, json.dumps(whole).encode())
    except Refusal as refusal:
        assert str(refusal)
    else:
        stored = msgspec.json.decode(msgspec.json.encode(pack.rows))
        assert list(Book([stored]).problems()) == []


def test_a_default_or_a_row_that_cannot_be_read_is_mentioned():
    rows = [skill("Juggling", "dx/a", default("dx", "n/a")), skill("", "dx/a")]
    pack = read_library(SYSTEM, BOOK, "a.skl", library(rows).encode())
    assert pack.rows["skills"][0].defaults == {}
    assert pack.notes[1:] == [
        "A default that cannot be read is left out of: Juggling.",
        "Skipped: an unnamed row.",
    ]


async def test_the_builder_keeps_armour_for_different_locations(table, stocked):
    await table.play("/character create name:Cy\npress Gear\nchoose Ring Coat")
    page = (await table.play("choose Clogs")).text
    assert "Ring Coat, DR 4 (torso)" in page and "Clogs, DR 2 (foot, leg 1)" in page
