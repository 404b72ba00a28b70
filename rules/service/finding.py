"""Which character a typed name, or no name, means for this caller."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.character.naming import CharacterNames, mentioned
from rules.core.combat import group_names
from rules.core.combat.turns import slots_up
from rules.core.game import AnySystem
from rules.core.map import distances
from rules.core.orders.targets import only_living
from rules.core.text.lists import split_list
from rules.core.text.names import fold
from rules.errors import Refusal
from rules.service.characters import met
from rules.service.context import Context
from rules.service.storage.documents import CHARACTER, PLAYER
from rules.systems import SYSTEMS

PARTY = "The party"


def named(characters: Sequence[Character]) -> CharacterNames:
    return CharacterNames(characters)


def own(context: Context) -> list[Character]:
    return [c for c in context.tx.all(CHARACTER, context.caller.user).values() if not c.npc]


def fighters(context: Context) -> list[Character]:
    """Those of this channel's fight whom the caller can see."""
    fight = context.fight
    everyone = [context.characters[who] for who in fight.combatants] if fight else []
    return everyone if context.is_gm else [c for c in everyone if not c.hidden]


def is_seen_fighting(context: Context, character: Character) -> bool:
    """Whether they are one of `fighters`."""
    fight, who = context.fight, character.id
    here = fight is not None and who in fight.combatants
    return here and (context.is_gm or not context.characters[who].hidden)


def visible(context: Context) -> list[Character]:
    """Whom the caller can name, with the fight's combatants first. By DM, only one's own.

    A hidden NPC whom a player has met is listed as if it were in no fight. Whatever would reach
    it must call `require_present`.
    """
    if context.caller.dm:
        return own(context)
    here = fighters(context)
    taken = {character.id for character in here}
    rest = [c for who, c in context.tx.all(CHARACTER).items() if c.owner and who not in taken]
    if context.is_gm:
        return here + rest
    known = met.known_ids(context) if any(character.npc for character in rest) else ()
    rest = [c for c in rest if not c.npc or c.id in known]
    return here + [replace(c, hidden=False) if c.hidden else c for c in rest]


def active(context: Context, system: AnySystem | None = None, user: int = 0) -> Character | None:
    """The caller's active character or, if that is gone, their newest."""
    key, user = (system or context.system).key, user or context.caller.user
    player = context.tx.get(PLAYER, user)
    chosen = context.characters.get(player.active.get(key, 0)) if player else None
    if chosen and chosen.owner == user and not chosen.npc:
        return chosen
    theirs = context.tx.all(CHARACTER, user).values()
    return next((c for c in reversed(theirs) if c.system == key and not c.npc), None)


def party(context: Context) -> list[Character]:
    owners = dict.fromkeys(c.owner for c in context.tx.all(CHARACTER).values() if not c.npc)
    return [character for owner in owners if (character := active(context, user=owner))]


def find(context: Context, typed: str) -> Character:
    """Any character that the caller can see. A part of a name means a combatant or one's own
    character before it means anybody else."""
    fighting = named(fighters(context))
    if exact := fighting.get(typed):
        return exact
    everyone = named(visible(context))
    if exact := everyone.get(typed):
        return exact
    if (user := mentioned(typed)) and len(fighting.matches(typed)) != 1:
        theirs = active(context, user=user)
        if theirs and any(theirs is character for _, character in everyone.matches(typed)):
            return theirs
    for nearer in (fighting, named(own(context))):
        if fold(typed) and nearer.matches(typed):
            return nearer.find(typed)
    if not everyone.matches(typed) and (away := named(met.known(context)).matches(typed)):
        raise not_here(away[0][1])
    return everyone.find(typed)


def not_here(npc: Character) -> Refusal:
    """For an NPC whom a player has met but cannot reach. It does not say why."""
    return Refusal(f"{npc.name} is not here just now.")


def require_present(context: Context, character: Character) -> None:
    if not context.is_gm and context.character(character.id).hidden:
        raise not_here(character)


def chosen(context: Context, typed: str | None) -> Character:
    """The character named, or else the caller's active one."""
    character = find(context, typed) if typed else active(context)
    if character is None:
        also = ", or name one with the character option" if context.is_gm else ""
        raise Refusal(
            f"You have no {context.system.title} character here. "
            f"Make one with /character create{also}."
        )
    return character


def controlled(context: Context, typed: str | None) -> Character:
    context.require_control(character := chosen(context, typed))
    return character


def acting(context: Context, typed: str | None) -> Character:
    """Who takes an Action. With no name: the caller's own who is up, then their own in the
    fight, and for a GM whoever is up."""
    fight = context.fight
    if typed or fight is None:
        return controlled(context, typed)
    up = [context.characters[slot.who] for slot in slots_up(context.scene())]
    for character in up:
        if context.owns(character) or (context.is_gm and character.npc):
            return character
    usual = active(context)
    if usual and usual.id in fight.combatants:
        return usual
    mine = [character for character in own(context) if character.id in fight.combatants]
    if mine or (up and context.is_gm):
        return (mine or up)[0]
    return controlled(context, None)


