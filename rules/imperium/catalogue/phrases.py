"""Short descriptions of rows, shared by `/lookup`, the sheet and the builder."""

from collections.abc import Iterator, Mapping

from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.powers import Talent
from rules.imperium.catalogue.rows.species import Gift, Measure, NaturalAttack, Species
from rules.imperium.catalogue.rows.values import Attribute, Lingering
from rules.imperium.catalogue.rows.weapons import Ammunition, Weapon
from rules.maths import half_up


def lingering_text(row: Lingering | None) -> str:
    return f"{row.kind} {row.damage} a Round for {row.rounds}" if row else ""


def modifiers_text(modifiers: Mapping[Attribute, int]) -> str:
    return ", ".join(f"{name} {points:+}" for name, points in modifiers.items())


def speeds_text(species: Species, speed: int) -> str:
    return ", ".join([f"Speed {speed}", *(f"{how} {n}" for how, n in species.other_speeds.items())])


def _measure(measure: Measure, scores: Mapping[Attribute, int] | None) -> str:
    if scores:
        return f"{half_up(measure.exact(scores[measure.attribute]))} {measure.unit}"
    plus = f"{measure.plus} + " if measure.plus else ""
    times = f" × {measure.times}" if measure.times > 1 else ""
    over = f"/{measure.over}" if measure.over > 1 else ""
    return f"{plus}{measure.attribute}{times}{over} {measure.unit}"


def gift_text(
    gift: Gift, percent: int | None, scores: Mapping[Attribute, int] | None = None
) -> str:
    parts = [
        *(_measure(measure, scores) for measure in gift.measures),
        f"{gift.against_poison:+} against poison" if gift.against_poison else "",
        f"{gift.against_drugs:+} against drugs" if gift.against_drugs else "",
        gift.note.removesuffix("."),
    ]
    shown = ", ".join(filter(None, parts))
    return gift.ability + (f" {percent}%" if percent else "") + (f" ({shown})" if shown else "")


def _natural_attack(book: Book, attack: NaturalAttack) -> str:
    text = f"{attack.name}{f' ×{attack.count}' if attack.count > 1 else ''} "
    text += attack.damage or book.natural_weapons[attack.weapon].damage
    if poison := attack.poison:
        text += f", poison {poison.damage} a Round" if poison.damage else ""
        text += (
            f", Con roll or out for {poison.stun_minutes} minutes" if poison.stun_minutes else ""
        )
        text += f", {poison.doses} doses a day" if poison.doses else ""
        text += ", males only" * poison.males_only
    return text + ", constricts" * attack.constricts


def species_lines(book: Book, row: Species) -> list[str]:
    lines = [
        modifiers_text(row.modifiers),
        *(f"{name} from {low} to {high}" for name, (low, high) in row.limits.items()),
        f"{row.armour} (AV {book.armour[row.armour].av}) · {speeds_text(row, row.speed)}",
        *(_natural_attack(book, attack) for attack in row.attacks),
        *(gift_text(gift, gift.percent) for gift in row.gifts),
    ]
    return [line for line in lines if line]


def rate_text(row: Weapon) -> str:
    return f"1 in {row.every} Rounds" if row.every > 1 else f"{row.attacks} a Round"


def weapon_notes(row: Weapon, load: Ammunition | None = None) -> Iterator[str]:
    notes = [
        f"radius {row.radius} m" if row.radius else "",
        f"stun, × setting 1 to {row.settings}" if row.settings else "stun" * row.stun,
        "for each kg" * row.per_kg,
        f"ignores {row.ignores_av}% of AV" if row.ignores_av else "",
        lingering_text(row.lingering),
        *(
            f"{a.kind} for {a.rounds} Rounds" + (f", {a.strike} to strike" if a.strike else "")
            for a in row.afflictions
        ),
        f"entangles {row.entangle.chance}%" if row.entangle else "",
        "spreads to 2, 3 or 4 targets" * (row.spread and not (load and load.single_target)),
        f"sweeps {row.sweep} m" if row.sweep else "",
        f"slow-fire 1 in {row.slow_every} Rounds" if row.slow_every else "",
        f"{row.malfunction.kind} {row.malfunction.chance}%" if row.malfunction else "",
        f"crew of {row.crew}" if row.crew > 1 else "",
    ]
    return filter(None, notes)


def talent_cost_text(talent: Talent, variant: str = "") -> str:
    """With no `variant`, it gives the cost of an unwilling mind too."""
    second = f" for each {talent.second_unit}" if talent.second_unit else ""
    unwilling = talent.unwilling_cost
    cost = unwilling if unwilling and variant == "unwilling" else talent.cost
    other = f", or {unwilling} if unwilling" if unwilling and not variant else ""
    return f"{cost} MS a {talent.unit}{second}{other}"
