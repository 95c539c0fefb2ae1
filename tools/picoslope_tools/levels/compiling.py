"""`picoslope compile`: a level as the one file that a friend needs."""

from pathlib import Path

from picoslope_tools.errors import UserError
from picoslope_tools.levels.folder import load_own_level, menu_name


def write_compiled(level: str, out: Path | None, invert: bool) -> None:
    loaded = load_own_level(level, invert)
    out = out or Path(f"{menu_name(loaded.path)}.lvl")
    if out.exists() and out.samefile(loaded.path):
        raise UserError(f"{out} is compiled already: drop it on the page, or give it to `play`")
    out.parent.mkdir(parents=True, exist_ok=True)
    out.write_bytes(loaded.data)
    print(f"Wrote {out}")
