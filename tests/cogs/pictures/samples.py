"""Pictures to upload, and a look at those that come back."""

import io

import pytest
from PIL import Image

from rules.service.storage import pictures
from rules.service.worker import jobs
from tests.cogs.games import stored

RED, GREEN, BLUE = (220, 20, 20), (20, 200, 20), (20, 20, 220)


def encoded(image, kind="PNG", **options):
    out = io.BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def plain(colour, size=(60, 60), kind="PNG", **options):
    return encoded(Image.new("RGB", size, colour), kind, **options)


def opened(content):
    return Image.open(io.BytesIO(content))


def near(colour, expected):
    return all(abs(a - b) < 30 for a, b in zip(colour, expected, strict=True))


def share_of(content, colour):
    """How much of a picture is about this colour, from 0 to 1."""
    image = opened(content).reduce(4)
    counts = image.getcolors(image.width * image.height)
    return sum(n for n, found in counts if near(found, colour)) / (image.width * image.height)


async def upload(table, line, content):
    (table.folder.path / "upload.png").write_bytes(content)
    return await table.play(line.format("upload.png"))


async def kept(table, place="table"):
    """The ids of a server's pictures, once it is sure that each has its bytes and no others do."""
    context = await stored(table, place)
    async with table.bot.store.engine.connect() as connection:
        rows = await connection.exec_driver_sql(
            f"SELECT key FROM documents WHERE kind = 'pixels' AND server = {context.caller.server}"
        )
        assert {row[0] for row in rows} == context.tx.all(pictures.PICTURE).keys()
    return set(context.tx.all(pictures.PICTURE))


async def run_here(user, parts, too_slow, progress=None):
    return [list(part())[-1] for part in parts]


@pytest.fixture
def no_worker(monkeypatch):
    """Run jobs in this process, since starting a worker is most of what an upload costs."""
    monkeypatch.setattr(jobs, "run", run_here)
