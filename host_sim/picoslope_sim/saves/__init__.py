"""Moving progress from place to place. The page runs this too, so it keeps to MicroPython."""
