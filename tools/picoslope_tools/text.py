"""Text files, however they were saved."""

from pathlib import Path

import webencodings

from picoslope_tools.errors import UserError

_LARGEST = 1 << 20  # bytes


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte order mark says: PowerShell saves UTF-16."""
    return str(webencodings.decode(data, "utf-8", errors="replace")[0])


def read_small_text(path: Path, largest: int = _LARGEST, refusal: str = "") -> str:
    """`refusal` goes on from the words that say that the file is too large."""
    with path.open("rb") as file:
        data = file.read(largest + 1)
    if len(data) > largest:
        refusal = refusal or f"which no {path.suffix} file needs: move it away"
        raise UserError(f"{path} is over {largest >> 20} MB, {refusal}")
    return decode_text(data)
