"""The game's Board, in a browser."""

import io
import os

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import Store
    from picoslope_sim.page.page_types import Page

DATA = "/data/"  # in the file system that MicroPython keeps in memory


class PageFiles:
    """The game's DataFiles. `visiting` is a sketch's level, by its path, while it is ridden."""

    def __init__(self) -> None:
        self.visiting: dict[str, bytes] = {}

    def names(self, folder: str) -> list[str]:
        names = [it.split("/")[1] for it in self.visiting if it.startswith(folder + "/")]
        try:
            return list(set(os.listdir(DATA + folder) + names))
        except OSError:
            return names

    def read(self, name: str, most: int = 0) -> bytes:
        if name in self.visiting:
            return self.visiting[name][: most or None]
        with open(DATA + name, "rb") as file:
            return file.read(most or os.stat(DATA + name)[6])

    def open_level(self, name: str) -> io.BytesIO:
        return io.BytesIO(self.read(name))


class PageBoard(PageFiles):
    """A browser's code must not sleep. So `run` is called for each picture, with `due` set."""

    can_quit = False

    def __init__(self, page: "Page", saves: "Store") -> None:
        super().__init__()
        self.due = 0  # ticks
        self._saves = saves
        # Each look at a JavaScript object makes a proxy, so these are looked up once.
        self.buttons, self.tone, self.adjust = page.buttons, page.tone, page.adjust
        self.after_loading, self._show = page.loaded, page.show

    def wait(self) -> int:
        ticks, self.due = self.due, 0
        return ticks

    def stuck_buttons(self) -> int:
        return 0

    def present(self, frame: bytearray) -> None:
        self._show(frame.hex())

    def before_loading(self) -> None:
        pass

    def saves(self) -> "Store":
        return self._saves
