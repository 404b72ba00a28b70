"""Next, Hold, Pass, Repeat and Resume: the buttons that move a fight on."""

from rules.core import requests as r
from rules.core.character.model import Character
from rules.core.combat.fight import Play
from rules.core.combat.turns import slot_for, slots_up, waiting_for
from rules.core.steps import as_gear_allows
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.play import playing
from rules.service.play.advice import passed_by_next
from rules.service.reports import Report
from rules.service.storage.store import EVERYONE
from rules.service.turns import prompts, timing


def pass_turn(context: Context, stamp: int | None, whole_round: bool = False) -> Report:
    """`/init next` and the board's Next: a GM moves play on, a player ends their own turn."""
    fight = (
        context.scene().current_fight if stamp is None else timing.require_current(context, stamp)
    )
    if whole_round and fight.paused:
        raise Refusal(f"{waiting_for(context.scene())} Press Luck or Let it stand first.")
    request = r.Next(whole_round=whole_round)
    if context.is_gm:
        skipped = [context.character(slot.who) for slot in fight.slots[:1]]
        return playing.run(context, Play(request, by_gm=True), EVERYONE, skipped)
    if fight.paused and context.owns(context.character(fight.paused)):
        return playing.perform(context, r.Resume(), context.character(fight.paused))
    who = passed_by_next(context)
    return playing.perform(context, request, context.character(who) if who else whose_turn(context))


def whose_turn(context: Context) -> Character:
    """The first of those who are up that the caller controls."""
    scene = context.scene()
    up = [context.characters[slot.who] for slot in slots_up(scene)]
    mine = [c for c in up if context.owns(c) or (context.is_gm and c.npc)] or (
        up if context.is_gm else []
    )
    if not mine and prompts.could_release(scene):
        raise Refusal("To set the standing orders going, press Same again or give orders.")
    if not mine:
        raise Refusal(f"It is not your turn. {waiting_for(scene)}")
    return mine[0]


def stamp_for_form(context: Context, stamp: int) -> int:
    """The stamp with which to show a form again. When a side is up together, each ally's Action
    outdates the form of someone who is still up, and what they chose in it should not be lost."""
    fight = context.fight
    if not (fight and fight.by_sides and stamp > fight.id):
        return stamp
    up = (context.characters[slot.who] for slot in slots_up(context.scene()))
    still_up = any(context.owns(c) or (context.is_gm and c.npc) for c in up)
    return timing.board_of(context).stamp if still_up else stamp


def turn_button(context: Context, stamp: int, button: str) -> Report:
    fight = timing.require_current(context, stamp)
    if button == "resume" and fight.paused:
        return playing.perform(context, r.Resume(), context.character(fight.paused))
    if button == "run":
        # For a player, the board's Next would pass their turn.
        context.require_gm("set the standing orders going")
        return pass_turn(context, stamp)
    if button not in ("hold", "pass", "repeat"):
        raise Refusal("That button no longer works. /status brings up the current ones.")
    fighter, scene = whose_turn(context), context.scene()
    step: r.Step = r.Hold() if button == "hold" else r.Next()
    if button == "repeat":
        attack, slot = prompts.repeatable(scene, fighter), slot_for(scene, fighter)
        if attack is None or slot is None:
            raise Refusal(f"{fighter.name} has no attack to repeat. Press Attack instead.")
        # What has run out is refused, and not swapped for another weapon.
        if not context.system.has_run_out(scene, attack):
            attack = as_gear_allows(scene, attack)
        step = context.system.tactic(scene, attack, slot)
    return playing.perform(context, step, fighter, [context.character(who) for who in step.targets])
