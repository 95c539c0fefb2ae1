"""The wheel carries everything, and works away from the checkout."""

import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from picoslope_tools.cli import main
from support.paths import ROOT
from support.uf2 import files_in_uf2, stand_in_image


@pytest.fixture
def python(tmp_path):
    """Runs with the wheel in place of the checkout."""

    def python(*words):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(
            [sys.executable, *words], cwd=tmp_path, env=environment, text=True
        )

    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
    )
    zipfile.ZipFile(next(tmp_path.glob("*.whl"))).extractall(tmp_path / "site")
    return python


def test_wheel_plays_and_builds_outside_the_checkout(python, tmp_path, firmware):
    used = python("-c", "from picoslope_tools.sources import *; print(PACKAGE); print(LEVELS)")
    assert all(Path(line).is_relative_to(tmp_path) for line in used.splitlines())
    python("-m", "picoslope_tools", "play", "rollers", "--keys", "R*9", "--record", "run.gif")
    assert (tmp_path / "run.gif").stat().st_size > 1000
    python("-m", "picoslope_tools", "new", "a.tmj")
    (tmp_path / "image.uf2").write_bytes(stand_in_image())
    python("-m", "picoslope_tools", "uf2", "--out", "a.uf2", "--micropython", "image.uf2")
    assert files_in_uf2((tmp_path / "a.uf2").read_bytes()) == firmware


@pytest.mark.browser
def test_wheel_writes_the_same_page_as_the_checkout(python, tmp_path):
    used = python("-c", "from picoslope_tools.build.page.document import PAGE; print(PAGE)")
    assert Path(used.strip()).is_relative_to(tmp_path)
    python("-m", "picoslope_tools", "web", "--out", "wheel.html")
    assert main(["web", "--out", str(tmp_path / "checkout.html")]) == 0
    assert (tmp_path / "wheel.html").read_bytes() == (tmp_path / "checkout.html").read_bytes()
