"""From the pieces of a map to a Drawing. Start at `painter.py`."""
