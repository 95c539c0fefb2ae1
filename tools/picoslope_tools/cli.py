"""The `picoslope` command. Each command imports its own libraries, so that all start quickly."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable
from typing import TYPE_CHECKING

from picoslope_sim.emulator.image import ImageError, download_image
from picoslope_tools.arguments import parse_arguments
from picoslope_tools.errors import UserError
from picoslope_tools.output_kinds import BOARD, PAGE, PROGRESS, UF2
from picoslope_tools.outputs import claim, claim_folder

if TYPE_CHECKING:
    from picoslope_tools.build.installation import Extras

# The packages that playing and flashing do without, and the extra of pyproject.toml that has each.
_EXTRAS = {"rp2040py": "emulator", "matplotlib": "plot"}


def main(words: list[str] | None = None) -> int:
    try:
        options = parse_arguments(sys.argv[1:] if words is None else words)
        passed = _COMMANDS[options.command](options)
        sys.stdout.flush()
        if passed is False:
            return 1
    except (UserError, ImageError) as error:
        return _refuse(str(error))
    except ModuleNotFoundError as error:
        extra = _EXTRAS.get((error.name or "").partition(".")[0])
        if not extra:
            raise
        return _refuse(
            f"this needs {error.name}, which is not installed: in picoslope's folder, run "
            f'`make extras` or `pip install -e ".[{extra}]"`'
        )
    except BrokenPipeError:  # as in `picoslope trace ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        if error.filename is None:
            raise
        return _refuse(f"cannot use {error.filename}: {error.strerror}")
    except KeyboardInterrupt:
        return 130
    return 0


def _refuse(message: str) -> int:
    print(f"picoslope: {message}", file=sys.stderr)
    return 2


def _play(options: Namespace) -> None:
    from picoslope_tools.play import play

    play(options)


def _trace(options: Namespace) -> None:
    from picoslope_tools.trace import run_trace

    run_trace(options)


def _tuning(options: Namespace) -> None:
    from picoslope_tools.trace import tuning_table

    print(tuning_table())


def _check(options: Namespace) -> None:
    from picoslope_tools.check import check

    check(options.level, options.invert)


def _solve(options: Namespace) -> None:
    from picoslope_tools.solve.command import solve

    solve(options)


def _saves(options: Namespace) -> None:
    from picoslope_tools.saves import copy_saves

    if options.way == "export":
        claim(options, options.file, PROGRESS)
    copy_saves(options.way, options.file, options.port, options.saves, options.game)


def _new(options: Namespace) -> None:
    from picoslope_tools.games.new import new_game
    from picoslope_tools.levels.starter import new_level

    if options.game:
        claim_folder(options, options.name)
        new_game(options.name, options.format)
    else:
        new_level(options)


def _preview(options: Namespace) -> None:
    from picoslope_tools.levels.preview import preview

    preview(options)


def _extras(options: Namespace) -> "Extras":
    from picoslope_tools.build.installation import Extras

    return Extras.read(options.levels, options.invert, options.game)


def _build(options: Namespace) -> None:
    from picoslope_tools.build_folder import write_build

    write_build(options)


def _compile(options: Namespace) -> None:
    from picoslope_tools.levels.compiling import write_compiled

    write_compiled(options)


def _web(options: Namespace) -> None:
    from picoslope_tools.build.page.making import make_page

    claim(options, options.out, PAGE)
    make_page(options.out, options.runtime, _extras(options))


def _uf2(options: Namespace) -> None:
    from picoslope_tools.build.uf2.making import make_uf2

    claim(options, options.out, UF2)
    make_uf2(options.out, options.micropython, options.board, _extras(options))


def _flash(options: Namespace) -> None:
    from picoslope_tools.device.flashing import flash

    flash(options.port, options.board, _extras(options), options.keep_main)


def _uninstall(options: Namespace) -> None:
    from picoslope_tools.device.uninstalling import uninstall

    uninstall(options.port, options.all)


def _doctor(options: Namespace) -> bool:
    from picoslope_tools.device.doctor.checks import doctor

    claim(options, options.out, BOARD)
    return doctor(options.port, options.board, options.search, options.out)


def _bench(options: Namespace) -> bool:
    from picoslope_tools.device.bench.running import bench

    return bench(options.port, options.board, options.ticks, options.level)


def _emulate(options: Namespace) -> bool:
    if options.download:
        print(f"The MicroPython image is at {download_image(options.micropython)}")
        return True
    from picoslope_tools.emulate import emulate

    return emulate(options)


# A command that checks something returns whether it passed.
_COMMANDS: dict[str, Callable[[Namespace], bool | None]] = {
    "play": _play,
    "trace": _trace,
    "tuning": _tuning,
    "check": _check,
    "solve": _solve,
    "saves": _saves,
    "new": _new,
    "preview": _preview,
    "build": _build,
    "compile": _compile,
    "web": _web,
    "uf2": _uf2,
    "flash": _flash,
    "uninstall": _uninstall,
    "doctor": _doctor,
    "bench": _bench,
    "emulate": _emulate,
}
