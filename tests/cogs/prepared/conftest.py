import pytest


@pytest.fixture
def upload(table, tmp_path):
    async def upload(text, *, apply=True):
        (tmp_path / "pack.yaml").write_bytes(text if isinstance(text, bytes) else text.encode())
        out = await table.play("as gm\n/homebrew upload pack.yaml")
        return await table.press("Apply", on=out) if apply else out

    return upload
