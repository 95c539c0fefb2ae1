"""What can happen to a body in a tick. `Body.step` returns these, as bits of one integer."""

from picoslope.runtime import const

JUMPED = const(1)
LEFT_GROUND = const(2)  # it began the tick on the ground, and ended it in the air
LANDED = const(4)  # it began the tick in the air, and ended it on the ground
BOUNCED = const(8)  # a ball came back off a surface, as `tuning.bounce` lets it
HIT_WALL = const(16)  # a wall or a ceiling was in its way
BOOSTED = const(32)  # it came onto a boost from other ground
SPRANG = const(64)  # a spring threw it
TOUCHED_SPRING = const(128)  # the same, or it only clipped a spring's corner
PUBLIC = const(255)

# These two are for the engine itself.
INTERRUPTED = const(256)  # the tick was anything but smooth travel, on the ground or in the air
STRUCK = const(512)  # its velocity was split against a surface, which ends a jump

# What only a world can do to a body. `World.step` returns these, with those of the body's own step.
CRUSHED = const(1024)  # something pressed it against other ground, and now it is OUT
HURT = const(2048)  # it met a creature on foot, or a deadly boulder ran into it
BOWLED = const(4096)  # as a ball, it knocked a creature over
STOMPED = const(8192)  # in the air, it bounced off a creature
SMASHED = const(16384)  # it broke through a wall
CRUMBLED = const(32768)  # the ground that it came onto began to crumble
BUMPED = const(65536)  # it ran into another body, or another into it
