"""An emulated Pico: rp2040py running the official MicroPython, with a panel and buttons."""
