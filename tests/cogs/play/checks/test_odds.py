"""/odds for a skill or an attack."""

import pickle
import re

import pytest

from rules.core.forecast import trials
from rules.service.worker import jobs
from tests.cogs.play.on_a_map import refused, set_up

FIGHT = """
    as gm
    /init start
    /init join character:Barry
    /init add {npc}
"""
PAIR = "/character create name:Raz template:Guard\n/character create name:Riel template:Adept"


async def barry(table, system="paraspace", template="Warrior"):
    await table.play(
        f"/setup system:{system}\nas ann\n/character create name:Barry template:{template}"
    )


@pytest.fixture
def jobs_here(monkeypatch):
    """Run each job in this process, to save starting one. Gives the jobs as they were sent."""
    sent = []

    async def run(user, parts, too_slow):
        sent.extend(pickle.loads(pickle.dumps(parts)))
        return [list(part())[-1] for part in parts]

    monkeypatch.setattr(jobs, "run", run)
    monkeypatch.setattr(trials, "SAMPLE", 400)
    return sent


async def test_a_skill_by_dm_in_a_real_worker_uses_no_dice(table):
    await barry(table)
    # Dodge 9 reaches 12 on a D10 of 3 or more.
    out = await table.play("dice 7\nin dm\n/odds Dodge target:12")
    assert "Success: **80%**" in out and "exact" in out
    assert list(table.dice.faces) == [7]
    assert "channel" in await table.play("/odds attack target:Barry")


async def test_the_options_of_a_check(table, jobs_here):
    await barry(table)
    out = await table.play("/odds Dodge target:15 modifier:-2")
    assert "Success: **30%**" in out and out.private and not out.public
    # PH 7 reaches 10 on a 3 or more.
    assert "(10): **80%**" in await table.play("/odds PH")
    assert "Did you mean Stealth?" in await table.play("/odds Stelth")
    assert "Put any modifier in the dice" in await table.play("/odds 3d6 modifier:2")
    assert "Stealth" in await table.play("suggest /odds dice:stea")
    assert "not yours" in await table.play("as bob\n/odds Dodge character:Barry")


async def test_gurps_counts_the_ways_to_throw_three_dice(table, jobs_here):
    await barry(table, "gurps", "Adept")
    out = await table.play("/odds Juggling target:12")
    # Of 216 throws, 160 are 12 or less, 4 are a 3 or a 4, and 4 are a 17 or an 18.
    assert "Success: **74.1%**" in out
    assert "Critical success: **1.9%**" in out and "Critical failure: **1.9%**" in out


async def test_a_gm_sees_the_defence_and_a_large_attack_is_an_estimate(table, jobs_here):
    await barry(table, "imperium", "wolf scout")
    assert "Success: **99%**" in await table.play("/odds Agl modifier:200")
    await table.play(FIGHT.format(npc="name:Thug") + "/init begin")
    out = await table.play("/odds attack target:Thug character:Barry")
    assert "Stopped by their defence: **about" in out and "An estimate from 400" in out
    # A bite waits for the melee phase, and still has its odds.
    out = await table.play("as ann\n/odds bite target:Thug modifier:200")
    assert "do not defend: **99%**" in out or "do not defend: **about 99%**" in out


async def test_a_gm_gets_exact_odds_against_a_defence(table, jobs_here):
    await barry(table, "gurps", "Adept")
    await table.play(FIGHT.format(npc="name:Thug figures:dodge 8") + "/init begin")
    await table.play("/defence dodge character:Thug")
    out = await table.play("/odds attack target:Thug character:Barry modifier:30")
    # 212 of 216 throws hit. 20 are critical, and the other 192 are dodged 56 times in 216.
    assert "Misses: **1.9%**" in out and "Stopped by their defence: **23%**" in out


@pytest.mark.parametrize(
    ("system", "template", "weak", "strong"),
    [
        ("paraspace", "Warrior", "Goblin", "Bear"),
        ("gurps", "Adept", "Average", "Guard"),
        ("imperium", "wolf scout", "Bystander", "wolf scout"),
    ],
)
async def test_a_player_learns_nothing_of_an_npc(table, jobs_here, system, template, weak, strong):
    await barry(table, system, template)
    await table.play(FIGHT.format(npc=f"template:{weak} name:Left"))
    await table.play(f"/init add template:{strong} name:Right")
    await table.play(f"/init add template:{strong} name:Lurker hidden:True")
    await table.play("/damage amount:3 target:Right")
    log = (await table.play("/log")).text
    left = await table.play("as ann\n/odds attack target:Left")
    right = await table.play("/odds attack target:Right")
    assert "if they do not defend" in left and "After armour" not in left
    assert left.text.replace("Left", "Right") == right.text
    assert "Lurker" not in [c.name for c in jobs_here[0].args[0].characters.values()]
    assert "no character called" in await table.play("/odds attack target:Lurker mode:x")
    assert "only a GM" in await table.play("/odds Dodge against:Left")
    assert (await table.play("as gm\n/log")).text == log


async def test_a_map_gives_the_range_but_not_what_is_under_its_fog(table, jobs_here):
    await barry(table, "imperium", "wolf scout")
    await table.play(FIGHT.format(npc="name:Thug") + "/map new size:12x3")
    await table.play("/init set name:Barry at:A2\n/init set name:Thug at:K2")
    clear = await table.play("as ann\n/odds attack target:Thug")
    await table.play("as gm\n/map draw what:wall at:F1-F3\n/map draw what:fog at:E1-G3")
    assert "Hits" not in await table.play("/odds attack target:Thug character:Barry")
    fogged = await table.play("as ann\n/odds attack target:Thug")
    assert "Hits" in clear and fogged.text == clear.text


