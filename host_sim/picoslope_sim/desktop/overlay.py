"""Draws what a body senses over an enlarged frame."""

import math

from PIL import Image, ImageDraw

from picoslope.engine import AIR, OUT, Body
from picoslope.engine.maths.trig import QUARTER, fine_sin
from picoslope.engine.sensing.disc import ABOVE, BELOW, LEFTWARD, RIGHTWARD
from picoslope.engine.sensing.sensors import TILE, Sensors
from picoslope.engine.states import STATE_NAMES
from picoslope.engine.terrain.base import FULL_SIZE
from picoslope.gfx.framing import Framing
from picoslope_sim.desktop.pictures import DARK, to_image

SCALE = 7
GROUND = (96, 104, 120)
SENSOR = (80, 220, 120)
SURFACE = (255, 200, 40)
VELOCITY = (255, 90, 90)
TEXT = (255, 255, 255)
_PALETTE = (DARK, GROUND, SENSOR, SURFACE, VELOCITY, TEXT)
_TICKS_AHEAD = 8  # the arrow ends where the body would be this much later
_SIDES = {BELOW: (0, 1), ABOVE: (0, -1), LEFTWARD: (-1, 0), RIGHTWARD: (1, 0)}


def draw_overlay(frame: bytes, scene: object) -> Image.Image:
    """Describes `scene.body`, if there is one, as `scene.camera` sees it."""
    image = to_image(frame, SCALE)
    image.putpalette([channel for colour in _PALETTE for channel in colour])
    body, camera = getattr(scene, "body", None), getattr(scene, "camera", None)
    if not isinstance(body, Body) or body.state == OUT:
        return image
    pen = ImageDraw.Draw(image)
    centre = (body.x / 256 - getattr(camera, "left", 0), body.y / 256 - getattr(camera, "top", 0))
    scale = SCALE * (camera.zoom / FULL_SIZE if isinstance(camera, Framing) else 1)

    def at(x: float, y: float) -> tuple[float, float]:
        """From 1/256 px off the body's centre."""
        return (centre[0] + x / 256) * scale, (centre[1] + y / 256) * scale

    # The overlay has sensors of its own, so that looking cannot disturb the body.
    radius = body.radius * 256
    sensors = Sensors(body.terrain, body.tuning, TILE, radius)
    sensors.look(body.x, body.y, body.layer)
    pen.ellipse([at(-radius, -radius), at(radius, radius)], outline=SENSOR, width=2)
    for side, (x, y) in _SIDES.items():
        reach = radius + max(0, sensors.gap(body.x, body.y, side, radius))
        pen.line([at(x * radius, y * radius), at(x * reach, y * reach)], SENSOR, 2)

    surface = "in the air"
    if body.state != AIR:
        surface = f"angle {body.angle} = {((body.angle + 128) % 256 - 128) * 360 / 256:.0f}°"
        if sensors.feel(
            body.x, body.y, fine_sin(body.fine_angle), fine_sin(body.fine_angle + QUARTER), 64
        ):
            turn = body.angle * math.tau / 256
            x, y = sensors.to_x, sensors.to_y
            along, up = 3 * radius * math.cos(turn), 3 * radius * math.sin(turn)
            pen.line([at(x - along, y + up), at(x + along, y - up)], SURFACE, 2)
            pen.ellipse([at(x - 160, y - 160), at(x + 160, y + 160)], SURFACE)

    if body.vx or body.vy:
        x, y = body.vx * _TICKS_AHEAD, body.vy * _TICKS_AHEAD
        way = math.atan2(y, x)
        barbs = [at(x - 400 * math.cos(way + b), y - 400 * math.sin(way + b)) for b in (-0.5, 0.5)]
        pen.line([at(0, 0), at(x, y)], VELOCITY, 3)
        pen.polygon([at(x, y), *barbs], VELOCITY)

    lines = (
        (f"{STATE_NAMES[body.state]} at {body.x >> 8},{body.y >> 8}, layer {body.layer}", TEXT),
        (surface, SURFACE),
        (f"velocity {body.vx},{body.vy}", VELOCITY),
    )
    for row, (words, colour) in enumerate(lines):
        pen.text((8, image.height - 70 + 22 * row), words, colour, font_size=18)
    return image
