"""The Imperium of Humanity, as shared code sees it."""

from collections.abc import Collection, Mapping, Sequence
from itertools import islice
from typing import Any

from rules.core import requests as r
from rules.core.catalogue.book import Row
from rules.core.character.model import Effect
from rules.core.combat.fight import Slot
from rules.core.files.fields import Fields
from rules.core.game import Condition, GameSystem, Imported, Suggestions, Topic
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg
from rules.dice import Dialect
from rules.imperium import (
    actions,
    advancement,
    attack,
    checks,
    choosing,
    creation,
    edits,
    figures,
    files,
    gear,
    hazards,
    lookup,
    movement,
    psionics,
    recovery,
    rounds,
    sheet,
    suggest,
)
from rules.imperium.book import Book
from rules.imperium.builder import TrooperBuilder
from rules.imperium.options import OPTIONS
from rules.imperium.rolls import ROUND_SECONDS, Stage
from rules.imperium.rows.values import ATTRIBUTES
from rules.imperium.trooper import Trooper


class Imperium(GameSystem[Trooper, Book]):
    key = "imperium"
    title = "Imperium of Humanity"
    character_type = Trooper
    book_type = Book
    builder = TrooperBuilder()
    rules = {
        r.Check: checks.check,
        r.Attack: attack.attack,
        r.Move: movement.move,
        r.Act: actions.act,
        r.Cast: psionics.cast,
        r.Gear: gear.gear,
        r.Advance: advancement.advance,
        r.SetField: edits.set_field,
        r.Damage: hazards.damage,
        r.Heal: recovery.heal,
        r.Rest: recovery.rest,
    }
    round_seconds = ROUND_SECONDS
    measures = movement.MEASURES
    plain_npc = creation.BYSTANDER
    example_skill = "Navigation"
    example_figures = "con 60, agl 40, speed 30, av 4, strike 45, damage 2D6"
    effect_kinds = ("strike", "dodge", "checks", "damage", "initiative", *ATTRIBUTES)
    standings = ("best", "dodge", "none")
    gear_verbs = tuple(gear.VERBS)
    dialect = Dialect(fractions=True)
    options = OPTIONS
    action_word = "turn"

    def templates(self, scene: Stage, typed: str, *, npc: bool) -> list[str]:
        return list(islice(creation.templates(scene, typed, npc=npc), 25))

    def from_template(self, scene: Stage, typed: str, *, npc: bool) -> Trooper:
        return creation.from_template(scene, typed, npc=npc)

    def sheet(self, scene: Stage, character: Trooper) -> Page:
        return sheet.sheet(scene, character)

    def condition(self, book: Book, character: Trooper) -> Condition:
        return figures.condition(book, character)

    def advances(self, scene: Stage, character: Trooper) -> Page:
        return advancement.options(scene, character)

    def write(self, book: Book, character: Trooper) -> dict[str, Any]:
        return files.write(book, character)

    def read(self, book: Book, fields: Fields) -> Imported[Trooper]:
        return files.read(book, fields)

    def suggest(
        self,
        scene: Stage,
        topic: Topic,
        character: Trooper | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        return suggest.suggest(scene, topic, character, typed, given)

    def describe(self, book: Book, row: Row) -> Page:
        return lookup.describe(book, row)

    def gear(self, scene: Stage, character: Trooper) -> Sequence[Section]:
        return sheet.gear(scene, character)

    def awarded(self, scene: Stage, character: Trooper) -> None:
        advancement.awarded(scene, character)

    def effect_ended(self, scene: Stage, character: Trooper, effect: Effect) -> None:
        hazards.effect_ended(scene, character, effect)

    def start_round(self, scene: Stage) -> None:
        rounds.start_round(scene)

    def roll_initiative(self, scene: Stage, fighters: Sequence[Trooper]) -> None:
        rounds.roll_initiative(scene, fighters)

    def plan(self, scene: Stage, fighter: Trooper) -> list[Slot]:
        return rounds.plan(scene, fighter)

    def start_turn(self, scene: Stage, fighter: Trooper, slot: Slot) -> bool:
        return rounds.start_turn(scene, fighter, slot)

    def end_round(self, scene: Stage) -> None:
        rounds.end_round(scene)

    def leave_fight(self, scene: Stage, fighter: Trooper) -> None:
        rounds.leave_fight(scene, fighter)

    def tactic(self, scene: Stage, attack: r.Attack, slot: Slot) -> r.Step:
        return choosing.tactic(scene, attack, slot)

    def last_resort(self, scene: Stage, attack: r.Attack) -> r.Attack:
        return choosing.last_resort(scene, attack)

    def finish_tasks(self, scene: Stage, fighter: Trooper, leaving: Collection[int]) -> None:
        rounds.finish_tasks(scene, fighter, leaving)

    def turn_note(self, scene: Stage, fighter: Trooper) -> Arg:
        return sheet.turn_note(scene, fighter)


SYSTEM = Imperium()
