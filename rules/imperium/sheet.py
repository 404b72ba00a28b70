"""The character sheet, the gear list, and the note for whoever is up."""

from collections.abc import Iterator

from rules.core.text.pages import Page, Section, packed
from rules.core.text.render import Arg, Text, joined, plural
from rules.imperium import advancement, blows, firing, inventory, lookup, ranges, rounds, skills
from rules.imperium import figures as f
from rules.imperium.armour import armour_of, natural_av
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.psionics import price
from rules.imperium.rolls import Stage
from rules.imperium.rows.values import ATTRIBUTES
from rules.imperium.trade import counted
from rules.imperium.trooper import DETAILS, Item, Trooper, Turn
from rules.maths import half_up


def attribute_lines(book: Book, trooper: Trooper) -> list[Arg]:
    parts = []
    for name in ATTRIBUTES:
        score, now = trooper.attributes[name], f.current(book, trooper, name)
        parts.append(Text("{} **{}**{}", name, score, "" if now == score else f" (now {now})"))
    return [joined(parts[:4]), joined(parts[4:])]


def statistics_line(book: Book, trooper: Trooper) -> str:
    return (
        f"Base Skill {f.base_skill(trooper)} · Base to Strike {f.base_to_strike(trooper)} · "
        f"Damage Bonus +{f.damage_bonus(book, trooper)}"
    )


def _tenths(numerator: int, denominator: int) -> str:
    return f"{half_up(10 * numerator, denominator) / 10:g}"


def _health(book: Book, trooper: Trooper) -> list[Arg]:
    return [
        Text(
            "**{}** · {}", f.condition(book, trooper).words, f.pools_text(trooper, ("Body", "Con"))
        ),
        f.pools_text(trooper, ("Res", "MS")),
        f"Bleeding {sum(trooper.wounds)} a Round" if trooper.wounds else "",
        *(
            f"{harm.kind.title()}: {harm.damage} a Round"
            + (f" for {harm.rounds}" if harm.rounds else "")
            for harm in trooper.harms
        ),
    ]


def _thresholds(trooper: Trooper) -> str:
    below = f.maximum(trooper, "Con") - 1
    dead = f.breaking_point(trooper, "Con")
    return f"Under ½ Con at {below // 2} · ¼ at {below // 4} · dead at {dead}"


def _feats(book: Book, trooper: Trooper) -> list[Arg]:
    power = f.strength(book, trooper)
    return [
        f"Carry {half_up(power, 2)} kg · Lift {half_up(5 * power, 2)} kg · Drag {5 * power} kg",
        f"Throw {half_up(power, 3)} m · Running jump {_tenths(power, 10)} m · "
        f"Standing jump {_tenths(power, 20)} m",
        f"Burden {trooper.burden} kg" if trooper.burden else "",
    ]


def _blow_line(book: Book, trooper: Trooper, blow: Blow) -> Arg:
    weapon, item = blow.weapon, blow.item
    label, strike = blows.strike_skill(book, trooper, blow)
    strike += blows.str_shortfall(book, trooper, blow)
    bonus = f.damage_bonus(book, trooper) if weapon.damage_bonus else 0
    damage = " + ".join(str(part) for part in (*blow.dice(book), bonus) if part)
    untrained = " untrained" * label.startswith("untrained")
    parts: list[Arg] = [Text("**{}%**{}", strike, untrained), damage]
    if item is None:
        parts.append(f"{blow.attacks} a Round" if blow.manoeuvre and blow.attacks > 1 else "")
        return Text("{} {}", blow.name, joined(parts))
    parts.append(lookup.rate(weapon) if weapon.attacks > 1 or weapon.every > 1 else "")
    if weapon.melee:
        parts.append(f"reach {weapon.reach_cm / 100:g} m")
    else:
        parts.append("/".join(map(str, dict.fromkeys(ranges.limits(book, trooper, blow)))) + " m")
    if weapon.point_blank:
        parts.append(f"point blank {ranges.point_blank(weapon, f.base_to_strike(trooper))} m")
    parts += [
        f"Min Str {weapon.min_str}" if weapon.min_str else "",
        _ammunition(book, trooper, item),
    ]
    parts += [*item.upgrades, item.sight, *lookup.specials(weapon), item.place]
    parts += ["fouled or broken" * item.jammed, f"{item.away} on the ground" if item.away else ""]
    many = f" ×{item.count}" if item.count > 1 else ""
    return Text("{}{} {}", blow.name, many, joined(parts))


def _ammunition(book: Book, trooper: Trooper, item: Item) -> str:
    weapon = book.arm(item.name)
    shots = inventory.shots_left(trooper, item, weapon)
    if shots is None or weapon.leaves_hand:
        return ""
    return (
        f"{shots}/{inventory.capacity(weapon, item)} loaded"
        if weapon.shots
        else plural(shots, "shot")
    )


def _weapon_lines(book: Book, trooper: Trooper) -> Iterator[Arg]:
    for at, _, weapon in inventory.weapons(book, trooper):
        yield _blow_line(book, trooper, blows.item_blow(book, trooper, at))
        if weapon.thrown_as:
            yield _blow_line(book, trooper, blows.item_blow(book, trooper, at, thrown=True))


