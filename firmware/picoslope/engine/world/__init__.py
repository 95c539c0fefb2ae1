"""The things in a level that move, and what they do to bodies. Start at `World.step`.

Two habits here are for the CPU budget. An object is tested with `is not None`, because a Pico takes
ten times as long to find whether it is true. And all that a tick reads is set on the object itself,
because an attribute of its class takes five times as long to find.
"""
