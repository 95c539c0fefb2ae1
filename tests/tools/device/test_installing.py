"""Installing, on real littlefs: what is copied, what is spared, and what a cut leaves."""

import pytest

from picoslope_tools.build.installation import LISTING, compile_modules, with_listing
from picoslope_tools.build.packs import CODE_PACK
from picoslope_tools.device import flashing as flash
from picoslope_tools.device.update import STAGING
from picoslope_tools.errors import UserError
from support.flash_chip import HostPico
from support.installs import BOARD, NEW, OLD, OTHERS, PICOBOY, RETRO, install, settled


@pytest.mark.parametrize(
    ("before", "starts"),
    [
        (OTHERS | OLD | RETRO, "old\n"),
        (OTHERS | {"main.py": b"print('theirs')\n" + b"#" * 600}, "theirs\n"),
        ({}, ""),
    ],
    ids=["an older game", "someone else's main.py", "a blank Pico"],
)
def test_cut_after_any_write_it_boots_the_old_or_the_new_and_flashing_again_completes(
    before, starts
):
    pico = HostPico(before, blocks=64)
    with pico.recording() as cuts:
        after = install(pico, board="picoboy")
    backup = {"main_backup.py": before["main.py"]} if starts == "theirs\n" else {}
    assert after == {path: before[path] for path in before.keys() & OTHERS} | NEW | PICOBOY | backup

    booted = []
    for image in cuts:
        cut = HostPico(image=image)
        booted.append(cut.boot())
        if booted[-1] == "new\n":
            assert cut.files() == after
        else:
            assert booted[-1] == starts
            assert settled(cut) in (before, before | backup)
        assert install(cut, board="picoboy") == after
        assert install(HostPico(image=image), board="picoboy") == after  # with no boot between
        assert STAGING not in cut.system.listdir("/")
    switch = booted.index("new\n")
    assert switch > 25
    assert set(booted[switch:]) == {"new\n"}
    assert len(booted) - switch > 8  # so the moves were cut too


def test_cut_again_while_a_boot_is_finishing_the_update():
    pico = HostPico(OTHERS | OLD | RETRO, blocks=64)
    with pico.recording() as cuts:
        after = install(pico)
    committed = next(
        cut for cut in cuts if HostPico(image=cut).files()["main.py"] != OLD["main.py"]
    )
    pico = HostPico(image=committed)
    with pico.recording() as cuts:
        pico.boot()
    assert len(cuts) > 8
    for image in cuts:
        cut = HostPico(image=image)
        assert (cut.boot(), cut.files()) == ("new\n", after)


def test_a_different_game_can_follow_one_that_was_cut_off():
    pico = HostPico(OLD | RETRO, blocks=64)
    with pico.recording() as cuts:
        install(pico)
    for image in cuts[::3]:
        assert install(HostPico(image=image), OLD) == OLD | RETRO


def test_only_what_changed_is_copied_and_progress_is_shown(capsys):
    pico = HostPico(OLD | RETRO)
    install(pico)
    printed = capsys.readouterr().out
    assert "6 of 8 files copied and verified, 1 removed" in printed
    assert "% picoslope/a.mpy" in printed
    assert "100% " in printed
    assert "same.mpy" not in printed
    assert "gone" not in pico.system.listdir("/picoslope")
    with pico.recording() as writes:
        install(pico)
    assert writes == []


def test_what_was_copied_before_a_cut_is_not_copied_again(capsys):
    pico = HostPico(OLD | RETRO)
    with pico.recording() as cuts:
        install(pico)
    last = [image for image in cuts if HostPico(image=image).boot() == "old\n"][-1]
    capsys.readouterr()
    assert install(HostPico(image=last)) == NEW | RETRO
    assert "%" not in capsys.readouterr().out


def test_a_damaged_file_is_replaced():
    assert install(HostPico(NEW | RETRO | {"picoslope/a.mpy": b"cut"})) == NEW | RETRO


def test_the_pico_keeps_its_board_until_another_is_named():
    pico = HostPico()
    assert install(pico, OLD) == OLD | RETRO
    assert install(pico, OLD, "picoboy") == OLD | PICOBOY
    assert install(pico) == NEW | PICOBOY
    assert install(pico, NEW, "retro") == NEW | RETRO


