"""Random buttons through the whole game, on MicroPython, with memory managed as on the Pico."""

import gc
import os
import random
import sys

from picoslope.board.folder import Folder
from picoslope.board.heap import forget_modules
from picoslope.game.app import Game, run
from picoslope.game.routes import SETTINGS, ToMenu, ToTitle

# These have machine code. Unix MicroPython never frees that, so here they stay loaded.
# A Pico does free it: see test_emulated_game.py.
for module in (
    "engine.maths.boxes",
    "engine.sensing.one_way",
    "engine.terrain.heights",
    "engine.terrain.level_file",
    "engine.world.contacts.surroundings",
    "engine.world.creatures",
    "engine.world.things.one_way",
    "engine.world.things.paths",
    "engine.world.things.seesaw",
    "engine.world.things.shapes",
    "engine.world.things.turning",
    "engine.world.wind",
    "game.rules.great_hills",
    "game.views.creatures",
    "game.views.hollow",
    "game.views.hud",
    "game.views.look",
    "game.views.panorama",
    "gfx.solids",
):
    __import__("picoslope." + module)

# These are so seldom loaded that learning their names could look like a leak.
loaded = list(sys.modules)
for seldom in (
    "engine.moves.gates",
    "engine.world.contacts.meetings",
    "engine.world.things.fragile",
    "game.rules.splits",
    "game.scenes.ending",
    "game.scenes.notice",
    "game.scenes.results",
    "game.views.boulders",
    "game.views.things",
):
    __import__("picoslope." + seldom)
    forget_modules(loaded)

MINUTE = 3600
HELD = (1, 2, 2, 2, 4, 8, 8, 16, 16, 18, 18, 32, 0)


class Soak:
    """A Board. Luck finishes no level, so now and then it plays a proof run."""

    can_quit = False

    def __init__(self, minutes):
        self.seen = {}
        self._minutes = minutes
        self._tick = self._left = self._held = self._at = 0
        self._modules = []
        self._proof = b""
        self._fresh = False
        self.game = Game(self)

    def wait(self):
        if self._tick % (5 * MINUTE) == 0:
            self._proof = b""
            self.game.go(ToMenu(level=""))
            self.game.go(ToTitle())
            gc.collect()
            print("heap", gc.mem_alloc())
            self._held, self._left = 0, 700  # long enough for the demo
        elif self._tick % (5 * MINUTE) == 4 * MINUTE:  # luck alone can miss an item of the menu
            self._proof = b""
            self.game.go(ToMenu(self._tick // (5 * MINUTE) % (SETTINGS + 1)))
            self._held, self._left = 0, 1
        return self._tick < self._minutes * MINUTE

    def buttons(self):
        self._tick += 1
        name = type(self.game.scene).__name__
        self.seen[name] = self.seen.get(name, 0) + 1
        if self._fresh and name == "Play" and random.randrange(3) == 0:
            self._proof, self._at = self.read("proofs/" + self.game.scene.level.split("/")[-1]), 0
        self._fresh = False
        if self._at < len(self._proof):
            self._at += 1
            return self._proof[self._at - 1]
        if self._left == 0:
            self._left = random.randrange(1, random.choice((4, 12, 50)))
            self._held = random.choice(HELD) if random.randrange(9) else random.randrange(64)
        self._left -= 1
        return self._held

    def stuck_buttons(self):
        return 0

    def present(self, frame):
        assert len(frame) == 1024

    def tone(self, hertz):
        assert hertz == 0 or 100 <= hertz <= 5000, hertz

    def adjust(self, brightness, turned):
        assert 0 <= brightness <= 3

    def before_loading(self):
        self._modules = self._modules or list(sys.modules)
        forget_modules(self._modules)
        gc.collect()
        gc.threshold(16 * 1024)  # a Pico collects as it opens the files of its packs

    def after_loading(self):
        forget_modules(self._modules)
        gc.threshold(-1)
        self._fresh = True

    def names(self, folder):
        return os.listdir("picoslope/data/" + folder)

    def read(self, name, most=0):
        with open("picoslope/data/" + name, "rb") as file:
            return file.read(most or os.stat("picoslope/data/" + name)[6])

    def open_level(self, name):
        return open("picoslope/data/" + name, "rb")

    def saves(self):
        return Folder("saves")


def soak(minutes, seed):
    random.seed(seed)
    board = Soak(minutes)
    run(board.game, board)
    print("seen", board.seen)
    print("left out", board.game.shared.troubles.left_out)
