"""Draws screens.png, the picture of the game in playing.md."""

from pathlib import Path

from PIL import Image

from picoslope.game.app import Game, run
from picoslope.game.routes import Route, ToEndless, ToLab, ToLevel, ToLevelMenu
from picoslope_sim.desktop.host_board import HostBoard
from picoslope_sim.desktop.pictures import to_image
from picoslope_sim.saves.memory import Memory
from picoslope_tools.build.assets import game_data
from picoslope_tools.device.bench.courses import fly
from picoslope_tools.script import parse_script, read_proof
from picoslope_tools.sources import built_in_levels

SCALE = 2
GAP = 4
saves = Memory()


def last_frame(keys: bytes, first: Route) -> bytes | Image.Image:
    board = HostBoard(game_data(), keys, saves=saves)
    frames: list[bytes] = []
    board.mirror = frames.append
    run(Game(board, first), board)
    return frames[-1]


def proof(level: str, late: int = 0, gems: bool = False) -> bytes:
    wait = parse_script(f"B .*{late}") if late else b""
    return wait + (read_proof(built_in_levels()[level], gems) or b"") + bytes(55)


# Some earlier play, for the ghosts and the medals.
for name, late in (("first-steps", 9), ("rollers", 400), ("the-wall", 600), ("round-trip", 6)):
    last_frame(proof(name, late, gems=name == "first-steps"), ToLevel(name))
moments = (
    ("windmill", proof("windmill")[:3074]),
    ("round-trip", proof("round-trip")[:817]),
    ("avalanche", proof("avalanche")[:2526]),
    ("swoop", proof("swoop")[:818]),
    ("tipping-point", proof("tipping-point")[:448]),
)
frames = [last_frame(keys, ToLevel(name)) for name, keys in moments] + [
    last_frame(fly(1, 500), ToEndless(1)),
    last_frame(bytes(1), ToLab()),
    last_frame(bytes(1), ToLevelMenu("rollers")),
    last_frame(proof("first-steps"), ToLevel("first-steps")),
]
across, down = 128 * SCALE + GAP, 64 * SCALE + GAP
sheet = Image.new("RGB", (3 * across - GAP, 3 * down - GAP), "grey")
for index, frame in enumerate(frames):
    sheet.paste(to_image(frame, SCALE), (index % 3 * across, index // 3 * down))
sheet.save(Path(__file__).with_name("screens.png"), optimize=True)
