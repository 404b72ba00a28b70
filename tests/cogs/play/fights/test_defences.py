"""An attack that stops to ask for a defence: what stands, what is dropped and what is told."""

import pytest

from tests.cogs.games import line_up, make_party
from tests.cogs.play.reading import gms_story
from tests.cogs.play.scenes import BRUTE_JOINS, RAZ, TWO

BLOCK = "as ann\ndice 2 2 2\npress Block\n"
OTTO = "as bob\n/character create name:Otto template:Brute\n"
DOUBLE = "dice 3 3 3\n/attack target:Raz mode:All-Out Double character:Thug\n"
# The Parry fails, 2d+1 is 5 against DR 2, and the second blow is on target.
WOUND = "as ann\ndice 4 4 3 2 2 3 3 3\npress Parry\n"
KILL = "as gm\n/damage target:Ash amount:900"


@pytest.fixture
async def fight(table):
    await table.play(RAZ + BRUTE_JOINS + "/init begin")
    return table


async def new_text(table, script):
    """What a script's last line posted, without the earlier messages that it edited."""
    posts = (await table.play(script)).posts
    return "\n".join(post.text for post in posts if post.change not in ("edited", "deleted"))


async def test_a_waiting_attack_is_the_one_that_is_corrected(fight):
    await fight.play(OTTO + "dice 3 3 3\n/check skill:Per\nas gm\ndice 3 3 3\n/attack target:Raz")
    out = await fight.play("/correct modifier:-4")
    assert "**Thug** misses **Raz**" in out and "Otto" not in out
    assert "How does **Raz** defend?" in await fight.play("/correct modifier:+1 character:Thug")
    assert "**Raz** blocks **Thug**" in await fight.play(BLOCK)


async def test_a_miss_can_be_corrected_to_a_hit_that_asks(fight):
    assert "misses" in await fight.play("dice 4 4 4\n/attack target:Raz")
    assert "[Block (50%)]" in await fight.play("/correct modifier:+2")
    assert "**Raz** blocks **Thug**" in await fight.play(BLOCK)


async def test_a_first_blow_stands_whatever_changes_before_the_second(fight):
    assert "3 injury" in await fight.play(DOUBLE + WOUND)
    assert "3/4 wounds left" in await fight.play("/party")
    await fight.play("as gm\n/effect target:Raz name:Blessed modifier:+2\nrestart")
    await fight.play("/effect target:Thug name:Cursed modifier:-5")
    out = await new_text(fight, BLOCK)
    assert "**Raz** blocks **Thug**" in out and "injury" not in out and "parries" not in out
    assert "3/4 wounds left" in await fight.play("/party")
    told = await gms_story(fight)
    assert (told.count("3 injury"), told.count("blocks"), told.count("about to")) == (1, 1, 0)
    assert "Use /undo" in await fight.play("/correct modifier:-5")


@pytest.mark.parametrize("command", ["/init end", "/init remove name:Thug"])
async def test_a_first_blow_outlasts_a_second_that_is_dropped(fight, command):
    await fight.play(DOUBLE + WOUND + "as gm\n" + command)
    assert "3/4 wounds left" in await fight.play("/party")


async def test_a_correction_covers_both_blows_and_can_be_undone(fight):
    await fight.play(DOUBLE + WOUND + BLOCK)
    assert (await fight.play("as gm\n/correct modifier:-5")).public.count("misses") == 2
    assert "4/4 wounds left" in await fight.play("/party")
    for told in (await gms_story(fight), await fight.play("as ann\n/status")):
        assert not any(words in told for words in ("about to", "injury", "blocks"))
    await fight.play("as gm\n/undo")
    assert "3/4 wounds left" in await fight.play("/party")
    assert "How does **Raz** defend?" in await fight.play("/undo")
    assert "3/4 wounds left" in await fight.play("/party")
    await fight.play("/undo")
    assert "4/4 wounds left" in await fight.play("/party")
    await fight.play("/redo")
    assert "3/4 wounds left" in await fight.play("/party")


async def test_words_a_feint_and_the_turn_are_each_used_once(fight):
    await fight.play("dice 3 3 3 4 4 5\n/action name:Feint target:Raz\n/init next")
    said = "dice 3 3 3\n/attack target:Raz mode:All-Out Double say:Yield\n"
    await fight.play(said + "as ann\ndice 1 2 2 3 3 3\npress Dodge")
    assert "**Raz** is up" in await fight.play(BLOCK)
    # Block 10, less the 3 by which the Feint won.
    assert "Block needs 7" in await fight.play("as gm\npress Details")
    assert (await gms_story(fight)).count("Yield") == 1


async def test_each_of_two_targets_is_asked_in_turn_and_a_deadline_answers(table):
    await table.play(RAZ + OTTO + "/defence ask\n" + BRUTE_JOINS)
    await table.play("/setup\nchoose Deadline\nchoose 1 hour\n/init begin")
    await table.play(DOUBLE.replace("Raz", "Raz, Otto") + WOUND)
    out = await new_text(table, "dice 1 2 2\nwait 61m")
    assert "**Otto** dodges" in out or "**Otto** parries" in out
    assert "hits **Raz**" not in out and "3/4 wounds left" in await table.play("/party")


