"""`/lookup`: any row of any catalogue, as a page."""

from rules.core.catalogue.book import Row
from rules.core.text.names import listed
from rules.core.text.pages import Page, Section, packed
from rules.core.text.render import plural
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.phrases import (
    lingering_text,
    rate_text,
    species_lines,
    talent_cost_text,
    weapon_notes,
)
from rules.imperium.catalogue.rows.gear import Armour, Equipment
from rules.imperium.catalogue.rows.levels import Level, Rank
from rules.imperium.catalogue.rows.modifiers import DropOff, Modifier
from rules.imperium.catalogue.rows.powers import Talent
from rules.imperium.catalogue.rows.skills import Career, Skill
from rules.imperium.catalogue.rows.species import NaturalAbility, Species
from rules.imperium.catalogue.rows.weapons import (
    Ammunition,
    Manoeuvre,
    Misfire,
    NaturalWeapon,
    Upgrade,
    Weapon,
)
from rules.imperium.character.model import Item
from rules.imperium.health.armour import armour_of

NARRATIVE = "Narrative: the GM decides what it does."


def describe(book: Book, row: Row) -> Page:
    sections = []
    if isinstance(row, Career):
        training = [f"{name} +{points}" for name, points in row.training.items()]
        sections.append(Section("Training", packed(training)))
    elif isinstance(row, Equipment) and row.contents:
        parts = [
            f"{part.count} × {part.name}" + " reloads" * (part.kind == "clips")
            for part in row.contents
        ]
        sections.append(Section("Holds", packed(parts)))
    lines = [*_lines(book, row), NARRATIVE if getattr(row, "narrative", False) else ""]
    return Page(row.name, [line for line in lines if line], sections)


def _lines(book: Book, row: Row) -> list[str]:
    match row:
        case Species():
            kind = {
                "beta": "Beta-Humanoid",
                "human": "Human genotype",
                "designer": "Designer lifeform",
            }
            return [kind[row.kind], *species_lines(book, row)]
        case NaturalAbility():
            return _ability(book, row)
        case Career():
            return [
                row.career_class,
                "Needs " + ", ".join(f"{name} {least}" for name, least in row.minimums.items()),
                _list_line(
                    "Cross-trains in", [career.name for career in book.cross_training_careers(row)]
                ),
            ]
        case Skill():
            return _skill(book, row)
        case Talent():
            return _talent(row)
        case Level():
            more = f"Then a level for each {row.then_every:,} XP" if row.then_every else ""
            gains = f"Body, Res and MS each gain {row.pools}"
            return [f"From {row.xp:,} XP", gains, f"Skill points: {row.skill_points}", more]
        case Rank():
            place = f"Rank {book.ranks.rows.index(row) + 1} of {len(book.ranks)}: {row.short}"
            return [place, "Closed to Non-Citizens" * row.needs_citizenship]
        case Modifier():
            return _modifier(row)
        case DropOff():
            return [f"A shot keeps {row.percent}% of its damage."]
        case Weapon():
            return _weapon(book, row)
        case NaturalWeapon():
            return [f"{row.damage} + Damage Bonus"]
        case Manoeuvre():
            each = " for each Str/10 metres" * row.throws
            return [
                f"{row.damage}{each} + Damage Bonus",
                f"{row.attacks} a Round; needs Martial Arts",
            ]
        case Ammunition():
            return _ammunition(book, row)
        case Upgrade():
            return _upgrade(book, row)
        case Misfire():
            below = max(
                (other.up_to for other in book.misfires if other.up_to < row.up_to), default=0
            )
            return [
                f"Misfire roll {below + 1} to {row.up_to}",
                f"Delay: {row.delay} Rounds" if row.delay else "",
                _factor_line("The user takes its damage", row.factor),
            ]
        case Armour():
            return _armour(row)
        case Equipment():
            return _equipment(book, row)
    return []


def _list_line(lead: str, names: list[str] | tuple[str, ...]) -> str:
    return f"{lead} {listed(names, 'and')}" if names else ""


def _factor_line(what: str, factor: int) -> str:
    return "" if factor == 100 else f"{what} ×{factor / 100:g}"


