"""From a request to a blow: what is named, what is in hand, or else the best that there is."""

from msgspec.structs import replace

from rules.core.character.model import derived
from rules.core.combat.fight import Slot
from rules.core.combat.orders import runnable
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.requests import Act, Attack, Gear, Next, Step
from rules.core.text.names import listed
from rules.errors import Refusal
from rules.imperium import blows, firing, inventory, movement, ranges, rounds
from rules.imperium.armour import total_av
from rules.imperium.blows import Blow
from rules.imperium.book import Book
from rules.imperium.figures import IMMOBILISED, damage_bonus, states, strength
from rules.imperium.modes import MODES, Mode, read_mode
from rules.imperium.rolls import Stage
from rules.imperium.trooper import MELEE, Trooper, Turn
from rules.maths import half_up

_USELESS = ("gone", "spent", "too weak")
_FRESH = Turn()


def choose(scene: Stage, request: Attack, slot: Slot | None) -> Blow:
    """It may change the load of a bow or sling, so read the attacker again afterwards."""
    book, trooper = scene.book, scene[request.who]
    turn = rounds.this_round(scene, trooper) if slot else _FRESH
    mode = read_mode(request.mode or (turn.mode if turn.made and not request.weapon else ""))
    if turn.made and turn.dual:
        if (main := inventory.held(trooper)) is None:
            raise Refusal(f"{trooper.name} no longer holds a pair. Pass with /init next.")
        first = blows.item_blow(book, trooper, main)
        blow = blows.paired_blow(book, trooper, first, turn.made)
    else:
        if request.weapon:
            blow = blows.named_blow(book, trooper, turn, request.weapon)
        elif turn.made:
            blow = _again(book, trooper, turn)
        else:
            blow = default_blow(scene, trooper, request.targets, slot, mode)
        if mode.flags or mode.other:
            blow = _in_mode(scene, trooper, blow, mode, named=bool(request.weapon))
    blow.mode = mode
    if mode.flags and (unfit := mode.flags.difference(modes_for(book, blow))):
        raise Refusal(f"{blow.weapon.name} cannot be used that way. {_offer(book, blow, unfit)}")
    blow.multiple = _multiple(book, trooper, blow)
    return blow


def _again(book: Book, trooper: Trooper, turn: Turn) -> Blow:
    if turn.using == blows.NATURAL:
        return blows.natural_blow(book, trooper, turn)
    at = inventory.held(trooper)
    if at is not None and trooper.items[at].name == turn.using:
        return blows.item_blow(book, trooper, at)
    return blows.named_blow(book, trooper, turn, turn.using)


def default_blow(
    scene: Stage, trooper: Trooper, targets: tuple[int, ...], slot: Slot | None, mode: Mode
) -> Blow:
    book = scene.book
    close = (slot is not None and slot.rank[0] == MELEE) or "subdue" in mode.flags
    at = inventory.held(trooper, "off hand") if "off hand" in mode.flags else None
    if at is None and trooper.bout.unarmed and not mode.flags - {"subdue"}:
        return blows.unarmed_blow(book, trooper, _FRESH, trooper.bout.unarmed)
    at = inventory.held(trooper) if at is None else at
    if at is not None:
        blow, item = blows.item_blow(book, trooper, at), trooper.items[at]
        fits = blow.weapon.melee or not close or (blow.weapon.stun and slot is None)
        # Only a weapon that has left the hand gives way to another, and not for another throw.
        if fits and (item.away < item.count or "throw" in mode.flags):
            return blow
    return _best_blow(scene, trooper, targets, close=close)


def _best_blow(scene: Stage, trooper: Trooper, targets: tuple[int, ...], *, close: bool) -> Blow:
    book, now = scene.book, rounds.round_of(scene, trooper)
    usable = tuple(
        at
        for at, item, weapon in inventory.weapons(book, trooper)
        # Nobody should lob a grenade, or waste a flare, without asking to.
        if weapon.melee or not (close or weapon.radius or weapon.grenades or weapon.group == "tool")
        if firing.readiness(book, trooper, item, weapon, now) not in _USELESS
    )
    if not (usable or blows.martial_artist(book, trooper)):
        return blows.natural_blow(book, trooper, _FRESH)
    av = total_av(book, scene[targets[0]]) if targets else 0
    favourites = _favourites(book, trooper)
    if (usable, av) not in favourites:
        favourites[usable, av] = _favourite(book, trooper, usable, av)
    best = favourites[usable, av]
    if isinstance(best, int):
        return blows.item_blow(book, trooper, best)
    return blows.unarmed_blow(book, trooper, _FRESH, best)


