"""The worker's own side: run the one job on standard input, and write back what it yields."""

import os
import pickle
import signal
import struct
import sys
import threading
import time
import traceback

from rules.errors import Refusal

# Each frame starts with its length. An empty one is a heartbeat.
HEADER = struct.Struct("!I")
NICENESS = 5
HEARTBEAT_SECONDS = 0.25


class Failure(Exception):
    """A fault in a job, with its traceback."""


def serve() -> None:
    if sys.platform != "win32":
        os.nice(NICENESS)
    # Ctrl+C reaches the whole process group, and it is the bot that decides what stops.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    pipe, sys.stdout = sys.stdout.buffer, sys.stderr
    lock = threading.Lock()

    def send(frame: bytes) -> None:
        with lock:
            try:
                pipe.write(HEADER.pack(len(frame)) + frame)
                pipe.flush()
            except OSError:
                os._exit(1)

    def beat() -> None:
        """On every platform, a write fails once the bot has gone, however it went."""
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            send(b"")

    threading.Thread(target=beat, daemon=True).start()
    try:
        for result in pickle.load(sys.stdin.buffer)():
            send(pickle.dumps(result))
    except Refusal as refusal:
        send(pickle.dumps(refusal))
    except Exception:
        send(pickle.dumps(Failure(traceback.format_exc())))
    # Python cannot shut down while another thread is writing.
    lock.acquire()
