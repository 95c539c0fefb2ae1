"""Compiles the tunes in firmware/tunes into what kit/sound.py plays.

A tune's file has comments after `;`, a line such as `beat 8` with the ticks of a beat, and then the
notes, as `make_sound` reads them.
"""

import struct

from picoslope.audio import make_sound
from picoslope.kit.sound import REST_TICKS, THEN_REST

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
            note = (hertz + THEN_REST, ticks - REST_TICKS) if hertz else (0, ticks)
            tune += struct.pack(_NOTE, *note)
    return bytes(tune)
