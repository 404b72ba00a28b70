"""A weapon's Acc, range, RoF, shots, Bulk, Rcl and reach, written as the books write them."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec.structs import replace

from rules.errors import Refusal
from rules.gurps.catalogue.rows import LONGEST_FIGURE, MOST_SCORE, WeaponUse

YARDS_IN_A_MILE = 1760
_DISTANCE = r"(x?[0-9]{0,7}\.?[0-9]{1,4})"
_RANGE = re.compile(rf"(?:{_DISTANCE}/)?(?:{_DISTANCE}-)?{_DISTANCE}(mi|yd)?[a-z]*\.?")
_ACC = re.compile(r"\+?([0-9]{1,3})(?:\+([0-9]{1,3}))?")
_RATE = r"([1-9][0-9]{0,3})(?:x([1-9][0-9]{0,3}))?[!#]{0,2}"
_ROF = re.compile(rf"{_RATE}(?:/{_RATE})?")
_SHOTS = re.compile(
    r"(?:t|([0-9]{1,6})(?:\+([0-9]{1,3}))?(?:x[0-9]{1,4}s)?)(?:\(([0-9]{1,4})(i)?\))?"
)
_REACH = re.compile(r"(?:c|[0-9]{1,3})(?:[,-][0-9]{1,3}){0,5}\*?")
# After a slash come Rcl with slugs and Bulk for a giant, which have no rules here.
_RCL = re.compile(r"([0-9]{1,3})(?:/[0-9]{1,3})?")
_BULK = re.compile(r"-?([0-9]{1,3})(?:/-?[0-9]{1,3})?\*?")
_PLAIN_SIGNS = str.maketrans("−–×", "--x", " ")


class Range(NamedTuple):
    """In yards. 0 means that the weapon has no such limit."""

    half_damage: int = 0
    least: int = 0
    most: int = 0


class RateOfFire(NamedTuple):
    """The most shots in one attack, and the projectiles in each."""

    shots: int = 1
    pellets: int = 1


class Shots(NamedTuple):
    """What a weapon holds, with any in the chamber. 0 means that it never runs out."""

    capacity: int = 0
    reload_seconds: int = 0
    # Whether that time is for each shot, as with a revolver.
    one_at_a_time: bool = False


def _plain(text: str) -> str:
    return text.lower().translate(_PLAIN_SIGNS)


@lru_cache(maxsize=1024)
def range_of(text: str, st: int) -> Range:
    """A range such as `150/1,600` or `x1/x1.5`, where x multiplies the wielder's ST."""
    if not (match := _RANGE.fullmatch(_plain(text).replace(",", ""))):
        return Range()
    unit = YARDS_IN_A_MILE if match[4] == "mi" else 1
    by_st = any("x" in figure for figure in match.groups("")[:3])
    scale = unit * (st if by_st else 1)
    half, least, most = (int(Fraction(n.lstrip("x")) * scale) for n in match.groups("0")[:3])
    return Range(half, least, max(most, by_st))


@lru_cache(maxsize=256)
def rate_of_fire(text: str) -> RateOfFire:
    """A RoF such as `3` or `2x9`. Of two settings, such as `3/12`, the faster counts."""
    if not (match := _ROF.fullmatch(_plain(text))):
        return RateOfFire()
    numbers = [int(number) for number in match.groups("1")]
    return max(RateOfFire(*numbers[:2]), RateOfFire(*numbers[2:]))


@lru_cache(maxsize=256)
def shots_of(text: str) -> Shots:
    """Shots such as `30+1(3)` or `6(3i)`. A thrown weapon's `T` holds none."""
    if not (match := _SHOTS.fullmatch(_plain(text).replace(",", ""))):
        return Shots()
    return Shots(int(match[1] or 0) + int(match[2] or 0), int(match[3] or 0), bool(match[4]))


@lru_cache(maxsize=256)
def reach_of(text: str) -> int | None:
    """The longest reach in yards of `1-2` or `C,1`. Close combat is 0, and None is not given."""
    if not _REACH.fullmatch(plain := _plain(text)):
        return None
    return max(map(int, re.findall("[0-9]+", plain)), default=0)


def _acc(text: str) -> dict[str, Any] | None:
    match = _ACC.fullmatch("0" if text == "jet" else text)
    return match and {"acc": int(match[1]), "scope": int(match[2] or 0)}


def _range(text: str) -> dict[str, Any] | None:
    match = _RANGE.fullmatch(text := text.replace(",", ""))
    if not match or text[match.end(3) :].rstrip("s.") not in ("", "yd", "yard", "mi", "mile"):
        return None
    return {"range": text[: match.end(3)] + " mi" * (match[4] == "mi")}


def _rof(text: str) -> dict[str, Any] | None:
    match = _ROF.fullmatch("1" if text == "jet" else text)
    return match and {"rof": "" if match[0] == "1" else match[0]}


def _shots(text: str) -> dict[str, Any] | None:
    match = _SHOTS.fullmatch(text.replace(",", ""))
    return match and {"shots": match[0].replace("t", "T")}


def _bulk(text: str) -> dict[str, Any] | None:
    match = _BULK.fullmatch(text)
    return match and {"bulk": -min(int(match[1]), MOST_SCORE)}


def _rcl(text: str) -> dict[str, Any] | None:
    match = _RCL.fullmatch(text)
    return match and {"rcl": max(int(match[1]), 1)}


def _reach(text: str) -> dict[str, Any] | None:
    return {"reach": text.upper()} if _REACH.fullmatch(text) else None


# Each figure's name, how its text becomes fields of a use, and examples of it.
FIGURES: dict[str, tuple[Callable[[str], dict[str, Any] | None], str]] = {
    "Acc": (_acc, "2, or 5+3 with a scope"),
    "range": (_range, "150/1600 in yards, or x1/x1.5 for multiples of ST"),
    "RoF": (_rof, "3, or 2x9 for pellets"),
    "shots": (_shots, "30+1(3) or 6(3i), with the seconds to reload in brackets"),
    "Bulk": (_bulk, "-3"),
    "Rcl": (_rcl, "2"),
    "reach": (_reach, "1, C or 1-2"),
}


def with_figure(use: WeaponUse, figure: str, text: str) -> WeaponUse:
    """The use with one of the FIGURES set from text."""
    read, example = FIGURES[figure]
    fields = read(_plain(text)) if len(text) <= LONGEST_FIGURE - len(" mi") else None
    if fields is None:
        raise Refusal(f"Write {figure} like {example}.")
    return replace(use, **fields)


def written_figures(use: WeaponUse) -> dict[str, str | int]:
    """The FIGURES that a use has, as `with_figure` reads them."""
    figures: dict[str, str | int] = {
        "Acc": f"{use.acc}+{use.scope}" if use.scope else use.acc,
        "range": use.range,
        "RoF": use.rof,
        "shots": use.shots,
        "Bulk": use.bulk,
        "Rcl": use.rcl if use.rcl > 1 else 0,
        "reach": use.reach,
    }
    return {figure: value for figure, value in figures.items() if value}


def figure_words(use: WeaponUse) -> list[str]:
    return [f"{figure} {value}" for figure, value in written_figures(use).items()]
