"""ParaSpace as a game system."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.core import requests as r
from rules.core.character.model import derived
from rules.core.game import Arms, GameSystem
from rules.core.gear.units import Units, metres
from rules.paraspace.advancement.attempt import advance
from rules.paraspace.advancement.options import XP_A_GAME, options
from rules.paraspace.catalogue import effect_kinds, lookup
from rules.paraspace.catalogue.book import Book, GameScene
from rules.paraspace.catalogue.durations import ROUND_SECONDS
from rules.paraspace.character import sheet
from rules.paraspace.character.fields import is_attribute, set_field
from rules.paraspace.character.file import reading, writing
from rules.paraspace.character.model import ParaSpaceCharacter, luck_left, spend_luck
from rules.paraspace.character.summary import summary
from rules.paraspace.checks.check import check, check_figures
from rules.paraspace.combat import between_turns, rounds, tactics
from rules.paraspace.combat.actions import ACTIONS, act
from rules.paraspace.combat.attack import attack
from rules.paraspace.combat.range import MEASURES, move, moved, standard_move
from rules.paraspace.combat.weapons import weapon_warning
from rules.paraspace.creation import templates
from rules.paraspace.creation.builder.pages import ParaSpaceBuilder
from rules.paraspace.gear.commands import VERBS, gear
from rules.paraspace.gear.inventory import INVENTORY
from rules.paraspace.health.damage import damage
from rules.paraspace.health.healing import end_stun, heal, rest
from rules.paraspace.health.wounds import condition, damage_between, visible_states
from rules.paraspace.options import PASSIVE_SHIELDS, SETTING
from rules.paraspace.powers import ongoing
from rules.paraspace.powers.cast import attack_powers, cast
from rules.paraspace.powers.timers import age_doses
from rules.paraspace.suggest import suggest

Rule = Callable[[GameScene, Any], None]
_RULES: Mapping[type[r.Request], Rule] = {
    r.Check: check,
    r.Attack: attack,
    r.Move: move,
    r.Act: act,
    r.Cast: cast,
    r.Gear: gear,
    r.Advance: advance,
    r.SetField: set_field,
    r.Damage: damage,
    r.Heal: heal,
    r.Rest: rest,
}


def _then_check_surprise(rule: Rule) -> Rule:
    """Wrap a rule to end the surprise if it used the last ambusher's Action or felled them."""

    def play(scene: GameScene, request: r.Request) -> None:
        rule(scene, request)
        rounds.after_surprise(scene)

    return play


SYSTEM: GameSystem[ParaSpaceCharacter, Book, GameScene] = GameSystem(
    key="paraspace",
    title="ParaSpace",
    character_type=ParaSpaceCharacter,
    book_type=Book,
    builder=ParaSpaceBuilder(),
    rules={request: _then_check_surprise(rule) for request, rule in _RULES.items()},
    revived_act_at_once=False,
    round_seconds=ROUND_SECONDS,
    measures=MEASURES,
    full_move=standard_move,
    moved=moved,
    plain_npc="Average",
    example_skill="Notice",
    example_figures="init 5, dodge 6, hit 8, damage 15, hp 120",
    effect_kinds=effect_kinds.KINDS,
    is_caused_effect=ongoing.is_caused_effect,
    kept_states=(
        "stunned",
        "dazed",
        "bleeding",
        "prone",
        "blind",
        "surprised",
        "unconscious",
        "dead",
    ),
    standing_defences=("best", "dodge", "parry", "block", "none", "ask"),
    gear_verbs=tuple(VERBS),
    inventory=INVENTORY,
    age_goods=age_doses,
    arms=Arms(
        ("melee_weapons", "missile_weapons", "shields", "armour"),
        {
            "damage": ("dmg", "dmg_fixed"),
            "extra damage": ("dmg_fixed",),
            "range": ("rng", "rng_fixed"),
            "weight": ("kg",),
            "parry": ("par",),
            "dodge": ("dge",),
            "armour": ("tou",),
            "coverage": ("ac",),
            "price": ("prc",),
            "cost": ("prc",),
        },
        price_field="prc",
        units={
            "rng": Units(metres(2), "PH", "For a fixed range, write rng 0, rng fixed 100 m."),
            "rng_fixed": Units(metres(2, cm=1)),
            "reach": Units(metres(2, cm=1)),
            "kg": Units({"kg": 1}),
        },
    ),
    options=(SETTING, PASSIVE_SHIELDS),
    usual_award=XP_A_GAME,
    gm_sections=("npcs",),
    is_attribute=is_attribute,
    templates=lambda scene, typed, npc: templates.template_names(scene.book, typed, npc=npc),
    from_template=lambda scene, typed, npc: templates.from_template(scene.book, typed, npc=npc),
    sheet=lambda scene, character: sheet.sheet(scene.book, character),
    condition=derived(condition),
    damage_between=damage_between,
    states=visible_states,
    summary=summary,
    advances=lambda scene, character: options(scene.book, character),
    write=writing.write,
    read=reading.read,
    suggest=suggest,
    check_figures=check_figures,
    describe=lookup.describe,
    actions=ACTIONS,
    gear=lambda scene, character: sheet.gear_sections(scene.book, character),
    effect_ended=ongoing.effect_ended,
    luck_left=luck_left,
    spend_luck=spend_luck,
    start_round=rounds.start_round,
    roll_initiative=rounds.roll_initiative,
    plan=rounds.plan,
    start_turn=between_turns.start_turn,
    end_stun=end_stun,
    passed=between_turns.passed,
    roster_changed=rounds.roster_changed,
    end_round=between_turns.end_round,
    leave_fight=between_turns.leave_fight,
    tactic=tactics.tactic,
    finishing_step=tactics.finishing_step,
    is_casting=lambda fighter: fighter.stance.magic_task is not None,
    require_means=tactics.require_means,
    last_resort=tactics.last_resort,
    attack_powers=attack_powers,
    is_armed=tactics.is_armed,
    finish_tasks=between_turns.finish_tasks,
    weapon_warning=weapon_warning,
    turn_note=between_turns.turn_note,
)
