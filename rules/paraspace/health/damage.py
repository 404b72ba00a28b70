"""/damage, and what a hit does: wounds, stun and unconsciousness (ParaSpace, pp. 60-62)."""

from collections.abc import Sequence

from msgspec.structs import replace

from rules.core.character.effects import MINUTE, has_flag
from rules.core.combat import turns
from rules.core.events.facts import Dealt
from rules.core.events.kinds import ActionLost
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.orders import orders
from rules.core.requests import Damage
from rules.core.text.names import Names
from rules.core.text.pages import Choice
from rules.core.text.render import Arg, Text, plural, rolled, secret_if
from rules.errors import Refusal
from rules.paraspace.catalogue import effect_kinds
from rules.paraspace.catalogue.book import GameScene
from rules.paraspace.character.model import (
    MOST_DAMAGE,
    ParaSpaceCharacter,
    Stance,
    Wounds,
    with_stance,
    with_wounds,
)
from rules.paraspace.character.stats import bracket_of, stats_of
from rules.paraspace.character.weapon_stats import Blow
from rules.paraspace.checks.roll import roll_fitness, roll_plain
from rules.paraspace.health.armour import Hit, armour_working, damage_after_armour
from rules.paraspace.health.brackets import Bracket
from rules.paraspace.health.wounds import (
    condition_report,
    detail_unless_hidden,
    dropped_out,
    is_down,
)
from rules.paraspace.powers import ongoing

STAY_CONSCIOUS = {Bracket.Serious: 12, Bracket.Critical: 15}

DAMAGE_KINDS = {
    "blow": "stuns if it reaches their KDV",
    "fatigue": "never stuns",
    "poison": "never stuns",
    "fire": "a blow that does not regenerate",
    "acid": "a blow that does not regenerate",
    "knockout": "unconscious for that many minutes",
    "death": "dead, but not of wounds",
}
_KINDS = Names("kind of damage", [*((kind, kind) for kind in DAMAGE_KINDS), ("physical", "blow")])


def apply_hits(
    scene: GameScene, target: ParaSpaceCharacter, blow: Blow, amounts: Sequence[int]
) -> list[Hit]:
    """The hits of one attack, by SA, each through armour and on to all that follows.

    Between them they can stun only once.
    """
    hits, stunned = [], False
    for sa in amounts:
        stats, force = stats_of(scene.book, scene[target.id]), blow.force(sa)
        hits.append(Hit(sa, force, damage_after_armour(stats.layers, force, sa)))
        hurt(scene, target, hits[-1].damage, force=0 if stunned else force)
        stunned = stunned or force >= stats.kdv
    return hits


def hurt(
    scene: GameScene,
    character: ParaSpaceCharacter,
    damage: int,
    *,
    force: int = 0,
    fresh: bool = True,
    burns: bool = False,
) -> None:
    """Add damage that is already past armour. A `force` that reaches their KDV stuns.

    Damage that is not `fresh`, such as bleeding, earns no new try at first aid.
    """
    character, dealt = scene[character.id], None
    if character.effects and damage:
        # The blow is announced whole, whatever temporary DP soak up.
        dealt = Dealt(damage)
        character, damage = ongoing.spend_temporary_dp(scene, character, damage)
    stats, old = stats_of(scene.book, character), character.wounds
    before = bracket_of(scene.book, character)
    total = min(old.damage + damage, MOST_DAMAGE)
    after = Bracket.Dead if old.slain else stats.bracket(total)
    if after is Bracket.Dead:
        dead = (
            replace(old, damage=total, bleeding=False) if before is after else Wounds(damage=total)
        )
        if before is not after:
            ongoing.record_lost_spirit(scene, character)
        _go_down(scene, replace(character, wounds=dead), dealt)
        return
    if damage:
        wounds = replace(old, damage=total, bleeding=after >= Bracket.Serious)
        if fresh:
            wounds = replace(wounds, age=0, treated=False, revived=False, cared=(), dosed=())
        if burns or old.burnt:
            wounds = replace(wounds, burnt=min(old.burnt, old.damage) + damage * burns)
        if after > before:
            wounds = replace(wounds, mending=0)
        if after is Bracket.Deadly:
            if before is after and old.unconscious:
                out = old.unconscious + MINUTE * damage
            else:
                out = max(old.unconscious, MINUTE * (total - stats.bracket_tops[Bracket.Critical]))
            wounds = replace(wounds, unconscious=out)
        character = replace(character, wounds=wounds)
    if force and (character.stance.focused or character.stance.sprinting):
        character = with_stance(character, focused=False, sprinting=False)
    scene.put(character, dealt)
    if force >= stats.kdv and not is_down(character, after):
        stun(scene, character)
    if after > before and after in STAY_CONSCIOUS and not dropped_out(character, after):
        stay_conscious(scene, scene[character.id], STAY_CONSCIOUS[after], before)
    if is_down(character := scene[character.id], after):
        _go_down(scene, character)


