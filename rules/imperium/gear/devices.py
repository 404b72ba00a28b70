"""Switching devices on and off, and renewing their batteries, air and filters."""

from msgspec.structs import replace

from rules.core.requests import Gear
from rules.core.text.names import among, listed
from rules.core.text.render import plural, secret_if
from rules.errors import AfterTheFight, NothingToDo, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.gear import Equipment, Supply
from rules.imperium.character.model import MELEE, GameScene, ImperiumCharacter, Item
from rules.imperium.combat import rounds
from rules.imperium.gear import inventory, supplies
from rules.imperium.gear.inventory import change_item, equipment
from rules.imperium.gear.supplies import COUNTERS, seconds_left, seconds_used, single_out, works

ON, OFF, FREE = "on", "off", "free"


def _alike(character: ImperiumCharacter, row: Equipment) -> list[int]:
    items = enumerate(character.items)
    return [at for at, item in items if item.name == row.name and item.kind == "equipment"]


def switch(scene: GameScene, request: Gear, row: Equipment) -> None:
    """`/gear use` on a device. With no `how`, it goes off if it is on, and on if it is off."""
    character = scene[request.who]
    items, alike = character.items, _alike(character, row)
    running = [at for at in alike if items[at].switched_on]
    how = among("setting", (ON, OFF)).find(request.how or (OFF if running else ON))
    choices = running if how == OFF else [at for at in alike if at not in running]
    if not choices:
        raise Refusal(f"The {row.name} is {how} already.")
    at = next((at for at in choices if works(row, items[at])), choices[0])
    if how == ON and not works(row, items[at]):
        raise Refusal(f"The {row.name}'s battery is flat. Use /gear reload, or a recharger.")
    scene.put(change_item(single_out(character, at), at, switched_on=how == ON))
    left = secret_if(character.npc, f": {supplies.left_text(row, items[at])} left")
    scene.note(character, "{} switches the {} {}{}.", character, row.name, how, left)


def renew(scene: GameScene, request: Gear, row: Equipment) -> None:
    """`/gear reload` on a device: renew the supply named in `how`, or else the lowest.

    Of several alike, the one that is running comes first.
    """
    character = scene[request.who]
    items = character.items
    how = request.how and among("supply", (*row.hours, FREE)).find(request.how)
    needs = [
        (not (items[at].place or items[at].switched_on), left, at, supply)
        for at in _alike(character, row)
        for supply, left in seconds_left(row, items[at]).items()
        if seconds_used(items[at], supply) and how in ("", FREE, supply)
    ]
    if not needs:
        raise NothingToDo(f"The {row.name} is full already.")
    *_, at, supply = min(needs)
    if how == FREE:
        scene.require_trust("renew a supply for nothing")
    else:
        rounds.require_turn(scene, character)
        # Refuse now, if need be, and not when the melee phase comes.
        _pay(scene, character, row, supply)
        if not rounds.take_turn(scene, request, MELEE):
            return
    character = change_item(single_out(scene[character.id], at), at, **{COUNTERS[supply]: 0})
    left = secret_if(character.npc, f": {supplies.left_text(row, character.items[at])} left")
    scene.put(character if how == FREE else _pay(scene, character, row, supply))
    scene.note(character, "{} renews the {} of the {}{}.", character, supply, row.name, left)


def _pay(
    scene: GameScene, character: ImperiumCharacter, row: Equipment, supply: Supply
) -> ImperiumCharacter:
    """The character without the spare that renewing this supply takes."""
    book, carried = scene.book, list(equipment(scene.book, character))
    if supply == "air":
        if scene.fighting(character):
            raise AfterTheFight("Tanks are filled after the fight.")
        if not any(each.service == "compressor" and works(each, item) for _, item, each in carried):
            raise Refusal(
                f"Filling a tank needs a working Air Compressor, or a GM's how:{FREE} at a base."
            )
        return character
    if supply == "filter":
        at = next((at for at, _, each in carried if each.filter_for == row.name), None)
        if at is None:
            sold = [each.name for each in book.equipment if each.filter_for == row.name]
            advice = f"Buy a {sold[0]} with /gear buy" if sold else f"A GM can give how:{FREE}"
            raise Refusal(f"{character.name} has no filter for the {row.name}. {advice}.")
        return inventory.take(character, at, 1)
    if row.own_battery:
        raise Refusal(f"The {row.name} has its own battery. Use a Battery Pack Recharger.")
    for at, item, each in carried:
        if each.service == "battery pack" and not item.battery_used:
            flat = Item(item.name, "equipment", battery_used=1)
            return inventory.add(book, inventory.take(character, at, 1), flat)
    raise Refusal(
        f"{character.name} has no charged Battery Pack. Buy one, or use a Battery Pack Recharger."
    )


def recharge(scene: GameScene, character: ImperiumCharacter) -> None:
    """Fill every battery that they carry, at an hour each."""
    if scene.fighting(character):
        raise AfterTheFight("Recharging takes an hour a battery. Do it after the fight.")
    drained = [item for item in character.items if item.battery_used]
    if not drained:
        raise Refusal(f"{character.name} has no battery that needs charging.")
    scene.put(_charged(scene.book, character))
    names = listed(dict.fromkeys(item.name for item in drained), "and")
    time = secret_if(character.npc, f" in {plural(sum(item.count for item in drained), 'hour')}")
    scene.note(character, "{} recharges the {}{}.", character, names, time)


def _charged(book: Book, character: ImperiumCharacter) -> ImperiumCharacter:
    kept: list[Item] = []
    loose: list[Item] = []
    for item in character.items:
        idle = item.battery_used and not (item.place or item.switched_on)
        (loose if idle else kept).append(replace(item, battery_used=0))
    # Added afresh, so that they stack with the full ones.
    return inventory.add_all(book, replace(character, items=tuple(kept)), loose)
