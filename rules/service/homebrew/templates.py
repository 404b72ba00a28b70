"""Saving a character as one of the server's NPC templates, and removing one."""

from msgspec.structs import replace

from rules.core.prepared.capture import rested
from rules.core.text.names import clean_name
from rules.core.text.render import render
from rules.core.text.slips import slip_note
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.homebrew import books
from rules.service.homebrew.pack_changes import require_gm
from rules.service.journal.recording import announce
from rules.service.prepared import mentions
from rules.service.reports import Report
from rules.service.storage.documents import TEMPLATE
from rules.service.storage.store import GMS

MOST_TEMPLATES = 100


def save_template(context: Context, typed: str, name: str | None) -> Report:
    require_gm(context)
    finding.require_system(context, character := finding.find(context, typed))
    system, scene = context.system, context.scene()
    found = context.fight_of(character.id)
    name = clean_name(name or (found and found[1].combatants[character.id].group) or character.name)
    key = books.key_of(system, name)
    old = context.tx.get(TEMPLATE, key)
    if old is None and len(scene.saved) >= MOST_TEMPLATES:
        raise Refusal(f"A server can save {MOST_TEMPLATES} templates for a game. Remove one first.")
    # The scene is never saved, so the character themselves stays as they are.
    fresh = rested(scene, character).without_personal()
    defence = "best" if fresh.defence == "ask" else fresh.defence
    fresh = replace(fresh, id=0, name=name, owner=0, npc=True, hidden=False, defence=defence)
    if not character.npc:
        # A player's picture and words are theirs to erase, so no template takes them.
        fresh = replace(fresh, portrait=0, description="")
    context.tx.put(TEMPLATE, key, replace(fresh, xp=0))
    before = ", in place of the one before" if old else ""
    report = announce(
        context, GMS, "Saved {} as the NPC template **{}**{}.", character, name, before
    )
    report.aside += "\n-# Healed, with no effects. `/init add` and `/forecast` now offer it."
    if slip := slip_note(name, (saved.name for saved in scene.saved)):
        report.aside += f"\n{render(slip)}"
    if old and old.portrait and not fresh.portrait:
        report.aside += "\nThe one before had a portrait, and this has none. `/undo` takes it back."
    return report


def remove_template(context: Context, name: str) -> Report:
    require_gm(context)
    if context.tx.get(TEMPLATE, key := books.key_of(context.system, name)) is None:
        raise Refusal(f"There is no saved template called “{name}”.")
    context.tx.put(TEMPLATE, key, None)
    report = announce(context, GMS, "Removed the NPC template **{}**.", name)
    report.aside += mentions.of_template(context, name)
    report.aside += "\n-# NPCs made from it stay as they are. `/undo` brings it back."
    return report
