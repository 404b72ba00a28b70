"""One use of a talent: its turn, preparation, reach and cost in Mental Strength."""

from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.character.effects import MINUTE
from rules.core.combat.turns import slot_for
from rules.core.events.facts import WHOLE
from rules.core.events.kinds import Attempt
from rules.core.requests import Cast
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, joined, plural, secret_if
from rules.errors import Refusal
from rules.imperium.catalogue.phrases import talent_cost_text
from rules.imperium.catalogue.rows.powers import Talent
from rules.imperium.character.model import MISSILE, GameScene, ImperiumCharacter
from rules.imperium.character.stats import points_left
from rules.imperium.combat import rounds
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.health import injury
from rules.maths import round_up

MOST_AMOUNT = 10_000


@dataclass(slots=True)
class TalentUse:
    """One use of a talent, as declared."""

    request: Cast
    talent: Talent
    esper: ImperiumCharacter
    target: ImperiumCharacter | None
    variant: str = ""
    distance: int | None = None
    rounds: int | None = None
    res: int | None = None  # The Res of a target that is not a character.
    bonus: int = 0

    def amount(self, default: int | None = None) -> int:
        amount = default if self.request.amount is None else self.request.amount
        if amount is None or not 1 <= amount <= MOST_AMOUNT:
            raise Refusal(
                f"Give the amount, from 1 to {MOST_AMOUNT:,}: {self.talent.name} costs "
                f"{talent_cost_text(self.talent)}."
            )
        return amount

    def subject(self, otherwise: str) -> Arg:
        return otherwise if self.target is None else self.target


def require_ms(use: TalentUse, cost: int) -> None:
    if cost > (spare := points_left(use.esper, "MS")):
        has = "too little" if use.esper.npc else spare
        raise Refusal(f"That costs {cost:,} MS, and {use.esper.name} has {has}.", "Try less.")


def begin_use(
    scene: GameScene, use: TalentUse, cost: int, minutes: int = 0, *, regained: int = 0
) -> bool:
    """Check the cost and spend the Esper's turn. Returns False if a trance must come first.

    `regained` is the MS that the talent gives back before it is paid for.
    """
    require_ms(use, cost)
    prepared = use.esper.fight_state.trance == use.request
    warnings: dict[str, Arg] = {}
    if cost == points_left(use.esper, "MS") + regained and not prepared:
        warnings["last MS"] = Text(
            "That would spend {}'s last MS, and leave them catatonic.", use.esper
        )
    waits = bool(minutes) and scene.fighting(use.esper) and not prepared
    wait = minutes * MINUTE // ROUND_SECONDS
    due = rounds.round_of(scene, use.esper) + wait
    if waits:
        warnings[f"trance until {due}"] = Text(
            "{} takes a trance, and works in Round {}. {} has no dodge until then, and no turn to "
            "use before Round {}. `/action name:End Trance` gives it up.",
            use.talent.name,
            due,
            use.esper,
            due + 1,
        )
    if warnings and not use.esper.npc:
        # Nobody is asked to confirm what would then be refused.
        if slot := slot_for(scene, use.esper):
            rounds.require_allowed(scene, use.esper, slot, MISSILE, "")
        question = Text("{} Go ahead?", joined(warnings.values(), " "))
        scene.ask(use.esper, ", ".join(warnings), question, [Choice("yes", "Go ahead")])
    rounds.take_turn(scene, use.request, MISSILE)
    esper = scene[use.esper.id]
    state = replace(esper.fight_state, trance=None)
    if waits:
        state = replace(state, trance=use.request, busy_until=max(state.busy_until, due - 1))
    scene.put(replace(esper, fight_state=state))
    if waits:
        scene.note(
            esper, "{} is entranced, preparing {} for Round {}.", esper, use.talent.name, due
        )
        scene.detail("{}", secret_if(esper.hidden, "Until then they have no turn and no dodge."))
    elif minutes and not prepared:
        scene.detail("Preparing takes {}.", plural(minutes, "minute"))
    if not waits:
        # Each talent has its own sentence.
        scene.record(Attempt("cast", esper, use.target, use.talent.name, "", WHOLE * esper.hidden))
    return not waits


def pay_ms(scene: GameScene, use: TalentUse, cost: int) -> None:
    scene.put(esper := injury.lose_points(scene[use.esper.id], "MS", cost))
    line = Text("It costs {} MS, leaving {}.", cost, points_left(esper, "MS"))
    scene.detail("{}", secret_if(esper.npc, line))
    if not points_left(esper, "MS"):
        scene.note(esper, "{} has spent the last of their MS, and is catatonic.", esper)


def require_in_reach(use: TalentUse) -> None:
    if use.talent.reach_is_ms and (use.distance or 0) > points_left(use.esper, "MS"):
        unit = "kilometres" if use.talent.effect == "teleport" else "metres"
        raise Refusal(f"{use.talent.name} reaches only as many {unit} as the Esper has MS left.")


def minutes_to_prepare(use: TalentUse, size: int) -> int:
    return round_up(size, use.talent.prepared_per_minute) if use.talent.prepared_per_minute else 0
