"""Replays proof runs, and derives medal times from them."""

import math
import re
from pathlib import Path
from typing import NamedTuple

from picoslope.engine import Level
from picoslope.game.rules.attempt import Attempt
from picoslope_sim.seals import MEDALS, write_sealed
from picoslope_tools.errors import UserError
from picoslope_tools.levels.compile.encoding import with_medals
from picoslope_tools.script import read_proof
from picoslope_tools.text import read_small_text

SLACK = (1.25, 1.6, 2.1)  # gold, silver and bronze, times the proof run
_ROUND = 30  # ticks: medal times are whole half seconds
_LEAST_STEP = 120  # ticks from one medal to the next
_LONGEST = 65535


class Run(NamedTuple):
    ticks: int  # 0 if it does not finish
    gems_missed: int
    furthest: tuple[int, int]  # the pixel that is furthest across from the start
    path: list[complex]  # the body's pixel after each tick, as x + yj


def replay(data: bytes, script: bytes) -> Run:
    attempt = Attempt(Level(data))
    body, marks = attempt.body, attempt.marks
    start = furthest = body.x >> 8, body.y >> 8
    path = []
    for buttons in script:
        attempt.step(buttons)
        path.append(complex(body.x / 256, body.y / 256))
        if abs((body.x >> 8) - start[0]) > abs(furthest[0] - start[0]):
            furthest = body.x >> 8, body.y >> 8
        if attempt.finished:
            break
    return Run(attempt.time * attempt.finished, marks.all_gems - marks.gems, furthest, path)


def medal_times(ticks: int, fair: tuple[int, int] | None = None) -> tuple[int, int, int]:
    """From a proof run's ticks, and the ticks that are `fair` for silver and bronze, if known."""
    gold, silver, bronze = (_round_up(ticks * slack) for slack in SLACK)
    if fair:
        silver = _round_up(max(fair[0], gold + _LEAST_STEP))
        bronze = _round_up(max(fair[1], silver + _LEAST_STEP))
    return gold, silver, bronze


def _round_up(ticks: float) -> int:
    return min(_LONGEST, _ROUND * math.ceil(ticks / _ROUND))


def medals_path(level: Path) -> Path:
    return level.with_suffix(".medals")


def write_medals(level: Path, silver: int, bronze: int) -> None:
    text = f"silver {silver / 60:g}\nbronze {bronze / 60:g}\n"
    write_sealed(medals_path(level), text.encode(), MEDALS)


def read_medals(level: Path) -> tuple[int, int] | None:
    """The ticks for silver and bronze, if a file beside the level gives them."""
    path = medals_path(level)
    if not path.is_file():
        return None
    words = re.sub(r"#.*", "", read_small_text(path)).lower().split()
    seconds = dict(zip(words[::2], words[1::2], strict=False))
    if len(words) != 4 or seconds.keys() != {"silver", "bronze"}:
        raise UserError(f"{path}: write two lines, such as `silver 24.5` and `bronze 31`")
    for number in seconds.values():
        if not re.fullmatch(r"[0-9]{1,3}(\.[0-9]+)?", number):
            raise UserError(f"{path}: {number[:20]} is not a time: write seconds, such as 24.5")
    return round(float(seconds["silver"]) * 60), round(float(seconds["bronze"]) * 60)


def award_medals(data: bytes, source: Path) -> bytes:
    """A level that has no proof run, or has outgrown it, has no medals. `check` says why."""
    try:
        script = read_proof(source)
        ticks = replay(data, script).ticks if script else 0
        fair = read_medals(source)
    except (UserError, ValueError):
        return data
    return with_medals(data, medal_times(ticks, fair)) if ticks else data
