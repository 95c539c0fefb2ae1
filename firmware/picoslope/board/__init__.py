"""The handheld: the only code that imports `machine` or `rp2`. Start at `pico.py`."""
