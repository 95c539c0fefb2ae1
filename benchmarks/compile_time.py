"""Times compiling a picture and a map of growing size. Run it with `make bench-compile`."""

import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
from PIL import Image

from picoslope_tools.levels.loading import load_level

HEIGHT = 512


def write_levels(folder: Path, width: int) -> list[Path]:
    """The same hills, as pixels and as a smooth line."""
    xs = np.arange(width + 1)
    tops = 300 + 110 * np.sin(xs / 190) + 22 * np.sin(xs / 41) + 6 * np.sin(xs / 17)
    rgb = np.full((HEIGHT, width, 3), 255, dtype=np.uint8)
    rgb[np.arange(HEIGHT)[:, np.newaxis] > tops[:-1]] = 0
    rgb[100, 20] = (0, 255, 0)
    Image.fromarray(rgb).save(folder / "hills.png")
    points = " ".join(f"{x},{tops[x]:.1f}" for x in xs[::16])
    (folder / "hills.tmx").write_text(
        f'<map width="{width // 8}" height="{HEIGHT // 8}" tilewidth="8" tileheight="8">'
        '<objectgroup><object class="start" x="20" y="100"/><object><properties>'
        '<property name="smooth" value="true"/><property name="fill" value="true"/>'
        f'</properties><polyline points="{points}"/></object></objectgroup></map>'
    )
    return [folder / "hills.png", folder / "hills.tmx"]


def main() -> None:
    print("| Level | Seconds | Peak memory, MB | Compiled, KB |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for width in (2048, 4096, 8192):
            for path in write_levels(Path(folder), width):
                load_level(path)  # so that loading libraries is not counted
                began = time.perf_counter()
                size = len(load_level(path).data)
                seconds = time.perf_counter() - began
                tracemalloc.start()
                load_level(path)
                peak = tracemalloc.get_traced_memory()[1]
                tracemalloc.stop()
                figures = f"{seconds:.2f} | {peak / 2**20:.0f} | {size / 1024:.1f}"
                print(f"| {width}×{HEIGHT} {path.suffix} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