def _armour_lines(book: Book, trooper: Trooper) -> Iterator[Arg]:
    hide = book.species[trooper.species].armour if trooper.av is None else "Natural armour"
    yield Text("{} AV **{}**", hide, natural_av(book, trooper))
    for item in trooper.items:
        if row := armour_of(book, item):
            body = row.body or 0
            parts: list[Arg] = [
                Text("AV **{}**", row.av),
                f"Body {max(body - item.wear, 0)}/{body}",
            ]
            parts += [
                f"Agl {row.agl}" if row.agl else "",
                f"Min Str {row.min_str}" if row.min_str else "",
            ]
            yield Text("{} {}", row.name, joined([*parts, *item.upgrades, item.place or "carried"]))


def _item_text(book: Book, item: Item) -> str:
    row = book.equipment[item.name] if item.kind == "equipment" else None
    notes = [
        item.size,
        item.place,
        f"{max(row.heals - item.used, 0)} left" if row and row.heals else "",
    ]
    shown = ", ".join(filter(None, notes))
    return counted(item, item.count) + (f" ({shown})" if shown else "")


def gear(scene: Stage, trooper: Trooper) -> list[Section]:
    book = scene.book
    shots = [counted(item, item.count) for item in trooper.items if item.kind == "ammunition"]
    rest = [
        _item_text(book, item)
        for item in trooper.items
        if item.kind in ("equipment", "sundry") and not armour_of(book, item)
    ]
    return [
        Section("Weapons", [*_weapon_lines(book, trooper), *packed(shots)]),
        Section("Armour", list(_armour_lines(book, trooper))),
        Section("Equipment", packed([Text("**{}c**", f"{trooper.credits:,}"), *rest])),
    ]


def _skill_sections(book: Book, trooper: Trooper) -> Iterator[Section]:
    groups: dict[str, list[Arg]] = {}
    own = book.careers[trooper.career].training if trooper.career else {}
    for key in skills.known(book, trooper):
        title = "Cross-training and electives"
        if key in book.training_of(trooper.career):
            title = (
                "Basic Training"
                if key in book.basic_training and key not in own
                else "Career skills"
            )
        value, full = skills.own_value(book, trooper, key), skills.full_value(book, trooper, key)[1]
        more = f" ({full} with add-ons)" if full != value else ""
        groups.setdefault(title, []).append(Text("{} **{}**{}", key, value, more))
    return (Section(title, packed(entries)) for title, entries in groups.items())


def sheet(scene: Stage, trooper: Trooper) -> Page:
    book, species = scene.book, scene.book.species[trooper.species]
    career = book.careers[trooper.career] if trooper.career else None
    kind = f" ({career.career_class})" if career and career.career_class != career.name else ""
    details = {"handedness": "ambidextrous"} if trooper.ambidextrous else {}
    details = trooper.details | details
    spare = advancement.unspent(trooper)
    lines: list[Arg] = [
        *_health(book, trooper),
        f"{species.name} {trooper.career}{kind}".rstrip(),
        *attribute_lines(book, trooper),
        "" if spare == "nothing" else Text("To spend: **{}**", spare),
    ]
    statistics: list[Arg] = [
        joined([statistics_line(book, trooper), lookup.movement(species, f.speed(book, trooper))]),
        _thresholds(trooper),
        *_feats(book, trooper),
        f"Species modifiers: {lookup.signed(species.modifiers) or 'none'}",
    ]
    record: list[Arg] = [
        advancement.progress(book, trooper),
        joined([trooper.rank, trooper.status]),
        joined(f"{name.title()}: {details.get(name, '–')}" for name in DETAILS),
    ]
    unarmed = [
        _blow_line(book, trooper, blows.unarmed_blow(book, trooper, Turn(), name))
        for name in blows.unarmed_names(book, trooper)
    ]
    natural = skills.abilities(book, trooper)
    gifts = [
        lookup.gift_text(gift, natural.get(ability.name), trooper.attributes)
        for gift, ability in f.gifts(book, trooper)
    ]
    weapons, armour, equipment = gear(scene, trooper)
    sections = [
        Section("Psionics", [f"{name}: {price(book.talents[name])}" for name in trooper.talents]),
        weapons,
        Section("Unarmed", unarmed),
        armour,
        Section("Natural abilities", gifts),
        *_skill_sections(book, trooper),
        Section("Statistics", statistics),
        equipment,
        Section("Record", record),
    ]
    return Page(trooper.name, lines, sections)


def turn_note(scene: Stage, trooper: Trooper) -> Arg:
    if f.IMMOBILISED in f.states(trooper):
        return "held fast: /action name:Escape"
    book, turn = scene.book, rounds.this_round(scene, trooper)
    parts = [f"attack {turn.made + 1} of {turn.attacks}"] if turn.made else []
    at = inventory.held(trooper)
    if turn.made and (at is None or turn.using != trooper.items[at].name):
        parts.append(turn.using)
    elif trooper.bout.unarmed:
        parts.append(trooper.bout.unarmed)
    elif at is not None:
        item = trooper.items[at]
        state = firing.readiness(book, trooper, item, book.arm(item.name), turn.round)
        trouble = {"empty": "empty: /gear reload", "waiting": f"ready in Round {item.ready}"}
        shots = _ammunition(book, trooper, item) if state == "ready" else trouble.get(state, state)
        parts += [item.name, "" if turn.made else lookup.rate(book.arm(item.name))]
        return joined([*parts, *([] if trooper.npc else [shots])])
    return joined(parts)
