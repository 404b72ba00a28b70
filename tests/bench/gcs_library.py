"""Import every sheet in a folder, and compare each character with what GCS saved.

    python -m tests.bench.gcs_library PATH

PATH is a copy of https://github.com/richardwilkes/gcs_master_library. Each sheet is read as GCS
wrote it before 5.43 and as it has since. The expected figures come straight from the JSON, so that
no mistake is shared with the importer.
"""

import json
import re
import sys
from collections import Counter
from pathlib import Path

import msgspec

from rules.core.files.character_file import form_of, from_form
from rules.gurps.catalogue.book import Book
from rules.gurps.character.gcs.document import MOST_VALUES
from rules.gurps.character.stats import stats_of
from rules.gurps.system import SYSTEM

BOOK = Book()
SCORES = {"st": "ST", "dx": "DX", "iq": "IQ", "ht": "HT", "will": "Will", "per": "Per"}
SHIELD = "Added to the saved Dodge"
DR_TYPES = {"all": "", "fire": "burn", "crushing": "cr"}
DAMAGE = re.compile(r"(\d+d?(?:[+-]\d+)?(?:x\d+)?(?:\([\d.]+\))?)(?: ([a-z]+[+-]*))?(?![^ /])")


def in_form(node, newer):
    """The sheet with every default's name and specialization in one form."""
    if isinstance(node, list):
        return [in_form(inner, newer) for inner in node]
    if not isinstance(node, dict):
        return node
    node = {key: in_form(inner, newer) for key, inner in node.items()}
    for default in (*node.get("defaults", ()), node.get("default"), node.get("defaulted_from")):
        for key in {"name", "specialization"} & set(default or ()):
            text = (
                default[key].get("qualifier", "")
                if isinstance(default[key], dict)
                else default[key]
            )
            default[key] = {"compare": "is", "qualifier": text} if newer else text
    return node


def rows(node, *keys):
    for key in keys:
        for row in node.get(key, ()):
            if not row.get("disabled"):
                yield row
                yield from rows(row, "children")


def name_of(row):
    fields = [row.get(key, "").strip() for key in ("specialization", "optional_specialization")]
    fields = list(filter(None, fields))
    name = row.get("name") or row.get("description") or ""
    name += f" ({', '.join(fields)})" * bool(fields)
    name = re.sub(
        "@(.+?)@", lambda found: row.get("replacements", {}).get(*found.group(1, 1)), name
    )
    return " ".join(name.removesuffix(" ()").split())[:60].strip()


def saved_number(text):
    return int(found[0]) or None if (found := re.match(r"\d+", text or "")) else None


def scores(sheet, stats):
    saved = {entry["attr_id"]: entry.get("calc", {}).get("value") for entry in sheet["attributes"]}
    ours = {key: stats.scores[name] for key, name in SCORES.items()}
    ours |= {"fp": stats.fp, "basic_speed": stats.speed, "basic_move": stats.move}
    for key in ours.keys() & saved.keys():
        yield "attribute", key, saved[key], ours[key], "Worked out here"
    for key in ("thrust", "swing"):
        yield "damage", key, sheet["calc"][key], getattr(stats, key).roll, "Taken as for ST"


def abilities(sheet, stats):
    for key, levels in (("skills", stats.skills), ("spells", stats.powers)):
        ours = {name.lower(): level for name, level in levels.items()}
        for row in rows(sheet, key):
            if "level" in row.get("calc", {}):
                name = name_of(row)
                yield (
                    "skill",
                    name,
                    row["calc"]["level"],
                    ours.get(name.lower()),
                    f": .*{re.escape(name)}",
                )


