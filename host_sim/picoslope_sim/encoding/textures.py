"""How each kind of ground looks on a one-bit screen."""

from picoslope_sim.encoding.masks import Slab, tile_of, without

_TOOTH = 4  # px, wide and long
_LOW = 6  # px; a hazard that is no taller has no teeth on its sides
_HOLES = {
    "ice": tile_of(lambda x, y: (x + y) % 2 == 0),
    "springs": tile_of(lambda x, y: y % 2 == 0),
    "boosts": tile_of(lambda x, y: (x + y) % 4 < 2),
    "one_way": tile_of(lambda x, y: x % 4 != 0),
}
# The gaps beside the tips of teeth and between their roots, for upright teeth and for level ones.
_GAPS = (
    (tile_of(lambda x, y: x % _TOOTH != 1), tile_of(lambda x, y: x % _TOOTH == 3)),
    (tile_of(lambda x, y: y % _TOOTH != 1), tile_of(lambda x, y: y % _TOOTH == 3)),
)


def draw_picture(slab: Slab) -> int:
    """What the player sees: all the ground, with a pattern for each special kind."""
    masks = slab.masks
    picture = masks["ground"] | masks["layer_0"] | masks["layer_1"] | masks["one_way"]
    under_a_top = slab.moved(picture, 0, 1)
    for name, holes in _HOLES.items():
        if masks[name]:
            picture = without(picture, masks[name] & under_a_top & slab.pattern(holes))
    if hazards := masks["hazards"]:
        picture = without(picture | hazards, hazards & _between_teeth(slab, hazards))
    return picture


def _between_teeth(slab: Slab, hazards: int) -> int:
    """Teeth point out of each side that is open to the air."""
    air = without(slab.inside, hazards | slab.masks["ground"])

    def gaps(across: int, down: int) -> int:
        """Of the teeth that point one way, and the opposite way."""
        beside_tips, between_roots = map(slab.pattern, _GAPS[across])
        found = 0
        for depth in range(1, _TOOTH + 1):
            dx, dy = across * depth, down * depth
            near_air = slab.moved(air, dx, dy) | slab.moved(air, -dx, -dy)
            found |= near_air & (beside_tips if depth <= _TOOTH // 2 else between_roots)
        return found

    return gaps(0, 1) | gaps(1, 0) & _tall(slab, hazards)


def _tall(slab: Slab, hazards: int) -> int:
    """Where over _LOW of the rows within _LOW px are hazard."""
    digits = [slab.inside, 0, 0]  # of a count for each pixel. It starts at 1, so 7 more overflow it
    tall = 0
    for down in range(-_LOW, _LOW + 1):
        carry = slab.moved(hazards, 0, down)
        for place, digit in enumerate(digits):
            digits[place], carry = digit ^ carry, digit & carry
        tall |= carry
    return tall
