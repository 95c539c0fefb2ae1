"""The files that come with the game."""

from picoslope.gfx.sprites import load_sprites
from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.kit.board import DataFiles

OWN_LEVELS = "own"  # a folder among them


class Assets:
    def __init__(self, files: "DataFiles") -> None:
        self.names = files.names
        self.read = files.read

    def tune(self, name: str) -> bytes:
        """One of those in firmware/tunes."""
        return self.read("tunes/" + name)

    def sprites(self, sheet: str) -> dict[str, bytes]:
        """The sprites of one of the sheets in firmware/art, by name."""
        return load_sprites(self.read("art/" + sheet))
