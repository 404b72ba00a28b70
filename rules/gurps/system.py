"""The GURPS house rules, as shared code sees them."""

from typing import get_args

from rules.core import requests as r
from rules.core.character.model import derived
from rules.core.game import Arms, GameSystem
from rules.core.gear.units import Units
from rules.dice import Dialect
from rules.gurps.advancement.attempt import advance
from rules.gurps.advancement.options import advances
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.lookup import describe
from rules.gurps.catalogue.rows import RollKind
from rules.gurps.character.fields import set_field
from rules.gurps.character.file.reading import read_character
from rules.gurps.character.file.writing import write_character
from rules.gurps.character.gcs.library import EQUIPMENT, SKILLS, read_library
from rules.gurps.character.gcs.merge import merge_gcs
from rules.gurps.character.gcs.other_files import FILE_ADVICE
from rules.gurps.character.gcs.reader import read_gcs
from rules.gurps.character.model import GameScene, GurpsCharacter
from rules.gurps.character.npc_figures import group_figures
from rules.gurps.character.parsing import require_only_a_name
from rules.gurps.character.sheet import current_gear, sheet
from rules.gurps.character.summary import summary
from rules.gurps.checks.check import check, check_figures, plain_check
from rules.gurps.combat.actions import ACTIONS, act
from rules.gurps.combat.attack import attack
from rules.gurps.combat.modes import BOUND, kept_choices
from rules.gurps.combat.range import MEASURES, can_move, full_move, move
from rules.gurps.combat.rounds import (
    effect_ended,
    finish_tasks,
    leave_fight,
    passed,
    plan,
    roll_initiative,
    roster_changed,
    start_turn,
    turn_note,
)
from rules.gurps.combat.tactics import (
    is_armed,
    prepared_for,
    require_means,
    tactic,
    takes_longer,
    waiting_step,
)
from rules.gurps.combat.too_hard import why_close_in
from rules.gurps.combat.weapons import weapon_by_hand, weapon_warning
from rules.gurps.creation.builder import GurpsBuilder
from rules.gurps.creation.templates import from_template, template_names
from rules.gurps.gear.commands import GEAR_VERBS, gear
from rules.gurps.gear.inventory import INVENTORY
from rules.gurps.gear.weapon_figures import YARDS_IN_A_MILE
from rules.gurps.health.crippling import names_crippling
from rules.gurps.health.damage import damage
from rules.gurps.health.damage_dice import require_damage
from rules.gurps.health.healing import heal, rest
from rules.gurps.health.hindrances import GRAPPLED, STUNNED, has_effect, let_go
from rules.gurps.health.wounds import condition, damage_between, visible_states
from rules.gurps.options import OPTIONS
from rules.gurps.powers.cast import attack_powers, cast
from rules.gurps.suggest import suggest

_YARDS = dict.fromkeys(("yards", "yard", "yd", "yds"), 1)

SYSTEM: GameSystem[GurpsCharacter, Book, GameScene] = GameSystem(
    key="gurps",
    title="GURPS house rules",
    character_type=GurpsCharacter,
    book_type=Book,
    builder=GurpsBuilder(),
    rules={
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
    },
    round_seconds=1,
    rolls_initiative=False,
    measures=MEASURES,
    can_move=can_move,
    full_move=full_move,
    plain_npc="Average",
    example_skill="DX",
    example_figures="skill 12, damage 1d+2 cut, dodge 9, DR 2, HT 11",
    effect_kinds=get_args(RollKind)[1:],
    standing_defences=("best", "dodge", "parry", "block", "none", "ask"),
    gear_verbs=GEAR_VERBS,
    inventory=INVENTORY,
    arms=Arms(
        ("weapons", "armour"),
        {"cost": ("price",), "hit": ("bonus",), "armour": ("dr",)},
        units={
            "range": Units(_YARDS | dict.fromkeys(("mi", "mile", "miles"), YARDS_IN_A_MILE)),
            "reach": Units(_YARDS),
        },
        checks={"damage": require_damage, "skill": require_only_a_name},
    ),
    dialect=Dialect(default_sides=6, armour_divisors=True),
    options=OPTIONS,
    xp_unit="points",
    action_word="turn",
    one_action_a_round=True,
    gm_sections=("npcs",),
    foreign_suffix=".gcs",
    library_suffixes=(SKILLS, EQUIPMENT),
    file_advice=FILE_ADVICE,
    foreign_record="last GCS file",
    templates=template_names,
    from_template=from_template,
    sheet=lambda scene, character: sheet(scene.book, character),
    condition=derived(condition),
    damage_between=damage_between,
    states=visible_states,
    summary=summary,
    advances=advances,
    write=write_character,
    read=read_character,
    read_foreign=read_gcs,
    read_library=read_library,
    merge_foreign=merge_gcs,
    suggest=suggest,
    describe=describe,
    actions=ACTIONS,
    gear=lambda scene, character: current_gear(scene.book, character),
    roll_initiative=roll_initiative,
    plan=plan,
    start_turn=start_turn,
    passed=passed,
    moved=let_go,
    roster_changed=roster_changed,
    effect_ended=effect_ended,
    finish_tasks=finish_tasks,
    leave_fight=leave_fight,
    tactic=tactic,
    prepared_for=prepared_for,
    waiting_step=waiting_step,
    takes_longer=takes_longer,
    why_close_in=why_close_in,
    require_means=require_means,
    attack_powers=attack_powers,
    is_armed=is_armed,
    weapon_by_hand=weapon_by_hand,
    turn_note=turn_note,
    kept_choices=kept_choices,
    group_figures=group_figures,
    plain_check=plain_check,
    check_figures=check_figures,
    can_attack=lambda fighter: not has_effect(fighter, STUNNED),
    kept_states=("prone", "kneeling", "surprised", "unconscious", "dead"),
    named_effects=lambda book: (STUNNED.title(), GRAPPLED.title(), BOUND.title()),
    is_caused_effect=lambda book, name: names_crippling(name) or bool(book.powers.get(name)),
    weapon_warning=weapon_warning,
)
