"""The game on the host, a few presses at a time."""

import numpy as np

from picoslope.engine.terrain.level import GOAL, START
from picoslope.game.app import Game
from picoslope.game.routes import ToLevel
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.saves.memory import Memory
from picoslope_tools.build.assets import game_data
from picoslope_tools.levels.drawing import Mark
from picoslope_tools.script import parse_script, read_proof
from picoslope_tools.sources import built_in_levels
from support.screens import find_sprite, find_text
from support.worlds import World

FINISH = "R*85 .*55"  # of a `course` on level ground, to its results


def course(surface=lambda x: 50, *marks, hazard=None, **more):
    xs, ys = np.meshgrid(np.arange(120), np.arange(64))
    marks = [Mark(START, 10, 20, 1, 1), Mark(GOAL, 100, 49, 1, 1), *marks]
    return World(ys >= surface(xs), marks=marks, hazards=hazard and hazard(xs, ys), **more).data


def proof(level, gems=False):
    return read_proof(built_in_levels()[level], gems)


class Session:
    """From power-on, or in `level`: a name, or a compiled level to play as `own/test`."""

    def __init__(self, level="", saves=None, files=None, first=None):
        self.files = game_data() | (files or {})
        if isinstance(level, bytes):
            self.files["own/test.lvl"], level = level, "own/test"
        self.saves = saves or Memory()
        self.board = HostBoard(self.files, saves=self.saves)
        self.tones = []  # (tick, hertz)
        self.tick = 0
        self.board.speaker = lambda hertz: self.tones.append((self.tick, hertz))
        self.board.mirror = lambda frame: setattr(self, "_frame", frame)
        self.game = Game(self.board, ToLevel(level) if level else first)

    @property
    def scene(self):
        return self.game.scene

    @property
    def frame(self):
        self.scene.draw(self.game.frame)
        self.board.present(self.game.frame)
        return self._frame

    def press(self, script):
        for buttons in parse_script(script) if isinstance(script, str) else script:
            self.tick += 1
            self.game.update(buttons)
        return self

    def tap(self, buttons):
        return self.press(" ".join(f"{button} ." for button in buttons))

    def film(self, script):
        keys = parse_script(script) if isinstance(script, str) else script
        return [self.press(bytes([buttons])).frame for buttons in keys]

    def finish(self, gems=False):
        """The built-in level that has just begun, to its results."""
        return self.press(proof(self.scene.level, gems) + bytes(55))

    def shows(self, text):
        return find_text(self.frame, text)

    def sprite(self, name):
        return find_sprite(self.frame, name)
