"""Reads a level from a Tiled map. Start at `reader.py`."""
