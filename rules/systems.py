"""The only list of game systems. A server that was never set up plays the first."""

from importlib import import_module

from rules.core.names import Names
from rules.core.system import AnySystem

_PACKAGES = ("paraspace", "imperium", "gurps")
_ALL: list[AnySystem] = [import_module(f"rules.{name}.system").SYSTEM for name in _PACKAGES]

SYSTEMS = {system.key: system for system in _ALL}
DEFAULT = _ALL[0]
SYSTEM_NAMES = Names("system", [(name, s) for s in _ALL for name in (s.key, s.title)])
