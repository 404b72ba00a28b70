"""Plays every script in this folder, and every `play` block in the README and the docs.

After a line, `#= text` requires that text in its output, and `#! text` forbids it.
"""

import re
import shutil
from pathlib import Path

import pytest

HERE = Path(__file__).parent
ROOT = HERE.parent.parent


def scripts():
    for path in sorted(HERE.rglob("*.play")):
        yield pytest.param(path, 1, path.read_text("utf-8-sig"), id=str(path.relative_to(HERE)))
    for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]:
        text = path.read_text("utf-8")
        blocks = re.finditer(r"^ *```play *\n(.*?)^ *```", text, re.MULTILINE | re.DOTALL)
        for count, block in enumerate(blocks, 1):
            first = text.count("\n", 0, block.start(1)) + 1
            yield pytest.param(path, first, block[1], id=f"{path.name}-{count}")


@pytest.mark.parametrize(("path", "first", "script"), list(scripts()))
async def test_play(table, path, first, script):
    # A script may upload any file that lies beside it.
    for name in re.findall(r"file:([\w.-]+)", script):
        if (path.parent / name).is_file():
            shutil.copy(path.parent / name, table.folder.path)
    output = ""
    for number, line in enumerate(map(str.strip, script.splitlines()), first):
        if line.startswith("#="):
            assert line[2:].strip() in output, f"{path.name}:{number}: {line}\n{output}"
        elif line.startswith("#!"):
            assert line[2:].strip() not in output, f"{path.name}:{number}: {line}\n{output}"
        elif line and not line.startswith("#"):
            output = (await table.play(line)).output
