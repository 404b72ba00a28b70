"""A character from a `.gcs` file. What GCS worked out is read as saved, never recomputed."""

import math
import re
from collections.abc import Iterator
from fractions import Fraction
from pathlib import PurePosixPath

from msgspec.structs import replace

from rules.core.game import Imported
from rules.core.text.names import LONGEST_NAME, fold, listed, one_line
from rules.core.text.render import plural
from rules.errors import Refusal
from rules.gurps.advancement.costs import SCORE_NAMED, beyond_limits
from rules.gurps.catalogue.book import Book
from rules.gurps.catalogue.rows import MOST_POINTS, MOST_SCORE, Power, Resisted
from rules.gurps.character.entries import MOST_LISTED, find_entry
from rules.gurps.character.gcs.document import (
    JsonObject,
    Skipped,
    full_name,
    open_sheet,
    require_at_most,
)
from rules.gurps.character.gcs.gear import gear_counts
from rules.gurps.character.gcs.weapons import (
    bonus_to,
    read_uses,
    shield_bonus,
    with_defence_offsets,
)
from rules.gurps.character.model import (
    FIXED,
    MOST_DR_TYPES,
    MOST_QUANTITY,
    MOST_WEAPONS,
    Ability,
    Build,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
)
from rules.gurps.character.parsing import unused_name
from rules.gurps.character.sheet import trait_names
from rules.gurps.character.skills import BASIS, SENSES, at_level, attribute_named, read_basis
from rules.gurps.character.stats import stats_of
from rules.gurps.health.damage_dice import HIGHEST_TABLE_ST, damage_type, read_damage

_SCORES = {
    "st": "ST",
    "dx": "DX",
    "iq": "IQ",
    "ht": "HT",
    "will": "Will",
    "per": "Per",
    "fp": "FP",
    "basic_speed": "Basic Speed",
    "basic_move": "Basic Move",
}
# Kept as skills when they differ from the attribute that they follow.
_SENSES = dict(
    zip(("vision", "hearing", "taste_smell", "touch", "fright_check"), SENSES.items(), strict=True)
)
_COST = re.compile(r"([0-9]{1,3})(?: ?(?:-|–|to) ?[0-9]+| ?\+|#|\*)?")


def read_gcs(book: Book, filename: str, content: bytes) -> Imported[GurpsCharacter]:
    """The character in a `.gcs` file, with notes on what was read and what was skipped."""
    sheet = open_sheet(content)
    reader = _Reader(book, sheet)
    reader.read()
    profile, stem = sheet["profile"], one_line(PurePosixPath(filename).stem)[:LONGEST_NAME].strip()
    name = profile.name("name") or profile.name("title") or (stem if fold(stem) else "Unnamed")
    return Imported(GurpsCharacter(name=name, build=reader.build), reader.notes())


