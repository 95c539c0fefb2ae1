"""Checksums of every tick of a run, to compare with a release's. It runs on MicroPython too."""

from binascii import crc32

from replay import Replay


def digest(read, level, keys):
    """Of the body's state, and of the pixels."""
    sums = [0, 0]

    def note(line):
        _, pixels, *state = line.split()
        sums[0] = crc32(" ".join(state[:9]).encode(), sums[0])
        sums[1] = crc32(pixels.encode(), sums[1])

    Replay(read, keys, level, {}, note).play()
    return f"{sums[0]:08x} {sums[1]:08x}"


def report(runs):
    def read(name):
        with open(name, "rb") as file:
            return file.read()

    for level, keys in runs:
        print(digest(read, level, keys))
