"""A sign's words, which must fit one line of the handheld's screen."""

import unicodedata

from pytiled_parser import tiled_object
from pytiled_parser.tiled_object import TiledObject

from picoslope.gfx.frame import WIDTH
from picoslope.gfx.text import Font
from picoslope_tools.art import font_glyphs
from picoslope_tools.errors import UserError

# What Unicode does not take apart: some letters, curly quotes and dashes.
_PLAIN = str.maketrans(
    {"Æ": "AE", "Œ": "OE", "Ø": "O", "Ł": "L", "Đ": "D", "Ð": "D", "Þ": "TH"}
    | dict.fromkeys("\u2018\u2019", "'")
    | dict.fromkeys("\u2013\u2014", "-")
)


def sign_words(thing: TiledObject, place: str) -> str:
    words = " ".join(_plain(thing.name or "").split())
    if not isinstance(thing, tiled_object.Rectangle) or not all(thing.size):
        raise UserError(f"{place} is a sign, so it must be a rectangle")
    if not words:
        raise UserError(f"{place} is a sign with no words: put them in its Name")
    if unknown := set(words) - {" ", *font_glyphs()}:
        raise UserError(
            f"{place} has {min(unknown)!r}, which the font lacks: keep to A-Z, 0-9 and .,:!?-+/()'"
        )
    if Font(font_glyphs()).width(words.encode()) > WIDTH:
        raise UserError(f"{place} is too long for the screen: keep it to about 24 letters")
    return words


def _plain(text: str) -> str:
    """In capitals, and without accents."""
    letters = unicodedata.normalize("NFKD", text.upper()).translate(_PLAIN)
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
