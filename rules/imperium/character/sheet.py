"""The character sheet, the gear list, and the note for whoever is up."""

from collections.abc import Iterator

from rules.core.text.pages import PHONE_LINE, Page, Section, packed
from rules.core.text.render import Arg, Text, joined, plural
from rules.imperium.advancement import costs, levels
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.phrases import (
    gift_text,
    modifiers_text,
    rate_text,
    speeds_text,
    talent_cost_text,
    weapon_notes,
)
from rules.imperium.catalogue.rows.values import ATTRIBUTES, Attribute
from rules.imperium.character import skills, stats
from rules.imperium.character.model import DETAILS, GameScene, ImperiumCharacter, Item, Turn
from rules.imperium.checks.check import Trait, check_terms, skill_trait
from rules.imperium.checks.roll import shortfall_text
from rules.imperium.combat import attack_forms, firing, rounds, strike_roll
from rules.imperium.combat.attack_forms import AttackForm
from rules.imperium.combat.range import point_blank_metres, range_limits
from rules.imperium.gear import inventory, supplies
from rules.imperium.gear.inventory import counted
from rules.imperium.health.armour import armour_of, is_ruined, natural_av
from rules.imperium.health.damage import damage_text
from rules.imperium.health.wounds import IMMOBILISED, condition, states
from rules.maths import half_up


def attribute_text(book: Book, character: ImperiumCharacter, name: Attribute, label: str) -> Arg:
    score, now = character.attributes[name], stats.current_score(book, character, name)
    changed = "" if now == score else f" (now {now})"
    rolls = _rolls_at(book, character, Trait(name, name, now, attribute=name))
    return Text("{} **{}**{}{}", label, score, changed, rolls)


def _rolls_at(
    book: Book, character: ImperiumCharacter, trait: Trait, shown: int | None = None
) -> str:
    """The number that a check needs now, if wounds, gear or effects make it other than is shown."""
    needed = sum(amount for _, amount in check_terms(book, character, trait))
    return "" if needed == (trait.value if shown is None else shown) else f" (rolls at {needed})"


def attribute_lines(book: Book, character: ImperiumCharacter) -> list[Arg]:
    parts = [attribute_text(book, character, name, name) for name in ATTRIBUTES]
    return [joined(parts[:4]), joined(parts[4:])]


def statistics_line(book: Book, character: ImperiumCharacter) -> str:
    return (
        f"Base Skill {stats.base_skill(character)} · "
        f"Base to Strike {stats.base_to_strike(character)} · "
        f"Damage Bonus +{stats.damage_bonus(book, character)}"
    )


def _tenths(numerator: int, denominator: int) -> str:
    return f"{half_up(10 * numerator, denominator) / 10:g}"


def _health(book: Book, character: ImperiumCharacter) -> list[Arg]:
    return [
        Text(
            "**{}** · {}",
            condition(book, character).words,
            stats.pools_text(character, ("Body", "Con")),
        ),
        stats.pools_text(character, ("Res", "MS")),
        *ongoing_lines(character),
    ]


def ongoing_lines(character: ImperiumCharacter) -> list[Arg]:
    """The damage that they take every Round."""
    if stats.at_fatal_level(character, "Con"):
        return []
    return [
        f"Bleeding {sum(character.wounds)} a Round" if character.wounds else "",
        *(
            f"{ongoing.kind.title()}: {ongoing.damage} a Round"
            + (f" for {ongoing.rounds}" if ongoing.rounds else "")
            for ongoing in character.ongoing_damage
        ),
    ]


def _thresholds(character: ImperiumCharacter) -> str:
    below = stats.maximum(character, "Con") - 1
    dead = stats.fatal_level(character, "Con")
    return f"Under ½ Con at {below // 2} · ¼ at {below // 4} · dead at {dead}"


def _strength_lines(book: Book, character: ImperiumCharacter) -> list[Arg]:
    power = stats.strength(book, character)
    return [
        f"Carry {half_up(power, 2)} kg · Lift {half_up(5 * power, 2)} kg · Drag {5 * power} kg",
        f"Throw {half_up(power, 3)} m · Running jump {_tenths(power, 10)} m · "
        f"Standing jump {_tenths(power, 20)} m",
        f"Burden {character.burden} kg" if character.burden else "",
    ]


def strike_figures(
    book: Book, character: ImperiumCharacter, form: AttackForm
) -> tuple[int, str, str]:
    """An attack's percentage chance, the words that follow “to hit”, and its damage."""
    _, strike, untrained = strike_roll.strike_skill(book, character, form)
    strike += strike_roll.str_shortfall(book, character, form)
    strike += sum(amount for _, amount in strike_roll.own_state_terms(book, character, form))
    words = " untrained" * untrained
    if not form.weapon.melee:
        strike += sum(gift.missile_strike for _, gift in stats.gifts(book, character))
        if form.item and form.item.sight and (sight := book.equipment[form.item.sight].sight):
            strike, words = strike + sight.strike, f"{words} with its {sight.kind} sight"
    return max(strike, 1), words + shortfall_text(strike), damage_text(book, character, form)


