"""From a level's pixels to its file, for pictures, maps and sketches alike. Start at `sections.py`.

The page runs this on MicroPython, so it is plain Python with integers.
"""
