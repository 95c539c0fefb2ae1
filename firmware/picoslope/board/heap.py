"""Keeps MicroPython's heap in a state that suits a game. On the host there is nothing to do."""

import gc
import sys

from picoslope.runtime import const

_AMPLE = const(60 * 1024)  # free bytes: enough to play a built-in level, however it is packed
_LARGE_TABLE = const(100)  # names. Only the engine has more, and its table does not grow
_ON_MICROPYTHON = hasattr(gc, "threshold")


def collect_after(kilobytes: int) -> None:
    """Collect whenever this much has been allocated. Call it before loading code.

    The heap budget needs this. Importing makes garbage, and what is kept gets scattered among it.
    Unless that is collected often, the heap ends in pieces of a few KB, and a level must fit in
    one. It lasts until `plug_holes`.
    """
    if _ON_MICROPYTHON:
        gc.threshold(kilobytes * 1024)  # type: ignore[attr-defined]


def make_room() -> None:
    """Free all that is no longer used. Collecting is slow, so pack tightly only if need be."""
    if _ON_MICROPYTHON:
        gc.collect()
        collect_after(8 if gc.mem_free() > _AMPLE else 3)  # type: ignore[attr-defined]


def forget_modules(kept: list[str]) -> None:
    """Let the collector have the code of every scene but the one in use.

    The heap budget needs this: the code of all the scenes does not fit beside a level on a Pico W.
    Once a module has been forgotten, it lasts only as long as something uses it.
    """
    if _ON_MICROPYTHON:
        for name in [name for name in sys.modules if name not in kept]:  # little room may be left
            package, _, short_name = name.rpartition(".")
            is_folder = hasattr(sys.modules[name], "__path__")  # small, and slow to find again
            if package.startswith("picoslope.") and not is_folder:
                del sys.modules[name]
                delattr(sys.modules[package], short_name)


def lower_tables() -> None:
    """Make the tables of modules and of packages again, each in the first hole that holds it.

    One that grew while much code was loaded would be left in the middle of the heap.
    """
    if _ON_MICROPYTHON:
        packages = [it.__dict__ for it in sys.modules.values() if hasattr(it, "__path__")]
        for table in packages + [sys.modules]:
            if len(table) < _LARGE_TABLE:
                entries = table.copy()
                table.clear()
                table.update(entries)


def plug_holes() -> None:
    """Call this after loading. The CPU budget needs it: a frame could take twice as long.

    A large function borrows room for its locals from the heap, at every call. The search for that
    room starts at the first free block, and crosses every hole that is too small. So fill the holes
    with garbage, which stays there because play never causes a collection.
    """
    if _ON_MICROPYTHON:
        gc.threshold(-1)  # type: ignore[attr-defined]
        gc.collect()
        words = 256
        try:
            open_heap = id((0,) * words)  # an address, of the first stretch that holds 1 KB
        except MemoryError:
            return
        gc.collect()  # to leave that stretch free
        while id(object()) < open_heap:
            pass
