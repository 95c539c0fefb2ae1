"""Makes a sketch's marks, and the records of its things that move, to fit the painted ground."""

from picoslope.engine.maths.fixed import isqrt
from picoslope.engine.maths.trig import QUARTER, TURN, UNIT, fine_sin
from picoslope.engine.terrain import things
from picoslope.engine.terrain.level import CHECKPOINT, GEM, GOAL, START, Level
from picoslope.game.rules.attempt import Attempt, touches_hazard
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.sections import pack_thing
from picoslope_sim.sketch.model import SketchError

if TYPE_CHECKING:
    from picoslope_sim.encoding.masks import Masks
    from picoslope_sim.sketch.model import Item

_MARKS = {"start": START, "goal": GOAL, "checkpoint": CHECKPOINT, "gem": GEM}
_LIFT = 32  # px long, as are the next four
_PLANK = 3  # the thickness of a lift and of a see-saw
_BOULDER = 6  # its radius
_RELEASED_AT = 56  # from a body, so that a boulder is on the screen when it falls
_CREATURE = 8  # across
_LIFT_SPEED, _CREATURE_SPEED = 192, 96  # in 1/256 px a tick
_LIFT_WAIT = 40  # ticks, at each end
_TILT = TURN * 20 // 360
_TICKS_A_TURN = 8  # of a wheel, for each pixel of its radius


def mark_of(item: "Item", masks: "Masks") -> tuple[int, ...]:
    """All but a gem stand on the ground, even if that was drawn after them."""
    x, y = item.points[0]
    floor = None if item.kind == "gem" else _floor_at(masks, x, y)
    if floor is None and item.kind in ("start", "checkpoint"):
        raise SketchError(f"{item} has no ground under it: move it, or draw some there")
    return _MARKS[item.kind], x, max(0, (y if floor is None else floor) - 1), 1, 1


def record_of(item: "Item", masks: "Masks") -> bytes:
    builders = {"lift": _lift, "seesaw": _seesaw, "wheel": _wheel, "boulder": _boulder}
    return builders.get(item.kind, _creature)(item, masks)


def require_footing(level: Level) -> None:
    """Try a body wherever the game will put one."""
    name = "its start"
    try:
        body = Attempt(level).body
        for kind, x, y, _, _ in level.marks:
            if kind in (START, CHECKPOINT):
                name = f"the {'start' if kind == START else 'checkpoint'} at {x},{y + 1}"
                body.place(x, y)
                if touches_hazard(level.terrain, body.x, body.y, body.x, body.y):
                    raise SketchError(f"{name} is in thorns: move it")
    except ValueError:
        raise SketchError(f"there is no room to stand at {name}: move it")


def _is_floor(masks: "Masks", x: int, y: int) -> bool:
    return masks.has("ground", x, y) or masks.has("one_way", x, y)


def _floor_at(masks: "Masks", x: int, y: int) -> "int | None":
    """The top of the ground that a pixel is in, or else of the first ground below it."""
    while _is_floor(masks, x, y) and _is_floor(masks, x, y - 1):
        y -= 1
    while y < masks.height and not _is_floor(masks, x, y):
        y += 1
    return y if y < masks.height else None


def _lift(item: "Item", masks: "Masks") -> bytes:
    (x, y), (to_x, to_y) = item.points
    dx, dy = to_x - x, to_y - y
    trip = _LIFT_WAIT + isqrt(dx * dx + dy * dy) * 256 // _LIFT_SPEED + 1
    stops = [(_LIFT_WAIT, 0, 0), (trip, dx, dy), (trip + _LIFT_WAIT, dx, dy), (2 * trip, 0, 0)]
    fields = things.MOVER, 0, x - _LIFT // 2, y, _LIFT, _PLANK, 0, 0
    return pack_thing(fields, stops) + bytes([(1 << _PLANK) - 1]) * _LIFT


