import contextlib
import random

import msgspec
import pytest

from rules.core import requests as r
from rules.core.text.pages import Form, Pick, Press
from rules.core.text.render import render_lines
from rules.errors import Refusal
from rules.gurps.advancement.costs import total_points
from rules.gurps.character.stats import stats_of
from rules.gurps.creation.builder import Draft
from tests.rules.gurps.party import Party


def buy(game, who, name, to=None):
    before = game[who].xp
    game.do(r.Advance(who=who, name=name, to=to))
    assert (game.question.choices[0][1], game[who].xp) == ("Buy", before)
    game.answer("attempt")
    assert not game._last.tape
    return before - game[who].xp


@pytest.mark.parametrize(
    ("name", "to", "cost"),
    [
        ("ST", None, 10),
        ("dexterity", 12, 40),
        ("IQ", None, 20),
        ("HT", None, 10),
        ("Will", None, 5),
        ("Per", None, 5),
        ("FP", None, 3),
        ("Basic Move", None, 5),
        ("speed", None, 5),
        ("speed", 6, 20),
        ("Quintessence", 10, 30),
        ("QP", 4, 12),
        ("Hard to Kill", 3, 6),
        ("Hard to Subdue", None, 2),
        ("High Pain Threshold", None, 10),
        ("Danger Sense", None, 15),
        ("Evasion", None, 5),
        ("Evasion", 2, 15),
        ("Stealth", None, 1),
        ("Stealth", 13, 12),
        ("History (IQ/Hard)", 10, 4),
        ("Mind Lance", None, 1),
    ],
)
def test_listed_costs(game, name, to, cost):
    assert buy(game, game.make("Ada", xp=100), name, to) == cost


@pytest.mark.parametrize(
    ("name", "to", "why"),
    [
        ("DX", 20, "costs 120 points; Ada has 100"),
        ("DX", 10, "higher level"),
        ("Quintessence", 11, "from 7 to 10"),
        ("Evasion", 3, "needs Unusual Background"),
        ("Toughness", None, "no price at this table"),
        ("Danger Sense", 2, "no higher"),
        ("Juggling", None, "Climbing DX/A"),
    ],
)
def test_refused_advances(game, name, to, why):
    with pytest.raises(Refusal, match=why):
        game.do(r.Advance(who=game.make("Ada", xp=100), name=name, to=to))


def test_the_gm_prices_toughness_and_a_background():
    game = Party(options={"gurps.toughness": "13", "gurps.background": "20"})
    who = game.make("Ada", xp=100)
    costs = [buy(game, who, *x) for x in [("Toughness", 2), ("Unusual",), ("Evasion", 3)]]
    assert (costs, game.stats(who).pr, game.stats(who).pd) == ([26, 20, 30], 5, 6)


def test_figures_follow_an_advance_and_wounds_stay(game):
    who = game.make("Ada", "Guard", {"wounds": 2}, xp=100)
    buy(game, who, "HT", 13)
    buy(game, who, "DX")
    stats = game.stats(who)
    assert (stats.wt, stats.pr, stats.dodge, stats.main_strike.level, stats.parry) == (
        5,
        4,
        10,
        14,
        11,
    )
    assert game[who].wounds == 2
    page = game.system.advances(game.scene(), game[who])
    assert "**Blades 15** (4)" in render_lines(page.sections[2].lines)


class Session:
    def __init__(self, game):
        self.scene, self.builder = game.scene(), game.system.builder
        self.state = self.builder.start(self.scene)

    @property
    def step(self):
        return self.builder.step(self.scene, self.state)

    @property
    def plus(self):
        return next(c for c in self.step.controls if c.key.startswith("raise"))

    def use(self, key, *values):
        assert key in [control.key for control in self.step.controls]
        state = self.builder.change(self.scene, self.state, key, values)
        self.state = msgspec.json.decode(msgspec.json.encode(state), type=Draft)
        return render_lines(self.step.page.lines)


def test_building_a_character(game):
    session = Session(game)
    assert "**30** of 100" in session.use("attributes", "11", "12", "10", "12")
    session.use("tab Traits")
    session.use("focus", "Hard to Kill")
    assert "**26** of" in session.use(session.plus.key)
    assert "**36** of" in session.use("trait", "Greedy", "-10")
    session.use("tab Skills")
    assert "**27** of" in session.use("skills", "Sabre 14 DX/A\r\n\r\nhistory iq/h")
    assert "**25** of" in session.use("power", "Spark", "9", "2 QP", "1d burn", "IQ/H")
    session.use("tab Gear")
    session.use("weapon", "Sabre", "sabre", "sw cut, thr+1 imp", "parry F")
    session.use("armour", "Mail", "4")
    assert session.step.ready
    character = session.builder.finish(session.scene, session.state)
    stats = stats_of(game.book, character.build)
    assert (character.xp, stats.wt, stats.dr(), stats.parry) == (25, 5, 4, 10)
    assert [s.damage for s in stats.strikes[:2]] == ["1d+1 cut", "1d imp"]
    assert (stats.skills, stats.powers) == ({"Sabre": 14, "history": 8}, {"Spark": 9})


def test_overspending_holds_back_finish_and_lower_will_refunds_quintessence(game):
    session = Session(game)
    assert "Give back 20 points" in session.use("attributes", "10", "16", "10", "10")
    assert not session.step.ready
    session.use("attributes", "10", "10", "10", "10")
    session.use("focus", "Quintessence")
    for _ in range(3):
        session.use(session.plus.key)
    assert not session.plus.enabled
    assert "**130** of" in session.use("attributes", "10", "10", "8", "10")


@pytest.mark.parametrize("seed", range(5))
def test_any_tapping_keeps_the_builder_within_a_phone_and_the_budget(game, seed):
    session, chance = Session(game), random.Random(seed)
    for _ in range(80):
        controls = session.step.controls
        buttons = sum(not isinstance(control, Pick) for control in controls) + 2
        assert len(controls) + 2 - buttons + -(-buttons // 5) <= 5
        control = chance.choice([c for c in controls if not isinstance(c, Press) or c.enabled])
        if isinstance(control, Form):
            words = ["", "12", "-5", "Axe", "sw cut", "DX/H"]
            with contextlib.suppress(Refusal):
                session.use(control.key, *(chance.choice(words) for _ in control.blanks))
        elif isinstance(control, Pick):
            session.use(control.key, chance.choice(control.choices).key)
        else:
            session.use(control.key)
        if session.step.ready:
            character = session.builder.finish(session.scene, session.state)
            assert 0 <= character.xp == 100 - total_points(game.book, character.build, {})
