"""Whether something that was asked for earlier could still be done, so that nobody is asked for
what would be refused."""

from msgspec.structs import replace

from rules.core import engine
from rules.core.character.model import Character
from rules.core.combat.fight import Play, Question
from rules.core.mechanics.death import require_alive
from rules.errors import Refusal
from rules.service import finding
from rules.service.context import Context
from rules.service.storage.documents import Call


def rehearse(context: Context, play: Play) -> None:
    """Try a play on throwaway dice, for the sake of any refusal. Nothing is kept."""
    scene = context.scene()
    for who in (play.request.who, *play.request.targets):
        finding.require_system(context, scene[who])
    require_alive(scene, play)
    engine.play(scene.as_at(scene.mark()), play, onward=False)


def _would_go_ahead(context: Context, play: Play) -> bool:
    try:
        rehearse(context, play)
    except Refusal:
        return False
    return True


def to_roll(context: Context, call: Call) -> list[Character]:
    """Those whom a call still awaits, less any who have gone or cannot roll just now."""
    return [
        context.characters[who]
        for who in call.waiting
        if _would_go_ahead(context, Play(replace(call.check, who=who), gm_gave="terms"))
    ]


def can_be_answered(context: Context, question: Question) -> bool:
    """For a question to someone other than the actor, which holds up no fight."""
    return _would_go_ahead(context, engine.answered(question, question.default))
