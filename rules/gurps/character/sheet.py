"""The character sheet."""

from dataclasses import replace

from rules.core.character.effects import effect_bonus
from rules.core.gear.item_names import counted
from rules.core.mechanics.modifiers import Term, not_counted
from rules.core.text.pages import PHONE_LINE, Page, Section, packed
from rules.core.text.render import Arg, Text, joined
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Armour, Power
from rules.gurps.character.model import LOADS, Ability, Build, CarriedArmour, GurpsCharacter
from rules.gurps.character.skills import power_row
from rules.gurps.character.stats import (
    Stats,
    fp_left,
    physical_defence,
    qp_left,
    stats_of,
    with_book_dr,
)
from rules.gurps.checks.modifiers import condition_terms
from rules.gurps.gear.inventory import DOLLARS
from rules.gurps.gear.weapon_lines import strike_line
from rules.gurps.health.body import EYE
from rules.gurps.health.crippling import usable_hands
from rules.gurps.health.hindrances import attack_terms, defence_terms
from rules.gurps.health.wounds import health_words, wound_figures


def points_words(points: int) -> str:
    return "1 point" if points == 1 else f"{points:,} points"


def cost_words(power: Power) -> str:
    return f"{power.cost}-{power.most_cost} QP" if power.most_cost else f"{power.cost} QP"


def power_line(book: Book, stats: Stats, known: Ability) -> str:
    power = power_row(book, known)
    words = [f"{known.name} {stats.powers[known.name]}"]
    words.append("cost varies" if power.cost is None else cost_words(power))
    effect = f"{power.modifier:+} {power.applies}" if power.modifier else ""
    return " · ".join(
        filter(None, [*words, power.damage, effect, power.heals and f"heals {power.heals}"])
    )


def armour_line(book: Book, worn: CarriedArmour) -> str:
    worn = with_book_dr(book, worn)
    return f"{worn.name}, DR {worn.dr or 0}{cover_words(worn)}" + " (not worn)" * (not worn.on)


def cover_words(armour: Armour | CarriedArmour) -> str:
    """Where armour protects, if that is not everywhere alike."""
    places = [*armour.covers, *(f"{kind} {dr}" for kind, dr in armour.dr_at.items())]
    return f" ({', '.join(places)})" if places else ""


def _body_lines(stats: Stats, build: Build) -> list[Arg]:
    """The DR of each location, unless this is a humanoid with the same DR all over."""
    drs = {stats.dr("", place) - place.extra_dr for place in stats.body if place.kind != EYE}
    places = []
    for place in stats.body if build.body or len(drs) > 1 else ():
        against = [f"{stats.dr(kind, place)} {kind}" for kind in stats.protection_at(place)[1]]
        extra = f" ({', '.join(against)})" if against else ""
        places.append(f"{place.name} {stats.dr('', place)}{extra}")
    return list(packed(places))


def narrative_traits(build: Build) -> list[str]:
    numbers = build.self_control
    return [f"{name} ({numbers[name]})" if name in numbers else name for name in build.other_traits]


def trait_names(book: Book, build: Build) -> list[str]:
    return [
        f"{name} {level}" if name not in book.traits or book.traits[name].most > 1 else name
        for name, level in build.traits.items()
    ]


def _pairs(*pairs: tuple[str, str | float | None]) -> Text:
    return joined(Text("{} **{}**", name, value) for name, value in pairs if value is not None)


def score_lines(stats: Stats) -> list[Arg]:
    scores = list(stats.scores.items())
    return [
        _pairs(*scores[:4]),
        _pairs(*scores[4:], ("Speed", stats.speed), ("Move", stats.move)),
    ]


def defence_lines(stats: Stats) -> list[Arg]:
    against = ", ".join(f"{stats.dr(kind)} {kind}" for kind in stats.protection[1])
    levels = "/".join(str(level) for level in stats.ko_levels if level < stats.wt) or "none"
    return [
        _pairs(("WT", stats.wt), ("PR", stats.pr), ("KO at", levels)),
        joined([_pairs(("PD", stats.pd), ("DR", stats.dr())), against and f"({against})"], " "),
        _pairs(("Dodge", stats.dodge), ("Parry", stats.parry), ("Block", stats.block)),
    ]


