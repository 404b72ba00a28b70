"""The menus for claiming a fight's spoils."""

from collections.abc import Sequence

from cogs.ui.messages import MOST_OPTIONS, Menu, MenuOption, Row, control_id
from rules.service.reports import Report

MOST_MENUS = 5
MOST_CLAIMS = MOST_MENUS * MOST_OPTIONS


def claim_menus(key: int, choices: Sequence[tuple[str, str]]) -> list[Row]:
    menus: list[Row] = []
    for start in range(0, len(choices), MOST_OPTIONS)[:MOST_MENUS]:
        options = [MenuOption(*choice) for choice in choices[start : start + MOST_OPTIONS]]
        prompt = f"More, from {options[0].label}" if start else "Take from the spoils"
        menus.append(Menu(prompt, control_id("claimed", key, start), options, most=len(options)))
    return menus


def first_menu(report: Report) -> list[Row]:
    """A menu of new spoils if one will hold them, so that taking a share is a single step."""
    menus = claim_menus(report.spoils, report.spoils_choices)
    return menus if len(menus) == 1 else []
