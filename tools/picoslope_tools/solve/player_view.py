"""What a player can see of a run. It runs on unix MicroPython too."""

from picoslope.engine import AIR, JUMPED, STOMPED, TOUCHED_SPRING, Body
from picoslope.engine.terrain.base import FULL_SIZE
from picoslope.game.rules.attempt import Attempt
from picoslope.game.rules.lookout import Lookout
from picoslope.game.views.chase import Chase
from picoslope.gfx.frame import HEIGHT, WIDTH

REACTION = 15  # ticks from seeing a thing to acting on it
_MARK_ERROR = 24  # px; a mark that is further than this from a landing has not shown it


def size_of(camera: Chase) -> "tuple[int, int]":
    """The width and the height of what it shows, in the level's pixels."""
    return WIDTH * FULL_SIZE // camera.zoom, HEIGHT * FULL_SIZE // camera.zoom


class View:
    """What one frame shows, in the level's pixels."""

    def __init__(self, camera: Chase, lookout: Lookout) -> None:
        self.left, self.top = camera.left, camera.top
        self.width, self.height = size_of(camera)
        self.landing, self.warning = lookout.landing, lookout.warning
        self._x, self._y = lookout.x >> 8, lookout.y >> 8

    def shows(self, x: int, y: int) -> bool:
        return 0 <= x - self.left < self.width and 0 <= y - self.top < self.height

    def marks(self, x: int, y: int) -> bool:
        return self.landing != 0 and (x - self._x) ** 2 + (y - self._y) ** 2 <= _MARK_ERROR**2

    def foretold(self, body: Body) -> bool:
        """Whether this frame showed or marked the place where the body has now landed."""
        x, y = body.x >> 8, (body.y >> 8) + body.radius - 1
        return self.shows(x, y) or self.marks(x, y)


class Foresight:
    """Has the game's own camera and lookout, and watches for a blind jump.

    That is one which lands where the screen did not show at take-off, with no sign there.
    """

    def __init__(self, attempt: Attempt) -> None:
        self._attempt = attempt
        self.lookout = Lookout(attempt.terrain)
        self.camera = Chase(attempt.terrain, self.lookout)
        self.cut()

    def cut(self) -> None:
        """The body has been put somewhere."""
        self.lookout.reset()
        self.camera.cut_to(self._attempt.body)
        self._note_take_off()
        self.jumped = self._told = False

    def view(self) -> View:
        return View(self.camera, self.lookout)

    def is_blind(self) -> bool:
        """Call it after each step."""
        attempt, body, camera = self._attempt, self._attempt.body, self.camera
        self.lookout.update(body, attempt.time)
        camera.follow(body)
        in_line = 0 <= (body.x >> 8) - self._left < self._width
        if body.state == AIR and not attempt.events & (TOUCHED_SPRING | STOMPED):
            self.jumped = self.jumped or attempt.events & JUMPED != 0
            return self.jumped and not (self._told or in_line)
        seen = in_line and 0 <= (body.y >> 8) - self._top < self._height - body.radius
        blind = self.jumped and not (seen or self._told)
        self._note_take_off()
        self.jumped = False
        self._told = attempt.marks.sign >= 0
        return blind

    def _note_take_off(self) -> None:
        self._left, self._top = self.camera.left, self.camera.top
        self._width, self._height = size_of(self.camera)
