"""A picture gives the same level however it was drawn and saved."""

import random
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFile, ImageOps

from picoslope.engine import CHECKPOINT, GEM, GOAL, START, Level
from picoslope_tools.errors import UserError
from picoslope_tools.levels.check.playable import require_start
from picoslope_tools.levels.loading import load_level
from picoslope_tools.levels.read.pictures import COLOURS, read_picture
from support.worlds import section_pixels

SIZE = (123, 45)  # no multiple of 8
HILL = [(0, 30), (25, 30), (40, 15), (70, 35), (122, 35), (122, 44), (0, 44)]
BOXES = {
    "start": (9, 10, 11, 12),
    "gem": (50, 4, 54, 8),
    "checkpoint": (74, 27, 75, 34),
    "hazard": (82, 31, 90, 34),
    "ice": (95, 35, 104, 37),
    "goal": (115, 20, 116, 34),
}


def plain():
    image = Image.new("RGB", SIZE, "white")
    ImageDraw.Draw(image).polygon(HILL, fill="black")
    return image


def marked(image=None, colours=COLOURS):
    image = (image or plain()).convert("RGBA")
    for name, box in BOXES.items():
        ImageDraw.Draw(image).rectangle(box, fill=tuple(colours[name]))
    return image


def shaded(ink, paper, dtype=np.uint8):
    solid = np.asarray(plain())[..., :1] == 0
    return Image.fromarray(np.where(solid, ink, paper).astype(dtype).squeeze())


@pytest.fixture
def level(tmp_path):
    def compiled(image, name="level.png", invert=False, **options):
        image.save(tmp_path / name, **options)
        return load_level(tmp_path / name, invert)

    return compiled


def test_each_colour_gives_its_mark_or_ground(level):
    loaded = level(marked())
    assert sorted(Level(loaded.data).marks) == [
        (START, 9, 10, 3, 3),
        (GOAL, 115, 20, 2, 15),
        (GEM, 50, 4, 5, 5),
        (CHECKPOINT, 74, 27, 2, 8),
    ]
    assert np.array_equal(section_pixels(loaded.data, b"LAY0"), np.asarray(plain())[..., 0] == 0)
    for tag, name in ((b"HZRD", "hazard"), (b"ICE ", "ice")):
        ys, xs = np.nonzero(section_pixels(loaded.data, tag))
        assert (xs.min(), ys.min(), xs.max(), ys.max()) == BOXES[name]
    assert loaded.notes == []


@pytest.mark.parametrize(
    "name",
    [
        "level.PNG",
        "level.bmp",
        "level.Gif",
        "level.tiff",
        "level.tga",
        "level.webp",
        "level.ppm",
        "level.pcx",
        "level.qoi",
    ],
)
def test_each_lossless_format(level, name):
    assert level(marked().convert("RGB"), name, lossless=True).data == level(marked()).data


GREYS = {
    "one bit": lambda: plain().convert("1"),
    "grey": lambda: plain().convert("L"),
    "grey with alpha": lambda: shaded((0, 255), (0, 0)),
    "16 bits": lambda: shaded(9000, 60000, np.uint16),
    "off-white": lambda: shaded((60, 40, 20), (250, 244, 225)),
    "black but transparent": lambda: shaded((0, 0, 0, 255), (0, 0, 0, 0)),
    "green but transparent": lambda: shaded((0, 0, 0, 255), (0, 255, 0, 0)),
}


@pytest.mark.parametrize("form", GREYS)
def test_each_depth_and_background(level, form):
    assert level(GREYS[form]()).data == level(plain()).data


def test_palettes_with_and_without_a_transparent_entry(level):
    palette = marked().convert("RGB").quantize(8)
    assert level(palette).data == level(marked()).data
    sky = palette.getpixel((0, 0))
    entries = palette.getpalette()
    entries[3 * sky : 3 * sky + 3] = 0, 0, 0
    palette.putpalette(entries)
    for name in ("level.png", "level.gif"):
        assert level(palette, name, transparency=sky).data == level(marked()).data


def test_deep_tiffs(level):
    for image in (shaded(0.1, 0.9, np.float32), shaded(2000, 64000, np.uint16)):
        assert level(image, "level.tif").data == level(plain()).data


def png_chunk(tag, data):
    return struct.pack(">I", len(data)) + tag + data + struct.pack(">I", zlib.crc32(tag + data))


