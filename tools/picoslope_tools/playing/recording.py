"""What `play` and `emulate` share: `--record`, and being told to stop."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from pathlib import Path

from PIL import Image

from picoslope_sim.desktop.recording import Recording


@contextlib.contextmanager
def recording(
    path: Path | None, script: bytes | None
) -> Iterator[Callable[[bytes | Image.Image], None]]:
    """Gives what to call with the picture of each tick."""
    if path is None:
        yield lambda picture: None
        return
    with contextlib.closing(Recording(path, None if script is None else len(script))) as film:
        yield film.add
        if film.finish():
            print(f"Wrote {path}")


@contextlib.contextmanager
def until_stopped() -> Iterator[None]:
    """Ctrl-C and SIGTERM end the block as if it had finished, so that a recording is kept."""
    before = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with contextlib.suppress(KeyboardInterrupt):
            yield
    finally:
        signal.signal(signal.SIGTERM, before)
