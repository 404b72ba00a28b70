"""What an attack is made with: a weapon, a natural weapon, a fist or a manoeuvre."""

from dataclasses import dataclass, field
from functools import lru_cache

from rules.core.character.model import derived
from rules.core.text.names import Names, listed
from rules.errors import Refusal
from rules.imperium import inventory, skills
from rules.imperium.armour import has_shield
from rules.imperium.book import Book
from rules.imperium.figures import base_to_strike, damage_bonus, strength
from rules.imperium.modes import Mode
from rules.imperium.rolls import SKILL
from rules.imperium.rows.people import NaturalAttack
from rules.imperium.rows.values import formula
from rules.imperium.rows.weapons import Ammunition, Manoeuvre, Upgrade, Weapon
from rules.imperium.trooper import Item, Trooper, Turn

FIST, NATURAL, PAIR = "Fist", "natural weapons", "a pair"
NATURAL_PENALTIES = (0, -15, -30)
UNSKILLED_SUBDUING = -25
_PLAIN = Mode()


@dataclass(slots=True)
class Blow:
    weapon: Weapon
    using: str
    attacks: int = 1
    at: int | None = None  # In the pack, with `item`.
    item: Item | None = None
    limb: NaturalAttack | None = None
    order: int = 0  # Of natural attacks this Round.
    manoeuvre: Manoeuvre | None = None
    talons: Weapon | None = None
    mode: Mode = _PLAIN
    partner: int | None = None  # The off hand's weapon, in a dual attack.
    secondary: bool = False
    load: Ammunition | None = None
    grenade: Weapon | None = None
    upgrades: list[Upgrade] = field(default_factory=list)
    multiple: int = 1  # Kilograms, a setting, or metres thrown.
    points: int = 0  # Of a talent, in place of dice.

    @property
    def name(self) -> str:
        extra = self.load or self.grenade or self.talons or (self.manoeuvre and self.limb)
        return f"{self.weapon.name} ({extra.name})" if extra else self.weapon.name

    def dice(self, book: Book) -> list[str]:
        """All that it can roll with plain ammunition."""
        rows = (self.weapon, self.talons, self.grenade)
        natural = [limb_dice(book, self.limb)] if self.limb else []
        return [row.damage for row in rows if row and row.damage] + natural

    @property
    def stuns(self) -> bool:
        return self.weapon.stun or "subdue" in self.mode.flags


def limbs(book: Book, trooper: Trooper) -> tuple[NaturalAttack, ...]:
    if trooper.damage:
        return (NaturalAttack(name="Natural attack", weapon="", damage=trooper.damage),)
    return book.species[trooper.species].attacks


def limb_dice(book: Book, limb: NaturalAttack) -> str:
    return limb.damage or book.natural_weapons[limb.weapon].damage


@derived
def martial_artist(book: Book, trooper: Trooper) -> bool:
    return skills.training(book, trooper, book.skill_for("martial_arts").name) is not None


def unarmed_names(book: Book, trooper: Trooper) -> list[str]:
    manoeuvres = book.manoeuvres if martial_artist(book, trooper) else ()
    return [*(limb.name for limb in limbs(book, trooper)), *(m.name for m in manoeuvres), FIST]


@lru_cache(maxsize=256)
def _bare(name: str, damage: str | None) -> Weapon:
    return Weapon(name=name, group="melee", skill="", damage=damage, damage_bonus=True)


@lru_cache(maxsize=512)
def _mean(code: str | None) -> int:
    """Twice the average, near enough to choose between weapons."""
    if not code:
        return 0
    dice = formula(code)
    return dice.total([1] * dice.number) + dice.highest


def _best_limb(book: Book, choices: list[NaturalAttack]) -> NaturalAttack:
    def worth(limb: NaturalAttack) -> int:
        return _mean(limb_dice(book, limb)) + _mean(limb.poison.damage if limb.poison else None)

    return choices[0] if len(choices) == 1 else max(choices, key=worth)


def natural_blow(book: Book, trooper: Trooper, turn: Turn, name: str = "") -> Blow:
    """With the named natural weapon, or the best that has not struck this Round."""
    every = limbs(book, trooper)
    if not every:
        return Blow(_bare(FIST, None), FIST)
    fresh = [limb for limb in every if turn.limbs.count(limb.name) < limb.count]
    choices = [limb for limb in fresh if name in ("", limb.name)]
    if not choices:
        others = listed(limb.name for limb in fresh) or "another weapon"
        raise Refusal(f"Each natural weapon strikes once a Round. Use {others}.")
    limb = _best_limb(book, choices)
    attacks = min(sum(limb.count for limb in every), len(NATURAL_PENALTIES))
    order = min(len(turn.limbs), len(NATURAL_PENALTIES) - 1)
    return Blow(_bare(limb.name, None), NATURAL, attacks, limb=limb, order=order)


