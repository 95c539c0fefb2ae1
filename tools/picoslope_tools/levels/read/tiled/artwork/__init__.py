"""Reads a map that is painted with an ordinary tileset. Start at `reading.py`."""
