"""Turn order, and what is cleared as a turn starts or a fight ends."""

from collections import Counter
from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.combat.fight import Slot
from rules.core.map import distances
from rules.core.requests import Attack, Cast, Gear, Step
from rules.core.text.render import Markdown, Text, secret_if
from rules.gurps.attack import can_reach, choose_strike, split_mode, usual_strike
from rules.gurps.figures import figures, qp_left
from rules.gurps.hero import FRESH, Hero, Table
from rules.gurps.skills import power_row

MOST_TIE_DICE = 12


def roll_initiative(scene: Table, fighters: Sequence[Hero]) -> None:
    """The order is fixed for the fight, so only those who have no place yet are given one."""
    fight = scene.current_fight
    new = [fighter for fighter in fighters if fight.combatants[fighter.id].initiative is None]
    if not new:
        return
    places = {
        who: (combatant.initiative, *combatant.tie)
        for who, combatant in fight.combatants.items()
        if combatant.initiative is not None
    }
    for fighter in new:
        places[fighter.id] = (figures(scene.book, fighter.build).speed, fighter.build.dx)
    tied = _break_ties(scene, {who: places[who] for who in fight.combatants if who in places})
    combatants = dict(fight.combatants)
    for who, (initiative, *rest) in tied.items():
        combatants[who] = replace(combatants[who], initiative=initiative, tie=tuple(map(int, rest)))
    scene.fight = replace(fight, combatants=combatants)
    # That a player ties with an NPC would give away its Basic Speed and DX.
    npc_places = {place[:2] for who, place in tied.items() if scene[who].npc}
    for who, place in tied.items():
        if faces := place[len(places[who]) :]:
            dice = ", ".join(f"`d6` = **{int(face)}**" for face in faces)
            line = Text("{} rolls for a tie: {}", scene[who], Markdown(dice))
            scene.detail("{}", secret_if(place[:2] in npc_places, line))


def _break_ties(scene: Table, places: dict[int, tuple[float, ...]]) -> dict[int, tuple[float, ...]]:
    """Whoever cannot yet be told from somebody else rolls a die, until everyone can."""
    for _ in range(MOST_TIE_DICE):
        starts = Counter(p[:length] for p in places.values() for length in range(2, len(p) + 1))
        level = [who for who, place in places.items() if starts[place] > 1]
        if not level:
            break
        for who in level:
            places[who] += (scene.die(scene[who], "turn order", 6),)
    return places


def plan(scene: Table, fighter: Hero) -> list[Slot]:
    combatant = scene.combatant(fighter)
    if combatant.surprised:
        return []
    return [Slot(fighter.id, (0, -(combatant.initiative or 0), *[-n for n in combatant.tie]))]


def start_turn(scene: Table, fighter: Hero) -> None:
    if fighter.stance != FRESH:
        scene.put(replace(fighter, stance=FRESH))


def leave_fight(scene: Table, fighter: Hero) -> None:
    fighter = replace(fighter, stance=FRESH, steadied=False, last_strike="")
    if scene.fighting(fighter):
        fighter = replace(fighter, tended=False, rested=0, recovering=0)
    scene.put(fighter)


def tactic(scene: Table, attack: Attack) -> Step:
    step = _get_ready(scene, attack)
    gap = distances.gap_for(scene, attack) if step is attack else None
    return distances.approach(attack) if gap and not can_reach(scene, attack, gap) else step


def _get_ready(scene: Table, attack: Attack) -> Step:
    """Take up the weapon if need be. Somebody with none uses a harmful power while QP last,
    unless they have chosen to fight bare-handed."""
    hero = scene[attack.who]
    own = figures(scene.book, hero.build)
    if attack.weapon:
        weapon = choose_strike(hero, own, attack.weapon, split_mode(attack.mode)[0]).weapon
        return attack if weapon.ready else Gear(who=hero.id, verb="equip", item=weapon.name)
    if attack.mode or (own.main and not own.main.weapon.natural):
        return attack
    if (usual := usual_strike(hero, own)) and usual.label == hero.last_strike:
        return attack
    for known in hero.build.powers:
        power = power_row(scene.book, known)
        if power.damage and power.cost is not None and power.cost <= qp_left(hero, own):
            return Cast(who=hero.id, targets=attack.targets, power=known.name)
    if not any(weapon.ready and not weapon.natural for weapon in own.weapons):
        for strike in own.strikes:
            if not strike.weapon.ready and strike.harm:
                return Gear(who=hero.id, verb="equip", item=strike.weapon.name)
    return attack