@derived
def _favourites(book: Book, trooper: Trooper) -> dict[tuple[tuple[int, ...], int], int | str]:
    return {}


def _favourite(book: Book, trooper: Trooper, usable: tuple[int, ...], av: int) -> int | str:
    """The place of the weapon, or the name of the blow, that promises most against this AV."""
    choices = [blows.natural_blow(book, trooper, _FRESH)]
    if blows.martial_artist(book, trooper):
        plain = (row for row in book.manoeuvres if not row.throws)
        choices += [blows.manoeuvre_blow(book, trooper, row, None) for row in plain]
    choices += [blows.item_blow(book, trooper, at) for at in usable]
    best = max(choices, key=lambda blow: blows.promise(book, trooper, blow, av))
    return best.using if best.at is None else best.at


def _in_mode(scene: Stage, trooper: Trooper, blow: Blow, mode: Mode, *, named: bool) -> Blow:
    book = scene.book
    if "throw" in mode.flags and blow.at is not None:
        blow = blows.item_blow(book, trooper, blow.at, thrown=True)
    wanted = mode.other or ("throw" if "throw" in mode.flags and blow.at is None else "")
    if wanted and book.manoeuvres.matches(wanted) and (blow.weapon.melee or not named):
        base = blow if named and not blow.manoeuvre else None
        blow = blows.manoeuvre_blow(book, trooper, book.manoeuvres.find(wanted), base)
    elif wanted:
        loads = firing.loads(book, blow.weapon)
        if blow.at is None or blow.weapon.melee or not loads.matches(wanted):
            raise Refusal(f"There is no mode called “{wanted}”. {_offer(book, blow)}")
        if (load := loads.find(wanted)) != trooper.items[blow.at].load:
            if blow.weapon.shots:
                raise Refusal(f"Load it first: /gear reload how:{load or firing.STANDARD}.")
            scene.put(trooper := firing.select_load(trooper, blow.at, load))
            blow = blows.item_blow(book, trooper, blow.at)
    return blows.paired_blow(book, trooper, blow, 0) if "dual" in mode.flags else blow


def modes_for(book: Book, blow: Blow) -> list[str]:
    weapon = blow.weapon
    heavy = weapon.group in ("heavy", "heavy_beam", "launcher")
    in_one_hand = blow.item is not None and weapon.one_handed
    fits = {
        "area": weapon.automatic or heavy or weapon.radius,
        "subdue": weapon.melee or weapon.stun,
        "dual": in_one_hand,
        "off hand": in_one_hand,
        "throw": weapon.thrown or weapon.thrown_as or (blow.manoeuvre and blow.manoeuvre.throws),
        "disarm": weapon.entangle and weapon.entangle.weapon,
        "slam-fire": weapon.slow_every,
        "slow-fire": weapon.slow_every,
        "vehicle": heavy,
        "cut line": blow.load and blow.load.cuts_line,
    }
    return [mode for mode in MODES if fits[mode]]


def _offer(book: Book, blow: Blow, but: frozenset[str] = frozenset()) -> str:
    modes = [mode for mode in modes_for(book, blow) if mode not in but]
    return f"Choose {listed(modes)}, or leave mode out." if modes else "Leave mode out."


def _multiple(book: Book, trooper: Trooper, blow: Blow) -> int:
    weapon, number = blow.weapon, blow.mode.number
    if weapon.settings or weapon.per_kg:
        most = weapon.settings or max(half_up(strength(book, trooper), 2), 1)
        if number is None:
            return half_up(most, 2) if weapon.settings else 1
        if not 1 <= number <= most:
            what = f"a setting from 1 to {most}" if weapon.settings else "1 kg up to half of Str"
            raise Refusal(f"The {weapon.name} takes {what}.")
        return number
    if number is not None:
        raise Refusal(f"{weapon.name} has no setting or weight. Leave the number out of mode.")
    return max(damage_bonus(book, trooper), 1) if blow.manoeuvre and blow.manoeuvre.throws else 1


