"""What must be known of a level before it is loaded. This code is dropped before it is."""

from picoslope.game.rules.ghost import LONGEST_BUSY_PATH, LONGEST_PATH
from picoslope.game.shared import Shared
from picoslope.game.storage.catalogue import Catalogue, path_of
from picoslope.runtime import const

_ROOM_FOR_PUT_BACKS = const(64)  # bytes; each time that a lost body is put back takes a few more


def look_up(name: str, shared: Shared, racing: bool) -> tuple[str, str, bool, int, bytes]:
    """The level's file and look, whether it has things, the bytes to record in, and the ghost."""
    card = Catalogue(shared.assets, shared.troubles.left_out).card(name)
    if not racing:
        return path_of(name), card.look, card.has_things, 0, b""
    from picoslope.game.storage.saves import Saves

    saves = Saves(shared.board.saves(), shared.troubles)
    kept_as = saves.name_of(name, card.fingerprint)
    best = saves.record(kept_as, card.fingerprint)[0]
    path = saves.ghost(kept_as, card.fingerprint, best)
    size = LONGEST_BUSY_PATH if card.has_things else LONGEST_PATH
    if best:  # a run that is slower will not be kept, so it needs no room
        size = min(size, best // 2 + _ROOM_FOR_PUT_BACKS)
    return path_of(name), card.look, card.has_things, size, path
