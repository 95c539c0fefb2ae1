"""All that the editor's JavaScript asks of Python. Only Python reads, writes or compiles a sketch.

An answer is JSON. It has `error`, a reason for the player, if what was asked cannot be done.
"""

import json

from picoslope.game.storage.catalogue import Card
from picoslope.runtime import TYPE_CHECKING
from picoslope_sim.encoding.work import finish
from picoslope_sim.page.drawn.jobs import Job
from picoslope_sim.page.drawn.riding import Ride
from picoslope_sim.page.drawn.shelf import SKETCH, Shelf
from picoslope_sim.sketch.compiler import compile_sketch
from picoslope_sim.sketch.link import LONGEST_LINK, read_link, write_link
from picoslope_sim.sketch.model import KINDS, LONGEST_RUN, Item, Sketch, SketchError, checked
from picoslope_sim.sketch.runs import replay
from picoslope_sim.sketch.text import read_sketch, write_sketch
from picoslope_sim.sketch.weight import ROOM, ram_guess

if TYPE_CHECKING:
    from collections.abc import Callable

    from picoslope_sim.encoding.work import Work
    from picoslope_sim.page.drawn.jobs import Answer
    from picoslope_sim.page.page_types import Page

STARTER = "/lib/picoslope_sim/sketch/starter.sketch"
_ONE_OF_EACH = """line one_way 60,20 90,20
paint thorns 180,150 6
lift 30,40 30,30
seesaw 60,40 16
wheel 100,30 16
boulder 130,30
creature 300,60 8
end"""
_SKY = 56  # px above the highest thing that is drawn. A ghost cannot go above the level


class Workshop:
    def __init__(self, page: "Page", shelf: Shelf, start: "Callable[[Ride], None]") -> None:
        self._shelf = shelf
        self._page, self._start = page, start
        self._compiled = "", b""  # the text of the last sketch that was, and its level
        self._ride: Ride | None = None

    def kinds(self) -> str:
        """The sizes that each kind can have."""
        return json.dumps({it.name: {"sizes": it.sizes} for it in KINDS})

    def warm_up(self) -> None:
        """Load and run the code that a level may need, so that the first Play is quick too."""
        for name in ("things", "boulders", "creatures"):
            __import__("picoslope.game.views." + name)
        finish(self._level(read_sketch(self.starter().replace("\nend", "\n" + _ONE_OF_EACH))))

    def starter(self) -> str:
        with open(STARTER) as file:
            return file.read()

    def listed(self) -> str:
        """The name and the text of each sketch on the shelf, the latest first."""
        return json.dumps(
            [(it, self._shelf.text(it)) for it in reversed(self._shelf.names(SKETCH))]
        )

    def read(self, text: str) -> str:
        """A sketch for the editor to show."""
        try:
            sketch = read_sketch(text)
        except SketchError as error:
            return json.dumps({"error": str(error)})
        items = [item.__dict__ for item in sketch.items]
        drawn = {"name": sketch.name, "look": sketch.look, "items": items}
        return json.dumps(_described(sketch, 0, 0) | {"drawn": drawn, "hasRun": bool(sketch.run)})

    def write(self, drawn: str) -> str:
        """The editor has no edges. The sketch is moved by `shift`, to be inside its level."""
        given = json.loads(drawn)
        sketch = Sketch(given["name"], given["look"], [Item(**it) for it in given["items"]])
        boxes = sketch.boxes()
        across = max([0] + [-box[0] for box in boxes])
        down = max([0] + [_SKY - box[1] for box in boxes])
        for item in sketch.items:
            item.points = [(x + across, y + down) for x, y in item.points]
        try:
            return json.dumps(_described(checked(sketch), across, down))
        except SketchError as error:
            return json.dumps({"error": str(error)})

    def try_out(self, text: str, spot: str) -> Job:
        """Play from the editor. `spot` is JSON: null, or a pixel that takes the start's place."""
        return Job(self._try_out(text, json.loads(spot)))

    def visit(self, text: str, is_a_link: bool) -> Job:
        """Play someone's link or file, against the run that is in it."""
        return Job(self._visit(text, read_link if is_a_link else read_sketch))

    def share(self, text: str) -> Job:
        """The link and the file, with the player's best run or else any that is in `text`."""
        return Job(self._share(text))

    def compile(self, text: str) -> Job:
        return Job(self._compile(text))

    def trails(self) -> str:
        return json.dumps(self._ride.trails if self._ride else [])

    def _try_out(self, text: str, spot: "list[int] | None") -> "Work[Answer]":
        sketch = read_sketch(text)
        if spot:
            sketch.items = [it for it in sketch.items if it.kind != "start"]
            sketch.items.append(Item("start", [(spot[0], spot[1])]))
        ride = Ride(sketch.name, (yield from self._level(checked(sketch))))
        ride.left = self._page.left_ride
        self._begin(ride, not spot)
        return {}

    def _visit(self, text: str, read: "Callable[[str], Sketch]") -> "Work[Answer]":
        sketch = read(text)
        ride = Ride(sketch.name, (yield from self._level(sketch)))
        ride.rival = yield from replay(ride.level, sketch.run)
        self._begin(ride, True)
        ticks = ride.rival[0] if ride.rival else 0
        return {
            "name": sketch.name,
            "text": write_sketch(sketch),
            "ticks": ticks,
            "hadRun": bool(sketch.run),
        }

    def _begin(self, ride: Ride, sets_a_time: bool) -> None:
        def finished(ticks: int, run: bytes) -> None:
            if len(run) <= LONGEST_RUN:
                self._shelf.keep_run(Card(ride.level).fingerprint, run)
            self._page.finished_ride(ticks)

        ride.finished = finished if sets_a_time else None
        self._ride = ride
        self._start(ride)

    def _share(self, text: str) -> "Work[Answer]":
        sketch = read_sketch(text)
        level = yield from self._level(sketch)
        fingerprint = Card(level).fingerprint
        for run in self._shelf.runs(fingerprint):
            if outcome := (yield from replay(level, run)):
                break
            self._shelf.remove_run(fingerprint, run)  # the physics has changed since
        else:
            run = sketch.run
            outcome = yield from replay(level, run)
        is_mine = run is not sketch.run
        sketch.run = run if outcome else b""
        link = write_link(sketch)
        return {
            "name": sketch.name,
            "text": write_sketch(sketch),
            "link": link if len(link) <= LONGEST_LINK else "",
            "ticks": outcome[0] if outcome else 0,
            "isMine": is_mine,
        }

    def _compile(self, text: str) -> "Work[Answer]":
        return {"level": (yield from compile_sketch(read_sketch(text))).hex()}

    def _level(self, sketch: Sketch) -> "Work[bytes]":
        text = write_sketch(Sketch(sketch.name, sketch.look, sketch.items))
        if text != self._compiled[0]:
            level = yield from compile_sketch(sketch, squeezed=False)
            self._compiled = text, level
        return self._compiled[1]


def _described(sketch: Sketch, across: int, down: int) -> "Answer":
    text = write_sketch(Sketch(sketch.name, sketch.look, sketch.items))
    is_heavy = ram_guess(sketch) > ROOM
    return {"text": text, "shift": (across, down), "size": sketch.size(), "isHeavy": is_heavy}
