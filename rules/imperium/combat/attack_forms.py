"""What an attack is made with: a weapon, a natural weapon, a fist or a manoeuvre."""

from functools import lru_cache

from msgspec import Struct, field
from msgspec.structs import replace

from rules.core.catalogue.book import per_book
from rules.core.text.names import EVERY, Names, fold, listed
from rules.errors import Advice, Refusal
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.species import NaturalAttack
from rules.imperium.catalogue.rows.values import formula
from rules.imperium.catalogue.rows.weapons import Ammunition, Manoeuvre, Upgrade, Weapon
from rules.imperium.character import skills
from rules.imperium.character.model import ImperiumCharacter, Item, Turn
from rules.imperium.character.stats import damage_bonus
from rules.imperium.combat.modes import Mode
from rules.imperium.gear import ammunition, inventory
from rules.imperium.health.armour import has_shield

FIST, NATURAL, PAIR = "Fist", "natural weapons", "a pair"
NATURAL_PENALTIES = (0, -15, -30)
_PLAIN = Mode()


class AttackForm(Struct):
    """What one attack is made with, and how: the weapon, its load, its mode and its rate."""

    weapon: Weapon
    using: str  # Only attacks with the same value here can share a Round.
    attacks: int = 1
    at: int | None = None  # The index of `item` among the attacker's items.
    item: Item | None = None
    natural_attack: NaturalAttack | None = None
    order: int = 0  # How many natural attacks came before it this Round.
    manoeuvre: Manoeuvre | None = None
    talons: Weapon | None = None
    mode: Mode = _PLAIN
    off_hand_at: int | None = None  # The off hand's weapon, in a dual attack.
    secondary: bool = False  # This attack of the pair is the off hand's.
    load: Ammunition | None = None
    grenade: Weapon | None = None
    upgrades: list[Upgrade] = field(default_factory=list)
    multiple: int = 1  # Of the damage: kilograms, a setting, or metres thrown.
    points: int = 0  # A psionic talent's damage, in place of dice.

    @property
    def name(self) -> str:
        extra = self.load or self.grenade or self.talons
        if self.manoeuvre and self.natural_attack and not extra:
            return f"{self.weapon.name} and {self.natural_attack.name}"
        return f"{self.weapon.name} ({extra.name})" if extra else self.weapon.name

    def dice(self, book: Book) -> list[str]:
        """The damage dice that it rolls with plain ammunition."""
        rows = (self.weapon, self.talons, self.grenade)
        natural = [natural_attack_dice(book, self.natural_attack)] if self.natural_attack else []
        return [row.damage for row in rows if row and row.damage] + natural

    @property
    def stuns(self) -> bool:
        return self.weapon.stun or "subdue" in self.mode.flags


def natural_attacks(book: Book, character: ImperiumCharacter) -> tuple[NaturalAttack, ...]:
    return _natural_attacks(book, character.species, character.damage)


def _natural_attacks(book: Book, species: str, damage: str) -> tuple[NaturalAttack, ...]:
    if damage:
        return (NaturalAttack(name="Natural attack", weapon="", damage=damage),)
    return book.species[species].attacks


def natural_attack_dice(book: Book, natural_attack: NaturalAttack) -> str:
    return natural_attack.damage or book.natural_weapons[natural_attack.weapon].damage


def is_martial_artist(book: Book, character: ImperiumCharacter) -> bool:
    return skills.training(book, character, book.skill_for("martial_arts").name) is not None


def unarmed_names(book: Book, character: ImperiumCharacter) -> list[str]:
    manoeuvres = book.manoeuvres if is_martial_artist(book, character) else ()
    return [
        *(natural_attack.name for natural_attack in natural_attacks(book, character)),
        *(m.name for m in manoeuvres),
        FIST,
    ]


@lru_cache(maxsize=256)
def _unarmed_weapon(name: str, damage: str | None) -> Weapon:
    return Weapon(name=name, group="melee", skill="", damage=damage, damage_bonus=True)


@lru_cache(maxsize=512)
def twice_average(code: str | None) -> int:
    """Twice the average roll of a dice code, which is a whole number, for comparing weapons."""
    if not code:
        return 0
    dice = formula(code)
    return dice.total([1] * dice.number) + dice.highest


def _best_natural_attack(book: Book, choices: list[NaturalAttack]) -> NaturalAttack:
    def worth(natural_attack: NaturalAttack) -> int:
        return twice_average(natural_attack_dice(book, natural_attack)) + twice_average(
            natural_attack.poison.damage if natural_attack.poison else None
        )

    return choices[0] if len(choices) == 1 else max(choices, key=worth)


