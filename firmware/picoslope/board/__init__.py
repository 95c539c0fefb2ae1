"""The handheld. Only `pico.py` imports `machine`, so the drivers run on the host too."""
