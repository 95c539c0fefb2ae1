"""Keeps MicroPython's heap in a state that suits a game. On the host there is nothing to do."""

import gc
import sys

from picoslope.runtime import forget_module

_ON_MICROPYTHON = hasattr(gc, "threshold")


def forget_modules(kept: list[str]) -> None:
    """Let the collector have the code of every scene but the one in use: they do not all fit.

    Once a module has been forgotten, it lasts only as long as something uses it.
    """
    if _ON_MICROPYTHON:
        # MicroPython lets a dictionary shrink in a loop. A full heap has no room for a copy of it.
        for name, module in sys.modules.items():
            is_folder = hasattr(module, "__path__")  # small, and slow to find again
            if name.startswith("picoslope.") and not is_folder and name not in kept:
                forget_module(name)


def collect_often() -> None:
    """Until `plug_holes`. Call it before making hundreds of objects that will be kept.

    Or else they are scattered among their garbage, and what is free ends in useless pieces.
    """
    if _ON_MICROPYTHON:
        gc.threshold(16 * 1024)  # type: ignore[attr-defined]


def plug_holes() -> None:
    """Call this after loading. The CPU budget needs it: a frame could take twice as long.

    A large function borrows room for its locals from the heap, at every call. The search for that
    room starts at the first free block, and crosses every hole that is too small. So fill the holes
    with garbage, which stays there because play never causes a collection.
    """
    if _ON_MICROPYTHON:
        gc.threshold(-1)  # type: ignore[attr-defined]
        stretch = _find_stretch()
        gc.collect()  # to leave it free
        while id(object()) < stretch:
            pass


def _find_stretch() -> int:
    """The address of the first free 1 KB, which holds the deepest calls, or else of the most."""
    gc.collect()
    for words in range(256, 0, -32):
        try:
            return id((0,) * words)
        except MemoryError:
            pass
    return 0
