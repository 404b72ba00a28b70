"""ParaSpace as a game system."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any

from rules.core import requests as r
from rules.core.catalogue.book import Row
from rules.core.character.model import Effect
from rules.core.combat.fight import Slot
from rules.core.files.fields import Fields
from rules.core.game import Condition, GameSystem, Imported, Suggestions, Topic
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg
from rules.paraspace import (
    actions,
    advances,
    attacks,
    checks,
    edits,
    file,
    gear,
    health,
    kinds,
    lookup,
    movement,
    progression,
    recovery,
    rounds,
    sheet,
    situation,
    suggestions,
    templates,
    upkeep,
)
from rules.paraspace.book import Book, Table
from rules.paraspace.builder.draft import SETTING
from rules.paraspace.builder.steps import ParaSpaceBuilder
from rules.paraspace.character import ROUND_SECONDS, Person, with_score
from rules.paraspace.exchange import PASSIVE_SHIELDS
from rules.paraspace.magic import states, workings

Rule = Callable[[Table, Any], None]
_RULES: Mapping[type[r.Request], Rule] = {
    r.Check: checks.check,
    r.Attack: attacks.attack,
    r.Move: movement.move,
    r.Act: actions.act,
    r.Cast: workings.cast,
    r.Gear: gear.gear,
    r.Advance: advances.attempt,
    r.SetField: edits.set_field,
    r.Damage: recovery.damage,
    r.Heal: recovery.heal,
    r.Rest: recovery.rest,
}


def _minding_surprise(rule: Rule) -> Rule:
    """Any rule may use up the last surprise Action, or fell the ambusher who had it."""

    def play(scene: Table, request: r.Request) -> None:
        rule(scene, request)
        rounds.after_surprise(scene)

    return play


class ParaSpace(GameSystem[Person, Book]):
    key = "paraspace"
    title = "ParaSpace"
    character_type = Person
    book_type = Book
    builder = ParaSpaceBuilder()
    rules = {request: _minding_surprise(rule) for request, rule in _RULES.items()}
    round_seconds = ROUND_SECONDS
    measures = situation.MEASURES
    plain_npc = "Average"
    example_skill = "Notice"
    example_figures = "init 5, dodge 6, hit 8, damage 15, hp 120"
    effect_kinds = kinds.KINDS
    standings = ("best", "dodge", "parry", "block", "none", "ask")
    gear_verbs = tuple(gear.VERBS)
    options = (SETTING, PASSIVE_SHIELDS)
    usual_award = progression.XP_A_GAME
    gm_sections = ("npcs",)

    def templates(self, scene: Table, typed: str, *, npc: bool) -> list[str]:
        return templates.template_names(scene.book, typed, npc=npc)

    def from_template(self, scene: Table, typed: str, *, npc: bool) -> Person:
        return templates.from_template(scene.book, typed, npc=npc)

    def sheet(self, scene: Table, character: Person) -> Page:
        return sheet.sheet(scene.book, character)

    def condition(self, book: Book, character: Person) -> Condition:
        return health.condition(book, character)

    def advances(self, scene: Table, character: Person) -> Page:
        return progression.options(scene.book, character)

    def write(self, book: Book, character: Person) -> dict[str, Any]:
        return file.write(book, character)

    def read(self, book: Book, fields: Fields) -> Imported[Person]:
        return file.read(book, fields)

    def suggest(
        self,
        scene: Table,
        topic: Topic,
        character: Person | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        return suggestions.suggest(scene, topic, character, typed, given)

    def describe(self, book: Book, row: Row) -> Page:
        return lookup.describe(book, row)

    def gear(self, scene: Table, character: Person) -> Sequence[Section]:
        return sheet.gear_sections(scene.book, character)

    def effect_ended(self, scene: Table, character: Person, effect: Effect) -> None:
        states.effect_ended(scene, character, effect)

    def luck_left(self, character: Person) -> int:
        return character.training.manipulations.get("LCK", 0)

    def spend_luck(self, character: Person) -> Person:
        return with_score(character, "LCK", self.luck_left(character) - 1)

    def start_round(self, scene: Table) -> None:
        rounds.start_round(scene)

    def roll_initiative(self, scene: Table, fighters: Sequence[Person]) -> None:
        rounds.roll_initiative(scene, fighters)

    def plan(self, scene: Table, fighter: Person) -> list[Slot]:
        return rounds.plan(scene, fighter)

    def start_turn(self, scene: Table, fighter: Person, slot: Slot) -> bool:
        return upkeep.start_turn(scene, fighter, slot)

    def passed(self, scene: Table, fighter: Person, slot: Slot) -> None:
        upkeep.passed(scene, fighter, slot)

    def roster_changed(self, scene: Table) -> None:
        rounds.roster_changed(scene)

    def end_round(self, scene: Table) -> None:
        upkeep.end_round(scene)

    def leave_fight(self, scene: Table, fighter: Person) -> None:
        upkeep.leave_fight(scene, fighter)

    def tactic(self, scene: Table, attack: r.Attack, slot: Slot) -> r.Step:
        return upkeep.tactic(scene, attack)

    def last_resort(self, scene: Table, attack: r.Attack) -> r.Attack:
        return upkeep.last_resort(scene, attack)

    def finish_tasks(self, scene: Table, fighter: Person, leaving: Collection[int]) -> None:
        upkeep.finish_tasks(scene, fighter, leaving)

    def turn_note(self, scene: Table, fighter: Person) -> Arg:
        return upkeep.turn_note(scene, fighter)


SYSTEM = ParaSpace()
