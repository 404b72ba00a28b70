"""What a fight leaves: into the stash if the party has plainly earned it, or else kept back
until a GM says so."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

import msgspec

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.turns import condition, is_down
from rules.core.events.kinds import Announced
from rules.core.gear.belongings import STASH, Bundle, take_all
from rules.core.gear.loot import with_loot
from rules.core.gear.stash import contents, deposit, in_words, inventory_of, note_on
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.tape import RollerDice
from rules.core.text.names import first_few, listed
from rules.core.text.render import Text, joined
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import offer
from rules.service.party import spoils, stash
from rules.service.party.spoils import MOST_NAMED
from rules.service.reports import Report
from rules.service.storage.documents import CHARACTER, OFFER, Spoils, Withheld, encode
from rules.systems import SYSTEMS

# The keys of the spoils on offer and of those kept back. Each is 0 if there are none.
Keys = tuple[int, int]
_MOST_BODIES_NAMED = 4


def after_fight(context: Context, scene: AnyScene, fight: Fight, *, unwatched: bool) -> Keys:
    party = [fighter for fighter in scene.last_fighters if not fighter.npc]
    fought = tuple(member.id for member in party or finding.party(context))
    if not (fought and scene.system.inventory):
        return 0, 0
    bodies = [fighter for fighter in scene.last_fighters if _is_lootable(scene, fighter)]
    loot = fight.loot if fight.round else ()
    if unwatched:
        unseen = "the players may not see this channel"
        return 0, _withhold(context, scene, fought, loot, bodies, unseen)
    if all(is_down(scene, member) for member in party):
        beaten = "the whole party is down" if party else "none of the party is in the fight"
        return 0, _withhold(context, scene, fought, loot, bodies, beaten)
    sides = {fight.combatants[member.id].side for member in party}
    foes = [c for c in scene.last_fighters if fight.combatants[c.id].side not in sides]
    standing = not all(is_down(scene, foe) for foe in foes)
    won = bool(foes) and not standing
    seen, hidden = [c for c in bodies if not c.hidden], [c for c in bodies if c.hidden]
    unearned = "a foe is still standing" if standing else "no foe is in the fight"
    why = [unearned] if loot and not won else []
    why += ["the players did not see who fell"] if hidden else []
    return (
        _gather(context, scene, fought, loot if won else (), seen),
        _withhold(context, scene, fought, () if won else loot, hidden, listed(why, "and")),
    )


def after_removal(context: Context, scene: AnyScene, removed: Sequence[int]) -> Keys:
    """An NPC made for the fight is gone once it is removed, and so would its things be."""
    gone = [npc for who in removed if not (npc := context.character(who)).owner]
    fought = [c for c in scene.fighters() if not c.npc] or finding.party(context)
    if not (fought and scene.system.inventory):
        return 0, 0
    bodies = [npc for npc in gone if _is_lootable(scene, npc)]
    ids = tuple(member.id for member in fought)
    return 0, _withhold(context, scene, ids, (), bodies, "you removed the fallen")


def kept_back(kept: Withheld) -> Text:
    """What these spoils are, in a few words for a GM."""
    names = [Text("**{}**", CHARACTER.decode(body).name) for body in kept.bodies]
    gear = Text("the gear of {}", joined(first_few(names, _MOST_BODIES_NAMED), ", "))
    return joined(["the prepared loot" * bool(kept.loot), gear if names else ""], ", and ")


def release(context: Context, key: int) -> Report:
    context.require_gm("hand out spoils")
    kept = context.tx.get(OFFER, key)
    if not isinstance(kept, Withheld):
        raise Refusal("Those spoils are no longer waiting. /party shows what is in the stash.")
    scene = context.scene(SYSTEMS[kept.system])
    bodies = [CHARACTER.decode(body) for body in kept.bodies]
    # An NPC that outlasts fights may have been looted, raised or deleted since.
    now = [context.characters.get(npc.id) if npc.owner else npc for npc in bodies]
    fallen = [npc for npc in now if npc and _is_lootable(scene, npc)]
    on_offer = _gather(context, scene, kept.fought, kept.loot, fallen)
    if not on_offer:
        raise Refusal("Nothing of it is left, or the stash has no room for it.")
    context.tx.put(OFFER, key, None, undoable=True)
    report = stash.conclude_trade(context, scene, Gear(verb="loot"))
    report.spoils, report.spoils_choices = on_offer, spoils.unclaimed(context, on_offer)
    return report


def _is_lootable(scene: AnyScene, fighter: Character) -> bool:
    """An NPC that outlasts the fight keeps its things for as long as it lives."""
    if not fighter.npc:
        return False
    fallen = condition(scene, fighter).dead if fighter.owner else is_down(scene, fighter)
    return fallen and take_all(scene, inventory_of(scene), fighter)[1] != Bundle()


def _withhold(
    context: Context,
    scene: AnyScene,
    fought: tuple[int, ...],
    loot: tuple[str, ...],
    bodies: Sequence[Character],
    why: str,
) -> int:
    if not (loot or bodies):
        return 0
    what = [f"the prepared loot ({listed(loot, 'and')})"] if loot else []
    what += [f"the gear of {listed((npc.name for npc in bodies), 'and')}"] if bodies else []
    scene.tell_gm("Kept back, since {}: {}.", why, ", and ".join(what))
    stored = tuple(msgspec.Raw(encode(npc)) for npc in bodies)
    kept = Withheld(
        context.caller.user, scene.system.key, fought, loot, stored, context.caller.channel
    )
    return offer(context, kept, undoable=True)


def _gather(
    context: Context,
    scene: AnyScene,
    fought: tuple[int, ...],
    loot: Sequence[str],
    fallen: Sequence[Character],
) -> int:
    """Put these in the stash. Returns the key of their offer, or 0 if there is nothing."""
    if not (loot or fallen):
        return 0
    inventory = inventory_of(scene)
    held = before = stash.stash_of(context, scene)
    # First, so that a horde's common gear cannot leave it no room.
    for entry in loot:
        try:
            held = with_loot(scene, held, entry, RollerDice(scene.tape, STASH, "loot"))
        except Refusal as refusal:
            scene.tell_gm("The prepared loot “{}” was left out. {}", entry, str(refusal))
    prepared = _gained(scene, before, held)
    no_room: list[str] = []
    for npc in fallen:
        emptied, bundle = take_all(scene, inventory, scene[npc.id] if npc.owner else npc)
        held, left = deposit(scene, held, bundle)
        no_room += left
        if npc.owner:
            scene.put(emptied)
    gained = _gained(scene, before, held)
    arms = [scene.book.catalogue(section) for section in scene.system.arms.sections]
    # Long lists are cut short, so what matters most comes first.
    names = sorted(gained, key=lambda n: (n not in prepared, not any(n in rows for rows in arms)))
    everyday = [n for n in names if n not in prepared and inventory.is_everyday(scene.book, n)]
    things = {name: gained[name] for name in names if name not in everyday}
    money, key = inventory.funds(held) - inventory.funds(before), 0
    if held != before:
        stash.store(context, scene, held)
    if things or money:
        listed = in_words(scene, things, money, MOST_NAMED, partial(note_on, scene, held))
        scene.record(Announced(Text("**Spoils**: {}.", listed)))
        scene.say("-# Whatever nobody claims stays in the stash, which `/party` shows.")
        on_offer = Spoils(
            context.caller.user, scene.system.key, fought, things, money, context.caller.channel
        )
        key = offer(context, on_offer, undoable=True)
    if everyday:
        scene.say("-# Everyday kit goes straight to the stash: `/gear list character:stash`.")
    if no_room:
        lost = in_words(scene, Counter(no_room), 0, most=MOST_NAMED)
        scene.say("The stash is full, so this is left behind: {}.", lost)
    return key


def _gained(scene: AnyScene, before: Character, after: Character) -> Counter[str]:
    return Counter(contents(scene, after)) - Counter(contents(scene, before))