def natural_form(
    book: Book, character: ImperiumCharacter, turn: Turn, name: str = ""
) -> AttackForm:
    """An attack with the named natural weapon, or the best that has not struck this Round."""
    # A copy, since the caller goes on to set its mode.
    return replace(
        _natural_form(book, character.species, character.damage, turn.natural_attacks, name)
    )


@per_book
def _natural_form(
    book: Book, species: str, damage: str, used: tuple[str, ...], name: str
) -> AttackForm:
    every = _natural_attacks(book, species, damage)
    if not every:
        return AttackForm(_unarmed_weapon(FIST, None), FIST)
    fresh = [
        natural_attack
        for natural_attack in every
        if used.count(natural_attack.name) < natural_attack.count
    ]
    choices = [natural_attack for natural_attack in fresh if name in ("", natural_attack.name)]
    if not choices:
        others = listed(natural_attack.name for natural_attack in fresh) or "another weapon"
        raise Refusal(f"Each natural weapon strikes once a Round. Use {others}.")
    natural_attack = _best_natural_attack(book, choices)
    attacks = min(sum(natural_attack.count for natural_attack in every), len(NATURAL_PENALTIES))
    order = min(len(used), len(NATURAL_PENALTIES) - 1)
    return AttackForm(
        _unarmed_weapon(natural_attack.name, None),
        NATURAL,
        attacks,
        natural_attack=natural_attack,
        order=order,
    )


def manoeuvre_form(
    book: Book, character: ImperiumCharacter, manoeuvre: Manoeuvre, base: AttackForm | None
) -> AttackForm:
    """A Martial Arts attack, which adds the dice of one natural weapon or of Steel Talons."""
    if not is_martial_artist(book, character):
        raise Refusal(f"{manoeuvre.name} needs the Martial Arts skill.")
    weapon = _unarmed_weapon(manoeuvre.name, manoeuvre.damage)
    form = AttackForm(weapon, manoeuvre.name, manoeuvre.attacks, manoeuvre=manoeuvre)
    if manoeuvre.throws:
        form.multiple = max(damage_bonus(book, character), 1)
    if base is None and (at := inventory.held(character)) is not None:
        in_hand = item_form(book, character, at)
        base = in_hand if in_hand.weapon.adds_to_manoeuvres else None
    if base is None:
        every = list(natural_attacks(book, character))
        form.natural_attack = _best_natural_attack(book, every) if every else None
    elif base.item and not base.weapon.adds_to_manoeuvres:
        raise Refusal(f"{manoeuvre.name} cannot be done with {base.weapon.name}.")
    else:
        form.natural_attack, form.talons = base.natural_attack, base.weapon if base.item else None
    return form


def item_form(
    book: Book, character: ImperiumCharacter, at: int, *, thrown: bool = False
) -> AttackForm:
    item = character.items[at]
    weapon = book.weapon_named(item.name)
    if thrown and weapon.thrown_as:
        weapon = book.weapon_named(weapon.thrown_as)
    form = AttackForm(weapon, weapon.name, weapon.attacks, at, item)
    if item.upgrades:
        form.upgrades = [book.upgrades[name] for name in item.upgrades]
    if item.load and item.load in book.ammunition:
        form.load = book.ammunition[item.load]
    elif item.load:
        form.grenade = book.weapon_named(item.load)
    return form


def unarmed_form(book: Book, character: ImperiumCharacter, turn: Turn, name: str) -> AttackForm:
    if name == FIST:
        return AttackForm(_unarmed_weapon(FIST, None), FIST)
    if name in book.manoeuvres:
        return manoeuvre_form(book, character, book.manoeuvres[name], None)
    return natural_form(book, character, turn, "" if name == NATURAL else name)


def named_form(book: Book, character: ImperiumCharacter, turn: Turn, typed: str) -> AttackForm:
    """An attack with whatever was typed. A knife stabs unless its thrown form is named."""

    def drawbacks(entry: tuple[int, Item, Weapon]) -> tuple[bool, ...]:
        """Of two alike, the one in hand is used until there is nothing to reload it with."""
        _, item, weapon = entry
        empty = bool(item.used) and inventory.shots_left(character, item, weapon) == 0
        spent = empty and not inventory.spare_ammunition(character, item.name)
        return item.on_ground >= item.count, spent, not item.place, item.jammed or empty

    owned = sorted(inventory.weapons(book, character), key=drawbacks)
    first: dict[str, tuple[int, str | None]] = {}
    for at, _, weapon in owned:
        first.setdefault(weapon.name, (at, weapon.thrown_as))
    unarmed = tuple(unarmed_names(book, character))
    found = _find_weapon(book, tuple(first.items()), unarmed, typed)
    if found is None:
        # Only whole, or the name of a grenade that has been thrown would fire a launcher.
        if form := _full_names(book, character, [at for at, _, _ in owned]).get(typed):
            return form
        if fold(typed) == NATURAL and natural_attacks(book, character):
            return natural_form(book, character, turn)
        lacks = f"{character.name} has no “{typed}” to attack with"
        if not turn.made:
            raise Refusal(f"{lacks}. Choose {listed([*first, *unarmed])}.")
        advice = Advice(to_pass=True)
        if turn.using == NATURAL or _find_weapon(book, tuple(first.items()), unarmed, turn.using):
            advice = Advice("Leave out the weapon.", to_pass=True)
        raise Refusal(f"{lacks}, and cannot change weapons this Round.", advice)
    if isinstance(found, str):
        return unarmed_form(book, character, turn, found)
    return item_form(book, character, found[0], thrown=found[1])


