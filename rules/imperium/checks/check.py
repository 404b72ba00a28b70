"""`/check`: D100 at or under a skill, an attribute or a natural ability."""

from dataclasses import dataclass

from rules.core.combat.turns import can_act, condition
from rules.core.events.kinds import Attempt, results_of
from rules.core.mechanics.modifiers import effect_terms
from rules.core.requests import Check
from rules.core.text.names import listed
from rules.core.text.render import Text, joined, rolled, secret_if, verdict
from rules.errors import Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import ModifierTable
from rules.imperium.catalogue.rows.skills import Skill
from rules.imperium.catalogue.rows.species import NaturalAbility
from rules.imperium.catalogue.rows.values import ATTRIBUTES, Attribute
from rules.imperium.character import skills
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.stats import current_score
from rules.imperium.checks.modifiers import (
    AGAINST_WORDS,
    effect_modifiers,
    modifier_terms,
    natural_ability_terms,
    physical_modifiers,
    read_modifiers,
)
from rules.imperium.checks.roll import Roll, Terms, percentile, roll_dice, sum_terms
from rules.imperium.gear.inventory import equipment
from rules.imperium.gear.supplies import works
from rules.imperium.health import injury
from rules.imperium.health.armour import layers
from rules.maths import half_up


@dataclass(frozen=True, slots=True)
class Trait:
    """What a check is rolled against: an attribute, a skill or a natural ability."""

    name: str
    label: str
    value: int
    attribute: Attribute | None = None
    skill: Skill | None = None
    # The natural ability whose modifiers and mishaps apply, even when a skill is rolled for it.
    ability: NaturalAbility | None = None

    @property
    def tables(self) -> tuple[ModifierTable, ...]:
        if self.attribute in ("Agl", "Dex"):
            return ("agl_dex", "skill")
        own = (self.ability.table,) if self.ability and self.ability.table else ()
        return (*own, "skill", "agl_dex")


def find_trait(book: Book, character: ImperiumCharacter, typed: str) -> Trait:
    found = book.traits.get(typed)
    if found is None and any(mark in typed for mark in ":("):
        return skill_trait(book, character, skills.read_key(book, typed))
    found = found or _best_match(book, character, typed)
    if isinstance(found, Skill):
        return skill_trait(book, character, _speciality(book, character, found))
    if not isinstance(found, NaturalAbility):
        return Trait(found, found, current_score(book, character, found), attribute=found)
    if (value := skills.abilities(book, character).get(found.name)) is not None:
        return Trait(found.name, found.name, value, ability=found)
    if found.replaces is None:
        raise Refusal(f"{character.name} does not have the natural ability {found.name}.")
    return skill_trait(book, character, book.skills[found.replaces].name)


def _best_match(
    book: Book, character: ImperiumCharacter, typed: str
) -> Attribute | Skill | NaturalAbility:
    """Of several that part of a name fits, the only one that they have, if there is one."""
    fitting = [trait for _, trait in book.traits.matches(typed)]
    if len(fitting) > 1:
        theirs = {*skills.abilities(book, character)}
        theirs |= {skills.row_of(book, key).name for key in skills.known(book, character)}
        own = [trait for trait in fitting if isinstance(trait, str) or trait.name in theirs]
        if len(own) == 1:
            return own[0]
    return book.traits.find(typed)


def _speciality(book: Book, character: ImperiumCharacter, skill: Skill) -> str:
    if not skill.specialised:
        return skill.name
    own = [
        key for key in character.skills if key.startswith(skill.name + skills.SPECIALITY_SEPARATOR)
    ]
    if len(own) > 1:
        raise Refusal(f"Which one: {listed(own)}?")
    return own[0] if own else skill.name


def skill_trait(book: Book, character: ImperiumCharacter, key: str) -> Trait:
    skill = skills.row_of(book, key)
    stand_ins = book.abilities_replacing(skill.name)
    if stand_ins:
        natural = skills.abilities(book, character)
        if own := [ability for ability in stand_ins if ability.name in natural]:
            best = max(own, key=lambda ability: natural[ability.name])
            return Trait(best.name, best.name, natural[best.name], skill=skill, ability=best)
    label, value, _ = skills.full_value(book, character, key)
    if skill.adds_to and skills.training(book, character, key) is not None:
        # An add-on is rolled on top of the skill that it extends, if they have that one.
        main = book.skills[skill.adds_to[0]].name
        if skills.training(book, character, main) is not None:
            extra = (skill,) if skill.only_when_named else ()
            label, value = f"with {main}", skills.full_value(book, character, main, *extra)[1]
    return Trait(key, label, value, skill=skill, ability=stand_ins[0] if stand_ins else None)


def combinable_with(book: Book, trait: Trait) -> list[str]:
    """What `using` can name for a trait: whatever it is averaged with, and optional add-ons."""
    if trait.skill is None:
        return [skill.name for skill in book.skills if trait.attribute in skill.averaged_with]
    name = trait.skill.name
    add_ons = [row.name for row in book.skills if row.only_when_named and name in row.adds_to]
    return [*trait.skill.averaged_with, *add_ons]


