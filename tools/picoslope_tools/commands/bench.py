"""Measure what a frame costs, on an emulated Pico or a real one."""

import click

from picoslope_tools.commands import options
from picoslope_tools.device.bench.running import bench


@click.command(help=__doc__)
@click.option("--port", metavar="PORT", help="a real Pico with the game on it: its port, or auto")
@options.board
@options.number("--ticks", help="replay only the start of each run")
@click.option("--level", metavar="NAME", help="of the campaign (default: the busiest)")
def command(port: str | None, board: str | None, ticks: int | None, level: str | None) -> bool:
    if port is not None and board is not None:
        raise click.UsageError("--board is not allowed with --port")
    return bench(port, board, ticks, level)
