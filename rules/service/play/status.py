"""`/status`: what has happened to a person, how their fights stand and what is wanted of them."""

from collections.abc import Mapping
from dataclasses import dataclass

from msgspec.structs import replace

from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.combat.turns import condition
from rules.core.map.distances import NO_FOE, standing_foes
from rules.core.orders.orders import must_choose_again
from rules.core.orders.words import describe_orders, describe_steps
from rules.core.scene import AnyScene
from rules.core.text.health import health_bar, health_line
from rules.core.text.names import first_few
from rules.core.text.render import Text, Timestamp, joined, plural, render, secret_if
from rules.service.context import Context
from rules.service.journal.catching_up import backlog_pages, backlogs
from rules.service.journal.catching_up.backlog_pages import Story
from rules.service.journal.catching_up.backlogs import CallerIn
from rules.service.journal.catching_up.news import Backlog
from rules.service.play.boards import gm_labels, public_labels, waiting_text
from rules.service.play.wanted import Wanted, channel_of, wanted_of
from rules.service.storage.documents import BOARD, CHARACTER, FIGHT, OFFER, Seen
from rules.service.turns import ambushes, timing

MOST_OTHERS = 12


@dataclass(frozen=True, slots=True)
class Status:
    """One channel, for one person."""

    context: Context
    backlog: Backlog | None
    # How things stand now.
    lines: list[str]
    wanted: list[Wanted]
    # A GM is looking by DM, which leaves out some rolls that are new to them.
    secret_rolls: bool = False
    # Whether they are a GM there, even if they are looking by DM.
    is_gm: bool = False

    @property
    def server(self) -> int:
        return self.context.caller.server

    @property
    def channel(self) -> int:
        return self.context.caller.channel

    async def story(self, *, harm_first: bool, skip: bool) -> Story | None:
        if self.backlog is None:
            return None
        return await backlog_pages.page(
            self.context, self.backlog, harm_first=harm_first, skip=skip
        )


@dataclass(frozen=True, slots=True)
class Survey:
    """One server, for one person. `backlogs` includes channels that they cannot now view,
    and those whose posts are put by."""

    context: Context
    statuses: list[Status]
    latest: int
    backlogs: Mapping[int, Backlog]

    def seen_after(self, shown: Mapping[int, Story | None]) -> Seen | None:
        """What they will have seen once these channels' stories are shown, if that is new."""
        behind, looked = {}, {}
        for channel, backlog in self.backlogs.items():
            if not backlog.news:
                behind[channel], looked[channel] = backlog.after, 0
            elif (story := shown.get(channel)) is None or story.left:
                behind[channel] = story.last if story else backlog.after
                looked[channel] = self.latest if story else backlog.looked or backlog.after
        with_news = [channel for channel, backlog in self.backlogs.items() if backlog.news]
        story = shown.get(with_news[0]) if len(with_news) == 1 else None
        page = (story.after, story.last) if story and story.left else None
        return backlogs.seen_now(self.context, self.latest, behind, looked, page)


async def survey(context: Context, caller_in: CallerIn) -> Survey:
    """Each channel of this server where the caller has news, a fight or something to do.

    One that they cannot view is left out without a word, since it may hold a surprise.
    """
    caller, tx, found = context.caller, context.tx, []
    latest, every = await backlogs.of_caller(context, caller_in)
    with_news = {channel: backlog for channel, backlog in every.items() if backlog.news}
    mine = {who for who, c in tx.all(CHARACTER, caller.user).items() if not c.npc}
    fights = {
        channel
        for channel, fight in tx.all(FIGHT).items()
        if fight.gm == caller.user or channel == caller.channel or mine & fight.combatants.keys()
    }
    offers = {channel_of(context, offer) for offer in tx.all(OFFER).values()}
    secret = await backlogs.with_secret_rolls(context) if caller.dm else set()
    for channel in {*with_news, *fights, *offers, *secret, caller.channel} - {0}:
        if not await caller.sight.confirm(caller.server, channel):
            continue
        there = context if channel == caller.channel else context.elsewhere(channel)
        # By DM nobody reads as a GM, but a GM is still told what waits for them.
        acting = await caller_in(caller.server, channel) if caller.dm else there.caller
        wanted = await wanted_of(there.at(acting)) if acting else []
        backlog = with_news.get(channel)
        is_gm = bool(acting and there.at(acting).is_gm)
        left_out = is_gm and channel in secret
        if wanted or backlog or left_out or channel in fights:
            lines = await _standing(there, backlog, mine)
            found.append(Status(there, backlog, lines, wanted, left_out, is_gm))
    return Survey(context, found, latest, every)


