"""The GURPS house rules, as shared code sees them."""

from collections.abc import Mapping, Sequence
from typing import Any, get_args

from rules.core import requests as r
from rules.core.catalogue.book import Row
from rules.core.combat.fight import Slot
from rules.core.files.fields import Fields
from rules.core.game import Condition, GameSystem, Imported, Suggestions, Topic
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, joined, secret_if
from rules.dice import Dialect
from rules.gurps import (
    actions,
    advance,
    attack,
    checks,
    edits,
    gear,
    healing,
    lookup,
    movement,
    powers,
    rounds,
    sheet,
    suggest,
    wounds,
)
from rules.gurps.book import Book
from rules.gurps.builder import HeroBuilder
from rules.gurps.figures import figures, qp_left
from rules.gurps.file import reading, writing
from rules.gurps.gcs import merge, reader
from rules.gurps.hero import Hero, Table, from_template
from rules.gurps.options import OPTIONS
from rules.gurps.rows import RollKind


class Gurps(GameSystem[Hero, Book]):
    key = "gurps"
    title = "GURPS house rules"
    character_type = Hero
    book_type = Book
    builder = HeroBuilder()
    rules = {
        r.Check: checks.check,
        r.Attack: attack.attack,
        r.Move: movement.move,
        r.Act: actions.act,
        r.Cast: powers.cast,
        r.Gear: gear.gear,
        r.Advance: advance.advance,
        r.SetField: edits.set_field,
        r.Damage: wounds.apply_damage,
        r.Heal: healing.heal,
        r.Rest: healing.rest,
    }
    round_seconds = 1
    rolls_initiative = False
    measures = movement.MEASURES
    plain_npc = "Average"
    example_skill = "DX"
    example_figures = "skill 12, damage 1d+2 cut, dodge 9, DR 2, HT 11"
    effect_kinds = get_args(RollKind)[1:]
    standings = ("best", "dodge", "parry", "block", "none", "ask")
    gear_verbs = gear.VERBS
    dialect = Dialect(default_sides=6, armour_divisors=True)
    options = OPTIONS
    xp_unit = "points"
    action_word = "turn"
    gm_sections = ("npcs",)
    foreign_suffix = ".gcs"

    def templates(self, scene: Table, typed: str, *, npc: bool) -> list[str]:
        return (scene.book.every_template if npc else scene.book.templates).search(typed)

    def from_template(self, scene: Table, typed: str, *, npc: bool) -> Hero:
        rows = scene.book.every_template if npc else scene.book.templates
        return from_template(scene.book, rows.find(typed))

    def sheet(self, scene: Table, character: Hero) -> Page:
        return sheet.sheet(scene.book, character)

    def condition(self, book: Book, character: Hero) -> Condition:
        return wounds.condition(book, character)

    def advances(self, scene: Table, character: Hero) -> Page:
        return advance.advances(scene, character)

    def write(self, book: Book, character: Hero) -> dict[str, Any]:
        return writing.write(book, character)

    def read(self, book: Book, fields: Fields) -> Imported[Hero]:
        return reading.read(book, fields)

    def read_foreign(self, book: Book, filename: str, content: bytes) -> Imported[Hero]:
        return reader.read_gcs(book, filename, content)

    def merge_foreign(self, book: Book, old: Hero, new: Hero) -> Imported[Hero]:
        return merge.merge(book, old, new)

    def suggest(
        self,
        scene: Table,
        topic: Topic,
        character: Hero | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        return suggest.suggest(scene, topic, character, typed, given)

    def describe(self, book: Book, row: Row) -> Page:
        return lookup.describe(book, row)

    def gear(self, scene: Table, character: Hero) -> Sequence[Section]:
        return sheet.gear_sections(scene.book, character.build)

    def roll_initiative(self, scene: Table, fighters: Sequence[Hero]) -> None:
        rounds.roll_initiative(scene, fighters)

    def plan(self, scene: Table, fighter: Hero) -> list[Slot]:
        return rounds.plan(scene, fighter)

    def start_turn(self, scene: Table, fighter: Hero, slot: Slot) -> bool:
        rounds.start_turn(scene, fighter)
        return True

    def leave_fight(self, scene: Table, fighter: Hero) -> None:
        rounds.leave_fight(scene, fighter)

    def tactic(self, scene: Table, attack: r.Attack, slot: Slot) -> r.Step:
        return rounds.tactic(scene, attack)

    def turn_note(self, scene: Table, fighter: Hero) -> Arg:
        own = figures(scene.book, fighter.build)
        strike = attack.usual_strike(fighter, own)
        weapon = f"{strike.label} {strike.level}" if strike else ""
        qp = f"{qp_left(fighter, own)} QP" if fighter.build.powers else ""
        return secret_if(fighter.npc, joined([weapon, qp]))


SYSTEM = Gurps()
