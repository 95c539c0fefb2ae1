"""`--record`: what the file holds, and that memory does not grow with the length of play."""

import itertools
import subprocess
import sys
import tracemalloc

import numpy as np
import pytest
from PIL import Image, ImageSequence

from picoslope_sim.desktop.pictures import to_image
from picoslope_sim.desktop.recording import Recording

PEAK = """
import resource, sys
from picoslope_tools.cli import main
assert main(sys.argv[1:]) == 0
print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def frame_of(tick):
    return bytes(tick % 1024) + b"\x81" + bytes(1023 - tick % 1024)


def record(path, frames, ticks=None):
    recording = Recording(path, ticks)
    for frame in frames:
        recording.add(frame)
    assert recording.finish()
    recording.close()


def colours(picture):
    return np.asarray(picture.convert("RGB"))


@pytest.mark.parametrize("ticks", [1, 2, 9, 10])
def test_a_gif_has_every_second_frame_back_from_the_last(tmp_path, ticks):
    record(tmp_path / "a.gif", map(frame_of, range(ticks)), ticks)
    with Image.open(tmp_path / "a.gif") as gif:
        shown = [colours(picture) for picture in ImageSequence.Iterator(gif)]
    expected = [colours(to_image(frame_of(tick))) for tick in range((ticks - 1) % 2, ticks, 2)]
    assert np.array_equal(shown, expected)


def test_a_picture_that_stays_for_longer_than_a_gif_can_count_is_still_saved(tmp_path):
    record(tmp_path / "a.gif", itertools.repeat(Image.new("P", (4, 4)), 60 * 700))
    with Image.open(tmp_path / "a.gif") as gif:
        length = sum(picture.info["duration"] for picture in ImageSequence.Iterator(gif))
    assert length == pytest.approx(700_000, abs=40)


def test_a_recording_that_is_not_finished_leaves_the_old_file(tmp_path):
    (tmp_path / "a.gif").write_bytes(b"old")
    recording = Recording(tmp_path / "a.gif")
    recording.add(frame_of(0))
    recording.close()
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("a.gif", b"old")]


@pytest.mark.parametrize("name", ["a.gif", "a.png"])
def test_not_even_the_small_frames_are_kept(tmp_path, name):
    def peak(ticks):
        tracemalloc.start()
        record(tmp_path / name, map(frame_of, range(ticks)))
        most = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return most

    assert peak(2100) < peak(100) + 500_000  # the further frames would be 2 MB


@pytest.mark.skipif(sys.platform == "win32", reason="it has no getrusage")
@pytest.mark.parametrize("options", ["--record a.gif", "--overlay --record a.png"])
def test_playing_ten_times_as_long_takes_no_more_memory(tmp_path, options):
    """Pillow's pictures are not on Python's heap, so this asks the system."""

    def peak(ticks):
        words = ["play", "--seed", "1", "--keys", "D*20 .*10 " * (ticks // 30), *options.split()]
        printed = subprocess.check_output([sys.executable, "-c", PEAK, *words], cwd=tmp_path)
        return int(printed.split()[-1])

    assert peak(900) < 1.1 * peak(90)