def gear_sections(book: Book, build: Build) -> list[Section]:
    items = [
        DOLLARS.show(count) if name == DOLLARS.name else counted(name, count)
        for name, count in build.items.items()
    ]
    return [
        Section("Weapons", [strike_line(strike) for strike in stats_of(book, build).strikes]),
        Section("Armour", packed([armour_line(book, worn) for worn in build.armour])),
        Section("Other gear", packed(items), "gear"),
    ]


def _power_lines(book: Book, stats: Stats, build: Build) -> list[Arg]:
    """One line for each power with damage or a modifier, then the others packed together."""
    lines: list[Arg] = []
    short = []
    for known in build.powers:
        power = power_row(book, known)
        if power.damage or power.modifier or power.heals:
            lines.append(power_line(book, stats, known))
        else:
            cost = "varies" if power.cost is None else cost_words(power)
            short.append(f"{known.name} {stats.powers[known.name]} ({cost})")
    return lines + packed(short)


def left_out(book: Book, character: GurpsCharacter, kind: str, *more: Term) -> Arg:
    """What their state adds to the levels of their attacks, defences or checks."""
    terms = condition_terms(book, character, kind)
    if kind == "attacks":
        shooting = dict(attack_terms(book, character, melee=False))
        for label, amount in attack_terms(book, character, melee=True):
            alike = amount == shooting[label]
            terms += (
                [(label, amount)]
                if alike
                else [(f"{label} in melee", amount), (f"{label} at range", shooting[label])]
            )
        terms.append(("damage", effect_bonus(character, "damage")))
    elif kind == "defences":
        dodging = dict(defence_terms(book, character, "dodge"))
        for label, amount in defence_terms(book, character, "parry"):
            alike = amount == dodging[label]
            terms += (
                [(label, amount)]
                if alike
                else [(f"{label} to Dodge", dodging[label]), (f"{label} to Parry or Block", amount)]
            )
        terms.append(("DR", effect_bonus(character, "DR")))
    return not_counted([*terms, *more])


def current_gear(book: Book, character: GurpsCharacter) -> list[Section]:
    """Their gear, with what their state does to its attacks."""
    weapons, *other_gear = gear_sections(book, character.build)
    notes = [no_hands(character), left_out(book, character, "attacks")]
    return [replace(weapons, lines=[*weapons.lines, *notes]), *other_gear]


def no_hands(character: GurpsCharacter) -> str:
    return "" if usable_hands(character) else "No hand left to punch or parry with"


def sheet(book: Book, character: GurpsCharacter) -> Page:
    build, stats = character.build, stats_of(book, character.build)
    habits = [
        f"Defence: {character.defence}",
        "retreats" if character.retreats else "",
        f"boost {character.boost} QP" if character.boost else "",
        f"{character.ritual_energy} ritual energy" if character.ritual_energy else "",
        f"{LOADS[build.encumbrance]} encumbrance" if build.encumbrance else "",
    ]
    skills = [f"{name} {level}" for name, level in sorted(stats.skills.items())]
    checks, powers = left_out(book, character, "checks"), _power_lines(book, stats, build)
    dx = [
        (f"{why} to DX and its skills", n) for why, n in attack_terms(book, character, melee=False)
    ]
    pd = ("PD", physical_defence(character, stats) - stats.pd)
    size = f"{build.size:+}" if build.size else None
    pools = _pairs(
        ("Quintessence", stats.quintessence),
        ("QP", f"{qp_left(character, stats)}/{stats.qp}"),
        ("FP", f"{fp_left(character, stats)}/{stats.fp}"),
    )
    return Page(
        character.name,
        [
            Text("**{}** · {}", health_words(character, stats), wound_figures(character, stats)),
            *score_lines(stats),
            pools,
            _pairs(("Thrust", stats.thrust.roll), ("Swing", stats.swing.roll), ("SM", size)),
            f"{points_words(character.xp)} to spend",
        ],
        [
            Section(
                "Defences",
                [*defence_lines(stats), left_out(book, character, "defences", pd), joined(habits)],
            ),
            Section("DR by location", _body_lines(stats, build)),
            Section("Traits", packed(trait_names(book, build)), "skills"),
            Section("Narrative traits", packed(narrative_traits(build)), "skills"),
            Section(
                "Skills",
                [*packed(skills, PHONE_LINE), left_out(book, character, "checks", *dx)],
                "skills",
            ),
            Section("Powers", [*powers, checks] if powers else [], "powers"),
            *current_gear(book, character),
        ],
    )
