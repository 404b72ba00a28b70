"""A step of a random game, the controls that it brings up, and the checks that watch it."""

from dataclasses import dataclass

from discord.app_commands import ContextMenu, Group
from simcord.components import walk_components

from cogs.runtime import routing
from cogs.ui.messages import unrouted
from rules.service.journal import entries
from tests.table import Out


@dataclass
class Step:
    """One thing that somebody did, and the stored game on each side of it."""

    # A command's name, a control's name, or a word of the local table such as `wait`.
    name: str
    out: Out
    before: dict
    after: dict
    # What it added to the journal, oldest first.
    entries: list
    typed: str

    @property
    def replays(self):
        return [replay for entry in self.entries if (replay := entries.replay_of(entry))]


@dataclass
class Control:
    message: object
    component: dict
    place: str
    audience: frozenset

    @property
    def name(self):
        return name_of(self.component["custom_id"])


def name_of(custom_id):
    return unrouted(custom_id)[1].split(":")[1]


class Check:
    """Something that must hold. It fails by assertion."""

    def __init__(self, game):
        self.game, self.table = game, game.table

    async def watch(self, step):
        """Look at any step, whether a person or a check made it."""

    async def probe(self, step):
        """Try something after a person's step."""

    async def finish(self):
        """Try something at the end of the game."""


def controls_in(out):
    return [
        Control(post.message, one, post.place, post.audience)
        for post in out.posts
        if post.change != "deleted" and post.audience
        for one in walk_components(post.message.components)
        if "custom_id" in one and not one.get("disabled")
    ]


def everything_usable(table):
    """The name of each command, item of the Apps menu, button, menu and form."""
    tree = table.bot.tree
    commands = {
        f"/{one.qualified_name}" for one in tree.walk_commands() if not isinstance(one, Group)
    }
    apps = {one.name for one in tree.get_commands() if isinstance(one, ContextMenu)}
    return commands | apps | set(routing._CONTROLS)
