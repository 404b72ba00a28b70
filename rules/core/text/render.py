"""What the rules say. Templates are our markdown; whatever fills them stays plain text."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import dataclass
from typing import LiteralString, TypeAlias

from rules.core.character.model import Character
from rules.core.memo import memo
from rules.core.text import marks, placeholders
from rules.core.text.names import as_shown, one_line

UNSEEN = "Someone unseen"
MOST_FACES_SHOWN = 20

Arg: TypeAlias = (
    "str | int | float | Character | Text | Joined | Secret | Code | Markdown | Erasable"
    " | User | Channel | Timestamp"
)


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


class PlainNames(Joined):
    """Parts among which a character's name is not in bold, as in a command to be typed."""

    __slots__ = ()


class Secret:
    """What a GM reads, and what players read in its place."""

    __slots__ = ("for_gm", "for_players")

    def __init__(self, for_gm: Arg, for_players: Arg = "") -> None:
        self.for_gm, self.for_players = for_gm, for_players


class WhileHidden(Secret):
    """Words that players read only if they can see this character."""

    __slots__ = ("who",)

    def __init__(self, who: Character, words: Arg) -> None:
        self.who, self.for_gm, self.for_players = who, words, "" if who.hidden else words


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


class Erasable:
    """Somebody's name or own words, which go from the log if they erase their data.

    A character's name needs no such wrapping. `whose` is a person's id or a character's.
    """

    __slots__ = ("kind", "text", "whose")

    def __init__(self, text: Arg, whose: int, kind: str = marks.NAME) -> None:
        self.text, self.whose, self.kind = text, whose, kind


@dataclass(frozen=True, slots=True)
class User:
    """A person. It renders as a placeholder, which cogs draw."""

    id: int


@dataclass(frozen=True, slots=True)
class Channel:
    """A channel. It renders as a placeholder, which cogs draw."""

    id: int


@dataclass(frozen=True, slots=True)
class Timestamp:
    """A moment, in seconds since 1970, which each reader sees in their own time zone."""

    at: int
    style: placeholders.TimeStyle = "relative"


def naming(sentence: str, characters: Iterable[Character], kind: type[Joined] = Joined) -> Arg:
    """A plain sentence, such as a refusal, with these characters put in for their names."""
    named = {character.name: character for character in characters if character.name in sentence}
    if not named:
        return sentence
    names = "|".join(map(re.escape, sorted(named, key=len, reverse=True)))
    pieces = re.split(rf"(?<!\w)({names})(?!\w)", sentence)
    return kind([named[piece] if at % 2 else piece for at, piece in enumerate(pieces)], "")


def told_of(arg: Arg, characters: Mapping[int, Character]) -> Arg:
    """The same words, with these versions of the characters in them, by id."""
    if isinstance(arg, Character):
        return characters.get(arg.id, arg)
    if isinstance(arg, Text):
        text = copy(arg)
        text.args = tuple(told_of(part, characters) for part in arg.args)
        return text
    if isinstance(arg, Joined):
        parts = copy(arg)
        parts.parts = [told_of(part, characters) for part in arg.parts]
        return parts
    if isinstance(arg, WhileHidden):
        return WhileHidden(characters.get(arg.who.id, arg.who), told_of(arg.for_gm, characters))
    if isinstance(arg, Secret):
        return Secret(told_of(arg.for_gm, characters), told_of(arg.for_players, characters))
    return arg


def named_in(arg: Arg) -> Iterator[Character]:
    """The characters in the players' version of these words, hidden or not."""
    if isinstance(arg, Character):
        yield arg
    elif isinstance(arg, Secret):
        yield from named_in(arg.for_players)
    elif isinstance(arg, Text | Joined):
        for part in arg.args if isinstance(arg, Text) else arg.parts:
            yield from named_in(part)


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


class Verdict(Text):
    """Success or Failure in words, which remembers which it was."""

    __slots__ = ("success",)

    def __init__(self, success: bool, word: str, margin: Arg = "") -> None:
        self.template, self.args, self.success = "**{}**{}", (word, margin), success


