import io
from functools import partial

import pytest

from bot.playtest import main
from bot.playtest.table import Table
from tests.bot.playtest.toy import Toy


@pytest.fixture
def pipe(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(main, "Table", partial(Table, make_bot=Toy))

    def pipe(script, db=None):
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(script)))
        return main.play(db, web=False), capsys.readouterr().out

    return pipe


def test_a_script_is_echoed_with_what_it_caused(pipe, tmp_path):
    clean = pipe(b"# a roll\ndice 7\n/roll d10\nquit\n/roll d6\n")
    assert clean == (
        0,
        "> # a roll\n> dice 7\n> /roll d10\n── Roundkeeper\n`d10` = **7**\n> quit\n",
    )
    assert pipe(b"\xef\xbb\xbf# a roll\r\n\r\n  dice 7 \r\n/roll d10\r\nquit") == clean
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("line", [b"press Nothing", b"/fail silent", b"\xff\xfe"])
def test_a_failed_line_sets_the_status_and_the_rest_still_run(pipe, line):
    status, output = pipe(line + b"\ndice 7\n/roll d10\n")
    assert status == 1 and "Error: " in output and output.endswith("= **7**\n")


def test_a_logged_error_sets_the_status(pipe, guard):
    guard.expect("It broke")
    status, output = pipe(b"/fail log")
    assert status == 1 and "Error: It broke" in output


def test_a_named_database_is_kept(pipe, tmp_path):
    for name in (b"Barry", b"Wren"):
        pipe(b"/character create " + name, tmp_path / "game.db")
    assert (tmp_path / "game.db").read_text() == "Barry\nWren\n"


def test_a_missing_web_extra_is_explained(monkeypatch, capsys):
    monkeypatch.setattr(main, "find_spec", lambda name: None)
    assert main.play(None, web=True) == 1
    assert "needs the web extra" in capsys.readouterr().err


def test_a_file_that_is_not_a_database_is_explained_and_left_alone(tmp_path, capsys):
    notes = tmp_path / "notes.txt"
    notes.write_text("Barry owes the innkeeper.\n" * 20)
    assert main.play(notes, web=False) == 1
    assert "notes.txt cannot be used" in capsys.readouterr().err
    assert notes.read_text() == "Barry owes the innkeeper.\n" * 20
    assert list(tmp_path.iterdir()) == [notes]
