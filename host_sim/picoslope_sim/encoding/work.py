"""Long work is a generator, which stops now and then.

Only while it has stopped can the page paint, and can MicroPython there collect its garbage.
"""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from collections.abc import Generator
    from typing import TypeVar

    Result = TypeVar("Result")
    Work = Generator[None, None, Result]


def finish(work: "Work[Result]") -> "Result":
    """Do it all now."""
    try:
        while True:
            next(work)
    except StopIteration as done:
        return done.value  # type: ignore[no-any-return]
