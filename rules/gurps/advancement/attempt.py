"""`/xp attempt`: spending points at the listed costs, with no roll."""

from msgspec.structs import replace

from rules.core.requests import Advance
from rules.core.text.names import clean_name, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Text, secret_if
from rules.errors import Refusal
from rules.gurps.advancement.costs import AbilityPurchase, Purchase, level_words, purchases
from rules.gurps.advancement.options import NEW_SKILL_HINT, name_at_level
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_SCORE
from rules.gurps.character.model import FIXED, Ability, Build, GameScene, GurpsCharacter
from rules.gurps.character.sheet import points_words
from rules.gurps.character.skills import BASIS, read_basis
from rules.gurps.character.stats import defensive_figures, is_dead, stats_of
from rules.gurps.health.damage_dice import HIGHEST_TABLE_ST


def _find_purchase(scene: GameScene, character: GurpsCharacter, typed: str) -> Purchase:
    every = purchases(scene.book, character.build, scene.options)
    if match := BASIS.search(typed):
        name = clean_name(
            (typed[: match.start()] + typed[match.end() :]).replace("()", "").strip(" ,")
        )
        return every.get(name) or AbilityPurchase(
            name, "skills", Ability(name=name, basis=read_basis(match[0]))
        )
    try:
        return every.find(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {NEW_SKILL_HINT}") from None


def _side_effects(book: Book, before: Build, after: Build, bought: str) -> str:
    """The defences that a purchase changes and the spells that it does not, after a space."""
    was, now = (
        defensive_figures(stats) | {"Parry": stats.parry, "Block": stats.block}
        for stats in (stats_of(book, before), stats_of(book, after))
    )
    changes = [
        f"{name} {was[name]} → {n}"
        for name, n in now.items()
        if n != was[name] and None not in (n, was[name]) and name != bought
    ]
    words = f" With it: {listed(changes, 'and')}." if changes else ""
    if (bought == "IQ" or bought.startswith("Ritual Magic")) and any(
        power.basis == FIXED for power in after.powers
    ):
        words += " Spells at a fixed level do not rise with it: a GM uses /character set."
    return words


def advance(scene: GameScene, request: Advance) -> None:
    """Buy the next level of something, or every level up to `request.to`, once they confirm."""
    book, character = scene.book, scene[request.who]
    if is_dead(character, stats_of(book, character.build)):
        raise Refusal(f"{character.name} is dead.")
    if request.targets:
        raise Refusal("Points are spent with no roll, so a teacher adds nothing. Leave them out.")
    purchase = _find_purchase(scene, character, request.name)
    before = purchase.level(book, character.build)
    if request.to is not None and not (before or 0) < request.to <= MOST_SCORE:
        raise Refusal(f"{purchase.name} is {level_words(before)}. Give a higher level, or none.")
    build = purchase.raised(book, character.build)
    while (
        request.to is not None
        and (purchase.level(book, build) or 0) < request.to
        and purchase.spent(build) - purchase.spent(character.build) <= character.xp
    ):
        build = purchase.raised(book, build)
    cost = purchase.spent(build) - purchase.spent(character.build)
    after = level_words(purchase.level(book, build))
    price = points_words(cost)
    if cost > character.xp:
        raise Refusal(
            f"{purchase.name} {after} costs {price}; {character.name} has {character.xp:,}."
        )
    if cost < 0:
        scene.require_trust("add a disadvantage for its points")
    change = (
        f"{purchase.name} {level_words(before)} → {after}"
        if before
        else name_at_level(purchase, after)
    )
    also = _side_effects(book, character.build, build, purchase.name)
    offer = Text(
        "{}: {} costs **{}** of {:,}, with no roll.{}", character, change, price, character.xp, also
    )
    prompt = secret_if(character.npc, offer, Text("Advance {}?", character))
    scene.ask(character, f"advance {after} for {cost}", prompt, [Choice("attempt", "Buy")])
    scene.put(character := replace(character, build=build, xp=character.xp - cost))
    done = Text("{} spends {}: **{}**. {:,} left.{}", character, price, change, character.xp, also)
    scene.say("{}", secret_if(character.npc, done))
    if purchase.name == "ST" and (build.thrust or build.swing or build.st > HIGHEST_TABLE_ST):
        scene.tell("Thrust and swing stay as on the sheet, until an import or a GM changes them.")
