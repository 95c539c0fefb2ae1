"""Builds that differ from today's: altered ones, and the releases themselves."""

import io
import os
import subprocess
import sys
import tarfile

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import ARM, LISTING, with_listing
from picoslope_tools.build.modules import compile_modules
from picoslope_tools.build.packs import CODE_PACK, DATA_PACK, pack_code, pack_data
from support.paths import ROOT

FIRST_RELEASE, SECOND_RELEASE = "18be585", "810a928"


def with_modules(changed):
    """The code pack, with these .mpy files changed, or left out if they are None."""
    modules = {**compile_modules(ARM), **changed}
    return {CODE_PACK: pack_code({name: it for name, it in modules.items() if it is not None})}


def with_data(changed):
    return {DATA_PACK: pack_data(game_data() | changed)}


def relisted(files):
    game = {name: data for name, data in files.items() if name not in (LISTING, BOARD_FILE)}
    return files | with_listing(game)


class Release:
    """A release's own command line, from the repository's history."""

    def __init__(self, folder, commit):
        self._folder = folder
        archive = subprocess.run(["git", "archive", commit], cwd=ROOT, capture_output=True)
        assert archive.returncode == 0, "this needs the whole history: run git fetch --unshallow"
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder)

    def run(self, *words):
        self.python("-m", "picoslope_tools", *words)

    def python(self, *words):
        """What Python prints, with the release's packages."""
        paths = [str(self._folder / name) for name in ("firmware", "host_sim", "tools")]
        settings = {"PYTHONPATH": os.pathsep.join(paths), "XDG_CACHE_HOME": str(self._folder)}
        command = [sys.executable, *map(str, words)]
        result = subprocess.run(command, env=os.environ | settings, capture_output=True, text=True)
        assert result.returncode == 0, result.stderr
        return result.stdout

    def build(self):
        out = self._folder / "built"
        if not out.exists():
            self.run("build", "--out", out)
        return files_in(out)


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}
