"""No module imports itself by way of others, even in a function or for type checking."""

import ast
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
PACKAGES = ("bot", "cogs", "rules")


def imported_by(source, modules):
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "imports are absolute"
            for alias in node.names:
                name = f"{node.module}.{alias.name}"
                yield name if name in modules else node.module


def circle_in(sources):
    graph = {name: set(imported_by(source, sources)) for name, source in sources.items()}
    try:
        TopologicalSorter(graph).prepare()
    except CycleError as error:
        return " imports ".join(reversed(error.args[1]))
    return None


@pytest.mark.parametrize("package", PACKAGES)
def test_no_import_circles(package):
    sources = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): (
            path.read_text(encoding="utf-8")
        )
        for path in (ROOT / package).rglob("*.py")
    }
    assert sources and circle_in(sources) is None


@pytest.mark.parametrize(
    "back", ["import p.a", "def f():\n from p import a", "if TYPE_CHECKING:\n from p.a import A"]
)
def test_a_hidden_circle_is_found(back):
    assert "p.b imports p.a" in circle_in({"p.a": "from p.b import B", "p.b": back})
