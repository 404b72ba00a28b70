"""Reading homebrew packs."""

import pickle
from contextlib import suppress

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.core.catalogue import trying_out
from rules.core.files.pack_file import LARGEST_PACK, hints_for, read_pack, write_pack
from rules.core.files.yaml_file import write_yaml
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service.homebrew.books import built_in
from rules.systems import SYSTEMS

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
SAMPLE = """\
name: Frontier
system: paraspace
skills:
  - name: Lasso
    manipulation: DEF
    base_xp: 20
    kind: melee
melee_weapons:
  - name: Rawhide Lasso
    skill: Lasso
    dmg: 1.5
    par: null
    prc: 3
  - name: Sabre of Dawn
    skill: Sword
    hit: -1
"""


def read(text, system="paraspace"):
    content = text if isinstance(text, bytes) else text.encode()
    return read_pack(SYSTEMS[system], built_in(SYSTEMS[system]), "my_file", content)


def refusal(text, system="paraspace"):
    with pytest.raises(Refusal) as caught:
        read(text, system)
    return str(caught.value)


def test_a_pack_is_read_as_written():
    pack = read(SAMPLE)
    lasso, sabre = pack.rows["melee_weapons"]
    assert (pack.name, pack.rows["skills"][0].base_xp) == ("Frontier", 20)
    assert (lasso.dmg, lasso.par, lasso.prc, sabre.hit, sabre.par) == (1.5, None, 3, -1, 0)


@pytest.mark.parametrize(
    "content",
    [
        SAMPLE.replace("\n", "\r\n").encode(),
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "   \n\n").encode(),
        SAMPLE.replace(": ", " :   ").encode(),
        SAMPLE.replace("melee_weapons", "Melee Weapons").replace("base_xp", "Base XP").encode(),
        SAMPLE.replace("DEF", "def").replace("kind: melee", "Kind: MELEE").encode(),
        SAMPLE.replace("skill: Sword", "skill: sword").replace("l: Lasso", "l: LASSO").encode(),
        SAMPLE.replace("-1", "−1").replace("20", "+20.0").replace("null", "None").encode(),
        SAMPLE.replace("paraspace", "ParaSpace").replace("prc: 3", "prc: '3'\n    gwp:").encode(),
    ],
    ids=range(10),
)
def test_a_pack_as_people_save_or_type_it(content):
    assert read(content) == read(SAMPLE)


@every_system
def test_every_built_in_entry_comes_back_unchanged(system):
    book = built_in(system)
    for section in book.sections():
        rows = book.catalogue(section).rows
        if rows:
            content = write_pack(system, "All", {section: rows}) + hints_for(rows[-1])
            assert read(content, system.key).rows == {section: rows}


@every_system
def test_the_commented_fields_can_be_let_in(system):
    book = built_in(system)
    for section in book.sections():
        for row in book.catalogue(section).rows[:1]:
            _, _, fields = hints_for(row).partition(b"\n")
            content = write_pack(system, "One", {section: [row]}) + fields.replace(b"# ", b"")
            assert read(content, system.key).rows == {section: [row]}


def test_every_fault_is_named_at_once():
    text = refusal("""
wepons: []
skills:
  - {name: Lasso, manipulation: DEX, base_xp: lots, colour: red}
  - {name: lasso, manipulation: DEF, base_xp: 1, tasks: [{name: Snare, tn: 0}]}
  - {manipulation: DEF, base_xp: 1, types: [Long]}
  - {name: Knots, manipulation: DEF, base_xp: 1, types: [Long]}
melee_weapons:
  - {name: Whip, dmg: 0.3, retired: yes}
  - just words
""")
    for fault in (
        "wepons: not a section.",
        "skills › Lasso › manipulation: should be",
        "skills › Lasso › base_xp: should be a whole number from 0 to 1,000.",
        "skills › Lasso › colour: not a field.",
        "skills › lasso: listed twice.",
        "skills › lasso › tasks 1 › tn: should be a whole number from 1 to 100.",
        "skills › entry 3 › name: missing.",
        "skills › Knots: A skill with types needs typed: true.",
        "melee_weapons › Whip › skill: missing.",
        "melee_weapons › Whip › dmg: should be a number from 0 to 1,000, in steps of 0.25.",
        "melee_weapons › Whip › retired: not a field.",
        "melee_weapons › entry 2: should be a set",
    ):
        assert fault in text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("", "not a pack"),
        ("- a", "not a pack"),
        ("skills:", "no entries"),
        ("system: gurps\nrules: [{name: A}]", "this channel plays ParaSpace"),
        ("rules: [{name: " + "x" * 61 + "}]", "at most 60 characters"),
        ("rules: [{name: '...'}]", "at least one letter"),
        ("rules: [{name: A, about: " + "x" * 1001 + "}]", "at most 1,000 characters"),
        ("rules: [{name: A, aliases: [a,b,c,d,e,f,g,h,i,j,k]}]", "from 0 to 10"),
        ("rules: [&a {name: A}, *a]", "alias"),
        ("rules:\n" + "- name: A\n" * 1001, "at most 1,000 entries"),
        ("#" * (LARGEST_PACK + 1), "at most 200 kB"),
    ],
    ids=lambda value: value[:20],
)
def test_limits(text, words):
    assert words in refusal(text)


def test_names_are_text_and_keep_the_books_spelling():
    pack = read('rules: [{name: No}, {name: "007\\n\\u202e x"}, {name: attempt-rolls}]')
    assert [row.name for row in pack.rows["rules"]] == ["No", "007 x", "Attempt Rolls"]
    assert pack.name == "my file"


def test_a_copy_does_not_take_the_originals_aliases():
    (row,) = read("rules: [{name: Crits, aliases: [Criticals, Lucky hits]}]", "gurps").rows["rules"]
    assert row.aliases == ("Lucky hits",)


def test_a_book_reaches_a_worker_with_its_homebrew():
    rows = {s: {fold(row.name): row for row in found} for s, found in read(SAMPLE).rows.items()}
    book = pickle.loads(pickle.dumps(SYSTEMS["paraspace"].book_type.with_rows(rows)))
    assert book.skills["Lasso"].base_xp == 20 and "Stealth" in book.skills


@settings(max_examples=60)
@given(st.binary(max_size=20), st.integers(0, len(SAMPLE)), st.integers(0, 20))
def test_any_bytes_give_a_pack_or_a_refusal(junk, at, cut):
    with suppress(Refusal):
        assert read(SAMPLE.encode()[:at] + junk + SAMPLE.encode()[at + cut :]).rows


VALUES = st.recursive(
    st.sampled_from([None, True, 0, -1, 1, 100, 10**30, 0.5, "nan", "D6", "", "Sword"]) | st.text(),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@every_system
@settings(max_examples=40)
@given(st.data())
def test_any_value_in_any_field_gives_a_book_or_a_refusal(system, data):
    book = built_in(system)
    section = data.draw(st.sampled_from([s for s in book.sections() if book.catalogue(s).rows]))
    row = data.draw(st.sampled_from(book.catalogue(section).rows))
    entry = msgspec.json.decode(msgspec.json.encode(row))
    entry[data.draw(st.sampled_from(row.__struct_fields__))] = data.draw(VALUES)
    with suppress(Refusal):
        (new,) = read(write_yaml({section: [entry]}), system.key).rows[section]
        changed = system.book_type.with_rows({section: {fold(new.name): new}})
        assert changed.catalogue(section)[new.name] == new
        assert all(isinstance(fault, str) for fault in trying_out.faults_of(changed))
