"""The handheld. Only `pico.py` imports `machine`, so the drivers are tested on the host as they are."""
