"""Button scripts, such as "R*120 RA*1 D*60 .*30"."""

import re
from pathlib import Path

from picoslope.engine.buttons import LETTERS
from picoslope_tools.errors import UserError
from picoslope_tools.text import decode_text

MAX_TICKS = 10_000_000  # nearly two days


def read_proof(level: Path) -> bytes | None:
    """A level's proof run: the script beside it, whose name ends in .keys."""
    path = level.with_suffix(".keys")
    if not path.is_file():
        return None
    return parse_script(decode_text(path.read_bytes()), str(path))


def parse_script(script: str, source: str = "--keys") -> bytes:
    """The buttons of each tick."""
    ticks = bytearray()
    for item in script.replace(",", " ").split():
        match = re.fullmatch(rf"([{LETTERS}]+|\.)(?:\*([0-9]{{1,12}}))?", item.upper())
        if not match:
            raise UserError(
                f"{source}: cannot read {item[:30]!r}: write BUTTONS*TICKS, with buttons from "
                f'{LETTERS} or . for none, as in "R*120 RA*1 .*30"'
            )
        count = int(match[2] or 1)
        if len(ticks) + count > MAX_TICKS:
            raise UserError(f"{source}: a script can be at most {MAX_TICKS:,} ticks long")
        buttons = sum(1 << bit for bit, letter in enumerate(LETTERS) if letter in match[1])
        ticks += bytes([buttons]) * count
    return bytes(ticks)
