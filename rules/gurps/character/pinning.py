"""Keeping an NPC's typed figures. A GM who types `dodge 9, DX 14` means Dodge 9."""

from collections.abc import Container
from functools import partial

from msgspec.structs import replace

from rules.core.requests import whole_number
from rules.gurps.advancement.costs import SCORE_NAMED
from rules.gurps.catalogue.book import Book
from rules.gurps.character.build_fields import (
    ATTACK,
    STAND_IN,
    BuildSetter,
    set_attack,
    set_derived,
    set_named,
    set_score,
    set_weapon,
    typed_weapon,
    weapon_words,
)
from rules.gurps.character.entries import find_entry, with_entry
from rules.gurps.character.model import UNNAMED_WEAPON, Build
from rules.gurps.character.parsing import gives_a_level, parse_speed, split_ability
from rules.gurps.character.stats import BONUSES, Strike, stats_of


def keep_pinned(book: Book, build: Build, field: str, value: str, fields: Container[str]) -> Build:
    """Pin the figure that has just been typed, and put back those that it has moved.

    A skill that is named like one of the `fields` is never pinned.
    """
    pinned, setters = dict(build.pinned), _pinnable(build, fields)
    if field == "Skill":
        field, level, _ = split_ability(value)
        field, value = getattr(find_entry(build.skills, field), "name", ""), str(level)
    pinned.pop(field.removesuffix(" bonus"), None)
    if field == "Basic Speed":
        pinned[field] = int(parse_speed(value) * 4)
    elif field in setters and (figure := whole_number(value)) is not None and figure >= 0:
        pinned[field] = figure
    build = replace(build, pinned={name: pinned[name] for name in setters if name in pinned})
    if field == ATTACK and (main := stats_of(book, build).main_strike):
        build = _with_level_pinned(book, build, main.weapon.name)
    return build if field == "Encumbrance" else _put_back(book, build, setters)


def set_npc_weapon(book: Book, before: Build, value: str) -> tuple[Build, str]:
    """A weapon that is new, or only named, becomes their main one and takes their typed skill."""
    build, words = set_weapon(book, before, value)
    typed = typed_weapon(book, before, value)
    weapon = typed and find_entry(build.weapons, typed.name)
    if not weapon:
        # Putting back a figure that went with the weapon would make up another weapon for it.
        stats = stats_of(book, build)
        lost = [name for name in ("Parry", "Block") if getattr(stats, name.lower()) is None]
        return _put_back(book, _unpinned(build, ATTACK, *lost), _DERIVED), words
    build, has_level = _unpinned(build, _key(weapon.name)), gives_a_level(book, build, value)
    if "," not in value or not (weapon.natural or find_entry(before.weapons, weapon.name)):
        others = (
            other
            for other in build.weapons
            if other is not weapon
            and not (other.name == UNNAMED_WEAPON and other.uses[0].damage == STAND_IN.damage)
        )
        build = replace(build, weapons=(replace(weapon, ready=True), *others))
        is_shield = any(strike.block is not None for strike in _strikes(book, build, weapon.name))
        if ATTACK in build.pinned and (is_shield or not has_level):
            build = _put_back(book, build, {ATTACK: _set_attack_unless_pinned})
            has_level = has_level or not is_shield
    else:
        build = _unpinned(build, ATTACK)
    if has_level:
        build = _with_level_pinned(book, build, weapon.name)
    build = _put_back(book, build, _DERIVED)
    return build, weapon_words(book, build, weapon.name)


def _key(weapon: str) -> str:
    return f"Weapon {weapon}"


def _strikes(book: Book, build: Build, weapon: str) -> list[Strike]:
    return [strike for strike in stats_of(book, build).strikes if strike.weapon.name == weapon]


def _unpinned(build: Build, *names: str) -> Build:
    return replace(build, pinned={n: v for n, v in build.pinned.items() if n not in names})


def _with_level_pinned(book: Book, build: Build, weapon: str) -> Build:
    if weapon == UNNAMED_WEAPON or not (strikes := _strikes(book, build, weapon)):
        return build
    return replace(build, pinned={**build.pinned, _key(weapon): max(strikes[0].level, 0)})


def _set_weapon_level(weapon: str, book: Book, build: Build, value: str) -> tuple[Build, str]:
    """Bring the weapon's first use to this level, and move its others as far."""
    stats, strikes = stats_of(book, build), _strikes(book, build, weapon)
    if strikes and (shift := int(value) - strikes[0].level):
        uses = tuple(stats.use_at(strike.use, strike.level + shift) for strike in strikes)
        changed = replace(strikes[0].weapon, uses=uses)
        build = replace(build, weapons=with_entry(build.weapons, changed))
    return build, ""


def _set_attack_unless_pinned(book: Book, build: Build, value: str) -> tuple[Build, str]:
    main = stats_of(book, build).main_strike
    if main and main.block is None and _key(main.weapon.name) in build.pinned:
        return build, ""
    return set_attack(book, build, value)


_DERIVED: dict[str, BuildSetter] = {name: partial(set_derived, name) for name in BONUSES}


def _pinnable(build: Build, fields: Container[str]) -> dict[str, BuildSetter]:
    """The figures that can be pinned, in an order in which each depends on those before it."""
    scores = ("Will", "Per", "FP", "Basic Speed", "Basic Move")
    skills = [skill.name for skill in build.skills if skill.name not in fields]
    return {
        **{name: partial(set_score, SCORE_NAMED[name]) for name in scores},
        **{name: partial(set_named, name) for name in skills},
        **{_key(w.name): partial(_set_weapon_level, w.name) for w in build.weapons},
        ATTACK: _set_attack_unless_pinned,
        **_DERIVED,
    }


def _put_back(book: Book, build: Build, setters: dict[str, BuildSetter]) -> Build:
    for name, setter in setters.items():
        if (figure := build.pinned.get(name)) is not None:
            build = setter(book, build, str(figure / 4 if name == "Basic Speed" else figure))[0]
    return build
