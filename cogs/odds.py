"""/odds."""

import re
from fractions import Fraction
from functools import partial
from typing import TypeAlias

from discord import Interaction, app_commands
from discord.app_commands import Transform
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import PERSONAL, control
from cogs.ui.input import options as o
from cogs.ui.messages import Button, Card, Message, control_id, width
from cogs.ui.pages import page_cards
from cogs.ui.pictures.chart import odds_with_chart
from rules.core.forecast.chances import Odds
from rules.core.requests import whole_number
from rules.core.text.render import Code, Text, render
from rules.dice import parse
from rules.errors import Refusal
from rules.maths import half_up, percent
from rules.service import finding, rolls
from rules.service.characters import sheets
from rules.service.forecast import odds as by_the_rules
from rules.service.forecast.odds import Asked
from rules.service.worker import jobs, threads

LONGEST_ID = 100
MOST_ROLLS = 4
MOST_TARGET = 999_999_999
MOST_SERVERS = 3
CHART = "odds.png"
# Text that starts like this was meant as dice, even if it is not good dice.
_LIKE_DICE = re.compile(r"[^a-z]|d[0-9%]", re.I)
_WORDS = {
    ">=": "{:,} or more",
    "<=": "{:,} or less",
    ">": "Over {:,}",
    "<": "Under {:,}",
    "=": "Exactly {:,}",
}

What: TypeAlias = Transform[str, o.Suggested(by_the_rules.suggest_what, 1000, macros=True)]
Target: TypeAlias = Transform[str, o.Suggested(by_the_rules.suggest_target, 1000, people=True)]
Modifier: TypeAlias = Transform[str, o.Suggested(by_the_rules.suggest_modifier)]
Using: TypeAlias = Transform[str, o.Suggested(by_the_rules.suggest_using)]


class Chances(commands.Cog):
    @app_commands.command(extras=PERSONAL)
    @app_commands.rename(distance="range")
    @app_commands.describe(
        dice="A skill, the word attack, a macro, or dice such as 3d6",
        target="A total or a difficulty to reach, or who to attack",
        modifier=o.MODIFIER,
        weapon="For an attack. Defaults to what you hold",
        mode="For an attack: how, such as thrown or burst",
        distance="For an attack: how far",
        against="For a skill: another character, for a contest",
        using="For a skill: another attribute than its usual one",
        character="Defaults to your active character. For a GM's attack, whoever is up",
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: What,
        target: Target | None,
        modifier: Modifier | None,
        weapon: o.Weapon | None,
        mode: o.Mode | None,
        distance: o.Distance | None,
        against: o.Other | None,
        using: Using | None,
        character: o.Controlled | None,
    ) -> None:
        """Show the chances of a check, an attack or any dice, privately."""
        here = exchange(interaction)
        options = (target, modifier, against, using, weapon, mode, distance, character)
        asked = Asked(dice, *(option or "" for option in options))
        total = whole_number(asked.target)
        alone = asked == Asked(dice, asked.target) and (total is not None or not target)
        if not await _is_dice(here, dice, alone=alone):
            await _show_by_the_rules(here, asked)
        elif not alone or abs(total or 0) > MOST_TARGET:
            raise Refusal(
                f"Dice take only a target, which is a whole number up to {MOST_TARGET:,}. "
                "Put any modifier in the dice, as in 3d6+2."
            )
        else:
            await _show(here, dice, total, private=True)


async def _is_dice(here: Exchange, typed: str, *, alone: bool) -> bool:
    """A macro comes before a skill of its name, unless an option is given that dice cannot take."""
    context = await here.read_with_macros()
    try:
        dice, macro = rolls.expand(context, typed)
        parse(dice, context.system.dialect)
    except Refusal:
        if _LIKE_DICE.match(typed) or (alone and here.caller.dm and not await _plays(here)):
            raise
        return False
    return alone or not macro


async def _plays(here: Exchange) -> bool:
    return any(map(finding.own, await here.contexts()))


