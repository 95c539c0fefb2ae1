"""The picoslope command line: level compiler, build, flash and trace."""

__version__ = "0.2.0"  # pyproject.toml reads it here, and package.json has a copy
