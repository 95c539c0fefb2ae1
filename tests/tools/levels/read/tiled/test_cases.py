"""The small maps in fixtures/cases, each of which stands for a kind of map that people bring."""

import csv
import io

import pytest

from picoslope.engine import Level
from picoslope_tools.cli import main
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.formats import read_drawing
from support.paths import FIXTURES

CASES = FIXTURES / "cases"


def walk(path, capsys, keys="R*130", *options):
    """The heights at which the body was, and how far it got, in px."""
    capsys.readouterr()
    assert main(["trace", str(path), "--keys", keys, *options]) == 0
    rows = list(csv.DictReader(io.StringIO(capsys.readouterr().out)))
    return {round(int(row["y"]) / 256) for row in rows}, round(int(rows[-1]["x"]) / 256)


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("art-hue-a.tmx", 'ground: "floor"'),
        ("collision-layer-a.tmx", 'ground: "collision", and not "picture"'),
        ("foreign-class-a.tmx", '"beetle", so it is not ground'),
        ("spawn-a.tmx", "start: where it is marked"),
        ("art-light-a.tmx", "its tiles look like artwork"),
        ("scenery-a.tmx", 'ground: "floor", and not "Background"'),
        ("feature-parallax.tmx", '"far hills" has parallax, so it is left out'),
        ("feature-text.tmx", "is text, so it is left out"),
        ("feature-animated.tmx", "only the first frames are used"),
        ("feature-infinite.tmx", "160x64 px"),
        ("old-json.tmj", "160x64 px"),
    ],
)
def test_a_body_walks_along_the_floor_to_the_right_wall(name, said, capsys):
    assert main(["check", str(CASES / name)]) == 0
    assert said in "".join(capsys.readouterr())
    assert walk(CASES / name, capsys) == ({44}, 156)
    assert read_drawing(CASES / name).ground.sum() == 160 * 16


@pytest.mark.parametrize(
    ("name", "height", "said"),
    [
        ("one-bit-a.tmx", 56, "its tiles have patterns"),
        ("named-start-a.tmx", 56, 'ground: "Ground", and not "Background"'),
        ("fore-a.tmx", 66, 'ground: "terrain", and not "terrain back" and "terrain fore"'),
        ("layer-class-a.tmx", 52, 'unknown class "lighting", so it is left out'),
    ],
)
def test_a_body_walks_level_across_a_map_of_200_px(name, height, said, capsys):
    assert main(["check", str(CASES / name)]) == 0
    assert said in "".join(capsys.readouterr())
    assert walk(CASES / name, capsys, "R*200") == ({height}, 196)


def test_large_tiles_are_scaled(capsys):
    assert main(["check", str(CASES / "scale-a.tmx")]) == 0
    assert "tiles of 128 px become 10 px" in capsys.readouterr().out
    assert walk(CASES / "scale-a.tmx", capsys, "R*260") == ({76}, 296)


def test_a_template_stands_as_a_step_on_the_floor(capsys):
    assert main(["check", str(CASES / "feature-template.tmx")]) == 0
    ground = read_drawing(CASES / "feature-template.tmx").ground
    assert (ground[40:48, 80:104].all(), ground[:48].sum()) == (True, 24 * 8)


def test_the_beetle_is_kept():
    (beetle,) = Level(load_level(CASES / "foreign-class-a.tmx").data).objects
    assert (beetle.kind, beetle.left, beetle.top) == ("beetle", 80, 40)


def test_a_transparent_grey_is_air():
    ground = read_drawing(CASES / "png-key-a.png").ground
    assert (ground[:24].any(), ground[24:].all()) == (False, True)


def test_a_low_platform_holds_where_a_taller_one_overlaps_it(capsys):
    assert walk(CASES / "oneway-overlap-a.tmx", capsys, "R*80")[0] == {64}


def test_a_ball_goes_leftwards_round_the_loop_and_out(capsys):
    heights, x = walk(CASES / "loop-leftward-a.tmx", capsys, "D*50", "--speed=-2048")
    assert min(heights) <= 38  # under the top of the ring, which is at 32
    assert x < 130
