"""What the rules need to know of who can view which channel."""

from collections.abc import Sequence

# What Discord calls a channel that the bot cannot view. The first release stored it.
HIDDEN_NAME = "___hidden___"


class Sight:
    """The channels that one person can view. This base class, for the bot itself, sees none."""

    def knows(self, server: int, channel: int) -> bool:
        """Whether they are known to have access, without asking Discord."""
        return False

    async def is_open_to(self, server: int, channel: int, users: Sequence[int]) -> bool:
        """Whether any of these other people has access. Any doubt is a no."""
        return False

    async def confirm(self, server: int, channel: int) -> bool:
        """Whether they have access, asking Discord if need be. Any doubt is a no."""
        return False
