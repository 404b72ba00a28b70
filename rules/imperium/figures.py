"""Attributes, statistics and states, all derived from the stored character."""

from rules.core.character.effects import effect_bonus
from rules.core.game import Condition
from rules.core.text.names import fold
from rules.imperium.armour import layers
from rules.imperium.book import Book
from rules.imperium.rows.people import Gift, NaturalAbility
from rules.imperium.rows.values import Attribute
from rules.imperium.trooper import POOLS, Pool, Trooper
from rules.maths import half_up

# States. An effect puts someone in one by its flag or its name, so `/effect Prone` is enough.
KNOCKED_OUT, STUNNED, IMMOBILISED, BERSERK = "knocked out", "stunned", "immobilised", "berserk"
_SAME_STATE = {"entangled": IMMOBILISED, "immobilized": IMMOBILISED, "unconscious": KNOCKED_OUT}
_NO_STATES: frozenset[str] = frozenset()
_HARM_WORDS = {"poison": "poisoned", "acid": "acid-burnt", "fire": "on fire", "choking": "choking"}


def states(trooper: Trooper) -> frozenset[str]:
    if not trooper.effects:
        return _NO_STATES
    names = (fold(name) for effect in trooper.effects for name in (effect.name, *effect.flags))
    return frozenset(_SAME_STATE.get(name, name) for name in names)


def score(trooper: Trooper, attribute: Attribute) -> int:
    """With effects, but before wounds and gear."""
    if not trooper.effects:
        return trooper.attributes[attribute]
    return max(trooper.attributes[attribute] + effect_bonus(trooper, attribute), 1)


def strength(book: Book, trooper: Trooper) -> int:
    for layer in layers(book, trooper):
        if layer.item.kind == "equipment" and layer.left:
            frame = book.equipment[layer.item.name].exo_skeleton
            if frame:
                return frame.strength
    return score(trooper, "Str")


def agility(book: Book, trooper: Trooper) -> int:
    """Ruined armour hampers as much as whole."""
    total = score(trooper, "Agl")
    for layer in layers(book, trooper):
        total += layer.row.agl - max(layer.row.min_str - strength(book, trooper), 0)
    return total


def current(book: Book, trooper: Trooper, attribute: Attribute) -> int:
    """What a roll against the attribute uses."""
    match attribute:
        case "Str":
            return strength(book, trooper)
        case "Agl":
            return agility(book, trooper)
        case "Con":
            return left(trooper, "Con")
    return score(trooper, attribute)


def base_skill(trooper: Trooper) -> int:
    return half_up(score(trooper, "Int"), 5)


def base_to_strike(trooper: Trooper) -> int:
    return half_up(score(trooper, "Dex"), 3)


def damage_bonus(book: Book, trooper: Trooper) -> int:
    return half_up(strength(book, trooper), 10)


def speed(book: Book, trooper: Trooper) -> int:
    return book.species[trooper.species].speed if trooper.speed is None else trooper.speed


def foundation(trooper: Trooper, pool: Pool) -> int:
    """The part of a pool that comes from attributes."""
    scores = trooper.attributes
    match pool:
        case "Body":
            return half_up(scores["Con"], 10)
        case "Res":
            return half_up(scores["Str"] + scores["Wis"], 10)
        case "MS":
            return scores["Int"] + scores["Wis"]
    return score(trooper, "Con")


def maximum(trooper: Trooper, pool: Pool) -> int:
    return max(foundation(trooper, pool) + trooper.gains.get(pool, 0), 1)


def left(trooper: Trooper, pool: Pool) -> int:
    points = maximum(trooper, pool) - trooper.lost.get(pool, 0)
    return points if points > 0 or pool in ("Con", "MS") else 0


def breaking_point(trooper: Trooper, pool: Pool) -> int:
    """The Con at which they die, or the MS at which their mind is gone for good."""
    return -max(half_up(maximum(trooper, pool), 10), 1)


def broken(trooper: Trooper, pool: Pool) -> bool:
    return pool in trooper.lost and left(trooper, pool) <= breaking_point(trooper, pool)


def gifts(book: Book, trooper: Trooper) -> list[tuple[Gift, NaturalAbility]]:
    return book.gifts_of(trooper.species)


def pools_text(trooper: Trooper, pools: tuple[Pool, ...] = POOLS) -> str:
    parts = []
    for pool in pools:
        most = maximum(trooper, pool)
        parts.append(f"{pool} {left(trooper, pool) if pool in trooper.lost else most}/{most}")
    return " · ".join(parts)


def condition(book: Book, trooper: Trooper) -> Condition:
    lost = trooper.lost
    shown = (*POOLS[:2], *(pool for pool in POOLS[2:] if pool in lost))
    figures = pools_text(trooper, shown)
    if not (lost or trooper.effects or trooper.wounds or trooper.harms):
        return Condition("Unhurt", figures)
    if broken(trooper, "Con"):
        return Condition("Dead", figures, can_act=False, dead=True)
    down = _why_down(trooper)
    words = [down or _health(trooper)]
    if trooper.wounds:
        words.append("bleeding")
        figures += f" · bleeds {sum(trooper.wounds)}"
    words += dict.fromkeys(_HARM_WORDS[harm.kind] for harm in trooper.harms)
    return Condition(", ".join(words), figures, can_act=not down)


def _why_down(trooper: Trooper) -> str:
    if left(trooper, "Con") <= 0:
        return "Unconscious"
    if "MS" in trooper.lost and left(trooper, "MS") <= 0:
        return "Mind destroyed" if broken(trooper, "MS") else "Catatonic"
    now = states(trooper)
    return "Knocked out" if KNOCKED_OUT in now else "Stunned" if STUNNED in now else ""


def _health(trooper: Trooper) -> str:
    con, most = left(trooper, "Con"), maximum(trooper, "Con")
    if con < most:
        return "Near collapse" if 4 * con < most else "Badly hurt" if 2 * con < most else "Wounded"
    return "Bruised" if "Body" in trooper.lost else "Shaken" if "Res" in trooper.lost else "Unhurt"
