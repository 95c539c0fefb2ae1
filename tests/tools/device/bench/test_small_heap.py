"""`bench` on a Pico whose heap has little room beside the game."""

import pytest

from picoslope_sim.emulator.image import image_path
from picoslope_tools.device.bench.courses import BUSIEST, race
from picoslope_tools.device.bench.measure import measure_heap, measure_replay
from picoslope_tools.device.bench.running import emulated

pytestmark = [pytest.mark.pico, pytest.mark.older_pico]


@pytest.fixture
def remote(monkeypatch):
    monkeypatch.setenv("PICOSLOPE_UF2", str(image_path("1.24.1")))
    with emulated(None) as remote:
        assert remote.value("__import__('sys').implementation.version[1]") == 24
        yield remote


def test_the_busiest_level_is_timed_from_end_to_end(remote):
    course = race(BUSIEST)
    replay = measure_replay(remote, course)
    assert replay.finished
    assert replay.allocated == 0
    assert len(replay.stages) == pytest.approx(len(course.keys), abs=2)  # a row for each frame


def test_a_level_is_not_blamed_for_the_heap_that_the_benchmark_takes(remote):
    assert measure_heap(remote, ["big-wheel"]) == {}
