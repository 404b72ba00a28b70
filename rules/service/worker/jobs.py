"""Heavy work in a process of its own, so that it never holds up a command.

Each job gets a new process, which ends with it: an idle bot pays nothing for the libraries that
jobs import. The job goes in pickled, and what it yields comes back the same way.
"""

import asyncio
import os
import pickle
import subprocess
import sys
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from rules.errors import Refusal
from rules.service.worker.process import HEADER, Failure

T = TypeVar("T")
MOST_SECONDS = 10
MOST_AT_ONCE = 3
MOST_HANDS = 4

_START = (
    "import pickle, sys; sys.path[:] = pickle.load(sys.stdin.buffer); "
    "from rules.service.worker.process import serve; serve()"
)
# All that a worker learns of the environment, so neither the token nor the database's password.
_PASSED_ON = (
    *("PATH", "HOME", "LANG", "LC_ALL", "TMPDIR", "XDG_CACHE_HOME", "XDG_CONFIG_HOME"),
    *("LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "PYTHONHOME", "PYTHONPYCACHEPREFIX"),
    *("SYSTEMROOT", "WINDIR", "USERPROFILE", "LOCALAPPDATA", "TEMP", "TMP"),
)
if sys.platform == "win32":
    _FLAGS = subprocess.BELOW_NORMAL_PRIORITY_CLASS | subprocess.CREATE_NO_WINDOW
else:
    _FLAGS = 0

_served: set[int] = set()


def hands_free() -> int:
    """How many processes a job may be split among: a core each, if nothing else is running."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return 1 if _served else min(cores, MOST_HANDS)


async def run(
    user: int,
    parts: Sequence[Callable[[], Iterator[T]]],
    too_slow: str,
    progress: Callable[[list[T]], Awaitable[None]] | None = None,
) -> list[T]:
    """The last thing that each part yielded before it ended or its time ran out.

    If none yielded anything, the refusal says `too_slow`. The first part paces `progress`.
    """
    if user in _served:
        raise Refusal(
            "Your last odds, forecast or picture is still being worked out. Wait for it first."
        )
    if len(_served) >= MOST_AT_ONCE:
        raise Refusal(
            f"Roundkeeper works out at most {MOST_AT_ONCE} odds, forecasts and pictures at once, "
            f"and is busy. Try again in {MOST_SECONDS} seconds."
        )
    latest: dict[int, T] = {}

    async def receive(number: int, result: T) -> None:
        latest[number] = result
        if progress and not number:
            await progress(list(latest.values()))

    jobs = [pickle.dumps(part) for part in parts]
    _served.add(user)
    try:
        running = [_supervise(job, partial(receive, number)) for number, job in enumerate(jobs)]
        errors = await asyncio.gather(*running, return_exceptions=True)
    finally:
        _served.discard(user)
    for error in filter(None, errors):
        raise error
    if not latest:
        raise Refusal(f"That takes more than {MOST_SECONDS} seconds to work out. {too_slow}")
    return list(latest.values())


async def _supervise(job: bytes, receive: Callable[[Any], Awaitable[None]]) -> None:
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-P", "-c", _START),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={name: os.environ[name] for name in _PASSED_ON if name in os.environ},
        creationflags=_FLAGS,
    )
    assert process.stdin and process.stdout
    killed = False

    def kill() -> None:
        nonlocal killed
        killed = True
        with suppress(ProcessLookupError):
            process.kill()

    # A timer, so that the limit holds even while `receive` is waiting on Discord.
    timer = asyncio.get_running_loop().call_later(MOST_SECONDS, kill)
    try:
        process.stdin.write(pickle.dumps(sys.path) + job)
        process.stdin.close()
        while (frame := await _next_frame(process.stdout)) is not None:
            result = pickle.loads(frame)
            if isinstance(result, Refusal | Failure):
                raise result
            await receive(result)
        if await process.wait() and not killed:
            raise Failure(f"The worker ended with status {process.returncode}.")
    finally:
        timer.cancel()
        if process.returncode is None:
            kill()
            await process.communicate()


async def _next_frame(pipe: asyncio.StreamReader) -> bytes | None:
    with suppress(asyncio.IncompleteReadError):
        while True:
            (size,) = HEADER.unpack(await pipe.readexactly(HEADER.size))
            if size:
                return await pipe.readexactly(size)
    return None
