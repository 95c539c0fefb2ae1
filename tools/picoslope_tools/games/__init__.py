"""Reads and checks someone's own game. ../own_game.py runs it, and ../build.py builds it."""
