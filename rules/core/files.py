"""YAML that people upload and download, within the limits on size, depth and aliases."""

from typing import Any

import yaml

from rules.errors import Refusal

LARGEST_FILE = 5_000_000
DEEPEST = 50
# Several times what any character needs. 5 MB could hold 25 times as many, and take a gigabyte.
MOST_VALUES = 100_000
_TOO_DEEP = f"A file can be nested at most {DEEPEST} levels deep."


def check_size(size: int) -> None:
    if size > LARGEST_FILE:
        raise Refusal(f"A file can be at most {LARGEST_FILE // 1_000_000} MB.")


def read_yaml(content: bytes) -> Any:
    """Every scalar is text, so that a character called No or 007 stays so."""
    check_size(len(content))
    try:
        _check_shape(content)
        return yaml.load(content, yaml.CBaseLoader)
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


def write_yaml(document: Any) -> bytes:
    return yaml.dump(
        document, Dumper=_Dumper, sort_keys=False, allow_unicode=True, encoding="utf-8", width=100
    )


class _Dumper(yaml.CSafeDumper):
    def ignore_aliases(self, data: Any) -> bool:
        return True


def _check_shape(content: bytes) -> None:
    """Walk the events, which takes no recursion and expands nothing."""
    # For each open mapping the keys seen, and how many nodes each open collection has had.
    keys: list[set[str] | None] = []
    counts: list[int] = []
    for number, event in enumerate(yaml.parse(content, yaml.CBaseLoader)):
        if number > MOST_VALUES:
            raise Refusal(f"A file can hold at most {MOST_VALUES:,} names and values.")
        if isinstance(event, yaml.CollectionEndEvent):
            del keys[-1], counts[-1]
        if not isinstance(event, yaml.NodeEvent):
            continue
        line = event.start_mark.line + 1 if event.start_mark else 0
        if isinstance(event, yaml.AliasEvent):
            raise Refusal(f"Line {line} uses a YAML alias (*name). Write the value out in full.")
        if keys:
            counts[-1] += 1
            if (seen := keys[-1]) is not None and counts[-1] % 2:
                if not isinstance(event, yaml.ScalarEvent):
                    raise Refusal(f"Line {line} has a list or mapping where a name should be.")
                if event.value in seen:
                    raise Refusal(f"Line {line} repeats “{event.value[:60]}”. Keep only one.")
                seen.add(event.value)
        if isinstance(event, yaml.CollectionStartEvent):
            keys.append(set() if isinstance(event, yaml.MappingStartEvent) else None)
            counts.append(0)
            if len(keys) > DEEPEST:
                raise Refusal(_TOO_DEEP)
