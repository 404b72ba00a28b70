"""An NPC's PD cannot be found by trying Deceptive Attacks until one is refused."""


async def test_a_level_that_only_pd_forbids_is_lowered_in_secret(table):
    await table.play(
        "/setup system:gurps\nas ann\n/character create name:Al template:Brute\nas gm\n"
        "/character set character:Al field:weapon value:Sabre, 16, 1d cut\n"
        "/character set character:Al field:speed value:20\n"
        "/init start\n/init join character:Al\n/init add name:Thug figures:PD 3, dodge 9\n"
        "/init begin"
    )
    attack = "/attack target:Thug weapon:Sabre mode:Deceptive"
    assert "below 10" in await table.play(f"as ann\n{attack} 4")
    # 16 - 3 PD leaves room for Deceptive 1 alone, so 11 hits, and a dodge of 8 succeeds.
    out = await table.play(f"dice 4 4 3 3 3 2\n{attack} 3")
    assert "dodges" in out.public and "PD" not in out.public
    assert "PD allows only Deceptive 1" in await table.play("as gm\npress Details")
