"""Keeps MicroPython's heap in a state that suits a game. On the host there is nothing to do."""

import gc
import sys

_ON_MICROPYTHON = hasattr(gc, "threshold")


def collect_often() -> None:
    """Call this before loading. It lasts until `plug_holes`.

    Importing makes garbage, and what is kept gets scattered among it. Unless that is collected
    often, the heap ends in pieces of a few KB, and a level must fit in one.
    """
    if _ON_MICROPYTHON:
        gc.threshold(32 * 1024)  # type: ignore[attr-defined]


def forget_modules(kept: list[str]) -> None:
    """Code takes RAM. Once it is forgotten, a module lasts only as long as something uses it."""
    if _ON_MICROPYTHON:
        for name in list(sys.modules):
            package, _, module = name.rpartition(".")
            if name not in kept and package.startswith("picoslope."):
                del sys.modules[name]
                delattr(sys.modules[package], module)


def plug_holes() -> None:
    """Call this after loading. Without it a frame can take twice as long.

    A large function borrows room for its locals from the heap, at every call. The search for that
    room starts at the first free block, and crosses every hole that is too small. So fill the holes
    with garbage, which stays there because play never causes a collection.
    """
    if _ON_MICROPYTHON:
        gc.threshold(-1)  # type: ignore[attr-defined]
        gc.collect()
        words = 1024
        try:
            open_heap = id((0,) * words)  # an address, in the first stretch that holds 4 KB
        except MemoryError:
            return
        while id(object()) < open_heap:
            pass
