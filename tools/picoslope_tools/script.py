"""Button scripts, such as "R*120 RA*1 D*60 .*30"."""

import os
import re
import textwrap
from pathlib import Path

from picoslope.engine.buttons import LETTERS
from picoslope_sim.sketch.text import write_run
from picoslope_tools.errors import UserError
from picoslope_tools.text import read_small_text

MAX_TICKS = 10_000_000  # nearly two days


class ScriptFile(bytes):
    """The buttons of each tick, and the file that they came from."""

    path: Path


def proof_path(level: Path, gems: bool = False) -> Path:
    """Beside a level are the script that finishes it, and the one that also takes every gem."""
    return level.with_suffix(".gems.keys" if gems else ".keys")


def read_proof(level: Path, gems: bool = False) -> bytes | None:
    path = proof_path(level, gems)
    if not path.is_file():
        return None
    return parse_script(read_small_text(path), str(path))


def read_keys(given: str) -> bytes:
    """What --keys is given: a script, or else the name of a file with one, which has # comments."""
    try:
        return parse_script(given)
    except UserError:
        if not os.path.isfile(given):
            if re.search(r"[/\\]|\w\.[a-z]{2,}$", given) and "*" not in given:
                raise UserError(
                    f"--keys: there is no file called {given}: "
                    'give a file that has a script, or a script such as "R*120 RA*1 .*30"'
                ) from None
            raise
    script = ScriptFile(parse_script(re.sub("#.*", "", read_small_text(Path(given))), given))
    script.path = Path(given)
    return script


def write_script(ticks: bytes) -> str:
    """What `parse_script` reads."""
    return textwrap.fill(write_run(ticks), 100) + "\n"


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
