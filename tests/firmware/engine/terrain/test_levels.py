"""From a picture to a level file, and from the file to terrain."""

import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw

from picoslope.engine import Level, LevelError
from picoslope.engine.terrain import things
from picoslope.engine.terrain.base import LAYER_0, LAYER_1
from picoslope.engine.terrain.level import GOAL, START
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import compile_level
from picoslope_tools.levels.planes import terrain_pixels
from picoslope_tools.levels.read.pictures import COLOURS, read_picture
from support.paths import FIXTURES
from support.runtimes import run_micropython
from support.worlds import World, grid, run

FORMATS = ["format-1.lvl", "format-3.lvl", "format-4.lvl"]


def drawn(size=(61, 43)):
    image = Image.new("RGB", size, "white")
    ImageDraw.Draw(image).polygon(
        [(0, 30), (25, 30), (40, 15), (60, 35), (60, 42), (0, 42)], fill="black"
    )
    return image


def compiled(image, folder, **options):
    image.save(folder / "level.png", **options)
    return compile_level(folder / "level.png")


@pytest.mark.parametrize("size", [(1, 1), (8, 8), (61, 43), (13, 2100)])
def test_every_pixel_survives_compiling(size):
    solid = np.random.default_rng(1).random(size[::-1]) < 0.5
    solid[50:2050] = True  # longer than one run can be
    assert np.array_equal(terrain_pixels(World(solid).terrain, LAYER_0), solid)


def test_marks_are_found_even_when_off_colour(tmp_path):
    image = drawn()
    pen = ImageDraw.Draw(image)
    pen.rectangle((9, 10, 11, 12), fill=(34, 177, 76))
    pen.rectangle((55, 5, 56, 20), fill=(237, 28, 36))
    level = Level(compiled(image, tmp_path))
    assert level.marks == [(START, 9, 10, 3, 3), (GOAL, 55, 5, 2, 16)]
    assert (level.name, level.start) == ("level", (10, 11))
    assert np.array_equal(terrain_pixels(level.terrain), ~np.asarray(drawn().convert("1")))


def test_each_colour_means_its_kind_of_ground(tmp_path):
    image = Image.new("RGB", (len(COLOURS), 1))
    image.putdata(list(COLOURS.values()))
    image.save(tmp_path / "key.png")
    drawing = read_picture(tmp_path / "key.png")

    def names(mask):
        return [name for name, lit in zip(COLOURS, mask[0], strict=True) if lit]

    assert names(drawing.ground) == ["boost", "ice", "spring"]
    kinds = {
        "one_way": "one_way",
        "boosts": "boost",
        "ice": "ice",
        "springs": "spring",
        "gates": "gate",
        "layer_0": "layer_0",
        "layer_1": "layer_1",
    }
    for field, colour in kinds.items():
        assert names(getattr(drawing, field)) == [colour]


def test_a_picture_with_no_marks_starts_on_the_leftmost_standing_room(tmp_path):
    cave = Image.new("L", (120, 60))
    ImageDraw.Draw(cave).rectangle((50, 20, 110, 40), fill=255)
    for image, expected in ((drawn(), (8.5, 26)), (cave, (56.5, 37))):
        level = Level(compiled(image, tmp_path))
        assert run(level.terrain, "", level.start)[0][:2] == expected


def test_two_starts_are_refused_by_place(tmp_path):
    image = drawn()
    image.putpixel((5, 5), (0, 255, 0))
    image.putpixel((50, 7), (0, 255, 0))
    with pytest.raises(UserError, match="5,5 and 50,7"):
        compiled(image, tmp_path)


def test_too_large_or_too_noisy_a_picture_is_refused(tmp_path):
    with pytest.raises(UserError, match=r"4097×4096.*16 megapixels"):
        compiled(Image.new("1", (4097, 4096)), tmp_path)
    with pytest.raises(UserError, match="too much fine detail"):
        compiled(Image.fromarray(np.random.default_rng(1).random((1500, 1500)) < 0.5), tmp_path)


