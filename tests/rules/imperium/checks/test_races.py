"""Races and chases with NPCs. The rule itself is played in tests/plays/imperium/races.play."""


async def test_a_chase_keeps_an_npcs_speed_secret(table):
    await table.play("/setup system:imperium\nas bob\n/character create name:Rex template:Scout")
    await table.play("as gm\n/init start\n/init add name:Thief figures:speed 31")
    await table.play("/character set character:Rex field:speed value:30")
    out = await table.play("/action name:Chase character:Thief target:Rex detail:17 m")
    assert "catches" in out.public and "17" not in out.public and "31" not in out.public
    await table.play("/init join character:Rex")
    assert "Ask the GM" in await table.play("as bob\n/action name:Chase target:Thief detail:5")
