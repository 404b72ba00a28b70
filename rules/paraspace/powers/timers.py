"""What passing time does to MEP, batches, doses and the uses of Special Abilities."""

from msgspec.structs import replace

from rules.core.character.effects import DAY, without_effect
from rules.core.gear.item_names import counted
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.character.model import (
    DoseLot,
    ParaSpaceCharacter,
    Timer,
    with_belongings,
    with_magic,
)
from rules.paraspace.character.stats import bracket_of
from rules.paraspace.gear import belongings
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.powers import energy
from rules.paraspace.powers.doses import STALE, crop_of
from rules.paraspace.powers.effects import apply_effect


def run_down(
    scene: GameScene, character: ParaSpaceCharacter, seconds: int, *, bar: bool = True
) -> None:
    """Pass time for MEP, batches, ability uses and delayed doses, before effects run down."""
    character = scene[character.id]
    if character.magic.spent and bracket_of(scene.book, character) is not Bracket.Dead:
        scene.put(character := energy.recover(character, seconds))
    if character.magic.used or character.magic.batches:
        used = tuple(use for use in _shortened(character.magic.used, seconds) if use.seconds)
        batches = _shortened(character.magic.batches, seconds)
        for old, new in zip(character.magic.batches, batches, strict=True):
            if old.seconds and not new.seconds:
                _tell(scene, character, Text("{}'s {} is ready to harvest.", character, new.name))
        scene.put(character := with_magic(character, used=used, batches=batches))
    for effect in character.effects:
        ripe = effect_kinds.SOAKING_IN in effect.flags and (effect.seconds or 0) <= seconds
        if ripe and (row := crop_of(scene.book, effect.name)):
            scene.put(without_effect(scene[character.id], effect.name))
            # Add these seconds to its duration, as the caller is about to take them off.
            lasts = row.seconds and row.seconds + seconds
            apply_effect(scene, character, character, row.name, row.effect, lasts, bar=bar)


def _shortened(timers: tuple[Timer, ...], seconds: int) -> tuple[Timer, ...]:
    return tuple(Timer(timer.name, max(timer.seconds - seconds, 0)) for timer in timers)


def _tell(scene: GameScene, character: ParaSpaceCharacter, line: Arg) -> None:
    scene.say("{}", secret_if(character.npc, line))


def neglect_batches(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> None:
    """Spoil the batches that will go a day untended. Call it before the time passes."""
    character = scene[character.id]
    dead = bracket_of(scene.book, character) is Bracket.Dead
    away = seconds if dead else min(character.wounds.unconscious, seconds)
    kept = tuple(batch for batch in character.magic.batches if min(away, batch.seconds) < DAY)
    if kept != character.magic.batches:
        scene.put(with_magic(character, batches=kept))
        _tell(scene, character, Text("What {} was brewing spoils, untended for a day.", character))


def age_doses(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> None:
    """Age the doses that they carry, and mark stale ones. Undated doses start ageing now."""
    character = scene[character.id]
    for name, count in character.belongings.items.items():
        row = scene.book.crop(name)
        undated = count - sum(lot.count for lot in character.belongings.lots if lot.name == name)
        if row and undated > 0 and (keeps := seconds_in(row.keeps)):
            character = belongings.with_lots(character, [DoseLot(name, undated, row.tn, keeps)])
    if all(lot.seconds is None for lot in character.belongings.lots):
        return
    lots = [
        lot if lot.seconds is None else replace(lot, seconds=max(lot.seconds - seconds, 0))
        for lot in character.belongings.lots
    ]
    items = dict(character.belongings.items)
    stale = [lot for lot in lots if lot.seconds == 0]
    for lot in stale:
        items[lot.name] -= lot.count
    items = {name: count for name, count in items.items() if count > 0}
    character = with_belongings(
        character, items=items, lots=tuple(lot for lot in lots if lot.seconds != 0)
    )
    for lot in stale:
        try:
            character = belongings.gain(character, lot.name + STALE, lot.count)
            fate = "goes stale"
        except Refusal:
            fate = "goes stale and is thrown out"
        _tell(
            scene,
            character,
            Text("{}'s {} {}.", character, counted(lot.name, lot.count), fate),
        )
    scene.put(character)
