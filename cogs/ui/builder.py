"""Drawing a builder step."""

from cogs.ui.long_menus import paged
from cogs.ui.messages import (
    LONGEST_EMBED,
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
from rules.service.characters.building import Building, control_name


def builder_message(building: Building, turned: str = "", page: int = 0) -> Message:
    step, draft = building.step, building.draft
    rows: list[Row] = []
    buttons = []
    for control in step.controls:
        key = control_id("build", draft, control_name(control))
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
