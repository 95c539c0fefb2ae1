"""Playing and flashing need neither the developers' tools nor the emulator's packages."""

import re
import shutil
import subprocess
import sys
from importlib.metadata import requires

import pytest

from support.paths import ROOT

OTHERS = ["rp2040py", "playwright", "matplotlib", "pytest", "hypothesis", "mypy", "luma"]
WITHOUT_THEM = f"""
import sys
sys.modules.update(dict.fromkeys({OTHERS}))
from picoslope_tools.cli import main
sys.exit(main(sys.argv[1:]))
"""


@pytest.mark.skipif(not shutil.which("make"), reason="make is not installed")
@pytest.mark.parametrize("target", ["play", "flash", "doctor", "uninstall", "web", "uf2"])
def test_make_installs_no_extras_for_a_player(tmp_path, target):
    command = ["make", "--dry-run", target, f"VENV={tmp_path}/venv"]
    printed = subprocess.check_output(command, cwd=ROOT, text=True)
    assert re.findall(r"pip install .* (\S+)", printed) == ["."]


def test_the_package_itself_asks_for_none_of_them():
    needed = " ".join(line for line in requires("picoslope") if "extra ==" not in line)
    assert "mpremote" in needed
    assert [name for name in OTHERS if name in needed] == []


@pytest.mark.parametrize(
    ("words", "status", "expected"),
    [
        ("play rollers --keys R --record a.png", 0, "Wrote a.png"),
        ("--help", 0, "emulate"),
        ("emulate --help", 0, "--download"),
        ("trace --help", 0, "--plot"),
        ("build --out pico", 0, "pico"),
        ("uf2 --out a.uf2 --micropython absent.uf2", 2, "absent.uf2"),
        ("web --out a.html --runtime absent.tgz", 2, "absent.tgz"),
        ("flash --port ./absent", 2, "./absent"),
        ("uninstall --port ./absent", 2, "./absent"),
        ("doctor --port ./absent", 2, "./absent"),
        ("bench --port ./absent", 2, "./absent"),
        ("saves pull --port ./absent --saves here", 2, "./absent"),
        ("emulate", 2, '`make extras` or `pip install -e ".[emulator]"`'),
        ("trace rollers --keys R --plot a.png", 2, '`make extras` or `pip install -e ".[plot]"`'),
    ],
)
def test_a_command_does_without_them_or_says_how_to_get_them(tmp_path, words, status, expected):
    command = [sys.executable, "-c", WITHOUT_THEM, *words.split()]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert result.returncode == status, result.stderr
    assert expected in result.stdout + result.stderr


def test_listing_the_commands_loads_none_of_their_libraries():
    command = [sys.executable, "-X", "importtime", "-m", "picoslope_tools", "--help"]
    loaded = subprocess.run(command, capture_output=True, text=True, check=True).stderr.split()
    assert "click" in loaded
    assert {"numpy", "PIL", "pygame", "mpremote"}.isdisjoint(loaded)
