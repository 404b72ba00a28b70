"""/odds."""

from fractions import Fraction
from functools import partial

from discord import Interaction, app_commands
from discord.app_commands import Range
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.routing import PERSONAL, control
from cogs.ui import options as o
from cogs.ui.chart import odds_with_chart
from cogs.ui.messages import Button, Card, Message, control_id, width
from rules.core.forecast.chances import Odds
from rules.core.requests import whole_number
from rules.core.text.render import Code, Text, render
from rules.dice import parse
from rules.errors import Refusal
from rules.maths import half_up, percent
from rules.service import rolls
from rules.service.worker import jobs

LONGEST_ID = 100
MOST_ROLLS = 4
CHART = "odds.png"
_WORDS = {
    ">=": "{:,} or more",
    "<=": "{:,} or less",
    ">": "Over {:,}",
    "<": "Under {:,}",
    "=": "Exactly {:,}",
}


class Chances(commands.Cog):
    @app_commands.command(extras=PERSONAL)
    @app_commands.describe(
        dice="Such as 3d6, 4d6k3 or d20+3>=12; or a macro", target="A total to reach or stay under"
    )
    async def odds(
        self,
        interaction: Interaction,
        dice: o.Dice,
        target: Range[int, -999_999_999, 999_999_999] | None,
    ) -> None:
        """Show the exact chances of a roll, privately."""
        await _show(exchange(interaction), dice, target, private=True)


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
