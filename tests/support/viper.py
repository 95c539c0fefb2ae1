"""A program that prints what viper makes of the edges of its types."""

VIPER = """
from array import array
import framebuf
_STEP = const(3)
SIZE = const(8)
unused: NoSuchType = 0

@micropython.native
def twice(value: NoSuchType) -> NoSuchType:
    return value * 2

@micropython.viper
def store(small: ptr8, buffer, value: int):
    wide = ptr16(buffer)
    for at in range(SIZE):
        small[at] = value * at - _STEP
    small[1] += 200
    wide[1] = value * value
    ptr32(buffer)[1] = 0 - value
    ptr8(int(small) + 5)[1] = 513

@micropython.viper
def load(words: ptr32, halves: ptr16) -> int:
    return (words[1] >> 4) + halves[2]

@micropython.viper
def signed(seed: int) -> int:
    for _ in range(9):
        seed = seed * 1103515 + 12345
        seed ^= seed >> 7
        seed += ~seed << 3
    return seed

@micropython.viper
def unsigned(seed: uint) -> uint:
    for _ in range(9):
        seed ^= seed << 13
        seed ^= seed >> 17
    return seed - uint(1)

@micropython.viper
def mixed(seed: int, shift: int) -> int:
    low, high = uint(seed), seed
    if not (copy := low):
        return 0
    copy -= uint(9)
    return int(copy >> shift) + (high - 9 >> shift) + int((low << 31 if shift else low) >> 30)

class Painter:
    @micropython.viper
    def paint(self, canvas) -> bool:
        ptr8(canvas)[0] = -1
        return bool(self)

small, wide = bytearray(8), array("H", [0] * 4)
store(small, wide, 1234)
print(list(small), list(wide), load(wide, wide), twice(2))
print([(signed(seed), unsigned(seed)) for seed in (1, -5, 0xFFFFFFF0, 0)])
print([mixed(seed, shift) for seed in (3, -3, 10) for shift in (0, 4)])
print(Painter().paint(framebuf.FrameBuffer(small, 8, 8, framebuf.MONO_VLSB)), small[0])
"""
