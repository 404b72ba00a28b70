"""The docs stay true to the product. Their `play` blocks are run by tests/plays."""

import re
from pathlib import Path

import pytest
import yaml

from tests import command_reference

ROOT = Path(__file__).resolve().parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    text = page.read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.MULTILINE | re.DOTALL)


def test_the_command_reference_equals_the_command_tree():
    assert command_reference.PAGE.read_text(encoding="utf-8") == command_reference.draw()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_and_named_files_exist(page):
    text = page.read_text(encoding="utf-8")
    links = re.findall(r"\]\((?!https?:)([^)#]+)[^)]*\)|src=\"([^\"]+)\"", text)
    paths = re.findall(r"`((?:bot|cogs|rules|tests|deploy|docs)/[\w/.-]+)`", text)
    targets = [page.parent / "".join(link) for link in links] + [ROOT / path for path in paths]
    assert [target for target in targets if not target.exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_find_them(page):
    def anchors(name):
        text = (page.parent / name if name else page).read_text(encoding="utf-8")
        headings = re.findall(r"^#+ (.+)", text.lower(), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\((?!https?:)([^)#]*)#([^)]+)\)", page.read_text(encoding="utf-8"))
    assert [(name, anchor) for name, anchor in links if anchor not in anchors(name)] == []


def test_every_picture_is_shown():
    text = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    pictures = (ROOT / "docs" / "images").iterdir()
    assert [each.name for each in pictures if f"images/{each.name}" not in text] == []


def test_the_readme_lists_every_page():
    readme = (ROOT / "README.md").read_text(encoding="utf-8")
    assert [page.name for page in PAGES[2:] if f"docs/{page.name}" not in readme] == []


def test_the_example_rule_is_the_one_that_is_tested():
    (example,) = blocks(ROOT / "docs" / "extending.md", "python")
    assert example in (ROOT / "tests" / "rules" / "brawl" / "system.py").read_text(encoding="utf-8")


async def test_the_example_test_passes(table):
    (example,) = blocks(ROOT / "docs" / "local-table.md", "python")
    names = {}
    exec(example, names)
    await names["test_a_secret_roll_stays_secret"](table)


@pytest.mark.parametrize(
    "example",
    [pytest.param(text, id=page.name) for page in PAGES for text in blocks(page, "yaml")],
)
async def test_every_example_file_is_accepted(table, tmp_path, example):
    (tmp_path / "example.yaml").write_text(example, encoding="utf-8")
    fields = yaml.safe_load(example)
    await table.play(f"/setup system:{fields.get('system', 'paraspace')}")
    if "format" in fields and "xp" in fields:
        out = await table.play("/character import file:example.yaml")
        assert f"**{fields['name']}**" in out and "from a file" in out
    else:
        assert "Apply" in (await table.play("/homebrew upload file:example.yaml")).buttons
