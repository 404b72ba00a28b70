"""/character portrait, and what is made of an uploaded picture."""

import base64
import json
import struct
import zlib
from pathlib import Path

import pytest
from PIL import ExifTags, Image

from rules.core.files import picture_file
from rules.errors import Refusal
from tests.cogs.games import character, documents, make_party
from tests.cogs.pictures.samples import BLUE, RED, encoded, kept, near, opened, plain, upload

PORTRAIT = "/character portrait file:{}"
ANN = {"ann": "Ash"}


def claiming(width, height):
    """A small PNG whose header claims this size."""
    header = b"IHDR" + struct.pack("!IIBBBBB", width, height, 8, 2, 0, 0, 0)
    real = plain(RED)
    return real[:12] + header + struct.pack("!I", zlib.crc32(header)) + real[33:]


async def test_a_phone_photo_is_turned_upright_shrunk_and_stripped(table):
    photo, exif = Image.new("RGB", (2000, 1000), RED), Image.Exif()
    photo.paste(BLUE, (1000, 0, 2000, 1000))
    # Orientation 6 means that the stored left edge is the top.
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Artist] = 6, "Ann Smith"
    await make_party(table, "paraspace", ANN)
    sent = encoded(photo, "JPEG", exif=exif, comment="Ann Smith")
    assert "has a new portrait" in (await upload(table, f"as ann\n{PORTRAIT}", sent)).public
    sheet = await table.play("/sheet")
    content = sheet.files["portrait.jpg"]
    image = opened(content)
    assert image.size == (128, 256) and b"Smith" not in content and not image.getexif()
    assert near(image.getpixel((64, 20)), RED) and near(image.getpixel((64, 236)), BLUE)
    assert sheet.messages[0].attachments[0]["description"] == "A portrait of Ash"
    assert "portrait.jpg" in sheet.messages[0].embeds[0]["thumbnail"]["url"]
    assert (await table.play("press Share")).files["portrait.jpg"] == content
    assert (await table.play("in dm\n/sheet")).files["portrait.jpg"] == content


@pytest.mark.parametrize(
    ("mode", "kind"),
    [("RGB", k) for k in ("JPEG", "PNG", "WEBP", "GIF")]
    + [("CMYK", "JPEG"), ("RGBA", "PNG"), ("RGBA", "WEBP"), ("P", "PNG")],
)
def test_ordinary_pictures_keep_their_colour(mode, kind):
    image = Image.new("RGB", (300, 400), RED).convert(mode, dither=Image.Dither.NONE)
    (content,) = picture_file.portrait(encoded(image, kind))
    assert opened(content).size == (192, 256) and near(opened(content).getpixel((9, 9)), RED)


def test_deep_grey_transparency_and_animation():
    def middle(content):
        return opened(next(picture_file.portrait(content))).getpixel((4, 4))

    assert near(middle(encoded(Image.new("I;16", (9, 9), 0x8000))), (128, 128, 128))
    assert near(middle(encoded(Image.new("RGBA", (9, 9), (*RED, 0)))), (217, 210, 192))
    second = Image.new("RGB", (60, 60), BLUE)
    assert near(middle(plain(RED, kind="GIF", save_all=True, append_images=[second])), RED)


async def test_bad_files_are_refused_and_change_nothing(table, no_worker):
    await make_party(table, "paraspace", ANN)
    before = await documents(table, kinds=None)
    noisy = encoded(Image.effect_noise((200, 200), 50), "JPEG")
    for content, why in [
        (b"name: Ash\n", "not a picture"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "not a picture"),
        (plain(RED, kind="TIFF"), "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "cannot read HEIC"),
        (noisy[: len(noisy) // 2], "damaged or cut short"),
        (claiming(8000, 5001), "40 million pixels"),
        (claiming(90_000, 90_000), "40 million pixels"),
    ]:
        out = await upload(table, f"as ann\n{PORTRAIT}", content)
        assert why in out and out.private
    assert "Either attach" in await table.play("/character portrait")
    assert "has no portrait" in await table.play("/character portrait remove:True")
    assert "not yours" in await upload(table, f"as bob\n{PORTRAIT} character:Ash", plain(RED))
    assert await documents(table, kinds=None) == before and not await kept(table)
    with pytest.raises(Refusal, match="at most 10 MB"):
        next(picture_file.portrait(bytes(10 * 2**20 + 1)))


async def test_a_portrait_outlives_an_edited_file_and_can_be_removed(table, no_worker):
    await make_party(table, "paraspace", ANN)
    await upload(table, f"as ann\n{PORTRAIT}", plain(RED))
    (text,) = (await table.play("/character export")).files.values()
    (table.folder.path / "new.yaml").write_bytes(text + b"description: Tall\n")
    await table.play("as gm\n/character import file:new.yaml")
    ash = await character(table, "Ash")
    assert ash.description == "Tall" and {ash.portrait} == await kept(table)
    assert not (await table.play("as ann\n/character portrait remove:True\n/sheet")).files
    assert (await table.play("/undo\n/sheet")).files


async def test_templates_keep_an_npcs_portrait_and_a_hidden_one_is_not_shared(table, no_worker):
    await make_party(table, "paraspace", ANN)
    await upload(table, f"{PORTRAIT} character:Ash", plain(BLUE))
    await table.play("/character create name:Boss template:Warrior npc:True")
    assert not (await upload(table, f"{PORTRAIT} character:Boss", plain(RED))).public
    await table.play(
        """
        /homebrew save character:Boss name:Brute
        /homebrew save character:Ash name:Twin
        /init start
        /init add template:Twin
        /init add template:Brute hidden:True
        """
    )
    assert not (await character(table, "Twin")).portrait
    content = (await table.play("/sheet character:Brute")).files["portrait.jpg"]
    assert near(opened(content).getpixel((5, 5)), RED)
    assert not (await table.play("press Share")).files


@pytest.mark.parametrize("picture", [plain(RED), b"not a picture"], ids=["whole", "damaged"])
async def test_a_gcs_file_brings_its_portrait(table, no_worker, picture):
    sheet = json.loads((Path(__file__).parents[2] / "plays/gurps/vale.gcs").read_bytes())
    sheet["profile"]["portrait"] = base64.b64encode(picture).decode()
    (table.folder.path / "vale.gcs").write_text(json.dumps(sheet))
    asked = await table.play("/setup system:gurps\nas ann\n/character import file:vale.gcs")
    shown = (await table.play("as gm\npress Approve\nas ann\n/sheet")).files
    if picture == b"not a picture":
        assert "portrait was left out" in asked and not shown
    else:
        assert near(opened(shown["portrait.jpg"]).getpixel((5, 5)), RED)
