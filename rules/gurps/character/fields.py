"""`/character set`, which also gives an improvised NPC its figures."""

from msgspec.structs import replace

from rules.core.requests import SetField, whole_number
from rules.core.text.names import Names, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.advancement.costs import SCORE_ALIASES, SCORE_NAMED
from rules.gurps.catalogue.book import Book
from rules.gurps.character.build_fields import ATTACK, set_build_field
from rules.gurps.character.entries import find_entry
from rules.gurps.character.model import WAKING_SECONDS, Build, GameScene, GurpsCharacter
from rules.gurps.character.parsing import parse_number, parse_speed, parse_yes_no, split_ability
from rules.gurps.character.stats import BONUSES, stats_of
from rules.gurps.combat.defence import set_retreat
from rules.gurps.health.wounds import condition, with_build
from rules.gurps.powers.resistance import set_boost

_STATE_FIELDS = ("Wounds", "Injury", "QP", "Current FP", "Unconscious")
_LIST_FIELDS = ("Skill", "Power", "Weapon", "Armour", "Trait")
_PLAYER_FIELDS = ("Encumbrance", "Retreat", "Boost")
_FIELDS = (
    *SCORE_NAMED,
    *BONUSES,
    "DR",
    ATTACK,
    "Damage",
    *_LIST_FIELDS,
    *_STATE_FIELDS,
    *_PLAYER_FIELDS,
    "WT bonus",
    "PR bonus",
    "Thrust",
    "Swing",
)
_ALIASES = SCORE_ALIASES | {
    "Init": "Basic Speed",
    "Initiative": "Basic Speed",
    "Wound Threshold": "WT",
    "Physical Resilience": "PR",
    "Physical Defence": "PD",
    "Damage Resistance": "DR",
    "Armor": "Armour",
    "Dmg": "Damage",
    "To hit": ATTACK,
    "Spell": "Power",
    "Carried injury": "Injury",
    "Load": "Encumbrance",
}
_UNKNOWN = (
    "Set ST, DX, IQ, HT, Will, Per, FP, speed, Quintessence, WT, PR, PD, DR, dodge, parry, block, "
    "attack, damage, wounds, QP, encumbrance, notes, or a skill or trait by name. Add something "
    "new with the field skill, power, weapon, armour or trait, as in: skill Climbing 13."
)


def field_names(book: Book, build: Build) -> Names[str]:
    """Every field that `/character set` accepts for this build, with its aliases."""
    own = [entry.name for entry in (*build.skills, *build.powers)]
    rows = [row.name for row in (*book.traits, *book.skills)]
    every: dict[str, str] = {}
    for name in (*_FIELDS, *own, *rows):
        every.setdefault(fold(name), name)
    aliases = [(alias, every[fold(name)]) for alias, name in _ALIASES.items()]
    return Names("field", [*((name, name) for name in every.values()), *aliases])


def _field(book: Book, build: Build, request: SetField) -> tuple[str, str]:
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
    book, character = scene.book, scene[request.who]
    field, value = _field(book, character.build, request)
    if field in ("Retreat", "Boost"):
        (set_retreat if field == "Retreat" else set_boost)(scene, character, value)
        return
    if field != "Encumbrance":
        scene.require_trust("change a figure")
    if field in _STATE_FIELDS:
        character = _set_state(book, character, field, value)
        now = condition(book, character)
        words = f"{now.words} ({now.figures})"
    else:
        if whole_number(value) is not None:
            field = {"Skill": ATTACK, "Armour": "DR"}.get(field, field)
        build, words = set_build_field(book, character.build, field, value)
        character = with_build(
            character, book, _keep_pinned(book, build, field, value) if character.npc else build
        )
    scene.put(character)
    scene.say("{}", secret_if(character.npc, Text("{}: {}", character, words)))


def _set_state(book: Book, character: GurpsCharacter, field: str, value: str) -> GurpsCharacter:
    stats = stats_of(book, character.build)
    if field == "Wounds":
        wounds = parse_number(value, "Wounds", 0, stats.wt)
        out = 0 if wounds < character.wounds or wounds == stats.wt else character.unconscious
        return replace(character, wounds=wounds, dead=wounds == stats.wt, unconscious=out)
    if field == "Injury":
        return replace(
            character, carried_injury=parse_number(value, "Carried injury", 0, stats.pr - 1)
        )
    if field == "QP":
        return replace(character, qp_spent=stats.qp - parse_number(value, "QP left", 0, stats.qp))
    if field == "Current FP":
        return replace(character, fp_lost=stats.fp - parse_number(value, "FP left", 0, stats.fp))
    return replace(character, unconscious=WAKING_SECONDS * parse_yes_no(value))


def _keep_pinned(book: Book, build: Build, field: str, value: str) -> Build:
    """Remember a figure typed for an NPC, and restore those typed earlier.

    A GM who types `dodge 9, DX 14` means Dodge 9, although raising DX would raise it.
    """
    pinned = dict(build.pinned)
    if field == "Skill":
        field, level, _ = split_ability(value)
        field, value = getattr(find_entry(build.skills, field), "name", ""), str(level)
    pinned.pop(field.removesuffix(" bonus"), None)
    derived = ("Will", "Per", "FP", "Basic Speed", "Basic Move")
    skills = [skill.name for skill in build.skills]
    order = [*derived, *(name for name in skills if name not in _FIELDS), ATTACK, *BONUSES]
    if field == "Basic Speed":
        pinned[field] = int(parse_speed(value) * 4)
    elif field in order and (figure := whole_number(value)) is not None:
        pinned[field] = figure
    if field not in ("Encumbrance", "Weapon"):
        for name in order:
            if name in pinned:
                figure = pinned[name]
                text = f"{figure / 4}" if name == "Basic Speed" else str(figure)
                build = set_build_field(book, build, name, text)[0]
    elif field == "Weapon":
        pinned.pop(ATTACK, None)
    return replace(build, pinned={name: pinned[name] for name in order if name in pinned})
