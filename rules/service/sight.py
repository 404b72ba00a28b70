"""What the rules need to know of who can view which channel."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

# What Discord calls a channel that the bot cannot view. The first release stored it.
HIDDEN_NAME = "___hidden___"


@dataclass(frozen=True, slots=True)
class Readers:
    """Who can view one channel. The defaults stand for one that Discord would not tell of."""

    # Which of the players can, and whether that is all of them.
    players: frozenset[int] = frozenset()
    whole_party: bool = False
    # Whether it is certain that a newcomer to the server cannot, nor any other of the players.
    restricted: bool = False


class Sight:
    """The channels that one person can view. This base class, for the bot itself, sees none."""

    def knows(self, server: int, channel: int) -> bool:
        """Whether they are known to have access, without asking Discord."""
        return False

    async def is_open_to(self, server: int, channel: int, users: Sequence[int]) -> bool:
        """Whether any of these other people has access. Any doubt is a no."""
        return False

    async def readers(
        self, server: int, channel: int, players: Sequence[int], gms: Collection[int]
    ) -> Readers:
        """Those of `players` who are GMs, or are not on the server, do not count."""
        return Readers()

    async def confirm(self, server: int, channel: int) -> bool:
        """Whether they have access, asking Discord if need be. Any doubt is a no."""
        return False
