"""A named gun of the Imperium, with a much shorter range than its model's."""


async def test_the_refusal_shows_the_bands_and_they_can_be_given(table):
    make = "/homebrew item name:Betsy like:Rifle, Medium figures:range 300"
    assert "Its bands are 200/400" in await table.play(f"/setup system:imperium\n{make}")
    assert "Short 50 m · medium 100 m · long 300 m" in await table.play(f"{make}, bands 50/100")
