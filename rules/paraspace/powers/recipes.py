"""Brewing and harvesting (ParaSpace, pp. 42-43)."""

from msgspec.structs import replace

from rules.core.character.effects import WEEK, duration_words
from rules.core.combat import turns
from rules.core.requests import Act
from rules.core.text.names import among, listed
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, plural, secret_if
from rules.errors import AfterTheFight, Refusal
from rules.maths import percent
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.catalogue.rows.powers import Recipe
from rules.paraspace.character.model import (
    MOST_BATCHES,
    DoseLot,
    ParaSpaceCharacter,
    Timer,
    with_magic,
)
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.checks.modifiers import with_modifiers
from rules.paraspace.gear import belongings
from rules.paraspace.gear.shop import money, pay
from rules.paraspace.health.brackets import penalty_words
from rules.paraspace.health.wounds import detail_unless_hidden
from rules.paraspace.powers import energy
from rules.paraspace.powers.magic_roll import magic_chance, magic_roll, magic_verdict, magic_working


def doses_for(success_amount: int) -> int:
    if success_amount <= 10:
        return 1 + (success_amount > 3) + (success_amount > 6)
    return 2 + (success_amount - 1) // 5


def _require_free_to_work(scene: GameScene, character: ParaSpaceCharacter) -> None:
    if scene.fighting(character):
        raise AfterTheFight("That is work for a laboratory. Wait until the fight is over.")
    if not turns.can_act(scene, character):
        raise Refusal(f"{character.name} cannot act: {turns.condition(scene, character).words}.")


def _chosen(character: ParaSpaceCharacter, what: str, names: list[str], typed: str) -> str:
    names = list(dict.fromkeys(names))
    if typed:
        return among(f"{what} of {character.name}'s", names).find(typed)
    if len(names) > 1:
        raise Refusal(f"Give the {what} as the detail: {listed(names)}.")
    return names[0]


def brew_named(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    if not character.training.recipes:
        raise Refusal(f"{character.name} knows no recipes. See /xp options.")
    name = _chosen(character, "recipe", list(character.training.recipes), request.detail)
    brew(scene, character, scene.book.recipes[name])


def brew(scene: GameScene, character: ParaSpaceCharacter, row: Recipe) -> None:
    book, batches = scene.book, character.magic.batches
    _require_free_to_work(scene, character)
    last = energy.require(book, character, row.name, row.mep)
    chance = percent(magic_chance(book, character, magic_roll(book, character, row), row.tn))
    if len(batches) >= (most := min(stats_of(book, character).scores["INT"], MOST_BATCHES)):
        raise Refusal(f"{character.name} can tend no more than {most} at once. Harvest one first.")
    if character.xp < row.harvest_xp:
        raise Refusal(f"A batch costs {row.harvest_xp} XP; {character.name} has {character.xp:,}.")
    paid = replace(pay(character, 100 * row.cost), xp=character.xp - row.harvest_xp)
    price = f"{row.harvest_xp} XP, {money(100 * row.cost)} and {row.mep} MEP"
    weeks = plural(row.weeks, "week")
    bracket = bracket_of(book, character)
    wounds = f", if the {bracket.name} wounds have not healed" if penalty_words(bracket) else ""
    prompt = Text(
        "**{}**: {}, even if it fails.\nAfter {}, {} needs to roll {}: {} chance{}",
        *(row.name, price, weeks, character, row.tn, chance, wounds),
    )
    masked = secret_if(character.npc, prompt, Text("{} is about to work magic.", character))
    scene.ask(character, f"brew {row.name} {price}", masked, [Choice("brew", "Brew")])
    if last:
        energy.confirm_last(scene, character, row.name)
    scene.put(with_magic(paid, batches=(*batches, Timer(row.name, row.weeks * WEEK))))
    scene.note(character, "{} starts a batch of {}, for {}.", character, row.name, price)
    energy.spend(scene, character, row.mep)
    scene.detail("{}", secret_if(character.hidden, f"In {weeks}, use /action name:Harvest."))


def harvest(scene: GameScene, character: ParaSpaceCharacter, request: Act) -> None:
    book, batches = scene.book, list(character.magic.batches)
    _require_free_to_work(scene, character)
    if not batches:
        raise Refusal(f"{character.name} has nothing brewing. Start with /action name:Brew.")
    wanted = batches
    if request.detail:
        name = _chosen(character, "batch", [batch.name for batch in batches], request.detail)
        wanted = [batch for batch in batches if batch.name == name]
    batch = min(wanted, key=lambda batch: batch.seconds)
    if batch.seconds:
        wait = duration_words(batch.seconds)
        raise Refusal(f"{batch.name} needs {wait} more. A GM passes time with /rest.")
    batches.remove(batch)
    row, character = book.recipes[batch.name], with_magic(character, batches=tuple(batches))
    prepared = with_modifiers(book, character, magic_roll(book, character, row), request.modifier)
    result = prepared.roll(scene, character, "harvest")
    gained: Arg = "so the batch is lost"
    if result.total >= row.tn and not result.natural_one:
        count = doses_for(result.total - row.tn)
        character = belongings.gain(character, row.name, count)
        character = belongings.with_lots(
            character, [DoseLot(row.name, count, result.total, seconds_in(row.keeps))]
        )
        gained = Text("for **{}**", plural(count, "dose"))
    told = magic_verdict(result, row.tn)
    scene.note(character, "{} harvests {}: {}, {}", character, row.name, told, gained)
    detail_unless_hidden(scene, character, magic_working(book, character, prepared, result, row.tn))
    scene.put(character)
