"""Joining modules and numbering names, which the build does to save heap."""

import ast

import pytest

from picoslope_tools.linking import link
from picoslope_tools.shortening import shorten_names

HOST, MEMBER = "picoslope.game.routes", "picoslope.game.shared"
OTHER = "picoslope.game.app"


def run(text):
    names = {"__name__": "module"}
    exec(text, names)
    return names


def test_a_joined_module_is_run_by_its_host_and_can_still_be_imported():
    linked = link(
        {
            HOST: f"from {MEMBER} import double\nanswer = double(21)",
            MEMBER: "TWO = const(2)\n_SPARE = const(9)\ndef double(x): return TWO * x",
            OTHER: f"from {MEMBER} import double",
        }
    )
    assert run(linked[HOST])["answer"] == 42
    assert linked[MEMBER].splitlines() == [f"from {HOST} import double", "TWO = 2"]
    assert linked[OTHER] == f"from {HOST} import double"


@pytest.mark.parametrize(
    ("host", "member"),
    [
        ("def go(): pass", "def go(): pass"),
        ("from struct import pack", "pack = 1"),
        ("x = len([])", "def len(x): pass"),
    ],
)
def test_a_name_that_would_mean_two_things_stops_the_build(host, member):
    with pytest.raises(ValueError, match="rename it"):
        link({HOST: host, MEMBER: member})


def test_constants_of_one_name_keep_their_own_values():
    sources = {HOST: "_SIZE = const(1)\na = _SIZE", MEMBER: "_SIZE = const(-2)\nb = _SIZE ** 2"}
    names = run(link(sources)[HOST])
    assert (names["a"], names["b"]) == (1, 4)


def test_private_names_are_numbered_without_meeting_and_public_ones_stay():
    tree = ast.parse("""
class Base:
    def __init__(self, first):
        self._first = first
class Derived(Base):
    def __init__(self, first, second):
        Base.__init__(self, first)
        self._second = self._scaled(second, by=10)
    def _scaled(self, amount, by):
        return amount * by
    def total(self, extra):
        return self._first + self._second + extra
""")
    shorten_names({"picoslope.engine.body": tree})
    text = ast.unparse(tree)
    assert run(text)["Derived"](first=1, second=2).total(extra=300) == 321
    assert not any(name in text for name in ("_first", "_second", "amount"))


def test_private_globals_are_numbered_without_meeting_a_parameter_or_each_other():
    linked = link(
        {
            HOST: f"from {MEMBER} import lowest\n_HIGHS = (7, 8)\n"
            "def _pick(index): return _HIGHS[index] - lowest(index)\nanswer = _pick(1)",
            MEMBER: "_LOWS = (1, 3)\ndef lowest(index): return _LOWS[index]",
        }
    )
    assert run(linked[HOST])["answer"] == 5
    assert not any(name in linked[HOST] for name in ("_HIGHS", "_LOWS", "_pick"))
