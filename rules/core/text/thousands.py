"""The commas that mark thousands in a typed number."""

import re

from rules.errors import Refusal

_GROUPED = re.compile(r"(?<![\w.,])[1-9][0-9]{0,2}(?:,[0-9]{3}){1,4}(?![0-9])")


def without_group_commas(typed: str) -> str:
    """Text in which numbers such as 1,250 have lost their commas. Any other comma stays."""
    return _GROUPED.sub(lambda number: number[0].replace(",", ""), typed) if "," in typed else typed


def without_thousands(typed: str, advice: str = "") -> str:
    """`1,250` as `1250`. Any other comma might be a decimal point, so it is refused."""
    if "," in (plain := without_group_commas(typed)):
        raise Refusal(
            f"The comma in “{typed[:20]}” is unclear: a comma only marks thousands, "
            f"as in 1,250.{advice}"
        )
    return plain
