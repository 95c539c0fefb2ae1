"""Enough of MicroPython, on CPython, to run someone's own game. Start at `importer.py`."""
