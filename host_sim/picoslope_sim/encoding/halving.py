"""Makes a level half its size, for a camera that has pulled back.

Its shapes are shrunk first and given their patterns afterwards, or the patterns would be lost.
"""

from array import array

from picoslope_sim.encoding.masks import Slab, number, without

_DEEPENED = 2  # px, of ice, springs and boosts. Their patterns need about four rows


def halve(slab: Slab) -> tuple[Slab, int]:
    """A slab to draw the picture of, and its hazards, for the game to warn of."""
    width, height = (slab.width + 1) >> 1, (slab.height + 1) >> 1
    half = Slab(width, height, slab.stride >> 1, slab.left >> 1, slab.columns >> 1)
    masks = slab.masks

    def shrunk(mask: int) -> int:
        """A pixel stands for two or more of its four, or for one that would otherwise be lost."""
        if not mask:
            return 0
        some, most = _by_fours(slab, mask)
        return most | without(some, half.grown(most))

    ground = half.masks["ground"] = shrunk(masks["ground"] | masks["layer_0"] | masks["layer_1"])
    for name in ("ice", "springs", "boosts"):
        mask = shrunk(masks[name])
        for _ in range(_DEEPENED):
            mask |= mask << 1
        half.masks[name] = mask & ground
    one_way = shrunk(masks["one_way"])
    half.masks["one_way"] = without(one_way | half.moved(one_way, 0, 1), ground)
    hazards = masks["hazards"] and _by_fours(slab, masks["hazards"])[0]
    # A pixel larger, which leaves room for its teeth.
    half.masks["hazards"] = hazards | without(half.grown(hazards) & half.inside, ground)
    return half, hazards


def _by_fours(slab: Slab, mask: int) -> tuple[int, int]:
    """At half size: the squares of four pixels that have any set, and those that have two."""
    if slab.height & 1:  # then the last row counts twice
        mask |= without(mask << 1, slab.inside)
    if slab.width & 1:
        mask |= (mask >> (last := (slab.width - 1 - slab.left) * slab.step)) << last + slab.step
    either, both = mask | mask >> slab.step, mask & mask >> slab.step
    some, most = either | either >> 1, both | both >> 1 | either & either >> 1
    return _even_pixels(slab, some), _even_pixels(slab, most)


def _even_pixels(slab: Slab, mask: int) -> int:
    stride = slab.stride
    data = mask.to_bytes((slab.columns + 1) * stride, "little")
    columns = [data[x * stride : (x + 1) * stride] for x in range(0, slab.columns, 2)]
    pairs = len(columns) * stride // 2
    # The even bits of each pair of bytes close up, by ones, twos and fours, into its first byte.
    bits = number(b"".join(columns)) & number(b"\x55\x55" * pairs)
    for shift, kept in ((1, b"\x33\x33"), (2, b"\x0f\x0f"), (4, b"\xff\x00")):
        bits = (bits | bits >> shift) & number(kept * pairs)
    return number(bytes(iter(array("H", bits.to_bytes(2 * pairs, "little")))))
