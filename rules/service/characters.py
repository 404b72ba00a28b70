"""Making, choosing, renaming, giving and deleting characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character import Character
from rules.core.names import clean_name, fold
from rules.core.roster import npc_from
from rules.core.text import Arg, Text
from rules.errors import Refusal
from rules.service import bases, finding
from rules.service.documents import CHARACTER, LEDGER, PLAYER, Player
from rules.service.recording import announce, announce_lines
from rules.service.reports import Report
from rules.service.store import EVERYONE, GMS
from rules.service.table import Table
from rules.systems import SYSTEMS

MOST_CHARACTERS = 50


def audience_for(character: Character) -> int:
    return GMS if character.npc else EVERYONE


def _namesakes(table: Table, name: str, owner: int) -> list[Character]:
    """NPCs count only for a GM's own character, so that no player learns their names."""
    key, npcs = fold(name), table.is_gm and owner in (0, table.caller.user)
    kept = (c for c in table.tx.all(CHARACTER).values() if c.owner and (npcs or not c.npc))
    return [character for character in kept if fold(character.name) == key]


def namesake(table: Table, name: str, *, owner: int = 0, npc: bool = False) -> Character | None:
    """Who already has a name that `owner` wants. Of two, it is the one of the same kind."""
    return min(_namesakes(table, name, owner), key=lambda c: c.npc != npc, default=None)


def free_name(table: Table, typed: str, keeping: int = 0, *, owner: int = 0) -> str:
    name = clean_name(typed)
    if any(other.id != keeping for other in _namesakes(table, name, owner)):
        raise Refusal(f"The name {name} is taken on this server. Choose another.")
    return name


def require_room(table: Table, owner: int) -> None:
    if len(table.tx.all(CHARACTER, owner)) >= MOST_CHARACTERS:
        raise Refusal(
            f"One person can keep at most {MOST_CHARACTERS} characters on a server. "
            "Export and delete one first."
        )


def add(table: Table, character: Character, name: str, owner: int, *, npc: bool) -> Character:
    require_room(table, owner)
    name = free_name(table, name, owner=owner)
    character = replace(character, id=table.tx.new_id(), name=name, owner=owner, npc=npc)
    table.tx.put(CHARACTER, character.id, character)
    _activate(table, character)
    return character


def _activate(table: Table, character: Character) -> None:
    if not character.npc:
        player = table.tx.get(PLAYER, character.owner) or Player(character.owner)
        chosen = player.active | {character.system: character.id}
        table.tx.put(PLAYER, character.owner, replace(player, active=chosen))


def create(table: Table, name: str, template: str, npc: bool) -> Report:
    if npc:
        table.require_gm("create an NPC")
    scene = table.scene()
    try:
        made = (
            npc_from(scene, template)
            if npc
            else table.system.from_template(scene, template, npc=False)
        )
    except Refusal:
        if npc or not table.is_gm:
            raise
        made, npc = npc_from(scene, template), True
    character = add(table, made, name, table.caller.user, npc=npc)
    source = Text(" from the {} template", made.name or template)
    return announce_new(table, character, source, rolled=bool(scene.tape.drawn))


def announce_new(
    table: Table, character: Character, how: Arg, notes: Sequence[str] = (), *, rolled: bool = False
) -> Report:
    if character.npc:
        lines: list[Arg] = [
            Text("Created the NPC {}{}.", character, how),
            Text("-# Bring them into a fight with `/init join`."),
        ]
    else:
        lines = [Text("<@{}> created {}{}.", character.owner, character, how)]
    lines += [Text("• {}", note) for note in notes]
    report = announce_lines(table, audience_for(character), lines, rolled=rolled)
    if not character.npc and character.system == table.system.key:
        report.text += f"\n-# Try `/sheet`, or `/check skill:{table.system.example_skill}`."
    return report


def use(table: Table, typed: str) -> Report:
    mine = finding.own(table)
    if not mine:
        raise Refusal("You have no character here yet. Make one with /character create.")
    character = finding.named(mine).find(typed)
    _activate(table, character)
    return announce(table, EVERYONE, "<@{}> now plays {}.", table.caller.user, character)


def rename(table: Table, typed: str | None, name: str) -> Report:
    character = finding.controlled(table, typed)
    renamed = replace(character, name=free_name(table, name, character.id))
    found = table.fight_of(character.id)
    others = [table.characters[who] for who in found[1].combatants] if found else []
    if not table.is_gm:
        others = [c for c in finding.fighters(table) if c in others]
    if any(fold(c.name) == fold(renamed.name) and c.id != character.id for c in others):
        raise Refusal(f"Someone in the same fight is called {renamed.name}. Choose another name.")
    table.tx.put(CHARACTER, character.id, renamed)
    return announce(table, audience_for(character), "{} is now called {}.", character, renamed)


def give(table: Table, typed: str | None, player: int) -> Report:
    character = finding.controlled(table, typed)
    if character.npc:
        raise Refusal(f"{character.name} is an NPC. Export it, and let the player import the file.")
    if character.owner == player:
        raise Refusal(f"{character.name} is already theirs.")
    require_room(table, player)
    # A gift must not push aside the character that they are playing.
    playing = finding.active(table, SYSTEMS[character.system], player)
    table.tx.put(CHARACTER, character.id, given := replace(character, owner=player))
    _activate(table, playing or given)
    return announce(table, EVERYONE, "{} now belongs to <@{}>.", character, player)


def require_peace(table: Table, character: Character) -> None:
    if table.fight_of(character.id):
        raise Refusal(f"{character.name} is in a fight. A GM can take them out with /init remove.")


def deletable(table: Table, typed: str) -> Character:
    require_peace(table, character := finding.controlled(table, typed))
    return character


def delete(table: Table, who: int) -> Report:
    table.require_control(character := table.character(who))
    require_peace(table, character)
    table.tx.put(CHARACTER, who, None)
    table.tx.put(LEDGER, who, None)
    bases.forget(table, who)
    return announce(
        table, audience_for(character), "{} was deleted. `/undo` brings them back.", character
    )