async def _show_by_the_rules(here: Exchange, asked: Asked) -> None:
    if not here.caller.dm:
        prepared = await threads.run(by_the_rules.prepare, await here.read(), asked)
        await here.send(*page_cards(await by_the_rules.work_out(here.caller.user, prepared)))
        return
    # By DM they may have a character on each of several servers, of whom only some can roll it.
    found, refusals = sheets.whose(await here.contexts(), asked.character), []
    if len(found) > MOST_SERVERS:
        raise Refusal("You play on several servers. Name a character, or ask on their server.")
    for context, actor in found:
        try:
            prepared = await threads.run(by_the_rules.prepare, context, asked, actor)
        except Refusal as refusal:
            refusals.append(refusal)
        else:
            await here.send(*page_cards(await by_the_rules.work_out(here.caller.user, prepared)))
    if len(refusals) == len(found):
        raise refusals[0]


@control("odds", dm=True, heavy=True)
async def _share(here: Exchange, target: str, dice: str) -> None:
    await _show(here, dice, whole_number(target), private=False)


async def _show(here: Exchange, typed: str, target: int | None, *, private: bool) -> None:
    context = await here.read_with_macros()
    (dice, macro), dialect = rolls.expand(context, typed), context.system.dialect
    each_roll = parse(dice, dialect).rolls()
    if len(each_roll) > MOST_ROLLS:
        raise Refusal(f"Odds can cover at most {MOST_ROLLS} rolls at once.")
    texts = ["".join(roll.written).strip() for roll in each_roll] if each_roll[1:] else [dice]
    messages = []
    for roll, written in zip(each_roll, texts, strict=True):
        job = partial(odds_with_chart, written, dialect, target)
        [(odds, chart)] = await jobs.run(here.caller.user, [job], "Use fewer or smaller dice.")
        heading = render(Text("{}: {}", macro, Code(written)) if macro else Code(written))
        text = "\n".join([heading, *_lines(odds, roll.repeats)])
        message = Message(card=Card("Odds", text, CHART if chart else ""), private=private)
        message.files = {CHART: chart} if chart else {}
        messages.append(message)
    share = control_id("odds", "" if target is None else target, typed)
    if private and not here.interaction.context.dm_channel and width(share) <= LONGEST_ID:
        messages[-1].rows = [[Button("Share", share)]]
    await here.send(*messages)


def _lines(odds: Odds, repeats: int) -> list[str]:
    asked = []
    if odds.comparison and odds.success is not None:
        asked.append((odds.comparison.sign, odds.comparison.target, odds.success))
    if at := odds.target:
        chances = {">=": at.at_least, "<=": at.at_most, "=": at.exactly}
        asked += [(sign, at.total, chance) for sign, chance in chances.items()]
    lines = [
        f"{_WORDS[sign].format(total)}: **{_percent(odds, total, chance)}**"
        for sign, total, chance in dict.fromkeys(asked)
    ]
    if repeats > 1 and odds.comparison and odds.success is not None:
        once = _percent(odds, odds.comparison.target, 1 - (1 - odds.success) ** repeats)
        lines.append(f"At least once in {repeats}: **{once}**")
    extent = "" if odds.explodes else f" · range {odds.lowest:,} to {odds.highest:,}"
    lines.append(f"Mean **{_decimal(odds.mean)}**{extent}")
    if odds.usual != (odds.lowest, odds.highest):
        lines.append("At least 9 in 10 land on {:,} to {:,}".format(*odds.usual))
    if not asked and len(odds.lines) > 1:
        lines.append(_context(odds))
    if repeats > 1:
        lines.append(f"*For each of the {repeats} rolls.*")
    if odds.explodes:
        lines.append(
            f"Range {odds.lowest:,} to {odds.highest:,}, leaving out explosions that go on "
            "less than once in a million million rolls."
        )
    return lines


def _percent(odds: Odds, total: int, chance: Fraction) -> str:
    """A chance as text. Exploding dice are followed only so far, so 0 may just be tiny."""
    if odds.explodes and chance in (0, 1) and total >= odds.highest:
        return ">99.9%" if chance else "<0.1%"
    return percent(chance)


def _decimal(number: Fraction) -> str:
    hundredths = half_up(number * 100)
    whole, part = divmod(abs(hundredths), 100)
    return f"{'-' * (hundredths < 0)}{whole:,}.{part:02}".rstrip("0").rstrip(".")


def _context(odds: Odds) -> str:
    rows = [("", "exact", "or more", "or less")] + [
        (str(line.total), *map(percent, (line.exactly, line.at_least, line.at_most)))
        for line in odds.lines
    ]
    first = max(len(row[0]) for row in rows)
    body = "\n".join(f"{a:>{first}} {b:>6} {c:>8} {d:>8}" for a, b, c, d in rows)
    return f"```\n{body}\n```"
