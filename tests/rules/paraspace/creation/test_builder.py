import random

import msgspec
import pytest

from rules.core.text.pages import Form, Pick, Press
from rules.errors import Refusal
from rules.paraspace.creation.limits import beyond_limits
from tests.rules.paraspace.party import BOOK, Party, page_text


class Building:
    def __init__(self, options=None, seed=0):
        self.party = Party(seed, options)
        self.builder = self.party.system.builder
        self.state = self.builder.start(self.party.scene())

    @property
    def step(self):
        return self.builder.step(self.party.scene(), self.state)

    def use(self, key, *values):
        state = self.builder.change(self.party.scene(), self.state, key, values)
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=type(state))
        return page_text(self.step.page)

    def finish(self):
        return self.builder.finish(self.party.scene(), self.state)


def test_the_clerics_choices_by_the_book():
    building = Building()
    assert "**0 points** left" in page_text(building.step.page)
    assert "Take back 1 point" in building.use("raise", "PH")
    with pytest.raises(Refusal, match="Take back"):
        building.use("next")
    building.use("lower", "LCK")
    building.use("next")
    building.use("melee", "Club / Mace")
    building.use("types", "priest")
    building.use("next")
    assert "needs Notice" in building.use(
        "typed", "Faith (Sun)", "Shield, Look, Gun, Pistol\nDodge", "Jump"
    )
    building.use("remove", "2")
    building.use("add", "Navigation (Sea)")
    building.use("next")
    building.use("buy", "init Club / Mace")
    assert "**28 SP** left" in building.use("buy", "dmg Club / Mace")
    assert "**15 SP** left" in building.use("buy", "dmg Club / Mace")
    building.use("mep", "2")
    building.party.source.faces.append(1000)
    building.use("next")
    for item in ("Wooden, Large", "Mace, Club", "Soft Leather Jacket"):
        building.use("buy", item)
    building.use("back")
    building.use("next")
    cleric = building.finish()
    assert (cleric.xp, cleric.belongings.funds, cleric.training.extra_mep) == (90, 106500, 2)
    assert (cleric.belongings.main, cleric.belongings.off) == ("Mace, Club", "Wooden, Large")
    assert cleric.training.skills["Profession (Priest)"] == 3 and cleric.belongings.worn


def test_the_tables_setting_decides_the_common_skills():
    building = Building({"paraspace.setting": "20th Century"})
    assert "Drive Car" in building.use("next")
    assert "setting" not in [control.key for control in building.step.controls]
    with pytest.raises(Refusal, match="twice"):
        building.use("next")
        building.use("typed", "Drive Car", "", "")


@pytest.mark.parametrize("seed", range(8))
def test_random_taps_fit_a_phone_and_end_in_a_legal_character(seed):
    rng, building = random.Random(seed), Building(seed=seed)
    for _ in range(2000):
        step = building.step
        picks = [control for control in step.controls if isinstance(control, Pick)]
        buttons = [control for control in step.controls if isinstance(control, Press | Form)]
        assert len(picks) + (len(buttons) + 2 + 4) // 5 <= 5
        assert all(len(c.key) <= 60 and len(c.label) <= 100 for p in picks for c in p.choices)
        if step.ready and rng.random() < 0.2:
            break
        presses = [b.key for b in buttons if isinstance(b, Press) and b.enabled]
        if "next" in presses and rng.random() < 0.6:
            building.use("next")
        elif "back" in presses and rng.random() < 0.03:
            building.use("back")
        else:
            pick = rng.choices(picks, [0.15 if p.key == "remove" else 1 for p in picks])[0]
            building.use(pick.key, rng.choice(pick.choices).key)
    assert step.ready
    made = building.finish()
    assert beyond_limits(BOOK, made.training) == [] and made.xp >= 0 and made.belongings.funds >= 0


def test_a_mage_buys_magic_with_supplemental_points():
    building = Building()
    building.use("next")
    building.use("melee", "Knife")
    building.use("next")
    building.use("typed", "Thaumaturgy", "Inherent Magic, Magical Strike, Dodge, Notice", "Jump")
    assert "Magical Strike needs" in building.use("next")
    offered = [c.key for p in building.step.controls if p.key == "buy" for c in p.choices]
    assert "Bolt of Power, Lesser" in offered and "Bolt of Power, Prevalent" not in offered
    for name in ("Bolt of Power, Lesser", "Aided Strike: One", "Aided Strike: Two"):
        text = building.use("buy", name)
    assert "**18 SP** left" in text and "needs" not in text
    assert "**39 SP** left" in building.use("undo", "Aided Strike: One")
    building.use("buy", "Smite Undead")
    building.use("mep", "3")
    building.use("next")
    mage = building.finish()
    assert (mage.xp, mage.training.latent, mage.training.talents) == (20, {"Smite Undead": 0}, ())
    assert beyond_limits(BOOK, mage.training) == []