def test_a_kept_board_file_that_cannot_work_is_explained():
    pico = HostPico(OLD | {BOARD: b"panel = ssd1306\nsda = 1\nscl = 2"})
    with pytest.raises(UserError, match=r"board.txt, line 2: GP1 cannot be sda.*\n.*--board"):
        install(pico)
    assert install(pico, board="retro") == NEW | RETRO


def test_a_file_is_removed_only_if_it_is_still_what_picoslope_put_there():
    edited = {"picoslope/gone/old.mpy": b"theirs now"}
    assert install(HostPico(OLD | RETRO | edited)) == NEW | RETRO | edited


@pytest.mark.parametrize("listing", [None, b"", b"\xff\x00 rubbish\n\n", "others"])
def test_a_lost_or_wrong_list_of_files_removes_nothing_of_anyone_elses(listing):
    theirs = {"boot.py": b"pass", "lib/theirs.py": b"x = 1"}
    before = (
        OTHERS
        | OLD
        | {LISTING: with_listing(OLD | theirs)[LISTING] if listing == "others" else listing}
    )
    after = install(HostPico({path: data for path, data in before.items() if data is not None}))
    assert after.items() >= (OTHERS | NEW).items()


def test_someone_elses_main_gets_a_name_that_is_free(capsys):
    theirs = {"main.py": b"print('mine')", "main_backup.py": b"older"}
    assert install(HostPico(theirs)) == theirs | NEW | RETRO | {
        "main_backup_2.py": theirs["main.py"]
    }
    assert "kept there as main_backup_2.py" in capsys.readouterr().out


def test_our_main_is_kept_too_if_someone_has_edited_it():
    edited = OLD["main.py"] + b"print('mine')"
    assert install(HostPico(OLD | {"main.py": edited}))["main_backup.py"] == edited


@pytest.mark.parametrize(
    "theirs",
    [
        {"picoslope": b"a file"},
        {"main.py/x": b"a folder"},
        OLD | {"picoslope/data/more/twin": b"mine"},
    ],
)
def test_someone_elses_file_in_the_games_place_is_not_overwritten(theirs):
    pico = HostPico(theirs)
    with pytest.raises(UserError, match="is not picoslope's, and is where the game must go"):
        install(pico)
    assert pico.files() == theirs


def test_a_source_file_that_would_hide_a_module_is_pointed_out(capsys):
    assert "picoslope/a.py" in install(HostPico(OLD | {"picoslope/a.py": b""}))
    assert "picoslope/a.py is not picoslope's, and will run" in capsys.readouterr().out


def test_a_copy_that_goes_wrong_is_caught_before_the_game_is_touched():
    pico = HostPico(OLD | RETRO)
    pico.garble = lambda data: data[::-1] if len(data) == 900 else data
    with pytest.raises(UserError, match="does not match what was sent"):
        install(pico)
    assert (pico.boot(), settled(pico)) == ("old\n", OLD | RETRO)
    pico.garble = bytes
    assert install(pico) == NEW | RETRO


@pytest.mark.parametrize(
    ("reports", "name", "processor"),
    [(0x1306, "armv6m", 4), (0x1F06, "armv6m", 4), (0x2F06, "rv32imc", 11)],
    ids=["Pico", "Pico 2", "RISC-V"],
)
def test_the_real_game_is_compiled_for_the_boards_processor(reports, name, processor):
    pico = HostPico(blocks=352, _mpy=reports)
    flash.install(pico, None)
    module = compile_modules(name)["gfx/scenery.mpy"]
    assert module in pico.files()[CODE_PACK]
    assert (module[:2], module[2] & 3, module[2] >> 2 & 15) == (b"M\x06", 3, processor)


@pytest.mark.parametrize(
    ("python", "expected"),
    [
        ({"name": "circuitpython", "version": (9, 2, 0)}, "runs CircuitPython 9.2.0: copy your"),
        ({"version": (1, 22, 2), "_mpy": 0x1206}, "1.22.2 on COM7 is too old.*uf2"),
        ({"version": (2, 0, 0), "_mpy": 0x1007}, "update picoslope, or install MicroPython 1.23"),
        ({"platform": "esp32"}, "is not a Pico but esp32"),
    ],
)
def test_a_board_that_could_not_run_the_game_is_left_alone(python, expected):
    pico = HostPico(OTHERS, **python)
    with pytest.raises(UserError, match=expected):
        install(pico)
    assert pico.files() == OTHERS
