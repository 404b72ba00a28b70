"""What game time does to MEP, batches, doses and the uses of abilities."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, without_effect
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.paraspace import kinds, kit
from rules.paraspace.book import Table
from rules.paraspace.character import Lot, Person, Timer, with_kit, with_magic
from rules.paraspace.figures import bracket_of
from rules.paraspace.magic import energy, outcomes
from rules.paraspace.magic.doses import STALE, crop_of
from rules.paraspace.power_rows import seconds_in
from rules.paraspace.rolls import Bracket


def pass_time(scene: Table, person: Person, seconds: int) -> None:
    """Call it before their effects run down."""
    person = scene[person.id]
    if person.magic.spent and bracket_of(scene.book, person) is not Bracket.Dead:
        scene.put(person := energy.recover(person, seconds))
    if person.magic.used or person.magic.batches:
        used = tuple(use for use in _later(person.magic.used, seconds) if use.seconds)
        batches = _later(person.magic.batches, seconds)
        for old, new in zip(person.magic.batches, batches, strict=True):
            if old.seconds and not new.seconds:
                _tell(scene, person, Text("{}'s {} is ready to harvest.", person, new.name))
        scene.put(person := with_magic(person, used=used, batches=batches))
    for effect in person.effects:
        ripe = kinds.SOAKING_IN in effect.flags and (effect.seconds or 0) <= seconds
        if ripe and (row := crop_of(scene.book, effect.name)):
            scene.put(without_effect(scene[person.id], effect.name))
            # Whatever it leaves is about to be run down with the rest.
            lasts = row.seconds and row.seconds + seconds
            outcomes.apply(scene, person, person, row.name, row.effect, lasts)


def _later(timers: tuple[Timer, ...], seconds: int) -> tuple[Timer, ...]:
    return tuple(Timer(timer.name, max(timer.seconds - seconds, 0)) for timer in timers)


def _tell(scene: Table, person: Person, line: Arg) -> None:
    scene.say("{}", secret_if(person.npc, line))


def neglect_batches(scene: Table, person: Person, seconds: int) -> None:
    """A batch needs tending every day. Call it before this much time passes."""
    person = scene[person.id]
    dead = bracket_of(scene.book, person) is Bracket.Dead
    away = seconds if dead else min(person.wounds.unconscious, seconds)
    kept = tuple(batch for batch in person.magic.batches if min(away, batch.seconds) < DAY)
    if kept != person.magic.batches:
        scene.put(with_magic(person, batches=kept))
        _tell(scene, person, Text("What {} was brewing spoils, untended for a day.", person))


def age_doses(scene: Table, person: Person, seconds: int) -> None:
    """Doses that the GM handed out start ageing now."""
    person = scene[person.id]
    for name, count in person.kit.items.items():
        row = scene.book.crop(name)
        undated = count - sum(lot.count for lot in person.kit.lots if lot.name == name)
        if row and undated > 0 and (keeps := seconds_in(row.keeps)):
            person = kit.with_lots(person, [Lot(name, undated, row.tn, keeps)])
    if all(lot.seconds is None for lot in person.kit.lots):
        return
    lots = [
        lot if lot.seconds is None else replace(lot, seconds=max(lot.seconds - seconds, 0))
        for lot in person.kit.lots
    ]
    items = dict(person.kit.items)
    stale = [lot for lot in lots if lot.seconds == 0]
    for lot in stale:
        items[lot.name] -= lot.count
    items = {name: count for name, count in items.items() if count > 0}
    person = with_kit(person, items=items, lots=tuple(lot for lot in lots if lot.seconds != 0))
    for lot in stale:
        try:
            person = kit.gain(person, lot.name + STALE, lot.count)
            fate = "goes stale"
        except Refusal:
            fate = "goes stale and is thrown out"
        _tell(scene, person, Text("{}'s {} {}.", person, kit.counted(lot.name, lot.count), fate))
    scene.put(person)
