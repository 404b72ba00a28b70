"""A character from a `.gcs` file. What GCS worked out is read as saved, never recomputed."""

import binascii
import math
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
from rules.gurps.catalogue.rows import MOST_POINTS, MOST_SCORE, MOST_SIZE
from rules.gurps.character.entries import MOST_LISTED, find_entry
from rules.gurps.character.gcs.armour import read_armour
from rules.gurps.character.gcs.body import read_body
from rules.gurps.character.gcs.document import (
    JsonObject,
    Skipped,
    full_name,
    open_sheet,
    require_at_most,
)
from rules.gurps.character.gcs.gear import gear_counts
from rules.gurps.character.gcs.own_figures import read_own_uses
from rules.gurps.character.gcs.powers import read_power
from rules.gurps.character.gcs.weapons import (
    active_features,
    bonus_to,
    conditional_shield_bonus,
    read_uses,
    shield_bonus,
    with_defence_offsets,
)
from rules.gurps.character.model import (
    FIXED,
    MOST_QUANTITY,
    MOST_WEAPONS,
    Ability,
    Build,
    CarriedArmour,
    CarriedWeapon,
    GurpsCharacter,
    LastGcsFile,
)
from rules.gurps.character.parsing import unused_name
from rules.gurps.character.sheet import trait_names
from rules.gurps.character.skills import BASIS, SENSES, at_level, attribute_named, read_basis
from rules.gurps.character.stats import stats_of
from rules.gurps.health.damage_dice import HIGHEST_TABLE_ST, read_damage

# Advice that a character who is imported again may have followed already.
NOT_READY = "Not ready until /gear equip"
STALE_DR = "The file saves torso DR"
HOUSE_TRAITS = "House traits"
SET_LOAD = "Carrying a load? Set it yourself with /character set field:encumbrance."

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


def read_gcs(book: Book, filename: str, content: bytes) -> Imported[GurpsCharacter]:
    """The character in a `.gcs` file, with notes on what was read and what was skipped."""
    sheet = open_sheet(content)
    reader = _Reader(book, sheet)
    reader.read()
    profile, stem = sheet["profile"], one_line(PurePosixPath(filename).stem)[:LONGEST_NAME].strip()
    name = profile.name("name") or profile.name("title") or (stem if fold(stem) else "Unnamed")
    character = GurpsCharacter(name=name, build=reader.build)
    return Imported(character, reader.notes(), _portrait(profile))


