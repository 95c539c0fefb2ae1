"""The game: its scenes and its loop. It never asks whether it is on a Pico or in the simulator."""
