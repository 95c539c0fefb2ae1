"""Write the files that belong in the Pico's root."""

import contextlib
import re
from functools import partial
from pathlib import Path

import click

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_sim.writing import write_whole
from picoslope_tools.boards import load_board, profiles
from picoslope_tools.build.installation import LISTING, Extras, build, digest, parse_listing
from picoslope_tools.commands import options
from picoslope_tools.games.modules import files_in
from picoslope_tools.outputs import Guard, Kind, contents

# A Pico's levels and board file are its owner's, so `parse_listing` must not find them. A folder's
# listing has them on lines that start with this, and have single spaces.
_ASIDE = "# "
_LINES = re.compile(rf"({_ASIDE}[0-9a-f]{{64}} .+\n|[0-9a-f]{{64}}  .+\n)+".encode())


@click.command(help=__doc__)
@options.folder("--out", "folder", required=True)
@options.board
@options.extras
@options.force
def command(folder: Path, board: str | None, added: options.Added, guard: Guard) -> None:
    """It removes only an earlier build's files."""
    listing = contents(folder / LISTING) if (folder / LISTING).is_file() else b""
    if not listing:
        guard.claim_folder(folder, ("main.py", "picoslope"))
    files = build(board, Extras.read(*added))
    ordinary_boards = [load_board(name).encode() for name in profiles()]
    files[LISTING] += _lines_aside(files, ordinary_boards)
    earlier = parse_listing(re.sub(rf"(?m)^{_ASIDE}(\w+)".encode(), rb"\1 ", listing))

    def is_ours(path: Path, name: str) -> bool:
        data = contents(path)
        return (
            data == files.get(name)
            or digest(data) == earlier.get(name)
            or (name == BOARD_FILE and data in ordinary_boards)
            or (name == LISTING and bool(_LINES.fullmatch(data)))
        )

    objection = "is not as a build left it"
    guard.claim_all([(folder / it, Kind(objection, partial(is_ours, name=it))) for it in files])
    stale = [name for name in earlier.keys() - files.keys() if _is_inside(name, folder)]
    for name in stale:
        if is_ours(folder / name, name) and not guard.role_as_input(folder / name):
            _remove(name, folder)
    for name in sorted(files, key=lambda name: name == LISTING):  # it vouches for the rest
        write_whole(folder / name, files[name])
    print(f"Wrote {len(files)} files ({sum(map(len, files.values())) // 1024} KB) to {folder}")
    for path in files_in(folder / "picoslope"):
        if path.relative_to(folder).as_posix() not in files:
            print(f"{path} is no part of this build, and is left as it was.")


def _lines_aside(files: dict[str, bytes], ordinary_boards: list[bytes]) -> bytes:
    known = {LISTING, *parse_listing(files[LISTING])}
    return "".join(
        f"{_ASIDE}{digest(data)} {name}\n"
        for name, data in files.items()
        if name not in known and data not in ordinary_boards
    ).encode()


def _is_inside(name: str, folder: Path) -> bool:
    """Whether it is a file in the folder, and is not reached by a link."""
    path = folder.resolve() / name
    return name.startswith("picoslope/") and path.is_file() and path.resolve() == path


def _remove(name: str, folder: Path) -> None:
    """With any folder that this empties: mpremote would copy it, and it takes 8 KB on a Pico."""
    (folder / name).unlink()
    with contextlib.suppress(OSError):
        for parent in Path(name).parents[:-1]:
            (folder / parent).rmdir()
