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
from rules.paraspace.advancement.attempt import advance
from rules.paraspace.advancement.options import XP_A_GAME, options
from rules.paraspace.catalogue import effect_kinds, lookup
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character import sheet
from rules.paraspace.character.fields import set_field
from rules.paraspace.character.file import reading, writing
from rules.paraspace.character.model import ParaSpaceCharacter, with_score
from rules.paraspace.checks.check import check
from rules.paraspace.combat import between_turns, rounds, tactics
from rules.paraspace.combat.actions import act
from rules.paraspace.combat.attack import attack
from rules.paraspace.combat.range import MEASURES, move
from rules.paraspace.creation import templates
from rules.paraspace.creation.builder.pages import ParaSpaceBuilder
from rules.paraspace.gear.commands import VERBS, gear
from rules.paraspace.health.damage import damage
from rules.paraspace.health.healing import heal, rest
from rules.paraspace.health.wounds import condition
from rules.paraspace.options import PASSIVE_SHIELDS, SETTING
from rules.paraspace.powers import ongoing
from rules.paraspace.powers.cast import cast
from rules.paraspace.suggest import suggest

Rule = Callable[[GameScene, Any], None]
_RULES: Mapping[type[r.Request], Rule] = {
    r.Check: check,
    r.Attack: attack,
    r.Move: move,
    r.Act: act,
    r.Cast: cast,
    r.Gear: gear,
    r.Advance: advance,
    r.SetField: set_field,
    r.Damage: damage,
    r.Heal: heal,
    r.Rest: rest,
}


def _then_check_surprise(rule: Rule) -> Rule:
    """Wrap a rule to end the surprise if it used the last ambusher's Action or felled them."""

    def play(scene: GameScene, request: r.Request) -> None:
        rule(scene, request)
        rounds.after_surprise(scene)

    return play


class ParaSpace(GameSystem[ParaSpaceCharacter, Book]):
    key = "paraspace"
    title = "ParaSpace"
    character_type = ParaSpaceCharacter
    book_type = Book
    builder = ParaSpaceBuilder()
    rules = {request: _then_check_surprise(rule) for request, rule in _RULES.items()}
    round_seconds = ROUND_SECONDS
    measures = MEASURES
    plain_npc = "Average"
    example_skill = "Notice"
    example_figures = "init 5, dodge 6, hit 8, damage 15, hp 120"
    effect_kinds = effect_kinds.KINDS
    standings = ("best", "dodge", "parry", "block", "none", "ask")
    gear_verbs = tuple(VERBS)
    options = (SETTING, PASSIVE_SHIELDS)
    usual_award = XP_A_GAME
    gm_sections = ("npcs",)

    def templates(self, scene: GameScene, typed: str, *, npc: bool) -> list[str]:
        return templates.template_names(scene.book, typed, npc=npc)

    def from_template(self, scene: GameScene, typed: str, *, npc: bool) -> ParaSpaceCharacter:
        return templates.from_template(scene.book, typed, npc=npc)

    def sheet(self, scene: GameScene, character: ParaSpaceCharacter) -> Page:
        return sheet.sheet(scene.book, character)

    def condition(self, book: Book, character: ParaSpaceCharacter) -> Condition:
        return condition(book, character)

    def advances(self, scene: GameScene, character: ParaSpaceCharacter) -> Page:
        return options(scene.book, character)

    def write(self, book: Book, character: ParaSpaceCharacter) -> dict[str, Any]:
        return writing.write(book, character)

    def read(self, book: Book, fields: Fields) -> Imported[ParaSpaceCharacter]:
        return reading.read(book, fields)

    def suggest(
        self,
        scene: GameScene,
        topic: Topic,
        character: ParaSpaceCharacter | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        return suggest(scene, topic, character, typed, given)

    def describe(self, book: Book, row: Row) -> Page:
        return lookup.describe(book, row)

    def gear(self, scene: GameScene, character: ParaSpaceCharacter) -> Sequence[Section]:
        return sheet.gear_sections(scene.book, character)

    def effect_ended(self, scene: GameScene, character: ParaSpaceCharacter, effect: Effect) -> None:
        ongoing.effect_ended(scene, character, effect)

    def luck_left(self, character: ParaSpaceCharacter) -> int:
        return character.training.manipulations.get("LCK", 0)

    def spend_luck(self, character: ParaSpaceCharacter) -> ParaSpaceCharacter:
        return with_score(character, "LCK", self.luck_left(character) - 1)

    def start_round(self, scene: GameScene) -> None:
        rounds.start_round(scene)

    def roll_initiative(self, scene: GameScene, fighters: Sequence[ParaSpaceCharacter]) -> None:
        rounds.roll_initiative(scene, fighters)

    def plan(self, scene: GameScene, fighter: ParaSpaceCharacter) -> list[Slot]:
        return rounds.plan(scene, fighter)

    def start_turn(self, scene: GameScene, fighter: ParaSpaceCharacter, slot: Slot) -> bool:
        return between_turns.start_turn(scene, fighter, slot)

    def passed(self, scene: GameScene, fighter: ParaSpaceCharacter, slot: Slot) -> None:
        between_turns.passed(scene, fighter, slot)

    def roster_changed(self, scene: GameScene) -> None:
        rounds.roster_changed(scene)

    def end_round(self, scene: GameScene) -> None:
        between_turns.end_round(scene)

    def leave_fight(self, scene: GameScene, fighter: ParaSpaceCharacter) -> None:
        between_turns.leave_fight(scene, fighter)

    def tactic(self, scene: GameScene, attack: r.Attack, slot: Slot) -> r.Step:
        return tactics.tactic(scene, attack)

    def last_resort(self, scene: GameScene, attack: r.Attack) -> r.Attack:
        return tactics.last_resort(scene, attack)

    def finish_tasks(
        self, scene: GameScene, fighter: ParaSpaceCharacter, leaving: Collection[int]
    ) -> None:
        between_turns.finish_tasks(scene, fighter, leaving)

    def turn_note(self, scene: GameScene, fighter: ParaSpaceCharacter) -> Arg:
        return between_turns.turn_note(scene, fighter)


SYSTEM = ParaSpace()
