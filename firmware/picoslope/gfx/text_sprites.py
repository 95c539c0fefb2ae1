"""Makes a sprite from text. sprites.py says how one is laid out."""


def make_sprite(*rows: str) -> bytes:
    """A sprite, from rows of text in which # is lit. Its outline and its holes are dark."""
    width = max(len(row) for row in rows) + 2 if rows else 2
    pages = (len(rows) + 9) >> 3
    if width > 255 or pages > 255:
        raise ValueError("a sprite is at most 253 px wide and 2038 tall")
    sprite = bytearray(2 + 2 * width * pages)
    sprite[0] = width
    sprite[1] = pages
    for y in range(len(rows) + 2):
        near = rows[max(0, y - 2) : y + 1]
        lit = [x for row in near for x in (row.find("#"), row.rfind("#")) if x >= 0]
        row = rows[y - 1] if 0 < y <= len(rows) else ""
        for x in range(min(lit), max(lit) + 3) if lit else ():
            at = 2 + 2 * (x * pages + (y >> 3))
            sprite[at + 1] |= 1 << (y & 7)
            if x and row[x - 1 : x] == "#":
                sprite[at] |= 1 << (y & 7)
    return bytes(sprite)
