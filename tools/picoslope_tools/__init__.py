"""The picoslope command line: level compiler, build, flash and trace."""
