"""Fixed-point arithmetic. Positions are in 1/256 px, and speeds in 1/256 px a tick.

`>>` and `//` round down, which is toward zero for a body going right and away from zero for one
going left. Everything here rounds both signs alike, so a mirrored level plays as a mirror image.

MicroPython's small integers end at ±2³⁰, and anything larger allocates. Speeds take 13 bits and
sines 14, so a speed times a sine fits, and so does a speed squared.
"""

from picoslope.runtime import const, micropython

WHOLE = const(256)  # all of a share, or of a tick


@micropython.viper
def shrink(value: int, bits: int) -> int:
    """`value` / 2**`bits`, to the nearest. Halves round away from zero."""
    half = 1 << (bits - 1)
    if value < 0:
        return 0 - ((half - value) >> bits)
    return (value + half) >> bits


@micropython.viper
def divide(value: int, divisor: int) -> int:
    """`value` / a positive `divisor`, rounded toward zero."""
    if value < 0:
        return 0 - (0 - value) // divisor
    return value // divisor


@micropython.viper
def clamp(value: int, lowest: int, highest: int) -> int:
    if value < lowest:
        return lowest
    return value if value < highest else highest


@micropython.viper
def approach(value: int, target: int, step: int) -> int:
    """`value`, moved by at most `step` toward `target`."""
    if value < target:
        return value + step if value + step < target else target
    return value - step if value - step > target else target


@micropython.viper
def isqrt(value: int) -> int:
    """The square root of a `value` below 2³⁰, rounded down, found one binary digit at a time."""
    root = 0
    digit = 1 << 14
    while digit:
        guess = root + digit
        if guess * guess <= value:
            root = guess
        digit >>= 1
    return root
