"""The guided builder: four pages of things to buy, with the points left always in view."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec.structs import replace

from rules.core.catalogue.book import FrozenStruct
from rules.core.mechanics.builder import Builder, name_menu, typed_lines, warning
from rules.core.text.names import clean_name, fold
from rules.core.text.pages import (
    Blank,
    BuilderStep,
    Choice,
    Control,
    Form,
    Page,
    Pick,
    Press,
    Section,
)
from rules.core.text.render import Arg, Text, joined, plural
from rules.errors import Refusal
from rules.gurps.advancement.costs import (
    SCORES,
    Purchase,
    ScorePurchase,
    TraitPurchase,
    beyond_limits,
    known_abilities,
    level_words,
    total_points,
    trait_purchases,
    unlearnt_abilities,
)
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Armour, Weapon
from rules.gurps.character.build_fields import names_a_power
from rules.gurps.character.entries import require_room, with_entry, without_entry
from rules.gurps.character.model import (
    MOST_WEAPONS,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GameScene,
    GurpsCharacter,
)
from rules.gurps.character.parsing import (
    parse_custom_weapon,
    parse_number,
    parse_power,
    parse_skill,
    split_ability,
    split_covers,
    split_self_control,
)
from rules.gurps.character.sheet import (
    defence_lines,
    gear_sections,
    narrative_traits,
    power_line,
    score_lines,
    trait_names,
)
from rules.gurps.character.skills import power_row, read_basis, skill_basis
from rules.gurps.character.stats import stats_of, with_book_dr
from rules.gurps.health.crippling import crowded_out
from rules.gurps.options import STARTING_POINTS

Tab = Literal["Attributes", "Traits", "Skills", "Gear"]
TABS: tuple[Tab, ...] = ("Attributes", "Traits", "Skills", "Gear")
HIGHEST_ATTRIBUTE = 30
MOST_OWN_TRAITS = 50


class Draft(FrozenStruct, frozen=True):
    """A character part-way through the builder."""

    build: Build = Build()
    tab: Tab = "Attributes"
    # The name of the purchase that the + and − buttons raise and lower.
    focus: str = "ST"


class GurpsBuilder(Builder[GurpsCharacter, GameScene, Draft]):
    state_type = Draft

    def start(self, scene: GameScene) -> Draft:
        return Draft()

    def step(self, scene: GameScene, state: Draft) -> BuilderStep:
        left, faults = _points_left(scene, state.build), _faults(scene, state.build)
        budget = scene.option(STARTING_POINTS)
        lines: list[Arg] = [Text("**{}** of {} points left", left, budget), *faults]
        lines += _warnings(scene.book, state.build)
        tabs = [Press(f"tab {tab}", tab) for tab in TABS if tab != state.tab]
        controls = (
            _gear_controls(scene.book, state) if state.tab == "Gear" else _controls(scene, state)
        )
        page = Page(state.tab, lines, _sections(scene.book, state))
        return BuilderStep(page, [*controls, *tabs], ready=not faults)

    def change(self, scene: GameScene, state: Draft, key: str, values: Sequence[str]) -> Draft:
        book, build = scene.book, state.build
        if tab := next((tab for tab in TABS if key == f"tab {tab}"), None):
            state = replace(state, tab=tab, focus="")
            held = [item.name for item in _offers(scene, state) if item.level(book, build)]
            return replace(state, focus=held[0] if held else "")
        match key:
            case "focus":
                state = replace(state, focus=values[0])
                item = _focus(scene, state)
                # Choosing something that they lack buys its first level.
                if item and state.tab != "Attributes" and not item.level(book, build):
                    build = item.raised(book, build)
            case "raise" | "lower" if item := _focus(scene, state):
                build = (item.raised if key == "raise" else item.lowered)(book, build)
            case "attributes":
                for score, value in zip(SCORES, values, strict=False):
                    level = parse_number(value, score.name, 1, HIGHEST_ATTRIBUTE)
                    build = score.at(book, build, level)
            case "skills":
                build = _with_own_skills(book, build, values[0])
                state = replace(state, focus=build.skills[-1].name if build.skills else "")
            case "power":
                build, name = _with_own_power(book, build, values)
                state = replace(state, focus=name)
            case "trait":
                build = _with_own_trait(book, build, *values)
            case "drop trait":
                kept = {n: c for n, c in build.other_traits.items() if n not in values}
                numbers = {n: c for n, c in build.self_control.items() if n in kept}
                build = replace(build, other_traits=kept, self_control=numbers)
            case _:
                build = _change_gear(book, build, key, values)
        # Lowering Will or giving up Unusual Background refunds what it no longer allows.
        build = replace(build, quintessence=stats_of(book, build).quintessence)
        return replace(state, build=build)

    def finish(self, scene: GameScene, state: Draft) -> GurpsCharacter:
        return GurpsCharacter(build=state.build, xp=_points_left(scene, state.build))


def _points_left(scene: GameScene, build: Build) -> int:
    return int(scene.option(STARTING_POINTS)) - total_points(scene.book, build, scene.options)


def _faults(scene: GameScene, build: Build) -> list[str]:
    """A sentence for each thing that stops the build from being finished."""
    book, faults = scene.book, []
    if (left := _points_left(scene, build)) < 0:
        faults.append(f"Give back {plural(-left, 'point')} to finish.")
    most = int(scene.option(STARTING_POINTS)) // 2
    if -sum(cost for cost in build.other_traits.values() if cost < 0) > most:
        faults.append(f"Disadvantages can give at most {most} points.")
    faults += beyond_limits(book, build)
    lows = [s.name for s in SCORES if s.level(book, build) < s.least]
    return faults + [f"Raise {name}: it is too low." for name in lows]


def _warnings(book: Book, build: Build) -> Iterator[Arg]:
    """Powers that they could never pay for, and priced gear, which the builder gives free."""
    points = stats_of(book, build).qp
    for known in build.powers:
        if (cost := power_row(book, known).cost or 0) > points:
            yield warning(f"{known.name} costs {cost} QP and you have {points}. Buy Extra QP.")
    rows = [book.weapons.get(weapon.name) for weapon in build.weapons if not weapon.uses]
    armour = [book.armour.get(worn.name) for worn in build.armour if worn.dr is None]
    if worth := sum(row.price or 0 for row in rows if row) + sum(
        row.price or 0 for row in armour if row
    ):
        yield warning(
            f"Your gear is priced at {_dollars(worth)}, but the builder charges nothing. "
            "Agree it with your GM, or put it back and use /gear buy."
        )


def _dollars(price: float) -> str:
    return f"${price:,.2f}".removesuffix(".00")


def _offers(scene: GameScene, state: Draft) -> Sequence[Purchase]:
    book, build = scene.book, state.build
    if state.tab == "Traits":
        every = trait_purchases(book, build, scene.options)
        return [a for a in every if a.level(book, build) or a.next_cost(book, build) is not None]
    if state.tab == "Skills":
        return [*known_abilities(build), *unlearnt_abilities(book, build)]
    return SCORES if state.tab == "Attributes" else ()


def _focus(scene: GameScene, state: Draft) -> Purchase | None:
    return next((item for item in _offers(scene, state) if item.name == state.focus), None)


def _controls(scene: GameScene, state: Draft) -> list[Control]:
    book, build, focus = scene.book, state.build, _focus(scene, state)
    choices = {}
    for item in _offers(scene, state):
        level, cost = item.level(book, build), item.next_cost(book, build)
        had = bool(level) or state.tab == "Attributes"
        label = f"{item.name} {level_words(level)}" if had else item.name
        price = (
            "" if cost is None else f"{'Next level' if had else 'Cost'}: {plural(cost, 'point')}"
        )
        if isinstance(item, TraitPurchase):
            price = " · ".join(filter(None, [price, item.row.about]))[:100]
        choices[item.name] = Choice(item.name, label, price, had and item.name == state.focus)
    controls: list[Control] = [Pick("focus", "Choose what to buy", list(choices.values()))]
    if state.tab == "Traits" and build.other_traits:
        controls.append(name_menu("drop trait", "Remove one of your own", build.other_traits))
    if focus:
        cost, short = focus.next_cost(book, build), focus.name[:20]
        lowest = focus.least if isinstance(focus, ScorePurchase) else 0
        which, level = f"{state.tab} {focus.name}", focus.level(book, build) or 0
        price = "" if cost is None else f" ({cost})"
        controls += [
            Press("lower", f"− {short}", level > lowest, selection=which),
            Press("raise", f"+ {short}{price}", cost is not None, True, selection=which),
        ]
    return [*controls, *_forms(state)]


def _forms(state: Draft) -> list[Form]:
    if state.tab == "Attributes":
        blanks = [
            Blank(
                s.field,
                f"{s.name} ({s.cost} a level)",
                str(getattr(state.build, s.field)),
                "",
                True,
            )
            for s in SCORES[:4]
        ]
        return [Form("attributes", "Type all four", blanks)]
    name = Blank("name", "Name", required=True)
    if state.tab == "Traits":
        cost = Blank("points", "Points (negative for a disadvantage)", hint="-10", required=True)
        control = Blank("control", "Self-control number, if it has one", hint="12")
        return [Form("trait", "Own trait", [name, cost, control])]
    hint = "Climbing 13 DX/A\nHistory IQ/H"
    skills = Blank("skills", "One a line: name, level, type", "", hint, True, long=True)
    power = [
        name,
        Blank("level", "Level", hint="Empty buys one point"),
        Blank("cost", "Cost in QP", hint="Empty if it varies"),
        Blank("damage", "Damage, if any", hint="1d burn"),
        Blank("type", "Attribute and difficulty", "IQ/H"),
    ]
    return [Form("skills", "Own skills", [skills]), Form("power", "Own power", power)]


def _require_buyable(name: str, bonus: int) -> None:
    if bonus:
        raise Refusal(f"Points cannot buy {name} at that level. Leave it out to buy one point.")


def _with_own_skills(book: Book, build: Build, text: str) -> Build:
    for line in typed_lines(text):
        name, _, basis = split_ability(line)
        # The page lists powers among its skills. Another type marks a skill of the same name.
        if names_a_power(book, build, name):
            row = book.powers.get(name)
            if not basis or (row and basis == row.basis):
                power = parse_power(book, build, line)
                _require_buyable(power.name, power.bonus)
                build = replace(build, powers=with_entry(build.powers, power))
                continue
        skill = parse_skill(book, build, line)
        _require_buyable(skill.name, skill.bonus)
        build = replace(build, skills=with_entry(build.skills, skill))
    return build


def _with_own_power(book: Book, build: Build, values: Sequence[str]) -> tuple[Build, str]:
    name, level, cost, damage, basis = (value.strip() for value in values)
    cost = cost and f"cost {cost.lower().removesuffix('qp')}"
    text = ", ".join([name.replace(",", " "), level, cost, damage, basis and read_basis(basis)])
    power = parse_power(book, build, text)
    _require_buyable(power.name, power.bonus)
    return replace(build, powers=with_entry(build.powers, power)), power.name


def _with_own_trait(book: Book, build: Build, name: str, cost: str, control: str = "") -> Build:
    name, points = clean_name(name), parse_number(cost, "A cost", -500, 500)
    plain, number = split_self_control(name)
    if number and points < 0:
        name, control = plain, control.strip() or str(number)
    if book.traits.get(name):
        raise Refusal(f"{name} has rules of its own. Choose it from the menu, or ask your GM.")
    others = {old: n for old, n in build.other_traits.items() if fold(old) != fold(name)}
    require_room(len(others), MOST_OWN_TRAITS)
    numbers = {old: n for old, n in build.self_control.items() if old in others}
    if control.strip():
        numbers[name] = parse_number(control, "A self-control number", 1, 18)
    others[name] = points
    return replace(build, other_traits=others, self_control=numbers)


def _gear_controls(book: Book, state: Draft) -> list[Control]:
    build = state.build
    have = dict.fromkeys([w.name for w in build.weapons] + [worn.name for worn in build.armour])
    rows = {row.name: ", ".join(use.damage for use in row.uses) for row in book.carried_weapons}
    rows |= {row.name: f"DR {row.dr}" for row in book.armour}
    priced: list[Weapon | Armour] = [*book.carried_weapons, *book.armour]
    for row in priced:
        if row.price:
            rows[row.name] = f"{_dollars(row.price)}, not charged · {rows[row.name]}"
    # The builder charges nothing, so it leaves out the GM's named items.
    left_out = {*have, *(row.name for row in priced if row.named)}
    choices = [
        Choice(name, name, note[:100]) for name, note in rows.items() if name not in left_out
    ]
    controls: list[Control] = []
    if choices:
        controls.append(Pick("add", "Take a weapon or armour", choices, min(len(choices), 5)))
    if have:
        controls.append(name_menu("drop", "Put something back", have))
    name = Blank("name", "Name", required=True)
    weapon = [
        name,
        Blank("skill", "Skill", hint="Blades", required=True),
        Blank("damage", "Damage of each use", hint="sw+1 cut, thr imp", required=True),
        Blank(
            "more",
            "Anything else",
            hint="parry U, shield 2, thrown, arrow, bullet, range 150/1600, Acc 2, shots 6(3)",
        ),
    ]
    armour = [
        name,
        Blank("dr", "DR", hint="4, or for a helmet: 4, covers skull and face", required=True),
    ]
    return [*controls, Form("weapon", "Own weapon", weapon), Form("armour", "Own armour", armour)]


def _with_weapon(book: Book, build: Build, weapon: CarriedWeapon) -> tuple[CarriedWeapon, ...]:
    """It is in hand only if there is a hand free for it."""
    ready = not crowded_out(book, build, weapon)
    return with_entry(build.weapons, replace(weapon, ready=ready), MOST_WEAPONS)


def _change_gear(book: Book, build: Build, key: str, values: Sequence[str]) -> Build:
    weapons, armour = build.weapons, build.armour
    if key == "weapon":
        weapon = parse_custom_weapon(book, build, values[0], ", ".join(values[1:]))
        if any(use.bonus or use.untrained is not None for use in weapon.uses):
            raise Refusal("Give the skill's name alone. Its level is bought under Skills.")
        weapons = _with_weapon(book, build, weapon)
    elif key == "armour":
        figure, covers = split_covers(values[1])
        dr = parse_number(figure.lower().removeprefix("dr"), "DR")
        armour = with_entry(armour, CarriedArmour(name=clean_name(values[0]), dr=dr, covers=covers))
    elif key == "drop":
        weapons, armour = without_entry(weapons, values[0]), without_entry(armour, values[0])
    elif key == "add":
        for name in values:
            if name in book.weapons:
                weapons = _with_weapon(
                    book, replace(build, weapons=weapons), CarriedWeapon(name=name)
                )
            else:
                # Rulebook armour replaces any on the same locations, or their DR would add up.
                new = CarriedArmour(name=name)
                armour = (*(worn for worn in armour if not _overlaps(book, worn, new)), new)
    return replace(build, weapons=weapons, armour=armour)


def _overlaps(book: Book, worn: CarriedArmour, new: CarriedArmour) -> bool:
    old, added = (set(with_book_dr(book, armour).covers) for armour in (worn, new))
    return worn.dr is None and bool(not old or not added or old & added)


def _sections(book: Book, state: Draft) -> list[Section]:
    build, stats = state.build, stats_of(book, state.build)
    defences = Section("Defences", defence_lines(stats))
    if state.tab == "Attributes":
        pools = Text(
            "Quintessence **{}** · QP **{}** · FP **{}**", stats.quintessence, stats.qp, stats.fp
        )
        return [Section("Scores", [*score_lines(stats), pools]), defences]
    if state.tab == "Traits":
        costs = zip(narrative_traits(build), build.other_traits.values(), strict=True)
        others = [f"{name} [{cost}]" for name, cost in costs]
        traits = [joined(trait_names(book, build))] if build.traits else []
        return [Section("Traits", traits), Section("Narrative traits", others), defences]
    if state.tab == "Skills":
        skills = [
            f"{s.name} {stats.skills[s.name]} · {skill_basis(book, s)} · "
            + plural(s.points, "point")
            for s in build.skills
        ]
        powers = [power_line(book, stats, power) for power in build.powers]
        return [Section("Skills", skills), Section("Powers", powers)]
    needed = dict.fromkeys(
        strike.use.skill
        for strike in stats.strikes
        if not strike.weapon.natural and stats.is_untrained_in(strike.use)
    )
    untrained = [f"Buy {', '.join(needed)} under Skills."] if needed else []
    return [*gear_sections(book, build), Section("Untrained", untrained), defences]
