"""Makes a page shorter, in the way that `_expand` in the engine's pages.py undoes."""

from picoslope.engine.terrain.pages import LONGEST_COPY, MOST_NEW

_SHORTEST_COPY = 2  # bytes
_REACH = 256  # how far off the bytes that are copied can be


def squeeze(page: bytes) -> bytes:
    """A page is expanded from its end, so this works on it backwards too."""
    data = _backwards(page)
    out = bytearray()
    best = (0, 0, 0)  # the most that has been saved, and the lengths of `out` and `data` then
    at = done = 0
    while at < len(data):
        length, distance = _longest_copy(data, at)
        if length and _source(data, at + 1, length + 2) >= 0:  # it pays to wait
            length = 0
        new = data[done:at] if length else data[done : at + 1]
        at += length or 1
        if length or len(new) == MOST_NEW:
            out += bytes([len(new) * (LONGEST_COPY + 1) + length]) + new
            out += bytes([distance - 1]) if length else b""
            done = at
            if at - len(out) > best[0]:
                best = (at - len(out), len(out), at)
    return _backwards(bytes(out[: best[1]]) + data[best[2] :])


def _backwards(data: bytes) -> bytes:
    return bytes(reversed(data))  # MicroPython's bytes have no [::-1]


def _longest_copy(data: bytes, at: int) -> tuple[int, int]:
    """The length and the distance of the longest repeat that starts here, or else zeros."""
    found = (0, 0)
    most = min(LONGEST_COPY, len(data) - at)
    length = _SHORTEST_COPY
    while (source := _source(data, at, length)) >= 0:
        while length < most and data[source + length] == data[at + length]:
            length += 1
        found = (length, at - source)
        length += 1
    return found


def _source(data: bytes, at: int, length: int) -> int:
    """The nearest place from which so many bytes can be copied, or -1."""
    if length > LONGEST_COPY or at + length > len(data):
        return -1
    return data.rfind(data[at : at + length], at - _REACH if at > _REACH else 0, at + length - 1)
