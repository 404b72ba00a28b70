"""The fields of an NPC that comes from a template: those of its figures that a GM can change."""

from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.gear.units import Units, metres
from rules.core.mechanics.field_kinds import YES_OR_NO, Override, Record
from rules.core.mechanics.fields import Field, FieldTable
from rules.core.requests import whole_number
from rules.core.text.names import Names, fold
from rules.core.text.values import means_none
from rules.errors import Refusal
from rules.maths import round_up
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.rows.gear import MissileWeapon, Weapon
from rules.paraspace.catalogue.rows.npcs import NpcAttack, NpcTemplate
from rules.paraspace.character.model import Creature, ParaSpaceCharacter
from rules.paraspace.gear import belongings

ParaSpaceField = Field[ParaSpaceCharacter, Book]
MOST_POINTS = 100_000
MODIFIER = Override(-100, 100)
_POINTS, _TOU, _AC = Override(1, MOST_POINTS), Override(0, MOST_POINTS), Override(0, 100)
_SPEED = Override(0, 1000)
# A bare number is in the book's centimetres, as in a character file.
_SPEED_UNITS = Units({"cm": 1} | metres(2))
_ATTACKS = Record(Annotated[tuple[NpcAttack, ...], Meta(max_length=10)])


def _creature(character: ParaSpaceCharacter) -> Creature:
    assert character.creature
    return character.creature


def _template(book: Book, character: ParaSpaceCharacter) -> NpcTemplate:
    return book.npcs[_creature(character).template]


def _attacks(book: Book, character: ParaSpaceCharacter) -> tuple[NpcAttack, ...]:
    return _creature(character).attacks or _template(book, character).attacks


def _attacks_by_name(book: Book, character: ParaSpaceCharacter) -> Names[NpcAttack]:
    return Names("attack", ((attack.name, attack) for attack in _attacks(book, character)))


def _with_figures(character: ParaSpaceCharacter, **changes: Any) -> ParaSpaceCharacter:
    return replace(character, creature=replace(_creature(character), **changes))


def _set_attack_figure(
    figure: str, attack_name: str, book: Book, character: ParaSpaceCharacter, value: str
) -> ParaSpaceCharacter:
    """The hit, parry or damage of the named attack, or with no name of the first."""
    attacks = _attacks(book, character)
    attack = _attacks_by_name(book, character).find(attack_name) if attack_name else attacks[0]
    if figure == "damage" and whole_number(value) is None:
        raise Refusal("Damage is not rolled here. Give the figure for SA 1-5, such as damage 20.")
    if figure == "parry" and means_none(value):
        number = None
    else:
        number = (_POINTS if figure == "damage" else MODIFIER).parse(book, figure.title(), value)
    new = replace(attack, **{figure: number})
    return _with_figures(character, attacks=tuple(new if old is attack else old for old in attacks))


