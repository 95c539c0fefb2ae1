"""Random changes to a frame. It gives the same ones on CPython and on a Pico."""


class Scribble:
    def __init__(self):
        self.frame = bytearray(1024)
        self._seed = 1

    def _below(self, limit):
        self._seed = self._seed * 75 % 65537
        return self._seed % limit

    def change(self):
        """Nothing, specks, stretches, a comb with gaps near the spans' limit, or all."""
        frame = self.frame
        kind = self._below(16)
        if kind == 0:
            for at in range(1024):
                frame[at] ^= 1 + (at & 127)
        elif kind == 1:
            at, step = self._below(12), 8 + self._below(4)
            while at < 1024:
                frame[at] ^= 255
                at += step
        elif kind < 14:
            for _ in range(self._below(8)):
                start = self._below(1024)
                for at in range(start, min(1024, start + 1 + (kind & 1) * self._below(40))):
                    frame[at] = self._below(256)
        elif kind == 14:
            frame[0] ^= 1
            frame[127] ^= 2
            frame[1023] ^= 128
        return frame
