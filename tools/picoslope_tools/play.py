"""`picoslope play`: the game in the simulator."""

from pathlib import Path

from picoslope.engine import Level
from picoslope.game.loop import Game, run
from picoslope.game.play import start_level
from picoslope_sim import pictures
from picoslope_sim.host_board import HostBoard
from picoslope_sim.window import Window, has_display
from picoslope_tools import sources
from picoslope_tools.build import game_data
from picoslope_tools.errors import UserError
from picoslope_tools.levels.loading import compile_level, require_start
from picoslope_tools.script import parse_script

DEMO_GIF = Path("build") / "demo.gif"
_TITLE = ".*150 A*1 .*20"  # the demo's way from power-on into the first level
_BOW = ".*90"
_LOOK_AROUND = ".*30 R*240"  # for a level that has no recorded run


def demo_script(level: str | None) -> bytes:
    """A level's recorded run. With no level, the title and then the first level's."""
    levels = sources.built_in_levels()
    source = levels.get(level) if level else next(iter(levels.values()))
    keys = f"{source.with_suffix('.keys').read_text()} {_BOW}" if source else _LOOK_AROUND
    return parse_script(keys if level else f"{_TITLE} {keys}")


def check_recording(path: Path | None) -> None:
    """Find out now, not after the game, that a recording cannot be saved."""
    if path is None:
        return
    if path.suffix.lower() not in pictures.FORMATS:
        raise UserError(f"--record {path}: the name must end in .gif, or .png for the last frame")
    existed = path.exists()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.open("ab").close()
    if not existed:
        path.unlink()


def play(level: str | None, script: bytes | None, record: Path | None, demo: bool) -> None:
    files = game_data()
    if level:
        files["levels/chosen.lvl"] = compile_level(level)
        files["levels.txt"] = b"chosen"
        require_start(level, Level(files["levels/chosen.lvl"]))
    if demo:
        script = demo_script(level)
    if script is not None and not script:
        raise UserError('--keys is empty: give at least one tick, as in ".*1"')

    headless = script is not None and record is not None
    if not headless and not has_display():
        headless = True
        what = "the demo" if script is None or demo else "the keys"
        print(f"There is no display, so playing {what} into a picture instead.")
        script = script or demo_script(level)
        record = record or DEMO_GIF
    check_recording(record)

    window = None if headless else Window("picoslope")
    board = HostBoard(files, script, window, record=record is not None)
    try:
        game = Game(board)
        if level:
            start_level(game, "chosen")
        run(game, board)
    except KeyboardInterrupt:
        if headless:
            raise
    finally:
        if window:
            window.close()
    if record and board.frames:
        pictures.save(board.frames, record)
        print(f"Wrote {record}")
