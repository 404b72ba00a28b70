"""Everything that one line caused."""

from dataclasses import dataclass, field
from typing import Literal

from simcord.backend.models import Interaction, Message

from bot.playtest.world import Json

Change = Literal["new", "edited", "deleted"]


@dataclass
class Post:
    """A message that was sent, edited or deleted, as it stood when the line ended."""

    change: Change
    message: Message
    place: str
    audience: frozenset[str]
    text: str
    pinged: list[str]
    files: dict[str, bytes]

    def heading(self, place: str) -> str:
        """Who can see it and where, for a reader who is in `place`."""
        reader = ", ".join(sorted(self.audience))
        notes = [
            "Roundkeeper",
            self.change != "new" and self.change,
            f"DM to {reader}" if self.place == "dm" else self.place != place and f"in {self.place}",
            self.message.is_ephemeral and f"private, only {reader} sees this",
            self.pinged and f"pings {', '.join(self.pinged)}",
        ]
        return " · ".join(note for note in notes if isinstance(note, str))


@dataclass
class Result:
    person: str
    place: str
    interactions: list[Interaction] = field(default_factory=list)
    posts: list[Post] = field(default_factory=list)
    form: str = ""
    suggestions: list[Json] = field(default_factory=list)
    # What the table itself has to say, such as where it saved a file.
    notes: list[str] = field(default_factory=list)
    # Why the line could not be carried out.
    problem: str = ""
    # Errors that the bot logged, and interactions that it left unanswered.
    faults: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problem and not self.faults

    def sections(self) -> list[tuple[str, str]]:
        """The heading and the markdown of each message and form."""
        sections = [
            # Of a deleted message, enough to tell which it was.
            (post.heading(self.place), post.text.partition("\n")[0])
            if post.change == "deleted"
            else (post.heading(self.place), post.text)
            for post in self.posts
        ]
        if self.form:
            sections.append((f"Form for {self.person} · answer with fill", self.form))
        return sections

    def complaints(self) -> list[str]:
        return [f"Error: {complaint}" for complaint in (self.problem, *self.faults) if complaint]

    @property
    def output(self) -> str:
        sections = [f"── {heading}\n{text}" for heading, text in self.sections()]
        return "\n".join([*sections, *self.notes, *self.complaints()])
