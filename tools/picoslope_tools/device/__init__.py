"""Finding a Pico, and talking to it."""
