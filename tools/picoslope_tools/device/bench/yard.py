"""The benchmark's level of moving things, which all fit on one screen."""

import copy
import tempfile
from pathlib import Path
from xml.etree import ElementTree

from picoslope_tools.levels.compile.encoding import compile_drawing
from picoslope_tools.levels.read.formats import read_drawing

YARD = Path(__file__).with_name("yard.tmx")
_WIDTH = 128  # px
_GAP = 3  # screens between the yard and its first copy
_MARKS = ("start", "goal")


def compile_yard(room: int = 0, copies: int = 0) -> bytes:
    """With room far to its right for some copies of itself, and so many of those drawn."""
    tree = ElementTree.parse(YARD)
    if room:
        tree.getroot().set("width", str((1 + _GAP + room) * _WIDTH // 8))
    layer = tree.findall("objectgroup")[0]
    originals = [shape for shape in layer if shape.get("class") not in _MARKS]
    for number in range(copies):
        for shape in map(copy.deepcopy, originals):
            shape.set("id", str(len(layer) + 1))
            shape.set("x", str(int(shape.attrib["x"]) + (1 + _GAP + number) * _WIDTH))
            layer.append(shape)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / YARD.name
        tree.write(path)
        return compile_drawing(read_drawing(path))
