"""Reading what follows a handful of dice: rerolls, explosions, keeping and counting."""

import re

from msgspec.structs import replace

from rules.dice.limits import LARGEST_NUMBER
from rules.dice.pool import Pool
from rules.errors import Refusal

# A word such as "kill" or "east" is a comment, so a modifier without a number must end there.
# A "!" after a space starts a comment.
_MODIFIER = re.compile(
    r"""
      \ *(?P<cut>[kd][hl]?)\ *(?P<many>[0-9]+)
    | \ *(?P<single>[kd][hl])(?![a-z])
    | \ *-\ *(?P<less>[lh])(?![a-z0-9])
    | \ +(?P<verb>drop|keep)\ +(?:the\ +)?(?:(?P<first>[0-9]+)\ +)?(?P<end>low|high)est\b
      (?(first)|(?:\ +(?P<last>[0-9]+)\b)?)(?=\ *(?:$|[-+*/)<>=≤≥!#;,\[]))
    | \ *(?P<limit>mi|ma)(?P<bound>[0-9]+)
    | \ *(?P<name>ro|rr|ir|r|ie|e|t|f)\ *(?P<sign>[<>]=?|=)?\ *(?P<face>[0-9]+)
    | !!?(?P<upwards>[0-9]+)
    | (?P<highest>!!?|i?e(?![a-z]))
    """,
    re.VERBOSE,
)
_GLUED_COMPARISON = re.compile(r"([<>]=?|=)([0-9]+)")
_CUTS = {"k": "kh", "d": "dl"}
_USUAL_SIGN = {
    "ro": "=",
    "rr": "=",
    "r": "<=",
    "ir": "<=",
    "e": ">=",
    "ie": ">=",
    "t": ">=",
    "f": "<=",
}


def read_modifiers(pool: Pool, text: str, start: int) -> tuple[Pool, int]:
    """The pool with the modifiers written from `start`, and where they end."""
    end = start
    while found := _MODIFIER.match(text, end):
        end = found.end()
        if cut := found["cut"] or found["single"]:
            pool = _with_cut(pool, _CUTS.get(cut, cut), int(found["many"] or 1))
        elif found["less"]:
            pool = _with_cut(pool, "d" + found["less"], 1)
        elif found["verb"]:
            many = int(found["first"] or found["last"] or 1)
            pool = _with_cut(pool, found["verb"][0] + found["end"][0], many)
        elif found["limit"]:
            pool = _with_limit(pool, found["limit"], int(found["bound"]))
        elif name := found["name"]:
            pool = _with_rule(pool, name, found["sign"] or _USUAL_SIGN[name], int(found["face"]))
        else:
            _refuse_ambiguous_explosion(pool, text, end)
            pool = _with_rule(pool, "e", ">=", int(found["upwards"] or pool.faces[-1]))
            pool = replace(pool, compounds=found[0].startswith("!!"))
    if end > start:
        _check(pool)
    return pool, end


def _refuse_ambiguous_explosion(pool: Pool, text: str, end: int) -> None:
    """Other rollers read `d6!>4` as the faces that explode; here it would compare the total."""
    found = _GLUED_COMPARISON.match(text, end)
    if found and text[end - 1] == "!" and int(found[2]) <= pool.faces[-1]:
        _check(_with_rule(pool, "e", found[1], int(found[2])))
        raise Refusal(
            f"“!{found[0]}” could mean two things. Write e{found[0]} to explode on those faces, "
            f"or put a space before {found[1]} to compare the total."
        )


def _with_cut(pool: Pool, cut: str, number: int) -> Pool:
    if number == 0:
        raise Refusal("Keep or drop at least one die, as in 4d6k3 or 4d6d1.")
    return replace(pool, cuts=(*pool.cuts, (cut, number)))


def _with_limit(pool: Pool, name: str, face: int) -> Pool:
    limits = pool.limits or (-LARGEST_NUMBER, LARGEST_NUMBER)
    least, most = (face, limits[1]) if name == "mi" else (limits[0], face)
    if face not in pool.faces or not limits[0] <= face <= limits[1]:
        raise Refusal("mi and ma each take a face of the die, with mi the lower, as in 2d6mi2ma5.")
    return replace(pool, limits=(least, most))


def _with_rule(pool: Pool, name: str, sign: str, face: int) -> Pool:
    lowest, highest = pool.faces[0], pool.faces[-1]
    first = {">": face + 1, ">=": face, "=": face}.get(sign, lowest)
    last = {"<": face - 1, "<=": face, "=": face}.get(sign, LARGEST_NUMBER)
    # A compounded die can count as more than its highest face.
    counted = range(max(first, lowest), min(last, LARGEST_NUMBER) + 1)
    faces = range(max(first, lowest), min(last, highest) + 1)
    if name == "t" and pool.hits is None:
        return replace(pool, hits=counted)
    if not faces:
        raise Refusal(f"No face of that die is {sign} {face}. Pick from {lowest} to {highest}.")
    if name == "f" and not pool.misses:
        return replace(pool, misses=counted)
    if name in ("e", "ie") and not pool.explode:
        return replace(pool, explode=faces)
    if name in ("r", "ro", "rr", "ir") and not pool.reroll:
        return replace(pool, reroll=faces, reroll_repeats=name in ("rr", "ir"))
    raise Refusal(
        "Dice take one reroll, one explosion, one t and one f. "
        "Cover several faces at once, as in ro<3 or e5."
    )


def _check(pool: Pool) -> None:
    if pool.compounds and pool.faces.start < 1:
        raise Refusal("Fudge dice cannot compound. Write 4dF! to explode them.")
    never_stay = pool.reroll if pool.reroll_repeats else range(0)
    if len(never_stay) == len(pool.faces):
        raise Refusal("That die rerolls every face, so it would never stop. Reroll fewer faces.")
    both = range(max(never_stay.start, pool.explode.start), min(never_stay.stop, pool.explode.stop))
    if len(never_stay) + len(pool.explode) - len(both) == len(pool.faces):
        raise Refusal(
            "That die explodes on every face it can land on, so it would never stop. "
            "Leave a face that does not explode, as in 3d6!"
        )
    if not pool.kept(pool.count):
        raise Refusal("That drops every die. Drop fewer, or add dice with a plus, as in d20+d6.")
    if pool.misses and pool.hits is None:
        raise Refusal("f takes failures off a count of successes, so add a t, as in 6d10t7f1.")
