"""Introducing an NPC to the party, and the little that players can then read of them."""

from rules.core.character.model import Character
from rules.core.text.names import fold
from rules.core.text.pages import Page
from rules.core.text.render import Arg, Text
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import met, sheets
from rules.service.context import Context
from rules.service.journal.recording import announce, announce_lines
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE, GMS


def _npc(context: Context, typed: str) -> Character:
    """Of an NPC and a player's character with one name, the NPC is meant."""
    context.require_gm("introduce an NPC")
    npcs = finding.named([c for c in finding.visible(context) if c.npc])
    character = npcs.get(typed) or finding.find(context, typed)
    if not character.npc:
        raise Refusal(f"{character.name} is a player's character, so everyone knows them already.")
    if not character.owner:
        raise Refusal(
            f"{character.name} lasts only as long as this fight. Make an NPC who stays with "
            "/character create npc:True."
        )
    return character


def introduce(context: Context, typed: str) -> tuple[Report, Character]:
    npc = _npc(context, typed)
    if npc.hidden:
        raise Refusal(f"{npc.name} is hidden. Reveal them first, with /init set hidden:False.")
    met.meet(context, [npc.id])
    lines: list[Arg] = [Text("The party meets {}.", npc)]
    lines += [Text("> {}", npc.description)] if npc.description else []
    return announce_lines(context, EVERYONE, lines, story=True), npc


def take_back(context: Context, typed: str) -> Report:
    npc = _npc(context, typed)
    if not met.forget(context, npc.id):
        raise Refusal(f"The party has not met {npc.name}.")
    return announce(
        context, GMS, "Players can no longer name {}, until they next speak or roll in public.", npc
    )


def as_met(npc: Character) -> Character:
    """All that the party knows of an NPC. It does not say whether they are now hidden."""
    return Character(
        id=npc.id, name=npc.name, npc=True, description=npc.description, portrait=npc.portrait
    )


def profile(npc: Character) -> Page:
    note = Text("-# An NPC whom the party has met. Only a GM sees their figures.")
    return Page(npc.name, [npc.description, note])


def look_up(context: Context, typed: str) -> tuple[Character | None, list[Page]]:
    """The NPC and the rules' pages that `/lookup` means. A whole name beats a part of one, and
    part of an NPC's name beats part of an entry's only if it starts a word."""
    names = finding.named(met.known(context))
    npc = names.get(typed)
    starts = [name for name, _ in names.matches(typed) if f" {fold(typed)}" in f" {fold(name)}"]
    if not (starts and fold(typed)) or sheets.has_exact_entry(context, typed):
        return npc and as_met(npc), sheets.lookup(context, typed)
    return as_met(names.find(typed)), []
