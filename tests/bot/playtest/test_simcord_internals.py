"""The private parts of simcord that the local table relies on are still as it expects."""

import inspect
from functools import reduce
from importlib import import_module
from importlib.metadata import version

import discord
import pytest
import simcord
from discord.ext import tasks

CHANGED = f"simcord {version('simcord')} has changed. Mend bot/playtest/simcord_internals.py: "
# Each function, with the arguments that it is given.
CALLS = {
    "_dpy_internals:_tasks_loop_self": ["task"],
    "_settlement:_run_due_virtual_callbacks": ["state", "deadline"],
    "env:Env._record_error": ["self", "error"],
    "env:Env._advance_to": ["self", "target", "deadline"],
    "env:Env._move_clock": ["self", "target"],
    "env:Env._settlement_state": ["self"],
    "env:Env._settle_internal": ["self"],
    "env:Env._register_dispatch_observer": ["self", "observer"],
    "env:Env._bot_scope": ["self"],
    "preview:Preview._publish": ["self", "tab"],
}


@pytest.mark.parametrize("path", CALLS)
def test_a_function_still_takes_its_arguments(path):
    module, names = path.split(":")
    try:
        found = reduce(getattr, names.split("."), import_module(f"simcord.{module}"))
        inspect.signature(found).bind(*CALLS[path])
    except (ImportError, AttributeError, TypeError) as error:
        pytest.fail(f"{CHANGED}{path}: {error}")


async def test_the_state_is_still_there():
    env = simcord.Env(discord.Client(intents=discord.Intents.none()))
    for name in ("_operation_task", "_real_advance_task", "_work"):
        assert hasattr(env, name), f"{CHANGED}Env has no {name}"
    assert hasattr(env._work, "tasks"), f"{CHANGED}Env._work has no tasks"
    assert "idle" in inspect.signature(env._settle_internal).parameters, f"{CHANGED}no idle"


@pytest.mark.parametrize(
    ("owner", "names"),
    [
        (simcord.Env, ["self._record_error", "self._advance_to", "self._settle_internal"]),
        (tasks.Loop, ["self._next_iteration"]),
        (simcord.Preview, ["self._publish", "._action_page"]),
        (simcord.Preview, [".target_id", ".window_end_id", ".modal ", ".modal_handle", '"m_']),
    ],
)
def test_what_is_replaced_is_still_used(owner, names):
    """Setting a name that the library no longer reads would raise no error."""
    source = "".join(inspect.getsource(base) for base in owner.__mro__[:-1])
    assert not [name for name in names if name not in source], f"{CHANGED}{owner.__name__}"
