"""MicroPython's WebAssembly build: got from npm, checked, and kept in the user's cache."""

import contextlib
import hashlib
import io
import shutil
import subprocess
import tarfile
import tempfile
import zlib
from pathlib import Path
from typing import NamedTuple

from picoslope_sim.writing import write_whole
from picoslope_tools.errors import UserError

NAME = "@micropython/micropython-webassembly-pyscript"
VERSION = "1.27.0"
PACKAGE = f"{NAME}@{VERSION}"
# Of the two files that the page takes. The archive round them may have been packed again.
SHA256 = {
    "package/micropython.mjs": "c2be87e7ba24e3b47d133022b009a66bff07f4720aa23d816d216ef8cc47014c",
    "package/micropython.wasm": "06338c955b03c5700aa0069015d3e392d76836ef8e2ce25bedbe59b88ccd373c",
}
_LARGEST = 64 << 20  # bytes, which is many times the package's size
_PATIENCE = 180  # seconds
_BY_HAND = f"run `npm pack {PACKAGE}` on any computer, and give its file with --runtime FILE.tgz"


class Runtime(NamedTuple):
    script: bytes
    wasm: bytes


def cached_path() -> Path:
    return Path.home() / ".cache" / "picoslope" / f"micropython-webassembly-{VERSION}.tgz"


def find_runtime(given: Path | None = None) -> Runtime:
    """`given` is the package as a file. It too is cached, so that it need be given only once."""
    if given:
        with given.open("rb") as file:
            archive = file.read(_LARGEST)
    else:
        with contextlib.suppress(OSError):
            if runtime := _unpack(cached_path().read_bytes()):
                return runtime
        archive = _get_with_npm()
    runtime = _unpack(archive)
    if not runtime:
        what = given or "what npm fetched"
        raise UserError(f"{what} is not {PACKAGE}, or is damaged (its SHA-256 differs): {_BY_HAND}")
    with contextlib.suppress(OSError):  # then it is fetched again next time
        write_whole(cached_path(), archive)
    return runtime


def _unpack(archive: bytes) -> Runtime | None:
    """None unless it is the pinned package."""
    try:
        with tarfile.open(fileobj=io.BytesIO(archive)) as package:
            files = [(package.extractfile(name) or io.BytesIO()).read() for name in SHA256]
    except (tarfile.TarError, zlib.error, KeyError, EOFError, OSError):
        return None
    hashes = [hashlib.sha256(data).hexdigest() for data in files]
    return Runtime(*files) if hashes == list(SHA256.values()) else None


def _get_with_npm() -> bytes:
    npm = shutil.which("npm")
    if not npm:
        raise UserError(
            "the page needs MicroPython's package from npm, and npm is not installed: "
            f"install Node.js, which brings it. Or {_BY_HAND}"
        )
    print(f"Getting {PACKAGE} with npm, which is needed only once.", flush=True)
    with tempfile.TemporaryDirectory() as folder:
        command = [npm, "pack", "--ignore-scripts", "--loglevel=error", PACKAGE]
        try:
            done = subprocess.run(command, cwd=folder, capture_output=True, timeout=_PATIENCE)
            reason = done.stderr.decode(errors="replace").strip().partition("\n")[0]
        except subprocess.TimeoutExpired:
            reason = f"no answer in {_PATIENCE} s"
        for path in Path(folder).glob("*.tgz"):
            return path.read_bytes()
    raise UserError(
        f"npm could not get {PACKAGE} ({reason or 'it gave no reason'}): "
        f"check your connection. Or {_BY_HAND}"
    )
