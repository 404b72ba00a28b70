"""States such as stunned or entangled, and a character's health in words."""

from msgspec.structs import replace

from rules.core.character import effects
from rules.core.character.model import Effect
from rules.core.game import Condition
from rules.core.text.names import fold
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.modifiers import Situation
from rules.imperium.character.model import POOLS, ImperiumCharacter
from rules.imperium.character.stats import at_fatal_level, maximum, points_left, pools_text

# States. An effect puts someone in one by its flag or its name, so `/effect Prone` is enough.
KNOCKED_OUT = effects.KNOCKED_OUT
STUNNED, IMMOBILISED, BERSERK = "stunned", "immobilised", "berserk"
_SAME_STATE = {"entangled": IMMOBILISED, "immobilized": IMMOBILISED, "unconscious": KNOCKED_OUT}
BLINDED, SURPRISED = "blinded", "surprised"
# The states that change a strike against whoever is in them.
TARGET_STATES: tuple[Situation, ...] = ("immobilised", "slowed", "kneeling", "prone")
SURROUNDINGS = ("smoke", "fog", "underwater", "dense air", "thin air", "vacuum")
_NO_STATES: frozenset[str] = frozenset()
_ONGOING_WORDS = {
    "poison": "poisoned",
    "acid": "acid-burnt",
    "fire": "on fire",
    "choking": "choking",
}
_BARS = {"Unhurt": 6, "Shaken": 5, "Bruised": 5, "Wounded": 4, "Badly hurt": 2, "Near collapse": 1}
IN_TRANCE, KNOCKED_DOWN = "in a trance", "knocked down"
ENTANGLED = Effect("Entangled")


def states(character: ImperiumCharacter) -> frozenset[str]:
    """The states that their effects put them in, such as stunned or prone."""
    if not character.effects:
        return _NO_STATES
    return frozenset(state for effect in character.effects for state in _states_of(effect))


def named_effects(book: Book) -> list[str]:
    """The states, and the modifiers that count for as long as an effect has their name."""
    own = [STUNNED, IMMOBILISED, KNOCKED_OUT, BERSERK, *_SAME_STATE]
    own += [BLINDED, SURPRISED, *TARGET_STATES, *SURROUNDINGS]
    names = [*map(str.capitalize, own), *(row.name for row in book.modifiers)]
    return list(dict.fromkeys([*names, *(name for row in book.modifiers for name in row.aliases)]))


def is_caused_effect(book: Book, name: str) -> bool:
    """Whether gas, radiation, handcuffs or a talent leaves an effect of this name."""
    item = book.equipment.get(name)
    hazard = fold(name) in ("tear gas", "radiation")
    return hazard or bool(book.talents.get(name) or (item and item.restraint))


def _states_of(effect: Effect) -> list[str]:
    return [_SAME_STATE.get(name, name) for name in map(fold, (effect.name, *effect.flags))]


def condition(book: Book, character: ImperiumCharacter) -> Condition:
    """Their health in words and in figures, and whether they can act."""
    lost = character.lost
    shown = (*POOLS[:2], *(pool for pool in POOLS[2:] if pool in lost))
    figures = pools_text(character, shown)
    passing = [KNOCKED_DOWN] if character.fight_state.knocked_down_until else []
    if character.fight_state.trance:
        passing.append(IN_TRANCE)
    if not (lost or character.effects or character.wounds or character.ongoing_damage):
        return Condition(", ".join(["Unhurt", *passing]), figures, unhurt=True)
    if at_fatal_level(character, "Con"):
        return Condition("Dead", figures, can_act=False, dead=True, bar=0)
    unable = _why_unable(character)
    health = unable if unable == "Unconscious" else _health_word(character)
    words = [unable or health] if health in (unable, "Unhurt") else [health, unable.lower()]
    words = list(filter(None, words))
    if character.wounds:
        words.append("bleeding")
        figures += f" · bleeds {sum(character.wounds)}"
    words += dict.fromkeys(_ONGOING_WORDS[ongoing.kind] for ongoing in character.ongoing_damage)
    unhurt = not unable and len(words) == 1 and lost.keys() <= {"MS"}
    if not unable:
        words += passing
    bar, out_for = _BARS.get(health, 0), _out_for(character) if unable == "Knocked out" else 0
    return Condition(
        ", ".join(words),
        figures,
        not unable,
        unhurt=unhurt,
        bar=bar,
        out_for=out_for,
        spent="MS" in lost,
        stunned=unable == "Stunned",
    )


def _out_for(character: ImperiumCharacter) -> int:
    """The seconds until a knock-out ends, or 0 if only the GM can end it."""
    times = [e.seconds for e in character.effects if KNOCKED_OUT in _states_of(e)]
    return 0 if None in times else max(filter(None, times), default=0)


def is_free(character: ImperiumCharacter) -> bool:
    return not (character.effects and IMMOBILISED in states(character))


def can_act(character: ImperiumCharacter) -> bool:
    if character.effects or "MS" in character.lost:
        return not _why_unable(character)
    return "Con" not in character.lost or character.lost["Con"] < maximum(character, "Con")


def is_down(character: ImperiumCharacter) -> bool:
    if character.effects or "MS" in character.lost:
        return _why_unable(character) not in ("", "Stunned")
    return "Con" in character.lost and character.lost["Con"] >= maximum(character, "Con")


def visible_states(character: ImperiumCharacter) -> set[str]:
    ongoing = {_ONGOING_WORDS[each.kind] for each in character.ongoing_damage}
    return ongoing | {"bleeding"} if character.wounds else ongoing


def damage_between(
    book: Book, before: ImperiumCharacter, after: ImperiumCharacter
) -> dict[str, int]:
    """Body and Con count together, as one blow runs from the first into the second."""
    lost = {pool: after.lost.get(pool, 0) - before.lost.get(pool, 0) for pool in POOLS}
    return {"damage": lost["Body"] + lost["Con"], "Res": lost["Res"], "MS": lost["MS"]}


def _why_unable(character: ImperiumCharacter) -> str:
    if points_left(character, "Con") <= 0:
        return "Unconscious"
    if "MS" in character.lost and points_left(character, "MS") <= 0:
        return "Mind destroyed" if at_fatal_level(character, "MS") else "Catatonic"
    now = states(character)
    return "Knocked out" if KNOCKED_OUT in now else "Stunned" if STUNNED in now else ""


def _health_word(character: ImperiumCharacter) -> str:
    con, most = points_left(character, "Con"), maximum(character, "Con")
    if con < most:
        return "Near collapse" if 4 * con < most else "Badly hurt" if 2 * con < most else "Wounded"
    return (
        "Bruised" if "Body" in character.lost else "Shaken" if "Res" in character.lost else "Unhurt"
    )


def set_free(victim: ImperiumCharacter) -> ImperiumCharacter:
    """End any entangling or choking."""
    return replace(
        victim,
        effects=tuple(effect for effect in victim.effects if effect.name != ENTANGLED.name),
        ongoing_damage=tuple(
            ongoing for ongoing in victim.ongoing_damage if ongoing.kind != "choking"
        ),
    )
