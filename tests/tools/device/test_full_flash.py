"""Installing where room is short, and where old and new do not fit side by side."""

import re

import pytest

from picoslope_tools.build.assets import game_data
from picoslope_tools.build.installation import DATA, build
from picoslope_tools.build.packs import CODE_PACK
from picoslope_tools.device import flashing as flash
from picoslope_tools.errors import UserError
from support.builds import relisted
from support.flash_chip import BLOCK, HostPico
from support.installs import (
    BOARD,
    FLASH_AGAIN,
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
    main_printing,
    settled,
)
from support.playing import course

GHOSTS = {f"picoslope/saves/{number}.ghost": bytes([number]) * 3000 for number in range(24)}


@pytest.fixture
def real(firmware):
    """The real game, but for a main.py that a HostPico can run."""
    game = relisted(firmware | main_printing("new"))
    return {path: data for path, data in game.items() if path != BOARD}


def each_cut(pico, game, after):
    """Gives the Pico as each cut leaves it, and what it says as it boots. Then flashes it again."""
    with pico.recording() as cuts:
        assert install(pico, game) == after
    for image in cuts:
        cut = HostPico(image=image)
        yield cut, cut.boot()
        assert install(cut, game) == after


def check_every_cut(pico, game, before, after, starts):
    """Returns what the cuts have left the Pico to say as it boots."""
    said = set()
    for cut, printed in each_cut(pico, game, after):
        said.add(printed)
        if printed == FLASH_AGAIN:
            kept = before.items() & after.items()
            assert cut.files().items() >= {item for item in kept if item[0] not in game}
        else:
            assert settled(cut) == {starts: before, "new\n": after}[printed]
    return said


