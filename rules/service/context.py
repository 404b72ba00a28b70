"""Who is asking, where, and what they are allowed: the context of every command."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from rules.core.catalogue.book import Rulebook
from rules.core.catalogue.secret_items import known_to, secret_names
from rules.core.character.model import Character
from rules.core.combat.fight import Fight
from rules.core.game import AnySystem
from rules.core.options import ON, TRUST
from rules.core.scene import AnyScene, Scene
from rules.core.tape import DrawnFace, Tape
from rules.core.text.render import Channel
from rules.dice.source import Source
from rules.errors import Refusal
from rules.service.homebrew.books import rulebook, saved_templates
from rules.service.sight import Sight
from rules.service.storage.documents import BOARD, CHARACTER, FIGHT, SETTINGS, STASH, Settings
from rules.service.storage.store import EVERYONE, GMS, Store
from rules.service.storage.transaction import Documents, Transaction
from rules.systems import DEFAULT, SYSTEMS


@dataclass(frozen=True, slots=True)
class Caller:
    """`dm` holds in a DM, and anywhere else that has not installed the app.

    There, `server` is the user's own id: a place for their personal macros and nothing else.
    """

    server: int
    channel: int
    user: int
    # The channel that a thread belongs to.
    parent: int = 0
    roles: tuple[int, ...] = ()
    manager: bool = False
    dm: bool = False
    server_name: str = ""
    channel_name: str = ""
    sight: Sight = field(default_factory=Sight, compare=False)

    def in_own_place(self) -> "Caller":
        """The same person, where their personal macros are kept."""
        return Caller(self.user, self.channel, self.user, dm=True, sight=self.sight)


class Context:
    def __init__(
        self, tx: Transaction, caller: Caller, store: Store, dice: Source, now: float
    ) -> None:
        self.tx, self.caller, self.store, self.dice, self.now = tx, caller, store, dice, int(now)
        self.characters = Documents(tx, CHARACTER)
        # They are kept outside this server, so only commands that roll macros load them.
        self.personal_macros: Mapping[str, str] = {}

    def at(self, caller: Caller) -> "Context":
        """The same transaction, seen from another channel or by somebody else."""
        return Context(self.tx, caller, self.store, self.dice, self.now)

    def elsewhere(self, channel: int) -> "Context":
        """Seen from a channel that has had a fight."""
        board = self.tx.get(BOARD, channel)
        parent = board.parent if board else 0
        if (channel, parent) == (self.caller.channel, self.caller.parent):
            return self.at(self.caller)
        return self.at(replace(self.caller, channel=channel, parent=parent))

    @property
    def layers(self) -> list[Settings]:
        """The settings that hold here, the most general first."""
        keys = dict.fromkeys((0, self.caller.parent, self.caller.channel))
        return [settings for key in keys if (settings := self.tx.get(SETTINGS, key))]

    @property
    def chosen_system(self) -> AnySystem:
        keys = [layer.system for layer in self.layers if layer.system]
        return SYSTEMS[keys[-1] if keys else DEFAULT]

    @cached_property
    def system(self) -> AnySystem:
        return SYSTEMS[fight.system] if (fight := self.fight) else self.chosen_system

    @property
    def options(self) -> Mapping[str, str]:
        return {key: value for layer in self.layers for key, value in layer.options.items()}

    @property
    def fight(self) -> Fight | None:
        return self.tx.get(FIGHT, self.caller.channel)

    def book(self, system: AnySystem | None = None) -> Rulebook:
        """A player's lacks the named items that are still the GM's secret."""
        book = rulebook(self.tx, system := system or self.system)
        if not book.homebrew or self.is_gm or not secret_names(book, system):
            return book
        return known_to(book, system, self.party_and_stash(system))

    def party_and_stash(self, system: AnySystem) -> list[Character]:
        party = [c for c in self.tx.all(CHARACTER).values() if not c.npc]
        return [c for c in (*party, *self.tx.all(STASH).values()) if c.system == system.key]

    def scene(self, system: AnySystem | None = None, tape: tuple[DrawnFace, ...] = ()) -> AnyScene:
        """For the channel's own system, unless another is named."""
        system = system or self.system
        return Scene(
            system,
            self.book(system),
            self.characters,
            Tape(self.dice, tape),
            new_id=self.tx.new_id,
            fight=self.fight if system is self.system else None,
            options=self.options,
            saved=saved_templates(self.tx, system),
            by_gm=self.is_gm,
        )

    def fight_of(self, who: int) -> tuple[int, Fight] | None:
        """The channel and the fight that a character is in."""
        fights = self.tx.all(FIGHT).items()
        return next(((where, f) for where, f in fights if who in f.combatants), None)

    # Who may do what.

    @cached_property
    def is_gm(self) -> bool:
        caller = self.caller
        if caller.dm or caller.manager:
            return not caller.dm
        settings = self.tx.get(SETTINGS, 0)
        return bool(settings and any(who in settings.gms for who in (caller.user, *caller.roles)))

    @property
    def trusted(self) -> bool:
        return self.is_gm or self.options.get(TRUST.key) == ON

    @property
    def audiences(self) -> tuple[int, ...]:
        return (EVERYONE, self.caller.user, *([GMS] if self.is_gm else []))

    def can_view(self, channel: int) -> bool:
        """Whether the caller is known to have access. It never waits for Discord."""
        return self.caller.sight.knows(self.caller.server, channel)

    def place_of(self, channel: int) -> Channel | str:
        """What a refusal may call another channel."""
        return Channel(channel) if self.can_view(channel) else "another channel"

    def require_gm(self, what: str) -> None:
        if not self.is_gm:
            raise Refusal(
                f"Only a GM can {what}. A GM has Manage Server, or was named with /setup gm."
            )

    def owns(self, character: Character) -> bool:
        return character.owner == self.caller.user and not character.npc

    def controls(self, character: Character) -> bool:
        return self.is_gm or self.owns(character)

    def require_control(self, character: Character) -> None:
        if self.controls(character):
            return
        if character.hidden:
            raise Refusal("Only a GM can do this.")
        if character.npc:
            raise Refusal("That is an NPC, so only a GM can do this.")
        raise Refusal(f"{character.name} is not yours. Only their player or a GM can do this.")

    def character(self, who: int) -> Any:
        if (character := self.characters.get(who)) is None:
            raise Refusal("That character is no longer here.")
        return character