def test_sixteen_bits_of_colour(level, tmp_path):
    rows = (np.asarray(marked()).astype(">u2") * 257).astype(">u2")
    (tmp_path / "deep").mkdir()
    (tmp_path / "deep/level.png").write_bytes(
        b"\x89PNG\r\n\x1a\n"
        + png_chunk(b"IHDR", struct.pack(">IIBBBBB", *SIZE, 16, 6, 0, 0, 0))
        + png_chunk(b"IDAT", zlib.compress(b"".join(b"\0" + row.tobytes() for row in rows)))
        + png_chunk(b"IEND", b"")
    )
    assert load_level(tmp_path / "deep/level.png").data == level(marked()).data


@pytest.mark.parametrize(("ink", "paper"), [(0, 255), (40, 240), (0, 225)])
def test_soft_edges_are_cut_where_they_were_drawn(level, ink, paper):
    ys, xs = np.mgrid[:45, :123]
    cover = np.clip((ys - 28 - 9 * np.sin(xs / 11)) / 3, -0.5, 0.5) + 0.5
    cover[abs(cover - 0.5) < 0.01] = 0.6
    soft = Image.fromarray(np.rint(paper + (ink - paper) * cover).astype(np.uint8))
    assert level(soft).data == level(Image.fromarray(cover < 0.5)).data


def test_a_soft_round_mark_is_one_mark_and_leaves_no_ground(level):
    ys, xs = np.mgrid[:45, :123]
    cover = np.clip(4.4 - np.hypot(xs - 12, ys - 12), 0, 1)[..., np.newaxis]
    soft = (np.asarray(plain()) * (1 - cover) + cover * COLOURS["start"]).astype(np.uint8)
    data = level(Image.fromarray(soft)).data
    assert Level(data).start == (12, 12)
    assert np.array_equal(section_pixels(data, b"LAY0"), np.asarray(plain())[..., 0] == 0)


@pytest.mark.parametrize("seed", range(8))
def test_marks_a_little_off_colour(level, seed):
    chance = random.Random(seed)
    near = {
        name: [min(255, max(0, part + chance.randint(-20, 20))) for part in colour]
        for name, colour in COLOURS.items()
    }
    assert level(marked(colours=near)).data == level(marked()).data


def test_marks_that_overlap_the_ground_leave_no_hole_in_it(level):
    sunk = marked()
    ImageDraw.Draw(sunk).rectangle((115, 20, 116, 39), fill=COLOURS["goal"])
    ImageDraw.Draw(sunk).rectangle((74, 27, 75, 37), fill=COLOURS["checkpoint"])
    assert level(sunk).data == level(marked()).data


def test_marks_of_any_outline_are_counted_once(tmp_path):
    image = plain()
    pen = ImageDraw.Draw(image)
    pen.line([(2, 2), (6, 10), (10, 2), (14, 10), (18, 2)], fill=COLOURS["gem"])
    pen.ellipse((60, 2, 72, 12), outline=COLOURS["gem"])
    pen.point([(80, 5), (82, 5)], fill=COLOURS["gem"])
    image.save(tmp_path / "level.png")
    assert [mark[1:] for mark in read_picture(tmp_path / "level.png").marks] == [
        (2, 2, 17, 9),
        (60, 2, 13, 11),
        (80, 5, 1, 1),
        (82, 5, 1, 1),
    ]


def test_a_picture_stored_on_its_side_is_turned_as_its_exif_says(level):
    exif = Image.Exif()
    exif[0x0112] = 6
    assert level(marked().rotate(90, expand=True), exif=exif).data == level(marked()).data


@pytest.mark.parametrize(
    "art", [ImageOps.invert(plain()), shaded((255,) * 4, (0,) * 4)], ids=["on black", "on nothing"]
)
def test_white_art_says_that_it_looks_inverted_and_invert_mends_it(level, art):
    wrong = level(marked(art))
    assert wrong.notes == ["it looks inverted: if the ground is light, add --invert"]
    with pytest.raises(UserError, match=r"at its start.*add --invert"):
        require_start(wrong)
    right = level(marked(art), invert=True)
    assert (right.data, right.notes) == (level(marked()).data, [])
    assert "leave out --invert" in level(plain(), invert=True).notes[0]


def test_what_a_format_loses_is_said(level):
    assert "JPEG, which smears edges" in level(plain(), "level.jpg").notes[0]
    frames = {"save_all": True, "append_images": [marked().convert("RGB")]}
    assert "only the first is used" in level(plain(), "level.gif", **frames).notes[0]


