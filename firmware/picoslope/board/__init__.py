"""The handheld: the only code that imports `machine` or `rp2`. Start at `pico.py`."""

import gc


def collect_often(often: bool) -> None:
    """On while the game loads, and off while it runs.

    Importing makes garbage, and what is kept gets scattered among it. Unless that is collected
    often, the heap ends in pieces of a few KB, and a level must fit in one. In play there is no
    garbage, but a large function borrows its locals from the heap, which would count.
    """
    if hasattr(gc, "threshold"):  # only on MicroPython
        gc.threshold(32 * 1024 if often else -1)


collect_often(True)
