"""A level goes one way: `read/` makes a Drawing, `compile/` its bytes, and `check/` a verdict."""
