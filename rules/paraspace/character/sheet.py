"""The character sheet."""

from collections import Counter
from collections.abc import Sequence

from rules.core.character.effects import duration_words
from rules.core.gear.item_names import counted
from rules.core.mechanics.modifiers import Bonus
from rules.core.text.pages import PHONE_LINE, Page, Section, figure, packed
from rules.core.text.render import Arg, Text, joined
from rules.maths import half_up
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.distances import in_metres
from rules.paraspace.catalogue.rows.common import MANIPULATIONS
from rules.paraspace.catalogue.rows.gear import BODY_COMBAT, MissileWeapon
from rules.paraspace.character.left_out import left_out, left_out_of_scores, wounds_left_out
from rules.paraspace.character.model import ELEMENTS, SECOND, ParaSpaceCharacter
from rules.paraspace.character.sheet_powers import power_sections
from rules.paraspace.character.skills import SPECIALISE, specialised
from rules.paraspace.character.stats import CreatureStats, Stats, bracket_of, stats_of
from rules.paraspace.character.weapon_stats import Blow, WeaponStats
from rules.paraspace.gear.shop import money
from rules.paraspace.health.armour import Layer, total_armour_value
from rules.paraspace.health.brackets import Bracket, penalty_words
from rules.paraspace.health.wounds import health_lines

# The lowest SA of each band that the printed sheet has a box for.
BANDS = range(1, 27, 5)


def score_lines(scores: dict[str, int]) -> list[Arg]:
    shown = [figure(name, scores[name]) for name in MANIPULATIONS]
    return [joined(shown[:5]), joined(shown[5:])]


def metres(mps: int) -> tuple[int, int]:
    """The Standard move and the sprint, in metres an Action."""
    sprint = half_up(3 * mps, 2)
    return half_up(sprint, 2), sprint


def feet(mps: int) -> tuple[int, int]:
    sprint = half_up(96 * mps, 10)
    return half_up(sprint, 2), sprint


def sheet(book: Book, character: ParaSpaceCharacter) -> Page:
    stats = stats_of(book, character)
    lines = health_lines(book, character)
    if isinstance(stats, CreatureStats):
        sections = _creature_sections(book, character, stats)
    else:
        labels = ("XP", "Learn Bonus", "MR", "MEP", "PMA")
        numbers: tuple[Arg, ...] = (
            f"{character.xp:,}",
            stats.learn_bonus,
            stats.mr,
            stats.mep,
            stats.pma,
        )
        shown = list(map(figure, labels, numbers))
        lines += [*score_lines(stats.scores), joined(shown[:2]), joined(shown[2:])]
        sections = [
            Section("Combat", _combat(book, character, stats)),
            Section("Wounds", bracket_lines(stats.bracket_tops)),
            Section(
                "Skills: Total (Base)",
                [*_skills(book, stats), left_out(book, character, effect_kinds.CHECKS)],
                "skills",
            ),
            Section("Weapons", _weapons(book, character, stats)),
        ]
    sections += power_sections(book, character)
    return Page(character.name, lines, [*sections, *gear_sections(book, character)])


def armour_words(layer: Layer) -> str:
    return f"AC {layer.ac}{'c' * layer.complete}, TOU {layer.tou}"


def defence_figures(stats: Stats) -> list[Arg]:
    """The dodge and the best parry."""
    totals = [figure("Dodge", f"{stats.dodge.total:+}")]
    if parries := [weapon.parry.total for weapon in stats.parries if weapon.parry]:
        totals.append(figure("Parry", f"{max(parries):+}"))
    return totals


def _combat(book: Book, character: ParaSpaceCharacter, stats: Stats) -> list[Arg]:
    """The combat totals with what they hold now, GWP and effects included."""
    standard, sprint = stats.move(bracket_of(book, character))
    totals = [figure("Initiative", f"{stats.initiative.total:+}"), *defence_figures(stats)]
    extras = [
        figure(label, count)
        for label, count in (
            ("Extra defences", stats.extra_defences),
            ("Off Hand Actions", stats.off_hand_actions),
        )
        if count
    ]
    armour = "; ".join(map(armour_words, stats.layers)) or "No armour"
    lines: list[Arg] = [
        joined(totals),
        wounds_left_out(book, character),
        joined([figure("KDV", stats.kdv), armour]),
    ]
    lines += [joined(extras)] if extras else []
    lines.append(Text("Move **{}**, sprint **{}**", in_metres(standard), in_metres(sprint)))
    if not character.creature:
        lines.append(
            Text(
                "Unhurt: Mps {} · {}/{} m · {}/{} ft",
                stats.mps,
                *metres(stats.mps),
                *feet(stats.mps),
            )
        )
    return [*lines, f"Standing defence: {character.defence}"]


