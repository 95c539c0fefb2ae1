"""Games of the tests' own, in the current folder."""

import textwrap
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_sim.micropython.clock import Clock
from picoslope_tools.cli import main
from picoslope_tools.games.source import GameSource

EMPTY_GAME = """
class Game:
    def __init__(self, kit):
        pass

    def update(self, buttons):
        pass

    def draw(self, frame):
        pass
"""


def write_game(files, folder="mine"):
    """A file is text, bytes, or a picture."""
    for name, content in files.items():
        path = Path(folder, name)
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(content, Image.Image):
            content.save(path)
        elif isinstance(content, str):
            path.write_text(textwrap.dedent(content).lstrip("\n"), "utf-8")
        else:
            path.write_bytes(content)
    return Path(folder)


def game_that(start="pass", update="pass", draw="pass", top=""):
    """The text of a game.py whose methods each have one line."""
    return top + "\n" + EMPTY_GAME.replace("pass", "{}").format(start, update, draw)


def chain_of(length, last):
    """The files of a game in which each module imports the next. `last` is the last one's text."""
    files = {f"m{number}.py": f"import m{number + 1}" for number in range(1, length - 1)}
    return files | {"game.py": game_that(top="import m1"), f"m{length - 1}.py": last}


def play_game(*words, keys=".", game="mine"):
    return main(["play", "--game", game, "--keys", keys, "--record", "last.png", *words])


def last_frame():
    lit = np.asarray(Image.open("last.png"))[::4, ::4]
    return np.packbits(lit, axis=0, bitorder="little").tobytes()


def picture(*rows, colours=None):
    """In which # is white, o is black and a space is transparent."""
    colours = colours or {"#": (255, 255, 255, 255), "o": (0, 0, 0, 255), " ": (255, 255, 255, 0)}
    return Image.fromarray(np.array([[colours[it] for it in row] for row in rows], np.uint8))


def load_game(place):
    """Its class, for a test that has a board of its own."""
    return GameSource.read(place).load(Clock())
