"""The DR that a piece of GCS equipment gives."""

from collections import Counter

from rules.gurps.catalogue.rows import MOST_LOCATIONS, MOST_SCORE, Armour
from rules.gurps.character.gcs.body import damage_types, location_kind
from rules.gurps.character.gcs.document import JsonObject, Skipped
from rules.gurps.character.gcs.weapons import active_features
from rules.gurps.character.model import MOST_DR_TYPES
from rules.gurps.health.body import HUMANOID, TORSO
from rules.gurps.health.damage_dice import DAMAGE_TYPES


def read_armour(row: JsonObject, name: str, skipped: Skipped) -> Armour | None:
    """None if the row gives no DR."""
    general: Counter[str] = Counter()
    special: dict[str, Counter[str]] = {}
    for feature in active_features(row):
        amount = feature.whole("amount", -MOST_SCORE, MOST_SCORE)
        if feature.text("type") != "dr_bonus" or not amount:
            continue
        types = damage_types(feature.text("specialization"))
        if types in (["front"], ["frontal"]):
            skipped.add("DR for the front alone counts from every side for", name)
            types = []
        for kind in _covered(feature):
            general[kind] += 0 if types else amount
            special.setdefault(kind, Counter()).update(dict.fromkeys(types, amount))
    if not general or len(general) > MOST_LOCATIONS:
        return None
    drs = {kind: min(max(dr, 0), MOST_SCORE) for kind, dr in general.items()}
    main = TORSO if TORSO in drs else max(drs, key=drs.__getitem__)
    if any(special[kind] != special[main] for kind in drs):
        skipped.add("DR against particular types is taken as alike all over", name)
    against = {kind: max(min(dr, MOST_SCORE), -MOST_SCORE) for kind, dr in special[main].items()}
    for kind in against.keys() - DAMAGE_TYPES.keys():
        skipped.add("Has DR that counts only when a GM gives damage that type", f"{name} ({kind})")
    return Armour(
        name=name,
        dr=drs[main],
        against=dict(list(against.items())[:MOST_DR_TYPES]),
        covers=tuple(kind for kind, dr in drs.items() if dr == drs[main]),
        dr_at={kind: dr for kind, dr in drs.items() if dr != drs[main]},
    )


def _covered(feature: JsonObject) -> list[str]:
    """The kinds of location that a DR bonus protects. Older files name one to each bonus."""
    places = feature.raw.get("locations")
    ids = places[:MOST_LOCATIONS] if isinstance(places, list) else [feature.text("location")]
    kinds = [location_kind(JsonObject({"id": place}).text("id")) for place in ids]
    if "all" in kinds:
        kinds = [place.kind for place in HUMANOID]
    return list(dict.fromkeys(filter(None, kinds)))