@pytest.mark.parametrize(("width", "height", "storeys"), [(8192, 512, 1), (2048, 2048, 4)])
def test_largest_levels_fit_in_64_kb(width, height, storeys):
    xs, ys = grid(width, height)
    storey = height // storeys
    surface = (
        256 + 110 * np.sin(xs / 190 + ys // storey) + 22 * np.sin(xs / 41) + 6 * np.sin(xs / 17)
    )
    solid = ys % storey > surface
    loops = abs(np.hypot(xs % 1024 - 500, ys - 90) - 40) < 3
    data = World(solid, layer_0=loops & (xs % 1024 > 500), layer_1=loops & (xs % 1024 < 500)).data
    assert len(data) <= 64 * 1024


def test_a_level_stored_in_format_1_still_opens_whole():
    level = Level((FIXTURES / "format-1.lvl").read_bytes())
    drawing = read_picture(FIXTURES / "format-1.png")
    assert (level.name, level.marks) == ("format-1", drawing.marks)
    assert np.array_equal(terrain_pixels(level.terrain, LAYER_0), drawing.ground | drawing.layer_0)
    assert np.array_equal(terrain_pixels(level.terrain, LAYER_1), drawing.ground | drawing.layer_1)
    fresh = Level(compile_level(FIXTURES / "format-1.png"))
    keys = "R*40 RA*20 R*90 D*60 L*200"
    assert run(level.terrain, keys, level.start) == run(fresh.terrain, keys, fresh.start)


@pytest.mark.parametrize("name", FORMATS)
def test_every_cut_and_every_changed_byte_is_noticed(name):
    data = (FIXTURES / name).read_bytes()
    for at in range(len(data)):
        for damaged in (data[:at], data[:at] + bytes([data[at] ^ 16]) + data[at + 1 :]):
            with pytest.raises(LevelError):
                Level(damaged)


def test_a_newer_format_says_so():
    data = (FIXTURES / "format-1.lvl").read_bytes()
    with pytest.raises(LevelError, match="format 5, which needs a newer picoslope"):
        Level(data[:4] + b"\x05" + data[5:])


def test_a_level_with_things_in_the_second_format_still_opens():
    level = Level((FIXTURES / "format-2.lvl").read_bytes())
    found = {thing.kind: thing for thing in level.things}
    assert sorted(found) == [1, 2, 3, 4, 5, 6]
    assert list(found[things.MOVER].path()) == [(60, 60, -20), (120, 0, 0)]
    assert (found[things.CREATURE].name, level.objects[0].kind) == ("beetle", "coin")


def test_damaged_things_are_refused_when_the_level_is_made():
    data = (FIXTURES / "format-2.lvl").read_bytes()
    start = data.index(b"THNG") + 8
    size = int.from_bytes(data[start - 4 : start], "little")
    refused = 0
    for at in range(start, start + size):
        forged = data[:at] + bytes([data[at] ^ 0x81]) + data[at + 1 : -4]
        try:
            level = Level(forged + zlib.crc32(forged).to_bytes(4, "little"))
        except LevelError as error:
            assert str(error).endswith("damaged")
            refused += 1
        else:
            assert list(level.things)[-1].end == level.things.starts[0] + size
    assert refused > 40


FORGERY = """
import binascii, struct
from picoslope.engine import Body, Level, LevelError
from picoslope.game.rules.attempt import touches_hazard
from picoslope.game.rules.marks import Marks
from picoslope.game.rules.marks import Reach
from picoslope.game.views.marks import MarksView
from picoslope.gfx.scenery import Scenery

VIEW = MarksView(dict.fromkeys(("flags", "gems", "checkpoints"), bytes([1] * 10)), {{}})

def play_forgeries(data, stride):
    refused = played = 0
    for at in range(4, len(data) - 4, stride):
        forged = data[:at] + bytes([data[at] ^ (129, 255, 2)[at % 3]]) + data[at + 1 : -4]
        try:
            level = Level(forged + struct.pack("<I", binascii.crc32(forged)))
            terrain, marks = level.terrain, Marks(level.marks, Reach(level.terrain))
            for x, zoom in ((10, 32), (70, 16), (130, 32)):
                Scenery().draw(bytearray(1024), terrain, x, 0, zoom)
                body = Body(terrain)
                body.throw(x, 2, 900, 2000)
                for _ in range(6):
                    body.step(2)
                touches_hazard(terrain, x << 8, 0, body.x, body.y)
                marks.touch(0, 0, body.x, body.y)
                VIEW.draw(bytearray(1024), marks, x, 0, zoom, 0)
            played += 1
        except ValueError:
            refused += 1
        try:
            Level(data[:at])
            print("a cut file was taken")
        except LevelError:
            pass
    print(refused > 10, played > 10)

play_forgeries(open({!r}, "rb").read(), {})
"""


@pytest.mark.parametrize("name", FORMATS)
def test_damage_with_a_good_checksum_never_reads_out_of_bounds(name, capsys):
    exec(FORGERY.format(str(FIXTURES / name), 2), {})  # CPython checks every index
    assert capsys.readouterr().out == "True True\n"


@pytest.mark.micropython
@pytest.mark.parametrize("name", FORMATS)
def test_damage_with_a_good_checksum_does_not_crash_micropython(name, tmp_path):
    assert run_micropython(tmp_path, FORGERY.format(str(FIXTURES / name), 1)) == "True True\n"
