"""Starting and ending a fight, and the buttons of its turns."""

import zlib
from collections import Counter
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character import Character
from rules.core.fight import Fight, Play
from rules.core.names import Names, fold
from rules.core.scene import AnyScene
from rules.core.system import Topic, labelled
from rules.core.turns import can_act, condition, slot_for, slots_up, waiting_for
from rules.errors import Refusal
from rules.service import finding, playing, prompts
from rules.service.documents import BOARD, FIGHT, OFFER, PLAYER, Board, Player, Spoils
from rules.service.recording import announce, offer
from rules.service.reports import Report
from rules.service.store import EVERYONE
from rules.service.table import Table


def start(table: Table) -> Report:
    table.require_gm("start a fight")
    caller = table.caller
    if table.fight:
        raise Refusal("This channel already has a fight. See it with /init show, or /init end it.")
    table.tx.put(FIGHT, caller.channel, Fight(table.tx.new_id(), table.system.key, caller.user))
    table.tx.put(BOARD, caller.channel, Board(caller.channel_name, caller.parent))
    if table.tx.get(PLAYER, caller.user) is None:
        # By DM, `/status` looks only on servers where somebody has a document.
        table.tx.put(PLAYER, caller.user, Player(caller.user))
    report = announce(table, EVERYONE, "A fight starts.")
    prompts.follow_fight(table, report, None)
    return report


def require_fight(table: Table, fight_id: int) -> None:
    if table.fight is None or table.fight.id != fight_id:
        raise Refusal("That fight is over. /init show brings up the current one, if there is one.")


def join(table: Table, names: str | None, fight_id: int = 0, hidden: bool = False) -> Report:
    if fight_id:
        require_fight(table, fight_id)
    fight = table.scene().current_fight
    found = finding.several(table, names) if names else [finding.controlled(table, None)]
    newcomers = [c for c in found if c.id not in fight.combatants] or found[:1]
    for character in newcomers:
        table.require_control(character)
    return playing.perform(table, r.Join(hidden=hidden), None, newcomers)


def fight_names(table: Table) -> Names[int]:
    """Each fight on the server, by its channel's name, or by its id if the caller cannot view it.

    A GM must be able to end one whose channel is gone, or it would hold its characters for ever.
    """
    places = {key: table.place_of(key).removeprefix("#") for key in table.tx.all(FIGHT)}
    counts = Counter(map(fold, places.values()))
    return Names(
        "channel with a fight",
        (
            (name if counts[fold(name)] == 1 and table.can_view(key) else f"{name} {key}", key)
            for key, name in places.items()
        ),
    )


def _fight_channel(table: Table, typed: str) -> int:
    """A channel's id or whole name will do even when it is archived or gone."""
    typed, boards = typed.strip("<#> "), table.tx.all(BOARD)
    exact = [
        key
        for key in table.tx.all(FIGHT)
        if typed == str(key) or (key in boards and fold(boards[key].name) == fold(typed))
    ]
    return exact[0] if len(exact) == 1 else fight_names(table).find(typed)


def begin(table: Table, fight_id: int) -> Report:
    require_fight(table, fight_id)
    return playing.perform(table, r.Begin(), None)


def end(table: Table, channel: str | None, stamp: int | None = None) -> Report:
    table.require_gm("end a fight")
    if stamp is not None:
        prompts.require_current(table, stamp)
    asked_in = table.caller.channel
    if channel:
        table = table.elsewhere(_fight_channel(table, channel))
    elif not table.fight and table.tx.all(FIGHT):
        raise Refusal("There is no fight here. To end one elsewhere, use /init end channel.")
    fought = tuple(fighter.id for fighter in table.scene().fighters() if not fighter.npc)
    key = offer(table, Spoils(table.caller.user, fought), undoable=True) if fought else 0
    report = playing.perform(table, r.End(), None)
    report.spoils = key
    report.channel = 0 if table.caller.channel == asked_in else table.caller.channel
    return report


def spoils(table: Table, key: int) -> Spoils:
    table.require_gm("award XP")
    found = table.tx.get(OFFER, key)
    if not isinstance(found, Spoils):
        raise Refusal("That award has been made. Use /xp award to give more.")
    return found


def award(table: Table, key: int, request: r.Award) -> Report:
    fought = [c for who in spoils(table, key).fought if (c := table.characters.get(who))]
    table.tx.put(OFFER, key, None, undoable=True)
    return playing.award(table, request, fought)


