"""Brewing and harvesting (ParaSpace, pp. 42-43)."""

from msgspec.structs import replace

from rules.core.character.effects import WEEK, duration_words
from rules.core.combat import turns
from rules.core.requests import Act
from rules.core.text.names import among, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, plural, secret_if
from rules.errors import Refusal
from rules.maths import percent
from rules.paraspace import health, kit
from rules.paraspace.book import Table
from rules.paraspace.character import MOST_BATCHES, Lot, Person, Timer, with_magic
from rules.paraspace.checks import modified
from rules.paraspace.figures import figures
from rules.paraspace.magic import energy
from rules.paraspace.magic.casting import magic_chance, magic_roll, magic_verdict, magic_working
from rules.paraspace.power_rows import Recipe, seconds_in


def doses_for(success_amount: int) -> int:
    if success_amount <= 10:
        return 1 + (success_amount > 3) + (success_amount > 6)
    return 2 + (success_amount - 1) // 5


def _require_leisure(scene: Table, person: Person) -> None:
    if scene.fighting(person):
        raise Refusal("That is work for a laboratory. Wait until the fight is over.")
    if not turns.can_act(scene, person):
        raise Refusal(f"{person.name} cannot act: {turns.condition(scene, person).words}.")


def _chosen(person: Person, what: str, names: list[str], typed: str) -> str:
    names = list(dict.fromkeys(names))
    if typed:
        return among(f"{what} of {person.name}'s", names).find(typed)
    if len(names) > 1:
        raise Refusal(f"Give the {what} as the detail: {listed(names)}.")
    return names[0]


def brew_named(scene: Table, person: Person, request: Act) -> None:
    if not person.training.recipes:
        raise Refusal(f"{person.name} knows no recipes. See /xp options.")
    name = _chosen(person, "recipe", list(person.training.recipes), request.detail)
    brew(scene, person, scene.book.recipes[name])


def brew(scene: Table, person: Person, row: Recipe) -> None:
    book, batches = scene.book, person.magic.batches
    _require_leisure(scene, person)
    last = energy.require(book, person, row.name, row.mep)
    chance = percent(magic_chance(book, person, magic_roll(book, person, row), row.tn))
    if len(batches) >= (most := min(figures(book, person).scores["INT"], MOST_BATCHES)):
        raise Refusal(f"{person.name} can tend no more than {most} at once. Harvest one first.")
    if person.xp < row.harvest_xp:
        raise Refusal(f"A batch costs {row.harvest_xp} XP; {person.name} has {person.xp:,}.")
    paid = replace(kit.pay(person, 100 * row.cost), xp=person.xp - row.harvest_xp)
    price = f"{row.harvest_xp} XP, {kit.money(100 * row.cost)} and {row.mep} MEP"
    weeks = plural(row.weeks, "week")
    prompt = Text(
        "**{}**: {}, even if it fails.\nAfter {}, {} rolls against TN {}: {}",
        *(row.name, price, weeks, person, row.tn, chance),
    )
    masked = secret_if(person.npc, prompt, Text("{} is about to work magic.", person))
    scene.ask(person, f"brew {row.name} {price}", masked, [Choice("brew", "Brew")])
    if last:
        energy.confirm_last(scene, person, row.name)
    scene.put(with_magic(paid, batches=(*batches, Timer(row.name, row.weeks * WEEK))))
    scene.note(person, "{} starts a batch of {}, for {}.", person, row.name, price)
    energy.spend(scene, person, row.mep)
    scene.detail("{}", secret_if(person.hidden, f"In {weeks}, use /action name:Harvest."))


def harvest(scene: Table, person: Person, request: Act) -> None:
    book, batches = scene.book, list(person.magic.batches)
    _require_leisure(scene, person)
    if not batches:
        raise Refusal(f"{person.name} has nothing brewing. Start with /action name:Brew.")
    wanted = batches
    if request.detail:
        name = _chosen(person, "batch", [batch.name for batch in batches], request.detail)
        wanted = [batch for batch in batches if batch.name == name]
    batch = min(wanted, key=lambda batch: batch.seconds)
    if batch.seconds:
        wait = duration_words(batch.seconds)
        raise Refusal(f"{batch.name} needs {wait} more. A GM passes time with /rest.")
    batches.remove(batch)
    row, person = book.recipes[batch.name], with_magic(person, batches=tuple(batches))
    attempt = modified(book, person, magic_roll(book, person, row), request.modifier)
    result = attempt.roll(scene, person, "harvest")
    gained: Arg = "so the batch is lost"
    if result.total >= row.tn and not result.natural_one:
        count = doses_for(result.total - row.tn)
        person = kit.gain(person, row.name, count)
        person = kit.with_lots(person, [Lot(row.name, count, result.total, seconds_in(row.keeps))])
        gained = Text("for **{}**", plural(count, "dose"))
    told = magic_verdict(result, row.tn)
    scene.note(person, "{} harvests {}: {}, {}", person, row.name, told, gained)
    health.aside(scene, person, magic_working(book, person, attempt, result, row.tn))
    scene.put(person)
