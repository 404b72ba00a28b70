"""The map's picture: on the board and in /map show, and what it must never give away."""

import subprocess
import sys
from random import Random

import discord
import pytest
from PIL import Image

from cogs.ui.map import lettering, picture, window
from rules.core.map.grid.ground import Ground
from rules.core.map.stored import Square
from rules.core.map.view import MapView, Token
from tests.cogs.games import make_party
from tests.cogs.pictures.samples import GREEN, RED, encoded, opened, plain, share_of, upload

MAGENTA = (230, 20, 230)


@pytest.fixture
async def game(table, no_worker):
    await make_party(table, "paraspace", {"ann": "Ash"})
    await table.play(
        """
        /map new
        /init join character:Ash at:A1
        /init add template:Warrior name:Orc at:J1
        """
    )
    return table


def board_in(out):
    (post,) = [p for p in out.posts if p.change != "deleted" and "Full view" in p.text]
    return post


def token(who, name, square, number=0, *, up=False):
    return Token(who, name, number, square, 0, False, "Unhurt", 6, up, False, False, False)


def view_of(tokens, width=52, height=52):
    return MapView(Ground.of(width, height), "2 m", 0, ("a", "b"), tuple(tokens), (), False)


async def test_the_board_has_a_new_picture_only_when_the_map_changes(game):
    moved = board_in(await game.play("/map place who:Orc at:E3"))
    (attachment,) = moved.message.attachments
    assert "Ash at A1" in attachment["description"] and "Orc at E3" in attachment["description"]
    assert " 3 .  .  .  .  Or ." in moved.text and opened(moved.files["map.jpg"]).width > 600
    noted = board_in(await game.play("/effect target:Ash name:Blessed"))
    assert "Blessed" in noted.text and not noted.files
    assert noted.message.attachments == [attachment]
    assert "map.jpg" in noted.message.embeds[0]["image"]["url"]
    assert board_in(await game.play("/init show")).files == moved.files
    gone = board_in(await game.play("restart\n/map remove")).message
    assert not gone.attachments and "image" not in gone.embeds[0]


async def test_without_attach_files_the_board_still_works(game):
    game.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50013)
    board = board_in(await game.play("/init add template:Warrior name:Troll"))
    assert "Troll" in board.text and "needs Attach Files" in board.text
    assert not board.message.attachments and "image" not in board.message.embeds[0]
    board = board_in(await game.play("/map place who:Orc at:E3"))
    assert board.files and "Attach Files" not in board.text


async def test_map_show_falls_back_on_text(game, monkeypatch):
    allowed = discord.Permissions(embed_links=True)
    monkeypatch.setattr(discord.Interaction, "app_permissions", allowed)
    out = await game.play("as ann\n/map show")
    assert not out.files and " 1 As .  .  .  .  .  .  .  .  Or ." in out


async def test_a_player_can_ask_for_the_whole_of_a_cropped_map(game):
    part = await game.play("as ann\n/map show")
    whole = await game.play("press Whole map")
    assert " S  T\n" not in part and " S  T\n" in whole and whole.private


async def test_only_a_gm_is_shown_the_hidden_and_only_privately(game):
    await game.play("/init add template:Warrior name:Ghoul hidden:True at:C3")
    await upload(game, "/character portrait file:{} character:Ghoul", plain(MAGENTA))
    seen = await game.play("/map show")
    assert seen.private and "Ghoul at C3" in seen.messages[0].attachments[0]["description"]
    seen = await game.play("as ann\n/map show")
    assert "Ghoul" not in seen and "18 m" in seen and not share_of(seen.files["map.jpg"], MAGENTA)
    out = await upload(game, "as gm\n/character portrait file:{} character:Orc", plain(MAGENTA))
    assert share_of(board_in(out).files["map.jpg"], MAGENTA) > 0


async def test_a_background_is_stretched_to_the_grid_and_a_bad_one_changes_nothing(game):
    halves = Image.new("RGB", (50, 300), RED)
    halves.paste(GREEN, (25, 0, 50, 300))
    out = await upload(game, "/map new size:12x8 picture:{}", encoded(halves))
    content = board_in(out).files["map.jpg"]
    assert share_of(content, RED) > 0.3 and share_of(content, GREEN) > 0.3
    assert "not a picture" in await upload(game, "/map new picture:{}", b"....")
    assert board_in(await game.play("/init show")).files["map.jpg"] == content
    assert "Only a GM" in await upload(game, "as ann\n/map new picture:{}", plain(RED))


