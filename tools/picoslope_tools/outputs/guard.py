"""The one rule for the files that commands write.

A command replaces only what picoslope wrote as that kind of output, unless it is given --force, and
it never replaces one of its own inputs. So it claims its outputs here before it does any work.
"""

import os
from collections.abc import Collection, Iterable
from functools import cached_property
from pathlib import Path

from picoslope_tools.errors import UserError
from picoslope_tools.games.modules import is_litter
from picoslope_tools.outputs.kinds import Kind

Identity = tuple[int, int] | Path


class Guard:
    """For one run of a command, given its --force and all that it reads."""

    def __init__(self, force: bool, inputs: Iterable[tuple[Path, str]]) -> None:
        self._force = force
        self._inputs = inputs

    def claim(self, path: Path | None, kind: Kind) -> None:
        """Raises UserError unless the command may write `path`, if there is one."""
        self.claim_all([(path, kind)] if path else [])

    def claim_all(self, outputs: Iterable[tuple[Path, Kind]]) -> None:
        claimed: dict[Identity, tuple[Path, Kind]] = {}
        for path, kind in outputs:
            _require_writable(path)
            if other := claimed.get(_identity(path)):
                raise UserError(f"{other[0]} and {path} would be written to one file: rename one")
            claimed[_identity(path)] = path, kind
        present = [(path, kind) for path, kind in claimed.values() if _real(path).exists()]
        for path, _ in present:
            if role := self.role_as_input(path):
                raise UserError(f"{path} is {role}, which is never replaced: give another name")
        for path, kind in present:
            if not (self._force or kind.may_replace(_real(path))):
                raise UserError(
                    f"{path} exists already, and {kind.objection}: "
                    "move it or give another name, or give --force to replace it"
                )

    def claim_folder(self, folder: Path, ours: Collection[str] = ()) -> None:
        """It must be new, or hold only litter and entries with the names in `ours`."""
        real = _real(folder)
        if real.exists() and not real.is_dir():
            raise UserError(f"{folder} exists already, and is a file: give a folder")
        for path in sorted(real.iterdir()) if real.exists() and not self._force else ():
            if not is_litter(path) and path.name not in ours:
                raise UserError(
                    f"{folder} exists already, and holds {path.name}: "
                    "give a new or empty folder, or --force to write into this one"
                )

    def role_as_input(self, path: Path) -> str | None:
        return self._roles.get(_identity(path))

    @cached_property
    def _roles(self) -> dict[Identity, str]:
        """Found only if a file is in the way, since that means reading every map."""
        return {_identity(path): role for path, role in self._inputs}


def _identity(path: Path) -> Identity:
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
