"""A second import of a `.gcs` file, over a character who has been played since the first."""

from msgspec.structs import replace

from rules.core.game import Imported
from rules.core.text.names import listed
from rules.gurps.advancement.costs import SCORES
from rules.gurps.catalogue.book import Book
from rules.gurps.character.entries import MOST_LISTED, Named, find_entry
from rules.gurps.character.gcs.document import require_at_most
from rules.gurps.character.gcs.gear import merge_gear
from rules.gurps.character.model import Build, GurpsCharacter, LastGcsFile
from rules.gurps.character.stats import stats_of
from rules.gurps.health.wounds import with_build


def merge_gcs(book: Book, old: GurpsCharacter, new: GurpsCharacter) -> Imported[GurpsCharacter]:
    """The character on the new sheet, keeping from `old` what happened in play."""
    build, overruled = merge_gear(book, old.build, new.build)
    character = with_build(replace(old, name=new.name), book, _merged(old.build, build))
    was, now, filed = (_figures(book, each.build) for each in (old, character, new))
    changed = [f"{name} {was[name]:g} → {n:g}" for name, n in now.items() if was.get(name, n) != n]
    kept = [
        f"{name} {now[name]:g}" for name in ("DR", "WT", "PR", "PD") if now[name] != filed[name]
    ]
    had, has = _entries(old.build), _entries(character.build)
    notes = {
        "Changes": changed,
        "New": [name for name in has if name not in had],
        "Gone, as the file lacks them": [name for name in had if name not in has],
        "Kept from play": kept,
        "Left as in play, so use /gear add or /gear drop if the file is right": overruled,
    }
    return Imported(
        character, [f"{why}: {listed(what, 'and')}." for why, what in notes.items() if what]
    )


def _figures(book: Book, build: Build) -> dict[str, float]:
    stats = stats_of(book, build)
    scores = {score.name: score.level(book, build) for score in SCORES}
    defences = {
        "WT": stats.wt,
        "PR": stats.pr,
        "PD": stats.pd,
        "DR": stats.dr(),
        "Dodge": stats.dodge,
    }
    return {**scores, **defences, **build.traits, **stats.skills, **stats.powers}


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
