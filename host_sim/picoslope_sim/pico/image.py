"""The MicroPython image that the emulated Pico boots."""

import hashlib
import http.client
import os
import urllib.request
from pathlib import Path

NAME = "RPI_PICO-20250415-v1.25.0.uf2"
URL = f"https://micropython.org/resources/firmware/{NAME}"
SHA256 = "e0c40eacf1afc550a6add74888c48bb981b28788a6d75a62a0e2444e997b9864"
HOW_TO_GET = "run `make test-pico` or `picoslope emulate --download`"
_LARGEST = 4 << 20


class ImageError(Exception):
    """The image is missing or wrong. The message says what to do."""


def image_path() -> Path:
    """Where the image is, or should go."""
    return Path(os.environ.get("PICOSLOPE_UF2") or Path.home() / ".cache" / "picoslope" / NAME)


def find_image() -> Path:
    path = image_path()
    if not path.is_file():
        raise ImageError(f"the MicroPython image is not at {path}: {HOW_TO_GET}")
    if hashlib.sha256(path.read_bytes()).hexdigest() != SHA256:
        raise ImageError(
            f"{path} is not {NAME} (its SHA-256 differs): move it away and {HOW_TO_GET}"
        )
    return path


def download_image() -> Path:
    """Fetch the image unless a file is already there, and check it either way."""
    path = image_path()
    if not path.exists():
        try:
            with urllib.request.urlopen(URL, timeout=30) as response:
                data = response.read(_LARGEST)
        except (OSError, http.client.HTTPException) as error:
            raise ImageError(f"cannot download {URL} ({error}): save it as {path}") from None
        if hashlib.sha256(data).hexdigest() != SHA256:
            raise ImageError(f"the download of {URL} has the wrong SHA-256: try again")
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_name(path.name + ".part")
        partial.write_bytes(data)
        partial.replace(path)
    return find_image()
