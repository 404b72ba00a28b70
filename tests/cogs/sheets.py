"""Reading every page of a sheet, by its buttons."""

PAGES = ["Summary", "Combat", "Skills", "Gear", "Powers", "Advancement"]


async def to_the_end(table, out):
    """The text of this part of a page, and of all that follow it."""
    texts = [out.text]
    while "More" in out.buttons:
        texts.append((out := await table.play("press More")).text)
    return "\n".join(texts)


async def whole_sheet(table, script="/sheet"):
    """The text of every page of the sheet that the script's last line opens."""
    texts = [await to_the_end(table, await table.play(script))]
    for page in PAGES[1:]:
        texts.append(await to_the_end(table, await table.play(f"press {page}")))
    return "\n".join(texts)