def pass_turn(table: Table, stamp: int | None, whole_round: bool = False) -> Report:
    """`/init next` and the board's Next: a GM moves play on, a player ends their own turn."""
    fight = table.scene().current_fight if stamp is None else prompts.require_current(table, stamp)
    request = r.Next(whole_round=whole_round)
    if table.is_gm:
        skipped = [table.character(slot.who) for slot in fight.slots[:1]]
        return playing.run(table, Play(request, by_gm=True), EVERYONE, skipped)
    if fight.paused and table.owns(table.character(fight.paused)):
        return playing.perform(table, r.Resume(), table.character(fight.paused))
    up = slots_up(table.scene()) + [slot for slot in fight.slots if slot.held]
    mine = [c for slot in up if table.owns(c := table.character(slot.who))]
    return playing.perform(table, request, mine[0] if mine else _up(table))


def _up(table: Table) -> Character:
    """The first of those who are up that the caller controls."""
    scene = table.scene()
    up = [table.characters[slot.who] for slot in slots_up(scene)]
    mine = [c for c in up if table.owns(c) or (table.is_gm and c.npc)] or (
        up if table.is_gm else []
    )
    if not mine:
        raise Refusal(f"It is not your turn. {waiting_for(scene)}")
    return mine[0]


def turn_button(table: Table, stamp: int, button: str) -> Report:
    fight = prompts.require_current(table, stamp)
    if button == "resume" and fight.paused:
        return playing.perform(table, r.Resume(), table.character(fight.paused))
    if button not in ("hold", "pass", "repeat"):
        raise Refusal("That button no longer works. /init show brings up the current ones.")
    fighter, scene = _up(table), table.scene()
    step: r.Step = r.Hold() if button == "hold" else r.Next()
    if button == "repeat":
        attack, slot = prompts.repeatable(scene, fighter), slot_for(scene, fighter)
        if attack is None or slot is None:
            raise Refusal(f"{fighter.name} has no attack to repeat. Press Attack instead.")
        step = table.system.tactic(scene, attack, slot)
    return playing.perform(table, step, fighter, [table.character(who) for who in step.targets])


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


def standing_foes(table: Table, scene: AnyScene, fighter: Character) -> list[tuple[Character, str]]:
    foes = [c for c in scene.foes(fighter) if can_act(scene, c) and (table.is_gm or not c.hidden)]
    return [(foe, f"{foe.name} · {condition(scene, foe).words}") for foe in foes]


def attack_menu(table: Table, stamp: int, weapon: str = "") -> AttackMenu:
    prompts.require_current(table, stamp)
    fighter, scene = _up(table), table.scene()
    targets = [(foe.id, label) for foe, label in standing_foes(table, scene, fighter)]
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


def attack_from_menu(table: Table, stamp: int, weapon: str, mode: str, target: int) -> Report:
    menu = attack_menu(table, stamp, weapon)
    if target not in dict(menu.targets):
        raise Refusal("That target is no longer standing. Press Attack again.")
    attack = r.Attack(weapon=_value(menu.weapons, weapon), mode=_value(menu.modes, mode))
    return playing.perform(table, attack, menu.fighter, [table.character(target)])


def give_orders(
    table: Table,
    request: r.GiveOrders,
    character: str | None,
    target: str | None,
    fight_id: int = 0,
) -> Report:
    if fight_id:
        require_fight(table, fight_id)
    fight = table.scene().current_fight
    if character:
        fighters = finding.several(table, character, bare_groups=True)
    else:
        fighters = commanded(table, fight)
    for fighter in fighters:
        table.require_control(fighter)
    if target and fold(target) != "any":
        foe = finding.named(finding.fighters(table)).find(target)
        request = replace(request, attack=replace(request.attack, targets=(foe.id,)))
    report = playing.perform(table, request, None, fighters)
    if not (report.text or report.prompt):
        # The board does not show orders.
        report.boards.clear()
    return report


def commanded(table: Table, fight: Fight) -> list[Character]:
    """Whom orders are for when nobody is named: one's own character, or a GM's NPCs."""
    everyone = finding.fighters(table)
    npcs = [fighter for fighter in everyone if fighter.npc and table.is_gm]
    usual = finding.active(table)
    mine = [usual] if usual and usual.id in fight.combatants else list(filter(table.owns, everyone))
    if not (npcs or mine):
        raise Refusal("You have nobody in this fight. Press Join on the board, or use /init join.")
    return npcs or mine


def move_board(table: Table, message: int) -> int:
    """Note where the board now is, and return where it was."""
    channel = table.caller.channel
    board, fight = table.tx.get(BOARD, channel), table.tx.get(FIGHT, channel)
    if board is None:
        return 0
    posted = replace(board, message=message, turns=0, posted_round=fight.round if fight else 0)
    table.tx.put(BOARD, channel, posted)
    return board.message
