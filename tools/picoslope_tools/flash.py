"""Installs a build on a Pico."""

import ast
import tempfile
from pathlib import Path
from typing import NamedTuple

from picoslope_tools.build import build, is_our_main, write_tree
from picoslope_tools.errors import UserError
from picoslope_tools.mpremote_link import find_port, mpremote

OLDEST = (1, 23)
_MPY_FORMAT = 6 | 3 << 8  # the low 10 bits of sys.implementation._mpy
_ARM = range(4, 9)  # its next 4 bits, for the processors that run armv6m code

_SURVEY = """
import os, sys
names = os.listdir('/')
start = b''
if 'main.py' in names:
    with open('/main.py', 'rb') as file:
        start = file.read(40)
python = sys.implementation
print((python.name, tuple(python.version)[:3], getattr(python, '_mpy', 0), names, start))
"""


class Survey(NamedTuple):
    python: str
    version: tuple[int, ...]
    mpy: int
    names: list[str]
    main_start: bytes


def flash(port: str | None, board: str | None) -> None:
    files = build(board)
    port = port or find_port()
    pico = Survey(*ast.literal_eval(mpremote(port, ["exec", _SURVEY]).strip().splitlines()[-1]))
    check_can_run(pico, port)

    if "main.py" in pico.names and not is_our_main(pico.main_start):
        kept = spare_name(pico.names)
        mpremote(port, ["exec", f"import os; os.rename('/main.py', '/{kept}')"])
        print(f"The Pico had a main.py that is not picoslope's. It is kept there as {kept}.")

    size = sum(map(len, files.values()))
    print(f"Copying {len(files)} files ({size // 1024} KB) to {port}...", flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_tree(files, folder)
        mpremote(
            port,
            ["cp", "-r", str(folder / "picoslope"), ":/"],
            ["cp", str(folder / "main.py"), ":/main.py"],  # last, so that it has a game to start
            ["reset"],
        )
    print("Done. The game is starting.")


def check_can_run(pico: Survey, port: str) -> None:
    version = ".".join(map(str, pico.version))
    cure = "install MicroPython 1.23 to 1.29 for Arm, as the README describes"
    if pico.python != "micropython" or pico.version < OLDEST:
        raise UserError(f"{port} runs {pico.python} {version}: {cure}")
    if pico.mpy & 0x3FF != _MPY_FORMAT or pico.mpy >> 10 & 15 not in _ARM:
        raise UserError(f"MicroPython {version} on {port} cannot load this build's code: {cure}")


def spare_name(names: list[str]) -> str:
    """A name for someone else's main.py that is not one of `names`."""
    name, number = "main_backup.py", 1
    while name in names:
        number += 1
        name = f"main_backup_{number}.py"
    return name