def _portrait(profile: JsonObject) -> bytes:
    encoded = profile.raw.get("portrait")
    try:
        return binascii.a2b_base64(encoded) if isinstance(encoded, str) else b""
    except ValueError:
        return b""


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
        # By weapon name, the Defence Bonuses that the saved defences leave out.
        self.conditional: dict[str, int] = {}

    def read(self) -> None:
        self._read_scores()
        self._read_traits()
        self._read_skills()
        self._read_weapons()
        self._read_defences()
        self._add_conditional_shields()
        self._read_body()
        self._read_size()
        self._settle_unarmed_attacks()
        self._note_placeholders()
        build = self.build
        powers = tuple(power.name for power in build.powers)
        gear = gear_counts(self.book, build)
        saved = LastGcsFile(build.traits, powers, build.dr, gear, self._armour())
        self.build = replace(build, saved=saved)

    def _equipment(self) -> Iterator[tuple[JsonObject, bool]]:
        """Each row, and whether it is ready."""
        for key in ("equipment", "other_equipment"):
            for row in self.sheet.rows(key):
                have = row.number("quantity") != 0
                yield row, key == "equipment" and row.flag("equipped") and have

    def _armour(self) -> tuple[CarriedArmour, ...]:
        found: list[CarriedArmour] = []
        for row, on in sorted(self._equipment(), key=lambda pair: not pair[1]):
            name = row.name("description")
            if name in self.build.items and (one := read_armour(row, name, Skipped())):
                figures = CarriedArmour(name=name, dr=one.dr, on=on, against=one.against)
                found.append(replace(figures, covers=one.covers, dr_at=one.dr_at))
        return tuple(found[:MOST_LISTED])

    def _note_placeholders(self) -> None:
        rows = self.sheet.rows("traits", "advantages", "skills", "spells")
        for row in (*rows, *(row for row, _ in self._equipment())):
            if any(map(row.is_unfilled, ("name", "description", "specialization"))):
                name = full_name(row) or row.name("description")
                self.skipped.add("Named with a blank that is not filled in", name)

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
        self_control = {}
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
                if number := row.whole("cr", 1, 18):
                    self_control[name] = number
        require_at_most(len(others), MOST_LISTED, "traits")
        traits = {}
        for name, total in levels.items():
            most = self.book.traits[name].most
            if total > most > 1:
                self.warnings.append(f"{name} counts as {most}, its highest level.")
            if most == 1 or total >= 1:
                traits[name] = min(max(math.floor(total), 1), most)
        self.build = replace(
            self.build, traits=traits, other_traits=dict(others.values()), self_control=self_control
        )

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
                name=name, basis=basis, own_power=read_power(row, name) if key == "spells" else None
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
                own = () if like.natural else read_own_uses(stats, row, uses)
                carried[fold(name)] = replace(like, name=name, uses=uses, own_uses=own)
                require_at_most(len(carried), MOST_WEAPONS, "weapons")
                if not like.natural and (bonus := conditional_shield_bonus(row)):
                    self.conditional[name] = bonus
            return bool(uses)

        for row, ready in self._equipment():
            name, like = row.name("description"), CarriedWeapon(name="", ready=ready)
            if take(row, name, replace(like, shield=shield_bonus(row))):
                if not ready:
                    self.skipped.add(NOT_READY, name)
            elif _is_heading(row):
                continue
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

    def _add_conditional_shields(self) -> None:
        weapons = []
        for weapon in self.build.weapons:
            if bonus := self.conditional.get(weapon.name):
                why = "Added to the saved Dodge, Parry and Block while ready"
                self.skipped.add(why, f"{weapon.name} +{bonus}")
            weapons.append(replace(weapon, shield=bonus or weapon.shield))
        self.build = replace(self.build, weapons=tuple(weapons))

    def _read_size(self) -> None:
        """GCS saves the Size Modifier without what traits and their modifiers add to it."""
        size = self.sheet["profile"].whole("SM", -MOST_SIZE, MOST_SIZE) or 0
        for row in (*self.traits, *self.worn):
            size += bonus_to(row, "sm", min(int(_levels(row)), 100))
            for modifier in row.rows("modifiers"):
                if not modifier.flag("disabled"):
                    size += bonus_to(modifier, "sm", min(int(_levels(modifier)), 100))
        self.build = replace(self.build, size=max(min(size, MOST_SIZE), -MOST_SIZE))

    def _settle_unarmed_attacks(self) -> None:
        """A sheet has only its own defences. One with hands and no natural attack can punch."""
        build = replace(self.build, usual_attacks=False)
        stats = stats_of(self.book, build)
        own = any(weapon.natural and not weapon.supernatural for weapon in build.weapons)
        if not own and any(place.kind == "hand" for place in stats.body):
            added = [
                CarriedWeapon(
                    name=row.name,
                    uses=tuple(replace(use, parry=None, block=None) for use in row.uses),
                    natural=True,
                )
                for row in self.book.natural_weapons
                if not find_entry(build.weapons, row.name)
            ][: MOST_WEAPONS - len(build.weapons)]
            for weapon in added:
                self.skipped.add("Added with no parry, as it lists no natural attack", weapon.name)
            build = replace(build, weapons=(*build.weapons, *added))
        self.build = build

    def _read_body(self) -> None:
        body, dr, against = read_body(self.sheet["settings"], self.skipped)
        self.build = replace(self.build, body=body, dr=dr or 0, dr_against=against)
        if dr is None:
            self.warnings.append("The file gives no torso DR, so it is 0.")
            return
        listed_dr = sum(_torso_dr(row) for row in self.worn)
        if listed_dr > dr:
            self.warnings.append(
                f"{STALE_DR} {dr}, but the armour worn lists {listed_dr}. To count "
                "it, use /gear remove item:all and then /gear wear item:all."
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
            build.traits and f"{HOUSE_TRAITS}: {listed(trait_names(self.book, build), 'and')}.",
            *self.warnings,
            *beyond_limits(self.book, build),
            *self.skipped.notes(),
            SET_LOAD,
            "If a figure is stale, save again in GCS and import again, or ask a GM to use "
            "/character set, which also sets Quintessence.",
        ]
        return [line for line in lines if isinstance(line, str) and line]


def _is_heading(row: JsonObject) -> bool:
    """Whether it only groups other equipment, and is no thing itself as a sack is."""
    figures = (row.raw.get(key) for key in ("value", "base_value", "weight", "base_weight"))
    weightless = all(figure in (None, 0, "", "0", "0 lb") for figure in figures)
    return bool(row.each("children")) and weightless and not row.each("features")


def _levels(row: JsonObject) -> Fraction:
    """A trait's level.

    Where the file gives none, it is 0 for a trait with levels and otherwise 1.
    """
    levels = row.number("levels")
    return Fraction(not row.flag("can_level")) if levels is None else max(levels, Fraction())


def _torso_dr(row: JsonObject) -> int:
    total = 0
    for feature in active_features(row):
        places = feature.raw.get("locations")
        covers = feature.text("location") == "torso" or (
            isinstance(places, list) and "torso" in places
        )
        general = feature.text("specialization").lower() in ("", "all")
        if feature.text("type") == "dr_bonus" and covers and general:
            total += feature.whole("amount", 0, MOST_SCORE) or 0
    return total
