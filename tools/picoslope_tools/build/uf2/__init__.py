"""`picoslope uf2`: MicroPython and the game in one file. Start at `command.py`."""
