"""From a map's files to its layers, tiles and outlines. Start at `document.py`."""
