"""The `picoslope` command. Each command imports its own libraries, so that all start quickly."""

import os
import sys
from argparse import Namespace
from collections.abc import Callable

from picoslope_sim.pico.image import ImageError, download_image
from picoslope_tools.arguments import parse_arguments
from picoslope_tools.errors import UserError


def main(words: list[str] | None = None) -> int:
    try:
        options = parse_arguments(sys.argv[1:] if words is None else words)
        passed = _COMMANDS[options.command](options)
        sys.stdout.flush()
        if passed is False:
            return 1
    except (UserError, ImageError) as error:
        return _refuse(str(error))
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

    play(options.level, options.keys, options.record, options.demo)


def _trace(options: Namespace) -> None:
    from picoslope_tools.trace import run_trace

    run_trace(options)


def _tuning(options: Namespace) -> None:
    from picoslope_tools.trace import tuning_table

    print(tuning_table())


def _build(options: Namespace) -> None:
    from picoslope_tools.build import build, write_build

    files = build(options.board)
    write_build(files, options.out)
    print(f"Wrote {len(files)} files ({sum(map(len, files.values())) // 1024} KB) to {options.out}")


def _flash(options: Namespace) -> None:
    from picoslope_tools.flash import flash

    flash(options.port, options.board)


def _doctor(options: Namespace) -> bool:
    from picoslope_tools.doctor.command import doctor

    return doctor(options.port, options.board, options.search, options.out)


def _bench(options: Namespace) -> bool:
    from picoslope_tools.bench.command import bench

    return bench(options.port, options.board, options.ticks)


def _emulate(options: Namespace) -> None:
    from picoslope_tools.emulate import emulate

    if options.download:
        print(f"The MicroPython image is at {download_image()}")
    else:
        emulate(options.board, options.keys, options.record, options.serve, options.blank)


# A command that checks something returns whether it passed.
_COMMANDS: dict[str, Callable[[Namespace], bool | None]] = {
    "play": _play,
    "trace": _trace,
    "tuning": _tuning,
    "build": _build,
    "flash": _flash,
    "doctor": _doctor,
    "bench": _bench,
    "emulate": _emulate,
}
