"""Which powers a character has, and which they could master next."""

from rules.core.text.names import Names, fold, listed
from rules.errors import Refusal
from rules.maths import half_up
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.catalogue.rows.powers import (
    Ability,
    Feat,
    Formula,
    Power,
    Recipe,
    Spell,
    Talent,
)
from rules.paraspace.character.model import MOST_POWERS, ParaSpaceCharacter, Training, with_training
from rules.paraspace.character.stats import stats_of

Castable = Formula | Ability | Feat
# The field of Training, and the section of the book, that holds each.
SECTIONS: dict[type, str] = {Spell: "spells", Talent: "talents", Recipe: "recipes"}

QUICK_CAST = "Quick Cast"


def mastered(book: Book, training: Training) -> list[Formula]:
    return [
        *(book.spells[name] for name in training.spells),
        *(book.talents[name] for name in training.talents),
        *(book.recipes[name] for name in training.recipes),
    ]


def knows(training: Training, row: Formula) -> bool:
    return row.name in getattr(training, SECTIONS[type(row)])


def lower_talents(book: Book, row: Talent) -> list[Talent]:
    path = book.paths[fold(row.path)]
    return [talent for talent in path[: path.index(row)] if not talent.retired]


def with_formula(book: Book, character: ParaSpaceCharacter, row: Formula) -> ParaSpaceCharacter:
    """Add a spell, talent or recipe. A talent brings those below it on its path."""
    section = SECTIONS[type(row)]
    lower = lower_talents(book, row) if isinstance(row, Talent) else []
    names = [*getattr(character.training, section), *(each.name for each in lower), row.name]
    if len(set(names)) > MOST_POWERS:
        raise Refusal(f"A character can know at most {MOST_POWERS} {section}.")
    return with_training(character, **{section: tuple(dict.fromkeys(names))})


def without_formula(book: Book, character: ParaSpaceCharacter, row: Formula) -> ParaSpaceCharacter:
    """Remove a spell, talent or recipe. A talent takes those above it on its path."""
    section, gone = SECTIONS[type(row)], {row.name}
    if isinstance(row, Talent):
        path = book.paths[fold(row.path)]
        gone = {talent.name for talent in path[path.index(row) :]}
    kept = tuple(name for name in getattr(character.training, section) if name not in gone)
    return with_training(character, **{section: kept})


def with_ability(
    character: ParaSpaceCharacter, name: str, base: int | None, *, latent: bool = False
) -> ParaSpaceCharacter:
    """Set a Special Ability's Base Level. With None, it becomes `latent` or is removed."""
    old = character.training
    abilities = {key: level for key, level in old.abilities.items() if key != name}
    dormant = {key: tries for key, tries in old.latent.items() if key != name}
    if base is not None:
        abilities = old.abilities | {name: base}
    elif latent:
        dormant[name] = old.latent.get(name, 0)
    if len(abilities) + len(dormant) > MOST_POWERS:
        raise Refusal(f"A character can have at most {MOST_POWERS} Special Abilities.")
    return with_training(character, abilities=abilities, latent=dormant)


def paths_walked(book: Book, training: Training) -> set[str]:
    return {fold(book.talents[name].path) for name in training.talents}


def most_paths(book: Book, character: ParaSpaceCharacter) -> int:
    return min(character.training.skills.get(Talent.skill, 0), stats_of(book, character).pma)


def why_cannot_master(book: Book, character: ParaSpaceCharacter, row: Formula) -> str:
    """Why they cannot master a spell, talent or recipe now, or "" if they can."""
    training = character.training
    if knows(training, row):
        return f"{character.name} has already mastered {row.name}."
    if row.skill not in training.skills:
        return f"{row.name} needs the {row.skill} skill first."
    if training.quiescent:
        return f"{character.name} is Magically Quiescent, and can master no more magic."
    if isinstance(row, Talent):
        for lower in lower_talents(book, row):
            if lower.name not in training.talents:
                return f"A path is mastered in order, so {lower.name} comes first."
        walked, most = paths_walked(book, training), most_paths(book, character)
        if fold(row.path) not in walked and len(walked) >= most:
            return (
                f"{character.name} can walk no more paths: the limit is the lower of the "
                f"{row.skill} Base Level and PMA, which is {most}."
            )
    return ""


