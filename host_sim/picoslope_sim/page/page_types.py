"""What static/main.js gives to Python. Only the type checker reads this."""

from typing import Protocol


class Storage(Protocol):
    """The browser's own, as static/storage.js offers it. None of this raises."""

    def keys(self, prefix: str) -> str:
        """A JSON list of the keys that start so, without that start."""

    def get(self, key: str) -> str | None: ...

    def set(self, key: str, value: str) -> bool:
        """Returns whether it was stored."""

    def remove(self, key: str) -> bool:
        """Returns whether it is gone."""


class Page(Protocol):
    storage: Storage
    spare: Storage  # the tab's own, which lasts until it closes

    def buttons(self) -> int: ...

    def show(self, frame: str) -> None:
        """The frame is in hexadecimal, since only numbers and text pass cheaply."""

    def tone(self, hertz: int) -> None: ...

    def adjust(self, brightness: int, turned: bool) -> None: ...

    def loaded(self) -> None:
        """The time that loading took is not owed to the game."""

    def tell(self, message: str) -> None: ...

    def ask_to_replace(self, question: str) -> None:
        """If the player agrees, the page calls the session's `replace`."""

    def can_put_back(self, can: bool) -> None:
        """Whether a save that was replaced has been kept."""

    def gained(self) -> None:
        """The browser has stored some progress that the player has just made."""

    def menu_name(self, name: str) -> str:
        """In the letters that the handheld's font has."""

    def finished_ride(self, ticks: int) -> None:
        """The player has reached the goal of a sketch, from its start."""

    def left_ride(self) -> None:
        """The player wants the editor back."""

    def started(self) -> None:
        """A game is about to start, in place of any other."""

    def stopped(self, message: str) -> None:
        """The game has ended, and the page offers to start it again."""
