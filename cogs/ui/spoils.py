"""The menus for claiming a fight's spoils."""

from collections.abc import Sequence

from cogs.ui.messages import MOST_OPTIONS, Menu, MenuOption, Row, control_id

MOST_MENUS = 5


def claim_menus(key: int, choices: Sequence[tuple[str, str]]) -> list[Row]:
    menus: list[Row] = []
    for start in range(0, len(choices), MOST_OPTIONS)[:MOST_MENUS]:
        options = [MenuOption(*choice) for choice in choices[start : start + MOST_OPTIONS]]
        prompt = f"More, from {options[0].label}" if start else "Take from the spoils"
        menus.append(Menu(prompt, control_id("claimed", key, start), options, most=len(options)))
    return menus