class _Reader:
    def __init__(self, book: Book, sheet: JsonObject) -> None:
        self.book, self.sheet, self.build = book, sheet, Build()
        self.skipped, self.warnings = Skipped(), list[str]()
        rows = list(sheet.rows("traits", "advantages"))
        self.traits = [row for row in rows if not row.flag("disabled")]
        for row in rows:
            if row.flag("disabled"):
                self.skipped.add("Skipped, as disabled", row.name("name"))
        self.worn = [row for row, ready in self._equipment() if ready]

    def read(self) -> None:
        self._read_scores()
        self._read_traits()
        self._read_skills()
        self._read_weapons()
        self._read_defences()
        self._read_dr()
        build = self.build
        powers = tuple(power.name for power in build.powers)
        saved = LastGcsFile(build.traits, powers, build.dr, gear_counts(self.book, build))
        self.build = replace(build, saved=saved)

    def _equipment(self) -> Iterator[tuple[JsonObject, bool]]:
        """Each row, and whether it is ready."""
        for key in ("equipment", "other_equipment"):
            for row in self.sheet.rows(key):
                have = row.number("quantity") != 0
                yield row, key == "equipment" and row.flag("equipped") and have

    def _values(self) -> dict[str, JsonObject]:
        entries = reversed(self.sheet.each("attributes"))
        return {entry.text("attr_id").lower(): entry["calc"] for entry in entries}

    def _read_scores(self) -> None:
        values = self._values()
        for key, name in _SCORES.items():
            score, value = SCORE_NAMED[name], values.get(key, JsonObject(None)).number("value")
            if value is None and score.free:
                raise Refusal(f"That sheet has no saved {name}. Open it in GCS and save it again.")
            if value is None:
                if key != "basic_move":
                    self.skipped.add("Worked out here, as the file does not give it", name)
            elif not -MOST_SCORE <= value <= MOST_SCORE:
                raise Refusal(f"{name} can be at most {MOST_SCORE:,}. Lower it in GCS.")
            else:
                level = math.floor(value * 4) / 4 if key == "basic_speed" else math.floor(value)
                self.build = score.at(self.book, self.build, max(level, 0))
        stats = stats_of(self.book, self.build)
        for key in ("thrust", "swing"):
            saved = read_damage(self.sheet["calc"].text(key))
            if saved and saved.dice and not saved.base:
                if saved.roll != getattr(stats, key).roll or self.build.st > HIGHEST_TABLE_ST:
                    self.build = replace(self.build, **{key: saved.roll})
            elif self.build.st > HIGHEST_TABLE_ST:
                self.skipped.add(f"Taken as for ST {HIGHEST_TABLE_ST}, until a GM sets it", key)

    def _read_traits(self) -> None:
        levels: dict[str, Fraction] = {}
        others: dict[str, tuple[str, int]] = {}
        for row in self.traits:
            name = row.name("name")
            if row.is_container or not name:
                continue
            if trait := self.book.traits.get(name):
                both = (levels.get(trait.name, Fraction()), _levels(row))
                if trait.name in levels and not trait.adds_up:
                    self.skipped.add("Listed twice, so kept at the higher level", trait.name)
                levels[trait.name] = sum(both, Fraction()) if trait.adds_up else max(both)
            elif row["calc"].number("points") or not row.each("weapons"):
                level = row.number("levels")
                name = f"{name[: LONGEST_NAME - 8].strip()} {float(level):.4g}" if level else name
                name, cost = others.get(fold(name), (name[:LONGEST_NAME], 0))
                cost += row["calc"].whole("points", -MOST_POINTS, MOST_POINTS) or 0
                others[fold(name)] = (name, max(min(cost, MOST_POINTS), -MOST_POINTS))
        require_at_most(len(others), MOST_LISTED, "traits")
        traits = {}
        for name, total in levels.items():
            most = self.book.traits[name].most
            if total > most > 1:
                self.warnings.append(f"{name} counts as {most}, its highest level.")
            if most == 1 or total >= 1:
                traits[name] = min(max(math.floor(total), 1), most)
        self.build = replace(self.build, traits=traits, other_traits=dict(others.values()))

    def _read_skills(self) -> None:
        scores, values = stats_of(self.book, self.build).scores, self._values()
        skills = self._trained("skills")
        for key, (name, attribute) in _SENSES.items():
            level = values.get(key, JsonObject(None)).whole("value", 0, MOST_SCORE)
            if level is not None and level != scores[attribute] and not find_entry(skills, name):
                skills.append(
                    at_level(scores, attribute, Ability(name=name, basis=attribute), level)
                )
        powers = self._trained("spells")
        require_at_most(len(skills), MOST_LISTED, "skills")
        require_at_most(len(powers), MOST_LISTED, "spells")
        self.build = replace(self.build, skills=tuple(skills), powers=tuple(powers))

    def _trained(self, key: str) -> list[Ability]:
        scores = stats_of(self.book, self.build).scores
        found: dict[str, tuple[int, Ability]] = {}
        for row in self.sheet.rows(key):
            if row.is_container:
                continue
            name, level = full_name(row), row["calc"].whole("level", 0, MOST_SCORE)
            if level is None or not name:
                self.skipped.add("Skipped, with no saved level", name)
                continue
            if fold(name) in found:
                self.skipped.add("Listed twice, so kept at the higher level", name)
                if found[fold(name)][0] >= level:
                    continue
            # A technique's difficulty names no attribute, and a wildcard skill has no cost here.
            written = row.text("difficulty")
            basis = read_basis(written) if BASIS.fullmatch(written) else ""
            basis = basis or attribute_named(written.partition("/")[0]) or FIXED
            known = getattr(self.book, "powers" if key == "spells" else key).get(name)
            if known and fold(known.name) == fold(name):
                name = known.name
            entry = Ability(
                name=name, basis=basis, own_power=_power(row, name) if key == "spells" else None
            )
            points = row.whole("points", 0, MOST_POINTS) or 0
            found[fold(name)] = (level, at_level(scores, basis, entry, level, points))
        return [entry for _, entry in found.values()]

    def _read_weapons(self) -> None:
        stats = stats_of(self.book, self.build)
        carried: dict[str, CarriedWeapon] = {}
        items: dict[str, tuple[str, int]] = {}

        def take(row: JsonObject, name: str, like: CarriedWeapon) -> bool:
            uses = read_uses(stats, row, name := name or "Weapon", self.skipped)
            if uses:
                name = unused_name(name, carried)
                carried[fold(name)] = replace(like, name=name, uses=uses)
                require_at_most(len(carried), MOST_WEAPONS, "weapons")
            return bool(uses)

        for row, ready in self._equipment():
            name, like = row.name("description"), CarriedWeapon(name="", ready=ready)
            if take(row, name, replace(like, shield=shield_bonus(row))):
                if not ready:
                    self.skipped.add("Not ready until /gear equip", name)
            elif name and (count := row.whole("quantity", 0, MOST_QUANTITY)) != 0:
                name, had = items.get(fold(name), (name, 0))
                items[fold(name)] = (name, min(had + (count or 1), MOST_QUANTITY))
        for row in (*self.traits, *self.sheet.rows("skills")):
            take(row, full_name(row), CarriedWeapon(name="", natural=True))
        for row in self.sheet.rows("spells"):
            take(row, full_name(row), CarriedWeapon(name="", natural=True, supernatural=True))
        require_at_most(len(items), MOST_LISTED, "kinds of equipment")
        self.build = replace(
            self.build, weapons=tuple(carried.values()), items=dict(items.values())
        )

    def _read_defences(self) -> None:
        """Keep only how each saved defence differs from ours, as it counts traits and shields."""
        stats, calc = stats_of(self.book, self.build), self.sheet["calc"]
        active = [(row, min(int(_levels(row)), 100)) for row in self.traits]
        active += [(row, 1) for row in self.worn]
        bonuses = {}
        for defence in ("Dodge", "Parry", "Block"):
            total = sum(bonus_to(row, defence.lower(), levels) for row, levels in active)
            bonuses[defence] = max(min(total - stats.shield, MOST_SCORE), -MOST_SCORE)
        dodges = calc.raw.get("dodge")
        first = JsonObject({"dodge": dodges[0] if isinstance(dodges, list) and dodges else dodges})
        if (dodge := first.whole("dodge", 0, MOST_SCORE)) is not None:
            bonuses["Dodge"] = dodge - (stats.speed_quarters // 4 + 3 + stats.shield)
        else:
            self.skipped.add("Worked out here, as the file does not give it", "Dodge")
        build = replace(self.build, bonuses={name: n for name, n in bonuses.items() if n})
        stats = stats_of(self.book, build)
        self.build = replace(
            build, weapons=tuple(with_defence_offsets(stats, w) for w in build.weapons)
        )

    def _read_dr(self) -> None:
        settings = self.sheet["settings"]
        places = [
            p for key in ("body_type", "hit_locations") for p in settings[key].each("locations")
        ]
        torso = next((place["calc"] for place in places if fold(place.text("id")) == "torso"), None)
        if torso is None or "dr" not in torso.raw:
            self.warnings.append("The file gives no torso DR, so it is 0.")
            return
        dr = torso.whole("dr", 0, MOST_SCORE) or torso["dr"].whole("all", 0, MOST_SCORE) or 0
        if (torso.number("dr") or torso["dr"].number("all") or 0) > MOST_SCORE:
            raise Refusal(f"DR can be at most {MOST_SCORE:,}. Lower it in GCS.")
        require_at_most(len(torso["dr"].raw), MOST_DR_TYPES, "kinds of DR")
        against = {}
        for key in torso["dr"].raw:
            kind = damage_type(JsonObject({"kind": key}).name("kind"))[:LONGEST_NAME].strip()
            extra = torso["dr"].whole(key, -MOST_SCORE, MOST_SCORE)
            if kind not in ("", "all") and extra:
                against[kind] = extra
        self.build = replace(self.build, dr=dr, dr_against=against)
        listed_dr = sum(_torso_dr(row) for row in self.worn)
        if listed_dr > dr:
            self.warnings.append(
                f"The file saves torso DR {dr}, but the armour worn lists {listed_dr}. A GM "
                f"can use /character set field:DR value:{listed_dr}."
            )

    def notes(self) -> list[str]:
        build, stats = self.build, stats_of(self.book, self.build)
        scores = ", ".join(f"{name} {level}" for name, level in stats.scores.items())
        counts = [
            plural(len(entries), noun)
            for noun, entries in (
                ("skill", build.skills),
                ("power", build.powers),
                ("weapon", build.weapons),
                ("narrative trait", build.other_traits),
                ("item", build.items),
            )
            if entries
        ]
        lines = [
            f"Read {scores}; Speed {stats.speed:g}, Dodge {stats.dodge}, DR {stats.dr()}.",
            counts and f"Read {listed(counts, 'and')}.",
            build.traits and f"House traits: {listed(trait_names(self.book, build), 'and')}.",
            *self.warnings,
            *beyond_limits(self.book, build),
            *(f"{why}: {listed(names, 'and')}." for why, names in self.skipped.names.items()),
            "Carrying a load? Set it yourself with /character set field:encumbrance.",
            "If a figure is stale, save again in GCS and import again, or ask a GM to use "
            "/character set, which also sets Quintessence.",
        ]
        return [line for line in lines if isinstance(line, str) and line]


def _levels(row: JsonObject) -> Fraction:
    """A trait's level.

    Where the file gives none, it is 0 for a trait with levels and otherwise 1.
    """
    levels = row.number("levels")
    return Fraction(not row.flag("can_level")) if levels is None else max(levels, Fraction())


def _torso_dr(row: JsonObject) -> int:
    total = 0
    for feature in row.each("features"):
        places = feature.raw.get("locations")
        covers = feature.text("location") == "torso" or (
            isinstance(places, list) and "torso" in places
        )
        general = feature.text("specialization").lower() in ("", "all")
        if feature.text("type") == "dr_bonus" and covers and general:
            total += feature.whole("amount", 0, MOST_SCORE) or 0
    return total


def _power(row: JsonObject, name: str) -> Power:
    """A spell as a power.

    A cost of `1 to 3` reads as 1; `1/2` or `Varies` is given at each casting.
    """
    cost = _COST.fullmatch(row.text("casting_cost"))
    resisted: Resisted = "foes"
    if row.text("resist") or "resist" in row.text("spell_class").lower():
        resisted = "always"
    elif row.each("weapons"):
        resisted = "never"
    return Power(name=name, cost=int(cost[1]) if cost else None, resisted=resisted)
