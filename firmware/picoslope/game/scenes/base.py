"""A scene is one screen of the game."""

from picoslope.game.routes import Route


class Scene:
    def load(self) -> "Scene | Route":
        """Do any loading that needs a great deal of room. Returns the scene to show, or a route."""
        return self

    def update(self, buttons: int, pressed: int) -> "Route | None":
        """Advance one tick. Returns where to go next, or None to stay.

        `pressed` is the buttons that were up in the tick before.
        """
        raise NotImplementedError

    def draw(self, frame: bytearray) -> None:
        """Draw all of the frame. It must change nothing else, because frames can be skipped."""
        raise NotImplementedError

    def keep(self) -> "Route | None":
        """The game may be about to end. Save what the player has won, or say which scene will."""
        return None


def wipe_stack(depth: int = 12) -> None:
    """Overwrite what earlier calls have left on the stack, by making calls that hold nothing.

    MicroPython's collector takes any word on the stack for a reference, so a stale one could keep
    the last level in memory, and a Pico W has no room for both that and the next scene. A pass
    misses a few words, which is why the game makes two.
    """
    if depth:
        wipe_stack(depth - 1)
