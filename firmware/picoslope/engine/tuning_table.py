"""Every number that decides how a body feels, in one table."""

# Each has its default, lowest and highest. The limits keep every product within ±2³⁰.
# The units and meanings are comments, which `picoslope tuning` reads. As strings they would take
# 2 KB that the heap budget cannot spare. A speed is in 1/256 px per tick, an accel is in 1/256 px
# per tick², and a share is of 256.
# fmt: off
TABLE = {
    "gravity":        (  32, 0,  512),  # accel: The downward pull
    "dive":           (  16, 0,  512),  # accel: Extra downward pull while tucked
    "max_speed":      (4096, 1, 4096),  # speed: The cap on speed
    "grip":           ( 256, 0,  256),  # share: How much of the slope's pull the feet cancel
    "max_climb":      (  36, 0,   64),  # binary degrees: The steepest ground to stand on
    "walk_speed":     ( 288, 0, 4096),  # speed: Walking pace, along the surface
    "walk_accel":     (  24, 0, 4096),  # accel: Starting, stopping and turning on foot
    "run_drag":       (   6, 0, 4096),  # accel: Slows a body on foot to walking pace
    "roll_friction":  (   1, 0,  512),  # accel: Slows a tucked body on the ground
    "bounce":         (   0, 0,  256),  # share: Speed into a surface that a tucked body gets back
    "min_bounce":     (  64, 1, 4096),  # speed: A rebound slower than this is a landing
    "jump_speed":     ( 620, 0, 4096),  # speed: What a jump adds
    "jump_cut":       ( 112, 0,  256),  # share: How much of the rest of a jump releasing A takes
    "grace_ticks":    (   6, 0,   60),  # ticks: A jump still works this long after leaving a ledge
    "buffer_ticks":   (   5, 0,   60),  # ticks: A jump may be pressed this long before landing
    "nudge":          (   3, 0,    4),  # px: How far a jump is moved round a corner that it clips
    "air_accel":      (  14, 0, 4096),  # accel: Steering in the air, up to walking pace
    "glide_lift":     (  56, 0, 1024),  # accel: How fast a glide slows a fall; 0 is no glide
    "glide_sink":     ( 128, 0, 4096),  # speed: The fall that a glide settles to
    "glide_drag":     (   3, 0,  256),  # share: Forward speed that a glide loses each tick
    "ice_grip":       (  64, 0,  256),  # share: How much of `grip` is left on ice
    "ice_traction":   (  48, 0,  256),  # share: How much of steering and friction is left on ice
    "spring_speed":   (1100, 1, 4096),  # speed: How fast a spring throws a body from its face
    "boost_accel":    ( 160, 0, 4096),  # accel: A boost's push, the way the body is going
    "boost_speed":    (1400, 0, 4096),  # speed: The speed at which a boost stops pushing
    "probe_distance": (  24, 2,   24),  # px: How far apart the two probes end
}
# fmt: on
