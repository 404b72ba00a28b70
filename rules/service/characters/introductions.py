"""Introducing an NPC to the party, and the little that players can then read of them."""

from collections.abc import Sequence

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
from rules.service.sight import Sight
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


async def met_anywhere(
    contexts: Sequence[Context], sight: Sight, typed: str
) -> list[tuple[Context, Character]]:
    """For a DM, the NPCs of about this name who were met where the caller can view. Discord is
    asked about a channel only if such an NPC was met there."""
    found: dict[tuple[int, int], tuple[Context, Character]] = {}
    for context in contexts:
        server = context.caller.server
        for channel, there in context.tx.all(met.MET).items():
            npcs = [c for c in map(context.characters.get, there.npcs) if c and c.npc]
            like = [npc for npc in npcs if fold(typed) in fold(npc.name)]
            if like and await sight.confirm(server, channel):
                found |= {(server, npc.id): (context, as_met(npc)) for npc in like}
    return list(found.values())


def look_up(
    context: Context, typed: str, elsewhere: Sequence[Character]
) -> tuple[Character | None, list[Page]]:
    """The NPC and the rules' pages that `/lookup` means. A whole name beats a part of one, and
    part of an NPC's name beats part of an entry's only if it starts a word. By DM, the NPCs are
    those met `elsewhere`."""
    names = finding.named([*met.known(context), *{fold(c.name): c for c in elsewhere}.values()])
    npc = names.get(typed)
    starts = [name for name, _ in names.matches(typed) if f" {fold(typed)}" in f" {fold(name)}"]
    if not (starts and fold(typed)) or sheets.has_exact_entry(context, typed):
        return npc and as_met(npc), sheets.lookup(context, typed)
    return as_met(names.find(typed)), []