def bracket_lines(tops: Sequence[int]) -> list[Arg]:
    def span(bracket: Bracket) -> str:
        penalty = penalty_words(bracket) if bracket < Bracket.Deadly else ""
        return f"{bracket.name} {tops[bracket - 1] + 1}-{tops[bracket]}" + (
            penalty and f" ({penalty})"
        )

    return [joined([span(Bracket(first)), span(Bracket(first + 1))]) for first in (1, 3, 5)]


def _skills(book: Book, stats: Stats) -> list[Arg]:
    listed = [key for key in sorted(stats.skills) if book.skill_of(key)[0].name != SPECIALISE]
    lines = packed([_skill(book, stats, key) for key in listed], PHONE_LINE)
    for subject in specialised(book, stats.skills):
        special = stats.training.specialisations.get(subject)
        levels = [f"{e.upper()} {n}" for e in ELEMENTS if (n := getattr(special, e, 0))]
        lines.append(f"Specialised in {subject}" + (f": {', '.join(levels)}" if levels else ""))
    return lines


def _skill(book: Book, stats: Stats, key: str) -> Arg:
    row, base = book.skill_of(key)[0], stats.skills[key]
    if row.manipulation is None:
        return figure(key, base)
    total = stats.score_for(key) + base
    terms = [
        ("armour", stats.stealth_penalty * row.hindered_by_armour),
        ("effects", 0 if row.passive else _effects_on(book, stats, row.name)),
    ]
    notes = "".join(f", {amount:+} {label}" for label, amount in terms if amount)
    return Text("{} **{}** ({}{})", key, total + sum(amount for _, amount in terms), base, notes)


def _effects_on(book: Book, stats: Stats, skill: str) -> int:
    """What effects add to one skill, by its own name or its Manipulation's."""
    row = book.skills.get(skill)
    return stats.modifiers.on(skill) + stats.modifiers.on((row and row.manipulation) or "")


def damage_line(blow: Blow) -> str:
    return "Damage " + " / ".join(str(blow.force(sa)) for sa in BANDS)


def _weapons(book: Book, character: ParaSpaceCharacter, stats: Stats) -> list[Arg]:
    """Each weapon's totals by itself, as the printed sheet has them, and then as it is held."""
    lines: list[Arg] = []
    for row in filter(None, map(book.weapon, character.belongings.items)):
        alone = stats.wielder.weapon(row, ammunition=stats.ammunition(row, row.name), gwp=False)
        lines += _arm(stats, listed_as(book, row.name), alone)
        if isinstance(row, MissileWeapon):
            lines.append(rates(row))
        for held in (weapon for weapon in stats.held if weapon.name == row.name):
            use = (held.ranged if held.gun else None) or held.melee
            usual = (alone.ranged if alone.gun else None) or alone.melee
            if (use, held.parry) != (usual, alone.parry):
                parry = f", PAR {held.parry.total}" if held.parry else ""
                lines.append(f"As held, with GWP: HIT {use.bonus.total}{parry}")
                lines += [damage_line(use.blow)] * (use.blow != usual.blow)
    lines += _arm(stats, BODY_COMBAT.name, stats.wielder.unarmed("Punch"))
    return [
        *lines,
        wounds_left_out(book, character),
        Text("*Damage is for SA 1-5, 6-10 and so on.*"),
    ]


def _arm(stats: Stats, name: str, weapon: WeaponStats) -> list[Arg]:
    quick, ranged, add = stats.scores["Q"], weapon.ranged, stats.modifiers.add
    dodge = Bonus(quick + stats.skills.get("Dodge", 0) + weapon.dge)
    use = (ranged if weapon.gun else None) or weapon.melee
    totals = [
        f"HIT {use.bonus.total}",
        f"PAR {weapon.parry.total}" if weapon.parry else "",
        f"INIT {add(Bonus(quick + weapon.init), effect_kinds.INITIATIVE).total}",
        f"DGE {add(dodge, effect_kinds.DEFENCES, effect_kinds.DODGES, 'Dodge').total}",
    ]
    reach = ""
    if ranged:
        reach = f"RNG {in_metres(ranged.distance or 0)}" + (
            "" if weapon.gun else f", thrown at {ranged.bonus.total}"
        )
    return [joined([Text("**{}**", name), reach]), joined(totals), damage_line(use.blow)]


