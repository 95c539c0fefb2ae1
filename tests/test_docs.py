"""The parts of the docs that could go stale unnoticed."""

import re
from pathlib import Path

import pytest

from picoslope import engine
from picoslope_tools.levels.png import COLOURS
from picoslope_tools.trace import tuning_table

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def test_tuning_table_is_the_engines():
    assert tuning_table() in page("physics.md")


def test_every_colour_and_public_name_is_documented():
    for colour in COLOURS.values():
        assert "#{:02X}{:02X}{:02X}".format(*colour) in page("levels.md")
    for name in engine.__all__:
        assert re.search(rf"`{name}\b", page("engine.md")), name


def test_engine_example_prints_what_the_page_says(capsys):
    code, printed = re.findall(r"```\w+\n(.*?)```", page("engine.md"), re.DOTALL)[:2]
    exec(code, {})
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", path.read_text("utf-8"))
    assert [target for target in targets if not (path.parent / target).exists()] == []
