"""MicroPython's clock, whose names the host's `time` lacks."""

from time import sleep_ms, ticks_diff, ticks_ms, ticks_us  # type: ignore[attr-defined]

__all__ = ["sleep_ms", "ticks_diff", "ticks_ms", "ticks_us"]
