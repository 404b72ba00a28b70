"""The `/lookup` pages of manoeuvres, hit locations, hindrances and scales."""

from itertools import pairwise

from rules.core.catalogue.book import Row
from rules.core.text.names import listed
from rules.gurps.catalogue.combat_rows import Hindrance, HitLocation, Manoeuvre, Scale
from rules.gurps.health.body import HUMANOID
from rules.gurps.health.hit_locations import type_names

_MOVEMENTS = {
    "step": "",
    "half": "Up to half your Move goes with it.",
    "full": "Your whole Move goes with it. A shot takes the weapon's Bulk if that is worse, and "
    "gets no Aim. You cannot parry or retreat until your next turn.",
}
_LIMBS = {
    "": "",
    "holding": " It drops what it holds, and any more injury is lost.",
    "standing": " They fall down, and any more injury is lost.",
}


def combat_lines(row: Row) -> list[str]:
    match row:
        case Manoeuvre():
            return _manoeuvre(row)
        case HitLocation():
            return _location(row)
        case Hindrance():
            return _hindrance(row)
        case Scale():
            return [_scale(row)]
    return []


def _manoeuvre(row: Manoeuvre) -> list[str]:
    most = "" if row.most_skill is None else f", with effective skill at most {row.most_skill}"
    return [
        f"Choose it with /attack mode:{row.name}.",
        f"{row.attacks} attacks, on one foe or on different foes." * (row.attacks > 1),
        f"{row.melee:+} to hit in melee{most}." * bool(row.melee or most),
        f"{listed(row.halved_by)} halves that." * bool(row.halved_by),
        "Melee only." if row.ranged is None else f"{row.ranged:+} to hit at range.",
        f"+{row.damage} damage, or +1 for each die if that is more." * bool(row.damage),
        _MOVEMENTS[row.movement],
        "You have no defence until your next turn." * row.all_out,
    ]


def _location(row: HitLocation) -> list[str]:
    places = [place for place in HUMANOID if place.kind == row.kind]
    lines = [f"Hit location: aim with /attack modifier:{row.kind}."]
    if places:
        spans = ["-".join(map(str, dict.fromkeys(p.rolls))) for p in places if p.rolls]
        extra = f" It has {places[0].extra_dr} more Damage Resistance." * bool(places[0].extra_dr)
        random = f", or a random roll of {listed(spans)}" * bool(spans)
        lines.append(f"On a humanoid: {places[0].penalty:+} to hit{random}.{extra}")
    for times in dict.fromkeys(row.wounding.values()):
        kinds = tuple(kind for kind, each in row.wounding.items() if each == times)
        lines.append(f"Injury ×{times:g} from {listed(type_names(kinds))} damage.")
    if row.only:
        lines.append(f"Only {listed(type_names(row.only))} damage can be aimed here.")
    if row.cripple_divisor:
        lines.append(
            f"One hit of more than 1/{row.cripple_divisor} of Wound Threshold × Physical "
            f"Resilience cripples it.{_LIMBS[row.limb]}"
        )
    return lines


def _hindrance(row: Hindrance) -> list[str]:
    most = f"Move is at most {row.most_move}." if row.most_move else "They cannot move."
    return [
        f"{row.melee:+} to melee attacks." * bool(row.melee),
        f"{row.defence:+} to defences." * bool(row.defence),
        f"{row.dx:+} to Dexterity (DX) and its skills, so {row.dx // 2:+} to Parry and Block and "
        f"{row.dx // 4:+} to Dodge." * bool(row.dx),
        f"{row.shot:+} to ranged attacks on them." * bool(row.shot),
        f"Move is divided by {row.move_divisor}." * (row.move_divisor > 1),
        most * (row.most_move is not None),
        "They cannot retreat." * (not row.retreats),
    ]


def _scale(row: Scale) -> str:
    bands = [f"{low}-{high - 1} " for low, high in pairwise(row.steps)]
    if not row.words:
        spans = [*bands, f"{row.steps[-1]}-{2 * row.steps[-1] - 1} "]
        bonuses = ", ".join(f"{span}+{n}" for n, span in enumerate(spans, 1))
        return f"{bonuses}, and +1 for each doubling."
    spans = [f"{row.steps[0] - 1} or less ", *bands, f"{row.steps[-1]} or more "]
    return ", ".join(span + word for span, word in zip(spans, row.words, strict=False)) + "."
