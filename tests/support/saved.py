"""Saves for tests to start from, and what a save holds."""

import io
import zlib

from picoslope.game.storage.saves import SAVE, Saves
from picoslope.game.troubles import Troubles
from picoslope_sim.saves.memory import Memory

EDITION = "0123abcd"


def save_with(*lines):
    """Written to docs/saves.md, without the game's own code."""
    text = "".join(f"{line}\n" for line in ["picoslope save 1", *sorted(lines)]).encode()
    return text + f"check {zlib.crc32(text):08x}\n".encode()


def editions(count, level="own/edited-again-and-again"):
    """The lines of a level that was finished after each of many edits."""
    return [
        f"level {number * 2654435761 % 2**32:08x} {500 + number} 1 {level}"
        for number in range(count)
    ]


def progress_in(save):
    _, progress, troubles = opened(Memory({SAVE: save}))
    assert not troubles.message
    return progress


def opened(store):
    """The saves, the progress that they hold, and any trouble with them."""
    troubles = Troubles()
    saves = Saves(store, troubles)
    return saves, saves.load(None), troubles


def ghost_path(saves, level, fingerprint, best):
    file, size = saves.open_ghost(level, fingerprint, best) or (io.BytesIO(), 0)
    with file:
        return file.read(size)


def pack_ghost(path):
    """Written to docs/saves.md, without the game's own code."""
    data = b"PSGH\x01" + path
    return data + zlib.crc32(data).to_bytes(4, "little")


def contents(store):
    """All that a player would see."""
    saves, progress, troubles = opened(store)
    ghosts = {key: ghost_path(saves, *key, best) for key, (best, _) in progress.records.items()}
    return progress.lines(), ghosts, troubles.message


def finish(store, level, *run):
    Saves(store, Troubles()).finish(level, EDITION, *run)
