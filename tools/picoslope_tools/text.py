"""Text files, however they were saved."""

import codecs


def decode_text(data: bytes) -> str:
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))  # as PowerShell saves it
    return data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
