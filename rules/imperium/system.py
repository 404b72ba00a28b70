"""The Imperium of Humanity, as shared code sees it."""

from datetime import date
from itertools import islice

from rules.core import requests as r
from rules.core.character.model import derived
from rules.core.game import Arms, GameSystem
from rules.core.gear.units import Units, metres
from rules.dice import Dialect
from rules.imperium import suggest
from rules.imperium.advancement import attempt, levels, options
from rules.imperium.catalogue import lookup
from rules.imperium.catalogue.book import Book
from rules.imperium.catalogue.rows.values import ATTRIBUTES
from rules.imperium.character import sheet
from rules.imperium.character.fields import is_attribute, set_field
from rules.imperium.character.file import reading, writing
from rules.imperium.character.model import GameScene, ImperiumCharacter
from rules.imperium.character.summary import summary
from rules.imperium.checks import check
from rules.imperium.combat import actions, between_turns, rounds, tactics
from rules.imperium.combat.attack import attack
from rules.imperium.combat.range import MEASURES, can_move
from rules.imperium.combat.rounds import ROUND_SECONDS
from rules.imperium.creation import templates
from rules.imperium.creation.builder import ImperiumBuilder
from rules.imperium.gear import commands, trade
from rules.imperium.health import damage, hazards, healing, holds
from rules.imperium.health.wounds import (
    can_act,
    condition,
    damage_between,
    is_caused_effect,
    is_down,
    is_free,
    named_effects,
    visible_states,
)
from rules.imperium.options import OPTIONS
from rules.imperium.powers import cast


def _templates(scene: GameScene, typed: str, *, npc: bool) -> list[str]:
    return list(islice(templates.template_names(scene, typed, npc=npc), 25))


SYSTEM: GameSystem[ImperiumCharacter, Book, GameScene] = GameSystem(
    key="imperium",
    title="Imperium of Humanity",
    character_type=ImperiumCharacter,
    book_type=Book,
    builder=ImperiumBuilder(),
    rules={
        r.Check: check.check,
        r.Attack: attack,
        r.Move: tactics.move_in_good_time,
        r.Act: actions.act,
        r.Cast: cast.cast,
        r.Gear: commands.gear,
        r.Advance: attempt.advance,
        r.SetField: set_field,
        r.Damage: damage.damage,
        r.Heal: healing.heal,
        r.Rest: healing.rest,
    },
    round_seconds=ROUND_SECONDS,
    measures=MEASURES,
    full_move=MEASURES.step,
    can_move=can_move,
    can_attack=is_free,
    plain_npc=templates.BYSTANDER,
    example_skill="Navigation",
    example_figures="con 60, agl 40, speed 30, av 4, strike 45, damage 2D6",
    effect_kinds=("strike", "dodge", "checks", "damage", "initiative", *ATTRIBUTES),
    standing_defences=("best", "dodge", "none"),
    gear_verbs=tuple(commands.VERBS),
    inventory=trade.INVENTORY,
    arms=Arms(
        ("weapons", "armour"),
        {"price": ("cost",), "armour": ("av",), "range": ("max_range",), "reach": ("reach_cm",)},
        "thrown_as",
        "cost",
        units={
            "reach_cm": Units(metres(100, cm=1)),
            "thickness_cm": Units({"cm": 1}),
            **dict.fromkeys(("max_range", "radius", "sweep"), Units(metres(1))),
        },
        sums=("ammo_cost",),
    ),
    first_day=date(2442, 2, 3),
    dialect=Dialect(fractions=True),
    options=OPTIONS,
    action_word="turn",
    one_action_a_round=True,
    templates=_templates,
    from_template=templates.from_template,
    sheet=sheet.sheet,
    summary=summary,
    condition=derived(condition),
    damage_between=damage_between,
    states=visible_states,
    can_act=can_act,
    is_down=is_down,
    advances=options.advance_options,
    write=writing.write,
    read=reading.read,
    suggest=suggest.suggest,
    is_attribute=is_attribute,
    check_figures=check.check_figures,
    describe=lookup.describe,
    actions=actions.ACTIONS,
    gear=sheet.gear_sections,
    awarded=levels.gain_levels,
    effect_ended=hazards.effect_ended,
    start_round=rounds.start_round,
    roll_initiative=rounds.roll_initiative,
    plan=rounds.plan,
    earlier_slot=rounds.earlier_slot,
    later_slot=rounds.later_slot,
    start_turn=between_turns.start_turn,
    end_holds=holds.end_holds,
    end_round=between_turns.end_round,
    moved=actions.after_moving,
    leave_fight=between_turns.leave_fight,
    tactic=tactics.tactic,
    waiting_step=tactics.waiting_step,
    too_late=tactics.too_late,
    has_declared=rounds.has_declared,
    orders_set_aside=rounds.orders_set_aside,
    has_run_out=tactics.has_run_out,
    require_means=tactics.require_means,
    covers_several=tactics.covers_several,
    has_own_range=cast.has_own_range,
    busy_until=rounds.busy_until,
    as_made=tactics.as_made,
    last_resort=tactics.last_resort,
    attack_powers=cast.attack_powers,
    is_armed=tactics.is_armed,
    finish_tasks=between_turns.finish_tasks,
    named_effects=named_effects,
    is_caused_effect=is_caused_effect,
    kept_states=("bleeding", "poisoned", "dead"),
    turn_note=sheet.turn_note,
)
