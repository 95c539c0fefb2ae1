"""The one kind of error that the command line reports without a traceback."""

import contextlib
from collections.abc import Iterator


class UserError(Exception):
    """A mistake that the user can mend. The message names the thing, the cause and the cure."""


@contextlib.contextmanager
def naming(thing: object) -> Iterator[None]:
    """Start the message of any UserError with the file that it is about."""
    try:
        yield
    except UserError as error:
        raise UserError(f"{thing}: {error}") from None
