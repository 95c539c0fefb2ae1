"""The level compiler: a source file becomes a Drawing, and a Drawing becomes bytes."""
