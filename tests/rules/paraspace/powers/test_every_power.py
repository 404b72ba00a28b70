"""Every catalogue entry, learnt and used through the real service, against the book's figures."""

import re

import pytest
from msgspec.structs import replace

from rules.core import requests as r
from rules.core.character.effects import duration_words, parse_duration
from rules.paraspace.character import skills
from rules.paraspace.character.model import skill_key
from rules.service.context import Caller
from rules.service.play import playing
from tests.cogs.sheets import whole_sheet
from tests.rules.paraspace.party import BOOK, data

PRINTED = data("printed.yaml")
# Every kind of magic is rolled at +20. Zed's DEF and the victim's MR are 5.
SHEET = """
format: 1
system: paraspace
name: Zed
xp: 100000
funds: 1000000
extra mep: 95
manipulations: {PH: 5, DEF: 5, Q: 5, FIT: 5, PER: 5, MND: 5, INT: 5, CHA: 5}
skills: {Thaumaturgy: 15, Telluric: 15, Inherent Magic: 15}
"""
VICTIMS = ("Blinding Flash", "Foible", "Footprints", "Gibberish", "Knockout", "Target")
SPELLS = {
    "Aided Defence, Basic": "+3 to defences",
    "Aided Strike, Basic": "+3 to melee strikes",
    "Bolt of Power, Lesser": ": 35 damage",
    "Bolt of Power, Prevalent": ": 50 damage",
    "Camouflage": "+26 Notice TN to spot, +22 Look TN to spot",
    "Knockout": "out for 5 minutes",
    "Literacy": "+5 Learn Bonus",
    "Magic Armour, Prevalent": "+50 TOU",
    "Magic Resistance": "+5 MR",
    "Prodigy of Speed": "+3 initiative, +5 movement",
    "Ranged Weapon": "+30 cm of reach, -5 to dodge",
    "Target": "+5 missiles aimed at them",
    "Alertness": "**Zed**: Alertness",
    "Escape": "100 m",
    "Shatter": "10 kg",
}
# The damage taken first, and what a dose then does.
RECIPES = {
    "Blood of the Mighty": (0, "+50 temporary DP, 12 Rounds"),
    "Contemplate": (0, "next Round"),
    "Damaging Paste (25)": (0, "takes **25** damage"),
    "Wound Patching": (450, "heals **10**"),
    "Heal Light Wound": (200, "heals **25**"),
    "Heal Mild Wound": (400, "heals **35**"),
    "Heal Heavy Wound": (600, "heals **50**"),
    "Heal Serious Wound": (600, "heals **75**"),
    "Initiative": (0, "+5 initiative, 5 Rounds"),
    "Magic Resistance": (0, "+3 MR, 1 year"),
    "Truth": (0, "Potion of Truth (1 hour)"),
}
# At Base 8.
ABILITIES = {
    "Amazing Speed": "Mps 13",
    "Amazing Stability": "KDV **26**",
    "Animal Totem (Spider)": "+8 Climbing · +4 PER · +4 Stealth",
    "Animal Totem (Wolf)": "Light 1-28 · Mild 29-48",
    "Aqua Breathing": "Dives to 80 m · 8 hours",
    "Enhanced Hearing": "+8 Listen · +4 Notice",
    "Enhanced Vision": "+8 Look · +4 Notice",
    "Fly": "Flies at 40 Mps",
    "Improved Initiative": "Initiative **+13**",
    "Marksman": "thrown at 13",
    "Regeneration": "+8 regeneration",
    "Smite Spirits": "8 m",
    "Smite Undead": "8 m",
    "X-Ray Vision": "Sees through 8 m",
}


@pytest.fixture
async def zed(table, tmp_path):
    (tmp_path / "zed.yaml").write_text(SHEET)
    (tmp_path / "vic.yaml").write_text(
        "format: 1\nsystem: paraspace\nname: Vic\nskills: {Combat Stance: 100}\ndefence: none\n"
        "manipulations: {PH: 5, DEF: 5, Q: 5, FIT: 95, PER: 5, MND: 5, INT: 5, CHA: 5}"
    )
    await table.play("/character import file:vic.yaml\n/character import file:zed.yaml")
    await table.play("/character use character:Zed")
    return table


