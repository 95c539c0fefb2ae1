"""The page, as one more board. This Python runs in the browser, on MicroPython.

Start at `session.py`, which the JavaScript in `static/` calls.
"""
