"""Starting and ending a fight, and the buttons of its turns."""

import zlib
from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.fight import Fight, Play
from rules.core.combat.turns import can_act, condition, slot_for, slots_up, waiting_for
from rules.core.game import Topic, labelled
from rules.core.scene import AnyScene
from rules.core.text.names import Names, fold
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.journal.recording import announce, offer
from rules.service.play import playing, prompts
from rules.service.reports import Report
from rules.service.storage.documents import BOARD, FIGHT, OFFER, PLAYER, Board, Player, Spoils
from rules.service.storage.store import EVERYONE


def start(context: Context) -> Report:
    context.require_gm("start a fight")
    caller = context.caller
    if context.fight:
        raise Refusal("This channel already has a fight. See it with /init show, or /init end it.")
    context.tx.put(
        FIGHT, caller.channel, Fight(context.tx.new_id(), context.system.key, caller.user)
    )
    context.tx.put(BOARD, caller.channel, Board(caller.channel_name, caller.parent))
    if context.tx.get(PLAYER, caller.user) is None:
        # By DM, `/status` looks only on servers where somebody has a document.
        context.tx.put(PLAYER, caller.user, Player(caller.user))
    report = announce(context, EVERYONE, "A fight starts.")
    prompts.follow_fight(context, report, None)
    return report


def require_fight(context: Context, fight_id: int) -> None:
    if context.fight is None or context.fight.id != fight_id:
        raise Refusal("That fight is over. /init show brings up the current one, if there is one.")


def join(context: Context, names: str | None, fight_id: int = 0, hidden: bool = False) -> Report:
    if fight_id:
        require_fight(context, fight_id)
    fight = context.scene().current_fight
    found = finding.several(context, names) if names else [finding.controlled(context, None)]
    newcomers = [c for c in found if c.id not in fight.combatants] or found[:1]
    for character in newcomers:
        context.require_control(character)
    return playing.perform(context, r.Join(hidden=hidden), None, newcomers)


def fight_names(context: Context) -> Names[int]:
    """Each fight on the server, by its channel's name, or by its id if the caller cannot view it.

    A GM must be able to end one whose channel is gone, or it would hold its characters for ever.
    """
    places = {key: context.place_of(key).removeprefix("#") for key in context.tx.all(FIGHT)}
    counts = Counter(map(fold, places.values()))
    return Names(
        "channel with a fight",
        (
            (name if counts[fold(name)] == 1 and context.can_view(key) else f"{name} {key}", key)
            for key, name in places.items()
        ),
    )


def _fight_channel(context: Context, typed: str) -> int:
    """A channel's id or whole name will do even when it is archived or gone."""
    boards = context.tx.all(BOARD)
    exact = [
        key
        for key in context.tx.all(FIGHT)
        if typed == str(key) or (key in boards and fold(boards[key].name) == fold(typed))
    ]
    return exact[0] if len(exact) == 1 else fight_names(context).find(typed)


def begin(context: Context, fight_id: int) -> Report:
    require_fight(context, fight_id)
    return playing.perform(context, r.Begin(), None)


def end(context: Context, channel: str | None, stamp: int | None = None) -> Report:
    context.require_gm("end a fight")
    if stamp is not None:
        prompts.require_current(context, stamp)
    asked_in = context.caller.channel
    if channel:
        context = context.elsewhere(_fight_channel(context, channel))
    elif not context.fight and context.tx.all(FIGHT):
        raise Refusal("There is no fight here. To end one elsewhere, use /init end channel.")
    fought = tuple(fighter.id for fighter in context.scene().fighters() if not fighter.npc)
    key = offer(context, Spoils(context.caller.user, fought), undoable=True) if fought else 0
    report = playing.perform(context, r.End(), None)
    report.spoils = key
    report.channel = 0 if context.caller.channel == asked_in else context.caller.channel
    return report


def spoils(context: Context, key: int) -> Spoils:
    context.require_gm("award XP")
    found = context.tx.get(OFFER, key)
    if not isinstance(found, Spoils):
        raise Refusal("That award has been made. Use /xp award to give more.")
    return found


def award(context: Context, key: int, request: r.Award) -> Report:
    fought = [c for who in spoils(context, key).fought if (c := context.characters.get(who))]
    context.tx.put(OFFER, key, None, undoable=True)
    return playing.award(context, request, fought)


def pass_turn(context: Context, stamp: int | None, whole_round: bool = False) -> Report:
    """`/init next` and the board's Next: a GM moves play on, a player ends their own turn."""
    fight = (
        context.scene().current_fight if stamp is None else prompts.require_current(context, stamp)
    )
    request = r.Next(whole_round=whole_round)
    if context.is_gm:
        skipped = [context.character(slot.who) for slot in fight.slots[:1]]
        return playing.run(context, Play(request, by_gm=True), EVERYONE, skipped)
    if fight.paused and context.owns(context.character(fight.paused)):
        return playing.perform(context, r.Resume(), context.character(fight.paused))
    up = slots_up(context.scene()) + [slot for slot in fight.slots if slot.held]
    mine = [c for slot in up if context.owns(c := context.character(slot.who))]
    return playing.perform(context, request, mine[0] if mine else _up(context))


