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
from rules.imperium import suggest
from rules.imperium.advancement import attempt, levels, options
from rules.imperium.catalogue import lookup
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character import sheet
from rules.imperium.character.fields import set_field
from rules.imperium.character.file import reading, writing
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.checks import check
from rules.imperium.combat import actions, between_turns, rounds, tactics
from rules.imperium.combat.attack import attack
from rules.imperium.combat.range import MEASURES, move
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.creation import templates
from rules.imperium.creation.builder import ImperiumBuilder
from rules.imperium.gear import commands
from rules.imperium.health import damage, hazards, healing
from rules.imperium.health.wounds import condition
from rules.imperium.options import OPTIONS
from rules.imperium.powers import cast


class Imperium(GameSystem[ImperiumCharacter, Book]):
    key = "imperium"
    title = "Imperium of Humanity"
    character_type = ImperiumCharacter
    book_type = Book
    builder = ImperiumBuilder()
    rules = {
        r.Check: check.check,
        r.Attack: attack,
        r.Move: move,
        r.Act: actions.act,
        r.Cast: cast.cast,
        r.Gear: commands.gear,
        r.Advance: attempt.advance,
        r.SetField: set_field,
        r.Damage: damage.damage,
        r.Heal: healing.heal,
        r.Rest: healing.rest,
    }
    round_seconds = ROUND_SECONDS
    measures = MEASURES
    plain_npc = templates.BYSTANDER
    example_skill = "Navigation"
    example_figures = "con 60, agl 40, speed 30, av 4, strike 45, damage 2D6"
    effect_kinds = ("strike", "dodge", "checks", "damage", "initiative", *ATTRIBUTES)
    standings = ("best", "dodge", "none")
    gear_verbs = tuple(commands.VERBS)
    dialect = Dialect(fractions=True)
    options = OPTIONS
    action_word = "turn"

    def templates(self, scene: GameScene, typed: str, *, npc: bool) -> list[str]:
        return list(islice(templates.template_names(scene, typed, npc=npc), 25))

    def from_template(self, scene: GameScene, typed: str, *, npc: bool) -> ImperiumCharacter:
        return templates.from_template(scene, typed, npc=npc)

    def sheet(self, scene: GameScene, character: ImperiumCharacter) -> Page:
        return sheet.sheet(scene, character)

    def condition(self, book: Book, character: ImperiumCharacter) -> Condition:
        return condition(book, character)

    def advances(self, scene: GameScene, character: ImperiumCharacter) -> Page:
        return options.advance_options(scene, character)

    def write(self, book: Book, character: ImperiumCharacter) -> dict[str, Any]:
        return writing.write(book, character)

    def read(self, book: Book, fields: Fields) -> Imported[ImperiumCharacter]:
        return reading.read(book, fields)

    def suggest(
        self,
        scene: GameScene,
        topic: Topic,
        character: ImperiumCharacter | None,
        typed: str,
        given: Mapping[str, str],
    ) -> Suggestions:
        return suggest.suggest(scene, topic, character, typed, given)

    def describe(self, book: Book, row: Row) -> Page:
        return lookup.describe(book, row)

    def gear(self, scene: GameScene, character: ImperiumCharacter) -> Sequence[Section]:
        return sheet.gear_sections(scene, character)

    def awarded(self, scene: GameScene, character: ImperiumCharacter) -> None:
        levels.gain_levels(scene, character)

    def effect_ended(self, scene: GameScene, character: ImperiumCharacter, effect: Effect) -> None:
        hazards.effect_ended(scene, character, effect)

    def start_round(self, scene: GameScene) -> None:
        rounds.start_round(scene)

    def roll_initiative(self, scene: GameScene, fighters: Sequence[ImperiumCharacter]) -> None:
        rounds.roll_initiative(scene, fighters)

    def plan(self, scene: GameScene, fighter: ImperiumCharacter) -> list[Slot]:
        return rounds.plan(scene, fighter)

    def start_turn(self, scene: GameScene, fighter: ImperiumCharacter, slot: Slot) -> bool:
        return between_turns.start_turn(scene, fighter, slot)

    def end_round(self, scene: GameScene) -> None:
        between_turns.end_round(scene)

    def leave_fight(self, scene: GameScene, fighter: ImperiumCharacter) -> None:
        between_turns.leave_fight(scene, fighter)

    def tactic(self, scene: GameScene, attack: r.Attack, slot: Slot) -> r.Step:
        return tactics.tactic(scene, attack, slot)

    def last_resort(self, scene: GameScene, attack: r.Attack) -> r.Attack:
        return tactics.last_resort(scene, attack)

    def finish_tasks(
        self, scene: GameScene, fighter: ImperiumCharacter, leaving: Collection[int]
    ) -> None:
        between_turns.finish_tasks(scene, fighter, leaving)

    def turn_note(self, scene: GameScene, fighter: ImperiumCharacter) -> Arg:
        return sheet.turn_note(scene, fighter)


SYSTEM = Imperium()
