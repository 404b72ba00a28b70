"""Drawing a builder step."""

from collections.abc import Sequence

from cogs.ui.messages import (
    LONGEST_EMBED,
    MOST_OPTIONS,
    PRIMARY,
    Button,
    Card,
    Menu,
    MenuOption,
    Message,
    Row,
    control_id,
    fit,
    in_rows,
)
from cogs.ui.pages import page_text
from rules.core.text.pages import Form, Pick, Press
from rules.core.text.render import escape, render
from rules.service.characters.building import Building

# The value of an option that turns a long menu's page.
TURN_TO = "\u2192"
_PER_PAGE = MOST_OPTIONS - 2


def paged(options: Sequence[MenuOption], page: int) -> list[MenuOption]:
    if len(options) <= MOST_OPTIONS:
        return list(options)
    pages = [options[at : at + _PER_PAGE] for at in range(0, len(options), _PER_PAGE)]
    page = min(max(page, 0), len(pages) - 1)

    def turn(to: int, label: str) -> list[MenuOption]:
        if not 0 <= to < len(pages):
            return []
        return [
            MenuOption(f"{TURN_TO}{to}", label, f"{pages[to][0].label} to {pages[to][-1].label}")
        ]

    return [*turn(page - 1, "Earlier…"), *pages[page], *turn(page + 1, "More…")]


def page_asked(values: Sequence[str]) -> int | None:
    """The page to turn to, if that is all that was chosen."""
    numbers = [value.removeprefix(TURN_TO) for value in values if value.startswith(TURN_TO)]
    wanted = len(numbers) == len(values) > 0 and numbers[-1].isascii() and numbers[-1].isdigit()
    return int(numbers[-1][:4]) if wanted else None


def builder_message(building: Building, turned: str = "", page: int = 0) -> Message:
    step, draft = building.step, building.draft
    rows: list[Row] = []
    buttons = []
    for control in step.controls:
        key = control_id("build", draft, control.key)
        if isinstance(control, Pick) and control.choices:
            options = [MenuOption(c.key, c.label, c.note, c.chosen) for c in control.choices]
            shown = paged(options, page if control.key == turned else 0)
            rows.append(Menu(control.prompt, key, shown, control.most))
        elif isinstance(control, Press):
            style = {"style": PRIMARY} if control.primary else {}
            buttons.append(Button(control.label, key, enabled=control.enabled, **style))
        elif isinstance(control, Form):
            buttons.append(Button(control.label, control_id("blanks", draft, control.key)))
    if step.ready:
        buttons.append(Button("Finish", control_id("finish", draft), PRIMARY))
    buttons.append(Button("Start over", control_id("afresh", draft, 0)))
    title = escape(f"{building.name}: {step.page.title}"[:120])
    card = Card(title, fit(page_text(step.page, gm=True), LONGEST_EMBED))
    notice = render(building.notice)
    return Message(notice, card=card, rows=[*rows, *in_rows(buttons)], private=True)