def tactic(scene: Stage, attack: Attack, slot: Slot) -> Step:
    trooper = scene[attack.who]
    if trooper.effects and IMMOBILISED in states(trooper):
        return Act(who=attack.who, name="Escape")
    turn, gap = rounds.this_round(scene, trooper), distances.gap_for(scene, attack)
    if turn.made:
        return _go_on(scene, attack, slot, gap)
    plain = not (gap or attack.weapon or attack.mode)
    if plain and (not trooper.items or (not trooper.bout.unarmed and _loaded(scene, trooper))):
        return attack
    blow = choose(scene, attack, slot)
    state: firing.Readiness = "ready"
    if blow.item:
        state = firing.readiness(scene.book, scene[attack.who], blow.item, blow.weapon, turn.round)
        if state in _USELESS:
            require_ready(scene, trooper, blow, state)
    # Orders wait as they are, so that “any target” is chosen when the blow falls.
    ordered = blow.weapon.melee and runnable(scene, trooper.id)
    if ordered and rounds.must_wait(scene, trooper, slot):
        return Act(who=attack.who, name="Close In")
    if blow.item and state == "empty":
        return Gear(who=attack.who, verb="reload", item=blow.item.name)
    if blow.item and state == "jammed":
        return Act(who=attack.who, name="Clean Weapon", detail=blow.item.name)
    if gap and not _can_reach(scene, trooper, blow, gap):
        return distances.approach(attack)
    return Next(who=attack.who) if state == "waiting" else attack


def _go_on(scene: Stage, attack: Attack, slot: Slot, gap: Gap | None) -> Step:
    """The Round's later attacks are made with the first one's weapon, or not at all."""
    trooper = scene[attack.who]
    turn, again = rounds.this_round(scene, trooper), replace(attack, weapon="", mode="")
    named = "" if attack.mode or turn.mode else attack.weapon
    if named and blows.named_blow(scene.book, trooper, _FRESH, named).using != turn.using:
        return Next(who=attack.who)
    if gap and not _can_reach(scene, trooper, choose(scene, again, slot), gap):
        return Next(who=attack.who)
    return again


def _can_reach(scene: Stage, trooper: Trooper, blow: Blow, gap: Gap) -> bool:
    if blow.weapon.melee:
        return distances.within(scene, gap, movement.reach(blow), movement.step(scene, trooper))
    return half_up(gap.metres or 0) <= ranges.limits(scene.book, trooper, blow)[-1]


def require_ready(scene: Stage, trooper: Trooper, blow: Blow, state: firing.Readiness) -> None:
    """Refuse a weapon that cannot be used now. For a spent one, name the others."""
    if state == "spent":
        book, now = scene.book, rounds.round_of(scene, trooper)
        others = [
            weapon.name
            for _, item, weapon in inventory.weapons(book, trooper)
            if firing.readiness(book, trooper, item, weapon, now) not in _USELESS
        ]
        choices = listed(dict.fromkeys([*others, *blows.unarmed_names(book, trooper)]))
        raise Refusal(
            f"Out of ammunition: {trooper.name} has none for the {blow.weapon.name}. "
            f"Choose another weapon with Attack or /attack: {choices}."
        )
    if blow.item:
        firing.require_ready(state, trooper, blow.item)


def last_resort(scene: Stage, attack: Attack) -> Attack:
    """The best of whatever they can still use."""
    blow = _best_blow(scene, scene[attack.who], attack.targets, close=False)
    return replace(attack, weapon=blow.name, mode="")


def _loaded(scene: Stage, trooper: Trooper) -> bool:
    """The usual case, found quickly: a gun in hand that is ready to fire."""
    if (at := inventory.held(trooper)) is None:
        return False
    item, now = trooper.items[at], rounds.round_of(scene, trooper)
    weapon = scene.book.arm(item.name)
    return not weapon.melee and firing.readiness(scene.book, trooper, item, weapon, now) == "ready"
