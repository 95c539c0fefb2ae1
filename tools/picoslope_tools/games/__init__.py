"""Reads and checks someone's own game. Start at `source.py`."""
