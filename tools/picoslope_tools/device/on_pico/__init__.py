"""Programs that the tools send to a Pico as source. They run there, and are not installed."""

from pathlib import Path


def source(name: str) -> str:
    return Path(__file__).with_name(f"{name}.py").read_text("utf-8")
