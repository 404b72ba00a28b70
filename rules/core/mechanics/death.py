"""The dead do nothing, unless the GM acts for them."""

from rules.core.combat.fight import Play
from rules.core.requests import Advance, Check
from rules.core.scene import AnyScene
from rules.errors import Refusal


def require_alive(scene: AnyScene, play: Play) -> None:
    """Passing a turn and editing a sheet are not deeds, so they stay open."""
    request = play.request
    # The engine itself gives up a resumed request that can no longer be played.
    if play.by_gm or play.resumed or not (request.in_turn or isinstance(request, Advance | Check)):
        return
    actor = scene[request.who]
    if scene.system.known_condition(scene.book, actor).dead:
        raise Refusal(f"{actor.name} is dead, and cannot act unless the GM does it for them.")
