import io

import pytest
from prompt_toolkit.application import create_app_session
from prompt_toolkit.input import create_pipe_input
from prompt_toolkit.output.plain_text import PlainTextOutput

from bot.playtest import terminal
from bot.playtest.lines.completion import completions
from bot.playtest.markdown import styled


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("re", ["restart"]),
        ("as a", ["as ann"]),
        ("in t", ["in table", "in thread"]),
        ("/ch", ["/check", "/character create"]),
        ("/character create ", ["/character create name:", "/character create template:"]),
        ("/check sk", ["/check skill:"]),
        ("/check skill:ste", ["/check skill:Stealth", "/check skill:Steal"]),
        ("/check anc", ["/check Lore, Ancient"]),
        ("/check skill:Climb ta", ["/check skill:Climb target:"]),
        ("/check Climb luck:t", ["/check Climb luck:true"]),
        ("/check Climb against:b", ["/check Climb against:bob"]),
        ("/roll d6 secret:g", ["/roll d6 secret:gm"]),
        ("/copy file:toy.db.c", ["/copy file:toy.db.clock"]),
        ("suggest /check skill:cl", ["suggest /check skill:Climb"]),
        ("press ne", ["press Next round"]),
        ("choose Steal, cl", ["choose Steal, Climb"]),
        ("fill name:Barry s", ["fill name:Barry skill:"]),
        ("/nothing x", []),
    ],
)
async def test_completion(toy, typed, lines):
    await toy.play("/menus\n/buttons board labels:Join,Next round\n/form")
    offers = await completions(toy, typed)
    finished = [typed[: len(typed) + offer.start_position] + offer.text for offer in offers]
    assert sorted(finished) == sorted(lines)


@pytest.mark.parametrize(
    ("markdown", "fragments"),
    [
        ("`2*3*4` = **24**", [("ansicyan", "2*3*4"), ("", " = "), ("bold", "24")]),
        (r"**a\*\***", [("bold", "a"), ("bold", "*"), ("bold", "*")]),
        ("~~1~~ snake_case_name", [("strike", "1"), ("", " snake_case_name")]),
        ("## Fight\n-# small", [("bold", "Fight"), ("", "\n"), ("ansibrightblack", "small")]),
        ("```text\n**a**\nb\n```", [("ansicyan", "**a**\nb")]),
        ("<t:86400:R>", [("", "Fri 02 Jan 00:00 UTC")]),
    ],
)
def test_markdown(markdown, fragments):
    assert [(style.strip(), text) for style, text in styled(markdown) if text] == fragments


async def test_the_prompt_runs_lines_and_keeps_their_history(toy, tmp_path, monkeypatch):
    monkeypatch.setattr(terminal, "user_state_path", lambda *_, **__: tmp_path)
    screen = io.StringIO()
    with create_pipe_input() as keys, create_app_session(keys, PlainTextOutput(screen)):
        keys.send_text("as ann\rdice 7\r/roll d10\rjump\rquit\r")
        await terminal.converse(toy)
    for shown in ("ann in table>", "d10 = 7", "Error: A line starts with"):
        assert shown in screen.getvalue()
    assert "/roll d10" in (tmp_path / "play-history").read_text()
