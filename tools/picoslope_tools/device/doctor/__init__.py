"""`picoslope doctor`: checks a handheld, and works out wiring that is not known."""
