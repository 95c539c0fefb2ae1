"""Winds a body back to an earlier tick, for programs that search. A game never loads this."""

from array import array

from picoslope.engine.body import Body


class Snapshots:
    """Saves and restores the numbers that a body holds, and those of any `others` beside it."""

    def __init__(self, body: Body, *others: object) -> None:
        self._body = body
        context = body.context
        controls = body._controls
        parts = (
            body,
            body.twin,
            controls,
            controls.loan,
            body._gates,
            context.gravity,
            context.ledger,
        )
        self._fields: list[tuple[object, str]] = [
            (part, name)
            for part in parts + others
            if part is not None
            for name, value in part.__dict__.items()
            if isinstance(value, (int, bool)) and name != "_hit"  # which may come to be a member
        ]
        self._fields.append((context.sensors, "material"))  # the one reading that outlasts a tick

    def save(self) -> "array[int]":
        return array("i", [getattr(part, name) for part, name in self._fields])

    def restore(self, saved: "array[int]") -> None:
        for at in range(len(self._fields)):  # `zip` would make most of a search's garbage
            part, name = self._fields[at]
            setattr(part, name, saved[at])
        body = self._body
        body.context.sensors.resize(body.radius << 8)
        body.context.sensors.look(body.x, body.y, body.layer)
