"""The spelling of the command line."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from picoslope_sim.emulator.image import KNOWN, USUAL
from picoslope_tools import __version__
from picoslope_tools.errors import UserError
from picoslope_tools.script import parse_script

_LEVEL = "a built-in level's name, or a file"
_KEYS = 'buttons from LRUDAB, or . for none, and ticks to hold them: "R*120 RA*1 .*30"'
_RECORD = "save the run as a GIF, or its last frame as a PNG"
_GAME = "your game, in place of ours: a folder with a game.py, or one file"
_BOARD = "the handheld's wiring: retro (the default), picoboy, or a board file"
_KEPT_BOARD = "retro, picoboy, or a board file (default: what the Pico has, or else retro)"
_FORCE = "replace a file that picoslope did not write, unless this command reads it"
_PORT = "anything that `mpremote connect` takes (default: find it)"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UserError(f"{message}: see `{self.prog} --help`")


def parse_arguments(words: list[str]) -> argparse.Namespace:
    parser = _Parser(
        prog="picoslope", description="A slope-physics game for the Raspberry Pi Pico."
    )
    parser.add_argument("--version", action="version", version=__version__)
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)

    play = command("play", "Play in the simulator.")
    play.add_argument("level", metavar="LEVEL", nargs="?", help=_LEVEL)
    player = play.add_mutually_exclusive_group()
    player.add_argument("--keys", metavar="SCRIPT", type=parse_script, help=_KEYS)
    player.add_argument("--demo", action="store_true", help="play the recorded run")
    play.add_argument("--record", metavar="OUT.gif", type=_ending(".gif", ".png"), help=_RECORD)
    play.add_argument("--seed", metavar="N", type=int, help="start in Endless, on these hills")
    play.add_argument(
        "--watch", action="store_true", help="reload LEVEL or the game when it is saved"
    )
    play.add_argument("--overlay", action="store_true", help="show sensors, angle and velocity")
    play.add_argument("--oled", action="store_true", help="mirror to an SSD1306 on this computer")

    new = command("new", "Write a level, or a game, to begin from.")
    new.add_argument("name", metavar="NAME", type=Path, help="ending in .png, .tmx or .tmj")
    new.add_argument("--game", action="store_true", help="write a whole game, in the folder NAME")
    new.add_argument(
        "--format", choices=("png", "tmx", "tmj"), help="for a NAME with no ending (default: png)"
    )

    check = command("check", "Validate levels, and replay their proof runs.")
    check.add_argument(
        "level", metavar="LEVEL", nargs="*", help="names, files or folders (default: the game's)"
    )

    solve = command("solve", "Find a level's proof runs, and have an imperfect player try it.")
    solve.add_argument(
        "level", metavar="LEVEL", nargs="*", help="names or files (default: the game's)"
    )
    solve.add_argument("--replace", action="store_true", help="write over runs that are there")
    solve.add_argument(
        "--pace", metavar="TICKS", type=int, default=6, help="between changes of the buttons"
    )
    solve.add_argument(
        "--imperfect", action="store_true", help="only run the imperfect player, with no search"
    )
    solve.add_argument(
        "--tries", metavar="N", type=int, default=8, help="of the imperfect player (default: 8)"
    )
    solve.add_argument(
        "--medals", action="store_true", help="set silver and bronze from that player's times"
    )

    preview = command("preview", "Draw a whole level, with faces too steep to walk marked.")
    preview.add_argument("level", metavar="LEVEL", help=_LEVEL)
    preview.add_argument(
        "--out", metavar="OUT.png", type=_ending(".png"), help="default: LEVEL.preview.png"
    )
    preview.add_argument("--scale", metavar="N", type=int, help="how many times to enlarge it")
    preview.add_argument(
        "--artwork", action="store_true", help="show a Tiled map's own tiles under the level"
    )

    compiling = command("compile", "Write a level as one file, which the page and `play` can open.")
    compiling.add_argument("level", metavar="LEVEL", help=_LEVEL)
    compiling.add_argument(
        "--out", metavar="FILE.lvl", type=_ending(".lvl"), help="default: LEVEL.lvl"
    )

    trace = command("trace", "Print the physics alone, as CSV.")
    _add_trace_arguments(trace)
    command("tuning", "List the tuning values.")

    build = command("build", "Write the files that belong in the Pico's root.")
    build.add_argument("--out", metavar="DIR", type=Path, required=True)
    build.add_argument("--board", metavar="NAME", help=_BOARD)

    web = command("web", "Write the game as one page, to play in a browser.")
    web.add_argument("--out", metavar="FILE.html", type=_ending(".html", ".htm"), required=True)
    web.add_argument(
        "--runtime", metavar="FILE.tgz", type=Path, help="MicroPython's package, if there is no npm"
    )

    uf2 = command(
        "uf2",
        "Write MicroPython and the game as one file. On a Pico it replaces everything, saves too: "
        "use flash to update one.",
    )
    uf2.add_argument("--out", metavar="FILE.uf2", type=_ending(".uf2"), required=True)
    uf2.add_argument("--board", metavar="NAME", help=_BOARD)
    uf2.add_argument(
        "--micropython",
        metavar="IMAGE",
        help=f"MicroPython's .uf2 file for your board (default: {USUAL}, for a plain Pico)",
    )

    flash = command("flash", "Build, and install on a Pico through mpremote.")
    flash.add_argument("--port", help=_PORT)
    flash.add_argument("--board", metavar="NAME", help=_KEPT_BOARD)
    flash.add_argument(
        "--keep-main",
        action=argparse.BooleanOptionalAction,
        help="leave main.py to the handheld's own menu (default: as the last flash did)",
    )

    uninstall = command("uninstall", "Remove the game from a Pico, and put back its own main.py.")
    uninstall.add_argument("--port", help=_PORT)
    uninstall.add_argument(
        "--all", action="store_true", help="erase the saves, your levels and the board file too"
    )

    saves = command("saves", "Copy the simulator's progress to or from a Pico, or a file.")
    saves.add_argument(
        "way",
        choices=("pull", "push", "import", "export", "where"),
        help="from the Pico, to it, from FILE, to it, or name the simulator's folder",
    )
    saves.add_argument(
        "file", metavar="FILE", type=Path, nargs="?", help="a progress file, as the page saves"
    )
    saves.add_argument(
        "--port", help=f"{_PORT}. With FILE, it chooses a Pico in place of the simulator"
    )
    saves.add_argument(
        "--game", metavar="DIR", type=Path, help="copy the save of this game of yours"
    )
    for each in (play, saves):
        each.add_argument(
            "--saves", metavar="DIR", type=Path, help="the simulator's (default: your data folder)"
        )

    doctor = command("doctor", "Check a handheld's wiring, or work it out.")
    doctor.add_argument("--port", help=_PORT)
    doctor.add_argument("--board", metavar="NAME", help=_KEPT_BOARD)
    doctor.add_argument(
        "--search", action="store_true", help="ask for each button, even if the panel is found"
    )
    doctor.add_argument(
        "--out", metavar="FILE", type=Path, help="for a new board file (default: my-board.txt)"
    )

    bench = command("bench", "Measure what a frame costs, on an emulated Pico or a real one.")
    pico = bench.add_mutually_exclusive_group()
    pico.add_argument("--port", help="a real Pico with the game on it: its port, or auto")
    pico.add_argument("--board", metavar="NAME", help=_BOARD)
    bench.add_argument("--ticks", metavar="N", type=int, help="replay only the start of each run")
    bench.add_argument("--level", metavar="NAME", help="of the campaign (default: the heaviest)")

    emulate = command("emulate", "Run the built firmware on an emulated Pico.")
    emulate.add_argument("--keys", metavar="SCRIPT", type=parse_script, help=_KEYS)
    emulate.add_argument("--record", metavar="OUT.gif", type=_ending(".gif", ".png"), help=_RECORD)
    emulate.add_argument("--board", metavar="NAME", help=_BOARD)
    emulate.add_argument(
        "--serve", metavar="NUMBER", type=int, help="give mpremote a port on 127.0.0.1 (0: any)"
    )
    emulate.add_argument("--blank", action="store_true", help="start with only MicroPython")
    emulate.add_argument("--micropython", choices=KNOWN, help=f"the version (default: {USUAL})")
    emulate.add_argument(
        "--download", action="store_true", help="fetch and check the MicroPython image, then stop"
    )

    for each in (play, build, web, uf2, flash, emulate):
        each.add_argument("--levels", metavar="DIR", type=Path, help="add your levels to the menu")
        each.add_argument("--game", metavar="DIR", type=Path, help=_GAME)
    for each in (play, build, web, uf2, flash, emulate, check, solve, preview, compiling, trace):
        each.add_argument("--invert", action="store_true", help="in pictures, light is solid")
    writers = play, new, solve, preview, compiling, trace, build, web, uf2, saves, doctor, emulate
    for each in writers:
        each.add_argument("--force", action="store_true", help=_FORCE)
    if words[:1] == ["saves"]:  # or its FILE could not come after an option
        return saves.parse_intermixed_args(words[1:], argparse.Namespace(command="saves"))
    return parser.parse_args(_join_negative_pairs(words))


def _add_trace_arguments(trace: argparse.ArgumentParser) -> None:
    trace.add_argument("level", metavar="LEVEL", help=_LEVEL)
    trace.add_argument("--keys", metavar="SCRIPT", type=parse_script, required=True, help=_KEYS)
    trace.add_argument("--start", metavar="X,Y", type=_pair, help="a pixel to start from")
    motion = trace.add_mutually_exclusive_group()
    motion.add_argument(
        "--speed", metavar="V", type=int, default=0, help="along the ground, in 1/256 px per tick"
    )
    motion.add_argument(
        "--velocity", metavar="VX,VY", type=_pair, help="throw the body in place of lowering it"
    )
    trace.add_argument(
        "--angles", choices=("tile", "probe"), default="tile", help="how to find the ground's angle"
    )
    trace.add_argument(
        "--radius", metavar="N", type=int, default=4, help="the body's radius, from 2 to 8 px"
    )
    trace.add_argument(
        "--set",
        metavar="NAME=VALUE",
        action="append",
        default=[],
        help="change a value that `picoslope tuning` lists",
    )
    trace.add_argument(
        "--plot",
        metavar="OUT.png",
        type=_ending(".png", ".svg", ".pdf"),
        help="draw the path and the speed",
    )


def _ending(*suffixes: str) -> Callable[[str], Path]:
    """For a file to write, whose name says what is in it."""

    def path(text: str) -> Path:
        if Path(text).suffix.lower() not in suffixes:
            raise argparse.ArgumentTypeError(f"{text!r} must end in {' or '.join(suffixes)}")
        return Path(text)

    return path


def _pair(text: str) -> tuple[int, int]:
    try:
        first, second = text.split(",")
        return int(first), int(second)
    except ValueError:
        raise argparse.ArgumentTypeError(
            f"{text!r} is not two whole numbers, as in 40,-8"
        ) from None


def _join_negative_pairs(words: list[str]) -> list[str]:
    """argparse takes the -300,0 of `--velocity -300,0` for an option, so join the two with =."""
    joined: list[str] = []
    for word in words:
        if joined and joined[-1] in ("--start", "--velocity") and re.match(r"-\d", word):
            joined[-1] += "=" + word
        else:
            joined.append(word)
    return joined
