"""The checks, in the order that they are printed."""

import itertools
import os
import sys
import textwrap
from pathlib import Path

from picoslope.board.wiring import BUTTONS, Wiring
from picoslope_sim.seals import BOARD, write_sealed
from picoslope_tools import boards
from picoslope_tools.boards import check_board, load_board, write_settings
from picoslope_tools.device.doctor.buttons import check_buttons, learn_buttons
from picoslope_tools.device.doctor.probes import OTHER_PANEL, Probes
from picoslope_tools.device.interpreter import ask_python, choose_processor
from picoslope_tools.device.pico_files import CRASH, Files
from picoslope_tools.device.remote import Remote, connect
from picoslope_tools.errors import UserError


def doctor(port: str | None, board: str | None, search: bool, out: Path | None) -> bool:
    """Returns whether the panel and every button were found."""
    named = None if board is None else load_board(board)
    out = _new_file(out)
    with connect(port) as remote:
        print(f"Port: {remote.port}")
        python = ask_python(remote)
        choose_processor(python, remote.port)
        print(f"MicroPython: {python.number}, on {python.machine}")
        files = Files(remote)
        _report_game(files)
        checked = named or _kept_board(files) or load_board(None)
        print(f"Board: {boards.describe_board(checked)}", flush=True)
        return _check_wiring(remote, checked, search, out)


def _report_game(files: Files) -> None:
    listed = files.listing()
    found = files.hashes(*listed)
    wrong = [path for path, hashed in listed.items() if found.get(path) != hashed]
    if not listed:
        print("Game: not installed. Run picoslope flash")
    elif wrong:
        print(f"Game: {wrong[0]} is missing or changed ({len(wrong)} in all). Run picoslope flash")
    else:
        print(f"Game: all {len(listed)} files are as they were installed")
    crash = (files.read(CRASH) or b"").decode(errors="replace").strip()
    print("Last crash:" + ("\n" + textwrap.indent(crash, "  ") if crash else " none"))


def _kept_board(files: Files) -> str | None:
    try:
        return files.board()
    except UserError as error:
        print(f"Board: {str(error).splitlines()[0]}")
        return None


def _check_wiring(remote: Remote, checked: str, search: bool, out: Path) -> bool:
    probes = Probes(remote)
    known = boards.read_settings(checked)
    settings = _find_panel(probes, known, search)
    if settings is None:
        return False
    search = search or settings != known
    shown = _check_picture(probes, settings)
    wiring = Wiring(write_settings(settings))
    if search:
        learned = learn_buttons(probes, wiring)
        settings |= learned
        same_board = all(settings.get(name) == known.get(name) for name in ("sda", "scl"))
        if same_board and "buzzer" in known and known["buzzer"] not in learned.values():
            settings["buzzer"] = known["buzzer"]
        working = learned.keys() >= set(BUTTONS[:5])
    else:
        working = check_buttons(probes, wiring)
    if search or settings != known:
        text = check_board(write_settings(settings).encode(), str(out))
        write_sealed(out, f"# Pins are GP numbers.\n{text}".encode(), BOARD)
        quoted = f'"{out}"' if " " in str(out) else out
        print(f"Wrote {out}. To use it: picoslope flash --board {quoted}")
    return shown and working


def _find_panel(probes: Probes, known: dict[str, str], search: bool) -> dict[str, str] | None:
    """The settings that hold so far. If the buttons are to be asked for, they have none."""
    wiring = Wiring(write_settings(known))
    to_ask = (*BUTTONS, "buzzer") if search else ()
    settings = {name: value for name, value in known.items() if name not in to_ask}
    if wiring.spi:
        print("Panel: on SPI, which has no address and cannot tell whether one is there")
        return settings
    address = probes.panel_address(wiring)
    if isinstance(address, int):
        print(f"Panel: at 0x{address:02X}")
        return settings

    print(f"Panel: {address}. Searching every pair of I2C pins...", flush=True)
    found = probes.search()
    if not found:
        print(
            "Panel: none found. Check VCC and GND, and that SDA and SCL are not swapped.\n"
            "  A panel on SPI, or one that needs its reset pin, cannot be searched for: "
            "name its profile or board file with --board."
        )
        return None
    sda, scl, address = found
    print(f"Panel: at 0x{address:02X}, with SDA on GP{sda} and SCL on GP{scl}")
    if (sda, scl) == (wiring.sda, wiring.scl):
        print("  It answers only on a slower bus: shorten the wires, or add pull-up resistors")
        return settings | {"khz": "100"}
    return {"panel": known["panel"], "sda": str(sda), "scl": str(scl)}


def _check_picture(probes: Probes, settings: dict[str, str]) -> bool:
    """Shows the test picture, and corrects `settings` by what the person sees."""

    def show() -> bool:
        return probes.show_picture(Wiring(write_settings(settings)))

    if not show():
        print("Picture: the panel stopped answering. Look for a loose wire")
        return False
    print("Picture: the panel should show a thin frame with four clean edges, and TOP at the top.")
    other = OTHER_PANEL[settings["panel"]]
    if not sys.stdin.isatty():
        print(f"  If it is dark, or has a stripe down one side, set `panel = {other}`.")
        print("  If it is the wrong way up, set `upside_down`. docs/boards.md says where.")
        return True
    if _ask("Is it dark, or is there a stripe down one side?"):
        changed = {name: value for name, value in settings.items() if name != "column_offset"}
        changed["panel"] = other
        probes.show_picture(Wiring(write_settings(changed)))
        if not _ask(f"This is for an {other.upper()}. Is it right now?"):
            print("  Then it may be neither controller, or not 128×64, or have a wire astray")
            return False
        settings.clear()
        settings.update(changed)
    if _ask("Is it the wrong way up?"):
        settings["upside_down"] = "no" if settings.get("upside_down") == "yes" else "yes"
    return show()


def _ask(question: str) -> bool:
    try:
        return input(f"  {question} [y/N] ").strip().lower().startswith("y")
    except EOFError:
        return False


def _new_file(out: Path | None) -> Path:
    """Where a board file may be written. Find out now, not after every button was pressed."""
    if out is None:
        names = itertools.chain(["my-board.txt"], (f"my-board-{n}.txt" for n in itertools.count(2)))
        return next(path for path in map(Path, names) if not os.path.lexists(path))
    if not out.parent.is_dir():
        raise UserError(f"cannot use {out}: there is no folder called {out.parent}")
    return out
