"""The MicroPython images that the emulated Pico can boot."""

import hashlib
import http.client
import os
import urllib.request
from pathlib import Path
from typing import NamedTuple

from picoslope_sim.writing import write_whole


class Known(NamedTuple):
    name: str
    sha256: str


KNOWN = {
    "1.28.0": Known(
        "RPI_PICO-20260406-v1.28.0.uf2",
        "00aedb8431ebea83b470ef909509f16432c5b1b43e8f6eaf015f6f9560bc8152",
    ),
    "1.28.0-w": Known(  # a Pico W's own, whose radio takes 40 KB of the heap and 560 KB of flash
        "RPI_PICO_W-20260406-v1.28.0.uf2",
        "a0210c9c8a085391cb66f530c298a5a4fb804a9d072289254c24df5fdf210f7a",
    ),
    "1.25.0": Known(
        "RPI_PICO-20250415-v1.25.0.uf2",
        "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864",
    ),
    "1.24.1": Known(
        "RPI_PICO-20241129-v1.24.1.uf2",
        "a41b7dbadfe4f399a10bd344002b365427ad033de993cf372c29c884b33a4cdf",
    ),
}
USUAL = "1.28.0"
SITE = "https://micropython.org/resources/firmware/"
_LARGEST = 4 << 20


class ImageError(Exception):
    """The image is missing or wrong. The message says what to do."""


def how_to_get(version: str | None = None) -> str:
    option = f" --micropython {version}" if version else ""
    return f"run `make test-pico` or `picoslope emulate --download{option}`"


def image_path(version: str | None = None) -> Path:
    """Where an image is, or should go. With no `version`, $PICOSLOPE_UF2 can name any of them."""
    if not version and (chosen := os.environ.get("PICOSLOPE_UF2")):
        return Path(chosen)
    return Path.home() / ".cache" / "picoslope" / KNOWN[version or USUAL].name


def find_image(version: str | None = None) -> Path:
    path = image_path(version)
    if not path.is_file():
        raise ImageError(f"the MicroPython image is not at {path}: {how_to_get(version)}")
    wanted = [KNOWN[version]] if version else list(KNOWN.values())
    if hashlib.sha256(path.read_bytes()).hexdigest() not in [known.sha256 for known in wanted]:
        names = " or ".join(known.name for known in wanted)
        raise ImageError(
            f"{path} is not {names} (its SHA-256 differs): move it away and {how_to_get(version)}"
        )
    return path


def download_image(version: str | None = None) -> Path:
    """Fetch the image unless a file is already there, and check it either way."""
    path, known = image_path(version), KNOWN[version or USUAL]
    if not path.exists():
        url = SITE + known.name
        try:
            with urllib.request.urlopen(url, timeout=30) as response:
                data = response.read(_LARGEST)
        except (OSError, http.client.HTTPException) as error:
            raise ImageError(f"cannot download {url} ({error}): save it as {path}") from None
        if hashlib.sha256(data).hexdigest() != known.sha256:
            raise ImageError(f"the download of {url} has the wrong SHA-256: try again")
        write_whole(path, data)
    return find_image(version)
