"""`picoslope compile`: a level as the one file that a friend needs."""

from argparse import Namespace
from pathlib import Path

from picoslope_sim.writing import write_whole
from picoslope_tools.levels.folder import load_own_level, menu_name
from picoslope_tools.output_kinds import COMPILED
from picoslope_tools.outputs import claim


def write_compiled(options: Namespace) -> None:
    out = options.out or Path(f"{menu_name(Path(options.level))}.lvl")
    claim(options, out, COMPILED)
    write_whole(out, load_own_level(options.level, options.invert).data)
    print(f"Wrote {out}")
