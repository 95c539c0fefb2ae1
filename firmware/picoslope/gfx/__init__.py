"""The one-bit renderer. It draws in the panel's own byte order, and allocates nothing.

The names here are its public interface.
"""

from picoslope.runtime import TYPE_CHECKING, offer_late

if TYPE_CHECKING:
    from picoslope.gfx.camera import Camera
    from picoslope.gfx.frame import HEIGHT, WIDTH
    from picoslope.gfx.public import draw_sprite, fill_box, make_sprite
    from picoslope.gfx.scenery import Scenery
    from picoslope.gfx.shapes import draw_circle, draw_line, fill_circle
    from picoslope.gfx.solids import draw_solids

__all__ = [
    "HEIGHT", "WIDTH", "Camera", "Scenery",
    "draw_circle", "draw_line", "draw_solids", "draw_sprite", "fill_box", "fill_circle",
    "make_sprite",
]  # fmt: skip

offer_late(
    globals(),
    {
        "frame": ("HEIGHT", "WIDTH"),
        "camera": ("Camera",),
        "scenery": ("Scenery",),
        "public": ("draw_sprite", "fill_box", "make_sprite"),
        "shapes": ("draw_circle", "draw_line", "fill_circle"),
        "solids": ("draw_solids",),
    },
)
