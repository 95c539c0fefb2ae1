"""All that the page asks of Python: start a game, run its ticks, and open or save a file."""

import gc
import json
import os
import sys

from picoslope import runtime
from picoslope_sim.web.stand_ins import NeverLocked, ptr32

runtime.ptr32 = ptr32  # before any other module imports it

from picoslope.engine.terrain.level import Level
from picoslope.game.app import Game, run
from picoslope.game.assets import OWN_LEVELS
from picoslope.game.kit.files import name_of_game
from picoslope.game.kit.saved import file_of
from picoslope.game.own_game import OwnGame
from picoslope.game.routes import Route, ToLevel, ToTitle
from picoslope.game.rules.attempt import Attempt
from picoslope.game.storage.catalogue import path_of
from picoslope.game.storage.save_file import SAVE
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.saves.memory import Memory
from picoslope_sim.saves.merging import CannotCopy, copy_games_save, merge
from picoslope_sim.saves.progress_file import pack_progress, unpack_progress
from picoslope_sim.web.browser_store import BrowserStore
from picoslope_sim.web.links import BadLink, route_of
from picoslope_sim.web.page_board import DATA, PageBoard, PageFiles
from picoslope_sim.web.tracebacks import explain

if TYPE_CHECKING:
    from picoslope.game.loop import Playable
    from picoslope_sim.web.page_types import Page
    from picoslope_sim.web.tracebacks import Origin

ABOUT = "/about.json"  # a user's game: its modules, and where their files came from
GAME = "/game/"  # its source
_COLLECT_AFTER = 1 << 20  # bytes. Left alone, this build collects after every 16 KB


class Session:
    def __init__(self, page: "Page") -> None:
        gc.threshold(_COLLECT_AFTER)  # type: ignore[attr-defined]
        with open(ABOUT) as file:
            about = json.load(file)
        self._modules: list[str] = about["modules"]  # the first has the class
        self._origins: dict[str, Origin] = about["origins"]
        self._page = page
        self._save = file_of(name_of_game(PageFiles())) if self._modules else SAVE
        self._store = BrowserStore(page.storage, self._save[:-4])
        self._board = PageBoard(page, self._store)
        self._game: Playable | None = None
        self._route: Route = ToTitle()

    def follow(self, link: str) -> None:
        """`link` is JSON, of what links.py takes. A bad one leaves any game running."""
        places = json.loads(link)
        try:
            if not self._modules:
                self._route = route_of(places, self._board)
            elif places:
                raise BadLink("This game starts from its own beginning, whatever a link names.")
        except BadLink as error:
            self._page.tell(str(error))
            if self._game:
                return
        self.start()

    def start(self) -> None:
        self._game = None
        self._board.tone(0)
        self._page.started()
        try:
            self._game = self._own_game() if self._modules else Game(self._board, self._route)
        except BaseException as error:
            self._stop(error)

    def run(self, ticks: int) -> None:
        if self._game:
            self._board.due = ticks
            try:
                run(self._game, self._board)
            except BaseException as error:
                self._stop(error)

    def open_level(self, file: str, name: str, data: str) -> None:
        """`name` is for the menu, and `data` is in hexadecimal."""
        if self._modules:
            self._page.tell(f"This game has its own levels, so it cannot play {file}.")
            return
        level = bytes.fromhex(data)
        try:
            Attempt(Level(level))
        except Exception as error:
            why = error if isinstance(error, ValueError) else "it is damaged"
            self._page.tell(f"Cannot play {file}: {why}.")
            return
        if not self._board.names(OWN_LEVELS):
            os.mkdir(DATA + OWN_LEVELS)
        name = OWN_LEVELS + "/" + name
        with open(DATA + path_of(name), "wb") as opened:
            opened.write(level)
        self._route = ToLevel(name)
        self.start()

    def load_progress(self, file: str, text: str) -> None:
        lines: list[str] = []
        try:
            theirs = Memory(unpack_progress(text, file))
            if not theirs.has(self._save):
                raise CannotCopy(f"{file} has no progress in this game, so nothing was copied")
            ends = (theirs, file, self._store, "this browser")
            if self._modules:
                lines.append(copy_games_save(self._save, *ends, tell=lines.append))
            else:
                records, scores = merge(*ends, tell=lines.append)
                lines.append(f"Records improved: {records} of levels, and {scores} of Endless.")
        except CannotCopy as error:
            self._page.tell(str(error).rstrip(".") + ".")
            return
        self.start()  # a game may read its save only then
        self._page.tell(f"Loaded {file}. " + " ".join(lines))

    def progress(self) -> str:
        """The text of a file of progress. It is empty if there is none yet."""
        return pack_progress(self._store) if self._store.has(self._save) else ""

    def _own_game(self) -> OwnGame:
        """Its modules come before any others of their names, and start afresh each time."""
        os.chdir(GAME)
        sys.modules["micropython"] = NeverLocked()  # type: ignore[assignment]
        for name in self._modules:
            sys.modules.pop(name, None)
        return OwnGame(self._board, __import__(self._modules[0], None, None, ["Game"]).Game)

    def _stop(self, error: BaseException) -> None:
        self._game = None
        self._board.tone(0)
        if isinstance(error, SystemExit):
            self._page.stopped("The game has ended.")
        else:
            self._page.stopped("The game has stopped. " + explain(error, self._origins))
