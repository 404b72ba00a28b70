"""`/xp attempt` and `/xp options`: points are spent at the listed costs, with no roll."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.core.requests import Advance
from rules.core.text.names import clean_name
from rules.core.text.pages import Choice, Page, Section, packed
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.gurps import points
from rules.gurps.damage import STRONGEST
from rules.gurps.figures import figures, is_dead
from rules.gurps.hero import Hero, Table, Trained
from rules.gurps.points import Purchase, Training, level_words
from rules.gurps.rows import MOST_SCORE
from rules.gurps.sheet import points_words
from rules.gurps.skills import BASIS, read_basis

NEW_SKILL = "For a new skill, add its attribute and difficulty: Climbing DX/A."


def _find(scene: Table, hero: Hero, typed: str) -> Purchase:
    every = points.purchases(scene.book, hero.build, scene.options)
    if match := BASIS.search(typed):
        name = clean_name(
            (typed[: match.start()] + typed[match.end() :]).replace("()", "").strip(" ,")
        )
        return every.get(name) or Training(
            name, "skills", Trained(name=name, basis=read_basis(match[0]))
        )
    try:
        return every.find(typed)
    except Refusal as refusal:
        raise Refusal(f"{refusal} {NEW_SKILL}") from None


def _titled(purchase: Purchase, level: str) -> str:
    levelled = not isinstance(purchase, points.Advantage) or purchase.row.most > 1
    return f"{purchase.name} {level}" if levelled else purchase.name


def advance(scene: Table, request: Advance) -> None:
    book, hero = scene.book, scene[request.who]
    if is_dead(hero, figures(book, hero.build)):
        raise Refusal(f"{hero.name} is dead.")
    if request.targets:
        raise Refusal("Points are spent with no roll, so a teacher adds nothing. Leave them out.")
    purchase = _find(scene, hero, request.name)
    before = purchase.level(book, hero.build)
    if request.to is not None and not (before or 0) < request.to <= MOST_SCORE:
        raise Refusal(f"{purchase.name} is {level_words(before)}. Give a higher level, or none.")
    build = purchase.raised(book, hero.build)
    while (
        request.to is not None
        and (purchase.level(book, build) or 0) < request.to
        and purchase.spent(build) - purchase.spent(hero.build) <= hero.xp
    ):
        build = purchase.raised(book, build)
    cost = purchase.spent(build) - purchase.spent(hero.build)
    after = level_words(purchase.level(book, build))
    price = points_words(cost)
    if cost > hero.xp:
        raise Refusal(f"{purchase.name} {after} costs {price}; {hero.name} has {hero.xp:,}.")
    if cost < 0:
        scene.require_trust("add a disadvantage for its points")
    change = (
        f"{purchase.name} {level_words(before)} → {after}" if before else _titled(purchase, after)
    )
    offer = Text("{}: {} costs **{}** of {:,}, with no roll.", hero, change, price, hero.xp)
    prompt = secret_if(hero.npc, offer, Text("Advance {}?", hero))
    scene.ask(hero, f"advance {after} for {cost}", prompt, [Choice("attempt", "Attempt")])
    scene.put(hero := replace(hero, build=build, xp=hero.xp - cost))
    done = Text("{} spends {}: **{}**. {:,} left.", hero, price, change, hero.xp)
    scene.say("{}", secret_if(hero.npc, done))
    if purchase.name == "ST" and (build.thrust or build.swing or build.st > STRONGEST):
        scene.tell("Thrust and swing stay as on the sheet, until an import or a GM changes them.")


def advances(scene: Table, hero: Hero) -> Page:
    book, build = scene.book, hero.build

    def lines(purchases: Iterable[Purchase]) -> list[Arg]:
        found: list[Arg] = []
        for purchase in purchases:
            if (cost := purchase.next_cost(book, build)) is not None:
                level = level_words(purchase.level(book, purchase.raised(book, build)))
                line = "**{}** ({})" if cost <= hero.xp else "{} ({})"
                found.append(Text(line, _titled(purchase, level), cost))
        return packed(found)

    return Page(
        f"{hero.name}: XP options",
        [
            Text("**{}** to spend", points_words(hero.xp)),
            "Each next level (and its cost); bold is affordable. Buy with /xp attempt.",
            NEW_SKILL,
        ],
        [
            Section("Attributes", lines(points.SCORES)),
            Section("Traits", lines(points.advantages(book, build, scene.options))),
            Section("Skills and powers", lines(points.held(build))),
            Section("To learn", lines(points.unlearnt(book, build))),
        ],
    )
