"""Ground that is read in pages is the ground that was drawn, however it is asked for."""

import io
import itertools
import random
import runpy
import struct
import zlib

import numpy as np
import pytest

from picoslope.engine import DOWN, LEFT, RIGHT, A, Body, Level, LevelError, Scout
from picoslope.engine.terrain import writing
from picoslope.engine.terrain.base import LAYER_0
from picoslope.engine.terrain.pages import PAGE_SIZE, Room, read_page
from picoslope.game.storage.catalogue import Card
from picoslope.gfx import Scenery
from picoslope_sim.encoding.squeezing import squeeze
from picoslope_tools.levels.compile.converting import converted
from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.drawing import Drawing
from picoslope_tools.levels.planes import ledge_tops, terrain_pixels
from support.paths import FIXTURES, ROOT
from support.runtimes import run_micropython
from support.worlds import World, grid


class Counted(io.BytesIO):
    reads = 0

    def readinto(self, buffer):
        self.reads += 1
        return super().readinto(buffer)


def storeys(width, height):
    xs, ys = grid(width, height)
    return ys % 96 > 60 + 14 * np.sin(xs / 23 + ys // 96) + 5 * np.sin(xs / 7)


def with_checksum(data):
    return data + struct.pack("<I", zlib.crc32(data))


def pages_in(data, tag):
    """The start and the length of each, read as docs/level-format.md gives them."""
    at = data.index(tag) + 10
    end = at - 2 + struct.unpack_from("<I", data, at - 6)[0]
    found = []
    while at < end:
        found.append((at + 2, struct.unpack_from("<H", data, at)[0]))
        at = sum(found[-1])
    return found


@pytest.fixture(scope="module")
def tall():
    """It has many bands, and many more pages than there are slots."""
    solid = storeys(1203, 1100)
    world = World(solid, hazards=np.random.default_rng(2).random(solid.shape) < 0.0002)
    assert world.terrain.band_shift < 6 and len(pages_in(world.data, b"GRND")) > 30
    return world


def test_any_block_of_tiles_is_painted_as_it_was_drawn(tall):
    terrain, chance = tall.terrain, random.Random(1)
    drawn = np.pad(tall.solid, ((80, 200), (80 + terrain.inset, 250)))
    for _ in range(400):
        column, row = chance.randrange(-10, 155), chance.randrange(-10, 142)
        block = bytearray(17 * 8 * 9)
        terrain.paint(block, LAYER_0, column, row, 9)
        packed = np.frombuffer(block, np.uint8).reshape(-1, 9).T
        expected = drawn[80 + 8 * row :][:72, 80 + 8 * column :][:, :136]
        assert np.array_equal(np.unpackbits(packed, axis=0, bitorder="little"), expected)


def test_a_box_of_any_size_finds_just_the_pixels_that_it_touches(tall):
    hazards = np.random.default_rng(2).random(tall.solid.shape) < 0.0002
    chance, answers = random.Random(1), set()
    for _ in range(1500):
        x, y = chance.randrange(-50, 1250), chance.randrange(-50, 1150)
        right, bottom = x + chance.choice((0, 9, 300)), y + chance.choice((0, 9, 150))
        expected = hazards[max(y, 0) : max(bottom + 1, 0), max(x, 0) : max(right + 1, 0)].any()
        box = [256 * edge + 128 for edge in (x, y, right, bottom)]
        assert tall.terrain.hazard_in(*box) == expected, (x, y, right, bottom)
        answers.add(expected)
    assert answers == {False, True}


def wander(terrain, places):
    """Bodies take their steps in turn. Returns the way that each went."""
    bodies, ways = [Body(terrain) for _ in places], [[] for _ in places]
    for body, place in zip(bodies, places, strict=True):
        body.place(*place)
    for tick in range(150):
        for body, way in zip(bodies, ways, strict=True):
            body.step((RIGHT, RIGHT | A, DOWN, LEFT | A, DOWN)[tick // 30])
            way.append((body.x, body.y, body.state))
    return ways


def test_bodies_that_are_far_apart_each_move_as_if_alone(tall):
    places = [(60 + 95 * at, 20 + 96 * (at * 5 % 11)) for at in range(12)]
    file = Counted(tall.data)
    terrain = Level(file).terrain
    file.reads = 0
    assert wander(terrain, places) == [wander(Level(tall.data).terrain, [it])[0] for it in places]
    assert file.reads > 150  # they did push each other's pages out


def test_levels_that_share_a_room_never_see_each_others_pages():
    room, solids = Room(), [storeys(700, 90), ~storeys(700, 90)]
    terrains = [Level(World(solid).data, room).terrain for solid in solids]
    for turn in (0, 1, 0, 0, 1):
        assert np.array_equal(terrain_pixels(terrains[turn], LAYER_0), solids[turn])


@pytest.mark.parametrize(("zoom", "tag"), [(32, b"GRND"), (16, b"HALF")])
def test_each_page_is_read_once_as_the_view_crosses_a_level(zoom, tag):
    data = World(storeys(6000, 90)).data
    file, scenery, frame = Counted(data), Scenery(), bytearray(1024)
    terrain = Level(file).terrain
    file.reads = 0
    for left in range(0, 6000, 8):
        scenery.draw(frame, terrain, left, 20, zoom)
    assert file.reads == len(pages_in(data, tag)) > 6


def test_a_squeezed_page_is_expanded_to_what_it_was():
    chance = random.Random(1)
    for variety, longest in itertools.product((1, 2, 9, 256), (1, 3, 40, 300)):
        runs = (
            bytes([chance.randrange(variety)]) * chance.randint(1, longest) for _ in range(1024)
        )
        page = b"".join(runs)[:PAGE_SIZE]
        squeezed, room = squeeze(page), bytearray(PAGE_SIZE)
        read_page(room, io.BytesIO(squeezed + b"\xff" * 2000), 0, len(squeezed))
        assert room == page
        assert len(squeezed) <= (PAGE_SIZE if longest < 40 else PAGE_SIZE // 4)


def tower():
    xs, ys = grid(900, 1500)
    ledges = (abs(ys % 30 - 12 - 5 * np.sin(xs / 40)) < 1) & ((xs + ys // 30 * 70) % 400 < 260)
    return Drawing("tower", ys > 1490, one_way=ledges)


def test_one_way_ground_in_blocks_is_the_same_as_in_one_list(monkeypatch):
    in_blocks = Level(compile_drawing(tower())).terrain
    monkeypatch.setattr(writing, "_LONGEST_LIST", 1 << 20)
    whole = Level(compile_drawing(tower())).terrain
    assert len(whole.ledges.strips) > 50_000 > 2500 > len(in_blocks.ledges.strips)
    assert ledge_tops(in_blocks) == ledge_tops(whole)
    places = [(31 + 83 * at, 137 * at) for at in range(11)]
    assert wander(in_blocks, places) == wander(whole, places)
    spots = [(x, y, 500) for x in range(0, 900, 53) for y in range(-40, 1500, 97)]
    ours, theirs = Scout(in_blocks), Scout(whole)
    assert [ours.ground_below(*it) for it in spots] == [theirs.ground_below(*it) for it in spots]


@pytest.fixture(scope="module")
def long_level():
    benchmark = runpy.run_path(ROOT / "benchmarks" / "long_level.py")
    level = benchmark["long_level"]()
    assert len(level) > 300 * 1024
    return level, benchmark["keys_to_the_goal"](level)


LONG = """
import gc, micropython
from picoslope.engine import Level
from picoslope.engine.terrain import level_file
from picoslope.game.rules.attempt import Attempt
from picoslope.gfx import Scenery
file, keys = open("level", "rb"), open("keys", "rb").read()
scenery, frame = Scenery(), bytearray(1024)
gc.collect(); before = gc.mem_alloc()
level = Level(file)
gc.collect(); print(gc.mem_alloc() - before)
attempt = Attempt(level)
micropython.heap_lock()
for buttons in keys:
    attempt.step(buttons)
    scenery.draw(frame, level.terrain, (attempt.body.x >> 8) - 64, (attempt.body.y >> 8) - 32)
micropython.heap_unlock()
print(attempt.finished)
"""


@pytest.mark.micropython
def test_a_level_of_300_kb_takes_under_12_and_plays_with_the_heap_locked(long_level, tmp_path):
    level, keys = long_level
    taken, finished = run_micropython(tmp_path, LONG, {"level": level, "keys": keys}).split()
    assert int(taken) <= 12 * 1024
    assert finished == "True"


@pytest.mark.parametrize("tag", [b"GRND", b"HALF"])
def test_damage_in_any_page_is_found_when_the_level_is_opened(tall, tag):
    for start, length in pages_in(tall.data, tag)[::7]:
        page = bytearray(PAGE_SIZE)
        read_page(page, io.BytesIO(tall.data), start, length)
        for at, byte in ((0, 255), (8, page[8] ^ 1)):  # a table's place, and its first cell
            forged = writing.with_length(bytes(page[:at] + bytes([byte]) + page[at + 1 :]))
            data = bytearray(tall.data[: start - 2] + forged + tall.data[start + length : -4])
            for size_at in (12, data.index(tag) + 4):
                size = struct.unpack_from("<I", data, size_at)[0]
                struct.pack_into("<I", data, size_at, size + PAGE_SIZE - length)
            with pytest.raises(LevelError, match="its terrain is damaged"):
                Level(with_checksum(bytes(data)))
        with pytest.raises(LevelError, match="checksum"):
            Level(tall.data[:start] + bytes([tall.data[start] ^ 1]) + tall.data[start + 1 :])


@pytest.mark.parametrize("name", ["format-1.lvl", "format-2.lvl", "format-3.lvl"])
def test_an_older_format_is_converted_with_its_fingerprint_and_all_that_it_holds(name):
    old = (FIXTURES / name).read_bytes()
    new = converted(old)
    assert (new[4], converted(new) is new) == (4, True)
    assert Level(new).terrain.half is not None
    assert vars(Card(new)) == vars(Card(old))
    for tag in (b"NAME", b"MARK", b"SIGN", b"THNG", b"OBJS"):
        if (at := old.find(tag)) > 0:
            assert old[at : at + 8 + struct.unpack_from("<I", old, at + 4)[0]] in new


def test_a_level_with_no_card_keeps_its_checksum_as_its_fingerprint():
    old = (FIXTURES / "format-1.lvl").read_bytes()
    old = with_checksum(old[:-4].replace(b"CARD", b"NONE"))
    assert Card(converted(old)).fingerprint == old[-4:].hex()


@pytest.mark.parametrize("number", [3, 4])
def test_a_level_stored_in_pages_still_opens_whole(number):
    stored, old = (Level((FIXTURES / f"format-{it}.lvl").read_bytes()) for it in (number, 1))
    assert (stored.name, stored.marks) == (old.name, old.marks)
    assert ledge_tops(stored.terrain) == ledge_tops(old.terrain) != set()
    for plane in range(8):
        ours, theirs = (terrain_pixels(it.terrain, plane) for it in (stored, old))
        assert np.array_equal(ours, theirs)
    assert wander(stored.terrain, [old.start]) == wander(old.terrain, [old.start])
