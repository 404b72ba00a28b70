"""What `/rest` does first in every system."""

from collections.abc import Callable

from rules.core.character.effects import duration_words
from rules.core.combat.turns import condition
from rules.core.requests import Rest
from rules.core.scene import AnyScene
from rules.core.text.pages import Choice
from rules.core.text.render import Text, joined
from rules.errors import Refusal


def begin_rest(scene: AnyScene, request: Rest, peril: Callable[[int], str] = lambda _: "") -> None:
    """`peril` says what could kill a character meanwhile, such as “is bleeding”, if anything."""
    for who in request.targets:
        if scene.fighting(scene[who]):
            raise Refusal(f"{scene[who].name} is in a fight. End it first, with /init end.")
    resting = (scene[who] for who in request.targets)
    living = [c for c in resting if not (c.npc or condition(scene, c).dead)]
    if at_risk := [(c, why) for c in living if (why := peril(c.id))]:
        prompt = Text(
            "{}, and **could die** as this time passes. Any aid that is still possible, or "
            "`/heal`, can come first.",
            joined([Text("{} {}", *one) for one in at_risk], ", "),
        )
        topic = "rest " + " ".join(str(c.id) for c, _ in at_risk)
        scene.ask(at_risk[0][0], topic, prompt, [Choice("yes", "Rest anyway")])
    heading = "Rest" if request.complete else "Time passes"
    scene.say("**{}**: {}.", heading, duration_words(request.seconds))
