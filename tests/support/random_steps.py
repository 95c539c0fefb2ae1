"""Throws bodies about and reports where they go. It runs on all three runtimes."""

from replay import heap_lock, heap_unlock

from picoslope.engine import Body, Hills, Level, Tuning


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
