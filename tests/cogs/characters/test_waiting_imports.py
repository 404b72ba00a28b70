"""What is said of an import that waits for a GM."""


async def ask_to_update(table, tmp_path):
    await table.play("as ann\n/character create name:Fang template:Warrior")
    (content,) = (await table.play("/character export")).files.values()
    (tmp_path / "edited.yaml").write_bytes(content.replace(b"\ngear:\n", b"\ngear:\n  Pebble: 1\n"))
    return await table.play("/character import file:edited.yaml")


async def test_a_second_says_that_it_replaces_the_first(table, tmp_path):
    assert "was waiting" not in await ask_to_update(table, tmp_path)
    out = await table.play("/character import file:edited.yaml")
    assert "This replaces the import that was waiting." in out


async def test_one_that_is_declined_goes_by_their_name_today(table, tmp_path):
    await ask_to_update(table, tmp_path)
    out = await table.play("/character rename name:Quill\nas gm\npress Decline")
    assert "The import of **Quill** was declined" in out
