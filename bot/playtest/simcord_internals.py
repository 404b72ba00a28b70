"""Every use of a private part of simcord, and of discord.py's loops as simcord runs them.

`tests/bot/playtest/test_simcord_internals.py` fails if one of those parts changes.
"""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import BrokenExecutor
from functools import partial
from typing import Any

import discord
import simcord
from simcord._dpy_internals import _tasks_loop_self
from simcord._settlement import _run_due_virtual_callbacks
from simcord.backend.models import Interaction, Message
from simcord.http import router
from simcord.http.routes import application


def tune(env: simcord.Env) -> None:
    """Make simcord settle quickly, honour time limits, and ignore errors that the bot handles."""
    record, advance = env._record_error, env._advance_to

    def record_unhandled(error: BaseException) -> None:
        # The bot deals with these itself: a command's refusal, and a worker killed for being slow.
        if not isinstance(error, discord.app_commands.AppCommandError | BrokenExecutor):
            record(error)

    async def advance_promptly(target: float, deadline: float) -> None:
        if asyncio.current_task() is not env._real_advance_task:
            await advance(target, deadline)
            return
        # A timer has run out in real time. simcord would first wait for all work to finish,
        # including the very work that a time limit is there to stop.
        env._move_clock(target)
        _run_due_virtual_callbacks(env._settlement_state(), deadline)

    # simcord looks for finished work only every 50 ms, far longer than a command takes.
    settle = partial(env._settle_internal, idle=0.002)
    vars(env).update(
        _record_error=record_unhandled, _advance_to=advance_promptly, _settle_internal=settle
    )


def correct_routes() -> None:
    """Replace the routes on which simcord differs from Discord."""

    def application_info(request: router.RequestContext) -> Any:
        both_installs: dict[str, Any] = {"integration_types_config": {"0": {}, "1": {}}}
        return application.application_info(request) | both_installs

    def pin(request: router.RequestContext) -> None:
        # simcord asks for Manage Messages, which no longer allows pinning.
        channel, message = request.int_arg("channel_id"), request.int_arg("message_id")
        request.require_message(channel, message, "pin_messages")
        request.backend.set_pinned(channel, message, True)

    for method, path, handler in (
        ("GET", "oauth2/applications/@me", application_info),
        ("PUT", "channels/{channel_id}/messages/pins/{message_id}", pin),
    ):
        routes, template = router._ROUTES[method], path.split("/")
        routes[[known for known, _ in routes].index(template)] = template, handler


def on_interaction(env: simcord.Env, tell: Callable[[Interaction], None]) -> None:
    """Call `tell` with each interaction that is sent to the bot, even from the browser."""
    env._register_dispatch_observer(tell)


def is_busy(env: simcord.Env) -> bool:
    return env._operation_task is not None


async def close_bot(env: simcord.Env) -> None:
    """Close the bot before simcord cancels its tasks, so that it finishes them as it would live."""
    with env._bot_scope():
        await env.bot.close()


async def run_due_loops(env: simcord.Env) -> None:
    """After the clock has jumped, run each of the bot's overdue loops once.

    The public `advance_time` would run every tick that was missed: 2,880 for a day.
    """
    now = env.now()
    for task in list(env._work.tasks):
        loop = _tasks_loop_self(task)
        due = getattr(loop, "_next_iteration", None)
        if due is not None and due < now:
            loop._next_iteration = now
    await env._settle_internal()


def follow_new_messages(page: simcord.Preview, history: Callable[[str], Sequence[Message]]) -> None:
    """Scroll to each new message. `history` gives what a viewer can see, newest first."""
    publish = page._publish
    newest: dict[str, int] = {}

    def publish_at_newest(tab: Any, **options: Any) -> None:
        messages = history(tab.viewer.name)
        if messages and messages[0].id > newest.get(tab.id, 0):
            tab.target_id = newest[tab.id] = messages[0].id
            tab.window_end_id = None
        publish(tab, **options)

    vars(page)["_publish"] = publish_at_newest


def show_form(page: simcord.Preview, form: simcord.InteractionResult, interaction: int) -> None:
    """Open a form in the browser tab whose action is being carried out."""
    if tab := page._action_page:
        tab.modal, tab.modal_handle = form, f"m_{interaction}"


def replace_send(viewer: simcord.MemberActor, send: Callable[..., Awaitable[Any]]) -> None:
    """Have the page call `send` with whatever this viewer types into its chat box."""
    vars(viewer)["send"] = send
