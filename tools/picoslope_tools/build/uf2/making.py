"""Adds a file system, with the game in it, to an image of MicroPython."""

import re
import sys
from pathlib import Path

from littlefs import LittleFSError

from picoslope.board.wiring import PATH as BOARD_FILE
from picoslope_sim.emulator.binary_info import BinaryInfo, read_binary_info
from picoslope_sim.emulator.flash_memory import BLOCK_SIZE, FlashFull, pack, unpack
from picoslope_sim.emulator.image import KNOWN, download_image, image_path
from picoslope_sim.writing import write_whole
from picoslope_tools.boards import describe_board
from picoslope_tools.build.installation import LEVELS, LISTING, Extras, build, digest, parse_listing
from picoslope_tools.build.uf2.blocks import (
    FLASH,
    PAGE,
    RP2040,
    RP2350_RISC_V,
    Flash,
    read_uf2,
    write_uf2,
)
from picoslope_tools.device.survey import NEWEST, OLDEST
from picoslope_tools.errors import UserError, naming
from picoslope_tools.levels.check.heap import HEAPS
from picoslope_tools.mpy import ARM, RISC_V

_ROOM_FOR_SAVES = 8  # blocks: for their folder, the save, its next draft, and a few ghosts
_MODELS = {"pico": "Pico", "pico_w": "Pico W", "pico2": "Pico 2", "pico2_w": "Pico 2 W"}
_STOCK = "give MicroPython's own .uf2 file for your board"


def make_uf2(out: Path, micropython: str | None, board: str | None, extras: Extras) -> None:
    path = _find_image(micropython)
    with naming(path), path.open("rb") as file:
        image = read_uf2(file.read(2 * len(FLASH)))
        info = read_binary_info(image)
        _require_place(image, info.file_system)
        _require_version(info.version)
    model = _MODELS.get(info.board, info.board or "board")
    extras.require_heap(_heap(image, info), f"a {model}")

    files = build(board, extras, RISC_V if image.family == RP2350_RISC_V else ARM)
    try:
        system = pack(files, len(info.file_system) // BLOCK_SIZE, _ROOM_FOR_SAVES)
    except FlashFull:
        raise _too_large(path, info, extras) from None
    # Its unused blocks too: littlefs could take what was there before for newer than its own.
    data = write_uf2(image.with_data(info.file_system.start, system))
    write_whole(out, data)
    print(
        f"Wrote {out} ({len(data) // 1024} KB), for a {model}, with MicroPython {info.version}. "
        f"Board: {describe_board(files[BOARD_FILE].decode())}\n"
        "Hold BOOTSEL while you plug the Pico in, and copy the file to the drive that appears.\n"
        "This replaces everything on the Pico, saves too. To update a handheld and keep its "
        "saves, use `picoslope flash`."
    )


def holds_only_a_build(data: bytes) -> bool:
    """Whether `make_uf2` wrote this. A copy of a Pico's flash has saves too, or other files."""
    try:
        image = read_uf2(data)
        place = read_binary_info(image).file_system
        if place.start not in image.pages or place.stop - PAGE not in image.pages:
            return False
        files = unpack(image.read(place.start, len(place)))
    except (UserError, LittleFSError):
        return False
    listed = parse_listing(files.pop(LISTING, b""))
    game = [path for path in files if path != BOARD_FILE and not path.startswith(LEVELS + "/")]
    return bool(listed) and listed == {path: digest(files[path]) for path in game}


def _find_image(micropython: str | None) -> Path:
    """`micropython` is a file, or the version of a pinned image."""
    if micropython is not None and micropython not in KNOWN:
        return Path(micropython)
    if not image_path(micropython).exists():
        print("Downloading MicroPython. To use an image of your own, give --micropython IMAGE.")
    return download_image(micropython)


def _require_place(image: Flash, place: range) -> None:
    if not place:
        raise UserError(f"it does not say where MicroPython's file system goes: {_STOCK}")
    is_whole = place.start % BLOCK_SIZE == place.stop % BLOCK_SIZE == 0
    if not (is_whole and place.start in FLASH and place[-1] in FLASH):
        raise UserError(
            f"it wants its file system from {place.start:#x} to {place.stop:#x}, which is not "
            f"whole sectors of flash: {_STOCK}"
        )
    if any(address in place for address in image.pages):
        raise UserError(
            f"it already has something where the file system goes, from {place.start:#x}: {_STOCK}"
        )


def _require_version(version: str) -> None:
    """An image does not say which compiled code it can load, so its version has to."""
    number = tuple(map(int, re.findall(r"\d+", version)[:2]))
    oldest, newest = (".".join(map(str, it)) for it in (OLDEST, NEWEST))
    if len(number) == 2 and number < OLDEST:
        raise UserError(f"it is MicroPython {version}, which is too old: give {oldest} or later")
    if not OLDEST <= number <= NEWEST:
        print(
            f"picoslope: the game is built for MicroPython {oldest} to {newest}, and may not "
            f"start on this image's {version or 'unknown version'}",
            file=sys.stderr,
        )


def _heap(image: Flash, info: BinaryInfo) -> int:
    if image.family != RP2040:
        return HEAPS["Pico 2"]
    return HEAPS["Pico W" if info.board.endswith("_w") else "Pico"]


def _too_large(path: Path, info: BinaryInfo, extras: Extras) -> UserError:
    cures = ["give --levels fewer"] * bool(extras.levels)
    cures += ["give the game fewer levels or less data"] * bool(extras.game)
    return UserError(
        f"{path} has {len(info.file_system) // 1024} KB for files, which is too little for the "
        f"game and its saves: {', or '.join(cures) or 'give the image for a board with more flash'}"
    )
