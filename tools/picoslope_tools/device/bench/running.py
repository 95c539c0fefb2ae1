"""Chooses the Pico to measure, and prints the result."""

import contextlib
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from picoslope.board.wiring import Wiring
from picoslope_tools.boards import describe_board
from picoslope_tools.build.installation import LISTING, Extras, build, build_game, digest
from picoslope_tools.device.bench.courses import Courses, make_courses
from picoslope_tools.device.bench.measure import Others, Usual, measure_others, measure_usual
from picoslope_tools.device.bench.report import only_what_is_seen, report, targets
from picoslope_tools.device.entries import MAIN, STARTER, starts_the_game
from picoslope_tools.device.interpreter import ask_python, choose_processor
from picoslope_tools.device.pico_files import Files
from picoslope_tools.device.remote import Remote, RemoteError, connect
from picoslope_tools.errors import UserError


def bench(port: str | None, board: str | None, ticks: int | None, level: str | None) -> bool:
    """Returns whether every target was met."""
    if ticks is not None and ticks < 1:
        raise UserError("--ticks must be 1 or more")
    courses = make_courses(ticks, level)
    if port:
        with connect(port) as remote:
            wiring, usual = _usual(remote, f"On {remote.port}", courses)
            others = measure_others(remote, courses)
    else:  # emulation is slow, so two Picos share the work
        with emulated(board) as remote, ProcessPoolExecutor(1, get_context("spawn")) as pool:
            other = pool.submit(_emulate_others, board, courses)
            wiring, usual = _usual(remote, "Emulated", courses)
            others = other.result()
        if not wiring.spi:
            from picoslope_sim.emulator.buses import real_khz

            print(f"The emulated bus runs at {real_khz(wiring.khz)} kHz, as a real one would.")

    bus_is_the_limit = not wiring.spi and wiring.khz <= 400
    rows = list(targets(usual, others, bus_is_the_limit))
    if port:
        rows = only_what_is_seen(rows)
    print(report(courses, usual, others, rows))
    missed = sum(not row.met for row in rows)
    print(f"Targets missed: {missed}." if missed else "Every target is met.")
    return not missed


def _usual(remote: Remote, where: str, courses: Courses) -> tuple[Wiring, Usual]:
    python = ask_python(remote)
    game = build_game(choose_processor(python, remote.port))
    files = Files(remote)
    installed, board = files.hashes(*game), files.board()
    differing = {path for path, data in game.items() if installed.get(path) != digest(data)}
    if not board or differing - ({MAIN, LISTING} if starts_the_game(files, STARTER) else set()):
        raise UserError(f"{remote.port} does not hold this build: run picoslope flash first")
    wiring = Wiring(board)
    megahertz = remote.value("__import__('machine').freq()") / 1e6
    try:
        usual = measure_usual(remote, wiring, courses, MAIN not in differing)
    except RemoteError as error:
        if "no display" not in error.reason:
            raise
        raise UserError(f"no display on {wiring.describe_bus()}: run picoslope doctor") from None
    print(f"{where}: MicroPython {python.number} at {megahertz:g} MHz.")
    print(f"Board: {describe_board(board)}, at {wiring.khz} kHz.")
    return wiring, usual


def _emulate_others(board: str | None, courses: Courses) -> Others:
    with emulated(board) as remote:
        return measure_others(remote, courses)


@contextlib.contextmanager
def emulated(board: str | None, extras: Extras | None = None) -> Iterator[Remote]:
    """It is reached through a port, so that it is measured just as a real one is."""
    from picoslope_sim.emulator.pico import EmulatedPico
    from picoslope_sim.emulator.serial_port import serving

    pico = EmulatedPico(build(board, extras), bus_time=True)
    pico.run(0.1)  # until its USB is up
    with serving(pico) as port, connect(port) as remote:
        yield remote
