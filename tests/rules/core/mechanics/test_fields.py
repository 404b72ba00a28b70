import contextlib
import random

import pytest

from rules.core import requests as r
from rules.core.catalogue.book import FrozenStruct
from rules.core.character.model import Character
from rules.core.files.character_file import form_of, from_form
from rules.core.files.reader import Reader
from rules.core.mechanics.field_kinds import YES_OR_NO, Number, Override
from rules.core.mechanics.fields import Field, FieldTable
from rules.errors import Refusal
from rules.gurps.character.fields import FIELDS as GURPS_FIELDS
from rules.gurps.system import SYSTEM as GURPS
from rules.imperium.character.fields import FIELDS as IMPERIUM_FIELDS
from rules.imperium.system import SYSTEM as IMPERIUM
from rules.paraspace.character.fields import fields_of
from rules.paraspace.system import SYSTEM as PARASPACE
from tests.rules.game import Game


class Pack(FrozenStruct, frozen=True):
    load: int = 0


class Porter(Character, frozen=True, kw_only=True, tag="porter"):
    pack: Pack = Pack()
    pace: int | None = None
    tired: bool = False


FIELDS = FieldTable(
    Field("load", Number(0, 2000, "kg"), aliases=("burden",), stored="pack.load", key="pack.load"),
    Field("pace", Override(0, 9), stored="pace", key="pace"),
    Field.in_file("pack.tired", YES_OR_NO, "tired"),
)


def test_one_row_sets_writes_and_reads_a_field():
    porter = FIELDS.get("BURDEN").edit(None, Porter(pace=0), "1,200 kg").character
    assert porter == Porter(pack=Pack(1200), pace=0)
    assert FIELDS.write(None, porter) == {"pack": {"load": 1200}, "pace": 0}
    reader = Reader({"Pack": {"LOAD": "1200", "Tired": "Yes"}})
    assert FIELDS.read(None, reader, Porter(pace=3)) == Porter(pack=Pack(1200), pace=3, tired=True)
    assert reader.problems() == []


def test_a_field_of_the_file_cannot_be_typed():
    assert FIELDS.names.search("") == ["load", "pace"]


def test_bounds_hold_in_a_command_and_in_a_file():
    with pytest.raises(Refusal, match="Pace is a whole number from 0 to 9"):
        FIELDS.get("pace").edit(None, Porter(), "10")
    reader = Reader({"pace": "10", "pack": {"tired": "very", "colour": "red"}})
    assert FIELDS.read(None, reader, Porter()) == Porter()
    assert reader.problems() == [
        "pace: should be a whole number from 0 to 9.",
        "pack › tired: should be yes or no.",
        "pack › colour: not a known field.",
    ]


@pytest.mark.parametrize(
    ("system", "table_of"),
    [
        (PARASPACE, fields_of),
        (IMPERIUM, lambda _: IMPERIUM_FIELDS),
        (GURPS, lambda _: GURPS_FIELDS),
    ],
    ids=["paraspace", "imperium", "gurps"],
)
def test_whatever_can_be_set_survives_a_file(system, table_of):
    game, dice = Game(system), random.Random(1)
    who = game.add(system.plain_npc, npc=True, name="Thug")
    names = [*table_of(game[who]).settable, "Stealth", "Climb"]
    for name in names * 3:
        value = dice.choice(["7", "0", "12", "yes", "none", "2d6"])
        with contextlib.suppress(Refusal):
            game.do(r.SetField(who=who, field=name, value=value), gm=True)
        form = form_of(system, game.book, game[who])
        assert form_of(system, game.book, from_form(system, game.book, form)) == form, name


def test_a_paraspace_npc_cannot_take_a_skill_without_the_type_that_its_file_needs():
    game = Game(PARASPACE)
    bear = game.add("Bear", npc=True)
    with pytest.raises(Refusal, match="needs a type"):
        game.do(r.SetField(who=bear, field="Weapon / Shield Specialise", value="3"), gm=True)


def test_a_gurps_npc_whose_skill_was_typed_with_a_dash_survives_a_file():
    game = Game(GURPS)
    thug = game.add(GURPS.plain_npc, npc=True, name="Thug")
    with pytest.raises(Refusal, match="new figure"):
        game.do(r.SetField(who=thug, field="Stealth", value="-13"), gm=True)
    game.do(r.SetField(who=thug, field="skill", value="Stealth-13"), gm=True)
    form = form_of(GURPS, game.book, game[thug])
    assert from_form(GURPS, game.book, form).build == game[thug].build
