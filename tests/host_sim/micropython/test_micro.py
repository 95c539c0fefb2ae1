"""The simulator's stand-ins for MicroPython, against MicroPython itself."""

import random

import pytest

from picoslope_sim.desktop.pictures import pixels
from picoslope_sim.micropython.clock import Clock
from picoslope_sim.micropython.framebuf import framebuf_names
from picoslope_sim.micropython.importer import Importer, Source
from picoslope_tools.art import font_glyphs
from support.emulated import blank
from support.games import game_that, play_game, write_game
from support.runtimes import run_micropython
from support.screens import art
from support.viper import VIPER


def printed(code, capsys):
    Importer({"a": Source("a.py", code, False)}, Clock(), font_glyphs()).load("a")
    return capsys.readouterr().out


def random_drawing(seed, format):
    chance = random.Random(seed)

    def numbers(count, low=-12, high=45):
        return ", ".join(str(chance.randint(low, high)) for _ in range(count))

    def call():
        colour, filled = chance.choice([0, 1, 1, 2, 7, 300, 70000]), chance.random() < 0.5
        return chance.choice(
            [
                f"fill({colour})",
                f"pixel({numbers(2, -1, 25)}, {colour})",
                f"pixel({numbers(2, -1, 25)})",
                f"hline({numbers(3)}, {colour})",
                f"vline({numbers(3)}, {colour})",
                f"line({numbers(4)}, {colour})",
                f"fill_rect({numbers(4)}, {colour})",
                f"rect({numbers(4)}, {colour}, {filled})",
                f"ellipse({numbers(2, 0, 30)}, {numbers(2, 0, 14)}, {colour}, {filled})",
                f"ellipse(15, 10, {numbers(2, 0, 4)}, {colour}, {filled}, {numbers(1, 0, 15)})",
                f"poly(3, 2, array('h', [{numbers(chance.randint(0, 13))}]), {colour}, {filled})",
                f"scroll({numbers(2, -4, 4)})",
                f"scroll({numbers(2)})",
                f"blit(stamp, {numbers(2, -9, 30)}, {numbers(1, -1, 3)})",
                f"blit(stamp, {numbers(2, -9, 30)}, {numbers(1, -1, 1)}, palette)",
            ]
        )

    calls = (f"print(canvas.{call()}, crc32(data))\n" for _ in range(400))
    return f"""
import framebuf
from array import array
from binascii import crc32
data = bytearray(1600)
canvas = framebuf.FrameBuffer(data, 29, 21, framebuf.{format}, 35)
stamp = framebuf.FrameBuffer(bytearray(range(7, 250, 5)), 11, 9, framebuf.GS2_HMSB)
palette = framebuf.FrameBuffer(bytearray(range(1, 250, 29)), 4, 1, framebuf.{format})
""" + "".join(calls)


@pytest.mark.micropython
@pytest.mark.parametrize(
    "format", ["MONO_VLSB", "MONO_HLSB", "MONO_HMSB", "GS2_HMSB", "GS4_HMSB", "GS8", "RGB565"]
)
def test_framebuf_draws_what_micropythons_does(format, tmp_path, capsys):
    code = random_drawing(format, format)
    assert printed(code, capsys).split("\n") == run_micropython(tmp_path, code).split("\n")


def test_framebuf_puts_each_letter_of_a_text_in_its_cell_of_eight_pixels():
    frame = bytearray(1024)
    framebuf_names(font_glyphs())["FrameBuffer"](frame, 128, 64, 0).text("a B", 3, 5)
    assert (pixels(frame)[5:12, 5:9] == art()["A"]).all()
    assert (pixels(frame)[5:12, 21:25] == art()["B"]).all()
    assert pixels(frame).sum() == art()["A"].sum() + art()["B"].sum()


@pytest.mark.pico
def test_viper_wraps_and_truncates_as_on_the_emulated_pico(capsys):
    assert printed(VIPER, capsys) == blank().execute(VIPER)


@pytest.mark.parametrize("index", [-1, 2])
def test_viper_that_strays_from_its_buffer_is_stopped(index, capsys):
    code = f"@micropython.viper\ndef f(a: ptr16):\n a[{index}] = 0\nf(bytearray(5))"
    with pytest.raises(IndexError, match="outside its buffer of 5 bytes"):
        printed(code, capsys)


def test_with_a_script_time_goes_by_the_games_ticks(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    top = "import time, random\nfrom utime import ticks_ms, sleep_ms"
    update = "print(ticks_ms(), random.getrandbits(9)); buttons and sleep_ms(500)"
    write_game({"game.py": game_that(update=update, top=top)})
    runs = []
    for _ in range(2):
        assert play_game(keys=".*119 A .*2") == 0
        runs.append(capsys.readouterr().out.splitlines()[:-1])
    assert runs[0] == runs[1]
    times = [int(line.split()[0]) for line in runs[0]]
    assert times == [tick * 1000 // 60 for tick in range(1, 121)] + [2500, 2516]


def test_ticks_wrap_as_on_a_pico_and_a_loop_that_waits_for_them_ends():
    time = Clock(lambda: 0).names()
    assert time["ticks_add"](2**30 - 1, 3) == 2
    assert [time["ticks_diff"](2, 2**30 - 1), time["ticks_diff"](2**30 - 1, 2)] == [3, -3]
    assert any(time["ticks_ms"]() >= 5 for _ in range(1000))