def _set_attack(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """A number is the first attack's hit. A name puts that attack first."""
    if whole_number(value) is not None:
        return _set_attack_figure("hit", "", book, character, value)
    first = _attacks_by_name(book, character).find(value)
    others = (attack for attack in _attacks(book, character) if attack is not first)
    return _with_figures(character, attacks=(first, *others))


def _set_weapon(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """One of their attacks, or a weapon from the book, which takes their own weapon's figures."""
    if whole_number(value) is not None or _attacks_by_name(book, character).get(value):
        return _set_attack(book, character, value)
    row, attacks = named_weapon(book, value), _attacks(book, character)
    old = next((attack for attack in attacks if attack.parry is not None), attacks[0])
    new = replace(old, name=row.spoken, shoots=isinstance(row, MissileWeapon))
    others = (attack for attack in attacks if attack is not old and attack.name != new.name)
    if row.name not in character.belongings.items:
        # So that it is among the spoils.
        character = belongings.gain(character, row.name, 1)
    return _with_figures(character, attacks=(new, *others))


def named_weapon(book: Book, typed: str) -> Weapon:
    if (row := book.missile_weapons.get(typed) or book.melee_weapons.get(typed)) is None:
        raise Refusal(
            f"There is no weapon called “{typed}”. Give its whole name, such as Long Bow or "
            "Dagger. /lookup lists them as you type."
        )
    return row


def _set_hp(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    return _with_figures(character, bracket=round_up(_POINTS.parse(book, "HP", value), 6))


def _set_kdv(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """A number, or the name of one of the template's builds."""
    if whole_number(value) is not None:
        return _with_figures(character, kdv=_POINTS.parse(book, "KDV", value))
    builds = Names("build", ((build.name, build) for build in _template(book, character).builds))
    return _with_figures(character, kdv=builds.find(value).kdv)


def _set_armour(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """A TOU, or the name of one of the template's armours."""
    if whole_number(value) is not None:
        return _with_figures(character, tou=_TOU.parse(book, "TOU", value))
    if means_none(value):
        return _with_figures(character, tou=0)
    armours = _template(book, character).armours
    worn = Names("armour", ((armour.name, armour) for armour in armours)).find(value)
    return _with_figures(character, tou=worn.tou, ac=worn.ac)


def _set_ac(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    """A C after the number marks complete armour."""
    ac = _AC.parse(book, "AC", value.rstrip("cC"))
    return _with_figures(character, ac=ac, complete=value.lower().endswith("c"))


def _set_speed(book: Book, character: ParaSpaceCharacter, value: str) -> ParaSpaceCharacter:
    cm = _SPEED.parse(book, "Speed", _SPEED_UNITS.stored("speed", value))
    return _with_figures(character, speed=cm)


def _attack_names(book: Book, character: ParaSpaceCharacter) -> list[str]:
    return [attack.name for attack in _attacks(book, character)]


def _build_names(book: Book, character: ParaSpaceCharacter) -> list[str]:
    return [build.name for build in _template(book, character).builds]


def _armour_names(book: Book, character: ParaSpaceCharacter) -> list[str]:
    return [*(armour.name for armour in _template(book, character).armours), "none"]


def _figure(name: str, kind: Override, stored: str, **more: Any) -> ParaSpaceField:
    return Field(name, kind, stored=f"creature.{stored}", key=f"figures.{stored}", **more)


_ATTACK_FIGURES: FieldTable[ParaSpaceCharacter, Book] = FieldTable(
    Field("hit", aliases=("strike",), change=partial(_set_attack_figure, "hit", "")),
    Field("parry", aliases=("par",), change=partial(_set_attack_figure, "parry", "")),
    Field("damage", aliases=("dmg",), change=partial(_set_attack_figure, "damage", "")),
)
CREATURE_ROWS: tuple[ParaSpaceField, ...] = (
    _figure("init", MODIFIER, "initiative", aliases=("initiative",)),
    _figure("dodge", MODIFIER, "dodge", aliases=("dge",)),
    *_ATTACK_FIGURES.rows,
    Field("attack", change=_set_attack, choices=_attack_names),
    Field("weapon", change=_set_weapon, choices=_attack_names),
    Field("hp", aliases=("health",), change=_set_hp),
    _figure("bracket", _POINTS, "bracket"),
    _figure("KDV", _POINTS, "kdv", aliases=("build",), change=_set_kdv, choices=_build_names),
    Field("armour", aliases=("armor",), change=_set_armour, choices=_armour_names),
    _figure("TOU", _TOU, "tou"),
    _figure("AC", _AC, "ac", change=_set_ac),
    _figure("MR", MODIFIER, "mr", aliases=("magic resistance",)),
    _figure("speed", _SPEED, "speed", aliases=("spd", "move"), change=_set_speed),
    Field.in_file("figures.complete", YES_OR_NO, "creature.complete"),
    Field.in_file("figures.attacks", _ATTACKS, "creature.attacks"),
)


def named_attack_field(
    book: Book, character: ParaSpaceCharacter, typed: str
) -> ParaSpaceField | None:
    """The field that text such as `bite hit` names, if it does."""
    name, _, last = fold(typed).rpartition(" ")
    figure = _ATTACK_FIGURES.get(last)
    if not (figure and _attacks_by_name(book, character).get(name)):
        return None
    return Field(typed, change=partial(_set_attack_figure, figure.name, name))