def verdict(
    success: bool, margin: Arg = "", *, critical: bool = False, secret: bool = False
) -> Text:
    """`**Success** by 3`, or with words in place of a number. A `secret` margin is the GM's."""
    word = "Critical " * critical + ("Success" if success else "Failure")
    if margin == "":
        return Verdict(success, word)
    shown = Text(" by {}", abs(margin)) if isinstance(margin, int) else Text(" {}", margin)
    return Verdict(success, word, secret_if(secret, shown))


def joined(parts: Iterable[Arg], separator: LiteralString = " · ") -> Text:
    return Text("{}", Joined([part for part in parts if part != ""], separator))


def plural(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


# Marks that work anywhere, the start of a link or mention, and marks that work at a line's start.
_MARKUP = re.compile(r"[\\*_~|`\[\]<]|:(?=//)|(?<=\w)\.(?=gg/|com/invite)|^[#>]|^-(?=[ #])")
_LIST_NUMBER = re.compile(r"^(\d+)\.(?= )")
_EVERYONE = re.compile("@(?=everyone|here)")


@memo
def escape(text: str) -> str:
    """One line that Discord shows as typed: no markdown, links or mentions."""
    line = _LIST_NUMBER.sub(r"\1\\.", _MARKUP.sub(r"\\\g<0>", one_line(as_shown(text))))
    line = _EVERYONE.sub("@\u200b", line)
    # A rule may join its own words with a space at either end.
    return " " * text.startswith(" ") + line + " " * (bool(line) and text.endswith(" "))


def render(arg: Arg, *, gm: bool = False) -> str:
    """Markdown, as a GM or a player may read it."""
    return marks.unmarked(render_marked(arg, gm=gm))


def render_marked(arg: Arg, *, gm: bool = False) -> str:
    """Markdown to keep, with each name marked as somebody's. See `marks`."""
    if isinstance(arg, Text):
        return arg.template.format(
            *[part if isinstance(part, int) else render_marked(part, gm=gm) for part in arg.args]
        )
    if isinstance(arg, str):
        return escape(arg)
    if isinstance(arg, Character):
        return f"**{_name(arg, gm)}**"
    if isinstance(arg, Joined):
        parts = arg.parts
        if isinstance(arg, PlainNames):
            parts = [Markdown(_name(p, gm)) if isinstance(p, Character) else p for p in parts]
        return arg.separator.join(filter(None, [render_marked(part, gm=gm) for part in parts]))
    if isinstance(arg, Secret):
        return render_marked(arg.for_gm if gm else arg.for_players, gm=gm)
    if isinstance(arg, Code):
        line = _EVERYONE.sub("@\u200b", one_line(as_shown(arg.text).replace("`", "'")))
        return f"`{line}`" if line else ""
    if isinstance(arg, Markdown):
        return arg.text
    if isinstance(arg, Erasable):
        return marks.marked(marks.unmarked(render_marked(arg.text, gm=gm)), arg.whose, arg.kind)
    if isinstance(arg, User):
        return placeholders.placeholder("user", arg.id)
    if isinstance(arg, Channel):
        return placeholders.placeholder("channel", arg.id)
    if isinstance(arg, Timestamp):
        return placeholders.placeholder(arg.style, arg.at)
    return f"{arg:g}" if isinstance(arg, float) else str(arg)


def _name(character: Character, gm: bool) -> str:
    if character.hidden and not gm:
        return UNSEEN
    # One that waits for approval has no id yet.
    return marks.marked(escape(character.name), character.id or character.owner)


def plain(markdown: str) -> str:
    """Rendered text without its markup, to quote in a refusal."""
    text = placeholders.as_plain_text(marks.unmarked(markdown))
    return re.sub(r"\\(.)|[*`~]", lambda match: match[1] or "", text)


def render_lines(lines: Iterable[Arg], *, gm: bool = False) -> str:
    """Lines that are wholly secret leave no gap."""
    return "\n".join(filter(None, (render(line, gm=gm) for line in lines)))