def attacks(sheet, stats):
    yield "defence", "Dodge", sheet["calc"]["dodge"][0], stats.dodge, SHIELD
    owners = rows(sheet, "equipment", "other_equipment", "traits", "skills", "spells")
    saved = [(row, use) for row in owners for use in row.get("weapons", ()) if not use.get("hide")]
    for extra in stats.strikes[len(saved) :]:
        yield "attack", extra.label, None, extra.level, "Added with no parry"
        yield "defence", extra.label, (None, None), (extra.parry, extra.block), None
    if len(stats.strikes) < len(saved):
        yield "attack", "count", len(saved), len(stats.strikes), None
    for (row, use), strike in zip(saved, stats.strikes, strict=False):
        calc, label = use.get("calc", {}), strike.label
        level = None if strike.use.needs_level else strike.level
        yield "attack", label, calc.get("level") or None, level, None
        for defence in ("parry", "block"):
            number = saved_number(calc.get(defence))
            yield "defence", f"{label} {defence}", number, getattr(strike, defence), SHIELD
        dice, written = strike.dice, DAMAGE.match(calc.get("damage", "").lower())
        if dice and written:
            ours = (dice.roll + f"({dice.divisor})" * bool(dice.divisor), dice.type)
            yield "damage", label, written.groups(), ours, "Damage has no type"
        else:
            yield "damage", label, calc.get("damage", ""), dice or "by hand", "rolled by hand"
        known = {name.lower() for name in stats.skills}
        linked = [
            default
            for default in use.get("defaults", ())
            if default["type"] == "skill"
            and name_of(row | {"specialization": ""} | default).lower() in known
            and not default.get("modifier")
        ]
        if linked and level:
            yield "link to a skill", label, True, bool(strike.use.skill), None


def body(sheet, stats):
    places = sheet["settings"]["body_type"]["locations"]
    yield "DR", "locations", len(places), len(stats.body), None
    for saved, place in zip(places, stats.body, strict=False):
        yield "to hit", place.name, saved.get("hit_penalty", 0), place.penalty, None
        dr = saved["calc"]["dr"]
        for kind, extra in dr.items():
            total = max(extra + dr["all"] * (kind != "all"), 0)
            yield (
                "DR",
                f"{place.name} {kind}",
                total,
                stats.dr(DR_TYPES.get(kind, kind), place),
                None,
            )


def explained(saved, ours, notice, notes):
    """Whether the notes give this kind of notice. A shield's must account for the difference."""
    line = notice and re.search(f"{notice}.*", notes)
    if line and notice == SHIELD:
        return ours == (saved or 0) + sum(map(int, re.findall(r" \+(\d+)", line[0])))
    return bool(line)


def faults(path, counts):
    sheet = json.loads(path.read_bytes())
    older, newer = (
        SYSTEM.read_foreign(BOOK, path.name, json.dumps(in_form(sheet, newer)).encode())
        for newer in (False, True)
    )
    if older != newer:
        yield "the two forms read differently"
    character, notes = newer.character, "\n".join(newer.notes)
    if left := re.search('@[^@"]+@', msgspec.json.encode(character.build).decode()):
        yield f"the placeholder {left[0]} is left"
    if from_form(SYSTEM, BOOK, form_of(SYSTEM, BOOK, character)).build != character.build:
        yield "it changes on its way through a character file"
    counts["portrait", "same"] += bool(newer.portrait)
    stats, sheet = stats_of(BOOK, character.build), in_form(sheet, False)
    for compare in (scores, abilities, attacks, body):
        for kind, name, saved, ours, notice in compare(sheet, stats):
            if saved == ours:
                counts[kind, "same"] += 1
            elif explained(saved, ours, notice, notes):
                counts[kind, "noticed"] += 1
            else:
                yield f"{kind} {name}: the file has {saved}, and the character {ours}"


def main(folder):
    paths, counts, failed = sorted(Path(folder).rglob("*.gcs")), Counter(), 0
    if not paths:
        sys.exit(f"There is no .gcs file under {folder}.")
    for path in paths:
        try:
            found = list(faults(path, counts))
        except Exception as error:
            found = [repr(error)]
        failed += bool(found)
        for fault in found:
            print(f"{path.relative_to(folder)}: {fault}")
    for kind in dict.fromkeys(kind for kind, _ in sorted(counts)):
        print(f"{kind}: {counts[kind, 'same']:,} as saved, {counts[kind, 'noticed']} with a notice")
    most = max(sum(map(path.read_bytes().count, (b",", b"[", b"{"))) for path in paths)
    print(f"The largest sheet has {most:,} values, of the {MOST_VALUES:,} allowed.")
    print(f"{len(paths)} sheets, {failed} with a fault.")
    sys.exit(bool(failed))


if __name__ == "__main__":
    main(sys.argv[1]) if len(sys.argv) == 2 else sys.exit(__doc__)
