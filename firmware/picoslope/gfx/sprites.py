"""Sprites: small pictures with a dark outline, so that they show against lit ground.

A sprite's bytes are its width, its height in pages, and then for each column and each page of it
a byte of pixels and a byte of mask. The outline is part of it, one pixel all round.
"""

from picoslope.engine.native import micropython, ptr8


def load_sprites(data: bytes) -> dict[str, bytes]:
    """Split a compiled sheet, in which each sprite follows its name and the name's length."""
    sprites = {}
    at = 0
    while at < len(data):
        start = at + 1 + data[at]
        end = start + 2 + 2 * data[start] * data[start + 1]
        if end > len(data):
            raise ValueError("the sprite sheet is cut short")
        sprites[str(data[at + 1 : start], "ascii")] = data[start:end]
        at = end
    return sprites


@micropython.viper
def draw_sprite(frame: ptr8, sprite: ptr8, x: int, y: int, facing: int) -> int:
    """Draw with the picture's top left at (x, y), mirrored if `facing` is -1 and not 1.

    Returns the picture's width.
    """
    width = int(sprite[0])
    pages = sprite[1]
    x -= 1  # the outline
    y -= 1
    shift = y & 7
    if facing < 0:
        x += width - 1
    source = 2
    for _ in range(width):
        if x >= 0 and x < 128:
            at = (y >> 3) * 128 + x
            ink = 0
            mask = 0
            for page in range(pages + 1):  # each page of the sprite straddles two of the frame
                if page < pages:
                    ink |= sprite[source + 2 * page] << shift
                    mask |= sprite[source + 2 * page + 1] << shift
                if at >= 0 and at < 1024:
                    frame[at] = (frame[at] & (mask ^ 255) | ink) & 255
                ink >>= 8
                mask >>= 8
                at += 128
        source += 2 * pages
        x += facing
    return width - 2