def _ability(book: Book, row: NaturalAbility) -> list[str]:
    owners = [s.name for s in book.species if any(gift.ability == row.name for gift in s.gifts)]
    return [
        f"Rolled in place of {row.replaces}" if row.replaces else "",
        f"A failure does {row.failure_damage}" if row.failure_damage else "",
        _list_line("Ignores", row.ignores),
        f"{row.missile_strike:+} with missiles" if row.missile_strike else "",
        f"{row.surprise:+} to notice an ambush" if row.surprise else "",
        _list_line("Found in", owners),
    ]


def _skill(book: Book, row: Skill) -> list[str]:
    careers = [f"{c.name} +{c.training[row.name]}" for c in book.careers if row.name in c.training]
    return [
        f"Starts from {'Base to Strike' if row.martial else 'Base Skill'}",
        "" if row.basic is None else f"Basic Training +{row.basic}",
        _list_line("Taught to", careers),
        "An elective" * row.elective,
        "Never cross-trained" * (not row.cross_trained),
        _list_line("Taken for one type, such as", row.examples),
        _list_line("Adds, when named, to" if row.only_when_named else "Adds to", row.adds_to),
        _list_line("May be averaged with", row.averaged_with),
        _list_line("Also serves as", row.includes),
        *(f"Eases {scale} penalties by {points}" for scale, points in row.eases.items()),
        "Can give the day's treatment" * row.treats,
    ]


def _talent(row: Talent) -> list[str]:
    will = {
        "never": "",
        "always": "Needs Break Will",
        "unwilling": "Break Will if they are unwilling",
    }
    prepared = "km" if row.effect == "teleport" else "points"
    return [
        f"Costs {talent_cost_text(row)}",
        will[row.break_will],
        f"Failing costs {row.backlash}% of Res" if row.backlash else "",
        "Its subject must be within MS metres" * row.reach_is_ms,
        f"A minute's trance for each {row.prepared_per_minute} {prepared}"
        if row.prepared_per_minute
        else "",
        f"Works {row.chance}% of the time, or {row.ill_will_chance}% against ill will"
        if row.chance
        else "",
        f"{row.bond_chance}% more each use that the link lasts for good" if row.bond_chance else "",
    ]


def _modifier(row: Modifier) -> list[str]:
    def table(name: str) -> str:
        return "Agl and Dex" if name == "agl_dex" else name.replace("_", " ").capitalize()

    each = f" for each {row.per}" if row.per else ""
    listed = dict(row.points)
    if "agl_dex" in listed and not row.checks_only:
        # A strike with no figure of its own takes the one for Agl and Dex.
        listed.setdefault("melee_attacker", listed["agl_dex"])
        listed.setdefault("missile_attacker", listed["agl_dex"])
    return [
        *(f"{table(name)}: {points:+}{each}" for name, points in listed.items()),
        *(f"{table(name)}: hit with no roll" for name in row.automatic),
        "" if row.secondary is None else f"Second weapon: {row.secondary:+}",
        _list_line("Cancels", row.cancels),
        "Never on a strike or a dodge" * row.checks_only,
    ]


def _weapon(book: Book, row: Weapon) -> list[str]:
    damage = (row.damage or "") + " + Damage Bonus" * row.damage_bonus
    damage += " (at most its highest roll)" * (row.damage_bonus and row.thrown)
    if row.melee:
        reach = f"Reach {row.reach_cm / 100:g} m"
    elif row.bands:
        reach = f"Short {row.bands[0]} m · medium {row.bands[1]} m · long {row.max_range} m"
    else:
        reach = f"Range {row.max_range} m" if row.max_range else f"Range Str/3 × {row.throw} m"
    strength = f"Min Str {row.min_str}" if row.min_str else ""
    strength += f" ({row.reload_str} to reload)" if row.reload_str else ""
    reload = (
        f"Holds {row.shots}; reloads in {plural(row.reload_rounds, 'Round')}" if row.shots else ""
    )
    return [
        " · ".join(filter(None, [damage, rate_text(row), strength, "two hands" * row.two_handed])),
        reach,
        f"Skill: {row.skill}" + ", plus Martial Arts" * row.martial_arts,
        reload,
        " · ".join(weapon_notes(row)),
        f"Fires grenades, at ×{row.grenades}" if row.grenades else "",
        f"Tank: AV {row.tank.av}, Body {row.tank.body}; bursts for {row.tank.damage}"
        if row.tank
        else "",
        _list_line("Useless in", [name.replace("_", " ") for name in row.useless_in]),
        _list_line("Loads:", [load.name for load in book.ammunition_for(row)]),
        _list_line("Sights:", row.sights),
        _list_line("Upgrades:", row.upgrades),
        ("No price" if row.named and not row.cost else f"{row.cost:,}c")
        + (f" · {row.ammo_cost:,}c for {plural(row.ammo_lot, 'shot')}" if row.ammo_cost else ""),
    ]


