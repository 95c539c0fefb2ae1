"""Makes the files for a Pico, a UF2 or a page. Start at `installation.py`."""
