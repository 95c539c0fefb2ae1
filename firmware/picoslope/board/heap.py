"""Keeps MicroPython's heap in a state that suits a game. On the host there is nothing to do."""

import gc
import sys

_ON_MICROPYTHON = hasattr(gc, "threshold")


def forget_modules(kept: list[str]) -> None:
    """Let the collector have the code of every scene but the one in use: they do not all fit.

    Once a module has been forgotten, it lasts only as long as something uses it.
    """
    if _ON_MICROPYTHON:
        for name in [name for name in sys.modules if name not in kept]:
            package, _, short_name = name.rpartition(".")
            is_folder = hasattr(sys.modules[name], "__path__")  # small, and slow to find again
            if name.startswith("picoslope.") and not is_folder:
                del sys.modules[name]
                delattr(sys.modules[package], short_name)


def plug_holes() -> None:
    """Call this after loading. The CPU budget needs it: a frame could take twice as long.

    A large function borrows room for its locals from the heap, at every call. The search for that
    room starts at the first free block, and crosses every hole that is too small. So fill the holes
    with garbage, which stays there because play never causes a collection.
    """
    if _ON_MICROPYTHON:
        gc.collect()
        words = 256
        try:
            open_heap = id((0,) * words)  # an address, of the first stretch that holds 1 KB
        except MemoryError:
            return
        gc.collect()  # to leave that stretch free
        while id(object()) < open_heap:
            pass
