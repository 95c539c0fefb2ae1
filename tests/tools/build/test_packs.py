"""Packs, as the build writes them and as the firmware reads them."""

import random

import pytest

from picoslope.board.mount import Pack
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.packs import DATA_PACK, pack_code
from support.runtimes import run_micropython

READ_ALL = """
import vfs
from picoslope.board.data_files import PackedFiles
from picoslope.board.mount import DATA, Pack
vfs.mount(Pack("data.pack"), DATA)
files = PackedFiles()
print(*files.names("levels"))
for path in {paths}:
    print(files.read(path).hex(), files.read(path, 30).hex())
"""


def test_each_module_is_found_in_its_folder_and_no_other_is(tmp_path, monkeypatch):
    monkeypatch.setattr("gc.mem_free", lambda: 1 << 30, raising=False)
    modules = {f"a/b/m{size}.mpy": random.Random(size).randbytes(size) for size in range(50)}
    (tmp_path / "code.pack").write_bytes(pack_code(modules))
    pack = Pack(str(tmp_path / "code.pack"))
    assert [pack.stat(path)[0] for path in ("/a", "/a/b", "/a/b/m3.mpy")] == [16384, 16384, 32768]
    with pytest.raises(OSError, match="2"):
        pack.stat("/a/m3.mpy")
    for path, data in modules.items():
        with pack.open("/" + path, "rb") as file:
            assert file.read(len(data)) == data


def test_two_paths_with_one_checksum_stop_the_build():
    with pytest.raises(ValueError, match="buckeroo has the checksum of another path"):
        pack_code({"plumless": b"", "buckeroo": b""})


@pytest.mark.micropython
def test_micropython_reads_back_every_file_whole_and_in_part(tmp_path, firmware):
    data = game_data()
    code = READ_ALL.format(paths=list(data))
    names, *lines = run_micropython(tmp_path, code, {"data.pack": firmware[DATA_PACK]}).splitlines()
    assert names.split() == [path[7:] for path in data if path.startswith("levels/")]
    assert lines == [f"{whole.hex()} {whole[:30].hex()}" for whole in data.values()]
