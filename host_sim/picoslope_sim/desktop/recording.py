"""Saves a run as it is played, in memory that does not grow with its length."""

from pathlib import Path
from typing import BinaryIO

import numpy as np
from PIL import GifImagePlugin, Image

from picoslope_sim.desktop.pictures import to_image
from picoslope_sim.seals import RECORDING, add_seal
from picoslope_sim.writing import Draft

_LONGEST_MS = 600_000  # for one picture of a GIF, whose limit is 655 s


class Recording:
    """Give `add` a frame for each tick. A GIF gets them all, and a PNG the last.

    `ticks` is how many there will be, if that is known. Nothing replaces `path` until `finish`.
    """

    def __init__(self, path: Path, ticks: int | None = None) -> None:
        self._draft = Draft(path)
        self.close = self._draft.close  # which discards whatever has not been finished
        self._gif = _Gif(self._draft.file) if path.suffix.lower() == ".gif" else None
        self._last: bytes | Image.Image | None = None
        # A GIF counts in 1/100 s, and viewers slow down anything under 2/100. So it takes every
        # second tick, back from the last, for 3, 3 and 4 hundredths in turn.
        self._took_last = ticks is not None and ticks % 2 == 0
        self._taken = 0

    def add(self, frame: bytes | Image.Image) -> None:
        self._last = frame
        self._took_last = not self._took_last
        if self._gif and self._took_last:
            self._take(self._gif, frame)

    def finish(self) -> bool:
        """Returns whether there was anything to save."""
        if self._last is None:
            return False
        if self._gif:
            if not self._took_last:
                self._take(self._gif, self._last)
            self._gif.end()
        else:
            to_image(self._last).save(self._draft.file, "png")
        add_seal(self._draft.file, RECORDING)
        self._draft.finish()
        return True

    def _take(self, gif: "_Gif", frame: bytes | Image.Image) -> None:
        gif.add(to_image(frame), 40 if self._taken % 3 == 2 else 30)
        self._taken += 1


class _Gif:
    """Pillow's `save` keeps every picture until the last, so this writes them one at a time."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self._showing: Image.Image | None = None  # written once its duration is known
        self._changed = (0, 0, 0, 0)  # the box in which it differs from the picture before
        self._milliseconds = 0

    def add(self, picture: Image.Image, milliseconds: int) -> None:
        before = self._showing
        if before is None:
            header = GifImagePlugin.getheader(picture.copy(), info={"loop": 0})[0]
            self._file.writelines(header)
            changed = (0, 0, *picture.size)
        else:
            if picture.size != before.size:  # the overlay, which is larger, came or went
                picture = picture.resize(before.size, Image.Resampling.NEAREST)
            box = _difference(picture, before)
            if not box and self._milliseconds < _LONGEST_MS:
                self._milliseconds += milliseconds
                return
            self._write(before)
            changed = box or (0, 0, 1, 1)
        self._showing, self._changed, self._milliseconds = picture, changed, milliseconds

    def end(self) -> None:
        if self._showing:
            self._write(self._showing)
        self._file.write(b";")

    def _write(self, picture: Image.Image) -> None:
        pieces = GifImagePlugin.getdata(
            picture.crop(self._changed),
            self._changed[:2],
            duration=self._milliseconds,
            include_color_table=True,
        )
        self._file.writelines(pieces)
        pieces.clear()  # Pillow's own list, which would otherwise wait for the garbage collector


def _difference(picture: Image.Image, before: Image.Image) -> tuple[int, int, int, int] | None:
    if picture.getpalette() != before.getpalette():
        return (0, 0, *picture.size)
    return Image.fromarray(np.asarray(picture) ^ np.asarray(before)).getbbox()
