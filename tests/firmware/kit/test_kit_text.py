"""A game's text, whatever letters are in it."""

import unicodedata
import zlib

import pytest

from picoslope.gfx.sprites import Font
from picoslope.kit.lettering import Lettering
from picoslope_tools.art import compile_sprites, font_glyphs
from picoslope_tools.sources import ART
from support.runtimes import run_micropython

TEXTS = {
    "Café": b"CAFE",
    "Cafe\u0301": b"CAFE",
    "Straße, Łódź\u00a0Œuf": b"STRASSE, LODZ OEUF",
    "it\u2019s 5°…": b"IT'S 5*...",
    "a日本ж😀%z": b"A?????Z",
    b"Caf\xe9 \xff\x80\xe2\x82": b"CAF? ????",
    "": b"",
}


def drawn(font, text):
    frame = bytearray(b"\x55" * 1024)
    return font.draw(frame, text, 2, 3), font.width(text), zlib.crc32(frame)


@pytest.mark.parametrize("text", TEXTS)
def test_a_letter_that_the_font_lacks_is_its_plain_form_or_one_question_mark(text):
    font, expected = Lettering(font_glyphs()), drawn(Font(font_glyphs()), TEXTS[text])
    assert drawn(font, text) == expected
    assert drawn(font, text if isinstance(text, bytes) else text.encode()) == expected


def test_each_accented_latin_letter_is_the_one_that_unicode_says():
    font = Lettering(font_glyphs())
    for letter in map(chr, range(0xC0, 0x180)):
        if (plain := unicodedata.normalize("NFD", letter)[0]).isascii():
            assert drawn(font, letter) == drawn(font, plain), letter


def test_a_negative_number_has_its_sign():
    font, number, text = Lettering(font_glyphs()), bytearray(1024), bytearray(1024)
    assert font.number(number, -12, 3, 5, 5) == font.draw(text, b"-012", 5, 5)
    assert number == text


@pytest.mark.micropython
def test_micropython_draws_the_same_and_allocates_nothing_for_bytes(tmp_path):
    code = f"""
import binascii, micropython
from picoslope.kit.lettering import Lettering
from picoslope.gfx.sprites import load_sprites
font = Lettering(load_sprites(open("font", "rb").read()))
def show(text):
    frame = bytearray(b"\\x55" * 1024)
    if isinstance(text, bytes):
        micropython.heap_lock()
    end = font.draw(frame, text, 2, 3)
    micropython.heap_unlock() if isinstance(text, bytes) else 0
    print((end, font.width(text), binascii.crc32(frame)))
for text in {[*TEXTS]}:
    show(text)
    show(text if isinstance(text, bytes) else text.encode())
"""
    files = {"font": compile_sprites((ART / "font.txt").read_text("utf-8"))}
    expected = [str(drawn(Font(font_glyphs()), plain)) for plain in TEXTS.values()]
    printed = run_micropython(tmp_path, code, files).splitlines()
    assert printed[::2] == printed[1::2] == expected
