"""An hour of random buttons."""

import ast
import statistics

import pytest

from picoslope.game.storage.saves import SAVE
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import DATA, compile_modules
from picoslope_tools.inlining import inline_constants
from picoslope_tools.levels.check.heap import GAME_HEAP
from picoslope_tools.sources import built_in_levels
from support.paths import SUPPORT
from support.playing import proof
from support.runtimes import run_micropython
from support.saved import save_with

# Objects here are twice a Pico's size, and machine code is not counted. The budget itself is tested
# on the emulated Pico.
PICO_HEAP = GAME_HEAP + 70_000  # bytes
SCENES = "Title Demo Menu CampaignMenu OwnLevels Play Results EndlessMenu Endless Lab Settings"


@pytest.mark.micropython
def test_an_hour_through_every_scene_raises_nothing_and_memory_does_not_grow(tmp_path):
    # As plain files: this MicroPython is not a Pico's, and does not mount the packs.
    files = {f"picoslope/{name}": data for name, data in compile_modules("x64").items()}
    files |= {DATA + name: data for name, data in game_data().items()}
    files |= {f"{DATA}proofs/{name}": proof(name) for name in built_in_levels()}
    files[DATA + "own/pogo.lvl"] = files[DATA + "levels/pogo.lvl"]
    files["soak.py"] = inline_constants((SUPPORT / "soak.py").read_text("utf-8")).encode()
    all_open = [f"level 00000000 9999 0 {name}" for name in built_in_levels()]
    files["saves/" + SAVE] = save_with(*all_open)

    # A Pico collects as it opens the files of its packs.
    code = "import gc\ngc.threshold(16 * 1024)\nfrom soak import soak\nsoak(60, 1)"
    *lines, seen, left_out = run_micropython(
        tmp_path, code, files, ("-X", f"heapsize={PICO_HEAP}")
    ).splitlines()
    assert set(ast.literal_eval(seen.removeprefix("seen "))) >= set(SCENES.split())
    assert left_out == "left out []"  # no level was too large
    # It is weighed at the title every five minutes. At first it learns the names in each module.
    heap = [int(line.removeprefix("heap ")) for line in lines]
    assert len(heap) == 13
    # A single reading can be 600 bytes high, which the next is not. A leak raises them all.
    assert statistics.median(heap[8:]) <= max(heap[4:8])
