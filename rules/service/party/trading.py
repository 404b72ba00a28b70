"""/gear for one character, for each of the party, for the stash, or for a fight's spoils."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import can_act
from rules.core.events.kinds import GmActed
from rules.core.gear import belongings, loot
from rules.core.gear.belongings import STASH
from rules.core.gear.item_names import ALL
from rules.core.gear.obtaining import CUSTOM
from rules.core.gear.shopping import with_price
from rules.core.gear.stash import contents, inventory_of
from rules.core.requests import Gear
from rules.core.scene import AnyScene
from rules.core.text.names import fold, listed, matching
from rules.core.text.pages import Page
from rules.core.text.render import Arg, Text, secret_if
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import announce_lines
from rules.service.party import stash
from rules.service.play import playing
from rules.service.reports import Report
from rules.service.storage.documents import FIGHT
from rules.service.storage.store import EVERYONE, GMS

THE_PARTY, THE_STASH, THE_SPOILS = "party", "stash", "spoils"
_STASH_VERBS = ("give", "buy", "sell", "add", "drop")
# These cost no Action, so a GM can use them on a party that is fighting.
_FREE_VERBS = ("buy", "sell", "add")


def holder_word(context: Context, typed: str | None) -> str:
    """THE_PARTY, THE_STASH or THE_SPOILS, unless a character has that very name."""
    word = fold(typed or "").removeprefix("the ")
    if word not in (THE_PARTY, THE_STASH, THE_SPOILS):
        return ""
    return "" if finding.named(finding.visible(context)).get(typed or "") else word


def gear(
    context: Context, request: Gear, character: str | None, target: str | None, price: str | None
) -> Report:
    if price:
        how = with_price(inventory_of(context.scene()), request.how, price.strip())
        request = replace(request, how=how)
    source = holder_word(context, character)
    to = holder_word(context, target) if request.verb == "give" else ""
    if not (source or to):
        return playing.act(context, request, character, target)
    engine.rule_for(context.system, request)
    if THE_SPOILS in (source, to):
        return _prepare_loot(context, request)
    if source == THE_STASH and request.verb not in _STASH_VERBS:
        raise Refusal(f"The stash can only {listed(_STASH_VERBS)}. Give it to someone first.")
    if source == to:
        raise Refusal(f"The {source} cannot give to itself.")
    with_stash = THE_STASH in (source, to)
    scene = stash.scene_with_stash(context) if with_stash else context.scene()
    actors = _holders(context, scene, source) or [finding.acting(context, character)]
    others = _holders(context, scene, to) or ([finding.find(context, target)] if target else [])
    _require_allowed(context, request, actors, others)
    pairs: list[tuple[int, tuple[int, ...]]] = [
        (a.id, (o.id,)) for a in actors for o in others if a.id != o.id
    ]
    if others and not pairs:
        raise Refusal("There is nobody else in the party.")
    if to == THE_PARTY and len(pairs) > 1:
        request = _shared_out(scene, request, actors[0], len(pairs))
    with scene.events.outcome() as outcome:
        for who, targets in pairs or [(actor.id, ()) for actor in actors]:
            one = replace(request, who=who, targets=targets)
            try:
                (_move if with_stash and targets else _play)(scene, one)
            except Refusal as refusal:
                if THE_PARTY not in (source, to):
                    raise
                member = scene[who if source == THE_PARTY else targets[0]]
                raise Refusal(
                    f"Nothing was done, since it fails for {member.name}. {refusal}"
                ) from None
    acted_for = [c for c in actors if c.id != STASH and not (c.npc or context.owns(c))]
    if acted_for:
        outcome.lead(GmActed(acted_for))
    # The party sees what it is given, and a player cannot give away what it owns unseen.
    npcs = [c for c in (*actors, *others) if c.npc]
    unseen = any(npc.hidden for npc in npcs) or (npcs and with_stash)
    return stash.conclude_trade(context, scene, one, GMS if context.is_gm and unseen else EVERYONE)


def _shared_out(scene: AnyScene, request: Gear, giver: Character, heads: int) -> Gear:
    """A gift of all of something, as the equal share that each gets. The rest is kept."""
    inventory = inventory_of(scene)
    wanted = belongings.read_wanted(scene, inventory, giver, request)
    if wanted.count != ALL:
        return request
    bundle = belongings.take(scene, inventory, giver, wanted)[1]
    if not (share := (bundle.money or bundle.goods[0].count) // heads):
        raise Refusal(f"{bundle.words(inventory)} will not go round {heads}.")
    if wanted.money:
        return replace(request, item=inventory.currency.show(share))
    name = belongings.owned_name(scene, inventory, giver, wanted.name)
    return replace(request, item=name, quantity=share)


def _holders(context: Context, scene: AnyScene, word: str) -> list[Character]:
    if word != THE_PARTY:
        return [scene[STASH]] if word else []
    if not (members := stash.living(scene, finding.whole_party(context))):
        raise Refusal("The whole party is dead. Name one character.")
    return members


def _require_allowed(
    context: Context, request: Gear, actors: Sequence[Character], others: Sequence[Character]
) -> None:
    people = [c for c in (*actors, *others) if c.id != STASH]
    for character in people:
        finding.require_system(context, character)
    if len(actors) > 1:
        context.require_gm("act for the whole party")
    elif actors[0].id != STASH:
        context.require_control(actors[0])
    for character in people:
        finding.require_present(context, character)
    if any(c.id == STASH for c in (*actors, *others)):
        stash.require_out_of_fights(context, people)
        if not context.is_gm:
            from_stash = actors[0].id == STASH
            stash.require_reach(context, _fetcher(context, others) if from_stash else actors[0])
    elif request.verb not in _FREE_VERBS:
        for character in people:
            if stash.is_fighting(context, character):
                raise Refusal(f"{character.name} is in a fight, so name one character at a time.")
    elif not context.is_gm and stash.is_fighting(context, actors[0]):
        raise Refusal("There is no time for that in a fight, unless the GM does it for you.")


def _fetcher(context: Context, takers: Sequence[Character]) -> Character:
    """Who goes to the stash for a player: a taker of their own who is up, or else their active
    character."""
    own = (c for c in takers if context.owns(c) and can_act(context.scene(), c))
    return next(own, None) or finding.acting(context, None)


def _play(scene: AnyScene, request: Gear) -> None:
    actor = scene[request.who]
    if not (scene.by_gm or stash.living(scene, [actor])):
        raise Refusal(f"{actor.name} is dead, and cannot act.")
    if question := engine.play(scene, Play(request, scene.by_gm), onward=False).question:
        names = [label for key, label in question.choices if key.isdecimal()]
        if not names:
            raise Refusal(f"{actor.name} has a choice to make, so name one character at a time.")
        raise Refusal(
            f"“{request.item}” is only part of a name in the book, such as {listed(names)}. "
            f"Give the whole name, or add how:{CUSTOM} for a plain item."
        )


def _move(scene: AnyScene, request: Gear) -> None:
    """A gift to or from the stash, which has no place on a map and takes no turn."""
    inventory, giver, taker = inventory_of(scene), scene[request.who], scene[request.targets[0]]
    wanted = belongings.read_wanted(scene, inventory, giver, request)
    emptied, bundle = belongings.take(scene, inventory, giver, wanted)
    scene.put(emptied)
    scene.put(belongings.put(scene, inventory, taker, bundle))
    if giver.id == STASH:
        scene.say("{} takes {} from the stash.", taker, bundle.words(inventory))
        return
    scene.say("{} puts {} in the stash.", giver, bundle.words(inventory))
    if effects := inventory.side_effects(scene.book, giver, emptied):
        scene.say("{}", secret_if(giver.npc, Text("{}: {}", giver, effects)))


def _prepare_loot(context: Context, request: Gear) -> Report:
    """Add to, or drop from, what this channel's fight holds for the winners."""
    if not context.is_gm or request.verb not in ("add", "drop"):
        raise Refusal("A fight's spoils go to the stash when it ends. Use character:stash.")
    scene = context.scene()
    fight = scene.current_fight
    if request.verb == "drop" and fold(request.item) in (ALL, "everything"):
        scene.fight = replace(fight, loot=())
    elif request.verb == "drop":
        kept = list(fight.loot)
        kept.remove(_prepared(fight.loot, request.item))
        scene.fight = replace(fight, loot=tuple(kept))
    elif fold(request.how) not in ("", CUSTOM):
        raise Refusal(
            "Nothing was added: spoils take a name, but no figures. Make the item with "
            "/homebrew item, then add it by name."
        )
    else:
        count = f"{request.quantity} x " if request.quantity else ""
        loot.add_loot(scene, [count + request.item + f" ({CUSTOM})" * bool(request.how)])
    context.tx.put(FIGHT, context.caller.channel, fight := scene.current_fight)
    return announce_lines(context, GMS, _loot_lines(scene))


