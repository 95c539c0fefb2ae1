"""What `bench` judges given figures that are made up."""

import contextlib
import pickle
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest

from picoslope_tools.cli import main
from picoslope_tools.device.bench import running as command
from picoslope_tools.device.bench.courses import Course, Courses
from picoslope_tools.device.bench.measure import Moving, Others, Replay, Totals, Usual
from picoslope_tools.device.remote import RemoteError
from picoslope_tools.errors import UserError
from support.emulated import RETRO
from support.flash_chip import HostPico


@pytest.mark.parametrize(("in_slot", "status"), [(995, 0), (980, 1)])
def test_only_the_frames_in_their_slot_can_fail_a_real_pico(monkeypatch, capsys, in_slot, status):
    slow = Replay(np.full((1000, 4), 2500), np.full(1000, 300), 1000, in_slot, 16.7, 0, True)
    usual = Usual(2400, slow, np.array([40_000]), None, True, True)
    others = Others(slow, True, {"rollers": 0})
    monkeypatch.setattr(command, "connect", lambda port: contextlib.nullcontext(HostPico()))
    monkeypatch.setattr(command, "_usual", lambda *_: (RETRO, usual))
    monkeypatch.setattr(command, "measure_others", lambda *_: others)
    assert main(["bench", "--port", "COM7"]) == status
    said = capsys.readouterr().out
    assert "| CPU a frame, 99th percentile | 10.00 ms |  |" in said
    assert "| Power-on to the title | 2.40 s |  |" in said
    assert "not measured: it does not fit in this board's memory" in said


def frames(ms=8.0, in_slot=990, allocated=0):
    return Replay(
        np.full((1000, 4), ms * 250), np.full(1000, 300), 1000, in_slot, 16.7, allocated, True
    )


COURSES = Courses(*[Course("rollers", b"", {})] * 5, ["rollers"])
MOVING = Moving(frames(10), Totals(1000, 0), Totals(1050, 0))
BASELINE = np.full((9, 4), 10_000)
ON_TARGET = Usual(1800, frames(), np.array([35_000]), BASELINE, True, True, MOVING)
OTHERS = Others(frames(), True, {"rollers": 1})


@pytest.mark.parametrize(
    ("usual", "others", "missed"),
    [
        ({}, {}, None),
        ({"replay": frames(8.02)}, {}, "CPU a frame, 99th percentile"),
        ({"replay": frames(in_slot=989)}, {}, "Frames on the panel in their slot"),
        ({"replay": frames(allocated=16)}, {}, "Allocated in play"),
        ({"runs_locked": False}, {}, "Allocated in play"),
        ({"title_ms": 1801}, {}, "Power-on to the title"),
        ({"presses_us": np.array([35_100])}, {}, "Press to panel, median"),
        ({"baseline": BASELINE // 2}, {}, "Ours over the baseline's"),
        ({"baseline_is_the_same_scene": False}, {}, "The baseline's picture"),
        (
            {"moving": replace(MOVING, yard=frames(10.02))},
            {},
            "CPU a frame, 99th percentile, in the yard",
        ),
        ({"moving": replace(MOVING, yard=None)}, {}, "CPU a frame, in the yard"),
        (
            {"moving": replace(MOVING, crowded=Totals(1051, 0))},
            {},
            "CPU for things with 10 times as many, over the usual",
        ),
        ({}, {"endless": frames(8.02)}, "CPU a frame, 99th percentile, in Endless"),
        ({}, {"free_heap": {"rollers": 0}}, "In a heap of 230,000 bytes, the least that is free"),
        ({}, {"free_heap": {}}, "In a heap of 230,000 bytes, the least that is free"),
    ],
)
def test_each_budget_that_is_missed_fails_the_emulated_pico(
    monkeypatch, capsys, usual, others, missed
):
    monkeypatch.setattr(command, "make_courses", lambda *_: COURSES)
    monkeypatch.setattr(command, "emulated", lambda board: contextlib.nullcontext())
    monkeypatch.setattr(command, "ProcessPoolExecutor", lambda *_: ThreadPoolExecutor())
    monkeypatch.setattr(command, "_usual", lambda *_: (RETRO, replace(ON_TARGET, **usual)))
    monkeypatch.setattr(command, "measure_others", lambda *_: replace(OTHERS, **others))
    assert main(["bench"]) == (1 if missed else 0)
    rows = [it for it in capsys.readouterr().out.splitlines() if "MISSED" in it]
    assert [row.split(" | ")[0] for row in rows] == ([f"| {missed}"] if missed else [])


def test_an_error_on_the_second_emulated_pico_can_be_sent_back_from_its_process():
    error = pickle.loads(pickle.dumps(RemoteError("COM7", "Traceback:\nOSError: 5")))
    assert isinstance(error, UserError)
    assert "the Pico on COM7 reported OSError: 5" in str(error)
