"""Writing a file that must never be found half written."""

import contextlib
import os
import uuid
from pathlib import Path


class Draft:
    """`file` takes the place of `path` at `finish`. If `path` is a link, the link stays.

    Makes its folder too. Several programs can do this to one file at once.
    """

    def __init__(self, path: Path) -> None:
        self._path = Path(os.path.realpath(path))
        self._path.parent.mkdir(parents=True, exist_ok=True)
        self._draft = self._path.with_name(f".picoslope-{uuid.uuid4().hex}.part")
        self.file = self._draft.open("x+b")

    def finish(self) -> None:
        self.file.close()
        self._draft.replace(self._path)

    def close(self) -> None:
        """Discard it, unless it has been finished."""
        self.file.close()
        self._draft.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    with contextlib.closing(Draft(path)) as draft:
        draft.file.write(data)
        draft.finish()
