"""What `bench` judges on a real port, given figures such as silicon might give."""

import contextlib

import numpy as np
import pytest

from picoslope_tools.cli import main
from picoslope_tools.device.bench import running as command
from picoslope_tools.device.bench.measure import Others, Replay, Usual
from support.emulated import RETRO
from support.flash_chip import HostPico


@pytest.mark.parametrize(("in_slot", "status"), [(995, 0), (980, 1)])
def test_only_the_frames_in_their_slot_can_fail_a_real_pico(monkeypatch, capsys, in_slot, status):
    slow = Replay(np.full((1000, 4), 2500), np.full(1000, 300), 1000, in_slot, 16.7, 0, True)
    usual = Usual(2400, slow, np.array([40_000]), None, True, True)
    others = Others(slow, True, slow, None, {"rollers": 0})
    monkeypatch.setattr(command, "connect", lambda port: contextlib.nullcontext(HostPico()))
    monkeypatch.setattr(command, "_usual", lambda *_: (RETRO, usual))
    monkeypatch.setattr(command, "measure_others", lambda *_: others)
    assert main(["bench", "--port", "COM7"]) == status
    said = capsys.readouterr().out
    assert "| CPU a frame, 99th percentile | 10.00 ms |  |" in said
    assert "| Power-on to the title | 2.40 s |  |" in said
    assert "not measured: it does not fit in this board's memory" in said
