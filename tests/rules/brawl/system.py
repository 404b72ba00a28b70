"""The smallest whole game system, for the architecture page. Each fighter has Grit and 3 lives."""

from pathlib import Path

from msgspec.structs import replace

from rules.core.catalogue.book import Catalogue, FrozenStruct, Row, Rulebook
from rules.core.character.model import Character, derived
from rules.core.combat.fight import Slot
from rules.core.combat.turns import use_turn
from rules.core.events.kinds import Hit, Missed
from rules.core.game import Condition, GameSystem, Imported
from rules.core.mechanics.builder import Builder
from rules.core.requests import Attack, SetField, whole_number
from rules.core.text.pages import BuilderStep, Page, Press
from rules.core.text.render import Text, rolled
from rules.errors import Refusal


class Brawler(Character, frozen=True, kw_only=True, tag="brawl"):
    system = "brawl"
    grit: int = 0
    lives: int = 3


class Template(Row, frozen=True, kw_only=True):
    grit: int


class Book(Rulebook):
    folder = Path(__file__).parent
    templates: Catalogue[Template]


def attack(scene, request):
    if len(request.targets) != 1:
        raise Refusal("Name one target.")
    attacker, _ = use_turn(scene, scene[request.who])
    target = scene[request.targets[0]]
    face = scene.die(attacker, "strike", 6)
    hit = face + attacker.grit >= 5
    if hit:
        scene.put(replace(target, lives=max(target.lives - 1, 0)))
    scene.record(Hit(attacker, target, "", damage=1) if hit else Missed(attacker, target, ""))
    working = f"D6 ({face}) +{attacker.grit} Grit"
    scene.detail("Strike {}", rolled(working, face + attacker.grit, secret=attacker.npc))


def set_field(scene, request):
    scene.require_trust("change Grit")
    if request.field.lower() != "grit" or (grit := whole_number(request.value)) is None:
        raise Refusal("The only field is Grit, a whole number.")
    scene.put(brawler := replace(scene[request.who], grit=grit))
    scene.say("{} has Grit {}.", brawler, grit)


class Draft(FrozenStruct, frozen=True):
    grit: int = 0


class BrawlerBuilder(Builder):
    state_type = Draft

    def start(self, scene):
        return Draft()

    def step(self, scene, state):
        more = Press("more", "More Grit", enabled=state.grit < 2)
        return BuilderStep(Page("Grit", [state.grit]), [more], ready=True)

    def change(self, scene, state, key, values):
        return Draft(state.grit + 1)

    def finish(self, scene, state):
        return Brawler(grit=state.grit)


def templates(scene, typed, *, npc):
    return scene.book.templates.search(typed)


def from_template(scene, typed, *, npc):
    template = scene.book.templates.find(typed)
    return Brawler(name=template.name, grit=template.grit)


def sheet(scene, character):
    return Page(character.name, [Text("Grit **{}**", character.grit)])


def condition(book, character):
    up = character.lives > 0
    return Condition("Standing" if up else "Down", f"{character.lives} lives", can_act=up)


def advances(scene, character):
    return Page(character.name, ["Brawlers never improve."])


def write(book, character):
    return {"grit": character.grit, "lives": character.lives}


def read(book, fields):
    grit, lives = fields.number("grit", -9, 9), fields.number("lives", 0, 3, 3)
    return Imported(Brawler(grit=grit, lives=lives))


def suggest(scene, topic, character, typed, given):
    return ["Grit"] if topic == "field" else []


def describe(book, row):
    return Page(row.name, [Text("Grit **{}**", row.grit)])


def roll_initiative(scene, fighters):
    for fighter in fighters:
        scene.update_combatant(fighter, initiative=scene.die(fighter, "initiative", 6))


def plan(scene, fighter):
    return [Slot(fighter.id, (0, -scene.combatant(fighter).initiative))]


SYSTEM = GameSystem(
    key="brawl",
    title="Brawl",
    character_type=Brawler,
    book_type=Book,
    builder=BrawlerBuilder(),
    rules={Attack: attack, SetField: set_field},
    round_seconds=6,
    plain_npc="Rowdy",
    example_skill="Grit",
    example_figures="grit 2",
    effect_kinds=(),
    standing_defences=("best",),
    gear_verbs=(),
    templates=templates,
    from_template=from_template,
    sheet=sheet,
    condition=derived(condition),
    damage_between=lambda book, before, after: {"lives": before.lives - after.lives},
    advances=advances,
    write=write,
    read=read,
    suggest=suggest,
    describe=describe,
    roll_initiative=roll_initiative,
    plan=plan,
)
