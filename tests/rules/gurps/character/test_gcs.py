import copy
import json

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core import requests as r
from rules.errors import Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.stats import stats_of
from rules.gurps.system import SYSTEM
from tests.rules.gurps.character.test_file import through_a_file
from tests.rules.gurps.party import Party, rolls

BOOK = Book()


def attributes(**values):
    every = {"st": 12, "dx": 12, "iq": 10, "ht": 10, "will": 10, "per": 10, "fp": 10} | values
    every.setdefault("basic_speed", 5.5)
    return [{"attr_id": key, "adj": 0, "calc": {"value": value}} for key, value in every.items()]


def torso(dr, key="body_type"):
    return {
        key: {
            "locations": [{"id": "skull", "calc": {"dr": 9}}, {"id": "torso", "calc": {"dr": dr}}]
        }
    }


def sheet(**changes):
    whole = {
        "version": 5,
        "profile": {"name": "Vale"},
        "settings": torso({"all": 0}),
        "attributes": attributes(),
        "calc": {"thrust": "1d-1", "swing": "1d+2", "dodge": [8, 7, 6, 5, 4]},
    } | changes
    return {key: value for key, value in whole.items() if value is not None}


def skill(name, level, **more):
    return {"name": name, "difficulty": "dx/a", "points": 4, "calc": {"level": level}} | more


def usage(mode="Swung", level=13, damage="1d+3 cut", parry="9", block=None, **more):
    calc = {"level": level, "damage": damage, "parry": parry, "block": block}
    return {
        "id": "wA",
        "usage": mode,
        "calc": {k: v for k, v in calc.items() if v is not None},
    } | more


def item(name, *usages, **more):
    return {"description": name, "quantity": 1, "equipped": True, "weapons": list(usages)} | more


def feature(attribute, amount, **more):
    return {"type": "attribute_bonus", "attribute": attribute, "amount": amount} | more


def read(filename="vale.gcs", **changes):
    imported = SYSTEM.read_foreign(BOOK, filename, json.dumps(sheet(**changes)).encode())
    return imported.character, stats_of(BOOK, imported.character.build), "\n".join(imported.notes)


SWORD = item(
    "Sword",
    usage(defaults=[{"type": "skill", "name": "Broadsword"}])
    | {"damage": {"st": "sw", "base": "1"}, "parry": "0"},
)
SHIELD = item(
    "Shield",
    usage("Bash", 12, "1d-1 cr", "No", "11"),
    features=[feature(name, 2) for name in ("dodge", "parry", "block")],
)
FULL = sheet(
    traits=[{"id": "T1", "name": "Race", "children": [{"name": "Hard to Kill", "levels": 2}]}],
    skills=[skill("Broadsword", 13), skill("Feint", 14, difficulty="h")],
    spells=[skill("Sleep", 12, difficulty="iq/h", casting_cost="4", resist="HT")],
    equipment=[SWORD, SHIELD, item("Rope")],
    settings=torso({"all": 4, "crushing": -2}),
)


@pytest.mark.parametrize(
    ("profile", "name"),
    [
        ({"name": " Vale ", "title": "X"}, "Vale"),
        ({"title": "Tough Orc "}, "Tough Orc"),
        ({}, "my hero"),
    ],
)
def test_the_name_falls_back_on_the_title_then_the_file(profile, name):
    assert read("my hero.gcs", profile=profile)[0].name == name


def test_the_player_and_portrait_are_never_kept():
    character, _, notes = read(
        profile={"player_name": "Private Person", "portrait": "UE9SVFJBSVQ" * 999}
    )
    kept = msgspec.json.encode(character).decode() + notes
    assert "Private" not in kept
    assert "UE9S" not in kept


def test_attributes_are_the_saved_values_not_the_adjustments():
    saved = [*attributes(st=7, will=13, basic_speed=6.25, fp=3), {"attr_id": "separator"}]
    _, stats, _ = read(attributes=saved)
    assert (stats.scores["ST"], stats.scores["Will"], stats.speed, stats.fp) == (7, 13, 6.25, 3)
    # These are ST 12's dice, as another damage progression might give.
    assert (stats.thrust.roll, stats.swing.roll) == ("1d-1", "1d+2")


