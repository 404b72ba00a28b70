"""Templates are markdown and are not escaped, so no one's text may ever become one."""

import ast
from pathlib import Path

import rules

ROOT = Path(rules.__file__).parent.parent
# Which argument is the template.
FUNCTIONS = {"Text": 0, "Joined": 1, "joined": 1, "announce": 2}
METHODS = {"say": 0, "detail": 0, "tell": 0, "tell_gm": 0, "note": 1, "note_news": 1, "upkeep": 1}


def is_literal(node, allowed):
    match node:
        case ast.Constant():
            return isinstance(node.value, str)
        case ast.IfExp():
            return is_literal(node.body, allowed) and is_literal(node.orelse, allowed)
        case ast.BinOp(op=ast.Add()):
            return is_literal(node.left, allowed) and is_literal(node.right, allowed)
    return isinstance(node, ast.Name) and node.id in allowed


def literal_names(function):
    """Parameters declared `LiteralString`, and names that are only ever given literals."""
    declared = {
        argument.arg
        for argument in ast.walk(function.args)
        if isinstance(argument, ast.arg)
        and argument.annotation
        and ast.unparse(argument.annotation) == "LiteralString"
    }
    assigned = [
        node.targets[0]
        for node in ast.walk(function)
        if isinstance(node, ast.Assign) and is_literal(node.value, declared)
    ]
    names = [node for node in ast.walk(function) if isinstance(node, ast.Name)]
    spoiled = {n.id for n in names if isinstance(n.ctx, ast.Store) and n not in assigned}
    return (declared | {n.id for n in assigned if isinstance(n, ast.Name)}) - spoiled


def faults(source):
    tree = ast.parse(source)
    for call in ast.walk(tree):
        if not isinstance(call, ast.Call):
            continue
        method, name = getattr(call.func, "attr", None), getattr(call.func, "id", None)
        at = METHODS.get(method, FUNCTIONS.get(method or name))
        if (method or name) == "announce" and ast.unparse(call.args[0]) == "scene":
            # A system's own function of that name.
            continue
        if at is None or len(call.args) <= at or is_literal(call.args[at], ()):
            continue
        around = [
            node
            for node in ast.walk(tree)
            if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef)
            and node.lineno <= call.lineno <= node.end_lineno
        ]
        if not any(is_literal(call.args[at], literal_names(function)) for function in around):
            yield call.lineno


def test_the_check_sees_what_it_should():
    assert list(faults('def f(x):\n s.say(f"{x}")\n s.note(x, x)\n Text("a" + x)')) == [2, 3, 4]
    assert not list(faults('def f(x):\n t = "a" if x else "b"\n s.say(t, x)\n Text("{}", x)'))


def test_every_template_is_a_literal():
    found = [
        f"{path.relative_to(ROOT)}:{line}"
        for package in ("bot", "cogs", "rules")
        for path in (ROOT / package).rglob("*.py")
        for line in faults(path.read_text(encoding="utf-8"))
    ]
    assert not found