@pytest.mark.parametrize("size", [(16385, 1024), (70_000, 2), (30_000, 30_000)])
def test_too_large_a_picture_is_refused_without_decoding_it(tmp_path, monkeypatch, size):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", *size, 8, 2, 0, 0, 0))
    (tmp_path / "huge.png").write_bytes(b"\x89PNG\r\n\x1a\n" + header + png_chunk(b"IDAT", b"x"))
    monkeypatch.setattr(ImageFile.ImageFile, "load", lambda _: pytest.fail("it was decoded"))
    with pytest.raises(UserError, match=r"huge.png.*at most 16 megapixels"):
        load_level(tmp_path / "huge.png")


@pytest.mark.parametrize("kind", ["gate", "checkpoint"])
def test_a_mark_across_a_shaft_does_not_plug_it(tmp_path, kind):
    image = Image.new("RGB", (60, 60), "black")
    ImageDraw.Draw(image).rectangle((20, 0, 39, 49), fill="white")
    ImageDraw.Draw(image).rectangle((20, 20, 39, 21), fill=COLOURS[kind])
    image.save(tmp_path / "shaft.png")
    assert not read_picture(tmp_path / "shaft.png").ground[:50, 20:40].any()


def test_a_blue_sky_is_pointed_out(level):
    image = Image.new("RGB", (200, 60), "#00A2E8")
    ImageDraw.Draw(image).rectangle((0, 40, 199, 59), fill="black")
    assert "leave the sky white" in level(image).notes[0]


def test_too_many_marks_are_refused(level):
    image = Image.new("RGB", (600, 600), "white")
    ImageDraw.Draw(image).point([(2 * x, 5) for x in range(257)], fill=COLOURS["gem"])
    with pytest.raises(UserError, match="more than 256 marks"):
        level(image)
    speckle = np.where(np.indices((600, 600, 1)).sum(axis=0) % 2, COLOURS["goal"], 255)
    with pytest.raises(UserError, match="too much of it is in the colours of marks"):
        level(Image.fromarray(speckle.astype(np.uint8)))


@pytest.mark.parametrize("suffix", ["png", "gif", "bmp", "tiff", "webp"])
def test_a_cut_or_changed_file_is_read_or_refused_by_name(level, suffix):
    path = level(marked().convert("RGB"), f"level.{suffix}", lossless=True).path
    whole, chance, refused = path.read_bytes(), random.Random(1), 0
    for _ in range(60):
        at = chance.randrange(min(len(whole), 600))
        for data in (whole[:at], whole[:at] + chance.randbytes(1) + whole[at + 1 :]):
            path.write_bytes(data)
            try:
                Level(load_level(path).data)
            except UserError as error:
                assert str(path) in str(error)
                refused += 1
    assert refused >= 55


def keyed_png(depth, colour_type, air, ground):
    """Four rows of the transparent colour over four of another. Pillow can write few of these."""

    def chunk(tag, body):
        return struct.pack(">I", len(body)) + tag + body + struct.pack(">I", zlib.crc32(tag + body))

    def row(samples):
        bits = "".join(f"{sample:0{depth}b}" for sample in samples) * 8
        return b"\0" + int(bits, 2).to_bytes(len(bits) // 8, "big")

    is_palette = colour_type == 3
    chunks = [
        chunk(b"IHDR", struct.pack(">2I5B", 8, 8, depth, colour_type, 0, 0, 0)),
        chunk(b"PLTE", bytes(6)) * is_palette,
        chunk(b"tRNS", b"\xff\0" if is_palette else struct.pack(f">{len(air)}H", *air)),
        chunk(b"IDAT", zlib.compress(row(air) * 4 + row(ground) * 4)),
        chunk(b"IEND", b""),
    ]
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


@pytest.mark.parametrize(
    ("depth", "colour_type", "air", "ground"),
    [
        *((depth, 0, [1], [0]) for depth in (1, 2, 4, 8, 16)),
        *((depth, 3, [1], [0]) for depth in (1, 2, 4, 8)),
        (4, 0, [0], [3]),
        (8, 2, [9, 20, 30], [9, 20, 31]),
        (16, 2, [0x1234, 0x2000, 0x3000], [0x1235, 0x2000, 0x3000]),
        (16, 2, [0x10, 0x20, 0x30], [0x1010, 0x2020, 0x3030]),
    ],
)
def test_the_transparent_colour_is_air_at_every_depth(tmp_path, depth, colour_type, air, ground):
    (tmp_path / "a.png").write_bytes(keyed_png(depth, colour_type, air, ground))
    assert read_picture(tmp_path / "a.png").ground.sum(axis=1).tolist() == [0] * 4 + [8] * 4
