"""Write a level as one file, which the page and `play` can open."""

from pathlib import Path

import click

from picoslope_sim.writing import write_whole
from picoslope_tools import outputs
from picoslope_tools.commands import options
from picoslope_tools.levels.folder import load_own_level, menu_name


@click.command(help=__doc__, epilog=options.LEVEL)
@click.argument("level", metavar="LEVEL")
@options.output("--out", "FILE.lvl", help="default: LEVEL.lvl")
@options.invert
@options.force
def command(level: str, out: Path | None, invert: bool, guard: outputs.Guard) -> None:
    out = out or Path(f"{menu_name(Path(level))}.lvl")
    guard.claim(out, outputs.COMPILED)
    write_whole(out, load_own_level(level, invert).data)
    print(f"Wrote {out}")
