"""Plays a script through a level and reports every tick. It runs on all three runtimes."""

import binascii
import io
import sys

from picoslope.board.heap import collect_often, forget_modules, plug_holes
from picoslope.game.app import Game, run
from picoslope.game.routes import ToLevel
from picoslope.game.scenes.play import Play

if sys.implementation.name == "micropython":
    from micropython import heap_lock, heap_unlock
else:
    heap_lock = heap_unlock = int


class Saved:
    def __init__(self, files):
        self.names = lambda: list(files)
        self.has = lambda name: name in files
        self.open = lambda name: io.BytesIO(files[name])


class Replay:
    """A Board. On MicroPython the heap is locked from buttons to picture, while a level is on."""

    can_quit = False

    def __init__(self, read, script, level, saves, report=print, panel=None):
        self._read = read
        self._saves = saves
        self._hertz = 0
        self._script = script
        self._report = report
        self._panel = panel
        self._tick = 0
        self._locked = False
        self._modules = []
        self._game = Game(self, ToLevel(level))

    def play(self):
        try:
            run(self._game, self)
        finally:
            if self._locked:
                heap_unlock()

    def wait(self):
        return 1 if self._tick < len(self._script) else 0

    def buttons(self):
        self._tick += 1
        if isinstance(self._game.scene, Play):
            self._locked = True
            heap_lock()
        return self._script[self._tick - 1]

    def read(self, name, most=0):
        return self._read(name)[: most or None]

    def open_level(self, name):
        collect_often()
        return io.BytesIO(self._read(name))

    def names(self, folder):
        return []

    def saves(self):
        return Saved(self._saves)

    def stuck_buttons(self):
        return 0

    def tone(self, hertz):
        self._hertz = hertz

    def adjust(self, brightness, turned):
        pass

    def before_loading(self):
        self._modules = self._modules or list(sys.modules)
        forget_modules(self._modules)

    def after_loading(self):
        plug_holes()

    def present(self, frame):
        if self._panel and (self._tick % 32 == 1 or self._tick == len(self._script)):
            self._panel(frame)  # only now and then, because the bus is slow to emulate
        state = ("title",)
        if self._locked:
            self._locked = False
            heap_unlock()
        scene = self._game.scene
        if isinstance(scene, Play):
            body = scene.body
            state = (body.x, body.y, body.vx, body.vy, body.speed, body.angle, body.state)
            state += (body.layer, scene.attempt.time, self._hertz)
            state += ("finished" if scene.attempt.finished else "playing",)
        words = " ".join(str(value) for value in state)
        self._report(f"{self._tick} {binascii.crc32(frame)} {words}")
