"""A body's own copy of the numbers in tuning_table.py.

That table is imported only where it is used, so that a Pico can drop it before play.
"""

from picoslope.runtime import TYPE_CHECKING


class Tuning:
    """The values of the table, as attributes: `Tuning(gravity=40).gravity`."""

    _table: "dict[str, tuple[int, int, int]] | None" = None

    def __init__(self, **values: int) -> None:
        from picoslope.engine.tuning_table import TABLE

        for name, (usual, _, _) in TABLE.items():
            setattr(self, name, usual)
        for name, value in values.items():
            self.set(name, value)

    def set(self, name: str, value: int) -> None:
        """Change one value. Raises ValueError for an unknown name or a value out of its range."""
        if self._table is None:  # an import takes a Pico a millisecond, so it is done only once
            import picoslope.engine.tuning_table as table  # unlike `from`, this allocates nothing

            self._table = table.TABLE
        if name not in self._table:
            raise ValueError(f"there is no tuning value called {name}")
        _, lowest, highest = self._table[name]
        if not isinstance(value, int) or not lowest <= value <= highest:
            raise ValueError(f"{name} must be from {lowest} to {highest}")
        setattr(self, name, value)

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> int: ...
