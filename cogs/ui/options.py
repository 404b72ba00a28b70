"""Typed options with their limits and autocomplete, so that commands declare each in a word."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from cogs.runtime.exchange import exchange
from cogs.ui.messages import clip
from rules.core.game import Topic
from rules.service import suggestions as suggest
from rules.service.context import Context
from rules.service.play import moving
from rules.service.storage.store import Unavailable
from rules.service.suggestions import MOST, LabelledValue
from rules.service.worker import threads

LONGEST_VALUE = 100
Suggest = Callable[[Context, str, Mapping[str, str]], list[LabelledValue]]


class Suggested(app_commands.Transformer[Any]):
    """A text option.

    `across` looks, by DM, in every server that the caller plays on. `macros` loads their
    personal macros.
    """

    def __init__(
        self, source: Suggest, longest: int = 200, *, across: bool = False, macros: bool = False
    ) -> None:
        self._macros = macros
        self._source, self._longest, self._across = source, longest, across

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        return value.strip()

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[Choice[int | float | str]]:
        here = exchange(interaction)
        given = {name: str(typed) for name, typed in interaction.namespace if typed is not None}
        given["verb"] = interaction.command.name if interaction.command else ""
        read = here.read_with_macros if self._macros else here.read
        try:
            contexts = await here.contexts() if self._across else [await read()]
        except Unavailable:
            return []
        typed = str(value)[: self._longest]
        offered = [await threads.run(self._source, context, typed, given) for context in contexts]
        found = {v: label for suggestions in offered for label, v in suggestions}
        fitting = [(label, v) for v, label in found.items() if 0 < len(v) <= LONGEST_VALUE]
        return [Choice(name=clip(label, 100), value=v) for label, v in fitting[:MOST]]


def _plain(
    source: Callable[[Context, str], list[LabelledValue]], longest: int = 200, **how: bool
) -> Suggested:
    return Suggested(lambda context, typed, given: source(context, typed), longest, **how)


def _people(whom: suggest.Whom, *, groups: bool = False, across: bool = False) -> Suggested:
    return Suggested(
        lambda context, typed, given: suggest.people(context, typed, whom, groups=groups),
        1000 if groups else 200,
        across=across,
    )


def _system(topic: Topic, longest: int = 200) -> Suggested:
    return Suggested(lambda t, typed, given: suggest.from_system(t, typed, given, topic), longest)


Secret: TypeAlias = Literal["me", "gm"]
Expression: TypeAlias = Range[str, 1, 1000]
Name: TypeAlias = Range[str, 1, 200]
Note: TypeAlias = Range[str, 1, 200]
Figures: TypeAlias = Range[str, 1, 500]
Amount: TypeAlias = Range[str, 1, 100]

Own: TypeAlias = Transform[str, _people("own")]
Controlled: TypeAlias = Transform[str, _people("controlled", across=True)]
Commanded: TypeAlias = Transform[str, _people("controlled", groups=True)]
Readable: TypeAlias = Transform[str, _people("readable", across=True)]
Other: TypeAlias = Transform[str, _people("anyone")]
Targets: TypeAlias = Transform[str, _people("target", groups=True)]
Fighters: TypeAlias = Transform[str, _people("fighter", groups=True)]

Skill: TypeAlias = Transform[str, _system("skill")]
Difficulty: TypeAlias = Transform[str, _system("target")]
Attribute: TypeAlias = Transform[str, _system("using")]
CheckModifier: TypeAlias = Transform[str, _system("check modifier")]
Weapon: TypeAlias = Transform[str, _system("weapon")]
Mode: TypeAlias = Transform[str, _system("mode")]
Distance: TypeAlias = Transform[str, _system("range")]
AttackModifier: TypeAlias = Transform[str, _system("attack modifier")]
Action: TypeAlias = Transform[str, _system("action")]
Detail: TypeAlias = Transform[str, _system("detail")]
Power: TypeAlias = Transform[str, _system("power")]
Item: TypeAlias = Transform[str, _system("item")]
How: TypeAlias = Transform[str, _system("how")]
Advance: TypeAlias = Transform[str, _system("advance")]
Field: TypeAlias = Transform[str, _system("field")]
Value: TypeAlias = Transform[str, _system("value", 1000)]
DamageKind: TypeAlias = Transform[str, _system("damage kind")]
HealKind: TypeAlias = Transform[str, _system("heal kind")]

# Longer than a roll may be, so that the dice engine names the limit.
Dice: TypeAlias = Transform[str, _plain(suggest.dice, 1000, macros=True)]
Macro: TypeAlias = Transform[str, _plain(suggest.macros, macros=True)]
Entry: TypeAlias = Transform[str, _plain(suggest.entries)]
PlayerTemplate: TypeAlias = Transform[str, _plain(suggest.player_templates)]
NpcTemplate: TypeAlias = Transform[str, _plain(suggest.npc_templates)]
Standing: TypeAlias = Transform[str, _plain(suggest.standing_defences)]
RollKinds: TypeAlias = Transform[str, _plain(suggest.kinds_of_roll)]
EffectName: TypeAlias = Transform[str, _plain(suggest.effects)]
Side: TypeAlias = Transform[str, _plain(suggest.sides)]
FightChannel: TypeAlias = Transform[str, _plain(suggest.fight_channels)]
Destination: TypeAlias = Transform[str, _plain(moving.destinations)]
OrderTarget: TypeAlias = Transform[str, _plain(suggest.order_targets)]
OrderSteps: TypeAlias = Transform[str, Suggested(suggest.order_steps, 500)]

WHOSE = "Defaults to your active character"
WHO_ACTS = "Defaults to your character, or for a GM whoever is up"
MODIFIER = "Numbers or named modifiers, with commas"
SECRET = "me: only you see it. gm: only a GM can read it"