class Direct:
    """Zed's requests, straight to the service: the long lists are slow through the cogs."""

    def __init__(self, table):
        channel, self.service = table.world.channels["table"], table.bot.service
        self.caller = Caller(channel.guild.id, channel.id, table.world.users["gm"].id, manager=True)
        self.faces = table.dice.faces

    async def do(self, request, *dice, target=None):
        self.faces.extend(dice)
        report = await self.service.change(self.caller, playing.act, request, "Zed", target)
        if report.question:
            offer = report.question.offer
            report = await self.service.change(self.caller, playing.answer, offer, "attempt")
        return report.text

    async def set(self, field, value):
        await self.do(r.SetField(field=field, value=str(value)))

    async def master(self, name, base_xp, tn, un=0):
        text = await self.do(r.Advance(name=name), 1)
        assert f"{10 * base_xp} XP{f' and {un} un' * bool(un)} on {name}: **Success**" in text
        assert f"Needs {tn} " in text

    async def cast(self, name, *dice):
        """A second die is for Vic to resist with or, at 10, for a bolt's strike."""
        target, modifier = "Vic" if dice[1:] else None, "+1" * (dice[1:] == (10,))
        return await self.do(r.Cast(power=name, modifier=modifier), *dice, target=target)

    async def heal(self, names):
        await self.service.change(self.caller, playing.direct, r.Heal(), names)


def lasts(printed):
    return duration_words(parse_duration(printed.removesuffix(" c"), 5), 5) + ")"


def test_nothing_is_left_out():
    sections = ("spells", "talents", "recipes", "abilities")
    assert [len(PRINTED[name]) for name in sections] == [30, 50, 11, 14]
    assert [len(BOOK.catalogue(name)) for name in sections] == [30, 50, 11, 14]


async def test_every_spell(zed):
    direct = Direct(zed)
    for name, base_xp, un, mep, tn, actions, duration in PRINTED["spells"]:
        row = BOOK.spells.find(name)
        await direct.master(row.name, base_xp, tn, un)
        dice = (2, 10) if name.startswith("Bolt") else (2, 1) if name in VICTIMS else (2,)
        out = await direct.cast(name, *dice)
        assert "**Success**" in out and f"{mep} MEP spent" in out and f"Needs {tn} " in out
        assert (SPELLS.get(name) or lasts(duration)) in out and row.actions == actions
        assert duration in ("instant", "until used", "5 minutes") or lasts(duration) in out
        await direct.service.change(
            direct.caller, playing.direct, r.Rest(seconds=200 * 3600), "Zed, Vic"
        )


@pytest.mark.parametrize("first", [0, 26], ids=["three paths", "three more"])
async def test_every_talent(zed, first):
    zed = Direct(zed)
    for name, base_xp, mep, tn, actions, figure in PRINTED["talents"][first : first + 26]:
        path = name.partition(":")[0]
        await zed.master(name, base_xp, tn)
        dice, expected = {
            "Aided Defence": ((2,), f"+{figure} to defences, 12 Rounds"),
            "Aided Strike": ((2,), f"+{figure} to melee strikes, 12 Rounds"),
            "Astral Projection": ((2,), f"{name} (1 hour)"),
            "Blast of Power": ((2, 10), f": {str(figure)[:-1]} damage"),
            "Mind Read": ((2, 1), "mood" if figure == "instant" else None),
            "Shadow Meld": ((2,), f"+{figure} Stealth when in shadows"),
        }[path]
        out = await zed.cast(name, *dice)
        assert "**Success**" in out and f"{mep} MEP spent" in out and f"Needs {tn} " in out
        assert (expected or lasts(figure)) in out and BOOK.talents[name].actions == actions
        if path == "Blast of Power" or name.endswith(("Ten", "Suppressed Read")):
            await zed.heal("Zed, Vic")