async def test_a_background_can_start_under_fog(game):
    out = await upload(game, "/map new size:12x8 picture:{} fog:True", plain(MAGENTA))
    # Ash sees the six squares around the edge square where they start, of 96.
    assert out.private and 0 < share_of(board_in(out).files["map.jpg"], MAGENTA) < 6 / 96
    assert "Orc at" not in out.public


@pytest.mark.parametrize("seed", range(3))
async def test_players_pictures_do_not_depend_on_what_is_hidden(game, seed):
    """Two maps that differ only in hidden NPCs, and in the ground and background under fog."""
    random, seen = Random(seed), []
    # Not next to Ash, who would see into it.
    squares = [Square(column, row) for row in range(2, 8) for column in range(12)]
    fog = random.sample(squares, 30)
    clear = [square for square in squares if square not in fog]
    plan = {square: random.choice("....#+o~") for square in squares}
    plan |= dict.fromkeys([*fog[:2], *clear[:2]], ".")
    art = Image.frombytes("RGB", (12 * 7, 8 * 7), random.randbytes(3 * 84 * 56))
    for secrets in (False, True):
        for square in fog[2:] if secrets else ():
            plan[square] = random.choice(".#+o~")
            x, y = square.column * 7, square.row * 7
            art.paste(tuple(random.randbytes(3)), (x, y, x + 7, y + 7))
        rows = ["".join(plan.get(Square(c, r), ".") for c in range(12)) for r in range(8)]
        (game.folder.path / "plan.txt").write_text("\n".join(rows))
        await upload(game, "as gm\n/map new file:plan.txt picture:{}", encoded(art))
        await game.play("/map place who:Ash at:A1\n/map place who:Orc at:J1")
        await game.play(f"/map draw what:fog at:{', '.join(square.name for square in fog)}")
        if secrets:
            await game.play(f"/init add template:Warrior name:Ogre hidden:True at:{clear[0].name}")
            await game.play(f"/init add template:Warrior name:Orca at:{fog[0].name}")
        shown = [await game.play(line) for line in ("as ann\n/map show", "/init show")]
        alt_text = shown[0].messages[0].attachments[0]["description"]
        gms = (await game.play("as gm\n/map show")).files["map.jpg"]
        seen.append(([out.files["map.jpg"] for out in shown], alt_text, gms))
    assert seen[0][:2] == seen[1][:2] and seen[0][2] != seen[1][2]


async def test_a_name_that_the_font_lacks_is_explained_beside_the_picture(game):
    assert "On the map, A is 李明" in await game.play("/init add template:Warrior name:李明")


def test_labels_are_initials_and_all_differ():
    names = ["Barry", "Bart", "Old Tom", "одиль", "Ωμέγα", "Orc 2", "Ogre 2", "🐉", "X"]
    tokens = [token(n, name, Square(n, 0), 2 * name.endswith("2")) for n, name in enumerate(names)]
    labels = lettering.labels(view_of(tokens))
    assert [labels[n] for n in range(9)] == ["Ba", "Br", "OT", "Од", "Ωμ", "Or2", "O2", "A", "X"]


def test_the_window_is_on_the_map_readable_and_holds_whoever_is_up():
    random = Random(1)
    for _ in range(500):
        width, height = random.randint(1, 52), random.randint(1, 52)
        squares = [Square(random.randrange(width), random.randrange(height)) for _ in range(3)]
        tokens = [token(n, "A", square, up=n == 1) for n, square in enumerate(squares)]
        shown = window.around_the_fight(view_of(tokens, width, height))
        assert squares[1] in shown
        for span, length, places in (
            (shown.columns, width, [s.column for s in squares]),
            (shown.rows, height, [s.row for s in squares]),
        ):
            assert span.start >= 0 and span.stop <= length and len(span) <= 22
            assert max(places) - min(places) >= 22 or set(places) <= set(span)


def test_a_hundred_long_names_fit_discords_alt_text_and_any_map_can_be_drawn():
    tokens = [token(n, "🐉" * 50, Square(n % 52, n // 52)) for n in range(100)]
    drawn = picture.draw(view_of(tokens), {}, whole=True)
    assert len(drawn.alt_text.encode("utf-16-le")) <= 2048 and drawn.alt_text.endswith("more.")
    for width, height in ((1, 1), (52, 1), (1, 52)):
        assert opened(picture.draw(view_of([], width, height), {}, whole=False).jpeg).width >= 560


def test_starting_the_bot_imports_nothing_that_draws():
    code = (
        "import sys, bot.client, cogs.maps, cogs.characters; "
        "sys.exit(bool({'PIL', 'cogs.ui.map', 'rules.core.map.view'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
