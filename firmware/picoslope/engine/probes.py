"""The angle of the ground from its pixels alone.

The classic way is to find the ground's height in two columns and look the difference up in an
arctangent table. That is blind to walls and ceilings, takes a cliff for a ramp, and moves in
jumps as each probe passes a stair. So these two probes start together where the body touches and
*walk* apart along the edge of the pixels, whichever way it turns. Each stops at a real corner.
The angle is that of the sum of all their steps, with the middle ones counting most.
"""

from picoslope.engine.fixed import clamp
from picoslope.engine.native import const, micropython, ptr8
from picoslope.engine.trig import fine_atan2, turn_between

# A point of the edge is a corner when the ARM steps before it and the ARM steps after it head
# different ways. On straight stairs of any angle they differ by one step at most. Where level
# ground meets 45°, or a 3 px step, they differ by 3 across and 3 down. A 2 px step is a bump.
ARM = const(6)
SHARP = const(3 * 3 + 3 * 3)

_MIDDLE = const(25)  # the path's first step is from this point to the next; room for 17 + ARM + 2
_YS = const(2 * _MIDDLE + 2)  # the path is its points' xs, then their ys, then their bends
_BENDS = const(2 * _YS)
PATH_SIZE = const(3 * _YS)

ON_CORNER = const(8192)  # added to the angle of a reading that is of a corner, not of a face
_ASTRAY = const(4096)  # not an angle


@micropython.viper
def _walk(window: ptr8, path: ptr8, pixel: int, out: int, steps: int) -> int:
    """Record the edge for `steps` each way from the face of a pixel that looks toward `out`.

    `pixel` is a bit number and `out` a step between bit numbers, as in disc.py. The path runs
    with the air on its left: rightward along a floor.
    """
    forward = 64  # the top of a pixel, from its top left corner
    corner = pixel
    if out == 1:
        forward = -64
        corner = pixel + 65
    elif out == 64:
        forward = 1
        corner = pixel + 64
    elif out == -64:
        forward = -1
        corner = pixel + 1
    way = 1
    while way >= -1:
        solid = pixel
        air = out
        ahead = forward * way
        point = corner + forward if way > 0 else corner
        index = _MIDDLE + 1 if way > 0 else _MIDDLE
        stop = index + (steps + 1) * way
        while index != stop:
            path[index] = point >> 6 & 63
            path[_YS + index] = point & 63
            index += way
            bit = (solid + ahead + air) & 4095
            if window[bit >> 3] >> (bit & 7) & 1:  # the edge turns toward the air
                solid = bit
                ahead, air = air, 0 - ahead
            else:
                bit = (solid + ahead) & 4095
                if window[bit >> 3] >> (bit & 7) & 1:  # it goes straight on
                    solid = bit
                else:  # it turns round this pixel
                    ahead, air = 0 - air, ahead
            point += ahead
        way -= 2

    index = _MIDDLE - steps + ARM
    while index <= _MIDDLE + 1 + steps - ARM:
        bend_x = path[index - ARM] + path[index + ARM] - 2 * path[index]
        bend_y = path[_YS + index - ARM] + path[_YS + index + ARM] - 2 * path[_YS + index]
        path[_BENDS + index] = (bend_x * bend_x + bend_y * bend_y) & 255
        index += 1
    return 0


@micropython.viper
def _reach(path: ptr8, contact: int, index: int, way: int, distance: int, steps: int) -> int:
    """Where a probe stops, going on from point `index`: `distance` px from the contact, or sooner
    at a corner, which is a point that bends sharply, and no less than its neighbours do.
    """
    stop = contact + steps * way
    while index != stop:
        x = path[index] - path[contact]
        y = path[_YS + index] - path[_YS + contact]
        if x * x + y * y >= distance * distance:
            break
        bend = path[_BENDS + index]
        if bend >= SHARP and bend >= path[_BENDS + index - 1] and bend >= path[_BENDS + index + 1]:
            break
        index += way
    return index


@micropython.viper
def _heading(path: ptr8, start: int, end: int) -> int:
    """The fine angle of the sum of the steps between two points.

    The weights fall smoothly to nothing at both ends, so a stair enters the sum without a jolt.
    The answer is _ASTRAY if the steps mostly cancel, as they do going round a speck.
    """
    rise = 0
    run = 0
    total = 0
    index = start
    while index < end:
        weight = (2 * (index - start) + 1) * (2 * (end - index) - 1)
        weight *= weight
        total += weight
        run += (path[index + 1] - path[index]) * weight
        rise += (path[_YS + index] - path[_YS + index + 1]) * weight
        index += 1
    if (rise if rise > 0 else 0 - rise) + (run if run > 0 else 0 - run) < total >> 1:
        return _ASTRAY
    divisor = (total >> 13) + 1
    rise = rise // divisor if rise > 0 else 0 - (0 - rise) // divisor
    run = run // divisor if run > 0 else 0 - (0 - run) // divisor
    return int(fine_atan2(rise, run))


@micropython.viper
def probe(window: ptr8, path: ptr8, pixel: int, x: int, y: int, distance: int) -> int:
    """The fine angle of the ground where `pixel` touches a disc at (x, y) in the window.

    The probes end `distance` px apart. `path` is PATH_SIZE bytes for them to work in.
    """
    left = pixel >> 6 << 8
    top = (pixel & 63) << 8
    to_x = int(clamp(x, left, left + 256)) - x  # from the disc's centre to the contact
    to_y = int(clamp(y, top, top + 256)) - y
    out = -1 if to_y > 0 else 1
    if to_y == 0 or window[(pixel + out) >> 3] >> ((pixel + out) & 7) & 1 != 0:
        out = -64 if to_x > 0 else 64
    half = distance >> 1
    steps = (half * 17 + 6) // 12  # √2 steps a pixel, on a diagonal
    _walk(window, path, pixel, out, steps + ARM)

    back = _MIDDLE  # the points on each side of the contact, or the one that it is at
    front = _MIDDLE + 1
    if path[back] << 8 == x + to_x and path[_YS + back] << 8 == y + to_y:
        front = back
    elif path[front] << 8 == x + to_x and path[_YS + front] << 8 == y + to_y:
        back = front
    start = int(_reach(path, back, back, -1, half, steps))
    end = int(_reach(path, front, front, 1, half, steps))
    if start != end:
        angle = int(_heading(path, start, end))
        return angle if angle != _ASTRAY else int(fine_atan2(to_x, to_y)) + ON_CORNER

    # A disc on a corner tips round it, from the angle of one face to that of the other.
    angle = int(fine_atan2(to_x, to_y))
    behind = int(_heading(path, _reach(path, back, back - 1, -1, half, steps), back))
    ahead = int(_heading(path, front, _reach(path, front, front + 1, 1, half, steps)))
    if behind != _ASTRAY and ahead != _ASTRAY:
        to_behind = int(turn_between(angle, behind))
        to_ahead = int(turn_between(angle, ahead))
        if to_behind * to_ahead > 0:  # both faces are to one side, so take the nearer
            angle = behind if to_behind * to_behind < to_ahead * to_ahead else ahead
    return angle + ON_CORNER
