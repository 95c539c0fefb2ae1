"""A best-first search over the buttons. It runs on unix MicroPython too, five times as fast.

Of all the runs that come to much the same place at much the same speed, only the first goes on.
That keeps the search finite, so it can afford to go back up a hill when the way ahead is shut.
"""

from heapq import heappop, heappush

from picoslope.engine.buttons import DOWN, LEFT, RIGHT, A
from picoslope.engine.events import TOUCHED_SPRING
from picoslope.engine.snapshots import Snapshots
from picoslope.engine.states import AIR, WALK
from picoslope.engine.terrain.level import CHECKPOINT, GEM, Level
from picoslope.engine.world.snapshots import WorldSnapshots
from picoslope.game.rules.attempt import LOST, Attempt
from picoslope.gfx.camera import Camera
from picoslope.runtime import TYPE_CHECKING
from picoslope_tools.solve.timing import Timing

if TYPE_CHECKING:
    from typing import Any

GRID = 8  # px; of the maps of distance

_MOVES = (RIGHT, DOWN, RIGHT | A, LEFT, LEFT | A, 0)
_CHANGE = 14  # ticks that a change of buttons is charged, so that runs come out plain
_SECOND_THOUGHTS = 360  # px: how far behind the furthest foothold a run is still worth trying
_COUNTS = (8191, 8191, 127, 61, 4)  # of each part of a cell
_MOST_HOLDS = 8  # of one move, while it has yet to get anywhere


class Foresight:
    """Watches for a blind jump: A, used to land where the screen did not show at take-off.

    A sign at the take-off excuses one that crosses a pit or spikes.
    """

    def __init__(self, attempt: Attempt, deadly: bytes) -> None:
        self.camera = Camera(attempt.terrain)
        self.camera.cut_to(attempt.body)
        self._attempt = attempt
        self._deadly = deadly  # for each column
        self._left = self._top = 0
        self.jumped = self._risked = self._told = False

    def is_blind(self, buttons: int) -> bool:
        """Call it after each step."""
        body, camera = self._attempt.body, self.camera
        camera.follow(body)
        x, y = body.x >> 8, body.y >> 8
        if body.state == AIR and not self._attempt.events & TOUCHED_SPRING:
            self.jumped = self.jumped or buttons & A != 0
            self._risked = self._risked or self._deadly[x] != 0
            return self.jumped and not (self._told or 0 <= x - self._left < 128)
        seen = 0 <= x - self._left < 128 and 0 <= y - self._top < 60
        blind = self.jumped and not (seen or (self._told and self._risked))
        self._left, self._top = camera.left, camera.top
        self.jumped = self._risked = False
        self._told = self._attempt.marks.sign >= 0
        return blind


