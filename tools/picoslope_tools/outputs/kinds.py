"""The kinds of file that commands write, and how each is known by what is in it."""

import contextlib
import hashlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from picoslope.engine.terrain.sections import MAGIC
from picoslope_sim import seals
from picoslope_tools.errors import UserError
from picoslope_tools.script import parse_script
from picoslope_tools.text import decode_text, read_small_text

_LARGEST = 34 << 20  # bytes. A UF2 file for all of a 16 MB flash is 32 MB
# Version 0.1.0 sealed nothing. This is its page, without what depends on the game in it.
_OLD_PAGE = "9e03d70da18431a43db2012be84188e10c01ad3df8e7fa7140f7e08ff6aed0ce"
# And this is how its GIFs start. They give their four colours again for the first picture, which an
# editor would not.
_OLD_GIF = re.compile(
    rb"GIF89a\0\x02\0\x01\x81\0\0(\x08\n\x12\xd6\xec\xff\0{6})!\xff\x0bNETSCAPE2\.0\x03\x01\0{3}"
    rb"!\xf9\x04\0..\0\0,\0{5}\x02\0\x01\x81\1",
    re.DOTALL,
)


class Kind(NamedTuple):
    objection: str  # to a file that is not of this kind
    is_ours: Callable[[Path], bool]

    def may_replace(self, path: Path) -> bool:
        return not path.stat().st_size or self.is_ours(path)


def _sealed(name: str, is_older: Callable[[bytes], bool] | None = None) -> Kind:
    def is_ours(path: Path) -> bool:
        return seals.is_sealed(path, name) or bool(is_older and is_older(contents(path)))

    return Kind(f"is not a {name} as picoslope wrote it", is_ours)


def contents(path: Path) -> bytes:
    """Nothing, if it is too large to be ours."""
    return path.read_bytes() if path.stat().st_size <= _LARGEST else b""


def _is_old_recording(data: bytes) -> bool:
    return bool(_OLD_GIF.match(data)) and data.endswith(b"\0;") and b"picoslope" not in data


def _is_old_page(data: bytes) -> bool:
    if title := re.search(rb"<title>([a-z0-9-]+)</title>", data):
        data = data.replace(b">%s</" % title[1], b"></")
        data = re.sub(rb'(?<=id="files">)[\w+/=]*|(?<=<body class=")(own|built-in)', b"", data)
    return hashlib.sha256(data).hexdigest() == _OLD_PAGE


def _is_script(path: Path) -> bool:
    with contextlib.suppress(UserError):
        parse_script(read_small_text(path))
        return True
    return False


RECORDING = _sealed(seals.RECORDING, _is_old_recording)
PAGE = _sealed(seals.PAGE, _is_old_page)
PREVIEW, PLOT, BOARD, MEDALS = map(_sealed, (seals.PREVIEW, seals.PLOT, seals.BOARD, seals.MEDALS))
COMPILED = Kind("is not a compiled level", lambda path: contents(path).startswith(MAGIC))
PROOF = Kind("is not a proof run", _is_script)  # which only `solve --replace` replaces
# An export adds to one of these, and refuses it if it is damaged.
PROGRESS = Kind(
    "is not a file of progress", lambda path: '"picoslope progress"' in decode_text(contents(path))
)
NEW = Kind("may be your own work", lambda path: False)
