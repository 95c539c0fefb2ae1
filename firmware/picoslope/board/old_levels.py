"""Converts a level of an older format that has been copied onto the Pico without `flash`."""

import os

from picoslope.engine.terrain.old_formats import convert
from picoslope.engine.terrain.sections import Sections

_DRAFT = "/picoslope/.level-draft"


def convert_file(path: str) -> None:
    """If it is damaged or the flash is full, it is left as it is, for `Level` to deal with."""
    try:
        with open(path, "rb") as old, open(_DRAFT, "w+b") as new:
            convert(Sections(old), new)
        os.rename(_DRAFT, path)  # at once, so that a power cut leaves one or the other
    except (OSError, ValueError):
        os.remove(_DRAFT)