class Explorer:
    """`hurry` is the ticks that 8 px of distance are reckoned to take: more is greedier."""

    def __init__(self, level: Level, deadly: bytes, pace: int, hurry: int) -> None:
        self._attempt = attempt = Attempt(level)
        self._foresight = foresight = Foresight(attempt, deadly)
        self._pace = pace
        self._hurry = hurry
        others = attempt, attempt.marks, foresight, foresight.camera
        world = attempt.world
        self._timing = world and Timing(world, attempt.body)
        self._snapshots: Any = (
            WorldSnapshots(world, *others) if world else Snapshots(attempt.body, *others)
        )

    def search(
        self, checkpoint: int, route: "list[int]", maps: "list[list[list[int]]]", most: int
    ) -> "tuple[bytes, int, str]":
        """From a checkpoint, or -1 for the start, to each mark of `route`.

        `maps` has the distance still to go from each [row][column], for each mark. It gives up
        after `most` tries that get no further. Returns the buttons of each tick, or else none, the
        first mark that was never reached, and the furthest foothold.
        """
        attempt = self._attempt
        attempt.restart()
        attempt.marks.checkpoint = checkpoint
        attempt.put_back()
        self._foresight.camera.cut_to(attempt.body)
        # A run is its state, its cell, its cost, its last buttons, their ticks, and the run before.
        run: Any = (self._save(), 0, 0, 0, 0, None)
        # Few that are queued get a turn, so they are kept as how to make them, and not as states.
        queue: list[Any] = []
        cheapest: dict[int, int] = {}  # by cell; -1 once a run has gone on from it
        order = furthest = 0
        nearest = 1 << 29
        foothold = ""
        patience = most
        while patience:
            patience -= 1
            for buttons in _MOVES if run[5] else _MOVES[:-1]:  # the clock waits for a press
                ticks, stage, cell = self._hold(run, buttons, route)
                cost = run[2] + ticks + (_CHANGE if buttons != run[3] else 0)
                if ticks and stage == len(route):
                    return _script((None, cell, cost, buttons, ticks, run)), -1, ""
                if ticks and cost < cheapest.get(cell, cost + 1):
                    cheapest[cell] = cost
                    furthest = max(furthest, stage)
                    order += 1
                    distance, guess = self._guess(maps[stage])
                    heappush(queue, (cost + guess, order, cell, distance, cost, buttons, run))
                    if attempt.body.state == WALK and distance < nearest:
                        nearest, patience = distance, most
                        foothold = f"{attempt.body.x >> 8},{attempt.body.y >> 8}"
            while queue and (cheapest[queue[0][2]] < 0 or queue[0][3] > nearest + _SECOND_THOUGHTS):
                heappop(queue)
            if not queue:
                break
            _, _, cell, _, cost, buttons, before = heappop(queue)
            cheapest[cell] = -1
            ticks = self._hold(before, buttons, route)[0]
            run = (self._save(), cell, cost, buttons, ticks, before)
        return b"", route[furthest], foothold

    def _save(self) -> "Any":
        return self._snapshots.save(), bytes(self._attempt.marks.boxes)

    def _restore(self, state: "Any") -> None:
        self._snapshots.restore(state[0])
        self._attempt.marks.boxes[:] = state[1]

    def _hold(self, run: "Any", buttons: int, route: "list[int]") -> "tuple[int, int, int]":
        """From the end of a run, until the body is in another cell. Returns the ticks, or 0 if it
        goes wrong, how many marks it has behind it, and that cell.
        """
        self._restore(run[0])
        attempt = self._attempt
        for ticks in range(1, self._pace * _MOST_HOLDS + 1):
            if attempt.step(buttons) == LOST or self._foresight.is_blind(buttons):
                break
            if attempt.finished or ticks % self._pace == 0:
                stage = 0
                while stage < len(route) and self._has_reached(route[stage]):
                    stage += 1
                if attempt.finished and stage < len(route):
                    break
                reached = self._cell(stage, buttons & A != 0)
                if reached != run[1]:
                    return ticks, stage, reached
        return 0, 0, 0

    def _has_reached(self, mark: int) -> bool:
        attempt = self._attempt
        kind = attempt.marks.listed[mark][0]
        if kind == GEM:
            return attempt.marks.is_taken(mark)
        return attempt.finished or (kind == CHECKPOINT and attempt.marks.checkpoint == mark)

    def _cell(self, stage: int, holding_a: bool) -> int:
        """One number for all the states that are much alike."""
        body = self._attempt.body
        if body.state == AIR:
            kind = 1 + self._foresight.jumped + holding_a
            parts = (body.x // 3072, body.y // 2048, body.vx // 200, body.vy // 300, kind)
        else:
            parts = (body.x // 2048, body.y // 2048, body.speed // 100, holding_a, 0)
        cell = 2 * stage + body.layer + 1
        for at in range(len(parts)):
            cell = cell * _COUNTS[at] + parts[at] % _COUNTS[at]
        if self._timing:
            cell += self._timing.moment() * 4194301
        return cell * 40503 % 4398046511093  # scattered, or MicroPython's dict would crawl

    def _guess(self, distances: "list[list[int]]") -> "tuple[int, int]":
        """The distance still to go, and a guess at the ticks. Speed and height both count."""
        body = self._attempt.body
        row = distances[max(0, min((body.y >> 8) // GRID, len(distances) - 1))]
        energy = (body.vx * body.vx + body.vy * body.vy) // (2 * body.tuning.gravity) - body.y
        distance = row[(body.x >> 8) // GRID]
        return distance, distance * self._hurry // GRID - (energy >> 9)


def _script(run: "Any") -> bytes:
    script = b""
    while run[5]:
        script = bytes([run[3]]) * run[4] + script
        run = run[5]
    return script
