"""Text files, however they were saved."""

from pathlib import Path

import webencodings

from picoslope_tools.errors import UserError

_LARGEST = 1 << 20  # bytes


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte order mark says: PowerShell saves UTF-16."""
    return str(webencodings.decode(data, "utf-8", errors="replace")[0])


def read_small_text(path: Path) -> str:
    with path.open("rb") as file:
        data = file.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise UserError(
            f"{path} is over {_LARGEST >> 20} MB, which no {path.suffix} file needs: move it away"
        )
    return decode_text(data)
