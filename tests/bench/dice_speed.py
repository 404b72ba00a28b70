"""Time parsing, rolling and rendering beside the d20 package.

    python -m tests.bench.dice_speed [PYTHON_WITH_D20]

d20 needs an environment of its own, because its parser pin overwrites lark. Without one, this
installs it in a temporary folder. Each engine runs this same file in a fresh process.
"""

import json
import subprocess
import sys
import tempfile
import time
import venv
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
ROLLS = ("1d10+5", "3d6+2", "4d6kh3", "(1d8+4)*2", "8d6ro1+1d4[fire]")
TARGETS = {"repeated": 3.0, "new": 1.5}
BATCH = 400
BATCHES = 7
ROUNDS = 3


class Timing(NamedTuple):
    roll: str
    kind: str
    ours: float  # Microseconds of CPU a roll.
    d20: float

    @property
    def ratio(self):
        return self.d20 / self.ours

    @property
    def met(self):
        return self.ratio >= TARGETS[self.kind]


def measure(d20_python=None):
    """A Timing for each roll, repeated and new. Engines take turns, and each keeps its best."""
    if d20_python is None:
        with tempfile.TemporaryDirectory() as folder:
            return measure(_install_d20(folder))
    ours, theirs = [], []
    for _ in range(ROUNDS):
        ours.append(_run(sys.executable, "ours"))
        theirs.append(_run(d20_python, "d20"))
    return [
        Timing(roll, kind, *(min(run[kind][roll] for run in runs) for runs in (ours, theirs)))
        for kind in TARGETS
        for roll in ROLLS
    ]


def _install_d20(folder):
    venv.create(folder, with_pip=True)
    python = Path(folder, "Scripts" if sys.platform == "win32" else "bin", "python")
    subprocess.run([python, "-m", "pip", "install", "--quiet", "d20==1.1.2"], check=True)
    return python


def _run(python, engine):
    command = [Path(python).absolute(), "-m", "tests.bench.dice_speed", "--engine", engine]
    return json.loads(subprocess.check_output(command, cwd=ROOT))


def _engine(name):
    if name == "d20":
        import d20

        return lambda text: str(d20.roll(text))

    from rules.dice import roll
    from rules.dice.source import SystemSource

    source = SystemSource()

    def render(text):
        throw = roll(text, source).throws[0]
        return f"`{throw.working}` = **{throw.total}**"

    return render


def _best(render, batches):
    times = []
    for texts in batches:
        start = time.process_time()
        for text in texts:
            render(text)
        times.append((time.process_time() - start) / len(texts) * 1e6)
    return min(times)


def _time_engine(name):
    render = _engine(name)
    times = {"repeated": {}, "new": {}}
    for roll in ROLLS:
        times["repeated"][roll] = _best(render, [[roll] * BATCH * 4] * BATCHES)
    for roll in ROLLS:
        # A different number on the end keeps each text out of both engines' caches.
        unseen = [[f"{roll}+{n * BATCH + i}" for i in range(BATCH)] for n in range(BATCHES)]
        times["new"][roll] = _best(render, unseen)
    return times


def main(arguments):
    if arguments[:1] == ["--engine"]:
        print(json.dumps(_time_engine(arguments[1])))
        return
    print(f"{'Roll':18}{'Kind':10}{'Ours µs':>8}{'d20 µs':>8}{'Ratio':>7}  Target")
    for row in measure(*arguments):
        print(
            f"{row.roll:18}{row.kind:10}{row.ours:8.1f}{row.d20:8.1f}{row.ratio:7.1f}  "
            f"{TARGETS[row.kind]} {'met' if row.met else 'missed'}"
        )


if __name__ == "__main__":
    main(sys.argv[1:])
