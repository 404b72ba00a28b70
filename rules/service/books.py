"""The rulebook and NPC templates that a server plays with."""

from collections.abc import Sequence
from functools import cache

from rules.core.catalogue import Rulebook
from rules.core.character import Character
from rules.core.system import AnySystem
from rules.service.transaction import Transaction


@cache
def built_in(system: AnySystem) -> Rulebook:
    book: Rulebook = system.book_type()
    return book


def rulebook(tx: Transaction, system: AnySystem) -> Rulebook:
    return built_in(system)


def saved_templates(tx: Transaction, system: AnySystem) -> Sequence[Character]:
    return ()
