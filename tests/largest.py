"""Files and servers at the stated limits, for the tests and the limits benchmark."""

import json

SHEET = "format: 1\nsystem: gurps\nname: {}\nxp: 100000\n"
SCORES = "attributes: {ST: 10, DX: 10, IQ: 10, HT: 10}\n"


def accents(length):
    """The text that is slowest to normalise: two runs of marks that must change places."""
    return "a" + "\u0301" * (length // 2 - 1) + "\u0316" * (length // 2)


def long_key(key):
    return SHEET.format("Long") + f"? {key}\n: 1\n"


def largest_sheet(name="Vast"):
    uses = [{"mode": f"Way {n}", "skill": f"Art {n}", "damage": "1d cr"} for n in range(20)]
    parts = {
        "skills": {f"Art {n}": "12 DX/A" for n in range(500)},
        "powers": {f"Charm {n}": "12 IQ/H" for n in range(500)},
        "other traits": {f"Quirk {n}": 0 for n in range(500)},
        "items": {f"Thing {n}": 1 for n in range(500)},
        "weapons": [{"name": f"Blade {n}", "uses": uses} for n in range(100)],
    }
    body = "".join(f"{key}: {json.dumps(value)}\n" for key, value in parts.items())
    return SHEET.format(name) + SCORES + body


def largest_pack(entries=1000):
    use = {"mode": "Swing", "skill": "Blades", "damage": "sw cut"}
    rows = [{"name": f"Relic {n}", "about": "Old. " * 18, "uses": [use]} for n in range(entries)]
    return f"name: Relics\nsystem: gurps\nweapons: {json.dumps(rows)}\n"
