"""What the rules say. Templates are our markdown; whatever fills them stays plain text."""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import LiteralString, TypeAlias

from rules.core.character import Character
from rules.core.names import one_line

UNSEEN = "Someone unseen"
MOST_FACES_SHOWN = 20

Arg: TypeAlias = "str | int | float | Character | Text | Joined | Secret | Code | Markdown"


class Text:
    """`Text("{} takes {} damage.", hero, 7)`. It is formatted only if somebody reads it.

    A character shows as its name in bold, masked from players while it is hidden.
    """

    __slots__ = ("args", "template")

    def __init__(self, template: LiteralString, *args: Arg) -> None:
        self.template, self.args = template, args


class Joined:
    """Parts between separators. One that a reader cannot see leaves no gap."""

    __slots__ = ("parts", "separator")

    def __init__(self, parts: list[Arg], separator: LiteralString) -> None:
        self.parts, self.separator = parts, separator


class Secret:
    """What a GM reads, and what players read in its place."""

    __slots__ = ("for_gm", "for_players")

    def __init__(self, for_gm: Arg, for_players: Arg = "") -> None:
        self.for_gm, self.for_players = for_gm, for_players


class Code:
    """Inline code, where stars and brackets need no escaping."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


class Markdown:
    """Text that has already been rendered."""

    __slots__ = ("text",)

    def __init__(self, text: str) -> None:
        self.text = text


def secret_if(secret: bool, for_gm: Arg, for_players: Arg = "") -> Arg:
    return Secret(for_gm, for_players) if secret else for_gm


def rolled(working: str, total: int | str, *, secret: bool = False) -> Arg:
    """A roll, ending `= **N**`. Players see only the total of a secret (an NPC's) roll."""
    shown = Text("{} = **{}**", Code(working), total)
    return Secret(shown, Text("= **{}**", total)) if secret else shown


def face_list(faces: Sequence[int]) -> str:
    """`(4, 1, 6)`, cut short when there are many."""
    if len(faces) > MOST_FACES_SHOWN:
        return f"({', '.join(map(str, faces[:MOST_FACES_SHOWN]))}, …)"
    return f"({', '.join(map(str, faces))})"


def verdict(
    success: bool, margin: Arg = "", *, critical: bool = False, secret: bool = False
) -> Text:
    """`**Success** by 3`, or with words in place of a number. A `secret` margin is the GM's."""
    word = "Critical " * critical + ("Success" if success else "Failure")
    if margin == "":
        return Text("**{}**", word)
    shown = Text(" by {}", abs(margin)) if isinstance(margin, int) else Text(" {}", margin)
    return Text("**{}**{}", word, secret_if(secret, shown))


def joined(parts: Iterable[Arg], separator: LiteralString = " · ") -> Text:
    return Text("{}", Joined([part for part in parts if part != ""], separator))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


# Marks that work anywhere, the start of a link or mention, and marks that work at a line's start.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|(?<=\w)\.(?=gg/|com/invite)|^[#>]|^-(?=[ #])")
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )")
_EVERYONE = re.compile("@(?=everyone|here)")


@lru_cache(maxsize=4096)
def escape(text: str) -> str:
    """One line that Discord shows as typed: no markdown, links or mentions."""
    line = _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", one_line(text)))
    line = _EVERYONE.sub("@\u200b", line)
    # A rule may join its own words with a space at either end.
    return " " * text.startswith(" ") + line + " " * (bool(line) and text.endswith(" "))


def render(arg: Arg, *, gm: bool = False) -> str:
    """Markdown, as a GM or a player may read it."""
    if isinstance(arg, Text):
        return arg.template.format(
            *[part if isinstance(part, int) else render(part, gm=gm) for part in arg.args]
        )
    if isinstance(arg, str):
        return escape(arg)
    if isinstance(arg, Character):
        return f"**{UNSEEN if arg.hidden and not gm else escape(arg.name)}**"
    if isinstance(arg, Joined):
        return arg.separator.join(filter(None, [render(part, gm=gm) for part in arg.parts]))
    if isinstance(arg, Secret):
        return render(arg.for_gm if gm else arg.for_players, gm=gm)
    if isinstance(arg, Code):
        line = _EVERYONE.sub("@\u200b", one_line(arg.text.replace("`", "'")))
        return f"`{line}`" if line else ""
    if isinstance(arg, Markdown):
        return arg.text
    return f"{arg:g}" if isinstance(arg, float) else str(arg)


def plain(markdown: str) -> str:
    """Rendered text without its markup, to quote in a refusal."""
    return re.sub(r"\\(.)|<@\d+> ?|[*`~]", lambda match: match[1] or "", markdown)


def render_lines(lines: Iterable[Arg], *, gm: bool = False) -> str:
    """Lines that are wholly secret leave no gap."""
    return "\n".join(filter(None, (render(line, gm=gm) for line in lines)))