def _combined(scene: GameScene, character: ImperiumCharacter, trait: Trait, using: str) -> Trait:
    """The trait with `using` applied, as an add-on skill or as an average of the two."""
    other = find_trait(scene.book, character, using)
    if trait.skill and other.skill and trait.skill.name in other.skill.adds_to:
        extra = (other.skill,) if other.skill.only_when_named else ()
        label, value, _ = skills.full_value(scene.book, character, trait.skill.name, *extra)
    else:
        allowed = combinable_with(scene.book, trait)
        if (
            other.skill.name if other.skill else other.name
        ) not in allowed and not scene.gm_set_terms:
            choice = f"Use {listed(allowed)}, or ask" if allowed else "Ask"
            raise Refusal(
                f"{trait.name} is not averaged with {other.name}. {choice} the GM to roll."
            )
        label = f"averaged from {trait.value} and {other.value}"
        value = half_up(trait.value + other.value, 2)
    name = f"{trait.name} with {other.name}"
    return Trait(name, label, value, trait.attribute, trait.skill, trait.ability)


def check_terms(
    book: Book, character: ImperiumCharacter, trait: Trait, modifier: str = ""
) -> Terms:
    named = read_modifiers(book, character, modifier, trait.tables, AGAINST_WORDS)
    if trait.attribute in ("Agl", "Dex"):
        rows = physical_modifiers(book, character)
    else:
        # Bad footing and the like apply only to Agl and Dex, unless they are typed.
        lasting = effect_modifiers(book, character)
        rows = {name: 1 for name in lasting if "agl_dex" not in book.modifiers[name].points}
    if trait.ability:
        hampers = (name for layer in layers(book, character) for name in layer.row.hampers)
        rows |= {book.modifiers[name].name: 1 for name in hampers}
    terms = [
        (trait.label, trait.value),
        *modifier_terms(book, character, rows | named.rows, trait.tables),
    ]
    if trait.skill:
        aids = [
            (row.name, row.skill_bonus[trait.skill.name])
            for _, item, row in equipment(book, character)
            if trait.skill.name in row.skill_bonus and works(row, item)
        ]
        terms += sorted(aids, key=lambda aid: aid[1])[-1:]
    for word in sorted(named.words):
        terms += natural_ability_terms(book, character, word)
    return [*terms, *effect_terms(character.effects, "checks"), ("", named.number)]


def roll_check(
    scene: GameScene,
    character: ImperiumCharacter,
    name: str,
    terms: Terms,
    *,
    on: ImperiumCharacter | None = None,
) -> Roll:
    """Roll, and say Success or Failure with the margin and the chance. `on` is any patient."""
    target, parts = sum_terms(terms)
    roll = Roll(scene.die(character, "check", 100), target)
    natural = roll.success != (roll.face <= target)
    margin = f"on a natural {roll.face:02}" if natural else max(target, 1) - roll.face
    deed = Text("{} on {}", name, on) if on else name
    line = Text("{}, {}: {}", character, deed, verdict(roll.success, margin, secret=character.npc))
    scene.record(Attempt("checked", character, None, name, line, reached=results_of(roll.success)))
    needed = (
        f"Needs {target} or less" if target > 0 else f"Needs a natural 01, as {target} is too low"
    )
    needs = joined([needed, "" if parts == name else parts])
    scene.detail("{}", joined([secret_if(character.npc, needs), rolled("D100", roll.face)]))
    return roll


def check_figures(book: Book, character: ImperiumCharacter, request: Check) -> tuple[str, object]:
    """What is rolled, then whatever it is combined with and the sum of its own terms."""
    trait = find_trait(book, character, request.skill)
    using = find_trait(book, character, request.using).name if request.using else ""
    terms = check_terms(book, character, trait, request.modifier)
    return trait.name, (using, sum(amount for _, amount in terms))


def check(scene: GameScene, request: Check) -> None:
    character = scene[request.who]
    if request.target:
        raise Refusal(
            "The Imperium has no target numbers: you roll at or under your own figure. "
            "Put the difficulty in modifier, such as -20 or Lack of Tools."
        )
    if request.targets:
        raise Refusal("The Imperium has no opposed checks. Have each side make its own /check.")
    if condition(scene, character).dead:
        raise Refusal(f"{character.name} is dead.")
    trait = find_trait(scene.book, character, request.skill)
    if not (scene.by_gm or trait.attribute == "Con" or can_act(scene, character)):
        state = condition(scene, character).words
        raise Refusal(f"{character.name} can roll only Con, unless the GM rolls for them: {state}.")
    if request.using:
        trait = _combined(scene, character, trait, request.using)
    terms = check_terms(scene.book, character, trait, request.modifier)
    if roll_check(scene, character, trait.name, terms).success or trait.ability is None:
        return
    if (
        trait.ability.second_chance
        and not percentile(scene, character, "Holding on", terms).success
    ):
        scene.say("{} falls.", character)
        scene.upkeep(character, "-# The GM gives the height with /damage type:fall.")
    elif trait.ability.failure_damage:
        points = roll_dice(scene, character, "Damage", trait.ability.failure_damage)
        injury.take_and_report(scene, character, points, None, "damage")


def checkable_names(book: Book, character: ImperiumCharacter) -> list[str]:
    return [*ATTRIBUTES, *skills.abilities(book, character), *skills.known(book, character)]
