"""What the links that make the game wait have in common: they send one span at a time."""

from picoslope.board.panel.link import Link
from picoslope.board.wiring import Wiring
from picoslope.runtime import micropython, ptr8


class BlockingLink(Link):
    def __init__(self, wiring: Wiring, longest: int) -> None:
        super().__init__(wiring)
        self._packet = bytearray(longest)
        # Its start, at every length. Slicing allocates, so it is done before play.
        view = memoryview(self._packet)
        self._packets = [view[:length] for length in range(longest + 1)]

    def send(
        self, pixels: bytearray, spans: bytearray, count: int, commands: "bytes | bytearray"
    ) -> int:
        sent = 0
        for at in range(0, count * 3, 3):  # a step that is not a literal would allocate
            sent += self._send_span(pixels, spans[at], spans[at + 1], spans[at + 2])
        return sent + self.command(commands) if commands else sent

    def _send_span(self, pixels: bytearray, page: int, column: int, length: int) -> int:
        raise NotImplementedError


@micropython.viper
def copy_bytes(to: ptr8, at: int, source: ptr8, start: int, length: int) -> int:
    """What a slice assignment does, without allocating the slice."""
    for index in range(length):
        to[at + index] = source[start + index]
    return 0