@pytest.mark.parametrize(
    ("version", "key", "levels"),
    [(2, "advantages", "2"), (3, "advantages", "2"), (3, "traits", 2), (4, "traits", 2.5)],
)
@pytest.mark.parametrize("body", ["hit_locations", "body_type"])
def test_older_versions(version, key, levels, body):
    traits = {key: [{"type": "advantage", "name": "Hard to Kill", "levels": levels}]}
    _, stats, _ = read(version=version, settings=torso(3, body), **traits)
    assert (stats.wt, stats.dr()) == (5, 3)


def test_house_traits_match_whole_names_and_repeats_add():
    names = ["TOUGHNESS", "Tough Skin", "evasion", "Danger Sense", "Hard to Killer"]
    nested = {"name": "Hard to Kill", "children": [{"name": "Toughness", "levels": "2"}]}
    off = {"name": "Gone", "disabled": True, "children": [{"name": "Hard to Kill", "levels": 9}]}
    empty = {"id": "T9", "name": "Hard to Subdue"}
    character, stats, notes = read(traits=[*({"name": name} for name in names), nested, off, empty])
    assert character.build.traits == {"Toughness": 3, "Evasion": 1, "Danger Sense": 1}
    assert (stats.wt, stats.pr, stats.pd, stats.quintessence) == (3, 6, 5, 7)
    assert list(character.build.other_traits) == ["Tough Skin", "Hard to Killer"]
    assert "Skipped, as disabled: Gone." in notes


def test_without_a_top_level_calc_dodge_is_derived_with_active_bonuses():
    traits = [
        {"name": "Quick", "levels": "2", "features": [feature("dodge", 1, per_level=True)]},
        {"name": "Off", "disabled": True, "features": [feature("dodge", 5)]},
    ]
    gear = [SHIELD, item("Cloak", equipped=False, features=[feature("dodge", 7)])]
    assert read(version=2, calc=None, advantages=traits, equipment=gear)[1].dodge == 8 + 2 + 2


def test_saved_bonuses_are_not_added_twice_and_go_with_the_shield(game):
    sword = item("Sword", usage(parry="11"))
    character, stats, _ = read(calc={"dodge": [10, 9, 8, 7, 6]}, equipment=[sword, SHIELD])
    assert (stats.dodge, stats.parry, stats.block) == (10, 11, 11)
    game.gear(who := game.add(character), "stow", "shield")
    assert (game.stats(who).dodge, game.stats(who).parry, game.stats(who).block) == (8, 9, None)


def test_skills():
    magic = [skill("Magic", 15), skill("Magic", 14, specialization="Animal")]
    rows = [{"name": "Group", "children": [{"name": "In", "children": magic}]}, {"name": "Lost"}]
    _, stats, notes = read(skills=[*rows, skill("Feint", 16, difficulty="h"), skill("Magic", 9)])
    assert stats.skills == {"Magic": 15, "Magic (Animal)": 14, "Feint": 16}
    assert "no saved level: Lost." in notes


def test_spells_are_powers_and_their_missiles_ignore_pd(game):
    bolt = skill(
        "Bolt", 12, casting_cost="1 to 3", weapons=[usage("", 13, "1d burn", None, id="W1")]
    )
    character, _, _ = read(spells=[bolt, skill("Shift", 11, casting_cost="Varies", resist="Will")])
    powers = [(p.own_power.cost, p.own_power.resisted) for p in character.build.powers]
    assert powers == [(1, "never"), (None, "always")]
    assert "Strike needs 13 (" in game.attack(
        game.add(character), game.make("Foe"), rolls(14), weapon="bolt"
    )


@pytest.mark.parametrize(
    ("saved", "parry", "balance"),
    [
        ("11", 11, ""),
        ("11U", 11, "unbalanced"),
        ("10F", 10, "fencing"),
        ("13 (x5)", 13, ""),
        ("No", None, ""),
        ("", None, ""),
        (None, None, ""),
    ],
)
def test_parry_text(saved, parry, balance):
    strike = read(equipment=[item("Axe", usage(parry=saved) | {"parry": "-1"})])[1].main_strike
    assert (strike.parry, strike.use.balance) == (parry, balance)


