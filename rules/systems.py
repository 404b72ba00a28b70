"""The only list of game systems. Each is imported when first played, which keeps start-up light."""

import copyreg
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import import_module

from rules.core.game import AnySystem, GameSystem
from rules.core.text.names import Names
from rules.errors import Refusal

# Each is a package's name, its system's key and its characters' tag.
_KEYS = ("paraspace", "imperium", "gurps")
# What a server that was never set up plays.
DEFAULT = _KEYS[0]


@cache
def _load(key: str) -> AnySystem:
    if key not in _KEYS:
        raise KeyError(key)
    system: AnySystem = import_module(f"rules.{key}.system").SYSTEM
    return system


# A forecast's worker is sent only the key, and imports the game for itself.
copyreg.pickle(GameSystem, lambda system: (_load, (system.key,)))


class _Systems(Mapping[str, AnySystem]):
    def __getitem__(self, key: str) -> AnySystem:
        return _load(key)

    def __iter__(self) -> Iterator[str]:
        return iter(_KEYS)

    def __len__(self) -> int:
        return len(_KEYS)


SYSTEMS: Mapping[str, AnySystem] = _Systems()


def find_system(typed: str) -> AnySystem:
    """By its key or its title, as a file may name it."""
    named = [(name, s) for s in SYSTEMS.values() for name in (s.key, s.title)]
    return Names("system", named).find(typed)


def refuse_foreign_file(filename: str) -> None:
    """Say what another program's file is, when the command that it came to cannot read it."""
    for system in SYSTEMS.values():
        for suffix, advice in system.file_advice.items():
            if filename.lower().endswith(suffix):
                raise Refusal(advice)
