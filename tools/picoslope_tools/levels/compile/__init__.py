"""From a Drawing to the file that the engine reads."""
