"""Try each stated limit, at it and past it, under a cap on memory and CPU time.

    python -m tests.bench.limits

It exits 1 if something within a limit is refused, or something past one is not.
"""

import asyncio
import gzip
import resource
import sys
import tempfile
import time
from pathlib import Path

from bot.playtest.table import Table

MEMORY, CPU_SECONDS = 2 << 30, 120
SHEET = "format: 1\nsystem: gurps\nname: {}\nxp: 0\n"
FILES = {
    "padded.yaml": SHEET.format("Padded") + "# " + "x" * 4_999_000 + "\n",
    "crowded.yaml": SHEET.format("Crowded") + "skills: [" + "a," * 2_499_000 + "]\n",
    "large.yaml": SHEET.format("Large") + "# " + "x" * 5_000_000 + "\n",
    "deep.yaml": SHEET.format("Deep") + "skills: " + "[" * 2_000_000,
    "alias.yaml": SHEET.format("Alias") + "a: &a [x, x]\nb: [*a, *a]\n",
    "deep.gcs": "[" * 2_000_000,
}
ACCEPTED = "= **"
# What is tried, the line, and what its reply must hold.
TRIALS = [
    ("300 characters", "/roll d6 " + "x" * 297, ACCEPTED),
    ("301 characters", "/roll d6 " + "x" * 298, "300"),
    ("1,000 dice", "/roll 1000d100", ACCEPTED),
    ("1,001 dice", "/roll 1001d100", "1,000"),
    ("20 repeats", "/roll 20#50d100", ACCEPTED),
    ("21 repeats", "/roll 21#d6", "20"),
    ("20 brackets", "/roll " + "(" * 20 + "d6" + ")" * 20, ACCEPTED),
    ("21 brackets", "/roll " + "(" * 21 + "d6" + ")" * 21, "20"),
    ("a name of 60", "/character create template:Scout name:" + "n" * 60, "created"),
    ("a name of 61", "/character create template:Scout name:" + "n" * 61, "at most 60"),
    ("a file of 5 MB", "/character import file:padded.yaml", "created"),
    ("5 MB of list entries", "/character import file:crowded.yaml", "at most"),
    ("a file past 5 MB", "/character import file:large.yaml", "5 MB"),
    ("YAML past 50 levels", "/character import file:deep.yaml", "50 levels"),
    ("JSON past 50 levels", "/character import file:deep.gcs", "50 levels"),
    ("a YAML alias", "/character import file:alias.yaml", "alias"),
    ("a campaign past 200 MB", "/campaign import file:bomb.campaign", "campaign"),
    *((None, f"/character create template:Scout name:C{n}", "created") for n in range(47)),
    ("50 characters", "/character create template:Scout name:Last", "created"),
    ("51 characters", "/character create template:Scout name:Extra", "at most 50"),
    (None, "/init start", "starting"),
    ("100 combatants", "/init add template:Orc count:100", "Orc 100"),
    ("101 combatants", "/init add template:Orc", "at most 100"),
    ("odds of 100d100", "/odds 100d100", "Mean"),
    ("odds past 10 seconds", "/odds 300d6!k150", "10 seconds"),
]


async def run(folder):
    for name, text in FILES.items():
        (folder / name).write_text(text)
    with gzip.open(folder / "bomb.campaign", "wb") as bomb:
        bomb.writelines(b" " * 1_000_000 for _ in range(300))
    failed = False
    async with Table(folder / "limits.db", folder=folder) as table:
        for name, line, expected in TRIALS:
            began = time.perf_counter()
            result = await table.run(line)
            held = expected in result.output and not result.complaints()
            failed |= not held
            if name or not held:
                peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1000
                verdict = "" if held else f"FAILED: {result.output[:300]}"
                print(
                    f"{name or line:26}{time.perf_counter() - began:7.2f} s{peak:6} MB  {verdict}"
                )
    return failed


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(asyncio.run(run(Path(scratch))))
