"""Refusing an option that would change nothing, so that nobody believes that it counted."""

from typing import Literal

from rules.core.requests import Request, whole_number
from rules.errors import Refusal

Extra = Literal["target", "detail", "modifier", "amount", "range", "armour", "how"]


def refuse_unused(request: Request, what: str, *unused: Extra) -> None:
    """`what` is the action, power or kind that has no use for these options."""
    for option in unused:
        if _is_given(request, option):
            raise Refusal(f"{what} takes no {option}. Leave it out.")


def _is_given(request: Request, option: Extra) -> bool:
    if option == "target":
        return request.targets not in ((), (request.who,))
    value = getattr(request, option)
    if option == "modifier" and whole_number(value) == 0:
        return False
    return value is not None and value is not False and value != ""