def rates(row: MissileWeapon) -> Arg:
    modes = (("IROF", row.irof), ("BROF", row.brof), ("SROF", row.srof), ("REC", row.rec))
    each = f" + {row.rl_per_round} a round" if row.rl_per_round else ""
    reload = f"RL {row.rl}{each}" if row.ammo else ""
    return joined([*(f"{label} {value}" for label, value in modes if value), reload])


def _creature_sections(
    book: Book, character: ParaSpaceCharacter, stats: CreatureStats
) -> list[Section]:
    size = character.size or stats.usual_size
    kind = joined(
        [
            f"Template: {stats.template.name}",
            f"Size: {size}",
            figure("MR", stats.mr),
            character.nature,
        ]
    )
    attacks: list[Arg] = []
    for weapon in stats.attacks:
        parry = f"PAR {weapon.parry.total:+}" if weapon.parry else ""
        attacks.append(
            joined([Text("**{}**", weapon.name), f"HIT {weapon.melee.bonus.total:+}", parry])
        )
        attacks.append(damage_line(weapon.melee.blow))
    totals = {key: n + _effects_on(book, stats, key) for key, n in stats.totals.items()}
    skills = packed([figure(key, f"{n:+}") for key, n in totals.items()], PHONE_LINE)
    scores = [*score_lines(stats.scores), left_out_of_scores(stats)]
    printed = stats.template.manipulations or character.training.manipulations
    return [
        Section("Combat", [kind, *_combat(book, character, stats)]),
        Section("Wounds", bracket_lines(stats.bracket_tops)),
        Section("Attacks", [*attacks, wounds_left_out(book, character)]),
        Section("Manipulations", scores if printed else [], "skills"),
        Section(
            "Skills",
            [*skills, left_out(book, character, effect_kinds.CHECKS)] if skills else [],
            "skills",
        ),
    ]


def gear_sections(book: Book, character: ParaSpaceCharacter) -> list[Section]:
    own, stats = character.belongings, stats_of(book, character)
    if character.creature and not (own.items or own.funds):
        return []
    ready = Counter(name for name in (own.main, own.off) if name in own.items)
    worn = [counted(name, count) for name, count in own.worn.items()]
    # Spare weapons and pieces of armour are carried.
    rest = {name: n - own.worn.get(name, 0) - ready[name] for name, n in own.items.items()}
    equipped = [
        *(_item(book, character, n, ready[n], held=True) for n in own.items if n in ready),
        *packed(worn, PHONE_LINE),
    ]
    if stats.pieces:
        stealth = f", Stealth {stats.stealth_penalty}" if stats.stealth_penalty else ""
        equipped.append(f"TAV: {armour_words(total_armour_value(stats.pieces))}{stealth}")
    carried = [_item(book, character, name, n, held=False) for name, n in rest.items() if n > 0]
    return [
        Section("Held and worn", equipped, "gear"),
        Section(
            "Carried", packed([figure("Funds", money(own.funds)), *carried], PHONE_LINE), "gear"
        ),
    ]


def listed_as(book: Book, name: str) -> str:
    """An item's name on the sheet, where "Wooden, Large" has to say that it is a shield."""
    return book.shields[name].spoken if name in book.shields else name


def _item(book: Book, character: ParaSpaceCharacter, name: str, count: int, *, held: bool) -> Arg:
    """Those of an item that are in hand, or else the rest of them, with their notes."""
    own = character.belongings
    hands = ((own.main, "both hands" if own.both else "main hand"), (own.off, "off hand"))
    notes = [where for what, where in hands if held and what == name]
    if not held and (fallen := character.stance.grounded.count(name)):
        notes.append("on the ground" if fallen >= count else f"{fallen} on the ground")
    in_hand = (own.load_key(off_hand=False), own.load_key(off_hand=True))
    notes += [
        f"loaded: {counted(load.ammunition, load.rounds)}"
        for key, load in own.loaded.items()
        if key.removesuffix(SECOND) == name and (key in in_hand) == held
    ]
    if own.coating and own.coating.weapon == name and (name in in_hand) == held:
        # The paste goes with whichever of them is the first to wound.
        notes.append(f"{'the next to wound is ' * (count > 1)}coated with {own.coating.dose}")
    fresh = [lot.seconds for lot in own.lots if lot.name == name and lot.seconds]
    notes += [f"keeps {duration_words(min(fresh))}"] if fresh else []
    shown = counted(listed_as(book, name), count)
    return f"{shown} ({'; '.join(notes)})" if notes else shown
