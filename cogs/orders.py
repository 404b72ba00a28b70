"""/orders: playing by post."""

from discord import Interaction, app_commands
from discord.ext import commands

from cogs.runtime.exchange import UNSURE, Exchange, exchange
from cogs.runtime.forms import forget_answers, form_answers, open_form
from cogs.runtime.routing import BY_DM, control
from cogs.ui.input import options as o
from cogs.ui.long_menus import page_asked
from cogs.ui.messages import Message, control_id
from cogs.ui.reports import deliver, orders_buttons
from rules.core.requests import Attack, GiveOrders
from rules.core.text.render import Channel, render
from rules.errors import Refusal
from rules.service.context import Context
from rules.service.turns import ambushes, orders_form
from rules.service.turns.orders import fights_to_order, give_orders, names_anyone, same_again

MOST_FIGHTS_OFFERED = 5


class Orders(commands.Cog):
    @app_commands.command(extras=BY_DM)
    @app_commands.rename(distance="range")
    @app_commands.describe(
        target="Whom to attack: a name or a list, nearest, weakest, random, or only NAME",
        weapon="Defaults to what you hold",
        actions="What to do first: aim, reload, move to NAME, use ITEM, cast POWER on NAME, flee",
        condition="One exception, such as: pause if seriously wounded",
        character="Defaults to your character, or for a GM every NPC. Can be a group",
        repeat="Every Round, until you change them",
        luck="Pause when a point of Luck could turn a bad hit",
        mode="How to attack, such as thrown or burst",
        distance="How far the target is",
        modifier=o.MODIFIER,
        cancel="Withdraw the orders",
        say="Words in character, said once as the orders begin",
    )
    async def orders(
        self,
        interaction: Interaction,
        target: o.OrderTarget | None,
        weapon: o.Weapon | None,
        actions: o.OrderSteps | None,
        character: o.Commanded | None,
        condition: o.OrderCondition | None,
        repeat: bool = False,
        luck: bool = False,
        mode: o.Mode | None = None,
        distance: o.Distance | None = None,
        modifier: o.AttackModifier | None = None,
        cancel: bool = False,
        say: o.Remark | None = None,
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
            condition=condition or "",
            say=say or "",
            said_by=interaction.user.id if say else 0,
        )
        here = exchange(interaction)
        if await _go_to_fight(here, character):
            await deliver(here, await here.change(give_orders, request, character, target))
            forget_answers(here, "ordered")


async def _go_to_fight(here: Exchange, character: str | None) -> bool:
    """By DM or in a channel with no fight, go on in the one fight that is meant. If several could
    be, offer each instead."""
    if not here.caller.dm and (await here.read()).fight:
        return True
    found = [
        (context.caller.server, channel, fight.id)
        for context in await here.contexts()
        for channel, fight in fights_to_order(context)
        if await here.sight.confirm(context.caller.server, channel)
        if not character or names_anyone(await _as_there(here, context, channel), character)
    ]
    if not (found or here.caller.dm):
        return True
    if not found:
        nobody = f"“{character}” is in none of your fights" if character else "You are in no fight"
        nowhere = f"{nobody} that Roundkeeper can show you here. See /status."
        raise Refusal(UNSURE if here.sight.unsure else nowhere)
    if len(found) == 1:
        await here.act_in(*found[0][:2])
        return True
    text = (
        "That name fits in several fights, so no orders were given. Choose here."
        if character
        else "You are in several fights, so no orders were given. Add `character`, or choose here."
    )
    offers = [
        Message(render(Channel(channel)), rows=[orders_buttons(fight)], private=True).acting_in(
            server, channel
        )
        for server, channel, fight in found[:MOST_FIGHTS_OFFERED]
    ]
    await here.send(Message(text, private=True), *offers)
    return False


async def _as_there(here: Exchange, context: Context, channel: int) -> Context:
    """The caller as they would be in a fight's channel, since by DM nobody is a GM."""
    caller = await here.sight.caller_in(context.caller.server, channel)
    return context.at(caller) if caller else context.elsewhere(channel)


@control("orders")
async def _open_form(here: Exchange, fight: int) -> None:
    context = await here.read()
    who = orders_form.opened_for(context, fight)
    title, fields = orders_form.orders_form(context, fight, who)
    # The turn may move on while the form is open, so its id says whom it is for.
    await open_form(here, title, control_id("ordered", fight, who), fields)


@control("ordered")
async def _form_sent(here: Exchange, fight: int, who: int = 0) -> None:
    async with form_answers(here, control_id("orders", fight)) as answers:
        await deliver(here, await here.change(orders_form.submit, fight, who, answers))


@control("sameorders")
async def _same_again(here: Exchange, fight: int) -> None:
    ambushed = await ambushes.is_ambushed(await here.read())
    await deliver(here, await here.change(same_again, fight, ambushed))
    forget_answers(here, "ordered")


# The controls of the first release's panel, which may still be on somebody's screen.


@control("repeating")
@control("orderform")
async def _open_form_from_panel(here: Exchange, fight: int, repeat: int) -> None:
    title, fields = orders_form.orders_form(await here.read(), fight, repeat=bool(repeat))
    await open_form(here, title, control_id("ordered", fight), fields)


@control("order")
async def _order_from_panel(here: Exchange, fight: int, repeat: int, how: str) -> None:
    if how == "one" and page_asked(here.values) is not None:
        await _open_form_from_panel(here, fight, repeat)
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
    report = await here.change(give_orders, request, None, target, fight)
    await deliver(here, report, in_place="Orders given.")
