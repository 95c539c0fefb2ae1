"""The names that the build has a Pico learn before it loads any scene."""

import pytest

from picoslope_tools.build import ARM, compile_modules
from picoslope_tools.mpy import cross_compile
from picoslope_tools.mpy_names import names_in, with_names
from support.runtimes import run_micropython

MANY = [b"name_%d" % number for number in range(200)] + [b"x" * 100]  # so numbers take two bytes


def test_names_are_added_once_and_micropythons_own_are_not_listed():
    module = cross_compile(ARM, b"print(len(slope))", "m.py")
    assert names_in(module) == [b"m.py", b"slope"]
    assert names_in(with_names(module, [*MANY, b"slope"])) == [b"m.py", b"slope", *sorted(MANY)]


@pytest.mark.micropython
def test_micropython_learns_them_and_the_module_still_runs(tmp_path):
    module = with_names(cross_compile(ARM, b"answer = 'a long constant'", "m.py"), MANY)
    code = "import m, micropython\nprint(m.answer)\nmicropython.qstr_info(1)"
    printed = run_micropython(tmp_path, code, {"m.mpy": module})
    assert printed.startswith("a long constant")
    assert all(f"Q({name.decode()})" in printed for name in MANY)


def test_a_still_level_does_not_pay_for_the_names_of_things_that_move():
    modules = compile_modules(ARM)
    ours, things = (names_in(modules[f"{at}/names.mpy"]) for at in ("game", "engine/world"))
    assert set(names_in(modules["game/scenes/play.mpy"])) <= set(ours)
    assert {b"SeeSaw", b"seesaw", b"picoslope.engine.world.seesaw"} <= set(things) - set(ours)
