"""What must be known of a level before it is loaded. This code is dropped before it is."""

from picoslope.game.shared import Shared
from picoslope.game.storage.catalogue import Catalogue, path_of
from picoslope.runtime import const

_NO_RACE = const(1)  # as the ticks to beat: no run does, so none is recorded


def look_up(name: str, shared: Shared, racing: bool) -> tuple[str, str, bool, int, bytes]:
    """The level's file and look, whether it has things, and the best run's ticks and path."""
    card = Catalogue(shared.assets, shared.troubles.left_out).card(name)
    if not racing:
        return path_of(name), card.look, card.has_things, _NO_RACE, b""
    from picoslope.game.storage.saves import Saves

    saves = Saves(shared.board.saves(), shared.troubles)
    best = saves.record(name, card.fingerprint)[0]
    path = saves.ghost(name, card.fingerprint, best)
    return path_of(name), card.look, card.has_things, best, path