async def _standing(context: Context, backlog: Backlog | None, mine: set[int]) -> list[str]:
    """The fight and the caller's fighters or, with none, the health of those in the news."""
    scene, lines = context.scene(), []
    if fight := scene.fight:
        lines += [
            line for c in scene.fighters() if c.id in mine for line in own_lines(context, scene, c)
        ]
        if context.caller.dm:
            lines += _others(scene, mine)
        lines.append(await _headline(context, scene, fight))
    affected = backlog.affected if backlog else set()
    for who in sorted(mine & affected - set(fight.combatants if fight else ())):
        if (character := scene[who]).system == scene.system.key:
            lines.append(render(health_line(character, condition(scene, character))))
    if not fight and backlog and context.tx.get(BOARD, context.caller.channel):
        lines.append("There is no fight here now.")
    return lines


def _others(scene: AnyScene, mine: set[int]) -> list[str]:
    """Everyone else's bar of health, or that they have fallen, for a reader who does not have the
    board before them."""
    others = [c for c in scene.fighters() if not (c.hidden or c.id in mine)]
    states = [(c, condition(scene, c)) for c in sorted(others, key=lambda fighter: fighter.npc)]
    bars = [Text("{} {}", health_bar(state), c) for c, state in states if not state.down]
    fallen = {
        "Down": [c for c, state in states if state.down and not state.dead],
        "Dead": [c for c, state in states if state.dead],
    }
    lines = [joined(first_few(bars, MOST_OTHERS), "\n")] if bars else []
    lines += [
        Text("{}: {}", how, joined(first_few(who, MOST_OTHERS), ", "))
        for how, who in fallen.items()
        if who
    ]
    return [render(line) for line in lines]


async def shared_status(context: Context) -> str:
    """The part of `/status` that anyone may read: no orders, and nothing of NPCs."""
    scene = context.scene()
    lines = [await _headline(context, scene, scene.current_fight)]
    return "\n".join(
        lines + [own_lines(context, scene, c)[0] for c in scene.fighters() if context.owns(c)]
    )


async def _headline(context: Context, scene: AnyScene, fight: Fight) -> str:
    board = timing.board_of(context)
    if not fight.round:
        return "The fight has not begun."
    due = f" Deadline {render(Timestamp(board.deadline))}." if board.deadline else ""
    since = render(Timestamp(board.since))
    waiting = waiting_text(scene, await ambushes.is_ambushed(context))
    return f"**Round {fight.round}.** {waiting}, since {since}.{due}"


def own_lines(context: Context, scene: AnyScene, fighter: Character) -> list[str]:
    """What a fighter has left, and their orders, for whoever controls them."""
    fight = scene.current_fight
    left = plural(fight.actions_left(fighter.id), scene.system.action_word)
    name, state = (gm_labels if context.is_gm else public_labels)(scene.book, fighter)
    note = render(secret_if(fighter.npc, scene.system.turn_note(scene, fighter)), gm=context.is_gm)
    means = " · ".join(filter(None, [f"{left} left" if fight.round else "", note]))
    able = means and condition(scene, fighter).can_act
    lines = [f"{name} {state}\n-# {means}" if able else f"{name} {state}"]
    if condition(scene, fighter).dead:
        return lines
    combatant = fight.combatants[fighter.id]
    for orders in combatant.all_orders:
        aside = scene.system.orders_set_aside(scene, fighter)
        if orders is combatant.orders and (aside or scene.system.has_declared(scene, fighter)):
            declared = Text("-# Declared: {}.", describe_steps(scene, orders))
            if must_choose_again(scene, fighter):
                again = Text("-# Cannot act as declared, and must choose again. {}", orders.stuck)
                lines.append(render(again, gm=context.is_gm))
            elif not orders.stuck:
                lines.append(render(declared, gm=context.is_gm))
            if aside is None:
                continue
            orders = replace(aside, stuck=orders.stuck or aside.stuck)
        when = "every Round" if orders.repeat else f"Round {orders.round}"
        if orders.repeat and orders.round > fight.round_to_order(fighter.id):
            when += f" from Round {orders.round}"
        stuck = f" Paused: {orders.stuck}" if orders.stuck else ""
        if NO_FOE in stuck and standing_foes(scene, fighter):
            stuck = " They paused while no foe was in sight, and there is one now."
        words = describe_orders(scene, orders, fighter)
        text = Text("-# Orders for {}: {}.{}", when, words, stuck)
        lines.append(render(text, gm=context.is_gm))
    return lines
