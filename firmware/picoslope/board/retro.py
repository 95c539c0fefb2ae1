"""The `retro` handheld, which is also the README's breadboard wiring. Numbers are GP numbers."""

I2C = 1
SDA = 14
SCL = 15

# Each button joins its pin to ground.
UP = 2
DOWN = 3
LEFT = 4
RIGHT = 5
A = 6
B = 7
