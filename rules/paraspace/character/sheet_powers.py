"""The character sheet's sections for magic and Special Abilities."""

from rules.core.character.effects import duration_words, modifier_words
from rules.core.text.pages import Section
from rules.core.text.render import Arg, Text, joined, plural
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.distances import in_metres
from rules.paraspace.catalogue.rows.powers import Ability, Feat, Recipe, Spell, Talent
from rules.paraspace.character.effect_modifiers import ability_bonuses
from rules.paraspace.character.left_out import left_out
from rules.paraspace.character.model import ParaSpaceCharacter
from rules.paraspace.character.stats import stats_of
from rules.paraspace.powers import known


def power_cost(book: Book, character: ParaSpaceCharacter, row: known.Castable) -> str:
    """What it takes to use a power, in words: MEP, TN, Actions and so on."""
    if isinstance(row, Ability):
        return "always on"
    if isinstance(row, Feat):
        return plural(row.actions, "Action")
    if isinstance(row, Recipe):
        return f"{row.mep} MEP, {row.harvest_xp} XP, {row.cost} un, TN {row.tn}"
    actions = known.casting_actions(book, character, row)
    return f"{row.mep} MEP, TN {row.tn}" + (f", {actions} Actions" if actions > 1 else "")


def ability_figures(
    book: Book, character: ParaSpaceCharacter, row: Ability, base: int
) -> list[str]:
    lines = [
        modifier_words(to, amount)
        for to, amount in ability_bonuses(book, row.name, base).modifiers.items()
    ]
    lines += [each.words(base) for each in row.measures if each.holds_at(base)]
    for feat in row.feats:
        if feat.holds_at(base):
            left, seconds = known.uses_left(character, feat, base), feat.seconds(base)
            notes = [
                in_metres(feat.reach(base)) if feat.range else "",
                duration_words(seconds) if seconds else "",
                "" if left is None else f"{plural(left, 'use')} left",
            ]
            name = "" if feat.name == row.name else f"{feat.name}: "
            lines.append(name + (", ".join(filter(None, notes)) or "at will"))
    return lines


def power_sections(book: Book, character: ParaSpaceCharacter) -> list[Section]:
    training, sections = character.training, []
    for kind, title in ((Spell, "Spells"), (Talent, "Talents"), (Recipe, "Recipes")):
        rows = [row for row in known.mastered(book, training) if isinstance(row, kind)]
        lines: list[Arg] = [
            Text("**{}** {}", row.name, power_cost(book, character, row)) for row in rows
        ]
        if kind is Recipe:
            for batch in character.magic.batches:
                wait = f"{duration_words(batch.seconds)} to go" if batch.seconds else "ready"
                lines.append(f"Brewing {batch.name}: {wait}")
        level = stats_of(book, character).level_in(kind.skill)
        if level and lines:
            basis = book.skills[kind.skill].manipulation or ""
            lines.append(left_out(book, character, effect_kinds.CHECKS, basis, kind.skill))
        sections.append(Section(f"{title} (Total {level[1]})" if level else title, lines, "powers"))
    abilities: list[Arg] = [
        joined(
            [
                Text("**{} {}**", name, base),
                *ability_figures(book, character, book.abilities[name], base),
            ]
        )
        for name, base in training.abilities.items()
    ]
    abilities += [Text("{} (latent)", name) for name in training.latent]
    return [
        section
        for section in (*sections, Section("Special Abilities", abilities, "powers"))
        if section.lines
    ]
