"""/lookup: the figures of any row."""

from rules.core.catalogue.book import Row
from rules.core.text.names import listed
from rules.core.text.pages import Page, Section, figure
from rules.core.text.render import Arg, Text, joined
from rules.paraspace.advancement.progression_maps import goal_words
from rules.paraspace.catalogue.book import Archetype, Book
from rules.paraspace.catalogue.distances import in_metres
from rules.paraspace.catalogue.lookup_powers import describe_ability, describe_formula
from rules.paraspace.catalogue.rows.common import Sourced
from rules.paraspace.catalogue.rows.gear import (
    Ammunition,
    Armour,
    AttackModifier,
    Item,
    MeleeWeapon,
    MissileWeapon,
    Weapon,
)
from rules.paraspace.catalogue.rows.npcs import NpcTemplate
from rules.paraspace.catalogue.rows.powers import Ability, Recipe, Spell, Talent
from rules.paraspace.catalogue.rows.skills import Difficulty, Setting, Skill
from rules.paraspace.character import sheet
from rules.paraspace.character.model import skill_key
from rules.paraspace.character.skills import unmet_prerequisite
from rules.paraspace.character.weapon_stats import Blow
from rules.paraspace.creation.templates import archetype
from rules.paraspace.gear.shop import money

INFERRED = "†"


def describe(book: Book, row: Row) -> Page:
    lines: list[Arg] = []
    sections: list[Section] = []
    match row:
        case Skill():
            lines, sections = _skill(book, row)
        case NpcTemplate():
            lines, sections = _npc(row)
        case Archetype():
            page = sheet.sheet(book, archetype(book, row))
            lines, sections = list(page.lines[1:]), list(page.sections)
            steps = enumerate(row.progression, 1)
            sections.append(
                Section(
                    "Progression Map", [Text("{}) {}", n, goal_words(goal)) for n, goal in steps]
                )
            )
        case Spell() | Talent() | Recipe():
            lines = describe_formula(book, row)
        case Ability():
            lines, sections = describe_ability(row)
        case Item():
            lines = _item(row)
        case AttackModifier():
            lines = _modifier(row)
        case Difficulty():
            lines = [figure("TN", row.tn)]
        case Setting():
            common: list[Arg] = [
                skill_key(each.skill, each.type or "") for each in row.common_skills
            ]
            common += ["A weapon skill of your choice"] * row.weapon_skills
            sections = [Section("Common Skills, at Base 3", common)]
    if isinstance(row, Sourced) and row.inferred:
        what = listed((name.upper().replace("_", " ") for name in row.inferred), "and")
        what = INFERRED if isinstance(row, Item | AttackModifier) else f"{what}:"
        lines.append(
            Text(
                "{} *inferred, as the book is unclear here. A GM can change it with /homebrew.*",
                what,
            )
        )
    return Page(row.name, lines, sections)


def _cells(row: Sourced, **cells: Arg) -> Arg:
    return joined(
        Text("{}{}", figure(name.upper(), value), INFERRED * (name in row.inferred))
        for name, value in cells.items()
    )


def _scaled(multiple: float, fixed: float) -> str:
    return " + ".join([f"{multiple:g} × PH"] * bool(multiple) + [f"{fixed:g}"] * bool(fixed)) or "0"


def _item(row: Item) -> list[Arg]:
    lines: list[Arg] = []
    if isinstance(row, Weapon):
        lines = _weapon(row)
    elif isinstance(row, Armour):
        lines = [_cells(row, ac=f"{row.ac}{'c' * row.complete}", tou=row.tou, stealth=row.stealth)]
        lines.append(joined([f"{row.kg:g} kg", f"wear up to {row.most}" * (row.most > 1)]))
    elif isinstance(row, Ammunition):
        lines = [_cells(row, rng=f"{row.rng / 2:+g} m", hit=f"{row.hit:+}", dmg=f"{row.dmg:+}")]
    return lines if row.prc is None else [*lines, _cells(row, tl=row.tl, prc=money(row.price))]


