"""YAML that people upload and download, within the limits on size, length, depth and aliases."""

import io
import re
from typing import Any

import yaml

from rules.core.text.names import listed
from rules.errors import Refusal

LARGEST_FILE = 5_000_000
DEEPEST = 50
# Several times what any character needs. 5 MB could hold 25 times as many, and take a gigabyte.
MOST_VALUES = 100_000
MOST_KEYS = 2000
LONGEST_KEY, LONGEST_TEXT = 200, 4000
_TOO_DEEP = f"A file can be nested at most {DEEPEST} levels deep."
# Nobody starts a comment as in `#3`, `# 3` or `#north`.
_NUMBER_SIGN = re.compile(r"[ \t]+#(?:[^\s#]| [0-9]+(?:\s|$))")


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file can be at most {LARGEST_FILE // 1_000_000} MB.")


def read_yaml(content: bytes) -> Any:
    """Every scalar is text, so that a character called No or 007 stays so."""
    check_size(len(content))
    try:
        return _build(content)
    except yaml.MarkedYAMLError as error:
        # The scanner reads ahead, so it can reach its own limit before ours is checked.
        if "nesting depth" in (error.problem or ""):
            raise Refusal(_TOO_DEEP) from None
        line = f" at line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise Refusal(
            f"The file is not valid YAML{line}: {error.problem}. Use ordinary spaces, not tabs "
            "or non-breaking ones, and put quotes around text that holds a colon."
        ) from None
    except yaml.YAMLError:
        raise Refusal("The file is not plain text. Save it as UTF-8 and try again.") from None
    except (ValueError, KeyError, AttributeError):
        # PyYAML does not wrap every failure in an error of its own.
        raise Refusal("A value in the file cannot be read. Put quotes around it.") from None


def comment_notes(content: bytes) -> list[str]:
    """For a file that has been read, a warning if any text in it seems to be cut off by a comment.
    It quotes nothing, since the text may be private."""
    if b" #" not in content:
        return []
    lines = content.decode("utf-8-sig", "replace").splitlines()
    ends = (
        event.end_mark
        for event in yaml.parse(_Trickle(content), yaml.CBaseLoader)
        if isinstance(event, yaml.ScalarEvent) and event.value and not event.style
    )
    cut = [
        str(end.line + 1)
        for end in ends
        if end and end.line < len(lines) and _NUMBER_SIGN.match(lines[end.line], end.column)
    ]
    which = f"Lines {listed(cut, 'and')} are" if len(cut) > 1 else f"Line {listed(cut)} is"
    advice = "cut short, since a space and # start a comment. Put quotes around text that has them."
    return [f"{which} {advice}"] if cut else []


def write_yaml(document: Any) -> bytes:
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, encoding="utf-8", width=100
    )


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


class _Trickle(io.BytesIO):
    def read(self, size: int | None = -1, /) -> bytes:
        """The parser holds every thread still until it next calls Python, as it does here."""
        return super().read(size)


def _build(content: bytes) -> Any:
    """From the parser's events, which takes no recursion, expands nothing, and checks each text
    before anything else sees it."""
    documents: list[Any] = []
    opened: list[list[Any] | dict[str, Any]] = [documents]
    key: str | None = None
    for number, event in enumerate(yaml.parse(_Trickle(content), yaml.CBaseLoader)):
        if number > MOST_VALUES:
            raise Refusal(f"A file can hold at most {MOST_VALUES:,} names and values.")
        if isinstance(event, yaml.CollectionEndEvent):
            opened.pop()
        if not isinstance(event, yaml.NodeEvent):
            continue
        line = event.start_mark.line + 1 if event.start_mark else 0
        value, parent = _value(event, line), opened[-1]
        if parent is documents and documents:
            raise Refusal(f"Line {line} is in a second YAML document. Remove the --- before it.")
        if isinstance(parent, list):
            parent.append(value)
        elif key is None:
            key = _key(value, parent, line)
        else:
            parent[key], key = value, None
        if not isinstance(value, str):
            if len(opened) > DEEPEST:
                raise Refusal(_TOO_DEEP)
            opened.append(value)
    return documents[0] if documents else None


def _value(event: yaml.NodeEvent, line: int) -> Any:
    if isinstance(event, yaml.AliasEvent):
        raise Refusal(f"Line {line} uses a YAML alias (*name). Write the value out in full.")
    if not isinstance(event, yaml.ScalarEvent):
        return {} if isinstance(event, yaml.MappingStartEvent) else []
    if len(event.value) > LONGEST_TEXT:
        raise Refusal(f"The text at line {line} is over {LONGEST_TEXT:,} characters. Shorten it.")
    return event.value


def _key(value: Any, mapping: dict[str, Any], line: int) -> str:
    if not isinstance(value, str):
        raise Refusal(f"Line {line} has a list or mapping where a name should be.")
    if len(value) > LONGEST_KEY:
        raise Refusal(f"The name at line {line} is over {LONGEST_KEY} characters. Shorten it.")
    if len(mapping) >= MOST_KEYS:
        raise Refusal(f"Line {line} is in too long a section. One can have at most {MOST_KEYS:,}.")
    if value in mapping:
        raise Refusal(f"Line {line} repeats “{value[:60]}”. Keep only one.")
    return value
