"""The things in a level that move, and what they do to bodies. Start at `World.step`."""