def test_usages_may_be_missing_or_repeated_and_weapons_may_be_anywhere():
    axe = item("Axe", usage(), usage(level=9), usage(None))
    claws = {"name": "Claws", "weapons": [usage(None, damage="1d cut")]}
    _, stats, _ = read(
        equipment=[axe, axe], traits=[claws], skills=[skill("Judo", 12, weapons=[usage()])]
    )
    assert [strike.label for strike in stats.strikes[:8]] == [
        *(
            f"{name} ({mode})"
            for name in ("Axe", "Axe 2")
            for mode in ("Swung", "Swung 2", "Attack")
        ),
        "Claws",
        "Judo (Swung)",
    ]


@pytest.mark.parametrize(
    ("marks", "skill_name", "delivery"),
    [
        ({"id": "w1"}, "Bow", "melee"),
        ({"id": "W1"}, "Crossbow", "arrow"),
        ({"id": "W1"}, "Guns", "bullet"),
        ({"id": "W1"}, "Beam Weapons", "beam"),
        ({"id": "W1", "type": "melee_weapon"}, "Axe/Mace", "melee"),
        ({"type": "ranged_weapon"}, "Thrown Weapon", "thrown"),
    ],
)
def test_melee_and_ranged(marks, skill_name, delivery):
    weapon = item("X", usage(defaults=[{"type": "skill", "name": skill_name}]) | marks)
    assert read(equipment=[weapon])[1].main_strike.use.delivery == delivery


def test_only_equipped_weapons_are_ready():
    spare = {key: value for key, value in item("Spare", usage()).items() if key != "equipped"}
    pack = {"description": "Pack", "equipped": True, "children": [item("Knife", usage())]}
    character, _, notes = read(equipment=[spare, pack], other_equipment=[item("Stored", usage())])
    ready = {weapon.name: weapon.ready for weapon in character.build.weapons}
    assert ready == {"Spare": False, "Knife": True, "Stored": False}
    assert "Spare and Stored" in notes


def test_unreadable_damage_is_rolled_by_hand(game):
    character, _, notes = read(
        equipment=[item("Net", usage(damage="spec.")), item("Horn", usage(damage="1d sonic"))]
    )
    assert "rolled by hand for: Net" in notes
    assert "counts ×1 for: Horn" in notes
    said = game.attack(game.add(character), game.make("Foe"), rolls(10, 15), weapon="net")
    assert "by hand (spec.)" in said


def test_dr_is_the_first_torsos_with_its_types_added():
    settings = torso({"all": 4, "crushing": -2, "piercing": 3, "burning": -9})
    settings["body_type"]["locations"].append({"id": "torso", "calc": {"dr": 50}})
    stats = read(settings=settings)[1]
    assert [stats.dr(kind) for kind in ("cut", "cr", "pi", "pi+", "burn")] == [4, 2, 7, 7, 0]


def test_missing_or_stale_dr_is_pointed_out():
    assert "no torso DR, so it is 0" in read(settings={})[2]
    vest = item("Vest", features=[{"type": "dr_bonus", "location": "torso", "amount": 7}])
    _, stats, notes = read(equipment=[vest])
    assert stats.dr() == 0
    assert "armour worn lists 7" in notes


def test_points_spent_here_raise_what_was_imported(game):
    who = game.add(read(**FULL)[0], xp=99)
    for name in ("Broadsword", "ST"):
        game.do(r.Advance(who=who, name=name))
        game.answer("attempt")
    strike = game.stats(who).main_strike
    assert (strike.level, strike.parry, strike.damage) == (14, 10, "2d cut")
    with pytest.raises(Refusal, match="no listed price"):
        game.do(r.Advance(who=who, name="Feint"))


