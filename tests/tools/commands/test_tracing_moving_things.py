"""`trace` includes all that moves the body."""

import csv

import pytest

from picoslope_tools.cli import main
from support.stage import FLOOR
from support.tiled_maps import shape, write_map


@pytest.fixture
def trace(tmp_path, capsys):
    def run(thing, *options):
        assert main(["trace", str(write_map(tmp_path, FLOOR, thing)), *options]) == 0
        return list(csv.DictReader(capsys.readouterr().out.splitlines()))

    return run


def test_a_rider_has_its_movers_place_and_velocity(trace):
    mover = shape("mover", (100, 100, 40, 4), dx=60, dy=-30, period=120)
    rows = trace(mover, "--start", "120,90", "--keys", ".*120")
    moved = [[int(rows[at][name]) - int(rows[0][name]) for name in "xy"] for at in (60, 120)]
    assert moved == [[60 * 256, -30 * 256], [0, 0]]
    assert (rows[30]["vx"], rows[30]["vy"], rows[30]["speed"]) == ("256", "-128", "0")
    assert {row["state"] for row in rows} == {"walk"}


def test_being_crushed_ends_it(trace):
    press = shape("mover", (100, 100, 40, 10), dy=40, period=80)
    rows = trace(press, "--start", "120,140", "--keys", ".*100")
    assert (rows[-1]["tick"], rows[-1]["state"]) == ("33", "crushed")  # 32 px of room, 1 px a tick


def test_a_creature_bounces_the_body(trace):
    creature = shape("creature", (120, 140), "<point/>", range=0)
    rows = trace(creature, "--start", "120,100", "--velocity", "0,0", "--keys", ".*40")
    assert min(int(row["vy"]) for row in rows) < -500


@pytest.mark.parametrize("radius", [2, 8])
def test_the_radius_sets_the_height_of_the_centre(trace, radius):
    rows = trace("", "--start", "50,100", "--keys", ".", "--radius", str(radius))
    assert int(rows[-1]["y"]) == (150 - radius) * 256


@pytest.mark.parametrize("radius", ["1", "9"])
def test_another_radius_is_refused(capsys, radius):
    assert main(["trace", "rollers", "--keys", ".", "--radius", radius]) == 2
    assert "from 2 to 8" in capsys.readouterr().err
