"""List the tuning values."""

import re

import click

from picoslope.engine.tuning_table import TABLE
from picoslope_tools import sources

_UNITS = {"speed": "1/256 px per tick", "accel": "1/256 px per tick²", "share": "share of 256"}


@click.command(help=__doc__)
def command() -> None:
    print(tuning_table())


def tuning_table() -> str:
    """The tuning values as a Markdown table, as docs/physics.md shows them."""
    lines = ["| Name | Default | Range | Unit | Meaning |", "|---|---|---|---|---|"]
    source = (sources.PACKAGE / "engine" / "tuning_table.py").read_text("utf-8")
    notes = re.findall(r"\),  # ([a-z ]+): (.*)", source)
    for name, (unit, meaning) in zip(TABLE, notes, strict=True):
        default, lowest, highest = TABLE[name]
        unit = _UNITS.get(unit, unit)
        lines.append(f"| `{name}` | {default} | {lowest} to {highest} | {unit} | {meaning} |")
    return "\n".join(lines)
