"""The host's stand-ins for a board: a window, headless runs, a panel model, an emulated Pico."""
