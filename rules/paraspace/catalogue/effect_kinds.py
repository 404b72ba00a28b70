"""What an effect can change, and the states that it can put someone in.

A key of `Effect.modifiers` is one of the kinds below, a skill's name, or a Manipulation, which
adds to every check made with it. One that ends in a condition, as "Stealth when in shadows" does,
counts only when the player names that condition.
"""

from rules.paraspace.catalogue.rows.common import MANIPULATIONS

CHECKS, INITIATIVE = "checks", "initiative"
STRIKES, MELEE_STRIKES, MISSILE_STRIKES = "strikes", "melee strikes", "missile strikes"
DEFENCES, DODGES, PARRIES, FOCUSED_DODGES = "defences", "dodges", "parries", "Focused Dodges"
MISSILES_AT_THEM = "missiles aimed at them"
DAMAGE, TOU, KDV, MR = "damage", "TOU", "KDV", "MR"
MPS, MOVEMENT, LEARN_BONUS, LIGHT_BRACKET = "Mps", "movement", "Learn Bonus", "Light bracket"
TEMPORARY_DP, REGENERATION = "temporary DP", "regeneration"
KINDS = (
    *(CHECKS, INITIATIVE, STRIKES, MELEE_STRIKES, MISSILE_STRIKES, MISSILES_AT_THEM),
    *(DEFENCES, DODGES, PARRIES, DAMAGE, TOU, KDV, MR, MPS, MOVEMENT, LEARN_BONUS),
    *(TEMPORARY_DP, REGENERATION),
    *(name for name in MANIPULATIONS if name != "LCK"),
)
# Blows land this many cm away, where they can only be dodged, and at this modifier.
REACH, DODGES_AT_REACH = "cm of reach", "to dodge their blows"
BREAK_FREE = "PH TN to break free"
# The fixed TN for a skill rolled against them.
SPOTTING = {"Notice": "Notice TN to spot", "Look": "Look TN to spot"}
POWER_KINDS = (FOCUSED_DODGES, LIGHT_BRACKET, REACH, DODGES_AT_REACH, BREAK_FREE)
WHEN = " when "

ALERT, BLIND, SPEECHLESS, NO_ARMOUR = "alert", "blind", "speechless", "no armour"
IMMUNE, UNTIL_MOVED, SHIFTS_FORM = "immune to poison", "until moved", "shifts form"
INCORPOREAL, ONLY_MAGIC = "incorporeal", "harmed only by magic"
# The rules set these themselves.
CONCENTRATING, RESTRAINED, FLEEING, SOAKING_IN = "concentrating", "restrained", "fleeing", "soaking"
