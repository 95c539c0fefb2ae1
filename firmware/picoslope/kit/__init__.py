"""What anyone's game is given, ours included. Start at `loop.py`, and then `own_game.py`."""
