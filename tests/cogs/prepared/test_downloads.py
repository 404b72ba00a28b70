"""Downloads that are sent back."""

from tests.cogs.games import documents
from tests.cogs.party.holdings import WEAPON, every_system

FIGURES = {"paraspace": "dodge 9", "imperium": "con 60", "gurps": "dodge 9"}


async def downloaded(table, name):
    (content,) = (await table.play(f"/homebrew download name:{name}")).files.values()
    return content


@every_system
async def test_an_unedited_download_changes_nothing(table, upload, system):
    await table.play(f"""
        /setup system:{system}
        /init start
        /init add name:Duke figures:{FIGURES[system]}
        /encounter save name:Causeway
        /init end
        /homebrew item name:Dawn like:{WEAPON[system]}
        /homebrew table name:Omen
        fill rows:1-2 a crow\\n3 007
    """)
    await upload("name: Later\ntables: [{name: Gems, rows: [jet]}]")
    before = await documents(table)
    for name in ("Causeway", "Omen", "Gems", "Later", "Named items"):
        out = await upload(await downloaded(table, name), apply=False)
        assert "here already" in out and await documents(table) == before, name
    for name in ("Dawn", WEAPON[system]):
        assert "no entry differs" in await upload(await downloaded(table, name), apply=False)
    content = await downloaded(table, "Causeway")
    assert b"sheet:" in content
    out = await upload(content.replace(b"name: Duke", b"name: Earl"), apply=False)
    assert "Duke → Earl" in out and "npcs sheet" not in out


async def test_a_templates_file_is_sent_to_the_right_command(table, upload):
    await table.play("/character create name:Marta template:Orc npc:True")
    await table.play("/homebrew save character:Marta name:Captain")
    out = await upload(await downloaded(table, "Captain"), apply=False)
    assert "/character import" in out and "not a section" not in out
