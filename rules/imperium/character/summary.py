"""The sheet's first screen, and the figures that it spells out on other pages."""

from rules.core.catalogue.glossary import glossary
from rules.core.text.pages import Section, Summary, figure
from rules.core.text.render import Arg, Text, joined
from rules.imperium.advancement import costs, levels
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Armour
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character import sheet, stats
from rules.imperium.character.model import POOLS, GameScene, ImperiumCharacter, Item, Turn
from rules.imperium.checks.roll import shortfall_text
from rules.imperium.combat import attack_forms, rounds
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.defence import dodge_terms, why_no_dodge
from rules.imperium.combat.strike_roll import strike_skill, target_modifiers
from rules.imperium.gear import inventory
from rules.imperium.health.armour import Impact, armour_of, most_stopped, natural_av


def summary(scene: GameScene, character: ImperiumCharacter) -> Summary:
    book, name = scene.book, glossary(scene.book).spelled_out
    hands = [inventory.held(character), inventory.held(character, "off hand")]
    held = [character.items[at] for at in hands if at is not None]
    weapons = [at for at, _, _ in inventory.weapons(book, character)]
    forms = [
        attack_forms.item_form(book, character, at)
        for at in sorted(weapons, key=lambda at: at not in hands)
    ]
    # Every natural weapon, or for want of any, one blow.
    blows = len(attack_forms.natural_attacks(book, character)) or 1
    forms += [
        attack_forms.unarmed_form(book, character, Turn(), blow)
        for blow in attack_forms.unarmed_names(book, character)[:blows]
    ]
    # Only the first few are shown, so spare weapons that they cannot use well go last.
    forms.sort(key=lambda form: form.item not in held and strike_skill(book, character, form)[2])
    scores = [sheet.attribute_text(book, character, short, name(short)) for short in ATTRIBUTES]
    spare = costs.unspent_text(character)
    return Summary(
        kind=sheet.species_and_career(book, character),
        points=[
            _pools(character, Body="Body", Con="Constitution"),
            _pools(character, Res="Resilience"),
            _pools(character, MS="Mental Strength"),
            *sheet.ongoing_lines(character),
        ],
        in_hand=[item.name for item in held if item.count > item.on_ground],
        attacks=[_attack(book, character, form) for form in forms],
        defences=[_dodge(scene, character), *_armour(book, character)],
        to_spend=[
            Text("**{:,} credits**", character.credits),
            "" if spare == "nothing" else Text("**{}**", spare),
            levels.level_text(book, character),
        ],
        more=[Section("Attributes", scores, "skills")],
    )


def _pools(character: ImperiumCharacter, **names: str) -> Arg:
    return joined(
        figure(
            names[pool], f"{stats.points_left(character, pool)}/{stats.maximum(character, pool)}"
        )
        for pool in POOLS
        if pool in names
    )


def _attack(book: Book, character: ImperiumCharacter, form: AttackForm) -> Arg:
    chance, words, damage = sheet.strike_figures(book, character, form)
    parts: list[Arg] = [
        Text("**{}%** to hit{}", chance, words),
        Text("**{}** damage", damage) if damage else "",
    ]
    if form.item:
        parts += [
            sheet.ammunition(book, character, form.item),
            "off hand" * (form.item.place == "off hand"),
            "fouled or broken" * form.item.jammed,
            f"{form.item.on_ground} on the ground" if form.item.on_ground else "",
        ]
    return Text("{}: {}", form.name, joined(parts, ", "))


def _dodge(scene: GameScene, character: ImperiumCharacter) -> Arg:
    turn = rounds.this_round(scene, character)
    if why := why_no_dodge(scene.book, character, turn, target_modifiers(scene, character)):
        return f"No dodge while {why}"
    dodge = sum(amount for _, amount in dodge_terms(scene.book, character, turn))
    return Text("{}{}", figure("Dodge", f"{max(dodge, 1)}%"), shortfall_text(dodge))


def _armour(book: Book, character: ImperiumCharacter) -> list[Arg]:
    """What each layer that is in use stops. One that has lost all its Body stops nothing."""
    layers = [
        (row.name, most_stopped(book, item, row, Impact()), _wear(item, row))
        for item in character.items
        if item.place and (row := armour_of(book, item))
    ]
    if hide := natural_av(book, character):
        layers.append(("Natural armour", hide, ""))
    return [Text("{} stops **{}** damage{}", *layer) for layer in layers] or ["No armour"]


def _wear(item: Item, row: Armour) -> str:
    if not (item.wear and row.body):
        return ""
    left = row.body - item.wear
    return f", with {left} of its {row.body} Body left" if left > 0 else ", being ruined"
