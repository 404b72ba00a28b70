"""The choices that the book leaves to a table."""

from rules.core.options import OFF, ON, Option

GROUP_INITIATIVE = Option(
    "imperium.group_initiative", "Group initiative", "Each side rolls one D10, and acts together"
)
KNOCKBACK = Option("imperium.knockback", "Knockback", "A wound calls for Str, then Agl, to stay up")
AMBUSH_ROLL = Option(
    "imperium.ambush_roll", "Ambush roll", "Those named as surprised first roll Wis", (ON, OFF)
)
DESIGNERS = Option(
    "imperium.designers", "Designer lifeforms", "Players may be Ghouloons, Centaurs and the like"
)
OPTIONS = (GROUP_INITIATIVE, KNOCKBACK, AMBUSH_ROLL, DESIGNERS)
