"""Write the game as one page, to play in a browser."""

from pathlib import Path

import click

from picoslope_sim import seals
from picoslope_tools import outputs
from picoslope_tools.build.installation import Extras
from picoslope_tools.build.page.document import build_page
from picoslope_tools.build.page.runtime import find_runtime
from picoslope_tools.commands import options
from picoslope_tools.errors import warn

SIZE_BUDGET = 2_000_000  # bytes


@click.command(help=__doc__)
@options.output("--out", "FILE.html", ".htm", required=True)
@click.option("--runtime", metavar="FILE.tgz", type=Path, help="MicroPython's package, without npm")
@options.extras
@options.force
def command(out: Path, runtime: Path | None, added: options.Added, guard: outputs.Guard) -> None:
    guard.claim(out, outputs.PAGE)
    extras = Extras.read(*added)
    page = build_page(find_runtime(runtime), extras).encode()
    seals.write_sealed(out, page, seals.PAGE)
    print(f"Wrote {out} ({len(page) // 1024} KB). Open it in a browser, or send it to a friend.")
    print("An iPhone cannot play a file that is sent to it: put the page on a web site for that.")
    if len(page) >= SIZE_BUDGET:
        warn("your levels and data take it over 2 MB, but it works")
