"""MicroPython's clock, whose names the host's `time` lacks. `doctor` sends this file too."""

import sys
from time import sleep_ms, sleep_us, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]

__all__ = ["sleep_ms", "ticks_diff", "ticks_ms", "ticks_us"]

if "RP2350" in getattr(sys.implementation, "_machine", ""):

    def sleep_ms(milliseconds: int) -> None:
        """With the SDK of MicroPython 1.29, an RP2350 can fall asleep with no alarm set.

        A wait of up to 1,000 µs spins instead of sleeping, and so cannot hang.
        """
        for _ in range(milliseconds):
            sleep_us(1000)
