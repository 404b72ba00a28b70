"""A line of a file that meant a plain item goes on meaning it, whatever gets that name later."""

from rules.core.text.names import SILENT_MARK
from tests.cogs.party.holdings import WEAPON, every_system, held_by
from tests.cogs.secrets.test_secret_items import (
    SECRET,
    exported,
    is_known,
    make_secret,
    party,
    send,
)

PLAIN = f"{SECRET} (plain)"


def with_plain(system, form, count=1):
    if system == "imperium":
        others = [one for one in form["gear"] if SECRET not in str(one)]
        return form | {"gear": [*others, {"name": SECRET, "custom": True, "count": count}]}
    key = "gear" if system == "paraspace" else "items"
    return form | {key: form.get(key, {}) | {SECRET: count}}


async def approved(table, form):
    await send(table, form)
    await table.play("as gm\npress Approve")
    held = await held_by(table, "Ash")
    # The mark shows only beside the real one.
    return held[SECRET], held[PLAIN if held[SECRET] else SECRET + SILENT_MARK]


@every_system
async def test_importing_again_keeps_it_once_the_named_item_is_known(table, system):
    form = with_plain(system, await party(table, system))
    await make_secret(table, system)
    assert await approved(table, form) == (0, 1)
    await table.play(f"/gear add item:{SECRET} character:Ash")
    assert await approved(table, form | {"xp": 77}) == (1, 1)
    assert await approved(table, form | {"xp": 78}) == (1, 1)


@every_system
async def test_a_file_from_before_the_named_item_does_not_gain_it(table, system):
    await approved(table, with_plain(system, await party(table, system)))
    form = await exported(table)
    await make_secret(table, system)
    assert await approved(table, with_plain(system, form, 2)) == (0, 2)
    assert not await is_known(table)


@every_system
async def test_an_edit_that_waits_while_the_item_is_made_and_given_keeps_both(table, system):
    await approved(table, with_plain(system, await party(table, system)))
    form = await exported(table)
    await send(table, form | {"xp": 77})
    await make_secret(table, system)
    await table.play(f"/gear add item:{SECRET} character:Ash")
    assert "updated **Ash**" in await table.play("press Approve")
    held = await held_by(table, "Ash")
    assert (held[SECRET], held[PLAIN]) == (1, 1)


async def test_taking_the_mark_off_in_a_later_export_asks_for_the_real_one(table):
    await approved(table, with_plain("paraspace", await party(table, "paraspace")))
    await table.play(f"/homebrew item name:{SECRET} like:{WEAPON['paraspace']} figures:price 5")
    form = await exported(table)
    form["gear"][SECRET] = form["gear"].pop(PLAIN)
    assert await approved(table, form) == (1, 0)
