"""Attacks whose effective skill is too low to roll, and the steps that would give one a chance."""

from dataclasses import dataclass
from dataclasses import replace as changed
from typing import Literal

from msgspec.structs import replace

from rules.core.events.kinds import Missed
from rules.core.map import distances
from rules.core.map.measures import Gap
from rules.core.mechanics.modifiers import NO_BONUS
from rules.core.requests import Attack
from rules.core.text.render import Arg, Text, joined, rolled
from rules.gurps.character.model import GameScene, GurpsCharacter, Preparation
from rules.gurps.character.stats import Strike, stats_of
from rules.gurps.checks.roll import LOWEST_TRIED, TOO_LOW, SuccessRoll
from rules.gurps.combat.modes import read_options
from rules.gurps.combat.range import MEASURES, full_move
from rules.gurps.combat.to_hit import MOST_EXTRA_AIM, PD, prepared, roll_to_hit
from rules.gurps.combat.weapons import choose_strike
from rules.gurps.health.hit_locations import RANDOM, aimed_location

# Players may not know an NPC's PD, so their orders go by a generous guess.
NPC_PD = 3
Better = Literal["close in", "aim"] | None


@dataclass(slots=True)
class Unrolled(Missed):
    """An attack that fails with no roll. Its `result` keeps it whole in a summary."""

    result: Arg = f"{TOO_LOW}, so there is no roll"

    def words(self) -> Arg:
        return joined([self._strike("has no chance to hit"), self.result], ": ")


def known_working(
    success_roll: SuccessRoll, attacker: GurpsCharacter, target: GurpsCharacter
) -> Arg:
    """What players may know of an effective skill that includes an NPC's figure."""
    if attacker.npc or target.hidden:
        return ""
    known = _without(success_roll, PD)
    working = f"{known.level} skill{NO_BONUS.plus_terms(known.terms).working}"
    return Text("Effective skill {}, before {}'s PD", rolled(working, known.target), target)


def why_close_in(scene: GameScene, attack: Attack) -> str:
    """Why a shot needs a shorter range, if the attacker can tell that it does."""
    attacker = scene[attack.who]
    strike = _strike_of(scene, attack)
    gap = MEASURES.read(attack.range) if attack.range else distances.gap_for(scene, attack)
    if strike.use.delivery == "melee" or gap is None or gap.blocked:
        return ""
    known = _known_roll(scene, attacker, attack, strike, gap)
    if known.target >= LOWEST_TRIED or not _closing_helps(scene, attacker, known):
        return ""
    return (
        f"At this range {attacker.name}'s {TOO_LOW}, so the attack would fail with no roll "
        f"({known.level} skill{NO_BONUS.plus_terms(known.terms).working})."
    )


def better_step(scene: GameScene, attack: Attack, strike: Strike, gap: Gap | None) -> Better:
    """What to do in place of a shot that may be too hard to roll, if anything would help."""
    attacker, target = scene[attack.who], scene[attack.targets[0]]
    known = _known_roll(scene, attacker, attack, strike, gap)
    if _is_enough(known, attacker, target):
        return None
    if _closing_helps(scene, attacker, known):
        return "close in"
    aim = prepared(attacker, "aim", target)
    turns = max(1 + MOST_EXTRA_AIM, strike.use.scope)
    if aim and aim.weapon == strike.weapon.name and aim.amount >= turns:
        return None
    steady = replace(attacker, preparation=Preparation("aim", target.id, turns, strike.weapon.name))
    aimed = _known_roll(scene, steady, attack, strike, gap).target
    if aimed > known.target and aimed >= LOWEST_TRIED:
        return "aim"
    if gap and gap.cover and known.target < LOWEST_TRIED:
        # The map's cover is no help against someone who has come up to it.
        clear = _known_roll(scene, attacker, attack, strike, changed(gap, cover=False))
        if _without(clear, "range").target >= LOWEST_TRIED and full_move(scene, attacker) > 0:
            return "close in"
    return None


def is_sure_of_roll(scene: GameScene, attack: Attack, strike: Strike, gap: Gap) -> bool:
    attacker = scene[attack.who]
    known = _known_roll(scene, attacker, attack, strike, gap)
    return _is_enough(known, attacker, scene[attack.targets[0]])


def _is_enough(known: SuccessRoll, attacker: GurpsCharacter, target: GurpsCharacter) -> bool:
    return known.target - NPC_PD * _pd_is_secret(attacker, target) >= LOWEST_TRIED


def _strike_of(scene: GameScene, attack: Attack) -> Strike:
    attacker, options = (
        scene[attack.who],
        read_options(scene.book, attack, scene[attack.targets[0]]),
    )
    return choose_strike(attacker, stats_of(scene.book, attacker.build), attack.weapon, options.use)


def _known_roll(
    scene: GameScene, attacker: GurpsCharacter, attack: Attack, strike: Strike, gap: Gap | None
) -> SuccessRoll:
    """The roll for a shot, less any PD that the attacker's player may not know."""
    book, target = scene.book, scene[attack.targets[0]]
    options, place = read_options(book, attack, target), None
    if options.location not in ("", RANDOM):
        kind, beam = strike.dice.type if strike.dice else None, strike.use.delivery == "beam"
        place = aimed_location(book, target, options.location, kind, beam=beam)
    options = options.with_cover(on_map=bool(gap and gap.cover))
    whole = roll_to_hit(book, attacker, target, strike, options, gap, place)
    return _without(whole, PD) if _pd_is_secret(attacker, target) else whole


def _pd_is_secret(attacker: GurpsCharacter, target: GurpsCharacter) -> bool:
    return target.npc and not attacker.npc


def _closing_helps(scene: GameScene, attacker: GurpsCharacter, known: SuccessRoll) -> bool:
    close = _without(known, "range").target
    return close > known.target and close >= LOWEST_TRIED and full_move(scene, attacker) > 0


def _without(success_roll: SuccessRoll, name: str) -> SuccessRoll:
    return success_roll._replace(terms=[term for term in success_roll.terms if term[0] != name])
