import gc
import os
import shutil
import tempfile
from pathlib import Path

import platformdirs
import pytest

from picoslope_sim.emulator.image import how_to_get, image_path
from picoslope_tools.build.installation import build
from picoslope_tools.build.page.runtime import cached_path
from support.browser import find_chromium
from support.builds import FIRST_RELEASE, SECOND_RELEASE, Release

TIERS = {
    "micropython": (
        lambda: shutil.which("micropython"),
        "unix MicroPython is not on PATH: install conda-forge's `micropython`, 1.23 or later",
    ),
    "browser": (
        lambda: find_chromium() and (shutil.which("npm") or cached_path().is_file()),
        "the page's tests need Chromium and npm: put them on PATH, or set $PICOSLOPE_CHROMIUM",
    ),
    "pico": (
        lambda: image_path().is_file(),
        f"the emulated Pico has no MicroPython image: {how_to_get()}",
    ),
    "older_pico": (
        lambda: image_path("1.24.1").is_file(),
        f"there is no image of MicroPython 1.24.1: {how_to_get('1.24.1')}",
    ),
    "pico_w": (
        lambda: image_path("1.28.0-w").is_file(),
        f"there is no image of the Pico W's MicroPython: {how_to_get('1.28.0-w')}",
    ),
}


def pytest_addoption(parser):
    parser.addoption("--accuracy", action="store_true", help="print the physics' measured errors")


def pytest_collection_modifyitems(items):
    # The slowest go first, so that no core waits for one at the end.
    items.sort(key=lambda item: [not item.get_closest_marker(name) for name in reversed(TIERS)])


def pytest_collection_finish():
    gc.freeze()  # or each full collection would look through every test and library again


def pytest_runtest_setup(item):
    for name, (is_present, advice) in TIERS.items():
        if item.get_closest_marker(name) and not is_present():
            if name in os.environ.get("PICOSLOPE_REQUIRE", "").split():
                pytest.fail(advice)
            pytest.skip(advice)


def pytest_terminal_summary(terminalreporter, config):
    for name, (_, advice) in TIERS.items():
        count = sum(
            name in report.keywords and advice in report.longrepr[2]
            for report in terminalreporter.stats.get("skipped", [])
        )
        if count:
            terminalreporter.write_line(f"SKIPPED {count} tests, because {advice}", yellow=True)
    if config.getoption("--accuracy"):
        reports = terminalreporter.stats.get("passed", []) + terminalreporter.stats.get(
            "failed", []
        )
        terminalreporter.write_line(accuracy_table(reports))


def accuracy_table(reports):
    """The worst error that the engine's tests measured for each row and angle method."""
    rows = {}
    for report in reports:
        for _, (row, what, limit, method, worst) in report.user_properties:
            methods = rows.setdefault((row, what, limit), {})
            methods[method] = max(worst, methods.get(method, 0))
    lines = ["", "| Row | Error | Limit | Tile | Probe |", "|---|---|---|---|---|"]
    for key in sorted(rows, key=lambda key: ("WHRCMTLFB".index(key[0][0]), len(key[0]), key)):
        worst = [f"{round(rows[key][method], 2):g}" for method in ("tile", "probe")]
        lines.append("| " + " | ".join([*map(str, key), *worst]) + " |")
    return "\n".join(lines)


@pytest.fixture(scope="session")
def data_folders(tmp_path_factory):
    """Apart from pytest's own folders, all of which it lists each time that it makes one."""
    return tmp_path_factory.mktemp("data")


@pytest.fixture(autouse=True)
def data_folder(data_folders, monkeypatch):
    """No test may touch the saves of whoever runs it."""
    folder = Path(tempfile.mkdtemp(prefix="data", dir=data_folders))
    monkeypatch.setattr(platformdirs, "user_data_path", lambda name, author: folder / name)
    return folder


@pytest.fixture(scope="session")
def firmware():
    """The files of a build. Copy it before changing it."""
    return build()


@pytest.fixture(scope="session")
def release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("release"), FIRST_RELEASE)


@pytest.fixture(scope="session")
def second_release(tmp_path_factory):
    return Release(tmp_path_factory.mktemp("release"), SECOND_RELEASE)
