"""`/character set`, which also gives an improvised NPC its figures."""

from msgspec.structs import replace

from rules.core.requests import SetField, whole_number
from rules.core.text.names import Names, fold
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps import typed
from rules.gurps.actions import set_boost, set_retreat, switch
from rules.gurps.book import Book
from rules.gurps.figures import BONUSES, figures
from rules.gurps.hero import (
    WAKING_SECONDS,
    Build,
    Hero,
    Table,
    named,
)
from rules.gurps.points import SCORE_ALIASES, SCORE_NAMED
from rules.gurps.setters import ATTACK, set_build
from rules.gurps.wounds import condition, fitted

_STATE = ("Wounds", "Injury", "QP", "Current FP", "Unconscious")
_LISTS = ("Skill", "Power", "Weapon", "Armour", "Trait")
_FREE = ("Encumbrance", "Retreat", "Boost")
_FIELDS = (
    *SCORE_NAMED,
    *BONUSES,
    "DR",
    ATTACK,
    "Damage",
    *_LISTS,
    *_STATE,
    *_FREE,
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


def fields(book: Book, build: Build) -> Names[str]:
    own = [entry.name for entry in (*build.skills, *build.powers)]
    rows = [row.name for row in (*book.traits, *book.skills)]
    every: dict[str, str] = {}
    for name in (*_FIELDS, *own, *rows):
        every.setdefault(fold(name), name)
    aliases = [(alias, every[fold(name)]) for alias, name in _ALIASES.items()]
    return Names("field", [*((name, name) for name in every.values()), *aliases])


def _field(book: Book, build: Build, request: SetField) -> tuple[str, str]:
    """The field, and its value. In `skill Climbing`, the name belongs to the value."""
    known, value = fields(book, build), request.value.strip()
    if exact := known.get(request.field):
        return exact, value
    # An NPC's figures may name a trait with no level, which splits at its first space.
    if row := book.traits.get(f"{request.field} {value}"):
        return row.name, "1"
    first, _, rest = request.field.strip().partition(" ")
    if rest and (kind := known.get(first)) in (*_LISTS, "DR"):
        return str(kind), f"{rest}{', ' if kind == 'Weapon' else ' '}{value}"
    if fold(request.field) in ("hp", "hit points"):
        raise Refusal("These rules use wounds in place of hit points. Try WT 3, PR 3.")
    if len(fold(request.field)) < 3 or not known.matches(request.field):
        raise Refusal(f"There is no field called “{request.field}”. {_UNKNOWN}")
    return known.find(request.field), value


def set_field(scene: Table, request: SetField) -> None:
    book, hero = scene.book, scene[request.who]
    field, value = _field(book, hero.build, request)
    if field in ("Retreat", "Boost"):
        (set_retreat if field == "Retreat" else set_boost)(scene, hero, value)
        return
    if field != "Encumbrance":
        scene.require_trust("change a figure")
    if field in _STATE:
        hero = _set_state(book, hero, field, value)
        now = condition(book, hero)
        words = f"{now.words} ({now.figures})"
    else:
        if whole_number(value) is not None:
            field = {"Skill": ATTACK, "Armour": "DR"}.get(field, field)
        build, words = set_build(book, hero.build, field, value)
        hero = fitted(hero, book, _pin(book, build, field, value) if hero.npc else build)
    scene.put(hero)
    scene.say("{}", secret_if(hero.npc, Text("{}: {}", hero, words)))


def _set_state(book: Book, hero: Hero, field: str, value: str) -> Hero:
    own = figures(book, hero.build)
    if field == "Wounds":
        wounds = typed.number(value, "Wounds", 0, own.wt)
        out = 0 if wounds < hero.wounds or wounds == own.wt else hero.unconscious
        return replace(hero, wounds=wounds, dead=wounds == own.wt, unconscious=out)
    if field == "Injury":
        return replace(hero, carried=typed.number(value, "Carried injury", 0, own.pr - 1))
    if field == "QP":
        return replace(hero, qp_spent=own.qp - typed.number(value, "QP left", 0, own.qp))
    if field == "Current FP":
        return replace(hero, fp_lost=own.fp - typed.number(value, "FP left", 0, own.fp))
    return replace(hero, unconscious=WAKING_SECONDS * switch(value))


def _pin(book: Book, build: Build, field: str, value: str) -> Build:
    """A GM who types `dodge 9, DX 14` means Dodge 9, so typed figures are put back."""
    pinned = dict(build.pinned)
    if field == "Skill":
        field, level, _ = typed.split_trained(value)
        field, value = getattr(named(build.skills, field), "name", ""), str(level)
    pinned.pop(field.removesuffix(" bonus"), None)
    derived = ("Will", "Per", "FP", "Basic Speed", "Basic Move")
    skills = [skill.name for skill in build.skills]
    order = [*derived, *(name for name in skills if name not in _FIELDS), ATTACK, *BONUSES]
    if field == "Basic Speed":
        pinned[field] = int(typed.speed(value) * 4)
    elif field in order and (figure := whole_number(value)) is not None:
        pinned[field] = figure
    if field not in ("Encumbrance", "Weapon"):
        for name in order:
            if name in pinned:
                figure = pinned[name]
                text = f"{figure / 4}" if name == "Basic Speed" else str(figure)
                build = set_build(book, build, name, text)[0]
    elif field == "Weapon":
        pinned.pop(ATTACK, None)
    return replace(build, pinned={name: pinned[name] for name in order if name in pinned})
