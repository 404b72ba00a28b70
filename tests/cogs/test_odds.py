"""/odds and /forecast at the table."""

import pytest

from cogs.odds import _lines
from rules.core.forecast.chances import odds_of
from rules.dice import STANDARD
from rules.errors import Refusal
from rules.service.forecast import forecasts
from rules.service.worker import jobs


async def test_a_macro_in_the_channels_dialect_is_private_until_shared(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /macro save name:*Skill* dice:3d
        /odds *skill* target:12
    """)
    # Of 216 ways, 81 reach 12, 160 do not pass it and 25 make it.
    figures = "12 or more: **37.5%**\n12 or less: **74.1%**\nExactly 12: **11.6%**"
    assert out.private and figures in out and "Mean **10.5** · range 3 to 18" in out
    assert "\\*Skill\\*: `3d`" in out and out.files["odds.png"].startswith(b"\x89PNG")
    assert figures in (await table.play("press Share")).public


async def test_by_dm(table):
    out = await table.play("in dm\n/odds d4")
    assert "2    25%      75%      50%" in out and not out.buttons
    assert "at most 1,000 dice" in await table.play("/odds 5000d6")


@pytest.mark.parametrize(
    ("dice", "target", "repeats", "words"),
    [
        ("d6>=6", None, 2, "At least once in 2: **30.6%**"),
        ("d6-d8", None, 1, "Mean **-1** · range -7 to 5"),
        ("d2*20-20", None, 1, "Mean **10** ·"),
        ("d6", 7, 1, "7 or more: **0%**"),
        ("d6!", 500, 1, "500 or more: **<0.1%**"),
    ],
)
def test_wording(dice, target, repeats, words):
    assert words in "\n".join(_lines(odds_of(dice, STANDARD, target), repeats))


async def test_a_proposed_fight_is_private_and_changes_nothing(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Kest template:Guard
    """)
    assert "Only a GM" in await table.play("/forecast template:Brute")
    assert "no foes to forecast" in await table.play("as gm\n/forecast")
    server = table.world.channels["table"].guild.id
    revision = (await table.bot.store.read(server)).revision
    out = await table.play("/forecast template:Brute count:9 more:2 Adept, Guard plays:10")
    assert out.private and not out.public
    for words in ("**Victory 0%** ± 27.8", "Kest: dies", "down 100%", "Brute ×9", "Adept ×2"):
        assert words in out
    assert out.files["forecast.png"].startswith(b"\x89PNG")
    assert "10 plays from the start" in out and "Tactics assumed" in out
    assert "then fighting on: Adept ×2 (Mind Lance)." in out and "No other spell" in out
    assert (await table.bot.store.read(server)).revision == revision
    assert (await table.play("suggest /forecast more:Adept, 2 bru")).values == ["Adept, 2 Brute"]


async def test_the_current_fight_with_homebrew_and_a_saved_template(table, tmp_path):
    (tmp_path / "giants.yaml").write_text("npcs: [{name: Giant, st: 90, dx: 18, ht: 40, dr: 50}]")
    out = await table.play("""
        /setup system:gurps
        /homebrew upload giants.yaml
        press Apply
        /character create name:Kest template:Guard
        /init start
        /init join
        /init add template:Giant hidden:true
        /homebrew save character:Giant name:Titan
        /init begin
        /forecast template:Titan plays:10
    """)
    assert "Defeat 100%" in out and "from Round 1" in out
    assert "Giant: dies **0%**" in out and "Titan: dies **0%**" in out
    assert "no template called" in await table.play("/forecast template:Kraken party:true")


async def test_plays_are_shared_out_and_progress_is_shown(table, monkeypatch):
    monkeypatch.setattr(forecasts, "FEWEST_EACH", 5)
    monkeypatch.setattr(jobs, "hands_free", lambda: 2)
    shown, run = [], forecasts.run

    async def watched(user, scenario, plays, progress):
        await progress(4)
        shown.append(table.world.history("gm", "table")[0].content)
        return await run(user, scenario, plays, progress)

    monkeypatch.setattr(forecasts, "run", watched)
    out = await table.play("""
        /setup system:gurps
        /character create name:Kest template:Average
        /forecast template:Brute count:9 plays:11
    """)
    assert shown == ["▰▰▰▱▱▱▱▱▱▱ 4 of 11 plays"] and "▱" not in out
    assert "11 plays from" in out and "Defeat 100%" in out and "down 100%" in out


def test_further_groups():
    groups = forecasts.groups_of("", 3, "skill 12", " 2 Orc,, 4 x Guard Dog, Bear, 10x Xorn")
    assert [(g.template or g.name, g.count) for g in groups] == [
        *(("Foe", 3), ("Orc", 2), ("Guard Dog", 4), ("Bear", 1), ("Xorn", 10))
    ]
    for count, more in ((2, ""), (None, "0 Orc"), (None, "Orc," * 11)):
        with pytest.raises(Refusal):
            forecasts.groups_of("", count, "", more)


async def test_a_forecast_names_an_armed_caster_who_does_not_cast(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /character create name:Kest template:Adept
        as gm
        /gear add item:Watch Sword character:Kest
        /forecast template:Guard plays:10
    """)
    assert "attack with a weapon here: Kest (Mind Lance)." in out and "Casting while" not in out
