"""What a weapon keeps when it changes hands: its own figures, and nothing from its owner."""

from msgspec.structs import replace

from rules.core.text.names import fold
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import Weapon, WeaponUse
from rules.gurps.character.model import MOST_HANDED_OVER, Build, CarriedWeapon
from rules.gurps.character.stats import with_book_figures
from rules.gurps.gear.stacks import unnumbered
from rules.gurps.health.damage_dice import read_damage


def own_uses(book: Book, weapon: CarriedWeapon) -> tuple[WeaponUse, ...]:
    """The weapon's uses as anybody else would have them."""
    # A secret or withdrawn row counts too, though `get` does not find it.
    names = (weapon.name, unnumbered(weapon.name))
    rows = (book.weapons[n] if n in book.weapons else book.weapons.get(n) for n in names)
    row = next(filter(None, rows), None)
    return weapon.own_uses or tuple(_without_level(row, use) for use in weapon.uses)


def with_own_uses(book: Book, weapon: CarriedWeapon, uses: tuple[WeaponUse, ...]) -> CarriedWeapon:
    """The weapon with these as its own, which are stored only if they cannot be worked out."""
    plain = replace(weapon, own_uses=())
    return plain if own_uses(book, plain) == uses else replace(weapon, own_uses=uses)


def stands_for_st(was: str, now: str) -> bool:
    """Whether damage that followed the wielder's ST has been replaced by fixed dice."""
    old, new = read_damage(was), read_damage(now)
    return bool(old and old.base and new and not new.base)


def _without_level(row: Weapon | None, use: WeaponUse) -> WeaponUse:
    """A level is stored in `bonus` and `untrained`, so those go back to the rulebook's."""
    uses = row.uses if row else ()
    usual = next((u for u in uses if (u.mode, u.skill) == (use.mode, use.skill)), None)
    # A use that is tied to one of its defaults has that default's penalty as its bonus.
    bonus = -max([0, *use.defaults.values()])
    if usual is None:
        return replace(use, bonus=bonus, untrained=None)
    if row and row.named and use.damage != usual.damage:
        # It may only share the name of a secret item, so it gains nothing from the row.
        return replace(use, bonus=min(max(use.bonus, bonus), max(usual.bonus, 0)), untrained=None)
    return replace(
        use,
        bonus=usual.bonus if usual.defaults == use.defaults else bonus,
        untrained=usual.untrained,
        damage=(usual if stands_for_st(usual.damage, use.damage) else use).damage,
    )


def hand_over(book: Book, build: Build, weapon: CarriedWeapon) -> tuple[Build, CarriedWeapon]:
    """The build remembering what its owner made of the weapon, and the weapon without that."""
    own = own_uses(book, weapon)
    if own == weapon.uses:
        return build, replace(weapon, ready=False)
    build = replace(build, handed_over=(*build.handed_over, weapon)[-MOST_HANDED_OVER:])
    return build, with_own_uses(book, replace(weapon, uses=own, ready=False), own)


def take_back(book: Book, build: Build, weapon: CarriedWeapon) -> tuple[Build, CarriedWeapon]:
    """Undo `hand_over`, if the weapon is one that they once had."""
    for at, old in enumerate(build.handed_over):
        if is_same_weapon(book, old, weapon):
            rest = build.handed_over[:at] + build.handed_over[at + 1 :]
            back = replace(old, name=weapon.name, ready=weapon.ready, fired=weapon.fired)
            return replace(build, handed_over=rest), back
    return build, weapon


def is_same_weapon(book: Book, one: CarriedWeapon, other: CarriedWeapon) -> bool:
    """Whether they differ only in their number, their state and what came from an owner."""
    if fold(unnumbered(one.name)) != fold(unnumbered(other.name)):
        return False
    one, other = with_book_figures(book, one), with_book_figures(book, other)
    return (one.shield, own_uses(book, one)) == (other.shield, own_uses(book, other))
