"""An esper's powers: their cost in MS, their limits, and trances."""

import pytest

from tests.cogs.games import character, fight
from tests.cogs.play.on_a_map import refused
from tests.cogs.play.scenes import (
    BEGIN,
    FANG,
    FANG_AS_ANN,
    GUARD_AND_CLERK,
    REX,
    SET_FANGS,
    THUG,
    VIX_THE_FOX,
    esper,
)

ESPER = (
    f"{FANG}\n{SET_FANGS}talents value:Psyche Healing\n"
    f"{SET_FANGS}MS value:10\n{SET_FANGS}Res value:10"
)
MIND = "/cast power:Psyche Healing (mind) amount:"


async def test_part_of_a_name_means_the_ability_that_they_have(table):
    await table.play(FANG_AS_ANN)
    assert "Track by Scent" in (await table.play("/check skill:track")).public


async def test_too_large_a_blast_gives_the_limit_and_a_boost_is_named_once(table):
    await table.play(f"""
        {FANG_AS_ANN}
        as gm
        /character set character:Fang field:talents value:Psi-Blast, Body Control
        /character set character:Fang field:Res value:9
        /init add name:Thug
        /init end
        as bob
        /character create name:Mira template:Wolf Scout
        as ann
    """)
    assert "which is 9." in await refused(table, "/cast power:Psi-Blast target:Mira amount:500")
    await table.play("/cast power:Body Control (Str) amount:1")
    status = await table.play("/status")
    assert "MS from Body Control." in status


async def test_a_failed_danger_sense_is_for_the_gm_alone(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/character set character:Fang field:talents value:Danger"
    )
    out = await table.play("dice 100\n/cast power:Danger Sense character:Fang")
    assert "senses nothing" in out and not out.public
    assert "Danger Sense on" not in (log := await table.play("as ann\n/log"))
    assert log.text.count("The GM acted for") == 1
    out = await table.play("as gm\ndice 1\n/cast power:Danger Sense character:Fang")
    assert "senses danger" in out.public


async def test_unwilling_telepathy_shows_its_own_cost(table):
    await table.play(
        f"{FANG_AS_ANN}\nas gm\n/character set character:Fang field:talents value:Telepathy"
    )
    lines = (await table.play("as ann\nsuggest /cast power:tele")).text.splitlines()
    for form, cost in (("(unwilling)", "2 MS a second"), ("(willing)", "1 MS a second")):
        assert any(f"{form}: {cost} →" in line for line in lines)
    assert "1 MS a second, or 2 if unwilling" in await table.play("/sheet\npress Powers")


async def test_a_trance_is_on_the_board(table):
    await esper(table, "Psyche Healing")
    await table.play(f"/damage target:Thug amount:9\n{BEGIN}")
    await table.play("as ann\n/cast power:Psyche Healing target:Thug amount:5")
    assert "no turn and no dodge" in await table.play("press Go ahead")
    assert "Unhurt, in a trance" in await table.play("/init show")


async def test_the_last_ms_is_spent_only_after_asking(table):
    await table.play(
        f"{FANG}\n{SET_FANGS}talents value:Pyrokinesis\n{SET_FANGS}MS value:11\nas ann"
    )
    assert "last MS" in await table.play("/cast power:Pyrokinesis amount:11")
    assert "is catatonic" in await table.play("press Go ahead")


