"""Keeps commands from replacing the user's files. Start at `guard.py`."""
