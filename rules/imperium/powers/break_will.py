"""The Break Will roll, by which an Esper forces an unwilling mind."""

from rules.core.text.render import Text, rolled, secret_if
from rules.errors import Refusal
from rules.imperium.character.model import GameScene
from rules.imperium.character.stats import maximum, points_left
from rules.imperium.health import injury
from rules.imperium.powers.use import TalentUse
from rules.maths import half_up


def defending_res(use: TalentUse) -> int:
    if use.target is not None:
        return points_left(use.target, "Res")
    if use.res is None:
        raise Refusal("Name the target, or give its Res as the modifier, like this: Res 20.")
    return use.res


def roll_break_will(scene: GameScene, use: TalentUse, resistance: int) -> bool:
    """Roll Res + D100 to beat the defender's Res. High is good, and no face is special."""
    esper = scene[use.esper.id]
    face, res = scene.die(esper, "Break Will", 100), points_left(esper, "Res")
    total = res + face + use.bonus
    working = f"D100 ({face}) {res:+} Res" + (f" {use.bonus:+}" if use.bonus else "")
    against = secret_if(bool(use.target and use.target.npc), Text(" against Res {}", resistance))
    scene.detail("Break Will{} {}", against, rolled(working, total, secret=esper.npc))
    if total > resistance:
        return True
    scene.say("{} fails to break the will of {}.", esper, use.subject("the other mind"))
    if backlash := half_up(maximum(esper, "Res") * use.talent.backlash, 100):
        scene.put(injury.lose_points(esper, "Res", backlash))
        injury.report_damage(scene, esper, min(backlash, res), "backlash to Res")
    return False


def is_unwilling(scene: GameScene, use: TalentUse) -> bool:
    """Whether the other mind resists. Unless the request says, only a foe's does."""
    esper, target = use.esper, use.target
    if use.variant or target is None:
        return use.variant == "unwilling" or (not use.variant and use.res is not None)
    if scene.fighting(esper) and scene.fighting(target):
        return scene.combatant(esper).side != scene.combatant(target).side
    return esper.npc != target.npc
