from pathlib import Path

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.files.character_file import open_character, read_character, write_character
from rules.core.files.yaml_file import read_yaml, write_yaml
from rules.errors import Refusal
from rules.gurps.character.stats import stats_of

HEAD = "format: 1\nsystem: gurps\nname: Raz\n"


def load(game, content):
    return read_character(game.system, game.book, open_character(read_yaml(content))[1])


def through_a_file(game, character):
    content = write_yaml(write_character(game.system, game.book, character))
    return replace(
        load(game, content).character, id=character.id, owner=character.owner, npc=character.npc
    )


@pytest.mark.parametrize("template", ["Average", "Guard", "Brute", "Adept"])
def test_templates_survive_a_file(game, template):
    character = game[game.add(template)]
    assert through_a_file(game, character) == character


@pytest.mark.parametrize("npc", [False, True])
def test_everything_that_has_happened_survives_a_file(game, npc):
    edits = {
        "WT": 9,
        "speed": 6.25,
        "Will": 13,
        "Extra QP": 2,
        "Stealth": 3,
        "weapon": "Foil, 15, sw cut, thr imp, parry -1F",
        "armour": "Mail 4",
        "DR cr": 2,
        "power": "Flame 13 Will/A, 2 QP, 1d burn, resisted",
        "power Dread": "14, 3 QP",
        "trait": "Greedy -15",
        "swing": "3d",
        "encumbrance": 1,
        "wounds": 2,
        "injury": 1,
        "QP": 3,
        "unconscious": "yes",
        "boost": 2,
        "retreat": "yes",
    }
    who = game.make("Raz", "Adept", edits, npc=npc)
    back = through_a_file(game, game[who])
    assert replace(back, build=game[who].build) == game[who]
    assert replace(back.build, powers=()) == replace(game[who].build, powers=())
    assert stats_of(game.book, back.build).powers == game.stats(who).powers
    assert through_a_file(game, back) == back


def test_a_file_written_by_hand(game):
    body = """
Attributes: {st: 12, Dexterity: 13, IQ: 10, HT: 11, speed: 6.25}
Traits: {hard to kill: 2, Danger Sense: yes}
Skills:
  Jump: 15 dx/e
  Sabre: 14
Weapons:
  - {name: Sabre, skill: sabre, damage: sw+1 cut, parry: 0F}
  - {name: Pistol, level: 12, damage: 2d+2 pi, delivery: bullet}
Armor:
  - {name: Mail, DR: 4}
  - thick hides
"""
    content = b"\xef\xbb\xbf" + (HEAD + body).replace("\n", "\r\n").encode()
    imported = load(game, content)
    stats = stats_of(game.book, imported.character.build)
    assert (stats.wt, stats.pd, stats.dr(), stats.speed, stats.parry) == (5, 2, 5, 6.25, 10)
    assert [(s.level, s.damage) for s in stats.strikes[:2]] == [(14, "1d+3 cut"), (12, "2d+2 pi")]
    # 20 + 60 + 10 + 5 for attributes, 4 + 15 for traits and 4 + 4 for skills.
    assert imported.notes == ["Worth 122 points at the listed costs."]


def test_beyond_the_limits_is_accepted_with_a_note(game):
    notes = load(
        game, f"{HEAD}attributes: {{Quintessence: 15}}\ntraits: {{Evasion: 3}}".encode()
    ).notes
    assert "counts as 10" in notes[1]
    assert "Unusual Background" in notes[2]


def test_every_fault_is_reported_at_once(game):
    body = """
attributes: {ST: strong, Luck: 3}
traits: {Tough Skin: 1}
skills: {Jump: high}
weapons: [Axe, {name: Bow, damage: lots, parry: maybe}]
armour: [Mail]
"""
    with pytest.raises(Refusal) as refusal:
        load(game, (HEAD + body).encode())
    for word in ("ST", "Luck", "Tough Skin", "Jump", "Axe", "damage", "parry", "Mail"):
        assert word in str(refusal.value)


def test_the_file_in_the_docs_is_read(game):
    page = (Path(__file__).parents[4] / "docs/gurps.md").read_text(encoding="utf-8")
    character = load(game, page.split("```yaml")[1].split("```")[0].encode()).character
    stats = stats_of(game.book, character.build)
    assert (stats.wt, stats.pd, stats.dr(), stats.qp, stats.parry, character.wounds) == (
        6,
        4,
        4,
        9,
        10,
        1,
    )


def test_spent_shots_crippling_and_part_healing_survive_a_file(game):
    ada = game.make("Ada", figures={"weapon": "Sidearm", "power": "Knit Flesh 30", "WT": 4})
    game.attack(ada, game.make("Bo"), [6, 6, 4], mode="3 shots")
    game.hurt(ada, 5, "left hand")
    game.do(r.Cast(who=ada, power="Knit Flesh", amount=3), [3, 3, 3])
    back = through_a_file(game, game[ada])
    assert (back.build.weapons[0].fired, back.carried_healing) == ((3,), 1)
    assert [effect.flags for effect in back.effects] == [("crippled", "no left hand")]
