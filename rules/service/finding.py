"""Which character a typed name, or no name, means for this caller."""

from collections.abc import Iterator, Sequence

from rules.core.character import Character, told_apart
from rules.core.fight import NPCS, PLAYERS
from rules.core.lists import split_list
from rules.core.names import Names, fold
from rules.core.system import AnySystem
from rules.core.turns import slots_up
from rules.errors import Refusal
from rules.service.documents import CHARACTER, PLAYER
from rules.service.table import Table
from rules.systems import SYSTEMS

PARTY = "The party"


def named(characters: Sequence[Character]) -> Names[Character]:
    return Names("character", told_apart(characters))


def own(table: Table) -> list[Character]:
    return [c for c in table.tx.all(CHARACTER, table.caller.user).values() if not c.npc]


def fighters(table: Table) -> list[Character]:
    """Those of this channel's fight whom the caller can see."""
    fight = table.fight
    everyone = [table.characters[who] for who in fight.combatants] if fight else []
    return everyone if table.is_gm else [c for c in everyone if not c.hidden]


def visible(table: Table) -> list[Character]:
    """The fight's combatants first. By DM, only one's own."""
    if table.caller.dm:
        return own(table)
    here = fighters(table)
    taken = {character.id for character in here}
    return here + [
        character
        for who, character in table.tx.all(CHARACTER).items()
        if who not in taken and character.owner and (table.is_gm or not character.npc)
    ]


def active(table: Table, system: AnySystem | None = None, user: int = 0) -> Character | None:
    """The one that they chose or, if that is gone, their newest."""
    key, user = (system or table.system).key, user or table.caller.user
    player = table.tx.get(PLAYER, user)
    chosen = table.characters.get(player.active.get(key, 0)) if player else None
    if chosen and chosen.owner == user and not chosen.npc:
        return chosen
    theirs = table.tx.all(CHARACTER, user).values()
    return next((c for c in reversed(theirs) if c.system == key and not c.npc), None)


def party(table: Table) -> list[Character]:
    owners = dict.fromkeys(c.owner for c in table.tx.all(CHARACTER).values() if not c.npc)
    return [character for owner in owners if (character := active(table, user=owner))]


def find(table: Table, typed: str) -> Character:
    """Any character that the caller can see. A part of a name means a combatant or one's own
    character before it means anybody else."""
    fighting = named(fighters(table))
    if exact := fighting.get(typed):
        return exact
    everyone = named(visible(table))
    if exact := everyone.get(typed):
        return exact
    for nearer in (fighting, named(own(table))):
        if fold(typed) and nearer.matches(typed):
            return nearer.find(typed)
    return everyone.find(typed)


def chosen(table: Table, typed: str | None) -> Character:
    """The character named, or else the caller's active one."""
    character = find(table, typed) if typed else active(table)
    if character is None:
        also = ", or name one with the character option" if table.is_gm else ""
        raise Refusal(
            f"You have no {table.system.title} character here. "
            f"Make one with /character create{also}."
        )
    return character


def controlled(table: Table, typed: str | None) -> Character:
    table.require_control(character := chosen(table, typed))
    return character


def acting(table: Table, typed: str | None) -> Character:
    """Who takes an Action. With no name: the caller's own who is up, then their own in the
    fight, and for a GM whoever is up."""
    fight = table.fight
    if typed or fight is None:
        return controlled(table, typed)
    up = [table.characters[slot.who] for slot in slots_up(table.scene())]
    for character in up:
        if table.owns(character) or (table.is_gm and character.npc):
            return character
    usual = active(table)
    if usual and usual.id in fight.combatants:
        return usual
    mine = [character for character in own(table) if character.id in fight.combatants]
    if mine or (up and table.is_gm):
        return (mine or up)[0]
    return controlled(table, None)


def groups(table: Table) -> dict[str, list[Character]]:
    """What can be named in place of one character: a numbered group, a side, or the party."""
    found: dict[str, list[Character]] = {}
    if (fight := table.fight) is None:
        return found
    for character in fighters(table):
        combatant = fight.combatants[character.id]
        for name in filter(None, (combatant.group, combatant.side)):
            found.setdefault(name, []).append(character)
    return {n: them for n, them in found.items() if len(them) > 1 or n in (PLAYERS, NPCS)}


def _names(table: Table) -> Iterator[str]:
    yield from (character.name for character in (*fighters(table), *visible(table)))
    yield from groups(table)


def several(table: Table, typed: str, *, bare_groups: bool = False) -> list[Character]:
    """One name, or several with commas. `all Goblin` or `Goblins` means the group; plain
    `Goblin` does so only with `bare_groups`, where it cannot be a slip for one of them."""
    if exact := named(fighters(table)).get(typed) or named(visible(table)).get(typed):
        return [exact]
    if len(parts := split_list(typed, _names(table))) > 1:
        found = [c for part in parts for c in several(table, part, bare_groups=bare_groups)]
        return list({character.id: character for character in found}.values())
    key = fold(typed)
    if key in (fold(PARTY), "party"):
        return whole_party(table)
    for name, members in groups(table).items():
        group = fold(name)
        bare = bare_groups or name in (PLAYERS, NPCS)
        if key in (f"all {group}", f"all {group}s", f"{group}s") or (bare and key == group):
            return members
    return [find(table, typed)]


def singled_out(table: Table, typed: str) -> set[int]:
    """Those in a list for `several` who are there by their own name, and not in a group."""
    everyone = named(visible(table))
    parts = filter(fold, split_list(typed, _names(table)))
    return {
        found[0].id
        for part in parts
        if len(found := several(table, part, bare_groups=True)) == 1
        and any(character.id == found[0].id for _, character in everyone.matches(part))
    }


def whole_party(table: Table) -> list[Character]:
    if not (members := party(table)):
        raise Refusal(
            f"Nobody has a character for {table.system.title} yet. Try /character create."
        )
    return members


def require_system(table: Table, character: Character) -> None:
    if character.system != table.system.key:
        raise Refusal(
            f"{character.name} is a character of {SYSTEMS[character.system].title}, and this "
            f"channel plays {table.system.title}."
        )
