"""The character sheet."""

from rules.core.mechanics.item_names import counted
from rules.core.text.pages import Page, Section, packed
from rules.core.text.render import Arg, Text, joined
from rules.gurps.book import Book
from rules.gurps.figures import Figures, Strike, figures, fp_left, qp_left
from rules.gurps.hero import LOADS, Build, Hero, Trained, Worn
from rules.gurps.rows import Use
from rules.gurps.skills import power_row
from rules.gurps.trade import DOLLARS
from rules.gurps.wounds import health, track


def points_words(points: int) -> str:
    return "1 point" if points == 1 else f"{points:,} points"


def balance_mark(use: Use) -> str:
    return use.balance[:1].upper()


def strike_line(strike: Strike) -> str:
    words = [f"{strike.label} {strike.level}", strike.damage]
    if strike.parry is not None:
        words.append(f"Parry {strike.parry}{balance_mark(strike.use)}")
    if strike.block is not None:
        words.append(f"Block {strike.block}")
    if strike.use.delivery != "melee":
        words.append(strike.use.delivery)
    return " · ".join(words + ["not ready"] * (not strike.weapon.ready))


def power_line(book: Book, own: Figures, known: Trained) -> str:
    power = power_row(book, known)
    words = [f"{known.name} {own.powers[known.name]}"]
    words.append("cost varies" if power.cost is None else f"{power.cost} QP")
    effect = f"{power.modifier:+} {power.applies}" if power.modifier else ""
    return " · ".join(filter(None, [*words, power.damage, effect]))


def armour_line(book: Book, worn: Worn) -> str:
    dr = book.armour[worn.name].dr if worn.dr is None and worn.name in book.armour else worn.dr
    return f"{worn.name}, DR {dr or 0}" + " (not worn)" * (not worn.on)


def trait_names(book: Book, build: Build) -> list[str]:
    return [
        f"{name} {level}" if name not in book.traits or book.traits[name].most > 1 else name
        for name, level in build.traits.items()
    ]


def _pairs(*pairs: tuple[str, str | float | None]) -> Text:
    return joined(Text("{} **{}**", name, value) for name, value in pairs if value is not None)


def score_lines(own: Figures) -> list[Arg]:
    scores = list(own.scores.items())
    return [
        _pairs(*scores[:4]),
        _pairs(*scores[4:], ("Speed", own.speed), ("Move", own.move)),
    ]


def defence_lines(own: Figures) -> list[Arg]:
    against = ", ".join(f"{own.dr(kind)} {kind}" for kind in own.protection[1])
    levels = "/".join(str(level) for level in own.ko_levels if level < own.wt) or "none"
    return [
        _pairs(("WT", own.wt), ("PR", own.pr), ("KO at", levels)),
        joined([_pairs(("PD", own.pd), ("DR", own.dr())), against and f"({against})"], " "),
        _pairs(("Dodge", own.dodge), ("Parry", own.parry), ("Block", own.block)),
    ]


def gear_sections(book: Book, build: Build) -> list[Section]:
    items = [
        DOLLARS.show(count) if name == DOLLARS.name else counted(name, count)
        for name, count in build.items.items()
    ]
    return [
        Section("Weapons", [strike_line(strike) for strike in figures(book, build).strikes]),
        Section("Armour", packed([armour_line(book, worn) for worn in build.armour])),
        Section("Other gear", packed(items)),
    ]


def _power_lines(book: Book, own: Figures, build: Build) -> list[Arg]:
    """A line for each that the bot plays out; the rest share theirs."""
    lines: list[Arg] = []
    short = []
    for known in build.powers:
        power = power_row(book, known)
        if power.damage or power.modifier:
            lines.append(power_line(book, own, known))
        else:
            cost = "varies" if power.cost is None else f"{power.cost} QP"
            short.append(f"{known.name} {own.powers[known.name]} ({cost})")
    return lines + packed(short)


def sheet(book: Book, hero: Hero) -> Page:
    build, own = hero.build, figures(book, hero.build)
    habits = [
        f"Defence: {hero.defence}",
        "retreats" if hero.retreats else "",
        f"boost {hero.boost} QP" if hero.boost else "",
        f"{LOADS[build.encumbrance]} encumbrance" if build.encumbrance else "",
    ]
    pools = _pairs(
        ("Quintessence", own.quintessence),
        ("QP", f"{qp_left(hero, own)}/{own.qp}"),
        ("FP", f"{fp_left(hero, own)}/{own.fp}"),
    )
    return Page(
        hero.name,
        [
            Text("**{}** · {}", health(hero, own), track(hero, own)),
            *score_lines(own),
            pools,
            _pairs(("Thrust", own.thrust.roll), ("Swing", own.swing.roll)),
            f"{points_words(hero.xp)} to spend",
        ],
        [
            Section("Defences", [*defence_lines(own), joined(habits)]),
            Section("Traits", packed(trait_names(book, build))),
            Section("Narrative traits", packed(list(build.other_traits))),
            Section("Skills", packed([f"{n} {level}" for n, level in sorted(own.skills.items())])),
            Section("Powers", _power_lines(book, own, build)),
            *gear_sections(book, build),
        ],
    )