def test_a_second_import_keeps_wounds_and_house_traits(game):
    kept = {"Toughness": 2, "Quintessence": 9, "Extra QP": 1, "WT bonus": 1, "DR": 6, "wounds": 2}
    first = read(traits=[{"name": "Hard to Kill", "levels": 2}, {"name": "Danger Sense"}])[0]
    who = game.make("Vale", first, kept | {"injury": 4, "QP": 3, "power": "Dread"}, xp=5)
    second = read(attributes=attributes(st=15), traits=[{"name": "Hard to Kill", "levels": 1}])[0]
    character = SYSTEM.merge_foreign(BOOK, through_a_file(game, game[who]), second).character
    stats = stats_of(BOOK, character.build)
    assert character.build.traits == {"Hard to Kill": 1, "Toughness": 2}
    assert (stats.scores["ST"], stats.wt, stats.qp, stats.dr(), list(stats.powers)) == (
        15,
        5,
        10,
        6,
        ["Dread"],
    )
    assert (character.wounds, character.carried_injury, character.qp_spent, character.xp) == (
        2,
        4,
        7,
        5,
    )
    assert SYSTEM.merge_foreign(BOOK, character, read(settings=torso(2))[0]).character.build.dr == 2


def tough(levels):
    return read(
        traits=[{"name": "Hard to Kill", "levels": levels}, {"name": "Toughness", "levels": levels}]
    )[0]


def test_a_second_import_neither_kills_nor_wounds(game):
    # HT 10: WT and PR are both 3 + the levels.
    who = game.make("Vale", tough(3), {"wounds": 4, "injury": 5})
    with pytest.raises(Refusal, match="dead of their wounds, as WT would fall to 4"):
        SYSTEM.merge_foreign(BOOK, game[who], tough(1))
    character = SYSTEM.merge_foreign(BOOK, game[who], tough(2)).character
    assert (character.wounds, character.carried_injury, character.dead) == (4, 4, False)


@pytest.mark.parametrize(("levels", "wounds"), [(1, 4), (5, 6)])
def test_a_second_import_leaves_the_dead_dead(game, levels, wounds):
    who = game.make("Vale", tough(3), {"wounds": 6})
    character = SYSTEM.merge_foreign(BOOK, game[who], tough(levels)).character
    assert (character.wounds, character.dead) == (wounds, True)


def test_a_second_import_says_what_it_changes(game):
    who = game.make("Vale", read()[0], {"ST": 13, "DR": 5, "skill Climbing": 12})
    assert SYSTEM.merge_foreign(BOOK, game[who], read(equipment=[item("Rope")])[0]).notes == [
        "New: Rope.",
        "Gone, as the file lacks them: Climbing.",
        "Not refunded, so add to the file any that you bought here: ST (10 points) and "
        "Climbing (2 points).",
        "Kept from play: DR 5.",
    ]


@pytest.mark.parametrize(("rows", "pd"), [((1, 1), 1 + 3), ((2, 1), 1 + 4), ((1, 3), 1 + 6)])
def test_only_the_highest_of_repeated_evasion_counts(rows, pd):
    _, stats, notes = read(traits=[{"name": "Evasion", "levels": level} for level in rows])
    assert stats.pd == pd
    assert "kept at the higher level: Evasion" in notes
    assert ("needs Unusual Background" in notes) == (3 in rows)


def test_a_weapon_found_in_play_uses_a_specialised_skill(game):
    character = read(skills=[skill("Shield", 14, specialization="Buckler")])[0]
    # 14 / 2 + 3, and 1 for the shield itself.
    assert game.stats(game.make("Vale", character, {"weapon": "Watch Shield"})).block == 11


