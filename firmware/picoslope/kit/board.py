"""All that the game needs from the machine under it. Only the type checker reads this."""

from collections.abc import Iterable
from typing import BinaryIO, Protocol


class Store(Protocol):
    """The files that the game writes. Anything here can raise OSError."""

    def __enter__(self) -> None:
        """Within a `with`, no other program writes to them."""

    def __exit__(self, *exception: object) -> None: ...

    def is_locked(self) -> bool:
        """Whether it only seems to change, as in a browser that keeps the page from its storage."""

    def names(self) -> Iterable[str]: ...

    def has(self, name: str) -> bool: ...

    def open(self, name: str) -> BinaryIO:
        """To read."""

    def write(self, name: str, pieces: Iterable[bytes]) -> None:
        """Whenever the power goes, the file is whole: as it was, or as it should be."""

    def rename(self, name: str, to: str) -> None: ...

    def remove(self, name: str) -> None: ...


class DataFiles(Protocol):
    """The files that come with the game."""

    def names(self, folder: str) -> list[str]:
        """The files in a folder. The list is empty if there is no such folder."""

    def read(self, name: str, most: int = 0) -> bytes:
        """A file, or its first `most` bytes. Raises OSError if there is none."""


class Board(DataFiles, Protocol):
    can_quit: bool  # whether the game was started from a menu, to which SystemExit goes back

    def open_level(self, name: str) -> BinaryIO:
        """A file that is at the start of a level, for `Level` to keep. It may go on after it."""

    def wait(self) -> int:
        """Sleep until a tick is due. Returns how many are, or 0 to end the game.

        No tick is due while the player cannot see the screen.
        """

    def buttons(self) -> int:
        """The buttons that are down, as the bits of engine/buttons.py. Called once a tick."""

    def stuck_buttons(self) -> int:
        """Those that have been down since power-on, which `buttons` leaves out."""

    def present(self, frame: bytearray) -> None:
        """Show a frame. The board may go on reading it until `wait` returns."""

    def tone(self, hertz: int) -> None:
        """Sound a tone until the next call. 0 is silence. It must not wait."""

    def adjust(self, brightness: int, turned: bool) -> None:
        """Set the screen's brightness, from 0 to 3, and whether it is turned by 180°."""

    def before_loading(self) -> None:
        """One of our scenes is about to be loaded, and the code of the others can make room."""

    def after_loading(self) -> None:
        """A scene has been made, and is about to be drawn: a moment to put memory in order."""

    def saves(self) -> Store: ...
