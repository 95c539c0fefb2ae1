"""Makes the emulator about three times quicker, where there is a C compiler.

rp2040py's wheel suits every version of Python, and pays for that on each emulated instruction.
It includes its C files, so this compiles them again for the running Python, which then prefers
them. The emulated times are the same either way. `make fast-emulator` runs it.
"""

import shlex
import subprocess
import sysconfig
import tempfile
from concurrent.futures import ThreadPoolExecutor
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import distribution
from pathlib import Path


def recompile() -> str:
    """Returns what happened. The emulator is left as it was unless every file compiles."""
    native = Path(str(distribution("rp2040py").locate_file("rp2040py/native")))
    names = {path: path.stem + EXTENSION_SUFFIXES[0] for path in native.glob("*.c")}
    if all((native / name).exists() for name in names.values()):
        return "The emulator needs no compiling."
    linker = shlex.split(sysconfig.get_config_var("LDSHARED") or "cc -shared")
    command = [*linker, "-O2", "-DNDEBUG", "-fPIC", "-w", "-I" + sysconfig.get_path("include")]
    try:
        with tempfile.TemporaryDirectory(dir=native) as folder, ThreadPoolExecutor() as pool:

            def compile_one(source: Path) -> Path:
                out = Path(folder) / names[source]
                subprocess.run([*command, source, "-o", out], check=True, capture_output=True)
                return out

            for out in list(pool.map(compile_one, names)):
                out.replace(native / out.name)
    except (OSError, subprocess.CalledProcessError):
        return "With no C compiler, or no headers for Python, the emulator stays slower."
    return "The emulator is now compiled for this Python."


if __name__ == "__main__":
    print(recompile())
