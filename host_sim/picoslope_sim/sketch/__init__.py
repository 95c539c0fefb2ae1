"""A level made of strokes and things, as the page's editor draws it. docs/sketches.md describes it.

The host and the page both run this, so it is plain Python with integers. Start at `model.py`, and
then `compiler.py`.
"""
