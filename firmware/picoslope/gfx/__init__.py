"""The one-bit renderer. It draws in the panel's own byte order, and allocates nothing.

The names in `public.py` are its public interface.
"""

from picoslope.runtime import TYPE_CHECKING, offer_public_names

if TYPE_CHECKING:
    from picoslope.gfx.public import *  # noqa: F403

offer_public_names(globals())
