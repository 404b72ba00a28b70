"""Drawing the fight's board."""

from cogs.ui.messages import LONGEST_EMBED, PRIMARY, Button, Card, Message, control_id, width
from rules.service.play.boards import BoardView


def board_message(view: BoardView) -> Message:
    join = Button("Join", control_id("join", view.fight))
    if view.round:
        buttons = [
            Button("Next", control_id("next", view.stamp), PRIMARY),
            Button("Orders", control_id("orders", view.fight)),
            Button("Same again", control_id("sameorders", view.fight)),
            join,
        ]
    else:
        buttons = [join, Button("Begin", control_id("begin", view.fight), PRIMARY)]
    buttons.append(Button("Full view", control_id("view")))
    text = "\n".join(_window(view, LONGEST_EMBED - width(view.footer) - 100) or ["Nobody yet."])
    return Message(card=Card(f"⚔ {view.title}", f"{text}\n\n{view.footer}"), rows=[buttons])


def _window(view: BoardView, room: int) -> list[str]:
    """The board's lines. If they do not all fit, those from the current fighter onwards."""
    if width("\n".join(view.lines)) <= room:
        return view.lines
    shown = []
    for line in view.lines[view.current :] + view.lines[: view.current]:
        if (room := room - width(line) - 1) < 0:
            break
        shown.append(line)
    return [*shown, f"… and {len(view.lines) - len(shown)} more under **Full view**."]
