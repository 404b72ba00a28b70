import pytest

from tests.bot.playtest.toy import Toy
from tests.table import PlayTable


@pytest.fixture
async def toy(tmp_path, guard):
    async with PlayTable(tmp_path / "toy.db", guard, make_bot=Toy) as table:
        yield table
