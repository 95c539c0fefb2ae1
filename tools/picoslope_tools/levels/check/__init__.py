"""Whether a compiled level will play on a Pico."""
