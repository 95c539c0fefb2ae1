"""The one file in which progress travels to and from the page. docs/saves.md describes it."""

import json

from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.saves.merging import CannotCopy

if TYPE_CHECKING:
    from picoslope.kit.board import Store

_KIND = "picoslope progress"
_VERSION = 1


def pack_progress(store: "Store", more: "dict[str, bytes] | None" = None) -> str:
    files = {name: data.hex() for name, data in (more or {}).items()}
    for name in sorted(store.names()):
        with store.open(name) as file:
            files[name] = file.read().hex()
    return json.dumps({_KIND: _VERSION, "files": files}) + "\n"


def unpack_progress(text: str, name: str) -> dict[str, bytes]:
    """The files of a store. `name` is what a message calls the text."""
    if _KIND not in text:
        raise CannotCopy(f"{name} is not a file of progress, as the page saves and `saves` exports")
    try:
        whole = json.loads(text)
    except (ValueError, RuntimeError) as error:
        raise CannotCopy(f"{name} is cut short, or is no longer plain JSON ({error})")
    try:
        if whole[_KIND] > _VERSION:
            raise CannotCopy(f"{name} is from a newer picoslope, which is needed to read it")
        return {_plain(file): bytes.fromhex(data) for file, data in whole["files"].items()}
    except (ValueError, TypeError, KeyError, AttributeError):
        raise CannotCopy(f"{name} has a value that is damaged, so nothing was copied")


def _plain(name: str) -> str:
    """A name must not lead out of the folder of saves."""
    if any(mark in name for mark in "/\\:\0"):
        raise ValueError(name)
    return name
