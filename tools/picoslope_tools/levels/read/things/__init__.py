"""From what an author draws to the records of the things that move. Start at `building.py`."""
