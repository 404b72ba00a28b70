"""Shots that no face of the die could make hit, which orders do not waste."""

from rules.core.map.measures import Gap
from rules.core.requests import Attack
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.stats import bracket_of
from rules.paraspace.character.weapon_stats import WeaponStats
from rules.paraspace.checks.roll import possible_results
from rules.paraspace.combat.attack import aim_at, band_of, in_melee
from rules.paraspace.combat.attack_modifiers import missile_modifiers, read_situation
from rules.paraspace.combat.range import HALF_COVER
from rules.paraspace.combat.strike import shot_bonus, to_be_hit
from rules.paraspace.combat.weapons import mode_of, volleys


def hopeless_band(scene: GameScene, attack: Attack, weapon: WeaponStats, gap: Gap | None) -> str:
    """The range band of a player's shot that cannot hit, or nothing for any other attack."""
    if scene[attack.who].npc or in_melee(weapon, mode_of(scene, attack)) or not weapon.ranged:
        return ""
    band = band_of(scene, scene[attack.targets[0]], weapon.ranged.distance, gap)
    return "" if could_hit(scene, attack, weapon, band, cover=bool(gap and gap.cover)) else band


def could_hit(
    scene: GameScene, attack: Attack, weapon: WeaponStats, band: str, *, cover: bool = False
) -> bool:
    """Whether the best roll would hit a target who made no defence."""
    book, shooter, target = scene.book, scene[attack.who], scene[attack.targets[0]]
    situation = read_situation(book, attack.modifier)
    if cover:
        situation = situation.with_row(book.attack_modifiers.find(HALF_COVER))
    tn, certain = to_be_hit(scene, target, situation, band)
    if weapon.ranged is None or certain:
        return True
    bonus = (
        shot_bonus(scene, weapon.ranged.bonus, target, situation).total
        + (volleys(weapon.gun, mode_of(scene, attack))[1] if weapon.gun else 0)
        + aim_at(scene, shooter, target, weapon)
        + situation.number
    )
    best = max(possible_results(bonus, bracket_of(book, shooter)))
    return best > tn + missile_modifiers(book, situation, target, band).total