def _loot_lines(scene: AnyScene) -> list[Arg]:
    entries = scene.current_fight.loot
    listing = Text("This fight's extra loot: {}.", "; ".join(entries) or "none")
    return list(filter(None, [listing, loot.plain_note(scene, entries)]))


def prepared_loot(context: Context) -> Page:
    context.require_gm("see a fight's extra loot")
    return Page("The spoils", _loot_lines(context.scene()))


def _prepared(entries: Sequence[str], typed: str) -> str:
    found = [e for e in entries if fold(e) == fold(typed)] or matching(typed, set(entries))
    if len(set(found)) != 1:
        raise Refusal(f"Name one entry of this fight's loot: {listed(entries) or 'it has none'}.")
    return found[0]


def suggest_holders(context: Context, typed: str, verb: str, *, taking: bool) -> list[str]:
    """What `character`, or with `taking` the `to` of a gift, can be besides a character."""
    if verb == "list":
        words = [THE_STASH] + [THE_SPOILS] * bool(context.is_gm and context.fight)
        return matching(typed, [f"The {word}" for word in words])
    words = [THE_PARTY] * (taking or context.is_gm) + [THE_STASH] * (verb in _STASH_VERBS)
    if context.is_gm and context.fight and verb in ("add", "drop"):
        words.append(THE_SPOILS)
    return matching(typed, [f"The {word}" for word in words])


def suggest_stashed(context: Context, typed: str) -> list[str]:
    scene = context.scene()
    held, inventory = stash.stash_of(context, scene), inventory_of(scene)
    money = [inventory.currency.name] if inventory.funds(held) else []
    return matching(typed, [*contents(scene, held), *money])