async def test_odds_need_not_wait_for_a_turn(table, jobs_here):
    await barry(table)
    await table.play(FIGHT.format(npc="template:Goblin") + "dice 1 10 1\n/init begin\nas ann")
    assert "not Barry's turn" in await table.play("/attack Goblin")
    # HIT 14, less 10, beats the 10 that an undefended strike needs on a 7 or more.
    out = await table.play("/odds attack target:Goblin modifier:-10")
    assert "do not defend: **40%**" in out


@pytest.mark.parametrize(
    ("damage", "expected"),
    # Cutting is half as much again, rounded down: 9, 10, 12, 13, 15 and 16.
    [
        ("1d+30 cr", "**33.5** injury"),
        ("1d+5 cut", "**12.5** injury"),
        ("1d+30 fat", "**33.5** FP"),
    ],
)
async def test_gurps_injury_does_not_stop_at_death(table, damage, expected):
    out = await table.play(f"""
        /setup system:gurps
        {PAIR}
        /homebrew item name:Big like:Watch Sword figures:damage {damage}
        /gear add item:Big character:Raz
        /odds attack weapon:Big target:Riel character:Raz
    """)
    assert f"After armour: {expected}" in out


@pytest.mark.parametrize(
    ("system", "like", "figures", "ready"),
    [
        ("imperium", "Spear", "damage 1D4+200", "/character set character:Riel field:av value:0"),
        ("paraspace", "Katana", "extra damage 900", "/gear equip item:Big character:Raz"),
    ],
)
async def test_with_no_armour_all_of_a_killing_blow_counts(table, system, like, figures, ready):
    out = await table.play(f"""
        /setup system:{system}
        /homebrew item name:Big like:{like} figures:{figures}
        /init start
        /init add name:Raz template:{"Warrior" if system == "paraspace" else "Gorilla Security"}
        /init add name:Riel
        /gear add item:Big character:Raz
        {ready}
        /odds attack weapon:Big target:Riel character:Raz
    """)
    before, after = re.search(r"Average hit: \*\*(\S+)\*\*.*\n.*?\*\*(\S+)\*\*", out.text).groups()
    assert before == after and float(after.replace(",", "")) >= 200


async def test_odds_at_a_square_are_for_whoever_is_seen_there(table):
    await set_up(table, "/init add name:Sniper at:K1 hidden:True", system="imperium")
    assert "attacks **Goblin**" in await table.play("/odds dice:attack target:J1")
    for square in ("K1", "K2"):
        out = await refused(table, f"/odds dice:attack target:{square}")
        assert f"Nobody is in sight at {square}." in out


async def test_the_start_of_attack_asks_for_the_odds_of_one(table):
    await set_up(table, goblin="B1")
    out = await table.play("paste /odds target:Goblin dice:att")
    assert "Goblin" in out and "Focused Attack" not in out
    assert "Focused Attack" not in await table.play("paste /odds dice:att")


async def test_the_odds_of_a_flame_thrower_tell_of_its_fire(table):
    await table.play("""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /gear add item:Flame Thrower
        /init start
        /init add name:Thug
    """)
    out = await table.play("/odds dice:attack target:Thug weapon:Flame Thrower modifier:+100")
    assert "no harm at once, but it can leave them on fire" in out


async def test_a_players_odds_against_an_npc_are_not_called_exact(table, jobs_here):
    await barry(table)
    await table.play(FIGHT.format(npc="name:Thug") + "/init begin")
    out = await table.play("as ann\n/odds attack target:Thug")
    assert "No effect on them is counted" in out and "exact" not in out


@pytest.mark.parametrize("begin", ["", "/init begin"])
async def test_someone_just_resuscitated_has_the_odds_of_their_next_attack(table, jobs_here, begin):
    await barry(table)
    await table.play("""
        as bob
        /character create name:Brand template:Warrior
        as gm
        /character set character:Brand field:Medical value:10
        dice 1 1 1 1 1 1 1 1 1 1
        /action name:Hold breath character:Barry
        /action name:Hold breath detail:20 rounds character:Barry
        dice 10 5 5 5
        /action name:Resuscitate target:Barry character:Brand
        /heal target:Barry amount:200
    """)
    await table.play(FIGHT.format(npc="name:Orc") + begin)
    assert "stunned" in (await table.play("as ann\n/sheet")).text.lower()
    assert "Hits, if they do not" in await table.play("/odds attack target:Orc")


@pytest.mark.parametrize(
    ("system", "template", "stun"),
    [
        ("paraspace", "Warrior", "/damage target:Barry amount:70"),
        ("imperium", "Wolf Scout", "/effect target:Barry name:Stunned"),
        ("gurps", "Guard", "/effect target:Barry name:Stunned"),
    ],
)
async def test_someone_stunned_has_the_odds_of_their_next_attack(
    table, jobs_here, system, template, stun
):
    await barry(table, system, template)
    await table.play(FIGHT.format(npc="name:Orc") + "dice 1 10\n/init begin")
    assert "stunned" in (await table.play(stun)).text.lower()
    assert "Hits, if they do not" in await table.play("as ann\n/odds attack target:Orc")
