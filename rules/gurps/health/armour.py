"""How an armour divisor changes Damage Resistance."""

from fractions import Fraction


def dr_after_divisor(dr: int, divisor: str) -> int:
    """The DR that counts against an attack with this armour divisor."""
    if not divisor:
        return dr
    if divisor == "∞":
        return 0
    by = Fraction(divisor)
    return 1 if by < 1 and not dr else dr // by