def manoeuvre_blow(book: Book, trooper: Trooper, manoeuvre: Manoeuvre, base: Blow | None) -> Blow:
    """It adds the dice of one natural weapon, or of Steel Talons in hand."""
    if not martial_artist(book, trooper):
        raise Refusal(f"{manoeuvre.name} needs the Martial Arts skill.")
    weapon = _bare(manoeuvre.name, manoeuvre.damage)
    blow = Blow(weapon, manoeuvre.name, manoeuvre.attacks, manoeuvre=manoeuvre)
    if base is None and (at := inventory.held(trooper)) is not None:
        in_hand = item_blow(book, trooper, at)
        base = in_hand if in_hand.weapon.adds_to_manoeuvres else None
    if base is None:
        every = list(limbs(book, trooper))
        blow.limb = _best_limb(book, every) if every else None
    elif base.item and not base.weapon.adds_to_manoeuvres:
        raise Refusal(f"{manoeuvre.name} cannot be done with {base.weapon.name}.")
    else:
        blow.limb, blow.talons = base.limb, base.weapon if base.item else None
    return blow


def item_blow(book: Book, trooper: Trooper, at: int, *, thrown: bool = False) -> Blow:
    item = trooper.items[at]
    weapon = book.arm(item.name)
    if thrown and weapon.thrown_as:
        weapon = book.arm(weapon.thrown_as)
    blow = Blow(weapon, weapon.name, weapon.attacks, at, item)
    if item.upgrades:
        blow.upgrades = [book.upgrades[name] for name in item.upgrades]
    if item.load in book.ammunition:
        blow.load = book.ammunition[item.load]
    elif item.load:
        blow.grenade = book.arm(item.load)
    return blow


def unarmed_blow(book: Book, trooper: Trooper, turn: Turn, name: str) -> Blow:
    if name == FIST:
        return Blow(_bare(FIST, None), FIST)
    if name in book.manoeuvres:
        return manoeuvre_blow(book, trooper, book.manoeuvres[name], None)
    return natural_blow(book, trooper, turn, "" if name == NATURAL else name)


def named_blow(book: Book, trooper: Trooper, turn: Turn, typed: str) -> Blow:
    """A knife is for stabbing unless its thrown form is named."""
    owned = sorted(
        inventory.weapons(book, trooper),
        key=lambda entry: (entry[1].away >= entry[1].count, not entry[1].place),
    )
    first: dict[str, tuple[int, bool]] = {}
    thrown: dict[str, tuple[int, bool]] = {}
    for at, _, weapon in owned:
        first.setdefault(weapon.name, (at, False))
        if weapon.thrown_as:
            thrown.setdefault(weapon.thrown_as, (at, True))
    bare = [(name, name) for name in unarmed_names(book, trooper)]
    bare += [(other, FIST) for other in ("Punch", "Unarmed")]
    bare += [(other, row.name) for row in book.manoeuvres for other in (row.name, *row.aliases)]
    for forms in (first, thrown):
        armed = [(n, form) for name, form in forms.items() for n in (name, *book.arm(name).aliases)]
        names: Names[tuple[int, bool] | str] = Names("weapon", [*armed, *bare])
        if names.matches(typed):
            found = names.find(typed)
            if isinstance(found, str):
                return unarmed_blow(book, trooper, turn, found)
            return item_blow(book, trooper, found[0], thrown=found[1])
    choices = listed([*first, *unarmed_names(book, trooper)])
    raise Refusal(f"{trooper.name} has no “{typed}” to attack with. Choose {choices}.")


