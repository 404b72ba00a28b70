"""The one error that players are meant to read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

MOST_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Advice:
    """Advice in parts, so that a caller can say which `character` its `command` is for, or leave
    out how `to_pass`."""

    lead: str = ""
    command: str = ""
    rest: str = ""
    character: str = ""
    to_pass: bool = False

    def without_passing(self) -> "Advice":
        return replace(self, to_pass=False)

    def for_character(self, name: str) -> "Advice":
        return replace(self, character=name)

    def followed_by(self, sentence: str) -> "Advice":
        return replace(self, rest=f"{self.rest} {sentence}" if self.rest else sentence)

    def __str__(self) -> str:
        whose = f"character:{self.character}" if self.command and self.character else ""
        passing = "To pass, use /init next." if self.to_pass else ""
        return " ".join(filter(None, (self.lead, self.command, whose, self.rest, passing)))


class Refusal(Exception):
    """A request that changed nothing. Its message is plain text that says what to do next.

    `advice` follows the reason, and is for whoever types a command. A caller that knows better
    may change it, and orders that skip a step leave it out.
    """

    # Words in character that came with the request, for a button that offers another way.
    say = ""

    def __init__(self, reason: str, advice: str | Advice = "") -> None:
        super().__init__(reason)
        self.reason, self.advice = reason, advice

    def __str__(self) -> str:
        advice = str(self.advice)
        return f"{self.reason} {advice}" if advice else self.reason

    def __reduce__(self) -> tuple[type["Refusal"], tuple[object, ...]]:
        # Only the words come back from a worker process, whatever else a subclass is made from.
        return Refusal, (str(self),)


class UnknownName(Refusal):
    """A name that fits nothing. `what` is the kind of thing that was looked for."""

    def __init__(self, message: str, what: str, typed: str, advice: str = "") -> None:
        super().__init__(message, advice)
        self.what, self.typed = what, typed


class OutOfTurn(Refusal):
    """An action that has to wait. `advice` is cleared for one that orders cannot take."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason, "Use /orders to act ahead.")


class OutOfAmmunition(Refusal):
    """An attack with a weapon that is empty. `who` is the attacker's id."""

    def __init__(self, message: str, who: int, weapon: str) -> None:
        super().__init__(message)
        self.who, self.weapon = who, weapon


class WrongAmount(Refusal):
    """An amount that a power never takes, so that orders can refuse it when they are given."""


class NeedsFoe(Refusal):
    """A harmful power with no target, so that orders can aim it at the foe they would attack."""


class WrongTarget(Refusal):
    """A target that a power never takes, so that orders can refuse it when they are given."""


class AfterTheFight(Refusal):
    """Work that no fight leaves time for, so that orders can refuse it when they are given."""


class NothingToDo(Refusal):
    """A step that would achieve nothing, such as reloading a full gun. Orders skip it."""


class NotThisRound(Refusal):
    """A step that has to wait for the next Round. Orders keep it until then."""


def refuse_all(heading: str, problems: Sequence[str]) -> None:
    """Report a file's problems together, so that one edit can mend them all."""
    if problems:
        lines = [f"• {problem}" for problem in problems[:MOST_PROBLEMS]]
        if len(problems) > MOST_PROBLEMS:
            lines.append(f"… and {len(problems) - MOST_PROBLEMS} more.")
        raise Refusal("\n".join([heading, *lines]))
