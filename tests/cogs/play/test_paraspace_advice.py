"""ParaSpace replies that say what will work, and commands that forgive how they are typed."""

ZED = "as bob\n/character create name:Zed template:Sorcerer\nas gm\n"


async def test_bleeding_after_failed_care_is_sent_to_what_can_stop_it(table):
    await table.play(
        f"{ZED}/character create name:Odile template:Cleric\n"
        "/character set character:Odile field:Medical value:5\n"
        "/gear add item:Medical Kit character:Odile\ndice 8\n/damage target:Zed amount:75"
    )
    aid = "/action name:first aid target:Zed character:Odile"
    care = "/action name:continued care target:Zed character:Odile"
    assert "needs first aid" in await table.play(care)
    await table.play(f"dice 2 8\n{aid}\ndice 1\n{care}")
    for line in (aid, care):
        out = await table.play(line)
        assert "Lie still" in out and "Continued care" not in out and "needs first aid" not in out


async def test_a_correction_does_not_reach_past_an_attempt_roll_unasked(table):
    await table.play("as ann\n/character create name:Brand template:Warrior\n/check skill:Notice")
    await table.play("as gm\n/xp award amount:120\nas ann\n/check skill:Notice")
    await table.play("/xp attempt advance:dodge\ndice 1\npress Attempt\nas gm")
    out = await table.play("/correct modifier:+30")
    assert out.private and "cannot be corrected" in out
    assert "cannot be corrected" not in await table.play("/correct modifier:+30 character:Brand")


async def test_a_brew_says_when_wounds_lower_its_chance(table):
    await table.play(f"{ZED}/xp award amount:120")
    assert "wounds" not in await table.play("as bob\n/action name:Brew")
    await table.play("as gm\ndice 10\n/damage target:Zed amount:50")
    assert "if the Serious wounds have not healed" in await table.play("as bob\n/action name:Brew")


async def test_the_first_action_of_a_sprint_says_that_full_speed_comes_next(table):
    await table.play(f"{ZED}/init start\n/init join character:Zed\ndice 10\n/init begin\nas bob")
    assert "Full speed takes a second Sprint" in await table.play("/action name:Sprint")
    out = await table.play("/action name:Sprint")
    assert "sprints" in out and "Full speed" not in out


async def test_several_pieces_of_armour_go_on_at_once(table):
    await table.play("as ann\n/character create name:Brand template:Warrior")
    pieces = (await table.play("suggest /gear remove item:")).values
    assert len(pieces) > 1
    for typed in ("all", ", ".join(pieces)):
        for piece in pieces:
            await table.play(f"/gear remove item:{piece}")
        assert not (await table.play(f"/gear wear item:{pieces[0]}, zzzz")).public
        assert not (await table.play("suggest /gear remove item:")).values
        assert "wears" in await table.play(f"/gear wear item:{typed}")
        assert sorted((await table.play("suggest /gear remove item:")).values) == sorted(pieces)
    assert "nothing more to wear" in await table.play("/gear wear item:all")


async def test_a_build_taken_up_in_lower_case_keeps_its_name(table):
    await table.play("as ann\n/character create name:Mira")
    out = await table.play("/character create name:mira")
    assert "Mira" in out and "mira" not in out.text
    await table.play("/character create name:odo")
    assert "now belong to **Odo**" in await table.play("/character create name:Odo")
