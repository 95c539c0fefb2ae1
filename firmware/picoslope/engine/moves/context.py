"""What the moves work with, besides the body's own `Motion`."""

from picoslope.engine.moves.energy import Ledger
from picoslope.engine.moves.gravity import Gravity
from picoslope.engine.sensing.sensors import Sensors


class Context:
    def __init__(self, sensors: Sensors) -> None:
        self.sensors = sensors  # to feel the ground with
        self.gravity = Gravity()  # how much of this tick's has been applied
        self.ledger = Ledger()  # how high the body can afford to climb
        self.is_rough = False  # whether longer strides will do, to save time
        self.events = 0  # what has happened so far in this tick, as the bits of events.py

    def note(self, events: int) -> None:
        self.events |= events

    def take_events(self) -> int:
        """Returns what has been noted, and starts again from nothing."""
        events = self.events
        self.events = 0
        return events
