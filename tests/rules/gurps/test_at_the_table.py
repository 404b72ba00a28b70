"""The system through the real bot."""


async def test_the_attack_button_makes_a_plain_attack(table):
    out = await table.play("""
        /setup system:gurps
        as ann
        /character create name:Ada template:Guard
        as gm
        /init start
        /init add name:Thug figures:"skill 12, damage 1d+2 cut, dodge 9"
        as ann
        press Join
        as gm
        /init begin
        as ann
        dice 5 5 5
        press Attack
        choose Watch Sword (Thrust)
        choose Normal
        press Thug
    """)
    assert "attacks **Thug** with Watch Sword (Thrust): **Miss**" in out.public


async def test_a_file_that_is_refused_stores_nothing(table, tmp_path):
    (tmp_path / "new.gcs").write_text('{"version": 6, "profile": {"name": "Vale"}}')
    out = await table.play("/setup system:gurps\n/character import file:new.gcs")
    assert out.private
    assert "newer GCS" in out
    assert "Vale" not in await table.play("/character list")


async def test_a_fight_runs_to_its_end_on_orders(table):
    await table.play("""
        /setup system:gurps
        as ann
        /character create name:Ada template:Brute
        as gm
        /init start
        /init add template:Guard count:2
        as ann
        press Join
        as gm
        /init begin
        /orders character:Ada repeat:true
        /orders character:All Guard repeat:true
    """)
    for _ in range(60):
        board = (await table.play("/init show")).text
        if "~~Ada~~" in board or board.count("~~Guard") == 2:
            break
        await table.play("/init next")
    out = await table.play("/init end")
    assert "2 of 2 down" in out or "**Ada**: Dead" in out or "**Ada**: Unconscious" in out
