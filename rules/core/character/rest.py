"""What `/rest` does first in every system."""

from rules.core.character.effects import duration_words
from rules.core.requests import Rest
from rules.core.scene import AnyScene
from rules.errors import Refusal


def begin_rest(scene: AnyScene, request: Rest) -> None:
    for who in request.targets:
        if scene.fighting(scene[who]):
            raise Refusal(f"{scene[who].name} is in a fight. End it first, with /init end.")
    heading = "Rest" if request.complete else "Time passes"
    scene.say("**{}**: {}.", heading, duration_words(request.seconds))