def groups(context: Context) -> dict[str, list[Character]]:
    """What can be named in place of one character: a numbered group, a side, or the party."""
    return group_names.groups(context.fight, fighters(context)) if context.fight else {}


def _names(context: Context) -> Iterator[str]:
    yield from (character.name for character in (*fighters(context), *visible(context)))
    yield from groups(context)


def _parts(context: Context, typed: str) -> list[str]:
    parts = split_list(typed, _names(context))
    return named(visible(context)).spelt_out(parts)


def several(
    context: Context, typed: str, *, bare_groups: bool = False, in_fight: bool = False
) -> list[Character]:
    """One name, or several with commas. `all Goblin` or `Goblins` means the group; plain
    `Goblin` does so only with `bare_groups`, where it cannot be a slip for one of them.
    With `in_fight`, `party` means the players' characters who are in this fight."""
    if exact := named(fighters(context)).get(typed) or named(visible(context)).get(typed):
        return [exact]
    parts = _parts(context, typed) or [typed]
    find_part = partial(_one_or_group, context, bare_groups=bare_groups, in_fight=in_fight)
    found = [c for part in parts for c in find_part(part)]
    return list({character.id: character for character in found}.values())


def _one_or_group(
    context: Context, typed: str, *, bare_groups: bool, in_fight: bool = False
) -> list[Character]:
    if exact := named(fighters(context)).get(typed) or named(visible(context)).get(typed):
        return [exact]
    key = fold(typed)
    if key in (fold(PARTY), "party"):
        fighting = [c for c in fighters(context) if not c.npc] if in_fight else []
        return fighting or whole_party(context)
    return group_named(context, typed, bare_groups=bare_groups) or [find(context, typed)]


def group_named(context: Context, typed: str, *, bare_groups: bool = False) -> list[Character]:
    """The fighters whom `Goblins` or `all Goblin` means, or none if it names no group."""
    return group_names.group_named(groups(context), typed, bare=bare_groups)


def targets_of(
    context: Context,
    actor: Character,
    typed: str,
    *,
    bare_groups: bool = False,
    dead: bool = False,
    fallen: bool = False,
) -> list[Character]:
    """As `several`, but `nearest` means the actor's nearest foe. Unless the `dead` may be meant,
    they do not make a name ambiguous, and the same goes for `fallen` NPCs."""
    fight = context.fight
    if fight and actor.id in fight.combatants and _is_no_name(context, typed, "nearest"):
        return [nearest_foe(context, actor)]
    if exact := named(fighters(context)).get(typed):
        return [exact]
    if (
        fight
        and not (dead or bare_groups)
        and (living := living_named(context, typed, fallen=fallen))
    ):
        return [living]
    return several(context, typed, bare_groups=bare_groups)


def living_named(context: Context, typed: str, *, fallen: bool = False) -> Character | None:
    """The one living fighter, of several whom a part of a name could mean."""
    names = named(fighters(context))
    if names.get(typed) or not fold(typed):
        return None
    living = only_living(context.scene(), names.matches(typed), fallen=fallen)
    if living and not (named(visible(context)).get(typed) or group_named(context, typed)):
        return living
    return None


def nearest_foe(context: Context, actor: Character) -> Character:
    if (foe := distances.nearest_foe(context.scene(), actor)) is None:
        raise distances.no_foe(context.scene(), actor, "name someone else")
    return foe


def _is_no_name(context: Context, typed: str, word: str) -> bool:
    return fold(typed) == word and named(fighters(context)).get(typed) is None


def square_named(context: Context, typed: str) -> str:
    """The text, if there is a map and it is a square and nobody's name."""
    mapped = context.fight and context.fight.map and distances.is_square(typed)
    return typed if mapped and _is_no_name(context, typed, fold(typed)) else ""


def singled_out(context: Context, typed: str) -> set[int]:
    """The characters that a typed list names one by one, and not as part of a group."""
    everyone = named(visible(context))
    parts = filter(fold, _parts(context, typed))
    return {
        found[0].id
        for part in parts
        if len(found := _one_or_group(context, part, bare_groups=True)) == 1
        and any(character.id == found[0].id for _, character in everyone.matches(part))
    }


def whole_party(context: Context) -> list[Character]:
    if not (members := party(context)):
        raise Refusal(
            f"Nobody has a character for {context.system.title} yet. Try /character create."
        )
    return members


def require_system(context: Context, character: Character) -> None:
    if character.system != context.system.key:
        raise Refusal(
            f"{character.name} is a character of {SYSTEMS[character.system].title}, and this "
            f"channel plays {context.system.title}."
        )
