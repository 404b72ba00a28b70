"""The table of a GURPS character's fields, and `/character set`, which also gives an
improvised NPC its figures."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from rules.core.character.effects import DAY
from rules.core.mechanics.field_kinds import YES_OR_NO, Number, Parsed, Record
from rules.core.mechanics.fields import Edit, Field, FieldTable
from rules.core.requests import SetField, whole_number
from rules.core.text.names import Names, fold
from rules.core.text.render import Text
from rules.core.text.values import NO, YES, require_yes_or_no
from rules.errors import Refusal
from rules.gurps.advancement.costs import SCORE_ALIASES, SCORES, ScorePurchase
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE, MOST_SIZE
from rules.gurps.character import build_fields as setters
from rules.gurps.character.build_fields import ATTACK, BuildSetter
from rules.gurps.character.model import (
    LOADS,
    MOST_ENCUMBRANCE,
    WAKING_SECONDS,
    Build,
    GameScene,
    GurpsCharacter,
)
from rules.gurps.character.parsing import WEAPON_EXAMPLE, parse_number
from rules.gurps.character.pinning import keep_pinned, set_npc_weapon
from rules.gurps.character.stats import Stats, stats_of
from rules.gurps.combat.defence import set_retreat
from rules.gurps.health.crippling import mended_if_unwounded
from rules.gurps.health.damage_dice import require_dice
from rules.gurps.health.healing import RECOVERY_SECONDS
from rules.gurps.health.hindrances import freed, let_go
from rules.gurps.health.wounds import condition, with_build
from rules.gurps.powers.resistance import set_boost

GurpsField = Field[GurpsCharacter, Book]
# The limit on stored offsets, which may have to cancel both a level and a bonus.
MOST_OFFSET = 10 * MOST_SCORE
_OFFSET, _COUNT = Number(-MOST_OFFSET, MOST_OFFSET), Number(0, MOST_OFFSET)
_PINNED = Record(
    Annotated[dict[str, Annotated[int, Meta(ge=0, le=MOST_OFFSET)]], Meta(max_length=600)]
)
_LIST_FIELDS = ("Skill", "Power", "Weapon", "Armour", "Trait", "Self-control")
# These are also actions, whose rules make the change and tell of it.
_STANDING_CHOICES = {"Retreat": set_retreat, "Boost": set_boost}
_UNKNOWN = (
    "Set ST, DX, IQ, HT, Will, Per, FP, speed, Quintessence, WT, PR, PD, DR, dodge, parry, block, "
    "attack, damage, wounds, QP, encumbrance, notes, or a skill or house trait by name. Add "
    "something new with the field skill, power, weapon, armour or trait, as in: "
    "skill Climbing 13."
)


def _build_field(name: str, setter: BuildSetter, **more: Any) -> GurpsField:
    def change(book: Book, character: GurpsCharacter, value: str) -> Edit[GurpsCharacter]:
        if character.npc and name == "Weapon":
            build, words = set_npc_weapon(book, character.build, value)
        else:
            build, words = setter(book, character.build, value)
            if character.npc:
                build = keep_pinned(book, build, name, value, FIELDS.settable)
        return Edit(with_build(character, book, build), words)

    return Field(name, change=change, **more)


def _score_field(score: ScorePurchase) -> GurpsField:
    aliases = [alias for alias, name in SCORE_ALIASES.items() if name == score.name]
    if score.name == "Basic Speed":
        aliases += ["Init", "Initiative"]
    return _build_field(score.name, partial(setters.set_score, score), aliases=tuple(aliases))


def _derived_field(name: str, *aliases: str) -> GurpsField:
    """A file holds the bonus that makes the figure come out as typed."""
    return _build_field(
        name,
        partial(setters.set_derived, name),
        kind=_OFFSET,
        aliases=aliases,
        stored=f"build.bonuses.{name}",
        key=f"bonuses.{name}",
    )


def _basic_damage_field(name: str) -> GurpsField:
    key = name.lower()

    def dice(book: Book, character: GurpsCharacter) -> Any:
        return getattr(character.build, key) and getattr(stats_of(book, character.build), key).roll

    return _build_field(
        name,
        partial(setters.set_basic_damage, name),
        kind=Parsed(require_dice),
        stored=f"build.{key}",
        key=key,
        get=dice,
    )


def _state_field(
    name: str, setter: Callable[[Stats, GurpsCharacter, str], GurpsCharacter], **more: Any
) -> GurpsField:
    def change(book: Book, character: GurpsCharacter, value: str) -> Edit[GurpsCharacter]:
        character = setter(stats_of(book, character.build), character, value)
        now = condition(book, character)
        return Edit(character, f"{now.words} ({now.figures})")

    return Field(name, change=change, **more)


def _set_wounds(stats: Stats, character: GurpsCharacter, value: str) -> GurpsCharacter:
    wounds = parse_number(value, "Wounds", 0, stats.wt)
    out = 0 if wounds < character.wounds or wounds == stats.wt else character.unconscious
    changed = replace(character, wounds=wounds, dead=wounds == stats.wt, unconscious=out)
    return mended_if_unwounded(freed(changed) if changed.dead else changed)


def _set_injury(stats: Stats, character: GurpsCharacter, value: str) -> GurpsCharacter:
    return replace(character, carried_injury=parse_number(value, "Carried injury", 0, stats.pr - 1))


def _injury(book: Book, character: GurpsCharacter) -> int:
    # Homebrew may have lowered PR since the injury was taken.
    return min(character.carried_injury, stats_of(book, character.build).pr - 1)


def _set_qp(stats: Stats, character: GurpsCharacter, value: str) -> GurpsCharacter:
    return replace(character, qp_spent=stats.qp - parse_number(value, "QP left", 0, stats.qp))


def _set_fp(stats: Stats, character: GurpsCharacter, value: str) -> GurpsCharacter:
    return replace(character, fp_lost=stats.fp - parse_number(value, "FP left", 0, stats.fp))


def _set_unconscious(stats: Stats, character: GurpsCharacter, value: str) -> GurpsCharacter:
    return replace(character, unconscious=WAKING_SECONDS * require_yes_or_no(value))


FIELDS: FieldTable[GurpsCharacter, Book] = FieldTable(
    *map(_score_field, SCORES),
    _derived_field("WT", "Wound Threshold"),
    _derived_field("PR", "Physical Resilience"),
    _derived_field("PD", "Physical Defence"),
    _derived_field("Dodge"),
    _derived_field("Parry"),
    _derived_field("Block"),
    _build_field(
        "DR",
        setters.set_dr,
        kind=_OFFSET,
        aliases=("Damage Resistance",),
        stored="build.dr",
        key="DR",
    ),
    _build_field(ATTACK, setters.set_attack, aliases=("To hit",)),
    _build_field(
        "Damage", setters.set_damage, aliases=("Dmg",), choices=("2d+1 cut", "3d pi bullet")
    ),
    _build_field("Skill", setters.set_skill, choices=("Climbing 13 DX/A",)),
    _build_field(
        "Power",
        setters.set_power,
        aliases=("Spell",),
        choices=("Flame Jet 13 IQ/H, 2 QP, 1d burn",),
    ),
    _build_field(
        "Weapon",
        setters.set_weapon,
        choices=(
            WEAPON_EXAMPLE,
            "Rifle, Firearms, 5d pi, Acc 4, range 500/3000, RoF 3, shots 20(3), Rcl 2",
        ),
    ),
    _build_field("Armour", setters.set_armour, aliases=("Armor",), choices=("Mail, DR 4",)),
    _build_field("Trait", setters.set_trait),
    _state_field("Wounds", _set_wounds, kind=_COUNT, stored="wounds", key="state.wounds"),
    _state_field(
        "Injury",
        _set_injury,
        kind=_COUNT,
        aliases=("Carried injury",),
        stored="carried_injury",
        key="state.carried injury",
        get=_injury,
    ),
    _state_field("QP", _set_qp, kind=_COUNT, stored="qp_spent", key="state.QP spent"),
    _state_field("Current FP", _set_fp, kind=_COUNT, stored="fp_lost", key="state.FP lost"),
    _state_field(
        "Unconscious",
        _set_unconscious,
        kind=Number(0, WAKING_SECONDS),
        stored="unconscious",
        key="state.seconds unconscious",
        choices=(YES, NO),
    ),
    _build_field(
        "Encumbrance",
        setters.set_encumbrance,
        kind=Number(0, MOST_ENCUMBRANCE),
        aliases=("Load",),
        stored="build.encumbrance",
        key="encumbrance",
        set_by="owner",
        choices=LOADS,
    ),
    Field("Retreat", YES_OR_NO, stored="retreats", key="state.retreats", set_by="owner"),
    Field("Boost", Number(0, MOST_SCORE), stored="boost", key="state.boost", set_by="owner"),
    _build_field("WT bonus", partial(setters.set_bonus, "WT")),
    _build_field("PR bonus", partial(setters.set_bonus, "PR")),
    _basic_damage_field("Thrust"),
    _basic_damage_field("Swing"),
    _build_field(
        "Size Modifier",
        setters.set_size,
        kind=Number(-MOST_SIZE, MOST_SIZE),
        aliases=("SM", "Size"),
        stored="build.size",
        key="size",
    ),
    _build_field("Self-control", setters.set_self_control, choices=("Greed 12",)),
    Field.in_file("state.seconds rested", Number(0, DAY), "rested"),
    Field.in_file("state.seconds recovering", Number(0, RECOVERY_SECONDS), "recovering"),
    Field.in_file("state.carried healing", _COUNT, "carried_healing"),
    Field.in_file("state.dead", YES_OR_NO, "dead"),
    Field.in_file("state.had first aid", YES_OR_NO, "had_first_aid"),
    Field.in_file("pinned", _PINNED, "build.pinned"),
)


def field_names(book: Book, build: Build) -> Names[str]:
    """The table's, and every trait, skill and power that can be set by its own name."""
    own = [entry.name for entry in (*build.skills, *build.powers)]
    rows = [row.name for row in (*book.traits, *book.skills, *book.powers)]
    every: dict[str, str] = {}
    for name in (*FIELDS.settable, *own, *rows):
        every.setdefault(fold(name), name)
    return Names("field", [*((name, name) for name in every.values()), *FIELDS.aliases.items()])


