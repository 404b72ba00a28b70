"""The one error that players are meant to read."""

from collections.abc import Sequence

MOST_PROBLEMS = 20


class Refusal(Exception):
    """A request that changed nothing. Its message is plain text that says what to do next."""

    # Words in character that came with the request, for a button that offers another way.
    say = ""

    def __reduce__(self) -> tuple[type["Refusal"], tuple[object, ...]]:
        # Only the words come back from a worker process, whatever else a subclass is made from.
        return Refusal, (str(self),)


class UnknownName(Refusal):
    """A name that fits nothing. `what` is the kind of thing that was looked for."""

    def __init__(self, message: str, what: str, typed: str) -> None:
        super().__init__(message)
        self.what, self.typed = what, typed


class OutOfTurn(Refusal):
    """An action that has to wait. `advice` is cleared for one that orders cannot take."""

    advice = "Use /orders to act ahead."

    def __str__(self) -> str:
        return f"{super().__str__()} {self.advice}".rstrip()


class OutOfAmmunition(Refusal):
    """An attack with a weapon that is empty. `who` is the attacker's id."""

    def __init__(self, message: str, who: int, weapon: str) -> None:
        super().__init__(message)
        self.who, self.weapon = who, weapon


class WrongAmount(Refusal):
    """An amount that a power never takes, so that orders can refuse it when they are given."""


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
