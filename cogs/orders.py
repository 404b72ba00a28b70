"""/orders: playing by post."""

from contextlib import nullcontext

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import Exchange, exchange
from cogs.runtime.forms import form_answers, open_form
from cogs.runtime.routing import control
from cogs.ui import options as o
from cogs.ui.builder import page_asked, paged
from cogs.ui.messages import PRIMARY, Button, Menu, MenuOption, Message, Row, control_id, fit
from cogs.ui.reports import deliver
from rules.core.requests import Attack, GiveOrders
from rules.core.text.pages import Blank
from rules.service.play.orders import give_orders, orders_panel


class Orders(commands.Cog):
    @app_commands.command()
    @app_commands.guild_only()
    @app_commands.rename(distance="range")
    @app_commands.describe(
        target="Who to attack. any, the default, is the first foe standing",
        weapon="Defaults to what you hold",
        actions="What to do first, such as: aim, attack, reload, cast POWER on NAME, hold, pass",
        character="Defaults to your character, or for a GM every NPC. Can be a group",
        repeat="Every Round, until you change them",
        luck="Pause when a point of Luck could turn a bad hit",
        mode="How to attack, such as thrown or burst",
        distance="How far the target is",
        modifier=o.MODIFIER,
        cancel="Withdraw the orders",
    )
    async def orders(
        self,
        interaction: Interaction,
        target: o.OrderTarget | None,
        weapon: o.Weapon | None,
        actions: o.OrderSteps | None,
        character: o.Commanded | None,
        repeat: bool = False,
        luck: bool = False,
        mode: o.Mode | None = None,
        distance: o.Distance | None = None,
        modifier: o.AttackModifier | None = None,
        cancel: bool = False,
    ) -> None:
        """Give your Actions for the Round ahead of time, privately."""
        attack = Attack(
            weapon=weapon or "", mode=mode or "", range=distance or "", modifier=modifier or ""
        )
        request = GiveOrders(
            attack=attack,
            actions=actions or "",
            repeat=repeat,
            luck=luck,
            cancel=cancel,
            foes_only=not character,
        )
        here = exchange(interaction)
        await deliver(here, await here.change(give_orders, request, character, target))


@control("orders")
async def _orders(here: Exchange, fight: int) -> None:
    await _show_panel(here, fight, 0)


async def _show_panel(here: Exchange, fight: int, repeat: int, page: int = 0) -> None:
    panel = orders_panel(await here.read(), fight)
    options = [MenuOption(name, label) for name, label in panel.targets]
    buttons = [
        Button("Attack any foe", control_id("order", fight, repeat, "any"), PRIMARY),
        Button("Other…", control_id("orderform", fight, repeat)),
        Button(f"Repeat: {'on' if repeat else 'off'}", control_id("repeating", fight, 1 - repeat)),
        Button("Withdraw", control_id("order", fight, 0, "cancel"), enabled=panel.given),
    ]
    menu = Menu("Attack one foe", control_id("order", fight, repeat, "one"), paged(options, page))
    rows: list[Row] = [menu, buttons] if options else [buttons]
    await here.update(Message(fit("\n".join(["**Orders for**", *panel.lines]), 2000), rows=rows))


@control("repeating")
async def _repeating(here: Exchange, fight: int, repeat: int) -> None:
    await _show_panel(here, fight, int(bool(repeat)))


@control("orderform")
async def _order_form(here: Exchange, fight: int, repeat: int) -> None:
    blanks = [
        Blank(
            "actions", "Actions, with commas", hint="aim, attack, reload, cast POWER on NAME, pass"
        ),
        Blank("target", "Target", hint="any"),
        Blank("weapon", "Weapon", hint="What you hold"),
    ]
    await open_form(here, "Orders", control_id("order", fight, repeat, "form"), blanks)


@control("order")
async def _order(here: Exchange, fight: int, repeat: int, how: str) -> None:
    if how == "one" and (page := page_asked(here.values)) is not None:
        await _show_panel(here, fight, int(bool(repeat)), page)
        return
    given = [""] * (how == "one") + [value.strip() for value in here.values]
    actions, target, weapon, *_ = [*given, "", "", ""]
    request = GiveOrders(
        attack=Attack(weapon=weapon),
        actions=actions,
        repeat=bool(repeat),
        cancel=how == "cancel",
        foes_only=True,
    )
    reopen = control_id("orderform", fight, repeat)
    async with form_answers(here, reopen) if how == "form" else nullcontext():
        report = await here.change(give_orders, request, None, target, fight)
        await deliver(here, report, in_place="Orders given.")