def _name_and_value(book: Book, build: Build, request: SetField) -> tuple[str, str]:
    """The field that a request means, and its value.

    In `skill Climbing`, Climbing is part of the value.
    """
    known, value = field_names(book, build), request.value.strip()
    if exact := known.get(request.field):
        return exact, value
    # An NPC's figures may name a trait with no level, which splits at its first space.
    if row := book.traits.get(f"{request.field} {value}"):
        return row.name, "1"
    first, _, rest = request.field.strip().partition(" ")
    if rest and (kind := known.get(first)) in (*_LIST_FIELDS, "DR"):
        return str(kind), f"{rest}{', ' if kind == 'Weapon' else ' '}{value}"
    if fold(request.field) in ("hp", "hit points"):
        raise Refusal("These rules use wounds in place of hit points. Try WT 3, PR 3.")
    if len(fold(request.field)) < 3 or not known.matches(request.field):
        raise Refusal(f"There is no field called “{request.field}”. {_UNKNOWN}")
    return known.find(request.field), value


def set_field(scene: GameScene, request: SetField) -> None:
    character = scene[request.who]
    name, value = _name_and_value(scene.book, character.build, request)
    if rule := _STANDING_CHOICES.get(name):
        rule(scene, character, value)
        return
    if whole_number(value) is not None:
        name = {"Skill": ATTACK, "Armour": "DR"}.get(name, name)
    field = FIELDS.settable.get(name) or _build_field(name, partial(setters.set_named, name))
    edit = FIELDS.edit(scene, character, field, value)
    scene.put(character := edit.character)
    words = edit.words or f"{field.title} {value}"
    field.announce(scene, character, Text("{}: {}", character, words))
    if character.dead or character.unconscious:
        let_go(scene, character)
