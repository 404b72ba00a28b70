"""The worker process: its limits, and what it is not told."""

import asyncio
import os
import pickle
import subprocess
import sys
from functools import partial

import pytest

from rules.errors import Refusal
from rules.service.worker import jobs
from rules.service.worker.process import HEADER, Failure
from tests.rules.service.worker import sample_jobs


async def run(user, job, too_slow, progress=None):
    report = progress and (lambda results: progress(results[0]))
    (result,) = await jobs.run(user, [job], too_slow, report)
    return result


async def test_each_part_of_a_job_gives_its_last_result():
    results = await jobs.run(1, [partial(sample_jobs.count, most) for most in (0, 2, 5)], "")
    assert sorted(results) == [2, 5]


async def test_results_come_back_as_they_are_yielded():
    seen = []

    async def progress(result):
        seen.append(result)

    assert await run(1, partial(sample_jobs.count, 3), "", progress) == 3
    assert seen == [1, 2, 3]


async def test_it_runs_apart_at_low_priority_with_no_secrets(monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "hush")
    monkeypatch.setenv("ROUNDKEEPER_DATABASE", "postgresql://keeper:hush@db/games")
    pid, environment, niceness = await run(1, sample_jobs.surroundings, "")
    assert pid != os.getpid() and "hush" not in str(environment)
    if sys.platform != "win32":
        assert niceness > os.nice(0) or niceness == 19
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


async def test_a_slow_job_is_killed(monkeypatch):
    monkeypatch.setattr(jobs, "MOST_SECONDS", 0.05)
    with pytest.raises(Refusal, match=r"more than 0\.05 seconds to work out\. Try less\."):
        await run(1, sample_jobs.hang, "Try less.")


async def test_what_was_yielded_before_the_limit_is_kept(monkeypatch):
    loop, timers = asyncio.get_running_loop(), []
    call_later = loop.call_later
    monkeypatch.setattr(loop, "call_later", lambda s, f: timers.append(f) or call_later(s, f))

    async def run_out_of_time(result):
        timers[0]()

    assert await run(1, partial(sample_jobs.hang, "so far"), "", run_out_of_time) == "so far"


@pytest.mark.parametrize(
    ("job", "error", "words"),
    [
        (sample_jobs.refuse, Refusal, "Not that."),
        (sample_jobs.crash, Failure, "ZeroDivisionError"),
        (sample_jobs.vanish, Failure, "status 3"),
    ],
)
async def test_errors_reach_the_caller(job, error, words):
    with pytest.raises(error, match=words):
        await run(1, job, "")


async def test_only_so_many_run_at_once_and_one_for_each_person():
    started = asyncio.Queue()
    running = [
        asyncio.create_task(run(user, partial(sample_jobs.hang, user), "", started.put))
        for user in range(jobs.MOST_AT_ONCE)
    ]
    for _ in running:
        await started.get()
    assert jobs.hands_free() == 1
    with pytest.raises(Refusal, match="is busy"):
        await run(99, sample_jobs.hang, "")
    with pytest.raises(Refusal, match="Your last"):
        await run(0, sample_jobs.hang, "")
    for task in running:
        task.cancel()
    await asyncio.wait(running)
    assert await run(0, partial(sample_jobs.count, 1), "") == 1


def test_it_ends_when_nobody_is_listening():
    """A bot that is killed outright leaves just this behind: a closed pipe."""
    command = [sys.executable, "-c", jobs._START]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        process.stdin.write(pickle.dumps(sys.path) + pickle.dumps(sample_jobs.hang))
        process.stdin.close()
        assert process.stdout.read(HEADER.size) == HEADER.pack(0)
        process.stdout.close()
        assert process.wait(30) == 1


def test_the_bot_itself_imports_neither_heavy_library():
    code = "import sys, bot.client; sys.exit(bool({'matplotlib', 'icepool'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