def _attack_line(book: Book, character: ImperiumCharacter, form: AttackForm) -> Arg:
    weapon, item = form.weapon, form.item
    strike, words, damage = strike_figures(book, character, form)
    parts: list[Arg] = [
        f"{strike}% to hit{words}",
        damage and f"{damage} damage",
    ]
    if item is None:
        parts.append("as one blow" if form.manoeuvre and form.natural_attack else "")
        natural = None if form.manoeuvre else form.natural_attack
        times = min(natural.count, form.attacks) if natural else form.attacks
        parts.append(f"{times} a Round" if times > 1 else "")
        return Text("**{}** {}", form.name, joined(parts))
    parts.append(rate_text(weapon) if weapon.attacks > 1 or weapon.every > 1 else "")
    if weapon.melee:
        parts.append(f"reach {weapon.reach_cm / 100:g} m")
    else:
        limits = dict.fromkeys(range_limits(book, character, form))
        parts.append(f"range {'/'.join(map(str, limits))} m")
    if weapon.point_blank:
        parts.append(f"point blank {point_blank_metres(weapon, stats.base_to_strike(character))} m")
    parts += [
        f"Min Str {weapon.min_str}" if weapon.min_str else "",
        ammunition(book, character, item),
    ]
    parts += [*item.upgrades, item.sight, *weapon_notes(weapon, form.load), item.place]
    parts += [
        "fouled or broken" * item.jammed,
        f"{item.on_ground} on the ground" if item.on_ground else "",
    ]
    many = f" ×{item.count}" if item.count > 1 else ""
    return Text("**{}**{} {}", form.name, many, joined(parts))


def ammunition(book: Book, character: ImperiumCharacter, item: Item) -> str:
    weapon = book.weapon_named(item.name)
    shots = inventory.shots_left(character, item, weapon)
    if shots is None or weapon.leaves_hand:
        return ""
    return (
        f"{shots}/{inventory.capacity(weapon, item)} loaded"
        if weapon.shots
        else plural(shots, "shot")
    )


def _weapon_lines(book: Book, character: ImperiumCharacter) -> Iterator[Arg]:
    for at, _, weapon in inventory.weapons(book, character):
        yield _attack_line(book, character, attack_forms.item_form(book, character, at))
        if weapon.thrown_as:
            yield _attack_line(
                book, character, attack_forms.item_form(book, character, at, thrown=True)
            )


def _armour_lines(book: Book, character: ImperiumCharacter) -> Iterator[Arg]:
    hide = book.species[character.species].armour if character.av is None else "Natural armour"
    yield Text("{} AV **{}**", hide, natural_av(book, character))
    for item in character.items:
        if row := armour_of(book, item):
            body = row.body or 0
            parts: list[Arg] = [
                "ruined" if is_ruined(item, row) else Text("AV **{}**", row.av),
                f"Body {max(body - item.wear, 0)}/{body}",
            ]
            parts += [
                f"Agl {row.agl}" if row.agl else "",
                f"Min Str {row.min_str}" if row.min_str else "",
                _supplies_text(book, item),
            ]
            yield Text("{} {}", row.name, joined([*parts, *item.upgrades, item.place or "carried"]))


def _supplies_text(book: Book, item: Item) -> str:
    """What is left of its battery, air or filter. One that is full and idle needs no words."""
    row = supplies.row_with_supplies(book, item)
    if row is None:
        return "flat" * bool(item.battery_used)
    used = any(supplies.seconds_used(item, supply) for supply in row.hours)
    return supplies.left_text(row, item) if used or item.switched_on or item.place else ""


def _item_text(book: Book, item: Item) -> str:
    row = book.equipment[item.name] if item.kind == "equipment" else None
    notes = [
        item.size,
        item.place,
        f"{max(row.heals - item.used, 0)} left" if row and row.heals else "",
        "on" * item.switched_on,
        _supplies_text(book, item),
    ]
    shown = ", ".join(filter(None, notes))
    return counted(item, item.count) + (f" ({shown})" if shown else "")


def gear_sections(scene: GameScene, character: ImperiumCharacter) -> list[Section]:
    book = scene.book
    shots = [counted(item, item.count) for item in character.items if item.kind == "ammunition"]
    rest = [
        _item_text(book, item)
        for item in character.items
        if item.kind in ("equipment", "sundry") and not armour_of(book, item)
    ]
    return [
        Section("Weapons", [*_weapon_lines(book, character), *packed(shots, PHONE_LINE)]),
        Section("Armour", list(_armour_lines(book, character))),
        Section(
            "Equipment",
            packed([Text("**{}c**", f"{character.credits:,}"), *rest], PHONE_LINE),
            "gear",
        ),
    ]


