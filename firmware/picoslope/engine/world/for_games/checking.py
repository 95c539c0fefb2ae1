"""Checks the numbers that a game gives."""


def require(value: int, lowest: int, highest: int, name: str) -> None:
    if not isinstance(value, int) or not lowest <= value <= highest:
        raise ValueError(f"{name} must be a whole number from {lowest} to {highest}, not {value}")
