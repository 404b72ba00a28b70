"""/party: how everyone stands, what they own together, and the time."""

from rules.core.character.effects import describe_effect
from rules.core.character.model import Character
from rules.core.combat.turns import condition
from rules.core.game import AnySystem
from rules.core.gear.item_names import counted
from rules.core.gear.stash import contents, in_words, inventory_of
from rules.core.mechanics.calendar import time_words
from rules.core.scene import AnyScene
from rules.core.text.health import bar_words_and_waking
from rules.core.text.pages import Page, Section
from rules.core.text.render import Arg, Text, joined
from rules.service import finding
from rules.service.context import Context
from rules.service.party.clock import clock_of
from rules.service.party.stash import stash_of
from rules.service.storage.documents import CHARACTER, SERVER
from rules.systems import SYSTEMS

MOST_STASHED = 15


def pages(context: Context) -> list[Page]:
    """For this channel's game or, by DM, for each in which the caller has a character."""
    if not context.caller.dm:
        return [_page(context, context.system, "The party")]
    server = context.tx.get(SERVER, 0)
    title = f"The party on {server.name}" if server and server.name else "The party"
    played = dict.fromkeys(
        c.system for c in context.tx.all(CHARACTER, context.caller.user).values()
    )
    return [
        _page(context, SYSTEMS[key], title + f" ({SYSTEMS[key].title})" * (len(played) > 1))
        for key in played
    ]


def _page(context: Context, system: AnySystem, title: str) -> Page:
    scene = context.scene(system)
    owners = dict.fromkeys(c.owner for c in context.tx.all(CHARACTER).values() if not c.npc)
    members = [c for owner in owners if (c := finding.active(context, system, owner))]
    sections = [Section("", _member(scene, member)) for member in members]
    if not members:
        sections = [Section("", [Text("Nobody has a character yet. Try `/character create`.")])]
    inventory, stash = inventory_of(scene), stash_of(context, scene)
    held = contents(scene, stash).items()
    things = dict(sorted(held, key=lambda thing: inventory.is_everyday(scene.book, thing[0])))
    lines: list[Arg] = [
        in_words(scene, things, inventory.funds(stash), most=MOST_STASHED)
        or Text("Empty. Add to it with `/gear give to:stash`.")
    ]
    if len(things) > MOST_STASHED:
        lines.append(Text("On the server, `/gear list character:stash` shows it all."))
    now = time_words(clock_of(context, system).seconds, system.first_day)
    return Page(title, [now], [*sections, Section("Stash", lines)])


def _member(scene: AnyScene, member: Character) -> list[Arg]:
    system, inventory, state = scene.system, inventory_of(scene), condition(scene, member)
    effects = [describe_effect(member, each, system.round_seconds) for each in member.effects]
    return [
        Text("{} · {}", member, inventory.currency.show(inventory.funds(member))),
        bar_words_and_waking(state),
        "" if state.dead else joined(system.summary(scene, member).points),
        Text("Effects: {}", joined(effects, ", ")) if effects else "",
    ]


def stash_page(context: Context) -> Page:
    scene = context.scene()
    inventory, stash = inventory_of(scene), stash_of(context, scene)
    notes = {goods.name: goods.note for goods in inventory.goods(scene.book, stash)}
    things = [counted(name, n) + notes.get(name, "") for name, n in contents(scene, stash).items()]
    money = Text("**{}**", inventory.currency.show(inventory.funds(stash)))
    advice = Text("Take something with `/gear give character:stash`.") if things else ""
    return Page("The stash", [money, *things], [Section("", [advice])])