def _full_names(book: Book, character: ImperiumCharacter, owned: list[int]) -> Names[AttackForm]:
    """Their attacks as sheets and results name them, such as Kick and Bite, or a gun and its
    load. A load that is not in the weapon is the form's mode. `owned` has each weapon's index."""
    forms = [item_form(book, character, at) for at in owned]
    other_loads = [
        (f"{form.weapon.name} ({load})", replace(form, mode=Mode(other=load)))
        for form in forms
        for load in ammunition.loads(book, form.weapon).search("", EVERY)
    ]
    if is_martial_artist(book, character):
        bases = [form for form in forms if form.weapon.adds_to_manoeuvres]
        bases += [
            natural_form(book, character, Turn(), natural_attack.name)
            for natural_attack in natural_attacks(book, character)
        ]
        forms += [
            manoeuvre_form(book, character, row, base) for row in book.manoeuvres for base in bases
        ]
    return Names("weapon", [*((form.name, form) for form in forms), *other_loads])


@per_book
def _find_weapon(
    book: Book,
    owned: tuple[tuple[str, tuple[int, str | None]], ...],
    unarmed: tuple[str, ...],
    typed: str,
) -> tuple[int, bool] | str | None:
    """An item's index and whether it is thrown, or the name of an unarmed attack.

    `owned` has each weapon's name, with its index and the name of its thrown form.
    """
    first = {name: (at, False) for name, (at, _) in owned}
    thrown: dict[str, tuple[int, bool]] = {}
    for _, (at, thrown_as) in owned:
        if thrown_as:
            thrown.setdefault(thrown_as, (at, True))
    bare = [(name, name) for name in unarmed]
    bare += [(other, FIST) for other in ("Punch", "Unarmed")]
    bare += [(other, row.name) for row in book.manoeuvres for other in (row.name, *row.aliases)]
    for forms in (first, thrown):
        armed = [
            (n, form)
            for name, form in forms.items()
            for n in (name, *book.weapon_named(name).aliases)
        ]
        names: Names[tuple[int, bool] | str] = Names("weapon", [*armed, *bare])
        if names.matches(typed):
            return names.find(typed)
    return None


def off_hand_weapon(book: Book, character: ImperiumCharacter, main: AttackForm) -> int:
    """The index of a dual attack's second weapon: the one in the off hand, or a matching one."""
    if main.item is None or main.at is None:
        raise Refusal("A dual attack needs a weapon in each hand.")
    alike = (
        at
        for at, item, _ in inventory.weapons(book, character)
        if item.name == main.item.name and item.count - item.on_ground > (at == main.at)
    )
    off = inventory.held(character, "off hand")
    if off is None or off == main.at:
        off = next(alike, None)
    if off is None:
        raise Refusal("Name a second weapon in /gear equip first, with how:off hand.")
    second = book.weapon_named(character.items[off].name)
    if has_shield(book, character) or not (main.weapon.one_handed and second.one_handed):
        raise Refusal("A dual attack needs two one-handed weapons, and no shield.")
    if second.melee != main.weapon.melee:
        raise Refusal("A pair must strike in the same phase: both melee, or both missile.")
    return off


def dual_form(book: Book, character: ImperiumCharacter, main: AttackForm, made: int) -> AttackForm:
    """The next attack of a dual attack. The hands take turns, each at its own weapon's rate."""
    off = off_hand_weapon(book, character, main)
    second = item_form(book, character, off)
    turns = [(k, 0) for k in range(main.attacks)] + [(k, 1) for k in range(second.attacks)]
    secondary = bool(sorted(turns)[min(made, len(turns) - 1)][1])
    form = second if secondary else main
    form.using, form.attacks, form.off_hand_at, form.secondary = PAIR, len(turns), off, secondary
    return form
