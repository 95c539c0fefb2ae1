"""The one rule for the files that commands write.

A command replaces only what picoslope wrote as that kind of output, unless it is given --force, and
it never replaces one of its own inputs. So it claims its outputs here before it does any work.
"""

import os
from argparse import Namespace
from collections.abc import Collection, Iterable
from pathlib import Path

from picoslope_tools.errors import UserError
from picoslope_tools.games.modules import is_litter
from picoslope_tools.output_kinds import Kind

Identity = tuple[int, int] | Path


def claim(options: Namespace, path: Path | None, kind: Kind) -> None:
    """Raises UserError unless the command may write `path`, if there is one."""
    claim_all(options, [(path, kind)] if path else [])


def claim_all(options: Namespace, outputs: Iterable[tuple[Path, Kind]]) -> None:
    claimed: dict[Identity, tuple[Path, Kind]] = {}
    for path, kind in outputs:
        _require_writable(path)
        if other := claimed.get(identity(path)):
            raise UserError(f"{other[0]} and {path} would be written to one file: rename one")
        claimed[identity(path)] = path, kind
    present = {key: output for key, output in claimed.items() if _real(output[0]).exists()}
    inputs = input_roles(options) if present else {}
    for key, (path, _) in present.items():
        if key in inputs:
            raise UserError(f"{path} is {inputs[key]}, which is never replaced: give another name")
    for path, kind in present.values():
        if not (options.force or kind.may_replace(_real(path))):
            raise UserError(
                f"{path} exists already, and {kind.objection}: "
                "move it or give another name, or give --force to replace it"
            )


def claim_folder(options: Namespace, folder: Path, ours: Collection[str] = ()) -> None:
    """It must be new, or hold only litter and entries with the names in `ours`."""
    real = _real(folder)
    if real.exists() and not real.is_dir():
        raise UserError(f"{folder} exists already, and is a file: give a folder")
    for path in sorted(real.iterdir()) if real.exists() and not options.force else ():
        if not is_litter(path) and path.name not in ours:
            raise UserError(
                f"{folder} exists already, and holds {path.name}: "
                "give a new or empty folder, or --force to write into this one"
            )


def input_roles(options: Namespace) -> dict[Identity, str]:
    from picoslope_tools.inputs import inputs_of  # which is slow to load

    return {identity(path): role for path, role in inputs_of(options)}


def identity(path: Path) -> Identity:
    """The same for every link to a file, and every spelling of its path."""
    real = _real(path)
    return (real.stat().st_dev, real.stat().st_ino) if real.exists() else real


def _real(path: Path) -> Path:
    """Where writing would go, even by way of a folder that is not there yet, as in new/../a.png."""
    return Path(os.path.realpath(path))


def _require_writable(path: Path) -> None:
    real = _real(path)
    if os.path.lexists(real) and not real.is_file():
        what = "a folder" if real.is_dir() else "not an ordinary file"
        raise UserError(f"{path} is {what}: give another name")
    folder = next(parent for parent in real.parents if parent.exists())
    if not folder.is_dir():
        raise UserError(f"cannot use {path}: {folder.name} is a file, so give another folder")
    if not all(os.access(it, os.W_OK) for it in (folder, real) if it.exists()):
        raise UserError(f"cannot use {path}: it or its folder is read-only, so give another place")