def feat_named(book: Book, character: ParaSpaceCharacter, name: str) -> tuple[Feat, int]:
    """A feat that they can use, and its Special Ability's Base Level."""
    for ability, base in character.training.abilities.items():
        for feat in book.abilities[ability].feats:
            if feat.name == name and feat.holds_at(base):
                return feat, base
    raise Refusal(f"{character.name} no longer has {name}.")


def castable(book: Book, character: ParaSpaceCharacter) -> Names[Castable]:
    rows: list[Castable] = [*mastered(book, character.training)]
    for name, base in character.training.abilities.items():
        ability = book.abilities[name]
        rows += [feat for feat in ability.feats if feat.holds_at(base)]
        rows += [ability] * all(feat.name != name for feat in ability.feats)
    named: list[tuple[str, Castable]] = [(row.name, row) for row in rows]
    named += [(alias, row) for row in rows if isinstance(row, Formula) for alias in row.aliases]
    return Names(f"power of {character.name}'s", named)


def find_castable(
    book: Book, character: ParaSpaceCharacter, typed: str, rank: int | None
) -> Castable:
    """Find a power of theirs. A path's name means its highest talent, or that of `rank`."""
    own = castable(book, character)
    found = [row for _, row in own.matches(typed)] if fold(typed) else []
    talents = [row for row in found if isinstance(row, Talent)]
    # A spell can share a path's name, but only a talent has a rank.
    means_talent = rank is not None or len(talents) == len(found)
    if means_talent and len({row.path for row in talents}) == 1:
        path = [row for row in book.paths[fold(talents[0].path)] if knows(character.training, row)]
        if rank is None:
            # "Acute" is a talent's own name, though it matches "Upper Acute" too.
            named = [t for t in talents if fold(typed).endswith(fold(t.name.rpartition(":")[2]))]
            return max(named or talents, key=path.index)
        if not 1 <= rank <= len(path):
            raise Refusal(f"The amount picks a talent on that path, from 1 to {len(path)}.")
        return path[rank - 1]
    if found and rank is not None:
        raise Refusal("That power does not vary. Leave out the amount.")
    if not found and fold(typed) and (rows := book.powers.matches(typed)):
        raise Refusal(_lacking(character, typed, rows))
    if not own.search(""):
        raise Refusal(f"{character.name} has no spells, talents, recipes or Special Abilities.")
    return own.find(typed)


def _lacking(
    character: ParaSpaceCharacter, typed: str, rows: list[tuple[str, Formula | Ability]]
) -> str:
    training = character.training
    theirs = [
        pair
        for pair in rows
        if pair[1].name in training.latent or pair[1].name in training.abilities
    ]
    rows = theirs or rows
    name, row = rows[0]
    if len(rows) > 1 or not isinstance(row, Ability):
        names = listed(name for name, _ in rows) if len(rows) < 4 else f"“{typed}”"
        return f"{character.name} has not mastered {names}. See /xp options."
    if row.name in training.latent:
        return f"{row.name} is still latent. Manifest it with /xp attempt."
    if row.name not in training.abilities:
        return f"{character.name} does not have {row.name}."
    if feat := next((feat for feat in row.feats if feat.name == name), None):
        return f"{name} needs {row.name} at Base {feat.level}."
    return f"{name} works by itself, as part of {row.name}."


def casting_actions(book: Book, character: ParaSpaceCharacter, row: Power) -> int:
    quick = stats_of(book, character).level_in(QUICK_CAST) if isinstance(row, Spell) else None
    return max(row.actions - (half_up(quick[1], 5) if quick else 0), 1)


def uses_left(character: ParaSpaceCharacter, feat: Feat, base: int) -> int | None:
    if not seconds_in(feat.per):
        return None
    return max(base - feat.fewer - sum(use.name == feat.name for use in character.magic.used), 0)
