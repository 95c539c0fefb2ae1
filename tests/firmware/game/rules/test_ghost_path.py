"""A ghost's path, byte for byte as docs/saves.md gives it."""

import io
import struct
from types import SimpleNamespace

import pytest

from picoslope.game.rules.ghost import Ghost, Recorder


def place(x, y, tucked=0):
    return struct.pack("<BBHH", 0, tucked, x, y)


def move(dx, dy, tucked=0):
    return bytes([128 + dx, 2 * (64 + dy) + tucked])


def recorded(*points, room=100, put_back_at=None):
    recorder = Recorder(bytearray(room))
    for number, (x, y, *tucked) in enumerate(points):
        body = SimpleNamespace(x=round(x * 256), y=round(y * 256), tucked=bool(tucked))
        recorder.note(body, 4 * number, number == put_back_at)
    return bytes(recorder.path())


def test_a_path_is_a_place_and_then_moves_each_to_the_nearest_pixel():
    points = (300.5, 700.5, "tucked"), (365.49, 637.49), (301, 700, "tucked"), (301, 700)
    assert recorded(*points) == place(301, 701, 1) + move(64, -64) + move(-64, 63, 1) + move(0, 0)


def test_a_fall_that_one_move_cannot_hold_is_made_up_by_the_next():
    assert recorded((5, 0), (5, 64), (5, 70)) == place(5, 0) + move(0, 63) + move(0, 7)
    assert recorded((5, -9), (5, -4)) == place(5, 0) + move(0, -4)


def test_a_body_that_is_put_back_or_leaps_across_has_a_whole_place():
    path = recorded((9, 9), (10, 9), (40000, 9), (40001, 9), put_back_at=1)
    assert path == place(9, 9) + place(10, 9) + place(40000, 9) + move(1, 0)


@pytest.mark.parametrize(("room", "moves"), [(6, 0), (11, 0), (12, 1), (13, 1), (14, 2)])
def test_recording_stops_when_a_whole_place_might_not_fit(room, moves):
    assert recorded(*[(1, 2)] * 9, room=room) == place(1, 2) + move(0, 0) * moves


def followed(path, ticks):
    """Twice over, from a file that has other bytes on both sides of the path."""
    file = io.BytesIO(b"start" + path + b"\x99" * 200)
    file.seek(5)
    ghost, runs = Ghost(file, len(path)), ([], [])
    for seen in runs:
        for _ in range(ticks):
            seen.append(ghost.visible and (ghost.x / 4, ghost.y / 4, ghost.facing, ghost.tucked))
            ghost.advance()
        ghost.restart()
    assert runs[0] == runs[1]
    return runs[0]


def test_a_ghost_goes_evenly_from_point_to_point_faces_its_way_and_ends_with_its_path():
    seen = followed(place(300, 700) + move(0, 8) + move(-4, 0, 1) + move(1, -2), 14)
    assert seen[:4] == [(300, 700 + 2 * tick, 1, 0) for tick in range(4)]
    assert seen[4:8] == [(300 - tick, 708, -1, 1) for tick in range(4)]
    assert seen[8:12] == [(296 + tick / 4, 708 - tick / 2, 1, 0) for tick in range(4)]
    assert seen[12:] == [False] * 2


@pytest.mark.parametrize("moves", range(56, 64))
def test_a_long_path_is_followed_wherever_its_places_fall(moves):
    path = place(0, 0) + move(4, 0) * moves + place(999, 777) + move(0, 4) * 70
    seen = [it[:2] for it in followed(path, 4 * (moves + 71))]
    assert seen[: 4 * moves] == [(tick, 0) for tick in range(4 * moves)]
    assert seen[4 * moves :] == [(999, 777)] * 4 + [(999, 777 + tick) for tick in range(280)]


@pytest.mark.parametrize("rest", [b"\x81", place(1, 1)[:5]])
def test_a_path_that_is_cut_short_ends_at_its_last_whole_entry(rest):
    assert followed(place(3, 4) + move(0, 0) + rest, 5) == [(3, 4, 1, 0)] * 4 + [False]
