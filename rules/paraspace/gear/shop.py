"""The currency that prices are in, and paying them."""

from rules.core.gear.money import Currency
from rules.errors import Refusal
from rules.paraspace.character.model import MOST_FUNDS, ParaSpaceCharacter, with_belongings

UN = Currency("funds", ("un", "uns", "unit", "units"), "{} un", MOST_FUNDS, decimals=2)
money = UN.show


def pay(character: ParaSpaceCharacter, hundredths: int) -> ParaSpaceCharacter:
    """Take hundredths of a un from a character's funds. A negative amount is received."""
    funds = character.belongings.funds - hundredths
    if funds < 0:
        has = money(character.belongings.funds)
        raise Refusal(f"That takes {money(hundredths)}; {character.name} has {has}.")
    if funds > 100 * MOST_FUNDS:
        raise Refusal(f"Nobody can hold more than {MOST_FUNDS:,} un.")
    return with_belongings(character, funds=funds)
