"""All that the game needs from the machine under it. For the type checker: it is not built."""

from typing import Protocol


class Board(Protocol):
    def wait(self) -> int:
        """Sleep until a tick is due. Returns how many are, or 0 to end the game.

        None is due while the player has no picture.
        """

    def buttons(self) -> int:
        """The buttons that are down, as the bits of engine/buttons.py. Called once a tick."""

    def stuck_buttons(self) -> int:
        """Those that have been down since power-on, which `buttons` leaves out."""

    def present(self, frame: bytearray) -> None:
        """Show a frame. The board may go on reading it until `wait` returns."""

    def tidy(self) -> None:
        """A scene has been made, and is about to be drawn: a moment to put memory in order."""

    def names(self, folder: str) -> list[str]:
        """The files in a folder of the game's data. None, if there is no such folder."""

    def read(self, name: str) -> bytes:
        """One of the game's data files. Raises OSError if there is none."""
