"""The shots left in a weapon, and reloading it. Spare ammunition is not counted."""

from msgspec.structs import replace

from rules.core.text.render import Text, plural, secret_if
from rules.errors import NothingToDo, Refusal
from rules.gurps.catalogue.book import Book
from rules.gurps.character.model import GameScene, GurpsCharacter, Reloading
from rules.gurps.character.stats import Strike, stats_of
from rules.gurps.combat.weapons import find_weapon
from rules.gurps.gear.weapon_figures import shots_of
from rules.gurps.health.hindrances import take_turn


def _loads(strike: Strike) -> list[str]:
    """The weapon's separate loads. Uses with the same figure for shots share one."""
    return list(dict.fromkeys(u.shots for u in strike.weapon.uses if shots_of(u.shots).capacity))


def shots_left(strike: Strike) -> int | None:
    """None for a weapon that never runs out, as a natural one does not."""
    if not strike.use.shots or strike.weapon.natural:
        return None
    if not (capacity := shots_of(strike.use.shots).capacity):
        return None
    fired = dict(zip(_loads(strike), strike.weapon.fired, strict=False))
    return max(capacity - fired.get(strike.use.shots, 0), 0)


def shots_words(strike: Strike) -> str:
    left = shots_left(strike)
    return "" if left is None else f"{plural(left, 'shot')} left"


def with_shots_left(
    book: Book, character: GurpsCharacter, strike: Strike, left: int
) -> GurpsCharacter:
    """This ends a half-done reload of the same weapon, but not of another."""
    counts = dict.fromkeys(_loads(strike), 0)
    counts.update(zip(_loads(strike), strike.weapon.fired, strict=False))
    counts[strike.use.shots] = max(shots_of(strike.use.shots).capacity - left, 0)
    fired, build = tuple(counts.values()) if any(counts.values()) else (), character.build
    weapons = [
        replace(w, fired=fired) if w.name == strike.weapon.name else w for w in build.weapons
    ]
    if (begun := character.reloading) and any(
        other.label == begun.strike and other.weapon.name == strike.weapon.name
        for other in stats_of(book, build).strikes
    ):
        begun = None
    return replace(character, build=replace(build, weapons=tuple(weapons)), reloading=begun)


def wants_loading(strike: Strike) -> bool:
    return shots_left(strike) not in (None, shots_of(strike.use.shots).capacity)


def with_empties_loaded(book: Book, character: GurpsCharacter) -> GurpsCharacter:
    """Whoever is awake and has the time loads what is empty, which outside a fight is free."""
    if character.dead or character.unconscious or not any(w.fired for w in character.build.weapons):
        return character
    for number in range(len(stats_of(book, character.build).strikes)):
        # Afresh each time, since two uses of one weapon may have separate loads.
        if shots_left(strike := stats_of(book, character.build).strikes[number]) == 0:
            full = shots_of(strike.use.shots).capacity
            character = with_shots_left(book, character, strike, full)
    return character


def _to_reload(scene: GameScene, character: GurpsCharacter, typed: str) -> Strike:
    stats = stats_of(scene.book, character.build)
    strikes = find_weapon(stats, typed) if typed else stats.strikes
    if not (spent := [strike for strike in strikes if wants_loading(strike)]):
        what = strikes[0].weapon.name if typed else f"Nothing of {character.name}'s"
        raise NothingToDo(f"{what} {'does not need' if typed else 'needs'} reloading.")
    begun = character.reloading.strike if character.reloading else ""
    return min(
        spent,
        key=lambda s: (
            s.label != begun,
            not s.weapon.ready,
            s.label != character.last_strike,
            shots_left(s),
        ),
    )


def _turns_with_this(character: GurpsCharacter, strike: Strike) -> int:
    begun = character.reloading
    return 1 + (begun.turns if begun and begun.strike == strike.label else 0)


def reload_takes_longer(scene: GameScene, character: GurpsCharacter, typed: str) -> bool:
    """Whether a turn of reloading would leave it unfinished."""
    try:
        strike = _to_reload(scene, character, typed)
    except Refusal:
        return False
    return _turns_with_this(character, strike) < shots_of(strike.use.shots).reload_seconds


def reload(scene: GameScene, character: GurpsCharacter, typed: str) -> None:
    """Spend a turn on reloading. Outside a fight it is done at once."""
    strike = _to_reload(scene, character, typed)
    name, shots = strike.weapon.name, shots_of(strike.use.shots)
    character, left = take_turn(scene, character), shots.capacity
    if scene.fighting(character):
        if not strike.weapon.ready:
            raise Refusal(f"{name} is not ready. Take it up with /gear equip first.")
        turns = _turns_with_this(character, strike)
        if turns < shots.reload_seconds:
            scene.put(replace(character, reloading=Reloading(strike.label, turns)))
            more = Text(": {} to go", plural(shots.reload_seconds - turns, "more turn"))
            more_shown = secret_if(character.npc, more)
            scene.note(character, "{} is reloading {}{}.", character, name, more_shown)
            return
        if shots.one_at_a_time:
            left = (shots_left(strike) or 0) + 1
    scene.put(with_shots_left(scene.book, character, strike, left))
    now = secret_if(character.npc, Text(": {}", plural(left, "shot")))
    scene.note(character, "{} reloads {}{}.", character, name, now)