async def test_the_last_blow_of_a_round_has_a_nudge_and_a_deadline(table):
    await line_up(table, "Ash", "Thug")
    await table.play("/setup\nchoose Nudge\nchoose 12 hours")
    await table.play("/setup\nchoose Deadline\nchoose 24 hours")
    await table.play("as ann\n/defence ask\n/orders actions:pass\nas gm")
    out = await table.play("dice 6 5 5 2 2 3\n/attack target:Ash mode:All-Out Double")
    assert "How does **Ash** defend?" in out and "Deadline" in out
    assert (await table.play("wait 13h")).pinged == ["ann"]
    out = await table.play("dice 2 2 2\nwait 12h")
    assert "The deadline has passed" in out and "Round 2" in out


async def test_outside_a_fight_too(table):
    await table.play(RAZ + OTTO + "dice 4 4 4 4 4 4\n/attack target:Raz mode:All-Out Double")
    await table.play("as gm\n/correct modifier:+1\n/correct modifier:+2")
    assert "3 injury" in await table.play("as ann\ndice 4 4 3 2 2\npress Parry")
    assert "3/4 wounds left" in await table.play("/party")
    assert "injury" not in await new_text(table, BLOCK)
    assert "nothing is waiting" in await table.play("/status\n/status")
    await table.play("as gm\n/correct modifier:0")
    assert "4/4 wounds left" in await table.play("/party")


async def test_the_first_of_two_paraspace_strikes_stands_and_takes_luck(table):
    await table.play(
        "as ann\n/character create name:Barry template:Warrior\n"
        "as bob\n/character create name:Tess template:Sorcerer\n/defence ask\nas gm\n"
        "/character set character:Barry field:Off Hand Proficiency (Spear / Pole Arm) value:2\n"
        "/gear add character:Barry item:Spear\n/gear equip character:Barry item:Spear\n"
        "/init start\n/init join character:party\ndice 9 2\n/init begin\n"
        "/attack target:Tess mode:both ends character:Barry"
    )
    assert "Choose a defence" in await table.play("/correct modifier:+1")
    out = await table.play("as bob\ndice 5\npress No defence")
    assert "**Barry** hits **Tess** with Spear:" in out and "other end. Choose a defence" in out
    assert "Unhurt" not in await table.play("/sheet")
    out = await table.play("press Luck")
    assert "spent a point of Luck" in out
    out = await new_text(table, "dice 2\npress No defence")
    assert "Spear's other end" in out and "spent a point" not in out
    told = await gms_story(table)
    assert (told.count("with Spear"), told.count("with Spear's other end")) == (2, 1)


async def test_a_hidden_attacker_does_not_hide_where_the_blow_lands(table):
    await table.play(RAZ + "/defence none\n" + BRUTE_JOINS.replace("Thug", "Thug hidden:True"))
    out = await table.play("/init begin\ndice 3 3 3 1 1\n/attack target:Raz modifier:skull, +7")
    assert "in the skull" in out.public


@pytest.mark.parametrize(
    "command", ["/effect target:Raz name:Grappled", "/init set name:Thug hidden:True"]
)
async def test_withdraw_is_offered_only_to_someone_who_could(fight, command):
    assert "Withdraw" in (await fight.play("/map new size:8x8\n/init next")).buttons
    assert "Withdraw" not in (await fight.play(f"{command}\n/init show")).buttons


async def test_an_attack_that_its_attacker_cannot_finish_is_dropped_aloud(fight):
    out = await fight.play(DOUBLE + WOUND + "as gm\n/damage target:Thug amount:9 type:wounds")
    assert "What **Thug** had begun was waiting for an answer, and is dropped." in out
    assert "3/4 wounds left" in await fight.play("/party")


async def test_a_slow_spell_that_waits_takes_a_correction(table, tmp_path):
    (pack := tmp_path / "frost.yaml").write_text(
        "system: paraspace\nname: Frost\nspells:\n"
        "- {name: Frost, base_xp: 9, mep: 2, tn: 10, target: victim, actions: 2,"
        " effect: {bolt: 20}}"
    )
    await table.play(
        "as ann\n/character create name:Zev template:Sorcerer\n/gear stow item:Staff\n"
        "as bob\n/character create name:Tess template:Warrior\n/defence ask\n"
        f"as gm\n/homebrew upload file:{pack}\npress Apply\n"
        "/character set character:Zev field:spell value:Frost\n/init start\n"
        "/init join character:party\ndice 9 1\n/init begin\n/check skill:Notice character:Tess\n"
        "/cast power:Frost target:Tess character:Zev\n/init next\n"
        "dice 8\n/cast power:Frost character:Zev"
    )
    assert "**Zev**'s modifier to +1" in await table.play("/correct modifier:+1")
    assert "+5 DEF +1 modifier` = **15**" in await table.play("dice 9\npress No defence")


async def test_nobody_is_asked_to_defend_against_someone_who_has_since_died(table):
    await make_party(table, "gurps", TWO)
    await table.play("as bob\n/defence ask\nas ann\ndice 3 3 2\n/attack target:Bram")
    assert "waiting for your answer" in await table.play("as bob\n/status")
    await table.play(KILL)
    assert "waiting for your answer" not in await table.play("as bob\n/status")


async def test_an_attack_that_awaits_a_defence_is_not_dropped_in_silence(table):
    await line_up(table, "Orc", "Ash")
    await table.play("as ann\n/defence standing:ask\nas gm\ndice 2 2 2\n/attack target:Ash")
    assert "**Orc** had begun was waiting for an answer" in await table.play("/init end")


async def test_the_fight_does_not_wait_for_the_dead_to_defend(table):
    await line_up(table, "Goblin", "Ash", "Bram")
    await table.play("as ann\n/defence ask\nas gm\ndice 3 3 3\n/attack target:Ash")
    out = await table.play("/damage target:Ash amount:200")
    assert "dropped" in out.public and "**Goblin** is up" in out.public
