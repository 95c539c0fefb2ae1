"""All that the page asks of Python: start a game, run its ticks, and open or save a file."""

import gc
import json
import os
import sys

from picoslope import runtime
from picoslope_sim.page.viper_stand_ins import NeverLocked, ptr32

runtime.ptr32 = ptr32  # before any other module imports it

from picoslope.engine.terrain.level import Level
from picoslope.game.app import Game, run
from picoslope.game.routes import Route, ToLevel
from picoslope.game.rules.attempt import Attempt
from picoslope.game.storage.catalogue import Card, path_of
from picoslope.kit.assets import OWN_LEVELS
from picoslope.kit.own_game import OwnGame
from picoslope.kit.places import name_of_game
from picoslope.kit.save_file import SAVE
from picoslope.kit.saved import file_of
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.page.browser_store import BrowserStore
from picoslope_sim.page.drawn.shelf import Shelf
from picoslope_sim.page.links import BadLink, route_of
from picoslope_sim.page.page_board import DATA, PageBoard, PageFiles
from picoslope_sim.page.progress_loading import ProgressLoader
from picoslope_sim.page.tracebacks import explain
from picoslope_sim.saves.game_merging import kept_copies
from picoslope_sim.saves.merging import CannotCopy
from picoslope_sim.saves.progress_file import pack_progress

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope.kit.loop import Playable
    from picoslope_sim.page.drawn.riding import Ride
    from picoslope_sim.page.page_types import Page
    from picoslope_sim.page.tracebacks import Origin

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
        self.shelf = Shelf(page.storage, page.spare)
        self._loader = ProgressLoader(self._store, self._save, self.shelf)

    def workshop(self) -> object:
        """Its code is loaded only now, so that the game starts sooner."""
        from picoslope_sim.page.drawn.workshop import Workshop

        return Workshop(self._page, self.shelf, self._ride)

    def follow(self, link: str) -> None:
        """`link` is JSON, of what links.py takes. A bad one leaves any game running."""
        places = json.loads(link)
        route = None
        try:
            if not self._modules:
                route = route_of(places, self._board)
            elif places:
                raise BadLink("This game starts from its own beginning, whatever a link names.")
        except BadLink as error:
            self._page.tell(str(error))
            if self._game:
                return
        self.start(route)

    def is_running(self) -> bool:
        return self._game is not None

    def start(self, route: "Route | None" = None) -> None:
        self._start(self._own_game if self._modules else lambda: Game(self._board, route))

    def stop(self) -> None:
        self.keep()
        self._game = None
        self._board.visiting.clear()
        self._board.tone(0)

    def _ride(self, ride: "Ride") -> None:
        def game() -> Game:
            name = self._name_for(ride.level, ride.name)
            self._board.visiting[path_of(name)] = ride.level
            return ride.game(self._board, name)

        self._start(game)

    def _start(self, game: "Callable[[], Playable]") -> None:
        self.stop()
        self._page.started()
        self._page.can_put_back(bool(kept_copies(self._save, self._store)))
        try:
            self._game = game()
        except BaseException as error:
            self._fail(error)

    def run(self, ticks: int) -> None:
        if self._game:
            self._board.due = ticks
            gains = self._store.gains
            try:
                run(self._game, self._board)
            except BaseException as error:
                self._fail(error)
            if self._store.gains != gains:
                self._page.gained()

    def keep(self) -> None:
        """Save what the player has won so far. The page may be about to close."""
        if isinstance(self._game, Game):
            self._game.keep()

    def pause(self, may_resume: bool) -> bool:
        """Open our game's pause menu, or close it. Returns False where there is none."""
        self.keep()
        pause = getattr(self._game.scene, "pause", None) if isinstance(self._game, Game) else None
        if pause and not pause.on:
            pause.begin()
        elif pause and may_resume:
            pause.on = False
        return pause is not None

    def open_level(self, file: str, data: str) -> None:
        """`data` is in hexadecimal."""
        if self._modules:
            self._page.tell(f"This game has its own levels, so it cannot play {file}.")
            return
        level = bytes.fromhex(data)
        try:
            parsed = Level(level)
            Attempt(parsed)
        except Exception as error:
            why = error if isinstance(error, ValueError) else "it is damaged"
            self._page.tell(f"Cannot play {file}: {why}.")
            return
        self.stop()
        if not self._board.names(OWN_LEVELS):
            os.mkdir(DATA + OWN_LEVELS)
        name = self._name_for(level, parsed.name or file.rsplit(".", 1)[0])
        with open(DATA + path_of(name), "wb") as opened:
            opened.write(level)
        self.start(ToLevel(name))

    def load_progress(self, file: str, text: str) -> None:
        self._take_in(lambda: self._loader.load(file, text))

    def replace(self) -> None:
        self._take_in(self._loader.replace)

    def replaced(self) -> str:
        """JSON, of the name of each save that can be put back, and its values in words."""
        return json.dumps(self._loader.replaced())

    def put_back(self, copy: str) -> None:
        self._take_in(lambda: self._loader.put_back(copy))

    def progress(self) -> str:
        """The text of a file of progress. It is empty if there is none yet."""
        self.keep()
        sketches = {} if self._modules else self.shelf.files()
        has_any = sketches or self._store.has(self._save)
        return pack_progress(self._store, sketches) if has_any else ""

    def _name_for(self, level: bytes, own_name: str) -> str:
        """One that no other level in the menu has. The file's name may be a browser's invention."""
        first = name = OWN_LEVELS + "/" + self._page.menu_name(own_name)
        taken = [f"{OWN_LEVELS}/{it}" for it in self._board.names(OWN_LEVELS)]
        number = 1
        while path_of(name) in taken:
            if Card(self._board.read(path_of(name))).fingerprint == Card(level).fingerprint:
                break
            number += 1
            name = f"{first}-{number}"
        return name

    def _take_in(self, change: "Callable[[], str]") -> None:
        self.keep()
        try:
            message = change()
        except CannotCopy as error:
            self._page.tell(str(error).rstrip(".") + ".")
            return
        if self._game or self._modules:  # and so the editor is not open
            self.start()  # a game may read its save only then
        (self._page.ask_to_replace if self._loader.pending else self._page.tell)(message)

    def _own_game(self) -> OwnGame:
        """Its modules come before any others of their names, and start afresh each time."""
        os.chdir(GAME)
        sys.modules["micropython"] = NeverLocked()  # type: ignore[assignment]
        for name in self._modules:
            sys.modules.pop(name, None)
        return OwnGame(self._board, __import__(self._modules[0], None, None, ["Game"]).Game)

    def _fail(self, error: BaseException) -> None:
        self._game = None
        self._board.tone(0)
        if isinstance(error, SystemExit):
            self._page.stopped("The game has ended.")
        else:
            self._page.stopped("The game has stopped. " + explain(error, self._origins))