def _up(context: Context) -> Character:
    """The first of those who are up that the caller controls."""
    scene = context.scene()
    up = [context.characters[slot.who] for slot in slots_up(scene)]
    mine = [c for c in up if context.owns(c) or (context.is_gm and c.npc)] or (
        up if context.is_gm else []
    )
    if not mine:
        raise Refusal(f"It is not your turn. {waiting_for(scene)}")
    return mine[0]


def turn_button(context: Context, stamp: int, button: str) -> Report:
    fight = prompts.require_current(context, stamp)
    if button == "resume" and fight.paused:
        return playing.perform(context, r.Resume(), context.character(fight.paused))
    if button not in ("hold", "pass", "repeat"):
        raise Refusal("That button no longer works. /init show brings up the current ones.")
    fighter, scene = _up(context), context.scene()
    step: r.Step = r.Hold() if button == "hold" else r.Next()
    if button == "repeat":
        attack, slot = prompts.repeatable(scene, fighter), slot_for(scene, fighter)
        if attack is None or slot is None:
            raise Refusal(f"{fighter.name} has no attack to repeat. Press Attack instead.")
        step = context.system.tactic(scene, attack, slot)
    return playing.perform(context, step, fighter, [context.character(who) for who in step.targets])


@dataclass(frozen=True, slots=True)
class Pickable:
    """`code` stands for the value in a button's id, where the value itself may not fit."""

    code: str
    label: str
    value: str


@dataclass(frozen=True, slots=True)
class AttackMenu:
    fighter: Character
    targets: list[tuple[int, str]]
    weapons: list[Pickable]
    modes: list[Pickable]


def standing_foes(
    context: Context, scene: AnyScene, fighter: Character
) -> list[tuple[Character, str]]:
    foes = [c for c in scene.foes(fighter) if can_act(scene, c) and (context.is_gm or not c.hidden)]
    return [(foe, f"{foe.name} · {condition(scene, foe).words}") for foe in foes]


def attack_menu(context: Context, stamp: int, weapon: str = "") -> AttackMenu:
    prompts.require_current(context, stamp)
    fighter, scene = _up(context), context.scene()
    targets = [(foe.id, label) for foe, label in standing_foes(context, scene, fighter)]
    if not targets:
        raise Refusal("No foe is left standing. To attack anyone else, use /attack.")
    weapons = _pickable(scene, "weapon", fighter, {})
    modes = _pickable(scene, "mode", fighter, {"weapon": _value(weapons, weapon)})
    return AttackMenu(fighter, targets, weapons, modes)


def _pickable(
    scene: AnyScene, topic: Topic, fighter: Character, given: dict[str, str]
) -> list[Pickable]:
    found = scene.system.suggest(scene, topic, fighter, "", given)
    pairs = map(labelled, found)
    return [Pickable(f"{zlib.crc32(v.encode()):x}", label, v) for label, v in pairs][:25]


def _value(among: list[Pickable], code: str) -> str:
    found = next((item.value for item in among if item.code == code), "")
    if code and not found:
        raise Refusal("That choice is no longer open. Press Attack again.")
    return found


def attack_from_menu(context: Context, stamp: int, weapon: str, mode: str, target: int) -> Report:
    menu = attack_menu(context, stamp, weapon)
    if target not in dict(menu.targets):
        raise Refusal("That target is no longer standing. Press Attack again.")
    attack = r.Attack(weapon=_value(menu.weapons, weapon), mode=_value(menu.modes, mode))
    return playing.perform(context, attack, menu.fighter, [context.character(target)])


def give_orders(
    context: Context,
    request: r.GiveOrders,
    character: str | None,
    target: str | None,
    fight_id: int = 0,
) -> Report:
    if fight_id:
        require_fight(context, fight_id)
    fight = context.scene().current_fight
    if character:
        fighters = finding.several(context, character, bare_groups=True)
    else:
        fighters = commanded(context, fight)
    for fighter in fighters:
        context.require_control(fighter)
    if target and fold(target) != "any":
        foe = finding.named(finding.fighters(context)).find(target)
        request = replace(request, attack=replace(request.attack, targets=(foe.id,)))
    report = playing.perform(context, request, None, fighters)
    if not (report.text or report.prompt):
        # The board does not show orders.
        report.boards.clear()
    return report


def commanded(context: Context, fight: Fight) -> list[Character]:
    """Whom orders are for when nobody is named: one's own character, or a GM's NPCs."""
    everyone = finding.fighters(context)
    npcs = [fighter for fighter in everyone if fighter.npc and context.is_gm]
    usual = finding.active(context)
    mine = (
        [usual] if usual and usual.id in fight.combatants else list(filter(context.owns, everyone))
    )
    if not (npcs or mine):
        raise Refusal("You have nobody in this fight. Press Join on the board, or use /init join.")
    return npcs or mine


def move_board(context: Context, message: int) -> int:
    """Note where the board now is, and return where it was."""
    channel = context.caller.channel
    board, fight = context.tx.get(BOARD, channel), context.tx.get(FIGHT, channel)
    if board is None:
        return 0
    posted = replace(board, message=message, turns=0, posted_round=fight.round if fight else 0)
    context.tx.put(BOARD, channel, posted)
    return board.message
