"""Throws bodies about and reports where they go. It runs on all three runtimes."""

from binascii import crc32

from replay import heap_lock, heap_unlock

from picoslope.engine import OUT, Body, Hills, Level, Tuning, World
from picoslope.gfx import draw_solids


def report(level, throws, ticks, say=print):
    noise = 1
    for throw in range(throws):
        hills = Hills(throw) if throw % 5 == 4 else None
        tuning = Tuning(bounce=(0, 200, 0)[throw % 3])
        body = Body(hills or Level(level).terrain, tuning, ("tile", "probe")[throw & 1])
        body.throw(10 + throw * 53 % 230, 8, throw * 977 % 5000 - 2500, throw * 613 % 3000)
        buttons = 0
        for _ in range(ticks):
            noise = (noise * 75 + 74) % 65537
            if noise % 9 == 0:
                buttons = noise >> 6 & 31
            heap_lock()
            try:
                body.step(buttons)
                if hills:
                    body.x -= hills.extend(body.x)
            finally:
                heap_unlock()
            say(f"{body.x} {body.y} {body.vx} {body.vy} {body.angle} {body.state} {body.layer}")


def report_world(level, start, radius, keys, say=print):
    """The player, the boulders, the creatures, and the pixels of the moving ground."""
    world = World(Level(level))
    body = world.add(Body(world.terrain, radius=radius)).body
    for buttons in keys:
        if body.state == OUT:
            world.reset()
            body.throw(start[0], start[1], 0, 0)
        frame = bytearray(1024)
        heap_lock()
        try:
            events = world.step(buttons)
            draw_solids(frame, world, start[0] - 64, start[1] - 24)
        finally:
            heap_unlock()
        bodies = [body] + [boulder.body for boulder in world.boulders]
        places = [(it.x, it.y, it.vx, it.vy, it.state) for it in bodies]
        places += [(it.left, it.top, it.beaten) for it in world.creatures]
        say(f"{events} {crc32(frame)} {places}")
