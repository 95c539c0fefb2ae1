"""The one-bit renderer. It draws in the panel's own byte order, and allocates nothing.

The names here are its public interface.
"""

from picoslope.runtime import TYPE_CHECKING

if TYPE_CHECKING:
    from picoslope.gfx.public import (
        HEIGHT,
        WIDTH,
        Camera,
        Scenery,
        draw_sprite,
        fill_box,
        make_sprite,
    )
    from picoslope.gfx.shapes import draw_circle, draw_line, fill_circle
    from picoslope.gfx.solids import draw_solids

__all__ = [
    "HEIGHT", "WIDTH", "Camera", "Scenery",
    "draw_circle", "draw_line", "draw_solids", "draw_sprite", "fill_box", "fill_circle",
    "make_sprite",
]  # fmt: skip


def __getattr__(name: str) -> object:
    """Loads a module when it is asked for. A game has no heap to spare for one it does not use."""
    if name not in __all__:
        raise AttributeError(name)
    if name == "draw_solids":
        from picoslope.gfx.solids import draw_solids

        return draw_solids
    if name in ("draw_circle", "draw_line", "fill_circle"):
        import picoslope.gfx.shapes as shapes

        return getattr(shapes, name)
    import picoslope.gfx.public as public

    return getattr(public, name)
