"""A heap that is too small for the game, and its cure: `uf2 --keep`."""

import contextlib
import random
import shlex
from pathlib import Path

import pytest

from picoslope_tools.build.installation import Extras, build
from picoslope_tools.cli import main
from picoslope_tools.commands import flash, uf2
from picoslope_tools.device.entries import STARTER
from picoslope_tools.device.flashing import copy_with_game
from picoslope_tools.errors import UserError
from support.flash_chip import PICO_W, HostPico
from support.games import game_that, write_game
from support.installs import (
    BOARD,
    LARGE,
    MOVED,
    NEW,
    OLD,
    OTHERS,
    OWN,
    PICOBOY,
    RETRO,
    fill,
    install,
)
from support.playing import course
from support.uf2 import PICO, RP2350_ARM, XIP, copy_to, files_in_uf2, stand_in_image

MENU = {"main.py": b"print('menu')"}
STORED = OTHERS | PICOBOY | {OWN + "mine.lvl": course()}


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Gives a command's status and all that it printed. It must write nothing to `pico`."""
    monkeypatch.chdir(tmp_path)
    Path("image.uf2").write_bytes(stand_in_image())
    monkeypatch.setattr(
        "picoslope_tools.build.uf2.making.download_image", lambda _: Path("image.uf2")
    )

    def run(pico, line, writes=False):
        for command in (flash, uf2):
            monkeypatch.setattr(command, "connect", lambda port: contextlib.nullcontext(pico))
        with pico.recording() as written:
            status = main(shlex.split(line))
        assert bool(written) == writes
        return status, "".join(capsys.readouterr())

    return run


def kept(name="picoslope.uf2"):
    return files_in_uf2(Path(name).read_bytes())


def copied(pico, game=NEW, keep_main=None):
    return copy_with_game(pico, game, None, keep_main, lambda files: True)


def test_flash_leaves_a_pico_w_alone_and_its_cure_does_all_that_was_asked(run, firmware):
    Path("my levels").mkdir()
    Path("my levels/new.lvl").write_bytes(course())
    pico = HostPico(OLD | STORED | MENU | {".picoslope-draft": b"cut"}, **PICO_W)
    status, said = run(pico, "flash --levels 'my levels' --board retro --keep-main")
    assert status == 2
    assert "230,000 bytes, and the Raspberry Pi Pico W on COM7 has 205,440" in said
    assert "without its radio or LED" in said
    cure = said.splitlines()[-1].strip()
    assert cure.startswith("picoslope uf2 --keep COM7 --out picoslope.uf2 ")

    status, said = run(pico, cure.removeprefix("picoslope "))
    assert status == 0 and "100% " in said and "import play_picoslope" in said
    theirs = STORED | MENU | RETRO | {OWN + "new.lvl": course()}
    assert kept().items() >= (theirs | {STARTER: firmware["main.py"]}).items()
    assert kept().keys() == {*theirs, *firmware, STARTER}


def test_a_heap_that_boot_py_has_used_up_is_blamed_on_it(run):
    status, said = run(HostPico(blocks=352, held=54_096), "flash")
    assert status == 2
    assert "has 195,696. Its boot.py takes 50,000 more" in said and "uf2" not in said


@pytest.mark.parametrize(
    ("start", "top", "size", "cure"),
    [
        ("pass", "import big", 20_000, None),
        ("import big", "", 155_000, None),  # which may never run
        ("pass", "import big", 155_000, "uf2 --keep COM7 --out picoslope.uf2 --game mine\n"),
        ("pass", "import big", 180_000, "Make its code smaller"),
    ],
)
def test_someones_own_game_is_refused_only_if_it_cannot_start(run, start, top, size, cure):
    write_game({"game.py": game_that(start, top=top), "big.py": f"DATA = {b'x' * size}"})
    pico = HostPico(**PICO_W | {"blocks": 352})
    status, said = run(pico, "flash --game mine", writes=not cure)
    if cure:
        assert status == 2 and "mine needs a heap of at least" in said and cure in said
    else:
        assert (status, pico.files()) == (0, build(None, Extras.read(None, False, Path("mine"))))


@pytest.mark.parametrize("keep_main", [None, True, False])
@pytest.mark.parametrize(
    "steps",
    [
        [],
        [MENU],
        [None],
        [MENU, None],
        [MENU, True],
        [MENU, None, {"main.py": b"second"}],
        [MENU, True, {STARTER: b"theirs"}],
        [MENU, None, {STARTER: b"theirs", "main_backup_2.py/": b""}],
        [None, {"main.py": OLD["main.py"] + b"# edited", "picoslope/gone/old.mpy": b"edited"}],
        [None, {"picoslope/a.mpy": b"damaged", "picoslope/crash.txt": b"Traceback"}],
    ],
)
def test_the_copy_is_what_flash_would_have_left(steps, keep_main):
    """Each step is some files to add, or the --keep-main of a flash of the old game."""
    pico = HostPico(STORED)
    for step in steps:
        if isinstance(step, dict):
            for path, data in step.items():
                pico.put(path, data)
        else:
            install(pico, OLD, keep_main=step)
    copy = HostPico(copied(pico, NEW, keep_main))
    assert copy.files() == install(pico, NEW, keep_main=keep_main)
    assert list(copy.system.walk("/")) == list(pico.system.walk("/"))


