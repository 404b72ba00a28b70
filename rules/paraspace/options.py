"""The settings that a GM can choose for a ParaSpace game."""

from rules.core.options import Option

SETTING = Option(
    "paraspace.setting",
    "Setting",
    "Decides the Common Skills of new characters",
    (
        *("Fantasy", "Tribal", "Wild West", "20th Century", "Dark Apocalyptic Future"),
        *("Cybernetic Future", "Space Travel"),
    ),
)

PASSIVE_SHIELDS = Option(
    "paraspace.passive_shields",
    "Passive shields",
    "A shield adds twice its PAR to the TN of an undefended strike",
)
