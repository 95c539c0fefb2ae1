"""Compiles the tunes in firmware/tunes into what game/sounds.py plays.

A tune's file has comments after `;`, a line such as `beat 8` with the ticks of a beat, and then the
notes, as `make_sound` reads them.
"""

import struct

from picoslope.audio import make_sound

_NOTE = "<HB"  # hertz and ticks


def compile_tune(text: str) -> bytes:
    """Each note ends a little early. That gives a rhythm, and leaves room to hear rolling."""
    words = [word for line in text.splitlines() for word in line.partition(";")[0].split()]
    if words[:1] != ["beat"]:
        raise ValueError("a tune must begin with a line such as `beat 8`")
    beat = int(words[1])
    tune = bytearray()
    for word in words[2:]:
        for hertz, ticks in struct.iter_unpack(_NOTE, make_sound(word, beat)):
            rest = beat * 2 // 5 if hertz else 0
            tune += struct.pack(_NOTE, hertz, ticks - rest)
            tune += struct.pack(_NOTE, 0, rest) if rest else b""
    return bytes(tune)
