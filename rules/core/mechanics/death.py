"""A player can do nothing with a dead character."""

from rules.core.combat.fight import Play
from rules.core.scene import AnyScene
from rules.errors import Refusal


def require_alive(scene: AnyScene, play: Play) -> None:
    request = play.request
    # The engine itself gives up a resumed request that can no longer be played.
    if play.by_gm or play.resumed or not request.who or request.open_to_dead:
        return
    actor = scene[request.who]
    if scene.system.condition(scene.book, actor).dead:
        raise Refusal(f"{actor.name} is dead, and cannot act.")
