"""Whatever a reply or a page tells people to type exists, and reaches the rules."""

import ast
import inspect
import re
import textwrap
from functools import cache
from pathlib import Path
from typing import get_args

import msgspec
from discord import app_commands

from cogs.registry import COGS
from rules.core.requests import AnyRequest

ROOT = Path(__file__).resolve().parents[1]
COMMAND = re.compile(r"(?:^|(?<=[\s`(“\"]))/([a-z]{2,})\b(?![/.-]\w|/)((?: [a-z]+\b(?!:))?)")
OPTION = re.compile(r"(?<=[\s`])([a-z]+):(?=[^\s/*`])")
BUTTON = re.compile(r"\b[Pp]ress(?:es|ing)? (?:\*\*([^*]+)\*\*|(?=([A-Z].{0,40})))")
# The monitor's web paths, and the buttons of Discord's developer portal.
NOT_OURS = {"health", "healthz", "metrics", "Reset Token", "New Application"}


@cache
def commands():
    found = [command for cog in COGS for command in cog().walk_app_commands()]
    return {each.qualified_name: each for each in found if isinstance(each, app_commands.Command)}


@cache
def tree():
    return {name: {o.display_name for o in each.parameters} for name, each in commands().items()}


@cache
def modules():
    paths = [path for top in ("bot", "cogs", "rules") for path in (ROOT / top).rglob("*.py")]
    return {
        path: ast.parse(path.read_text(encoding="utf-8"))
        for path in paths
        if "playtest" not in path.parts
    }


def strings(node):
    if isinstance(node, ast.JoinedStr):
        yield "".join(
            getattr(p, "value", "") if type(p) is ast.Constant else "{}" for p in node.values
        )
        for part in node.values:
            if isinstance(part, ast.FormattedValue):
                yield from strings(part.value)
    elif isinstance(node, ast.Constant):
        yield from [node.value] if isinstance(node.value, str) else []
    elif not (isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)):  # A docstring.
        for child in ast.iter_child_nodes(node):
            yield from strings(child)


@cache
def source_strings():
    return [(path.name, text) for path, module in modules().items() for text in strings(module)]


@cache
def passages():
    """Each string of the source, line of game data, and paragraph, row or sample of the docs."""
    found = [*source_strings(), *((name, each.description) for name, each in commands().items())]
    for path in (ROOT / "rules").rglob("*.yaml"):
        lines = path.read_text(encoding="utf-8").splitlines()
        found += [(path.name, line) for line in lines if " /" in line or "ress " in line]
    for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        pieces = re.split(r"\n(?=[\n|/#-]|fill )", path.read_text(encoding="utf-8"))
        found += [(path.name, " ".join(piece.split())) for piece in pieces]
    return found


def faults_in(text):
    everything, named = tree(), list(COMMAND.finditer(text))
    for found, end in zip(named, [*(each.start() for each in named[1:]), None], strict=False):
        first, both = found[1], found[1] + found[2]
        family = [name for name in everything if name.split()[0] == first]
        if first in NOT_OURS:
            continue
        if not family:
            yield f"/{first}"
            continue
        # The command runs to the end of its code span or sentence.
        quoted = text[: found.start()].endswith("`")
        rest = re.split("`" if quoted else r"\. ", text[found.end() : end])[0]
        if both in everything:
            family = [both]
        elif found[2] and first not in everything:
            yield f"/{both}"
        options = set().union(*(everything[name] for name in family))
        yield from (f"/{both} {o}:" for o in OPTION.findall(rest) if o not in options)


def test_the_search_finds_what_is_not_there():
    text = "Use /gear polish, `/roll colour:red` or /dance. Then /gear buy item:Rope."
    assert list(faults_in(text)) == ["/gear polish", "/roll colour:", "/dance"]


def test_every_command_and_option_that_is_named_exists():
    assert [(where, fault) for where, text in passages() for fault in faults_in(text)] == []


def test_every_option_that_is_named_alone_exists():
    options = set().union(*tree().values())
    alone = re.compile(r"`([a-z]+):[^\s`/][^`]*`|(?:such as|with|[Aa]dd|[Gg]ive) ([a-z]+):[^\s/]")
    named = {(where, "".join(found)) for where, text in passages() for found in alone.findall(text)}
    assert {(where, name) for where, name in named if name not in options} == set()


def test_every_button_that_is_named_exists():
    labels = {text.rstrip("…") for _, text in source_strings() if len(text) <= 80} | NOT_OURS
    missing = [
        (where, found[1] or found[2])
        for where, text in passages()
        for found in BUTTON.finditer(text)
        if found[1] not in labels and (found[1] or not starts_with_one(found[2], labels))
    ]
    assert missing == []


def starts_with_one(text, labels):
    words = re.split(r"[.,:;`]", text)[0].split()
    return any(" ".join(words[:count]) in labels for count in range(1, len(words) + 1))


def test_every_field_of_every_request_is_set_by_a_command():
    given = {}
    for path, module in modules().items():
        for call in ast.walk(module) if {"cogs", "service"} & {*path.parts} else ():
            if isinstance(call, ast.Call):
                name = getattr(call.func, "attr", getattr(call.func, "id", ""))
                typed = (k.arg for k in call.keywords if not isinstance(k.value, ast.Constant))
                given.setdefault(name, set()).update(typed)
    missing = {
        (request.__name__, field.name)
        for request in get_args(AnyRequest)
        for field in msgspec.structs.fields(request)
        if field.name not in {"who", "targets", *given.get(request.__name__, ())}
    }
    # These have no option of their own: /map door, orders and a target that is a square set them.
    ordered = {("GiveOrders", field) for field in ("again", "next_targets")}
    # The Orders form sets these, for what it has no box for.
    ordered |= {("GiveOrders", "keeps_actions"), ("GiveOrders", "keeps_condition")}
    ordered |= {("Move", "waits"), ("Move", "to_see"), ("Next", "why")}
    # Only /privacy erase sets that a removed fighter is erased.
    assert missing == {("Move", "door"), ("Attack", "square"), ("Remove", "erased"), *ordered}


def test_every_option_is_read_by_its_command():
    unread = []
    for name, command in commands().items():
        code = ast.parse(textwrap.dedent(inspect.getsource(command.callback))).body[0].body
        read = {getattr(node, "id", "") for statement in code for node in ast.walk(statement)}
        unread += [(name, option.name) for option in command.parameters if option.name not in read]
    assert unread == []
