"""Names for the frames of the sheets in the sprites folder."""


class Art:
    def __init__(self, kit) -> None:
        hero = kit.sprites("hero")
        self.idle = hero.animation(0, 1, 0, 1, 0, 2, ticks=(30, 30, 30, 30, 24, 6))
        self.walk = hero.animation(3, 4, 5, 6, ticks=5)
        self.rising, self.falling, self.hurt = hero[7], hero[8], hero[9]
        # These two are played by distance in place of time, so a "tick" is a pixel rolled.
        self.ball = hero.animation(*range(10, 18), ticks=7)
        self.boulder = kit.sprites("boulder").animation(ticks=7)

        beetle, bat = kit.sprites("beetle"), kit.sprites("bat")
        self.beetle, self.beaten_beetle = beetle.animation(0, 1), beetle[2]
        self.bat, self.beaten_bat = bat.animation(0, 1, 2, 1, ticks=5), bat[3]

        coin = kit.sprites("coin")
        self.coin = coin.animation(0, 1, 2, 1, ticks=(20, 5, 5, 5))
        self.jewel = coin.animation(3, 4, ticks=(24, 8))

        posts = kit.sprites("posts")
        self.lowered_flag, self.raised_flag = posts.animation(0), posts.animation(1, 2)
        self.goal, self.sign = posts.animation(3, 4), posts.animation(5)