def test_the_build_keeps_to_its_budget_with_its_code_padded_by_half_for_growth(
    firmware,
):
    code = firmware[CODE_PACK]
    pico = HostPico(firmware | {CODE_PACK: code + code[: len(code) // 2]}, blocks=352)
    assert pico.system.used_block_count * BLOCK <= 900 * 1024


def test_a_first_flash_of_the_real_game_is_cut_at_every_write(real):
    said = check_every_cut(HostPico(blocks=352), real, {}, real | RETRO, "")
    assert said == {"", "new\n"}


@pytest.mark.parametrize(("blocks", "is_full"), [(512, False), (352, True)], ids=["roomy", "full"])
def test_an_update_of_every_file_of_the_real_game_is_cut_at_every_write(real, blocks, is_full):
    old = relisted({path: data + b"old" for path, data in real.items()} | main_printing("old"))
    kept = OTHERS | PICOBOY | GHOSTS | {OWN + "mine.lvl": course()}
    pico = HostPico(old | kept, blocks=blocks)
    kept |= fill(pico, 3) if is_full else {}
    said = check_every_cut(pico, real, old | kept, real | kept, "old\n")
    assert said == {"old\n", "new\n"} | ({FLASH_AGAIN} if is_full else set())


def test_a_blank_pico_is_flashed_and_named(capsys):
    pico = HostPico(blocks=352, _machine="Raspberry Pi Pico with RP2040")
    flash.install(pico, None)
    assert pico.files() == build()
    assert "Raspberry Pi Pico with MicroPython 1.28.0 on COM7" in capsys.readouterr().out


def test_the_first_release_is_upgraded_on_a_pico_that_is_all_but_full(release):
    """The old game's small files hold 7 blocks more than `flash` can be sure of freeing."""
    kept = PICOBOY | GHOSTS | {f"{OWN}{number}.lvl": bytes(12_000) for number in range(25)}
    pico = HostPico(release.build() | kept, blocks=352)
    old, new = (
        HostPico(it, blocks=352).system.used_block_count for it in (release.build(), build())
    )
    kept |= fill(pico, max(0, new - old + 7))
    flash.install(pico, None)
    assert pico.files() == build() | kept


def test_a_flash_removes_what_plain_mpremote_left_of_the_first_release(release, second_release):
    edited = {DATA + "art/hero": b"redrawn"}
    pico = HostPico(release.build() | edited | second_release.build(), blocks=352)
    flash.install(pico, None)
    assert pico.files() == build() | edited


@pytest.mark.parametrize(("old", "new"), [(OLD, NEW), (OLD, MOVED), (LARGE, MOVED), (LARGE, NEW)])
def test_an_update_goes_through_wherever_a_first_flash_would_and_otherwise_changes_nothing(
    old, new
):
    def refusal(pico):
        before = pico.files()
        try:
            assert install(pico, new).items() >= (OTHERS | new).items()
        except UserError as error:
            assert pico.files() == before
            return str(error)

    blocks = HostPico(OTHERS | old | RETRO).system.used_block_count
    for size in range(blocks, blocks + 44):
        alone = refusal(HostPico(OTHERS | RETRO, blocks=size))
        assert bool(refusal(HostPico(OTHERS | old | RETRO, blocks=size))) == bool(alone)
        assert not alone or re.search(r"is full \(\d+ KB needed, \d+ KB free\)", alone)
        least = HostPico(OTHERS | new | RETRO).system.used_block_count
        assert bool(alone) == (size <= least)  # one block more holds the words for a cut


def test_free_space_is_never_given_as_negative():
    pico = HostPico(blocks=20)
    pico.free_blocks = lambda: -3
    with pytest.raises(UserError, match=r"KB needed, 0 KB free"):
        install(pico)


@pytest.mark.parametrize("leave", [0, 4])
@pytest.mark.parametrize("edit", [b"", b"# mine"], ids=["our main.py", "an edited main.py"])
def test_with_no_room_for_both_games_a_cut_says_to_flash_again_and_loses_nothing(edit, leave):
    kept = OTHERS | PICOBOY | {OWN + "mine.lvl": bytes(2000)}
    old = relisted(LARGE | {"picoslope/z.mpy": bytes(900)})
    before = kept | old | {"main.py": old["main.py"] + edit}
    pico = HostPico(before, blocks=64)
    kept |= fill(pico, leave)
    after = kept | MOVED | ({"main_backup.py": before["main.py"]} if edit else {})
    said = set()
    for cut, printed in each_cut(pico, MOVED, after):
        said.add(printed)
        whole = {"old\n": before, "new\n": after, FLASH_AGAIN: kept}[printed]
        assert cut.files().items() >= whole.items()
    assert FLASH_AGAIN in said


def test_a_flash_that_fills_up_sooner_than_was_reckoned_goes_on_in_place():
    pico = HostPico(OLD | RETRO, blocks=17)
    pico.free_blocks = lambda: 99
    assert install(pico) == NEW | RETRO


def test_the_owners_levels_are_replaced_one_by_one_and_never_missing():
    old = {f"{OWN}{name}.lvl": course() for name in "ab"}
    new = {path: course(lambda x: 50 + x // 40) for path in old}
    pico = HostPico(LARGE | RETRO | old, blocks=48)
    fill(pico, 3)
    with pico.recording() as cuts:
        assert install(pico, MOVED, levels=new).items() >= (MOVED | new).items()
    for image in cuts:
        files = HostPico(image=image).files()
        assert all(files[path] in (old[path], new[path]) for path in old)


def test_more_levels_than_fit_are_refused_before_anything_is_changed(firmware):
    level = game_data()["levels/round-trip.lvl"]
    pico = HostPico(firmware, blocks=225)
    levels = {f"{OWN}{number}.lvl": level for number in range(40)}
    with pytest.raises(UserError, match=r"KB free\): give --levels fewer"):
        flash.install(pico, None, flash.Extras(levels))
    assert pico.files() == firmware


def test_if_the_levels_run_out_of_room_after_all_the_game_still_starts():
    pico = HostPico(OLD | RETRO, blocks=32)
    pico.free_blocks = lambda: 999
    levels = {f"{OWN}{number}.lvl": game_data()["levels/pogo.lvl"] for number in range(30)}
    with pytest.raises(UserError, match="It has the game, but not all of the levels"):
        install(pico, levels=levels)
    assert pico.boot() == "new\n"
    assert pico.files().items() > NEW.items()
