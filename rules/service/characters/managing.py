"""Making, choosing, renaming, giving and deleting characters."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.roster import npc_from
from rules.core.combat.turns import awaited
from rules.core.scene import AnyScene
from rules.core.text.names import clean_name, fold
from rules.core.text.render import UNSEEN, Arg, Text, User, secret_if
from rules.errors import Refusal
from rules.service import finding
from rules.service.characters import stamps
from rules.service.context import Context
from rules.service.journal.recording import announce, announce_lines
from rules.service.prepared import mentions
from rules.service.reports import Report
from rules.service.storage.documents import CHARACTER, LEDGER, PLAYER, Player
from rules.service.storage.store import EVERYONE, GMS
from rules.service.turns import prompts, timing
from rules.systems import SYSTEMS

MOST_CHARACTERS = 50


def audience_for(character: Character) -> int:
    return GMS if character.npc else EVERYONE


def _namesakes(context: Context, name: str, owner: int) -> list[Character]:
    """NPCs count only for a GM's own character, so that no player learns their names."""
    key, npcs = fold(name), context.is_gm and owner in (0, context.caller.user)
    kept = (c for c in context.tx.all(CHARACTER).values() if c.owner and (npcs or not c.npc))
    return [character for character in kept if fold(character.name) == key]


def namesake(context: Context, name: str, *, owner: int = 0, npc: bool = False) -> Character | None:
    """Who already has a name that `owner` wants. Of two, it is the one of the same kind."""
    return min(_namesakes(context, name, owner), key=lambda c: c.npc != npc, default=None)


def require_not_reserved(name: str) -> None:
    if fold(name) == fold(UNSEEN):
        raise Refusal(f"“{UNSEEN}” is what the bot calls a hidden NPC. Choose another name.")


def free_name(context: Context, typed: str, keeping: int = 0, *, owner: int = 0) -> str:
    name = clean_name(typed)
    require_not_reserved(name)
    if any(other.id != keeping for other in _namesakes(context, name, owner)):
        raise Refusal(f"The name {name} is taken on this server. Choose another.")
    return name


def require_room(context: Context, owner: int) -> None:
    if len(context.tx.all(CHARACTER, owner)) >= MOST_CHARACTERS:
        raise Refusal(
            f"One person can keep at most {MOST_CHARACTERS} characters on a server. "
            "Export and delete one first."
        )


def add(context: Context, character: Character, name: str, owner: int, *, npc: bool) -> Character:
    require_room(context, owner)
    name = free_name(context, name, owner=owner)
    character = replace(character, id=context.tx.new_id(), name=name, owner=owner, npc=npc)
    context.tx.put(CHARACTER, character.id, character)
    _activate(context, character)
    return character


def _activate(context: Context, character: Character) -> None:
    if not character.npc:
        player = context.tx.get(PLAYER, character.owner) or Player(character.owner)
        chosen = player.active | {character.system: character.id}
        context.tx.put(PLAYER, character.owner, replace(player, active=chosen))


def create(context: Context, name: str, template: str, npc: bool) -> Report:
    if npc:
        context.require_gm("create an NPC")
    scene = context.scene()
    npc = npc or (context.is_gm and _is_for_npcs(scene, template))
    try:
        made = (
            npc_from(scene, template)
            if npc
            else context.system.from_template(scene, template, npc=False)
        )
    except Refusal:
        if npc or not context.is_gm:
            raise
        made, npc = npc_from(scene, template), True
    character = add(context, made, name, context.caller.user, npc=npc)
    source = Text(" from the {} template", made.name or template)
    return announce_new(context, character, source, rolled=bool(scene.tape.drawn))


def _is_for_npcs(scene: AnyScene, template: str) -> bool:
    """Whether it is the whole name of a template that players cannot have, and of no other."""
    book, system = scene.book, scene.system
    found = any(book.catalogue(section).get(template) for section in system.gm_sections)
    found = found or any(fold(saved.name) == fold(template) for saved in scene.saved)
    return found and fold(template) not in map(fold, system.templates(scene, template, npc=False))


