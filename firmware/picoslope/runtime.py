"""Lets one function run as viper machine code on MicroPython and as plain Python on CPython.

MicroPython's compiler recognises `@micropython.viper`, `const` and the `ptr`s by name, and never
looks them up. So the stand-ins here, which do nothing, serve both runtimes. (Importing the real
`micropython` module would not: Adafruit's Blinka installs one on CPython whose `viper` raises.)

Viper checks no bounds and wraps at 32 bits. Whatever it reads from outside the function is an
object until `int` or `ptr8` says what it is. Ours keeps clear of what some boards' own
compilers get wrong: it writes `0 - x` for `-x`, and reads 16-bit values a byte at a time. In the
engine, the index of a `ptr32` is always a sum or a product, since they spoil a bare variable.
"""

import sys
from array import array

# Re-exported, because a board finds a module's own names several times faster than built-in ones.
from builtins import abs as abs
from builtins import len as len
from builtins import max as max
from builtins import min as min

TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, TypeAlias, TypeVar

    Function = TypeVar("Function", bound=Callable[..., Any])
    ptr8: TypeAlias = Any
    ptr32: TypeAlias = Any
else:

    def ptr8(data: bytearray) -> bytearray:
        return data

    def ptr32(data: object) -> object:
        return data if isinstance(data, array) else memoryview(data).cast("I")


def const(value: int) -> int:
    return value


class micropython:
    @staticmethod
    def viper(function: "Function") -> "Function":
        return function

    native = viper


sparing = False  # true while a game that was built for the handheld runs
has_loaded = False  # true once much has been allocated, until the kit has put the heap in order


def forget_module(name: str) -> None:
    """On a Pico, it then lasts only as long as something uses it."""
    if name in sys.modules:
        package, _, short_name = name.rpartition(".")
        del sys.modules[name]
        delattr(sys.modules[package], short_name)


def offer_public_names(package: "dict[str, Any]") -> None:
    """Give a package the names in its public.py. Each is loaded only when it is asked for.

    Before 1.26, MicroPython's `import *` does not ask, so there they are all loaded now. In a game
    that needs the heap, it gives only those that the game uses, which its main.py has asked for.
    """

    def load(name: str) -> "Any":  # noqa: ANN401
        value = getattr(__import__(package["__name__"] + ".public", None, None, "_"), name)
        if sparing and name == "__all__":
            return [it for it in value if it in package]
        package[name] = value
        return value

    package["__getattr__"] = load
    if not sparing:
        for name in load("__all__"):
            if sys.implementation.version < (1, 26):
                load(name)
