"""Loads a level, and all that goes with it."""

from picoslope.engine.level import SIGN, Level, split_sections
from picoslope.engine.native import TYPE_CHECKING
from picoslope.game.attempt import Attempt
from picoslope.game.catalogue import Card, path_of, title_of
from picoslope.game.play import AT_THE_GOAL, Play
from picoslope.gfx.frame import FRAME_SIZE, WIDTH, fill_box

if TYPE_CHECKING:
    from picoslope.game.loop import Game


def launch(game: "Game") -> "Play | None":
    """Of `game.level`. One that cannot be played is reported, and left out of the menu."""
    saves = game.saves()  # before the level, so that its code cannot split the room for the next
    try:
        data = game.board.read(path_of(game.level))
        level, card = Level(data), Card(data)
        best = saves.progress.record(game.level, card.fingerprint)[0]
        path = saves.ghost(game.level, card.fingerprint)
        return Play(game, Attempt(level), card.look, draw_signs(game, level, data), best, path)
    except OSError:
        reason = "it is missing"
    except MemoryError:
        reason = "it is too large"
    except ValueError as error:
        reason = str(error)
    game.message = f"Cannot play {title_of(game.level)}: {reason}. Flash it again."
    print("picoslope:", game.message)
    if game.level not in game.left_out:
        game.left_out.append(game.level)
    return None


def draw_signs(game: "Game", level: Level, data: bytes) -> dict[int, bytes]:
    """Each as a page of the frame, by its place among the marks. Text is too slow for play."""
    lines = bytes(split_sections(memoryview(data)).get(b"SIGN", b"")).split(b"\n")
    places = [at for at, mark in enumerate(level.marks) if mark[0] == SIGN]
    frame = bytearray(FRAME_SIZE)
    pages = {}
    for place, words in zip([AT_THE_GOAL] + places, [b"GOAL!"] + lines):
        fill_box(frame, 0, 0, WIDTH, 8, 0)
        game.font.centre(frame, words, 0)
        pages[place] = bytes(frame[:WIDTH])
    return pages
