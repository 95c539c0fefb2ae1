"""Reads a level from a Tiled map: parse, interpret, paint. Start at `maps.py`."""
