"""A scene is one screen of the game. It moves on by setting `game.scene`."""


class Scene:
    def update(self, buttons: int, pressed: int) -> None:
        """Advance one tick. `pressed` is the buttons that were up in the tick before."""
        raise NotImplementedError

    def draw(self, frame: bytearray) -> None:
        """Draw all of the frame. It must change nothing else, because frames can be skipped."""
        raise NotImplementedError
