"""A table of five people and the real bot, driven a line at a time."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, Self

import discord
import simcord
from simcord import ResponseMessage, UserHandle
from simcord.backend.models import Interaction, Message

from bot.playtest.installs import INSTALLS
from bot.playtest.lines import controls
from bot.playtest.lines.commands import Command, by_full_name, offered, option_value, read_command
from bot.playtest.lines.files import Folder
from bot.playtest.lines.syntax import BadLine, listed, one_of, seconds_in, split_line
from bot.playtest.result import Result
from bot.playtest.watch import Watch
from bot.playtest.world import PEOPLE, PLACES, Json, World
from cogs.runtime.permissions import INVITED
from rules.dice.source import ScriptedSource, Source
from rules.service.storage.store import Unavailable

MakeBot = Callable[[str, Source], discord.Client]

LINE_ERRORS = (BadLine, simcord.SetupError, simcord.BackendError, TimeoutError)

HELP = """\
/roll 2d6+1             run a command; /help lists them
as ann                  speak as gm, ann, bob, cat or dan
in dm                   move to table, thread, side, private, whisper, other (a server) or dm
deny ann, allow ann     stop or let someone view the place where you are
deny bot, allow bot     the same, for the bot
withhold Send Messages  take permissions from the bot here; alone, give them all back
install commands        install the app here with its bot, as commands alone, or as personal
leave                   leave this server
dice 7 3                fix the next faces; after them the dice are random again
press Join              press the newest button with that label
choose Stealth, Climb   choose from the newest menu that has those options
fill name:Barry         fill in the open form and send it
suggest /check skill:s  show what Discord would suggest for the last option
paste /check skill:ste  run it with the label of the first suggestion for the last option
apps Details            use an item of the Apps menu on the newest message, or on a person
wait 26h                let time pass, in s, m, h, d or w
restart                 stop the bot and start it again
quit                    leave the table"""


def roundkeeper(database: str, dice: Source) -> discord.Client:
    from bot.client import Roundkeeper

    return Roundkeeper(database, dice)


class Table:
    """The local table. Use `async with Table(path) as table`, then `await table.run(line)`."""

    def __init__(
        self,
        db_path: Path,
        *,
        folder: Path | None = None,
        start: datetime | None = None,
        make_bot: MakeBot = roundkeeper,
    ) -> None:
        """`folder` is where uploads are read and the bot's files are saved."""
        self.db_path = Path(db_path)
        self.folder = Folder(folder or Path())
        self.dice = ScriptedSource()
        self.person, self.place = "gm", "table"
        self._start = start or datetime.now(UTC)
        self._clock_path = Path(f"{db_path}.clock")
        self._make_bot = make_bot
        self._forms: dict[str, Interaction] = {}
        self.verbs: dict[str, Callable[[str], Awaitable[str | None]]] = {
            "/": self._slash,
            "as": self._as,
            "in": self._in,
            "allow": partial(self._access, allowed=True),
            "deny": partial(self._access, allowed=False),
            "withhold": self._withhold,
            "install": self._install,
            "leave": self._leave,
            "dice": self._dice,
            "press": self._press,
            "choose": self._choose,
            "fill": self._fill,
            "suggest": self._suggest,
            "paste": self._paste,
            "apps": self._apps,
            "wait": self._wait,
            "restart": self._restart,
            "help": self._help,
        }

    async def __aenter__(self) -> Self:
        # A saved game's clock may be ahead of the real one, and must never run back.
        with suppress(OSError, ValueError):
            left_at = datetime.fromtimestamp(float(self._clock_path.read_text()), UTC)
            self._start = max(self._start, left_at + timedelta(seconds=1))
        self.world = World(self._new_bot(), self._start)
        self._watch = Watch(self.world)
        async with AsyncExitStack() as stack:
            logging.getLogger().addHandler(self._watch)
            stack.callback(logging.getLogger().removeHandler, self._watch)
            stack.push_async_callback(self.env.shutdown)
            stack.push_async_callback(self.world.close_bot)
            await self.env.start()
            self._save_clock()
            stack.callback(self._save_clock)
            self._stack = stack.pop_all()
        return self

    async def __aexit__(self, *_: object) -> None:
        await self._stack.aclose()

    @property
    def env(self) -> simcord.Env:
        return self.world.env

    @property
    def bot(self) -> discord.Client:
        return self.env.bot

    async def run(self, line: str) -> Result:
        """Carry out one line, wait until the bot has finished, and report what happened."""
        note, problem = None, ""
        try:
            note = await self.carry_out(line)
        except LINE_ERRORS as error:
            problem = str(error)
        result = self.collect()
        result.problem = problem or result.problem
        result.notes += [note] if note else []
        return result

    async def carry_out(self, line: str) -> str | None:
        """Do what a line says. Returns anything that the table itself has to add."""
        verb, rest = split_line(line)
        if verb and verb not in self.verbs:
            raise BadLine(f"A line starts with {listed(self.verbs)}. Type help to see how.")
        return await self.verbs[verb](rest) if verb else None

    def collect(self, *, save: bool = True) -> Result:
        """Report all that has happened since the last line, and save the files that came."""
        result = self._watch.take(self.person, self.place)
        for interaction in result.interactions:
            if interaction.modal:
                self._forms[self.person] = interaction
        for post in result.posts if save else ():
            for name, data in post.files.items():
                try:
                    result.notes.append(f"Saved {self.folder.save(name, data)}")
                except OSError as error:
                    result.problem = f"Cannot save {name}: {error.strerror}."
        return result

    def commands(self) -> dict[str, Json]:
        return by_full_name(offered(self.world, self.person, self.place))

    def read(self, text: str) -> Command:
        return read_command(text, offered(self.world, self.person, self.place))

    def open_form(self) -> Json | None:
        interaction = self._forms.get(self.person)
        return interaction.modal if interaction and not interaction.modal_consumed else None

    def in_sight(self) -> list[list[Message]]:
        """The messages that this person can see, newest first: those here, then the others."""
        history = self.world.history
        others = [one for at in PLACES if at != self.place for one in history(self.person, at)]
        return [history(self.person, self.place), sorted(others, key=lambda one: -one.id)]

    async def suggestions(self, command: Command) -> list[Json]:
        """What Discord would offer for the last option typed."""
        if not command.typed:
            raise BadLine("End with an option, as in `suggest /check skill:ste`.")
        *others, (name, typed) = command.typed.items()
        option = command.options[name]
        if option.get("choices"):
            return [one for one in option["choices"] if typed.lower() in one["name"].lower()]
        if not option.get("autocomplete"):
            raise BadLine(f"/{command.name} has no suggestions for {name}.")
        filled = {}
        for other, text in others:
            with suppress(BadLine):  # Discord leaves out what it cannot read yet.
                filled[other] = self._value(command.options[other], text)
        actor = self.world.actor(self.person, self.place)
        if isinstance(actor, UserHandle):
            return await actor.autocomplete(command.name, name, typed, **filled)
        channel = self.world.channels[self.place]
        return await actor.autocomplete(channel, command.name, name, typed, **filled)

    async def wait(self, seconds: float) -> None:
        await self.world.wait(seconds)
        self._save_clock()

    def _new_bot(self) -> discord.Client:
        return self._make_bot(str(self.db_path), self.dice)

    def _save_clock(self) -> None:
        try:
            self._clock_path.write_text(f"{self.env.now().timestamp()}\n")
        except OSError as error:
            raise Unavailable(f"{self._clock_path.name}: {error.strerror}") from error

    def _value(self, option: Json, typed: str) -> Any:
        return option_value(option, typed, self.world, self.place, self.folder)

    async def _slash(self, text: str) -> None:
        await self._send(self.read(text))

    async def _paste(self, text: str) -> None:
        """After a paste or an edit, Discord sends a suggestion's label in place of its value."""
        command = self.read(text)
        if not (choices := await self.suggestions(command)):
            raise BadLine("Nothing is suggested for that.")
        command.typed[list(command.typed)[-1]] = choices[0]["name"]
        await self._send(command)

    async def _apps(self, text: str) -> None:
        self._server()
        name, _, person = (part.strip() for part in text.partition(":"))
        actor, channel = self.world.actor(self.person, self.place), self.world.channels[self.place]
        assert isinstance(actor, simcord.MemberActor)
        shown = [one for one in self.in_sight()[0] if one.content and not one.is_ephemeral]
        if person:
            target: Any = one_of(person, self.world.entities(self.place, "user"), "a person")
        elif shown:
            target = ResponseMessage(self.env, shown[0])
        else:
            raise BadLine("There is no message here. For a person: `apps Character sheet: ann`.")
        await actor.context_menu(channel, name, target)

    async def _send(self, command: Command) -> None:
        options = {
            name: self._value(command.options[name], typed)
            for name, typed in command.typed.items()
            if typed
        }
        actor = self.world.actor(self.person, self.place)
        if isinstance(actor, UserHandle):
            await actor.slash(command.name, **options)
        else:
            await actor.slash(self.world.channels[self.place], command.name, **options)

    async def _suggest(self, text: str) -> str:
        choices = await self.suggestions(self.read(text))
        lines = [
            one["name"] + ("" if one["name"] == str(one["value"]) else f" → {one['value']}")
            for one in choices
        ]
        return "\n".join(lines) or "No suggestions."

    async def _as(self, person: str) -> None:
        self.person = one_of(person.lstrip("@"), {name: name for name in PEOPLE}, "a person")

    async def _in(self, place: str) -> None:
        self.place = one_of(place.lstrip("#"), {name: name for name in PLACES}, "a place")

    def _server(self) -> simcord.GuildHandle:
        if (server := self.world.channel(self.person, self.place).guild) is None:
            raise BadLine("That needs a server. Move to one first, as in `in table`.")
        return server

    async def _access(self, person: str, *, allowed: bool) -> None:
        self._server()
        ids = {name: user.id for name, user in self.world.users.items()}
        user = one_of(person.lstrip("@"), ids | {"bot": self.env.backend.bot_user.id}, "a person")
        self.world.set_access(user, self.place, allowed=allowed)
        await self.env.settle(idle=0.002)

    async def _withhold(self, text: str) -> None:
        self._server()
        flags = {flag.replace("_", " "): flag for flag, asked in INVITED if asked}
        flags["view channel"] = flags.pop("read messages")
        named = [one_of(name.strip(), flags, "a permission") for name in text.split(",") if name]
        self.world.withhold(self.place, discord.Permissions(**dict.fromkeys(named, True)))
        await self.env.settle(idle=0.002)

    async def _install(self, text: str) -> None:
        install = one_of(text, {name: name for name in INSTALLS}, "an install")
        self.world.installs.change(self._server().id, install)
        await self.env.settle(idle=0.002)

    async def _leave(self, _: str) -> str:
        server = self._server()
        server.remove_member(self.world.users[self.person])
        await self.env.settle(idle=0.002)
        return f"{self.person} has left {server.name}."

    async def _dice(self, text: str) -> None:
        faces = text.replace(",", " ").split()
        if not all(face.isdecimal() and len(face) < 10 and int(face) for face in faces):
            raise BadLine("Give each face as a whole number from 1, as in `dice 7 3`.")
        self.dice.faces.clear()
        self.dice.faces.extend(map(int, faces))

    async def _press(self, label: str) -> None:
        sight = self.in_sight()
        for messages in sight:
            if found := controls.find_button(label, messages):
                message, button = found
                actor = self.world.actor(self.person, self.world.place_of(message))
                await actor.click(ResponseMessage(self.env, message), custom_id=button["custom_id"])
                return
        labels = list(dict.fromkeys(name for one in sight[0] for name in controls.buttons_on(one)))
        hint = f" Press {listed(labels[:12])}." if labels else ""
        raise BadLine(f"{self.person} has no button “{label}” to press.{hint}")

    async def _choose(self, typed: str) -> None:
        for messages in self.in_sight():
            if found := controls.find_choice(typed, messages, self.world):
                message, menu, values = found
                actor = self.world.actor(self.person, self.world.place_of(message))
                shown = ResponseMessage(self.env, message)
                await actor.select(shown, values, custom_id=menu["custom_id"])
                return
        raise BadLine(f"{self.person} has no menu with “{typed}”. Type each option's whole label.")

    async def _fill(self, text: str) -> None:
        form = self.open_form()
        if form is None:
            raise BadLine(f"{self.person} has no form open.")
        interaction = self._forms[self.person]
        place = self.world.place_of(interaction)
        values = controls.form_values(form, text, self.world, place, self.folder)
        actor = self.world.actor(self.person, place)
        await actor.submit_modal(self.world.shown(interaction), values)

    async def _wait(self, text: str) -> None:
        await self.wait(seconds_in(text))

    async def _restart(self, _: str) -> str:
        await self.world.close_bot()
        await self.env.restart_bot(self._new_bot())
        self.world.installs.after_login()
        await self.env.settle(idle=0.002)
        return "The bot has restarted."

    async def _help(self, _: str) -> str:
        return HELP
