"""Typed options with their limits and autocomplete, so that commands declare each in a word."""

from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias

import discord
from discord import app_commands
from discord.app_commands import Choice, Range, Transform

from cogs.discord_internals import option_types
from cogs.runtime.exchange import exchange
from cogs.runtime.lengths import typed_options
from cogs.ui.input import labels
from cogs.ui.input.people import with_mentions
from rules.core.game import Topic
from rules.core.text.prose import LONGEST_REMARK
from rules.service import suggestions as suggest
from rules.service.context import Context
from rules.service.play import moving
from rules.service.storage.store import Unavailable
from rules.service.suggestions import LabelledValue
from rules.service.worker import threads

Given = Mapping[str, str]
Suggest = Callable[[Context, str, Given], list[LabelledValue]]
Valid = Callable[[str, Given], bool]


def _figures(typed: str, given: Given) -> bool:
    return labels.is_figure(typed)


def anything(typed: str, given: Given) -> bool:
    return True


def only_offers(typed: str, given: Given) -> bool:
    return False


class Suggested(app_commands.Transformer[Any]):
    """A text option whose suggestions work by label as by value, with valid typed text first.

    `valid` says which text stands as typed; a whole suggestion always does. `across` looks, by
    DM, in every server that the caller plays on. `macros` loads their personal macros. With
    `people` it names characters, so an `@name` is looked up.
    """

    def __init__(
        self,
        source: Suggest,
        longest: int = 200,
        *,
        valid: Valid = _figures,
        across: bool = False,
        macros: bool = False,
        people: bool = False,
    ) -> None:
        self._source, self._longest, self._valid = source, longest, valid
        self._across, self._macros, self._people = across, macros, people

    @property
    def max_value(self) -> int:
        return self._longest

    async def transform(self, interaction: discord.Interaction, value: str, /) -> str:
        typed = value.strip()
        return await with_mentions(interaction, typed) if self._people else typed

    async def autocomplete(
        self, interaction: discord.Interaction, value: int | float | str, /
    ) -> list[Choice[int | float | str]]:
        typed, given = str(value)[: self._longest], _given(interaction)
        found = []
        for context in await self._contexts(interaction):
            found += await threads.run(self.offers, context, typed, given)
        typed = typed.strip()
        found = labels.typed_first(typed, labels.shown(found), valid=self._valid(typed, given))
        return [Choice(name=label, value=meant) for label, meant in found]

    def offers(self, context: Context, typed: str, given: Given) -> list[LabelledValue]:
        return labels.shown(self._source(context, typed, given))

    def value_in(self, context: Context, typed: str, given: Given) -> str:
        return labels.value_of(typed, lambda search: self.offers(context, search, given))

    async def value_of(self, interaction: discord.Interaction, typed: str) -> str:
        for context in await self._contexts(interaction):
            typed = await threads.run(self.value_in, context, typed.strip(), _given(interaction))
        return typed

    async def _contexts(self, interaction: discord.Interaction) -> list[Context]:
        here = exchange(interaction)
        read = here.read_with_macros if self._macros else here.read
        try:
            return await here.contexts() if self._across else [await read()]
        except Unavailable:
            return []


def _given(interaction: discord.Interaction) -> Given:
    given = {option["name"]: str(option["value"]) for option in typed_options(interaction)}
    return given | {"verb": interaction.command.name if interaction.command else ""}


async def replace_labels(interaction: discord.Interaction) -> None:
    """Put values in place of labels in an interaction's options, before anything reads them."""
    options = {
        option["name"]: option
        for option in typed_options(interaction)
        if isinstance(option["value"], str) and labels.may_be_label(option["value"])
    }
    if options:
        kinds = option_types(interaction.command)
        # What an option suggests depends on the character, and on the options before it.
        for name in sorted(kinds, key=lambda name: name != "character"):
            if name in options and isinstance(kind := kinds[name], Suggested):
                options[name]["value"] = await kind.value_of(interaction, options[name]["value"])


def from_typed(
    source: Callable[[Context, str], list[LabelledValue]], longest: int = 200, **how: Any
) -> Suggested:
    """An option whose suggestions do not depend on the other options."""
    return Suggested(lambda context, typed, given: source(context, typed), longest, **how)


def _people(whom: suggest.Whom, *, groups: bool = False, across: bool = False) -> Suggested:
    return Suggested(
        lambda context, typed, given: suggest.people(context, typed, whom, groups=groups),
        1000 if groups else 200,
        valid=only_offers,
        across=across,
        people=True,
    )


def _system(topic: Topic, longest: int = 200, **how: Any) -> Suggested:
    return Suggested(
        lambda t, typed, given: suggest.from_system(t, typed, given, topic), longest, **how
    )


Secret: TypeAlias = Literal["me", "gm"]
Expression: TypeAlias = Range[str, 1, 1000]
Name: TypeAlias = Range[str, 1, 200]
Note: TypeAlias = Range[str, 1, 200]
Remark: TypeAlias = Range[str, 1, LONGEST_REMARK]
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
How: TypeAlias = Transform[str, _system("how")]
Advance: TypeAlias = Transform[str, _system("advance")]
Field: TypeAlias = Transform[str, _system("field")]
Value: TypeAlias = Transform[str, _system("value", 1000)]
DamageKind: TypeAlias = Transform[str, _system("damage kind")]
HealKind: TypeAlias = Transform[str, _system("heal kind")]

# Longer than a roll may be, so that the dice engine names the limit.
Dice: TypeAlias = Transform[str, from_typed(suggest.dice, 1000, macros=True)]
Macro: TypeAlias = Transform[str, from_typed(suggest.macros, valid=only_offers, macros=True)]
Entry: TypeAlias = Transform[str, from_typed(suggest.entries)]
PlayerTemplate: TypeAlias = Transform[str, from_typed(suggest.player_templates)]
NpcTemplate: TypeAlias = Transform[str, from_typed(suggest.npc_templates)]
Standing: TypeAlias = Transform[str, from_typed(suggest.standing_defences)]
RollKinds: TypeAlias = Transform[str, from_typed(suggest.kinds_of_roll)]
EffectName: TypeAlias = Transform[str, from_typed(suggest.effects, valid=anything)]
Side: TypeAlias = Transform[str, from_typed(suggest.sides, valid=anything)]
FightChannel: TypeAlias = Transform[str, from_typed(suggest.fight_channels, valid=only_offers)]
Destination: TypeAlias = Transform[str, from_typed(moving.destinations, people=True)]
OrderTarget: TypeAlias = Transform[
    str, from_typed(suggest.order_targets, people=True, valid=only_offers)
]
OrderCondition: TypeAlias = Transform[str, from_typed(suggest.order_conditions, valid=anything)]
OrderSteps: TypeAlias = Transform[str, Suggested(suggest.order_steps, 500, people=True)]

WHOSE = "Defaults to your active character"
WHO_ACTS = "Defaults to your character, or for a GM whoever is up"
MODIFIER = "Numbers or named modifiers, with commas"
SECRET = "me: only you see it. gm: only a GM can read it"
SAY = "Words in character, shown with the result"
