"""Imports run one way, and no folder is crowded, in all three packages."""

import graphlib
from collections import Counter, defaultdict

import pytest

from support.imports import import_graph
from support.paths import ROOT

PACKAGES = ["firmware/picoslope", "host_sim/picoslope_sim", "tools/picoslope_tools"]
MOST_MODULES = 16
each_package = pytest.mark.parametrize("package", [ROOT / it for it in PACKAGES], ids=PACKAGES)


def cycles(package):
    """For each folder whose modules and sub-packages import each other in a ring, one such ring."""
    folders = defaultdict(lambda: defaultdict(set))
    for name, wanted in import_graph(package).items():
        for other in wanted - {name}:
            ours, theirs = name.split("."), other.split(".")
            depth = next(at for at, part in enumerate(ours) if part != theirs[at])
            folders[".".join(ours[:depth])][ours[depth]].add(theirs[depth])
    found = {}
    for folder, children in folders.items():
        try:
            graphlib.TopologicalSorter(children).prepare()
        except graphlib.CycleError as error:
            found[folder] = error.args[1][::-1]
    return found


def crowded_folders(package):
    sizes = Counter(path.parent for path in package.rglob("[!_]*.py"))
    return {
        folder.relative_to(package).as_posix(): size
        for folder, size in sizes.items()
        if size > MOST_MODULES
    }


@each_package
def test_no_folders_children_import_each_other_in_a_ring(package):
    assert any(import_graph(package).values())
    assert cycles(package) == {}


@each_package
def test_no_folder_is_crowded(package):
    crowded = crowded_folders(package)
    crowded.pop("commands", None)  # which has one for each command
    assert crowded == {}


@pytest.mark.parametrize(
    "back",
    [
        "import pack.inner.b",
        "from pack.inner import b",
        "from .inner.b import thing",
        "if TYPE_CHECKING:\n    from pack.inner.b import Thing",
        "def late():\n    from pack import inner",
    ],
)
def test_a_ring_is_found_even_if_no_single_module_is_in_one(tmp_path, back):
    package = tmp_path / "pack"
    (package / "inner").mkdir(parents=True)
    for name in ("top", "inner/__init__", "inner/b"):
        (package / f"{name}.py").touch()
    (package / "inner/a.py").write_text("from pack.top import thing")
    assert cycles(package) == {}
    (package / "top.py").write_text(back)
    assert {folder: set(ring) for folder, ring in cycles(package).items()} == {
        "pack": {"inner", "top"}
    }


def test_a_seventeenth_module_crowds_a_folder(tmp_path):
    for name in ("__init__", *"abcdefghijklmnop"):
        (tmp_path / f"{name}.py").touch()
    assert crowded_folders(tmp_path) == {}
    (tmp_path / "q.py").touch()
    assert crowded_folders(tmp_path) == {".": 17}
