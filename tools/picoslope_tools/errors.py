"""The one kind of error that the command line reports without a traceback."""

import contextlib
import sys
from collections.abc import Callable, Iterator, Sequence


class UserError(Exception):
    """A mistake that the user can mend. The message names the thing, the cause and the cure."""

    def __reduce__(self) -> tuple[type["UserError"], tuple[str]]:
        """It comes back from another process as its message, whatever a subclass is made from."""
        return UserError, (str(self),)


def warn(message: object) -> None:
    """On standard error, so that it stays out of whatever the command prints."""
    print(f"picoslope: {message}", file=sys.stderr, flush=True)


@contextlib.contextmanager
def naming(thing: object) -> Iterator[None]:
    """Start the message of any UserError with the file that it is about."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{thing}: {error}") from None


def do_each(jobs: Sequence[Callable[[], None]], trouble: str) -> None:
    """Report each job that fails and go on, then raise with their count and the `trouble`."""
    failed = 0
    for job in jobs:
        try:
            job()
        except UserError as error:
            if len(jobs) == 1:
                raise
            failed += 1
            warn(error)
    if failed:
        raise UserError(f"{failed} of {len(jobs)} {trouble}")
