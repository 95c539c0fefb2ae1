"""The buttons, as a scene sees them."""


class Pad:
    def __init__(self) -> None:
        self.held = 0  # the buttons that are down, less any that are being ignored
        self.pressed = 0  # those that were up in the tick before
        self._down = 0
        self._ignored = 0

    def update(self, down: int) -> None:
        self.pressed = down & ~self._down
        self._down = down
        self._ignored &= down
        self.held = down & ~self._ignored

    def ignore(self, buttons: int) -> None:
        """Leave these out until they are let go: the A that ends a pause must not also jump."""
        self._ignored |= buttons