def slay(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """Kill a character by something other than wounds."""
    character = scene[character.id]
    if bracket_of(scene.book, character) is not Bracket.Dead:
        ongoing.record_lost_spirit(scene, character)
    _go_down(scene, replace(character, wounds=Wounds(damage=character.wounds.damage, slain=True)))


def stun(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """Make a character lose their next Action, which may be one that they were holding."""
    fight = scene.fight
    fighting = fight is not None and character.id in fight.combatants
    begun = (
        [slot for slot in fight.slots if slot.begun and slot.who == character.id] if fight else []
    )
    if begun:
        turns.drop_slot(scene, begun[0])
        scene.record(ActionLost(character, "stunned"))
    stunned = fighting and not begun
    if scene[character.id].stance.treatment:
        scene.note(character, "{} is knocked back, which ends the first aid.", character)
    scene.put(with_stance(scene[character.id], stunned=stunned, aim=0, treatment=None))
    # A stun that has yet to cost an Action shows in their condition, so is not repeated here.
    also = "" if stunned else ", and stunned" + " out of this Action" * bool(begun)
    detail_unless_hidden(scene, character, f"Knocked back half a metre{also}")
    if character.effects or character.stance.magic_task:
        ongoing.interrupt(scene, character)
        ongoing.end_flagged(scene, character, effect_kinds.UNTIL_MOVED)


def knock_out(scene: GameScene, character: ParaSpaceCharacter, seconds: int) -> None:
    character = scene[character.id]
    longest = max(seconds, character.wounds.unconscious)
    _go_down(scene, with_wounds(character, unconscious=longest))


def _go_down(scene: GameScene, character: ParaSpaceCharacter, dealt: Dealt | None = None) -> None:
    """Store a character who has fallen, and end whatever they were doing."""
    scene.put(character, dealt)
    if character.stance.magic_task or character.magic.concentration:
        ongoing.interrupt(scene, character)
        character = scene[character.id]
    old = character.stance
    if old.treatment:
        scene.note(character, "{} falls, which ends the first aid.", character)
    kept = Stance(guards=old.guards, off_hand_attacks=old.off_hand_attacks, grounded=old.grounded)
    scene.put(replace(character, stance=replace(kept, onsets=old.onsets, smitten=old.smitten)))


def stay_conscious(
    scene: GameScene, character: ParaSpaceCharacter, tn: int, before: Bracket
) -> None:
    bonus = stats_of(scene.book, character).fitness
    result = roll_fitness(scene, character, "roll to stay conscious", bonus, before)
    short = tn - result.total
    holds = "Holds on" if character.wounds.unconscious else "Stays conscious"
    outcome = f"Out for {plural(short, 'minute')}" if short > 0 else holds
    line = Text("{}, Fitness against {} {}", outcome, tn, result.shown)
    # Even the total would tell players when an NPC will wake.
    shown = secret_if(character.npc and short > 0, line, "Fails the Fitness roll to stay conscious")
    detail_unless_hidden(scene, character, shown)
    if short > 0:
        knock_out(scene, character, short * MINUTE)


def collapses(scene: GameScene, character: ParaSpaceCharacter) -> bool:
    """Make someone who tries to act with Deadly wounds collapse, and return whether they did."""
    if bracket_of(scene.book, character) is not Bracket.Deadly:
        return False
    character, _ = turns.use_turn(scene, character)
    if not character.npc:
        _confirm_collapse(scene, character)
    with scene.events.caused(None, "collapse") as outcome:
        harm = roll_plain(scene, character, "collapse")
        detail_unless_hidden(scene, character, Text("Damage {}", harm.shown))
        hurt(scene, character, harm.total, fresh=False)
    outcome.lead(condition_report(scene, character, "tries to carry on, and collapses"))
    return True


def _confirm_collapse(scene: GameScene, character: ParaSpaceCharacter) -> None:
    """A collapse can kill, so it takes the player's own word, and orders pause instead."""
    if scene.fighting(character) and orders.runnable(scene, character.id):
        raise Refusal(f"{character.name} has Deadly wounds, and would collapse from the effort.")
    prompt = Text(
        "{} has Deadly wounds, so will collapse before doing that, and take **D10 more damage, "
        "which can kill**.\nIt is safer to rest, or to be treated by someone else.",
        character,
    )
    scene.ask(character, "collapse", prompt, [Choice("try", "Try anyway")])


def damage(scene: GameScene, request: Damage) -> None:
    kind = _KINDS.find(request.kind or "blow")
    if kind in ("knockout", "death"):
        refuse_unused(request, kind.capitalize(), "armour")
    cause = {"blow": "a blow", "knockout": "", "death": ""}.get(kind, kind)
    npc_wakes = kind == "knockout" and any(scene[who].npc for who in request.targets)
    if npc_wakes and not scene.all_hidden(request):
        # Being first, this also keeps the typed options, which Discord shows, from the players.
        scene.tell_gm("Players are not told when an NPC will wake.")
    with (
        scene.events.caused(None, cause) as outcome,
        scene.events.secret(npc_wakes or scene.all_hidden(request)),
    ):
        amount = scene.amount(scene[request.targets[0]], "damage", request.amount)
    for who in request.targets:
        character = scene[who]
        deed: Arg = ""
        with outcome:
            if kind == "death":
                slay(scene, character)
            elif kind == "poison" and has_flag(character, effect_kinds.IMMUNE):
                deed = "is immune to poison"
            elif kind == "knockout":
                knock_out(scene, character, amount * MINUTE)
                time = secret_if(npc_wakes, f" for {plural(amount, 'minute')}")
                deed = Text("is knocked out{}", time)
            else:
                deed = _deal(scene, character, amount, kind, armoured=request.armour)
        outcome.lead(condition_report(scene, character, deed))
        outcome = scene.events.caused(None, cause)


def _deal(
    scene: GameScene, character: ParaSpaceCharacter, amount: int, kind: str, *, armoured: bool
) -> Arg:
    layers = stats_of(scene.book, character).layers if armoured else ()
    taken, burns = damage_after_armour(layers, amount, 1), kind in ("fire", "acid")
    if layers:
        working = rolled(f"{amount}{armour_working(layers, 1)}", taken)
        scene.detail("{}", secret_if(character.npc, working))
    hurt(scene, character, taken, force=amount if burns or kind == "blow" else 0, burns=burns)
    unarmoured = Text("takes **{}** damage before armour", amount)
    return secret_if(armoured and character.npc, Text("takes **{}** damage", taken), unarmoured)
