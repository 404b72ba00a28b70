"""The guided builder. A draft is stored after every tap, so it outlives a restart."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec.structs import replace

from rules.core.pages import BuilderStep, Control, Form, Pick, Press
from rules.core.scene import AnyScene
from rules.core.text import Arg, Text
from rules.errors import Refusal
from rules.service import characters
from rules.service.documents import DRAFT, Draft, encode
from rules.service.recording import announce, announce_lines
from rules.service.reports import Report
from rules.service.store import EVERYONE, GMS
from rules.service.table import Table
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


def begin(table: Table, typed: str, npc: bool) -> Building:
    """Take up the caller's draft for this system if they have one, so that nothing is rerolled."""
    if npc:
        table.require_gm("create an NPC")
    user, system = table.caller.user, table.system
    name = characters.free_name(table, typed)
    characters.require_room(table, user)
    for key, draft in table.tx.all(DRAFT, user).items():
        if draft.system == system.key:
            table.tx.put(DRAFT, key, replace(draft, name=name, npc=npc))
            step = show(table, key)
            return Building(key, name, step.step, notice=_taken_up(draft, name, npc))
    scene = table.scene()
    state = msgspec.Raw(encode(system.builder.start(scene)))
    table.tx.put(DRAFT, key := table.tx.new_id(), Draft(user, system.key, name, npc, state))
    return show(table, key, _told(table, key, scene))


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


def _open(table: Table, key: int) -> tuple[Draft, AnyScene, Any]:
    draft = table.tx.get(DRAFT, key)
    if draft is None or draft.owner != table.caller.user:
        raise Refusal("That character is no longer being built. Start with /character create.")
    system = SYSTEMS[draft.system]
    state = msgspec.json.decode(draft.state, type=system.builder.state_type)
    return draft, table.scene(system), state


def show(table: Table, key: int, report: Report | None = None) -> Building:
    draft, scene, state = _open(table, key)
    return Building(key, draft.name, scene.system.builder.step(scene, state), report)


def control(table: Table, key: int, name: str) -> Control:
    found = next((c for c in show(table, key).step.controls if c.key == name), None)
    if found is None or (isinstance(found, Press) and not found.enabled):
        raise Refusal("That is from an earlier step. /character create shows where you are now.")
    return found


def change(table: Table, key: int, name: str, values: Sequence[str]) -> Building:
    used = control(table, key, name)
    if isinstance(used, Pick):
        offered = {choice.key for choice in used.choices}
        if not 0 < len(values) <= used.most or not offered.issuperset(values):
            raise Refusal("That choice is no longer open. /character create shows where you are.")
    elif len(values) != (len(used.blanks) if isinstance(used, Form) else 0):
        raise Refusal("That form is out of date. Open it again.")
    draft, scene, state = _open(table, key)
    state = scene.system.builder.change(scene, state, name, values)
    table.tx.put(DRAFT, key, replace(draft, state=msgspec.Raw(encode(state))))
    return show(table, key, _told(table, key, scene))


def _told(table: Table, key: int, scene: AnyScene) -> Report | None:
    said = [text for text, level in scene.events if level == "headline"]
    if not said:
        return None
    draft = _open(table, key)[0]
    first = Text("<@{}> is building **{}**.", draft.owner, draft.name)
    return announce_lines(table, GMS if draft.npc else EVERYONE, [first, *said])


def start_over(table: Table, key: int) -> Building:
    draft, scene, _ = _open(table, key)
    state = msgspec.Raw(encode(scene.system.builder.start(scene)))
    table.tx.put(DRAFT, key, replace(draft, state=state))
    audience = GMS if draft.npc else EVERYONE
    report = announce(table, audience, "<@{}> started **{}** afresh.", draft.owner, draft.name)
    return show(table, key, report)


def finish(table: Table, key: int) -> Report:
    draft, scene, state = _open(table, key)
    if draft.npc:
        table.require_gm("create an NPC")
    if not scene.system.builder.step(scene, state).ready:
        raise Refusal("That character is not ready yet. /character create shows what is left.")
    built = scene.system.builder.finish(scene, state)
    if characters.namesake(table, draft.name):
        raise Refusal(
            f"The name {draft.name} has been taken meanwhile. Use /character create with another: "
            "your choices are kept."
        )
    character = characters.add(table, built, draft.name, draft.owner, npc=draft.npc)
    table.tx.put(DRAFT, key, None, undoable=True)
    return characters.announce_new(table, character, " with the builder", rolled=True)