def _skill_sections(book: Book, character: ImperiumCharacter) -> Iterator[Section]:
    groups: dict[str, list[Arg]] = {}
    own = book.careers[character.career].training if character.career else {}
    for key in skills.known(book, character):
        title = "Cross-training and electives"
        if key in book.training_of(character.career):
            title = (
                "Basic Training"
                if key in book.basic_training and key not in own
                else "Career skills"
            )
        value, full = (
            skills.own_value(book, character, key),
            skills.full_value(book, character, key)[1],
        )
        more = f" ({full} with add-ons)" if full != value else ""
        more += _rolls_at(book, character, skill_trait(book, character, key), full)
        groups.setdefault(title, []).append(Text("{} **{}**{}", key, value, more))
    return (
        Section(title, packed(entries, PHONE_LINE), "skills") for title, entries in groups.items()
    )


def species_and_career(book: Book, character: ImperiumCharacter) -> str:
    career = book.careers[character.career] if character.career else None
    kind = f" ({career.career_class})" if career and career.career_class != career.name else ""
    return f"{book.species[character.species].name} {character.career}{kind}".rstrip()


def sheet(scene: GameScene, character: ImperiumCharacter) -> Page:
    book, species = scene.book, scene.book.species[character.species]
    details = {"handedness": "ambidextrous"} if character.ambidextrous else {}
    details = character.details | details
    spare = costs.unspent_text(character)
    lines: list[Arg] = [
        *_health(book, character),
        species_and_career(book, character),
        *attribute_lines(book, character),
        "" if spare == "nothing" else Text("To spend: **{}**", spare),
    ]
    statistics: list[Arg] = [
        joined(
            [statistics_line(book, character), speeds_text(species, stats.speed(book, character))]
        ),
        _thresholds(character),
        *_strength_lines(book, character),
        f"Species modifiers: {modifiers_text(species.modifiers) or 'none'}",
    ]
    record: list[Arg] = [
        levels.level_text(book, character),
        joined([character.rank, character.status]),
        joined(f"{name.title()}: {details.get(name, '–')}" for name in DETAILS),
    ]
    unarmed = [
        _attack_line(book, character, attack_forms.unarmed_form(book, character, Turn(), name))
        for name in attack_forms.unarmed_names(book, character)
    ]
    natural = skills.abilities(book, character)
    gifts = [
        gift_text(gift, natural.get(ability.name), character.attributes)
        + (
            _rolls_at(book, character, Trait("", "", natural[ability.name], ability=ability))
            if ability.name in natural
            else ""
        )
        for gift, ability in stats.gifts(book, character)
    ]
    weapons, armour, equipment = gear_sections(scene, character)
    sections = [
        Section(
            "Psionics",
            [f"{name}: {talent_cost_text(book.talents[name])}" for name in character.talents],
            "powers",
        ),
        weapons,
        Section("Unarmed", unarmed),
        armour,
        Section("Natural abilities", gifts, "powers"),
        *_skill_sections(book, character),
        Section("Statistics", statistics),
        equipment,
        Section("Record", record, "advancement"),
    ]
    return Page(character.name, lines, sections)


def turn_note(scene: GameScene, character: ImperiumCharacter) -> Arg:
    book, turn = scene.book, rounds.this_round(scene, character)
    if IMMOBILISED in states(character):
        if 0 < turn.made < turn.attacks:
            return "held fast: pass, and Escape next Round"
        return "held fast: /action name:Escape"
    mid_round = turn.made and scene.current_fight.actions_left(character.id)
    more = mid_round and turn.made < turn.attacks
    parts = [f"attack {turn.made + 1} of {turn.attacks}"] if more else []
    at = inventory.wielded(character)
    if mid_round and (at is None or turn.using != character.items[at].name):
        parts.append(turn.using)
    elif character.fight_state.unarmed:
        parts.append(character.fight_state.unarmed)
        if at is not None:
            parts.append(f"holding {character.items[at].name}")
            gun = not book.weapon_named(character.items[at].name).melee
            if gun and not turn.made and rounds.holds_missile_slot(scene, character):
                parts.append("may still shoot")
    elif at is not None:
        item = character.items[at]
        if not book.weapon_named(item.name).melee and rounds.in_melee_phase(scene, character):
            return joined([*parts, f"holding {item.name}", "too late to shoot"])
        state = firing.readiness(book, character, item, book.weapon_named(item.name), turn.round)
        trouble = {
            "empty": "empty: /gear reload",
            "waiting": f"ready in Round {item.ready}",
            "gone": "on the ground",
        }
        shots = ammunition(book, character, item) if state == "ready" else trouble.get(state, state)
        parts += [item.name, "" if turn.made else rate_text(book.weapon_named(item.name))]
        return joined([*parts, *([] if character.npc else [shots])])
    return joined(parts)
