"""MicroPython and the game in one file. Start at `making.py`."""
