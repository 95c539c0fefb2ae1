"""What someone else's game is given: see ../own_game.py. Our game loads none of it."""
