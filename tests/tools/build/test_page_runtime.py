"""Getting MicroPython's WebAssembly build, from a stand-in for npm."""

import gzip
import hashlib
import io
import subprocess
import tarfile
from pathlib import Path

import pytest

from picoslope_tools.build.page import runtime
from picoslope_tools.errors import UserError

FILES = {"package/micropython.mjs": b"script", "package/micropython.wasm": b"wasm"}


def package(files):
    archive = io.BytesIO()
    with tarfile.open(fileobj=archive, mode="w:gz") as tar:
        for name, data in files.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(data)
            tar.addfile(entry, io.BytesIO(data))
    return archive.getvalue()


@pytest.fixture
def answers(tmp_path, monkeypatch):
    """What npm gives each time that it is run: a package, or None for a failure."""
    answers = []

    def npm(command, cwd, **_):
        assert (command[:2], command[-1]) == (["npm", "pack"], runtime.PACKAGE)
        if data := answers.pop(0):
            Path(cwd, "a.tgz").write_bytes(data)
        return subprocess.CompletedProcess(command, not data, b"", b"npm error code ENOTFOUND\n")

    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(runtime.shutil, "which", lambda name: name if answers else None)
    monkeypatch.setattr(runtime.subprocess, "run", npm)
    for name, data in FILES.items():
        monkeypatch.setitem(runtime.SHA256, name, hashlib.sha256(data).hexdigest())
    return answers


def test_it_is_fetched_once_and_again_if_the_cache_is_damaged(answers):
    for _ in range(2):
        answers.append(package(FILES))
        assert runtime.find_runtime() == runtime.find_runtime() == (b"script", b"wasm")
        assert not answers
        runtime.cached_path().write_bytes(package(FILES)[:60])


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ([], "install Node.js"),
        ([None], "ENOTFOUND"),
        ([package(FILES | {"package/micropython.wasm": b"other"})], "SHA-256 differs"),
        ([package({"a": b""})], "SHA-256 differs"),
    ],
)
def test_a_failure_gives_the_cure_and_the_way_to_supply_a_file(answers, given, words):
    answers += given
    with pytest.raises(UserError, match=f"{words}.*npm pack @micropython.*--runtime FILE"):
        runtime.find_runtime()
    assert not runtime.cached_path().exists()


@pytest.mark.parametrize("saved", [bytes, gzip.decompress], ids=["as it is", "unzipped"])
def test_a_file_stands_in_for_npm_and_need_be_given_only_once(answers, tmp_path, saved):
    (tmp_path / "a.tgz").write_bytes(saved(package(FILES)))
    assert (
        runtime.find_runtime(tmp_path / "a.tgz") == runtime.find_runtime() == (b"script", b"wasm")
    )
    (tmp_path / "a.tgz").write_text("<html>")
    with pytest.raises(UserError, match=r"a\.tgz is not"):
        runtime.find_runtime(tmp_path / "a.tgz")