def nested(depth):
    return json.loads("[" * depth + "]" * depth)


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b'<?xml version="1.0"?>\n<character version="4">', "newer GCS and save"),
        ({"version": 1, "ST": 10, "profile": {}}, "newer GCS and save"),
        (sheet(version=6), "version 6, from a newer GCS"),
        (sheet(version=None), "which version"),
        (sheet(profile=None), "not a character"),
        ({"version": 5, "rows": []}, "template or library"),
        ([1], "not a character"),
        (b"", "not a GCS character file"),
        (b"\xff\xfe\x00", "not a GCS character file"),
        (json.dumps(FULL).encode()[:-9], "cut short"),
        (sheet(attributes=attributes()[1:]), "no saved ST"),
        (sheet(attributes=attributes(dx=5000)), "at most 1,000"),
        (sheet(extra=nested(50)), "50 levels"),
        (b"[" * 100_000, "50 levels"),
        (b" " * 5_000_001, "5 MB"),
        (sheet(skills=[skill(f"S{n}", 9) for n in range(501)]), "500 skills"),
        (sheet(equipment=[item("Axe", usage())] * 101), "100 weapons"),
        (sheet(traits=[{}] * 5001), "5,000 rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusals_give_the_cause(content, why):
    content = content if isinstance(content, bytes) else json.dumps(content).encode()
    with pytest.raises(Refusal, match=why):
        SYSTEM.read_foreign(BOOK, "x.gcs", content)


def test_a_byte_order_mark_line_ends_and_fifty_levels_are_fine():
    text = json.dumps(FULL | {"extra": nested(49)}, indent=1).replace("\n", "\r\n")
    assert SYSTEM.read_foreign(BOOK, "x.gcs", text.encode("utf-8-sig")).character == read(**FULL)[0]


def playable_or_refused(content):
    try:
        character = SYSTEM.read_foreign(BOOK, "x.gcs", content).character
    except Refusal as refusal:
        return bool(str(refusal))
    game = Party()
    game.system.sheet(game.scene(), character)
    back = through_a_file(
        game, msgspec.json.decode(msgspec.json.encode(character), type=type(character))
    )
    return stats_of(BOOK, back.build).skills == stats_of(BOOK, character.build).skills


@given(st.binary(max_size=60))
def test_any_bytes_give_a_result_or_a_refusal(content):
    assert playable_or_refused(content)


def places(node, path=()):
    entries = (
        node.items()
        if isinstance(node, dict)
        else enumerate(node)
        if isinstance(node, list)
        else ()
    )
    return [p for key, value in entries for p in [(*path, key), *places(value, (*path, key))]]


JUNK = (
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(max_size=8)
    | st.sampled_from([[], {}, [{}], "9" * 99])
)


@settings(max_examples=150)
@given(st.sampled_from(places(FULL)), JUNK)
def test_any_value_anywhere_gives_a_result_or_a_refusal(path, junk):
    node = whole = copy.deepcopy(FULL)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = junk
    assert playable_or_refused(json.dumps(whole).encode())


async def test_a_second_import_names_every_point_that_it_does_not_refund(table, tmp_path):
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(skills=[skill("Stealth", 13)])))
    await table.play("/setup system:gurps\n/character import file:vale.gcs\n/xp award amount:50")
    for bought in ("Stealth", "Clubs", "ST", "Will", "Quintessence"):
        await table.play(f"/xp attempt {bought}\npress Buy")
    out = await table.play("/character import file:vale.gcs")
    assert "here: ST (10 points), Will (5 points), Stealth (4 points) and Clubs (1 point)." in out


async def test_a_first_sheet_over_a_template_names_the_trait_that_stays(table, tmp_path):
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet()))
    await table.play("/setup system:gurps\n/character create name:Vale template:Guard")
    out = await table.play("/character import file:vale.gcs")
    # A quarter of HT 10, rounded up, and 1 for the Guard's trait.
    assert "Kept from before this sheet: WT 4 and Hard to Kill." in out


async def test_buying_iq_warns_that_ritual_spells_stay_as_saved(table, tmp_path):
    spell = {"name": "Light", "difficulty": "h", "calc": {"level": 12}}
    (tmp_path / "vale.gcs").write_text(json.dumps(sheet(spells=[spell])))
    await table.play("/setup system:gurps\n/character import file:vale.gcs")
    await table.play("/xp award amount:40 character:Vale")
    assert "fixed level do not rise" in await table.play("/xp attempt advance:IQ")
    assert "fixed level" not in await table.play("/xp attempt advance:HT")
