"""A game's table of named actions, which is behind /action, its suggestions and /lookup."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal

from rules.core.game import Suggestions
from rules.core.mechanics.suggest import Query, matching_values
from rules.core.mechanics.unused_options import refuse_unused
from rules.core.requests import Act
from rules.core.scene import B, C, Scene
from rules.core.text.names import Names, fold, listed
from rules.core.text.pages import Page
from rules.errors import Refusal

ActionOption = Literal["target", "detail", "modifier"]
ALL_OPTIONS: tuple[ActionOption, ...] = ("target", "detail", "modifier")
# What other rules may need to know of an action, whatever a game calls it. A "position" is a
# change of posture or cover, and a "preparation" is of use only to an attack that follows.
Kind = Literal["first aid", "move", "sprint", "position", "escape", "preparation"]
# An action that needs a "detail" asks for it in its own words, and cannot be ordered. One that
# needs a "listed detail" can be, with one of its `details`.
Need = Literal["fight", "target", "gm", "detail", "listed detail"]


@dataclass(frozen=True, slots=True)
class Action(Generic[C, B]):
    """One row of the table. `help` is only ever shown: rules read the other fields."""

    name: str
    help: str
    rule: Callable[[Scene[C, B], C, Act], None]
    _: KW_ONLY
    aliases: tuple[str, ...] = ()
    kind: Kind | None = None
    # Any other option is refused.
    takes: tuple[ActionOption, ...] = ()
    needs: tuple[Need, ...] = ()
    # True if it is done to a foe who is alive, as a "preparation" always is.
    hostile: bool = False
    # False if it is no strain on a badly wounded character.
    effort: bool = True
    # Whether to suggest it before anything is typed. Orders may still name it, for later.
    useful: Callable[[Scene[C, B], C], object] | None = None
    # Whether to suggest it, and let orders name it, at all.
    open_to: Callable[[Scene[C, B], C], object] | None = None
    # What to suggest as its `detail`.
    details: Callable[[Scene[C, B], C], Iterable[str]] | None = None

    @property
    def suggestion(self) -> tuple[str, str]:
        return f"{self.name}: {self.help}", self.name

    def perform(self, scene: Scene[C, B], request: Act) -> None:
        """Check what the action needs, then play its rule."""
        character = scene[request.who]
        if "gm" in self.needs and not scene.by_gm:
            raise Refusal(f"Only a GM can use {self.name}.")
        if "fight" in self.needs and not scene.fighting(character):
            raise Refusal(
                f"That matters only in a fight, and {character.name} is not in one that has begun."
            )
        if "target" in self.needs and not request.targets:
            raise Refusal(f"{self.name} needs a target.", "Name one.")
        self.rule(scene, character, request)

    def page(self) -> Page:
        """Its entry in /lookup."""
        lines = [f"/action name:{self.name} ({self.help})"]
        if self.takes:
            lines.append(f"It can take a {listed(self.takes, 'and')}.")
        if self.aliases:
            lines.append(f"Also called {listed(self.aliases)}.")
        return Page(self.name, lines)


class ActionTable(Generic[C, B]):
    """`elsewhere` has names that people try as actions, each with the advice to give instead."""

    def __init__(self, *rows: Action[C, B], elsewhere: Mapping[str, str] | None = None) -> None:
        self.rows = rows
        named = [(row.name, row) for row in rows]
        named += [(alias, row) for row in rows for alias in row.aliases]
        self.names = Names("action", named)
        pages = {row.name: row.page() for row in rows}
        self.pages = Names("action", ((name, pages[row.name]) for name, row in named))
        self._elsewhere = elsewhere or {}

    def of_kind(self, kind: Kind) -> list[Action[C, B]]:
        return [row for row in self.rows if row.kind == kind]

    def is_hostile(self, typed: str) -> bool:
        """Whether that action's target can only be a foe who is alive."""
        rows = [row for _, row in self.names.matches(typed)]
        return bool(rows) and all(row.hostile or row.kind == "preparation" for row in rows)

    def open_names(self, scene: Scene[C, B], character: C, kind: Kind) -> list[str]:
        """The actions of this kind that are open to them."""
        rows = self.of_kind(kind)
        return [row.name for row in rows if row.open_to is None or row.open_to(scene, character)]

    def chosen(self, request: Act) -> Action[C, B]:
        """The action that a request names. Options that it has no use for are refused."""
        if advice := self._elsewhere.get(fold(request.name)):
            raise Refusal(advice)
        action = self.names.find(request.name)
        refuse_unused(request, action.name, *(o for o in ALL_OPTIONS if o not in action.takes))
        return action

    def suggest_names(self, query: Query[C, B]) -> Suggestions:
        return [row.suggestion for row in self._offered(query)]

    def suggest_details(self, query: Query[C, B]) -> Suggestions:
        details = self.names.find(query.option("name")).details
        found = details(query.scene, query.character) if details else ()
        return matching_values(query.typed, dict.fromkeys(found))

    def _offered(self, query: Query[C, B]) -> Iterator[Action[C, B]]:
        scene, typed = query.scene, query.typed
        for row in map(self.names.find, self.names.search(typed)) if typed else self.rows:
            if row.open_to and query.subject and not row.open_to(scene, query.subject):
                continue
            if typed or row.useful is None or row.useful(scene, query.character):
                yield row
