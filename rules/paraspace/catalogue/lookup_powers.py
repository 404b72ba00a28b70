"""/lookup for spells, talents, recipes and Special Abilities."""

from rules.core.character.effects import modifier_words
from rules.core.text.names import fold, listed
from rules.core.text.pages import Section
from rules.core.text.render import Arg, Text, joined, plural
from rules.paraspace.catalogue.book import Book
from rules.paraspace.catalogue.distances import in_metres
from rules.paraspace.catalogue.durations import seconds_in
from rules.paraspace.catalogue.rows.powers import (
    Ability,
    AbilityBonus,
    Feat,
    Formula,
    Power,
    PowerEffect,
    Recipe,
    Spell,
    Talent,
)
from rules.paraspace.gear.shop import money
from rules.paraspace.powers import known

NARRATIVE = "Narrative: the GM describes what happens."
_ADJACENT = "It always reaches someone next to you."


def effect_words(effect: PowerEffect) -> list[str]:
    lines = [modifier_words(kind, amount) for kind, amount in effect.modifiers.items()]
    lines += [flag.capitalize() for flag in effect.flags]
    limit = "" if effect.heals_up_to == "Deadly" else f", if no worse than {effect.heals_up_to}"
    told = (
        (effect.cancels, f"Ends being {listed(effect.cancels)}"),
        (effect.bolt, f"DMG {effect.bolt}f, aimed with Magical Strike and dodged as a missile"),
        (effect.knocks_out, "Unconscious for the duration"),
        (effect.damage, f"{effect.damage} damage, past armour"),
        (effect.faint_tn, f"FIT against {effect.faint_tn}, or out a minute for each point short"),
        (effect.heals, f"Heals {effect.heals}{limit}" + ", once for each wound" * effect.once),
        (effect.stops_bleeding, "Stops bleeding"),
        (effect.limit, f"Only if their {effect.limit} is at most twice yours"),
        (
            effect.reveals_skills,
            "Adds their Base to one Attempt Roll, if the MFR reaches the Total",
        ),
    )
    return lines + [words for so, words in told if so]


def _reach(row: Power) -> str:
    if row.target == "self" and row.range:
        # It may work on an object or a place, which the bot has no name for.
        return f"Give no target · Reaches {in_metres(row.range)}"
    whom = {"self": "Self", "ally": "Self or another", "victim": "One victim"}.get(row.target)
    whom = (whom or "Several victims") + " (MR resists)" * (row.hostile and not row.effect.bolt)
    return whom + (
        f" · {in_metres(row.range)}" if row.range else " · touch" * (row.target != "self")
    )


def describe_formula(book: Book, row: Formula) -> list[Arg]:
    lasts = row.duration.capitalize().replace("round", "Round")
    lines: list[Arg] = []
    if isinstance(row, Recipe):
        keeps = f"Keeps {row.keeps}" if seconds_in(row.keeps) else ""
        lines += [
            joined([Text("MEP **{}**", row.mep), Text("TN **{}**", row.tn), row.form.capitalize()]),
            f"A batch: {row.harvest_xp} XP, {row.cost:,} un, {plural(row.weeks, 'week')}",
            joined([f"Works after {row.delay}" if seconds_in(row.delay) else lasts, keeps]),
        ]
        lines += ["MR resists it."] * row.resisted
    else:
        time = plural(row.actions, "Action")
        lines += [
            joined([Text("MEP **{}**", row.mep), Text("TN **{}**", row.tn), time]),
            _reach(row),
        ]
        lines.append(lasts + ", with concentration" * row.concentration)
    lines += effect_words(row.effect) or [NARRATIVE]
    cost = f" and {money(100 * row.cost)}" if isinstance(row, Spell) and row.cost else ""
    lines.append(f"To master: {10 * row.base_xp} XP{cost}, and {row.skill} against its TN")
    if isinstance(row, Talent) and fold(row.path) in book.paths:
        lines += [f"Comes after {lower.name}." for lower in known.lower_talents(book, row)[-1:]]
    return lines


def _share(gift: AbilityBonus) -> str:
    times = f"{gift.times} × " if gift.times != 1 else ""
    divided = f"/{gift.divisor}" if gift.divisor > 1 else ""
    return f"Adds {times}Base{divided}{', rounded up,' * gift.round_up} to {gift.to}"


def _from(level: int, until: int) -> str:
    if until < 100:
        return f"Base {level}: " if level == until else f"Base {level} to {until}: "
    return f"From Base {level}: " if level else ""


def describe_ability(row: Ability) -> tuple[list[Arg], list[Section]]:
    lines: list[Arg] = [
        joined([row.type, Text("Base XP **{}**", row.base_xp)]),
        f"To manifest: {10 * row.base_xp} XP, TN {row.base_xp}. Then {row.rate} XP × the level.",
        *(_from(gift.level, gift.until) + _share(gift) for gift in row.gifts),
    ]
    for each in row.measures:
        amount = "Base" if each.times == 1 else f"{each.times} × Base"
        lines.append(_from(each.level, each.until) + each.text.replace("#", amount))
    lines += [NARRATIVE] * (not (row.gifts or row.feats))
    return lines, [Section(feat.name, _feat(feat)) for feat in row.feats]


def _feat(feat: Feat) -> list[Arg]:
    fewer = f" − {feat.fewer}" if feat.fewer else ""
    at_0 = "" if feat.level else f", or {in_metres(feat.reach(0))} at Base 0"
    told = (
        (feat.about, feat.about),
        (True, _from(feat.level, feat.until) + plural(feat.actions, "Action")),
        (feat.range, f"Reaches {in_metres(feat.range)} × Base{at_0}. {_ADJACENT}"),
        (seconds_in(feat.duration), f"Lasts {feat.duration} for each Base Level"),
        (seconds_in(feat.per), f"Base{fewer} uses in {feat.per}"),
        (feat.smites, "Its MFR is D10 + MND + Base. Look up Smiting for the results."),
        (feat.strike, f"Aimed with {feat.strike}"),
        (feat.summons, f"Calls Base/2 spirits, each a {feat.summons}"),
    )
    return [*(words for so, words in told if so), *effect_words(feat.effect)]
