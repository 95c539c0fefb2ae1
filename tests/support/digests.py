"""A checksum of every tick of a run, to compare with a release's. It runs on MicroPython too."""

from binascii import crc32

from replay import Replay


def digest(read, level, keys):
    """Of the body's state."""
    sums = [0]

    def note(line):
        sums[0] = crc32(" ".join(line.split()[2:11]).encode(), sums[0])

    Replay(read, keys, level, {}, note).play()
    return f"{sums[0]:08x}"


def report(runs):
    def read(name):
        with open(name, "rb") as file:
            return file.read()

    for level, keys in runs:
        print(digest(read, level, keys))
