"""A world with all that a game can add to one, driven by noise. It runs on all three runtimes."""

from binascii import crc32

from replay import heap_lock, heap_unlock

WIDTH = 160  # px


class Toys:
    """With a `way` of -1 it is the mirror image."""

    def __init__(self, engine, seed, way=1):
        self.noise, self.way = seed + 1, way
        tops = [100 - abs(x - 70) * (1 + seed % 3) // 8 for x in range(WIDTH)]
        terrain = engine.Heights(tops[::way], 120)
        self.world = world = engine.World(terrain)
        tuning = engine.Tuning(bounce=seed % 2 * 150)
        self.bodies = [engine.Body(terrain, tuning, radius=it) for it in (4, 3, 5, 2)]
        for body, x in zip(self.bodies, (50, 70, 100, 120)):  # noqa: B905
            world.add(body)
            body.throw(self.pixel(x), 40, 0, 0)
        self.flipper = self.add(((-2, -2), (24, -1), (24, 1), (-2, 3)), 30, 70)
        self.bat = self.add(((-8, -2), (8, -2), (8, 2), (-8, 2)), 110, 75)
        a, b, c, d = self.bodies
        world.add_rod(a, b, 20)
        world.add_spring(b, c, 25, 20, 9)
        world.add_rod(d, (self.pixel(120), 10), 30)
        if seed % 2:  # a chain
            world.add_rod(c, d, 22)
        world.members[0].ground()  # the first question allocates

    def pixel(self, x):
        return x if self.way > 0 else WIDTH - 1 - x

    def edge(self, x):
        return x if self.way > 0 else WIDTH - x

    def add(self, corners, x, y):
        return self.world.add_ground([(self.way * u, v) for u, v in corners], self.edge(x), y)

    def step(self):
        self.noise = noise = (self.noise * 75 + 74) % 65537
        choice, size = noise % 23, (noise >> 5) % 81 - 40
        if choice == 0:
            self.flipper.turn_to(self.way * size, 1500)
        elif choice == 1:
            self.bat.move_to(self.edge(90 + size), 60 + noise % 20, 600)
        elif choice == 2:
            self.bat.spin(self.way * size * 9)
        elif choice == 3:
            self.bat.switch(size > -25)
        elif choice == 4:
            self.bodies[noise & 3].set_pull(self.way * size, noise % 50 - 40)
        self.world.step(8)
        for member in self.world.members:
            member.ground()
            member.hit()

    def state(self):
        """As it would be unmirrored."""
        way, found = self.way, []
        for member in self.world.members:
            body = member.body
            x = body.x if way > 0 else WIDTH * 256 - body.x
            found.append((x, body.y, way * body.vx, body.vy, member.events, member.hit_speed))
        return found


def report(seeds, ticks, say=print):
    from picoslope import engine
    from picoslope.gfx import draw_solids

    for seed in range(seeds):
        toys = Toys(engine, seed)
        for _ in range(ticks):
            frame = bytearray(1024)
            heap_lock()
            try:
                toys.step()
                draw_solids(frame, toys.world, 10, 40)
            finally:
                heap_unlock()
            say(f"{crc32(frame)} {toys.state()}")
