"""A second import of a `.gcs` file, over a character who has been played since the first."""

from msgspec.structs import replace

from rules.core.game import Imported
from rules.core.text.names import fold, listed
from rules.gurps.advancement.costs import SCORES, Purchase, beyond_limits, known_abilities
from rules.gurps.catalogue.book import Book
from rules.gurps.character.entries import MOST_LISTED, Named, find_entry
from rules.gurps.character.gcs.document import require_at_most
from rules.gurps.character.gcs.gear import gear_counts, merge_gear
from rules.gurps.character.gcs.reader import HOUSE_TRAITS, NOT_READY, SET_LOAD, STALE_DR
from rules.gurps.character.model import Build, CarriedWeapon, GurpsCharacter, LastGcsFile
from rules.gurps.character.sheet import points_words, trait_names
from rules.gurps.character.stats import defensive_figures, stats_of, with_book_figures
from rules.gurps.gear.handing_over import is_same_weapon
from rules.gurps.health.wounds import with_build


def merge_gcs(book: Book, old: GurpsCharacter, new: GurpsCharacter) -> Imported[GurpsCharacter]:
    """The character on the new sheet, keeping from `old` what happened in play."""
    played, put_away = old.build, list[str]()
    if played.saved is None:
        played, put_away = _put_away(book, played, new.build)
    build, overruled = merge_gear(book, played, new.build)
    build = replace(build, weapons=tuple(_with_given_levels(played, w) for w in build.weapons))
    away = (
        next((w for w in new.build.weapons if is_same_weapon(book, w, gone)), gone)
        for gone in played.handed_over
    )
    build = replace(build, handed_over=tuple(_with_given_levels(played, w) for w in away))
    character = with_build(replace(old, name=new.name), book, _merged(old.build, build))
    was, now, filed = (defensive_figures(stats_of(book, c.build)) for c in (old, character, new))
    # An import lists the figures that the file gives, but not these, which follow from them.
    changed = [f"{name} {was[name]:g} → {n:g}" for name, n in now.items() if was[name] != n]
    kept = [
        f"{name} {now[name]:g}" for name in ("DR", "WT", "PR", "PD") if now[name] != filed[name]
    ]
    if old.build.saved is None:
        kept += [name for name in character.build.traits if name not in new.build.traits]
    had, has = _entries(old.build), _entries(character.build)
    notes = {
        "As a result": changed,
        "New": [name for name in has if name not in had],
        "Gone, as the file lacks them": [name for name in had if name not in has],
        "Not refunded, so add to the file any that you bought here": _points_lost(
            old.build, character.build
        ),
        "Kept from play" if old.build.saved else "Kept from before this sheet": kept,
        HOUSE_TRAITS: trait_names(book, character.build),
        "Put away, so that the sheet's DR and defences stand": put_away,
        "Left as in play, so use /gear add or /gear drop if the file is right": overruled,
        NOT_READY: [
            weapon.name
            for weapon in new.build.weapons
            if not weapon.ready
            and (here := find_entry(character.build.weapons, weapon.name))
            and not here.ready
        ],
    }
    outdated = [NOT_READY, HOUSE_TRAITS, *beyond_limits(book, new.build)]
    if now["DR"] > filed["DR"]:
        outdated.append(STALE_DR)
    if character.build.encumbrance:
        outdated.append(SET_LOAD)
    lines = [f"{why}: {listed(what, 'and')}." for why, what in notes.items() if what]
    lines += beyond_limits(book, character.build)
    return Imported(character, lines, outdated=tuple(outdated))


def _points_lost(was: Build, now: Build) -> list[str]:
    """Each score, skill and power that has fewer points in it than under the last sheet."""
    bought: list[Purchase] = [*SCORES, *known_abilities(was)] if was.saved else []
    left = {fold(one.name): one.points for one in (*now.skills, *now.powers)}
    lost = []
    for one in bought:
        kept = one.spent(now) if one in SCORES else left.get(fold(one.name), 0)
        if (points := one.spent(was) - kept) > 0:
            lost.append(f"{one.name} ({points_words(points)})")
    return lost


def _put_away(book: Book, played: Build, sheet: Build) -> tuple[Build, list[str]]:
    """A build from before any sheet, out of the armour and weapons that would add to its own."""
    listed_there = {fold(name) for name in gear_counts(book, sheet)}
    held = {
        weapon.name
        for weapon in played.weapons
        if weapon.ready and not with_book_figures(book, weapon).natural
    }
    names = [*(worn.name for worn in played.armour if worn.on), *sorted(held)]
    weapons = []
    for weapon in played.weapons:
        filed = find_entry(sheet.weapons, weapon.name)
        ready = bool(filed and filed.ready)
        weapons.append(replace(weapon, ready=ready) if weapon.name in held else weapon)
    armour = tuple(replace(worn, on=False) for worn in played.armour)
    build = replace(played, weapons=tuple(weapons), armour=armour)
    return build, [name for name in names if fold(name) not in listed_there]


def _with_given_levels(played: Build, weapon: CarriedWeapon) -> CarriedWeapon:
    """A level that a GM gave to an attack stands for as long as the sheet saves none."""
    old = find_entry((*played.weapons, *played.handed_over), weapon.name)
    given = {use.mode: use for use in (old.uses if old else ()) if not use.needs_level}
    uses = [
        replace(use, skill=was.skill, untrained=was.untrained, bonus=was.bonus, needs_level=False)
        if use.needs_level and (was := given.get(use.mode))
        else use
        for use in weapon.uses
    ]
    return replace(weapon, uses=tuple(uses))


def _entries(build: Build) -> dict[str, None]:
    entries: list[Named] = [*build.skills, *build.powers, *build.weapons, *build.armour]
    return dict.fromkeys([*build.traits, *(entry.name for entry in entries), *build.items])


def _merged(was: Build, build: Build) -> Build:
    """The sheet's build, keeping a trait or DR changed in play until the sheet's own changes."""
    before = was.saved or LastGcsFile(dr=-1)
    traits = dict(build.traits)
    for name in dict.fromkeys([*was.traits, *before.traits]):
        if build.traits.get(name, 0) == before.traits.get(name, 0):
            traits[name] = was.traits.get(name, 0)
    learnt = [
        power
        for power in was.powers
        if power.name not in before.powers and not find_entry(build.powers, power.name)
    ]
    require_at_most(len(build.powers) + len(learnt), MOST_LISTED, "powers")
    house = {name: was.bonuses[name] for name in ("WT", "PR", "PD") if name in was.bonuses}
    return replace(
        build,
        quintessence=was.quintessence,
        extra_qp=was.extra_qp,
        encumbrance=was.encumbrance,
        traits={name: level for name, level in traits.items() if level},
        powers=(*build.powers, *learnt),
        bonuses=build.bonuses | house,
        dr=was.dr if build.dr == before.dr else build.dr,
    )
