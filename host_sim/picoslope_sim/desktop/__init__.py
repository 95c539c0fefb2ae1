"""The game on a computer: its window, sound, saves and recordings. Start at `host_board.py`."""