@pytest.mark.parametrize("leave", [40, 2], ids=["with room for both", "full"])
def test_after_any_cut_of_a_flash_the_copy_is_whole(leave):
    pico = HostPico(STORED | LARGE)
    after = STORED | MOVED | fill(pico, leave)
    with pico.recording() as cuts:
        install(pico, MOVED)
    for image in cuts[::2]:
        cut = HostPico(image=image)
        try:
            assert HostPico(copied(cut, MOVED)).files() == after
        except UserError as error:
            assert "was cut off: start its game" in str(error)
            cut.boot()
            assert HostPico(copied(cut, MOVED)).files() == after


@pytest.mark.parametrize("name", ["release", "second_release"])
def test_each_release_is_replaced_and_no_trace_of_the_old_file_system_is_left(
    run, request, firmware, name
):
    odd = {"empty": b"", "a b/caf\xe9 '\u2028\n ": b"odd", "big": random.Random(0).randbytes(8192)}
    before = request.getfixturevalue(name).build() | STORED | odd | {"lib/nothing/": b""}
    pico = HostPico(before, **PICO_W | {"blocks": 352})
    assert run(pico, "uf2 --keep COM7")[0] == 0
    chip, blank = bytearray(PICO[0] - XIP) + pico.chip.buffer, bytearray(2 << 20)
    for each in (chip, blank):
        copy_to(each, Path("picoslope.uf2").read_bytes())
    assert chip == blank
    after = HostPico(image=chip[PICO[0] - XIP :])
    assert after.files() == firmware | STORED | odd
    assert after.system.listdir("/lib") == ["nothing", "theirs.py"]


def test_a_uf2_with_someones_files_is_replaced_only_by_force(run):
    """Even if they are only such files as a build can have."""
    assert run(HostPico({OWN + "mine.lvl": course()}), "uf2 --keep COM7")[0] == 0
    for line in ("uf2 --keep COM7", "uf2 --out picoslope.uf2"):
        status, said = run(HostPico(), line)
        assert status == 2 and "--force" in said and OWN + "mine.lvl" in kept()
    assert run(HostPico(), "uf2 --keep COM7 --force")[0] == 0
    assert OWN + "mine.lvl" not in kept()


def refusal(run, pico):
    status, said = run(pico, "uf2 --keep COM7")
    assert status == 2 and not Path("picoslope.uf2").exists()
    return said


def test_it_is_refused_unless_all_fits(run):
    pico = HostPico({"film": bytes(1200 * 1024)}, blocks=352)
    assert "all that the handheld has: delete some files" in refusal(run, pico)


@pytest.mark.parametrize("path", ["lib/theirs.py", "picoslope/saves/progress", BOARD, "main.py"])
def test_it_is_refused_if_a_file_cannot_be_read(run, path):
    pico = HostPico(STORED | MENU)
    pico.unreadable = "/" + path
    assert f"the Pico's {path} cannot be read" in refusal(run, pico)


@pytest.mark.parametrize("arrives", ["cHJlY2lvdXQ=", "cHJlY2lvdX", ""])
def test_it_is_refused_if_a_file_is_garbled_on_the_way(run, arrives):
    pico = HostPico(STORED)
    sound = pico.run
    pico.run = lambda *asked: sound(*asked).replace("cHJlY2lvdXM=", arrives)  # "precious"
    assert "picoslope/saves/progress does not match what arrived" in refusal(run, pico)


def test_a_pico_2_needs_its_own_image(run):
    pico = HostPico(STORED, _machine="Raspberry Pi Pico2 with RP2350")
    assert "Pico2 on COM7 cannot run a Pico's MicroPython: give --micropython" in refusal(run, pico)
    Path("two.uf2").write_bytes(stand_in_image(board="pico2", family=RP2350_ARM))
    assert run(pico, "uf2 --keep COM7 --micropython two.uf2")[0] == 0
    files = files_in_uf2(Path("picoslope.uf2").read_bytes(), family=RP2350_ARM)
    assert files.items() >= STORED.items()


def test_a_micropython_that_is_too_old_for_the_game_still_gives_up_its_files(run):
    assert run(HostPico(STORED, version=(1, 20, 0), _mpy=0x1106), "uf2 --keep COM7")[0] == 0
    assert kept().items() >= STORED.items()


@pytest.mark.parametrize("line", ["uf2", "uf2 --out a.uf2 --keep-main"])
def test_options_that_need_keep_say_so(run, line):
    status, said = run(HostPico(), line)
    assert status == 2 and "--keep PORT" in said