async def test_every_recipe(zed):
    for name, harvest_xp, un, mep, tn, weeks in PRINTED["recipes"]:
        row, (damage, expected) = BOOK.recipes.find(name), RECIPES[name]
        await Direct(zed).master(row.name, harvest_xp, tn)
        out = await zed.play(f'/action name:Brew detail:"{row.name}"')
        assert f"{harvest_xp} XP, {un} un and {mep} MEP" in out
        await zed.play(f"press Brew\n/rest hours:{168 * weeks - 1} character:Zed")
        assert "needs 1 hour more" in await zed.play("/action name:Harvest")
        out = await zed.play("/rest hours:1 character:Zed\ndice 2\n/action name:Harvest")
        assert f"**Success** by {22 - tn}" in out
        await zed.play(f"/character set field:wounds value:{damage} character:Vic")
        out = await zed.play(f'/gear use item:"{row.name}" target:Vic')
        if row.form == "poultice":
            out = await zed.play("/rest hours:1 character:Vic")
        assert expected in out


async def test_every_special_ability(zed):
    for name, kind, base_xp in PRINTED["abilities"]:
        row = BOOK.abilities.find(name)
        await zed.play(f'/character set field:"{row.name}" value:latent')
        out = await zed.play(f'/xp attempt advance:"{row.name}" to:8')
        rate = {"Aberrant": 30, "Extraordinary": 50, "Incredible": 100}[kind]
        costs = [(10 * base_xp, base_xp), *((rate * n, 10 * n) for n in range(1, 9))]
        assert re.findall(r"(\d+) XP, needs (\d+)", out.text) == [tuple(map(str, c)) for c in costs]
        await zed.play(f"dice{' 100' * 9}\npress Attempt")
        assert ABILITIES[name] in await whole_sheet(zed)
        on = " target:Vic" * name.startswith("Smite")
        out = await zed.play(f'dice 1 10\n/cast power:"{row.name}"{on}')
        assert row.name in out and not out.private
        await zed.play(f'/character set field:forget value:"{row.name}"')


async def test_every_skill(zed):
    zed, held = Direct(zed), {row.name: 15 for row in BOOK.skills if row.magic}
    for field, value in (("spell", "Fly"), ("spell", "Lesser"), ("Animal Totem (Spider)", 5)):
        await zed.set(field, value)
    # Those that need another skill come last, when it can be raised for them.
    for row in sorted(BOOK.skills, key=lambda row: bool(row.prerequisites or row.type_from)):
        kinds = skills.types_of(BOOK, row)
        kind = "Sword" if "Sword" in kinds else kinds[0] if kinds else "Sample" * row.typed
        key = skill_key(row.name, kind)
        needed = [name for each in row.prerequisites for name in each.skills[:1]]
        for other in (*needed, *["Sword"] * bool(row.prerequisites or row.type_from)):
            await zed.set(other, held.setdefault(other, 5))
        if key not in held:
            text, base_xp = await zed.do(r.Advance(name=key), 100), row.base_xp or 20
            assert f"{10 * base_xp} XP on {key} (new): **Success**" in text
            assert f"Needs {2 * base_xp} " in text
        if not row.passive:
            assert "`D10 (7) +5 " in await zed.do(r.Check(skill=key), 7)


async def test_every_item_on_sale(zed):
    zed, strike = Direct(zed), r.Attack(modifier="+9")
    for row in (*BOOK.ammunition, *BOOK.equipment):
        assert f"buys {row.name}" in await zed.do(r.Gear(verb="buy", item=row.name, quantity=100))
    for row in (*BOOK.melee_weapons, *BOOK.missile_weapons, *BOOK.shields):
        assert f"for {row.prc:,.0f} un" in await zed.do(r.Gear(verb="buy", item=row.name))
        assert "hits **Vic**" in await zed.do(replace(strike, weapon=row.name), 10, target="Vic")
        await zed.heal("Vic")
    for row in BOOK.armour:
        await zed.do(r.Gear(verb="buy", item=row.name))
        assert f"AC {row.ac}, TOU {row.tou}" in await zed.do(r.Gear(verb="wear", item=row.name))
        await zed.do(r.Gear(verb="sell", item=row.name))