def _weapon(row: Weapon) -> list[Arg]:
    thrown = row.thrown_skill if isinstance(row, MeleeWeapon) else None
    parry = "none" if row.par is None else f"{row.par:+}"
    lines: list[Arg] = [
        f"Skill: {row.skill}" + (f"; {thrown}" if thrown else ""),
        _cells(row, dmg=_scaled(row.dmg, row.dmg_fixed), hnd=row.hnd),
        _cells(row, hit=f"{row.hit:+}", par=parry, gwp=row.gwp),
        _cells(row, init=f"{row.init:+}", dge=f"{row.dge:+}"),
        _cells(row, rng=f"{_scaled(row.rng / 2, row.rng_fixed / 2)} m"),
    ]
    lines += [f"PH counts up to {row.ph_cap}."] * (row.ph_cap < 100)
    if isinstance(row, MissileWeapon):
        lines.append(_cells(row, irof=row.irof or "x", brof=row.brof or "x", srof=row.srof or "x"))
        each = f" + {row.rl_per_round} a round" if row.rl_per_round else ""
        lines.append(
            _cells(row, cap=row.cap if row.ammo else "endless", rec=row.rec, rl=f"{row.rl}{each}")
        )
        lines += [f"Takes {listed(row.ammo)}."] * bool(row.ammo)
    return lines


def modifier_words(row: AttackModifier) -> str:
    return {
        "awareness": f"TN {row.amount}",
        "no defence": "",
        "magical": "",
        "off the cuff": f"{row.amount:+} to the shot, and no TN modifiers",
        "weapon size": f"{row.amount:+} SA for damage",
    }.get(row.group, f"{row.amount:+} to a missile's TN")


def _modifier(row: AttackModifier) -> list[Arg]:
    words = modifier_words(row) + INFERRED * bool(row.inferred)
    return [words, "Give it as the modifier of /attack."]


def _skill(book: Book, row: Skill) -> tuple[list[Arg], list[Section]]:
    price = figure("Base XP", row.base_xp or "twice its type's")
    lines: list[Arg] = [
        joined([figure("Adds", row.manipulation) if row.manipulation else "", price])
    ]
    if row.base_xp:
        lines.append(f"To learn: {10 * row.base_xp} XP, TN {2 * row.base_xp}")
    if needed := unmet_prerequisite(book, {}, row.name):
        lines.append(f"Needs {needed}.")
    if not row.passive:
        die = {None: "cannot be tried", 1: "D10"}.get(row.unskilled_divisor)
        lines.append(f"Unskilled: {die or f'D10/{row.unskilled_divisor}'}")
    if row.typed:
        kinds = "; ".join(row.types) or listed(row.example_types)
        lines.append(
            f"Types: {kinds}" if row.types else f"Held by type{kinds and ', such as ' + kinds}."
        )
    if row.opposed_by:
        ways = (way.skill or way.manipulation or "" for way in row.opposed_by)
        lines.append(f"Opposed by {listed(ways)}.")
    return lines, [
        Section("Tasks", [figure(task.name + ": TN", task.tn) for task in row.tasks]),
        Section(
            "Modifiers", [figure(each.name, f"{each.modifier:+}") for each in row.circumstances]
        ),
    ]


def _npc(row: NpcTemplate) -> tuple[list[Arg], list[Section]]:
    lines: list[Arg] = [
        joined([figure("Size", row.size), figure("SPD", in_metres(row.speed))]),
        joined(
            map(
                figure,
                ("INIT", "DGE", "MR"),
                (f"{n:+}" for n in (row.initiative, row.dodge, row.mr)),
            )
        ),
        Text("KDV: {}", joined(figure(build.name, build.kdv) for build in row.builds)),
    ]
    attacks: list[Arg] = []
    for attack in row.attacks:
        parry = "" if attack.parry is None else f"PAR {attack.parry:+}"
        attacks.append(joined([Text("**{}**", attack.name), f"HIT {attack.hit:+}", parry]))
        attacks.append(sheet.damage_line(Blow(2 * attack.damage)))
    armours = [
        f"{each.name}: AC {each.ac}, TOU {each.tou}{' (worn)' * (each is row.armour)}"
        for each in row.armours
    ]
    scores = joined(figure(name, score) for name, score in row.manipulations.items())
    return lines, [
        Section("Attacks", attacks),
        Section("Wounds", sheet.bracket_lines((0, *row.brackets))),
        Section("Armour", armours),
        Section("Manipulations", [scores] if row.manipulations else []),
        Section("Skills", [figure(name, f"{total:+}") for name, total in row.skills.items()]),
    ]