def _ammunition(book: Book, row: Ammunition) -> list[str]:
    return [
        f"Damage {row.damage}" if row.damage else "",
        f"Adds {row.extra_damage or row.bonus} damage" if row.extra_damage or row.bonus else "",
        _factor_line("Damage", row.factor),
        f"Ignores {row.ignores_av}% of AV, except Carbide" if row.ignores_av else "",
        "No drop-off" * row.explosive,
        "One target only" * row.single_target,
        f"Its wound bleeds {row.bleeds} a Round" if row.bleeds else "Opens no wound" * row.blunt,
        f"Cuts a line {row.cuts_line}% of the time" if row.cuts_line else "",
        lingering_text(row.lingering).capitalize().replace("d6", "D6").replace("round", "Round"),
        _list_line("For", [weapon.name for weapon in book.all_weapons if weapon.takes == row.fits]),
        f"{row.cost}c each" if row.cost else f"Price ×{row.cost_factor}",
    ]


def _upgrade(book: Book, row: Upgrade) -> list[str]:
    return [
        _factor_line("Damage", row.damage_factor),
        _factor_line("Range", row.range_factor),
        _factor_line("Str to reload", row.reload_str_factor),
        "Adds the Damage Bonus" * row.damage_bonus,
        f"{row.beam_av:+} AV against beams, {row.to_be_hit:+} to be hit" if row.beam_av else "",
        _list_line(
            "For", [weapon.name for weapon in book.all_weapons if row.name in weapon.upgrades]
        ),
        f"{row.cost}c" if row.cost else _factor_line("Price", 100 * row.cost_factor),
    ]


def _armour(row: Armour) -> list[str]:
    thick = f", for each {row.thickness_cm} cm" if row.thickness_cm else ""
    return [
        f"{row.kind.title()}: AV {row.av}" + (f", Body {row.body}" if row.body else "") + thick,
        f"Agl {row.agl:+}" if row.agl else "",
        f"Min Str {row.min_str}" if row.min_str else "",
        "No ammunition pierces it" * row.carbide,
        _factor_line("Wear from fire", row.fire_factor),
        f"{row.cost:,}c" if row.cost else "",
    ]


def _equipment(book: Book, row: Equipment) -> list[str]:
    if row.weapon:
        return _weapon(book, row.weapon)
    suit = armour_of(book, Item(row.name, "equipment")) if row.armour else None
    frame, cuffs = row.exo_skeleton, row.restraint
    sizes = " · ".join(f"{size} {cost:,}c" for size, cost in row.sizes.items())
    return [
        *(_armour(suit) if suit else ()),
        f"Needs {row.needs_skill}" if row.needs_skill else "",
        *(f"{points:+} to {skill}" for skill, points in row.skill_bonus.items()),
        f"Pays for {row.heals:,} points of treatment" if row.heals else "",
        f"{row.sight.strike:+} to strike" if row.sight else "",
        f"Screens {row.screens_rads} rads" if row.screens_rads else "",
        *(f"{supply.capitalize()}: {hours} hours" for supply, hours in row.hours.items()),
        *(f"Battery, at {size}: {hours} hours" for size, hours in row.battery_hours.items()),
        "Has its own battery, and takes no Battery Pack" * row.own_battery,
        f"Fits the {row.filter_for}" if row.filter_for else "",
        "Stops gas while worn" * row.stops_gas,
        f"Str {frame.strength}, Body {frame.body}, Agl {frame.agl:+}" if frame else "",
        f"Str {cuffs.to_break:+} to break, which does {cuffs.damage}" if cuffs else "",
        sizes or f"{row.cost:,}c" + (f" a {row.sold_by}" if row.sold_by else ""),
    ]
