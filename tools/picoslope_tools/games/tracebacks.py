"""Tells of an exception in a game by the game's own lines, and none of ours."""

import contextlib
import traceback
from collections.abc import Iterator

from picoslope_sim.micro.importer import is_games
from picoslope_tools.errors import UserError


def explain(error: BaseException, place: object) -> str:
    """Its first line says what and where. If there is more to tell, the calls follow."""
    frames = _frames(error)
    where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else place
    lines = [f"{where}: {_summary(error)}\n"]
    if len(frames) > 1:
        lines += ["The game's calls, with the most recent last:\n", *frames.format()]
    seen = [error]
    while (cause := _cause(seen[-1])) and cause not in seen:
        seen.append(cause)
        if frames := _frames(cause):
            lines += [f"That came of {_summary(cause)}\n", *frames.format()]
    return "".join(lines).rstrip()


@contextlib.contextmanager
def blaming(place: object) -> Iterator[None]:
    try:
        yield
    except UserError:
        raise
    except Exception as error:
        if isinstance(error, OSError) and error.filename and not _frames(error):
            raise  # a file of ours or the user's, which the command line reports
        raise UserError(explain(error, place)) from None


def _frames(error: BaseException) -> traceback.StackSummary:
    calls = traceback.walk_tb(error.__traceback__)
    return traceback.StackSummary.extract((frame, line) for frame, line in calls if is_games(frame))


def _summary(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}".removesuffix(": ")


def _cause(error: BaseException) -> BaseException | None:
    return error.__cause__ or (None if error.__suppress_context__ else error.__context__)