def _seesaw(item: "Item", masks: "Masks") -> bytes:
    (x, y), arm = item.points[0], item.size

    def swing(way: int) -> int:
        """Until the top of that end meets the ground, so that it leaves no step."""
        for angle in range(0, _TILT, 2):
            across = arm * fine_sin(angle + QUARTER) // UNIT
            tip = x + across - 1 if way > 0 else x - across
            if masks.has("ground", tip, y + arm * fine_sin(angle) // UNIT):
                return angle
        return _TILT

    return pack_thing((things.SEESAW, 0, x - arm, y, 2 * arm, _PLANK, swing(-1), swing(1)), [])


def _wheel(item: "Item", masks: "Masks") -> bytes:
    """It has four paddles."""
    (x, y), unit = item.points[0], things.CORNER_UNIT
    tip = item.size * unit
    corners = [(tip, -3 * unit), (tip, 3 * unit), (2 * unit, 2 * unit)]
    for _ in range(3):
        corners += [(-down, across) for across, down in corners[-3:]]
    stops = [((at + 1) % len(corners), across, down) for at, (across, down) in enumerate(corners)]
    fields = things.TURNING, things.CLOCKWISE, x - 1, y - 1, 2, 2, 0, _TICKS_A_TURN * item.size
    return pack_thing(fields, [(0, item.size + 1, 0)] + stops)


def _boulder(item: "Item", masks: "Masks") -> bytes:
    """It is lifted clear of the ground."""
    x, y = item.points[0]
    aside = range(-_BOULDER, _BOULDER)
    rim = [(dx, isqrt(_BOULDER**2 - min(dx * dx, (dx + 1) ** 2))) for dx in aside]
    while any(masks.has("ground", x + dx, y + dy) for dx, half in rim for dy in (half, 0, -half)):
        y -= 1
    if y < _BOULDER:
        raise SketchError(f"{item} is inside the ground: move it to where it has room")
    size = 2 * _BOULDER
    fields = things.BOULDER, 0, x - _BOULDER, y - _BOULDER, size, size, _RELEASED_AT, 0
    return pack_thing(fields, [])


def _creature(item: "Item", masks: "Masks") -> bytes:
    """It sets off to the left. With no ground under it, it flies."""
    x, y = item.points[0]
    floor = _floor_at(masks, x, y)
    y = y if floor is None else floor
    route = []
    for way in (-1, 1):
        reach = min(item.size, (x if way < 0 else masks.width - x) - _CREATURE // 2)
        rows = [y] * (reach + 1) if floor is None else _walk(masks, x, y, way, reach)
        steps = list(range(0, len(rows) - 1, _CREATURE)) + [len(rows) - 1]
        out = [(way * step, rows[step] - y) for step in steps]
        route += out[1:] + list(reversed(out[:-1]))
    stops = [(0, 0, 0)]
    for across, down in route:
        tick, last_x, last_y = stops[-1]
        distance = isqrt((across - last_x) ** 2 + (down - last_y) ** 2 << 16)
        stops.append((tick + distance // _CREATURE_SPEED, across, down))
    flags = things.FLIES if floor is None else 0
    box = x - _CREATURE // 2, max(0, y - _CREATURE), _CREATURE, _CREATURE
    return pack_thing((things.CREATURE, flags) + box + (0, 0), stops[1:] or [(1, 0, 0)])


def _walk(masks: "Masks", x: int, y: int, way: int, reach: int) -> list[int]:
    """The floor's row under each step, to just short of a ledge, a wall, thorns or a steep face."""
    rows = [y]
    half = _CREATURE // 2
    for _ in range(reach + half):
        x += way
        near = [rows[-1] + step for step in (0, -1, 1, -2, 2)]
        found = [y for y in near if _is_floor(masks, x, y) and not _is_floor(masks, x, y - 1)]
        if not found or abs(found[0] - rows[max(0, len(rows) - half)]) > half + 1:
            break
        overhead = range(found[0] - _CREATURE, found[0])
        if any(masks.has(name, x, y) for y in overhead for name in ("ground", "hazards")):
            break
        rows.append(found[0])
    return rows[: max(1, len(rows) - half)]
