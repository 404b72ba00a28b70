"""Jobs for the worker's tests. A worker imports this file, so it must stay light."""

import os
import time

from rules.errors import Refusal


def surroundings():
    print("A stray print must not garble the results.")
    yield os.getpid(), dict(os.environ), os.nice(0) if hasattr(os, "nice") else None


def count(most):
    yield from range(1, most + 1)


def hang(*first):
    yield from first
    time.sleep(60)


def refuse():
    yield 1
    raise Refusal("Not that.")


def crash():
    yield 1 // 0


def vanish():
    yield os._exit(3)
