"""The guided builder. A draft is stored after every tap, so it outlives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any
from zlib import crc32

import msgspec
from msgspec.structs import replace

from rules.core.scene import AnyScene
from rules.core.text.pages import BuilderStep, Control, Form, Pick, Press
from rules.core.text.render import Arg, Text, User
from rules.errors import Refusal
from rules.service.characters import managing
from rules.service.context import Context
from rules.service.journal.recording import announce, announce_lines
from rules.service.reports import Report
from rules.service.storage.documents import DRAFT, Draft, encode
from rules.service.storage.store import EVERYONE, GMS
from rules.systems import SYSTEMS


@dataclass(frozen=True, slots=True)
class Building:
    draft: int
    name: str
    step: BuilderStep
    # What the channel is told, such as a fresh start.
    report: Report | None = None
    # What only the builder is told, above the step.
    notice: Arg = ""


def begin(context: Context, typed: str, npc: bool) -> Building:
    """Take up the caller's draft for this system if they have one, so that nothing is rerolled."""
    if npc:
        context.require_gm("create an NPC")
    user, system = context.caller.user, context.system
    name = managing.free_name(context, typed)
    managing.require_room(context, user)
    for key, draft in context.tx.all(DRAFT, user).items():
        if draft.system == system.key:
            # Typing it without capitals is no wish to rename it.
            name = draft.name if name == draft.name.lower() else name
            context.tx.put(DRAFT, key, replace(draft, name=name, npc=npc))
            step = show(context, key)
            return Building(key, name, step.step, notice=_taken_up(draft, name, npc))
    scene = context.scene()
    state = msgspec.Raw(encode(system.builder.start(scene)))
    context.tx.put(DRAFT, key := context.tx.new_id(), Draft(user, system.key, name, npc, state))
    return show(context, key, _announce_events(context, key, scene))


def _taken_up(draft: Draft, name: str, npc: bool) -> Arg:
    if (draft.name, draft.npc) == (name, npc):
        return ""
    kind = "" if draft.npc == npc else ", an NPC" if npc else ", a player's character"
    return Text(
        "You were building **{}**. Those choices are kept, and now belong to **{}**{}. Use "
        "`/character create` with the old name to change it back, or press Start over.",
        draft.name,
        name,
        kind,
    )


def _open(context: Context, key: int) -> tuple[Draft, AnyScene, Any]:
    draft = context.tx.get(DRAFT, key)
    if draft is None or draft.owner != context.caller.user:
        raise Refusal("That character is no longer being built. Start with /character create.")
    system = SYSTEMS[draft.system]
    state = msgspec.json.decode(draft.state, type=system.builder.state_type)
    return draft, context.scene(system), state


def show(context: Context, key: int, report: Report | None = None) -> Building:
    draft, scene, state = _open(context, key)
    return Building(key, draft.name, scene.system.builder.step(scene, state), report)


def control_name(control: Control) -> str:
    """What a control goes by in a message. A selection's name is too long to go there whole."""
    if isinstance(control, Press) and control.selection:
        return f"{control.key} {crc32(control.selection.encode())}"
    return control.key


def control(context: Context, key: int, name: str) -> Control:
    found = next((c for c in show(context, key).step.controls if control_name(c) == name), None)
    if found is None or (isinstance(found, Press) and not found.enabled):
        raise Refusal("That is from an earlier step. /character create shows where you are now.")
    return found


def change(context: Context, key: int, name: str, values: Sequence[str]) -> Building:
    used = control(context, key, name)
    if isinstance(used, Pick):
        offered = {choice.key for choice in used.choices}
        if not 0 < len(values) <= used.most or not offered.issuperset(values):
            raise Refusal("That choice is no longer open. /character create shows where you are.")
    elif len(values) != (len(used.blanks) if isinstance(used, Form) else 0):
        raise Refusal("That form is out of date. Open it again.")
    draft, scene, state = _open(context, key)
    state = scene.system.builder.change(scene, state, used.key, values)
    context.tx.put(DRAFT, key, replace(draft, state=msgspec.Raw(encode(state))))
    return show(context, key, _announce_events(context, key, scene))


def _announce_events(context: Context, key: int, scene: AnyScene) -> Report | None:
    said = [line.text for line in scene.events.lines() if line.level == "headline"]
    if not said:
        return None
    draft = _open(context, key)[0]
    # The log is given no draft's name, since it has no character's id by which to be erased.
    first = Text("{} is building a character.", User(draft.owner))
    return announce_lines(context, GMS if draft.npc else EVERYONE, [first, *said])


def start_over(context: Context, key: int) -> Building:
    draft, scene, _ = _open(context, key)
    state = msgspec.Raw(encode(scene.system.builder.start(scene)))
    context.tx.put(DRAFT, key, replace(draft, state=state))
    audience = GMS if draft.npc else EVERYONE
    report = announce(context, audience, "{} started their character afresh.", User(draft.owner))
    return show(context, key, report)


def finish(context: Context, key: int) -> Report:
    draft, scene, state = _open(context, key)
    if draft.npc:
        context.require_gm("create an NPC")
    if not scene.system.builder.step(scene, state).ready:
        raise Refusal("That character is not ready yet. /character create shows what is left.")
    built = scene.system.builder.finish(scene, state)
    if managing.namesake(context, draft.name):
        raise Refusal(
            f"The name {draft.name} has been taken meanwhile. Use /character create with another: "
            "your choices are kept."
        )
    character = managing.add(context, built, draft.name, draft.owner, npc=draft.npc)
    context.tx.put(DRAFT, key, None, undoable=True)
    return managing.announce_new(context, character, " with the builder", rolled=True)