def announce_new(
    context: Context,
    character: Character,
    how: Arg,
    notes: Sequence[str] = (),
    *,
    rolled: bool = False,
) -> Report:
    if character.npc:
        lines: list[Arg] = [
            Text("Created the NPC {}{}.", character, how),
            Text("-# Bring them into a fight by naming them in `/init join`."),
        ]
    else:
        lines = [Text("{} created {}{}.", User(character.owner), character, how)]
    lines += [Text("• {}", note) for note in notes]
    report = announce_lines(context, audience_for(character), lines, rolled=rolled)
    theirs = context.tx.all(CHARACTER, character.owner).values()
    if not character.npc and sum(c.system == character.system and not c.npc for c in theirs) > 1:
        report.text += "\n-# This is now their active character. `/character use` switches back."
    elif not character.npc and character.system == context.system.key:
        report.text += f"\n-# Try `/sheet`, or `/check skill:{context.system.example_skill}`."
    return report


def use(context: Context, typed: str) -> Report:
    mine = finding.own(context)
    if not mine:
        raise Refusal("You have no character here yet. Make one with /character create.")
    character = finding.named(mine).find(typed)
    _activate(context, character)
    return announce(context, EVERYONE, "{} now plays {}.", User(context.caller.user), character)


def rename(context: Context, typed: str | None, name: str) -> Report:
    character = finding.controlled(context, typed)
    renamed = replace(character, name=free_name(context, name, character.id))
    found = context.fight_of(character.id)
    others = [context.characters[who] for who in found[1].combatants] if found else []
    if not context.is_gm:
        others = [c for c in finding.fighters(context) if c in others]
    if any(fold(c.name) == fold(renamed.name) and c.id != character.id for c in others):
        raise Refusal(f"Someone in the same fight is called {renamed.name}. Choose another name.")
    context.tx.put(CHARACTER, character.id, renamed)
    note = mentions.follow_rename(context, character, renamed.name)
    report = announce(
        context, audience_for(character), "{} is now called {}.", character, renamed, story=True
    )
    report.aside += note
    return report


def give(context: Context, typed: str | None, player: int) -> Report:
    character = finding.controlled(context, typed)
    if character.npc:
        raise Refusal(
            f"{character.name} is an NPC. Export it, delete the file's “npc” line, and let the "
            "player import it. One whose file has a “template” line can only be an NPC."
        )
    if character.owner == player:
        raise Refusal(f"{character.name} is already theirs.")
    require_room(context, player)
    # A gift must not push aside the character that they are playing.
    playing = finding.active(context, SYSTEMS[character.system], player)
    context.tx.put(CHARACTER, character.id, given := replace(character, owner=player))
    _activate(context, playing or given)
    report = announce(context, EVERYONE, "{} now belongs to {}.", character, User(player))
    scene = context.scene()
    if scene.fight and character.id in [fighter.id for fighter in awaited(scene)]:
        report.prompt = prompts.prompt_for(scene, timing.board_of(context))
    return report


def require_peace(context: Context, character: Character) -> None:
    if context.fight_of(character.id):
        raise Refusal(f"{character.name} is in a fight. A GM can take them out with /init remove.")


def deletable(context: Context, typed: str) -> Character:
    require_peace(context, character := finding.controlled(context, typed))
    return character


def delete(context: Context, who: int) -> Report:
    context.require_control(character := context.character(who))
    require_peace(context, character)
    scene = context.scene(SYSTEMS[character.system])
    scene.changed[who] = None
    scene.system.end_holds(scene)
    for key, changed in scene.changed.items():
        context.tx.put(CHARACTER, key, changed)
    context.tx.put(LEDGER, who, None)
    stamps.forget(context, who)
    deleted: Arg = Text("{} was deleted. `/undo` brings them back.", character)
    audience = audience_for(character)
    if any(victim and not victim.npc for victim in scene.changed.values()):
        # Players are told that they are let go, but not of an NPC's deletion.
        audience, deleted = EVERYONE, secret_if(character.npc, deleted)
    ended = [line.text for line in scene.events.lines()]
    report = announce_lines(context, audience, [deleted, *ended])
    report.aside += mentions.of_npc(context, character)
    return report
