"""Running code on unix MicroPython."""

import os
import subprocess

from picoslope_sim.writing import write_whole
from picoslope_tools.sources import PACKAGE


def run_micropython(folder, code, files=None, options=()):
    """Run code in `folder`, with `files` in it and the firmware's source on the path."""
    for name, data in {**(files or {}), "script.py": code.encode()}.items():
        write_whole(folder / name, data)
    result = subprocess.run(
        ["micropython", *options, "script.py"],
        cwd=folder,
        env={**os.environ, "MICROPYPATH": f".:{PACKAGE.parent}"},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout[-1000:] + result.stderr
    return result.stdout
