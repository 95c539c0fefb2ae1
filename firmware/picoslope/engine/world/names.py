"""The build puts this package's names here, to be loaded before its code: see game/names.py."""
