"""The modules that only a fight with a map needs. Each is imported when it is first used."""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "areas",
    "editing",
    "fog",
    "ground",
    "places",
    "plans",
    "prospects",
    "squares",
    "survey",
    "walking",
]

if TYPE_CHECKING:
    from rules.core.map import areas, editing, fog, places, prospects, survey, walking
    from rules.core.map.grid import ground, plans, squares
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(name)
        folder = (
            "rules.core.map.grid" if name in ("ground", "plans", "squares") else "rules.core.map"
        )
        module = globals()[name] = import_module(f"{folder}.{name}")
        return module