async def test_a_trance_for_the_last_ms_is_asked_about_once(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:15\n{THUG}\n{BEGIN}\nas ann")
    out = await table.play("/cast power:Psyche Healing amount:10")
    assert "last MS" in out and "takes a trance" in out
    assert "is entranced" in await table.play("press Go ahead")


async def test_an_esper_is_not_let_pay_ms_to_heal_the_same_ms(table):
    await table.play("""
        /setup system:imperium
        /character create name:Fang template:Wolf Scout
        /character set field:talents value:Psyche Healing
        /damage target:Fang amount:3
        /cast power:Psyche Healing amount:3
    """)
    assert "all the MS that it healed" in await table.play("/cast power:Psyche Healing amount:3")


async def test_healing_that_would_reach_only_the_espers_own_ms_is_refused(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:15 type:mental\nas ann")
    assert "all the MS that it healed" in await table.play(f"{MIND}5")


async def test_an_esper_who_heals_some_of_the_cost_is_not_warned_of_catatonia(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:12 type:mental\nas ann")
    out = await table.play(f"{MIND}8")
    assert "heals themselves for **8**" in out and "leaving 2" in out and "catatonic" not in out


async def test_a_trance_names_the_round_of_the_next_turn_and_ends_with_one_bar(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}\nas ann")
    out = await table.play("/cast power:Psyche Healing amount:3")
    assert "works in Round 7" in out and "no turn to use before Round 8" in out
    await table.play("press Go ahead")
    out = await table.play("as gm\n/init end")
    assert "heals themselves" in out and str(out).count("**Fang** ▰") == 1


async def test_a_trance_is_asked_about_and_orders_wait_for_its_end(table):
    await table.play(f"{REX}\n/character set character:Rex field:talents value:Psyche Healing")
    await table.play(
        "/damage target:Rex amount:15\n/init start\n/init join character:Rex\n"
        "/init add name:Thug figures:con 60, speed 1\ndice 10 1\n/init begin\nas ann"
    )
    out = await table.play("/cast power:psyche healing amount:5")
    assert "works in Round 7" in out and not (await character(table, "Rex")).fight_state.trance
    assert "is entranced" in await table.play("press Go ahead")
    out = await table.play("/orders")
    assert "Orders for **Rex**, Round 8" in out and "no turn to use before Round 8" in out
    await table.play("as gm\n" + "/init next\n" * 7)
    assert (await fight(table)).round >= 8
    assert (await fight(table)).combatants[(await character(table, "Rex")).id].last_attack


async def test_pyrokinesis_on_someone_with_no_armour_says_why_they_are_unhurt(table):
    await table.play(
        VIX_THE_FOX
        + """/character set field:talents value:Pyrokinesis
        /init start
        /init join
        /init add name:Boss figures:con 40, speed 1
        dice 10 1
        /init begin"""
    )
    assert "never burns flesh" in await table.play("/cast Pyrokinesis target:Boss amount:2")


async def test_a_trance_is_lost_in_the_round_that_the_esper_falls(table):
    await table.play(f"""
        {GUARD_AND_CLERK}
        /init remove name:Clerk
        /character set character:Fang field:talents value:Psyche Healing
        /damage target:Fang amount:12
        /init begin
        as ann
    """)
    assert "entranced" in await table.play("/cast power:Psyche Healing amount:2\npress Go ahead")
    await table.play("as gm\n/effect target:Fang name:Knocked out")
    assert "trance comes to nothing" in (await table.play("/init next")).public


async def test_a_summary_tells_a_blast_from_a_shot(table):
    await esper(table, "Psi-Blast")
    await table.play(
        f"{BEGIN}\nas ann\ndice 99\n/orders actions:cast Psi-Blast on Thug for 2, pass"
    )
    assert "**Fang** uses Psi-Blast." in await table.play("as gm\n/status")


async def test_a_second_boost_says_that_it_ends_the_first(table):
    await table.play(f"{FANG}\n{SET_FANGS}talents value:Body Control\nas ann")
    assert "earlier" not in await table.play("/cast power:Body Control (Str) amount:1")
    assert "earlier boost ends" in await table.play("/cast power:Body Control (Dex) amount:1")


async def test_no_mind_is_reached_in_the_dead_or_in_the_esper(table):
    await esper(table, "Telepathy, Animal Control", "\n/init add name:Dog template:Worg")
    await table.play("dice 10 1 1\n/init begin\n/damage target:Dog amount:900\nas ann")
    assert "is dead" in await refused(table, "/cast power:Telepathy target:Dog")
    assert "is dead" in await refused(table, "/cast power:Animal Control target:Dog")
    assert "other than" in await refused(table, "/cast power:Telepathy target:Fang")


@pytest.mark.parametrize(("damage", "asks"), [(20, True), (10, False)])
async def test_a_rest_asks_first_if_the_end_of_a_boost_to_con_would_kill(table, damage, asks):
    # Body 5 and Con 10 leave Con at -5 or at 5 without the boost, and -1 is fatal.
    await table.play(f"""
        {FANG}
        {SET_FANGS}talents value:Body Control
        {SET_FANGS}Con value:10
        {SET_FANGS}Body value:5
        /cast power:Body Control (Con) amount:15 character:Fang
        /damage target:Fang amount:{damage}
    """)
    out = await table.play("/rest hours:1")
    assert ("Rest anyway" in out.buttons) == asks and "is dead" not in out
    if asks:
        assert "**Fang** is kept alive by Body Control" in out
        assert "is dead" in await table.play("press Rest anyway")


@pytest.mark.parametrize("now", [2, 7])
async def test_orders_in_any_round_of_a_trance_are_for_the_next_turn_and_are_enough(table, now):
    quick = THUG.replace("speed 1", "speed 90, weapon Assault Rifle")
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{quick}")
    await table.play(f"{BEGIN}\n/init next\nas ann\n/cast power:Psyche Healing amount:3")
    await table.play("press Go ahead\nas gm" + "\n/init next" * (now - 2))
    assert (await fight(table)).round == now
    assert "Give orders" in await table.play("as ann\n/status")
    assert "Orders for **Fang**, Round 8" in await table.play("/orders")
    assert "Nothing is wanted of you" in await table.play("/status")


@pytest.mark.parametrize("who", ["ann", "gm"])
async def test_a_trance_can_be_broken_off_for_nothing(table, who):
    await esper(table, "Psyche Healing")
    await table.play(f"/damage target:Thug amount:9\n{BEGIN}")
    before = await character(table, "Fang"), await character(table, "Thug")
    await table.play("as ann\n/cast power:Psyche Healing target:Thug amount:5\npress Go ahead")
    end = f"as {who}\n/action name:End Trance character:Fang"
    assert "trance comes to nothing" in (await table.play(end)).public
    assert "not in a trance" in await refused(table, end)
    assert "**Fang** is up" in await table.play("as gm\n/init next all:True")
    assert (await fight(table)).round == 2
    for was in before:
        assert (await character(table, was.name)).lost == was.lost


async def test_the_range_in_orders_is_a_talents_own_unless_they_speak_of_an_attack(table):
    await table.play(f"{FANG}\n{SET_FANGS}talents value:Telekinesis\n{THUG}\n{BEGIN}\nas ann")
    out = await table.play("/orders actions:cast Telekinesis for 5 range:3")
    assert "for 5 (range 3)" in out and "(5 kg) 3 m" in out and "3 m away" not in out
    out = await table.play("/orders actions:cast Telekinesis for 5, attack range:40")
    assert "The range is for the attack, and not for Telekinesis" in out


async def test_a_boost_in_a_fight_is_counted_as_the_board_counts_it(table):
    await table.play(f"{FANG}\n{SET_FANGS}talents value:Body Control\n{THUG}\n{BEGIN}\nas ann")
    out = await table.play("/cast power:Body Control (Str) amount:1 modifier:3 rounds")
    assert "for 4 Rounds, counting the rest of this one" in out and "Str, 4 Rounds" in out


async def test_control_of_an_animal_that_has_acted_is_counted_as_the_board_counts_it(table):
    await esper(table, "Animal Control", "\n/init add name:Dog template:Worg")
    await table.play("dice 1 1 10\n/init begin\n/init set name:Thug initiative:0")
    await table.play("as ann\npress Hold\nas gm\n/init next\nas ann")
    out = await table.play("dice 99 100\n/cast power:Animal Control target:Dog amount:4")
    assert "for 4 minutes 10 seconds, counting the rest of this Round" in out
    assert "Controlled (4 minutes 10 seconds)" in out


async def test_ending_a_trance_does_not_give_back_a_turn_lost_to_a_hit(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n/init remove name:Thug")
    await table.play("as bob\n/character create name:Rex template:Wolf Scout\nas gm")
    await table.play("/init join character:Rex\n/init begin\n/init set name:Fang initiative:99")
    await table.play("/init add name:Thug\n/init set name:Thug initiative:0")
    await table.play("as ann\n/cast power:Psyche Healing amount:3\npress Go ahead")
    out = await table.play("as bob\ndice 2 1\n/attack target:Fang weapon:Throw")
    assert "loses next Round's attack" in out
    await table.play("as ann\n/action name:End Trance")
    assert "Orders for **Fang**, Round 3" in await table.play("/orders")


@pytest.mark.parametrize("line", ["/init end", "/init remove name:Fang"])
async def test_a_teleport_that_is_finished_on_leaving_asks_nothing_of_the_gm(table, line):
    await esper(table, "Teleport")
    await table.play(f"{BEGIN}\nas ann\n/cast power:Teleport amount:1\npress Go ahead")
    out = await table.play(f"as gm\n{line}")
    assert "teleports" in out and "where that leaves" not in out


async def test_a_trance_is_asked_about_again_once_it_would_work_in_a_later_round(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}")
    assert "works in Round 7" in await table.play("as ann\n/cast power:Psyche Healing amount:3")
    await table.play("as gm\n/init next all:True\n/init next all:True")
    assert "works in Round 8" in await table.play("as ann\npress Go ahead")
    assert "for Round 8" in (await table.play("press Go ahead")).public


async def test_ending_a_trance_recalls_the_orders_given_for_after_it(table):
    await table.play(f"{ESPER}\n/damage target:Fang amount:5\n{THUG}\n{BEGIN}")
    await table.play("as ann\n/cast power:Psyche Healing amount:3\npress Go ahead\n/orders")
    out = await table.play("/action name:End Trance")
    assert "orders for Round 8" in out and "orders for Round 8" not in out.public


async def test_a_trance_between_shots_is_refused_before_it_is_confirmed(table):
    await esper(table, "Psyche Healing")
    await table.play(f"/gear add item:Pistol, Medium character:Fang\n{BEGIN}")
    await table.play("/damage target:Fang amount:5")
    shot = await table.play("as ann\ndice 99\n/attack target:Thug weapon:Pistol, Medium")
    assert "attack 2 of 2" in shot and "[Cast]" not in shot
    assert "already attacked" in await refused(table, "/cast power:Psyche Healing amount:5")
