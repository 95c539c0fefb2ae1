"""Drawing for other people's games. Viper checks no bounds, so these check what it is given."""

from picoslope.gfx.camera import Camera
from picoslope.gfx.frame import HEIGHT, WIDTH, check_frame
from picoslope.gfx.frame import fill_box as _fill_box
from picoslope.gfx.scenery import Scenery
from picoslope.gfx.sprites import draw_picture
from picoslope.runtime import TYPE_CHECKING, const, len, max, min

if TYPE_CHECKING:
    from picoslope.gfx.shapes import draw_circle, draw_line, fill_circle
    from picoslope.gfx.solids import draw_solids
    from picoslope.gfx.text_sprites import make_sprite

__all__ = [
    "HEIGHT", "WIDTH", "Camera", "Scenery",
    "draw_circle", "draw_line", "draw_solids", "draw_sprite", "fill_box", "fill_circle",
    "make_sprite",
]  # fmt: skip

_FAR = const(4096)  # px: further than any sprite reaches, and far short of viper's 32 bits


def fill_box(frame: bytearray, left: int, top: int, right: int, bottom: int, lit: int = 1) -> None:
    """Light or darken the pixels from (left, top) to just before (right, bottom)."""
    check_frame(frame)
    if left < WIDTH and top < HEIGHT and right > 0 and bottom > 0:
        _fill_box(frame, max(left, 0), max(top, 0), min(right, WIDTH), min(bottom, HEIGHT), lit)


def draw_sprite(
    frame: bytearray, sprite: "bytes | memoryview", x: int, y: int, facing: int = 1
) -> None:
    """Draw with the picture's top left at (x, y), mirrored if `facing` is negative."""
    check_frame(frame)
    width = sprite[0] if len(sprite) > 1 else None
    if not isinstance(width, int) or len(sprite) != 2 + 2 * width * sprite[1]:
        raise ValueError("a sprite must come from make_sprite, or be one frame of a sheet")
    if -_FAR < x < _FAR and -_FAR < y < _FAR:
        draw_picture(frame, sprite, 0, x, y, -1 if facing < 0 else 1)


def __getattr__(name: str) -> object:
    """The rest take much heap, and many programs do without them."""
    if name == "draw_solids":
        from picoslope.gfx.solids import draw_solids

        return draw_solids
    if name == "make_sprite":
        from picoslope.gfx.text_sprites import make_sprite

        return make_sprite
    if name in __all__:
        from picoslope.gfx.shapes import draw_circle, draw_line, fill_circle

        return {"draw_circle": draw_circle, "draw_line": draw_line}.get(name, fill_circle)
    raise AttributeError(name)
