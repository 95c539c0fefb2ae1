"""Text files, however they were saved."""

import webencodings


def decode_text(data: bytes) -> str:
    """UTF-8, or what a byte order mark says: PowerShell saves UTF-16."""
    return str(webencodings.decode(data, "utf-8", errors="replace")[0])
