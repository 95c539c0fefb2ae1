"""`picoslope compile`: a level as the one file that a friend needs."""

from pathlib import Path

from picoslope_tools.errors import UserError
from picoslope_tools.levels.compiler import PICO_BYTES
from picoslope_tools.levels.folder import menu_name
from picoslope_tools.levels.limits import goal_notes, require_playable
from picoslope_tools.levels.loading import load_level


def write_compiled(level: str, out: Path | None, invert: bool) -> None:
    loaded = load_level(level, invert, PICO_BYTES)
    require_playable(loaded)
    loaded.notes += goal_notes(loaded)
    loaded.print_notes()
    out = out or Path(f"{menu_name(loaded.path)}.lvl")
    if out.exists() and out.samefile(loaded.path):
        raise UserError(f"{out} is compiled already: drop it on the page, or give it to `play`")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(loaded.data)
    print(f"Wrote {out}")
