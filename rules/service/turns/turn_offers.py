"""What a fighter could do with their turn besides attack: cast, use, reload and the like.

The game's suggestions name the candidates, and its own rules try each on throwaway dice.
"""

from collections.abc import Iterable, Iterator
from copy import copy
from itertools import chain

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.turns import condition, is_down
from rules.core.game import Topic, labelled
from rules.core.map import distances
from rules.core.map import on_demand as maps
from rules.core.orders.orders import refusal_of
from rules.core.scene import AnyScene
from rules.core.tape import Tape
from rules.dice.source import SeededSource
from rules.service.turns.turn_moves import has_foe

# The longest value that a menu can send back.
LONGEST_VALUE = 100
_THROWAWAY = SeededSource(0)


def offers(scene: AnyScene, fighter: Character) -> tuple[tuple[str, str], ...]:
    """The key and label of each button that is of use to them now."""
    # With a foe in sight, Close in and Withdraw do the moving.
    exploring = distances.on_map(scene) and not has_foe(scene, fighter)
    found = (
        ("move", "Move…", exploring and scene.system.can_move(scene, fighter)),
        ("door", "Door", exploring and any(doors(scene, fighter))),
        ("cast", "Cast", any(powers(scene, fighter))),
        ("use", "Use", _can_use_any(scene, fighter)),
        ("reload", "Reload", can_reload(scene, fighter)),
        ("aid", "First aid", any(patients(scene, fighter))),
        # What is in it is worked out only when it is pressed.
        ("act", "Action…", scene.system.actions is not None),
    )
    return tuple((key, label) for key, label, possible in found if possible)


def suggested(
    scene: AnyScene, topic: Topic, fighter: Character, **given: str
) -> list[tuple[str, str]]:
    """The label and value of all that the game suggests before anything is typed."""
    pairs = map(labelled, scene.system.suggest(scene, topic, fighter, "", given))
    labels = {value: label for label, value in pairs if 0 < len(value) <= LONGEST_VALUE}
    return [(label, value) for value, label in labels.items()]


def powers(scene: AnyScene, fighter: Character) -> Iterator[tuple[str, str]]:
    known = suggested(scene, "power", fighter)
    aims = _likely_targets(scene, fighter) if known else []
    for label, power in known:
        casts = (
            r.Cast(who=fighter.id, targets=targets, power=power, amount=amount)
            for amount in (None, 1)
            for targets in aims
        )
        if _any_works(scene, casts):
            yield label, power


def usable_items(scene: AnyScene, fighter: Character) -> Iterator[tuple[str, str]]:
    return (item for item in _to_use(scene, fighter) if _can_use(scene, fighter, item[1]))


def _can_use_any(scene: AnyScene, fighter: Character) -> bool:
    # The last suggested have the fewest rules, so the first one tried seldom fails.
    return any(_can_use(scene, fighter, item) for _, item in reversed(_to_use(scene, fighter)))


def _to_use(scene: AnyScene, fighter: Character) -> list[tuple[str, str]]:
    usable = "use" in scene.system.gear_verbs
    return suggested(scene, "item", fighter, verb="use") if usable else []


def _can_use(scene: AnyScene, fighter: Character, item: str) -> bool:
    aims = chain([()], ((friend.id,) for friend in _hurt_friends(scene, fighter)))
    uses = (r.Gear(who=fighter.id, targets=aim, verb="use", item=item) for aim in aims)
    return _any_works(scene, uses)


def doors(scene: AnyScene, fighter: Character) -> Iterator[tuple[str, str]]:
    """The label and square of each door that they could open or shut now."""
    for door, shut in maps.walking.doors_beside(scene, fighter).items():
        if _any_works(scene, [r.Move(who=fighter.id, square=door.name, door=True)]):
            yield f"{'Open' if shut else 'Shut'} the door at {door.name}", door.name


def can_reload(scene: AnyScene, fighter: Character) -> bool:
    reload = r.Gear(who=fighter.id, verb="reload")
    return "reload" in scene.system.gear_verbs and _any_works(scene, [reload])


def first_aid(scene: AnyScene, fighter: Character) -> str:
    """The name of the game's first aid, or nothing if they cannot give any now."""
    actions = scene.system.actions
    return next(iter(actions.open_names(scene, fighter, "first aid")), "") if actions else ""


def patients(scene: AnyScene, fighter: Character) -> Iterator[Character]:
    if name := first_aid(scene, fighter):
        for friend in _hurt_friends(scene, fighter):
            if _any_works(scene, [r.Act(who=fighter.id, targets=(friend.id,), name=name)]):
                yield friend


def _hurt_friends(scene: AnyScene, fighter: Character) -> Iterator[Character]:
    side = scene.combatant(fighter).side
    for who, combatant in scene.current_fight.combatants.items():
        if combatant.side == side and (fighter.npc or not scene[who].hidden):
            state = condition(scene, scene[who])
            if not (state.unhurt or state.dead):
                yield scene[who]


def _likely_targets(scene: AnyScene, fighter: Character) -> list[tuple[int, ...]]:
    """A foe, themselves, a hurt friend and nobody: one of these suits any power."""
    foes = (
        c for c in scene.foes(fighter) if not is_down(scene, c) and (fighter.npc or not c.hidden)
    )
    others = (next(foes, None), fighter, next(_hurt_friends(scene, fighter), None))
    return [*dict.fromkeys((other.id,) for other in others if other), ()]


def _any_works(scene: AnyScene, steps: Iterable[r.Step]) -> bool:
    """Whether the rules would allow a player one of these. The scene is left as it was."""
    trial, mark = copy(scene), scene.mark()
    trial.by_gm = False
    known = scene.fight and distances.as_players_know(scene.fight)
    for step in steps:
        if type(step) not in scene.system.rules:
            continue
        trial.tape, trial.changed = Tape(_THROWAWAY), dict(scene.changed)
        trial.fight = scene.fight if scene[step.who].npc else known
        refusal = refusal_of(trial, step)
        trial.rewind(mark)
        if refusal is None:
            return True
    return False
