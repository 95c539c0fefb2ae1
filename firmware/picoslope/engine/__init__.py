"""Slope physics in integers. The names in `public.py` are the engine's public interface.

To learn how it works, read `slope.py`, and then `Body.step` in `body.py`.
"""

from picoslope.runtime import TYPE_CHECKING, offer_public_names

if TYPE_CHECKING:
    from picoslope.engine.public import *  # noqa: F403

offer_public_names(globals())
