"""Writing a file that must never be found half written."""

import os
from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """Makes its folder too. Several programs can do this to one file at once."""
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    draft.write_bytes(data)
    draft.replace(path)