def pair_of(book: Book, trooper: Trooper, main: Blow) -> int:
    """The off hand's weapon: the one there already, or another like the first."""
    if main.item is None or main.at is None:
        raise Refusal("A dual attack needs a weapon in each hand.")
    alike = (
        at
        for at, item, _ in inventory.weapons(book, trooper)
        if item.name == main.item.name and item.count - item.away > (at == main.at)
    )
    off = inventory.held(trooper, "off hand")
    if off is None or off == main.at:
        off = next(alike, None)
    if off is None:
        raise Refusal("Put a second weapon in the other hand first: /gear equip how:off hand.")
    second = book.arm(trooper.items[off].name)
    if has_shield(book, trooper) or not (main.weapon.one_handed and second.one_handed):
        raise Refusal("A dual attack needs two one-handed weapons, and no shield.")
    if second.melee != main.weapon.melee:
        raise Refusal("A pair must strike in the same phase: both melee, or both missile.")
    return off


def paired_blow(book: Book, trooper: Trooper, main: Blow, made: int) -> Blow:
    """The hands take turns, each at its own weapon's rate."""
    off = pair_of(book, trooper, main)
    second = item_blow(book, trooper, off)
    turns = [(k, 0) for k in range(main.attacks)] + [(k, 1) for k in range(second.attacks)]
    secondary = bool(sorted(turns)[min(made, len(turns) - 1)][1])
    blow = second if secondary else main
    blow.using, blow.attacks, blow.partner, blow.secondary = PAIR, len(turns), off, secondary
    return blow


@derived
def _strike_skills(book: Book, trooper: Trooper) -> dict[object, tuple[str, int]]:
    return {}


def strike_skill(book: Book, trooper: Trooper, blow: Blow) -> tuple[str, int]:
    """It holds Base to Strike already."""
    known, weapon = _strike_skills(book, trooper), blow.weapon
    key = (weapon.skill, weapon.group, weapon.martial_arts, blow.mode.flags, blow.points)
    if key not in known:
        known[key] = _strike_skill(book, trooper, blow)
    return known[key]


def _strike_skill(book: Book, trooper: Trooper, blow: Blow) -> tuple[str, int]:
    if trooper.strike is not None:
        return SKILL, trooper.strike
    name = blow.weapon.skill
    if blow.points:
        return "Base to Strike", base_to_strike(trooper)
    if "subdue" in blow.mode.flags and blow.weapon.melee:
        name = book.skill_for("subduing").name
        if skills.training(book, trooper, name) is None:
            return "untrained", base_to_strike(trooper) + UNSKILLED_SUBDUING
    elif "vehicle" in blow.mode.flags:
        name = book.skill_for("vehicle_weapons").name
    elif not name:
        name = book.skill_for("hand_to_hand").name
        if skills.training(book, trooper, name) is None:
            artist = skills.training(book, trooper, book.skill_for("martial_arts").name) or 0
            return "Base to Strike", min(base_to_strike(trooper) + artist, skills.CAP)
    elif blow.weapon.martial_arts:
        return skills.full_value(book, trooper, name, book.skill_for("martial_arts"))
    return skills.full_value(book, trooper, name)


def host_of(book: Book, trooper: Trooper) -> tuple[int, int, int] | None:
    """An underslung launcher, the long gun that it is fixed to, and the Str that they need."""
    owned = list(inventory.weapons(book, trooper))
    for under, _, launcher in owned:
        if launcher.host_min_str:
            for at, _, gun in owned:
                if gun.two_handed and gun.shots and gun.group in ("rifle", "shotgun", "beam"):
                    return under, at, gun.min_str + launcher.host_min_str
    return None


def str_shortfall(book: Book, trooper: Trooper, blow: Blow) -> int:
    weapon = blow.talons or blow.weapon
    needed = weapon.min_str + weapon.host_min_str
    if weapon.two_handed and weapon.shots:
        host = host_of(book, trooper)
        needed = host[2] if host and blow.at in host[:2] else needed
    if not needed or "vehicle" in blow.mode.flags:
        return 0
    return min(strength(book, trooper) - needed, 0)


def promise(book: Book, trooper: Trooper, blow: Blow, av: int) -> int:
    """Roughly how much it should hurt in a Round, for choosing one when none is named."""
    target = strike_skill(book, trooper, blow)[1] + str_shortfall(book, trooper, blow)
    damage = sum(map(_mean, blow.dice(book)))
    damage += _mean(blow.weapon.lingering.damage) if blow.weapon.lingering else 0
    damage += 2 * damage_bonus(book, trooper) * blow.weapon.damage_bonus
    # A critical may get through armour that stops an ordinary blow.
    through = max(damage - 2 * av, 0) + max(3 * damage // 2 - 2 * av, 0)
    return max(target, 1) * through * blow.attacks + damage
