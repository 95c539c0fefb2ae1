"""A handheld that has a menu of its own: `flash --keep-main`, and `uninstall`."""

import pytest

from picoslope_tools.build.installation import LISTING
from picoslope_tools.commands.uninstall import remove_game
from picoslope_tools.device.entries import STARTER
from support.flash_chip import HostPico
from support.installs import (
    FLASH_AGAIN,
    LARGE,
    MOVED,
    NEW,
    OLD,
    OTHERS,
    OWN,
    RETRO,
    fill,
    install,
    settled,
)

MENU = {"main.py": b"print('menu')\n" + b"#" * 5000, "pong.py": b"pass"}
STORED = OTHERS | RETRO | {OWN + "mine.lvl": b"level"}


def beside_the_menu(game):
    files = {path: data for path, data in game.items() if path != "main.py"}
    listing = game[LISTING].replace(b"main.py", STARTER.encode())
    return MENU | RETRO | files | {STARTER: game["main.py"], LISTING: listing}


def test_keeping_main_lasts_until_the_owner_says_otherwise():
    pico = HostPico(MENU)
    assert install(pico, OLD, keep_main=True) == beside_the_menu(OLD)
    assert install(pico) == beside_the_menu(NEW)
    replaced = MENU | RETRO | NEW | {"main_backup.py": MENU["main.py"]}
    assert install(pico, keep_main=False) == replaced
    assert install(pico) == replaced


@pytest.mark.parametrize("leave", [40, 2], ids=["with room for both", "full"])
def test_no_cut_takes_the_menu_away_or_lets_it_start_a_mixture(leave):
    pico = HostPico(beside_the_menu(LARGE))
    filler = fill(pico, leave)
    with pico.recording() as cuts:
        install(pico, MOVED)
    said = set()
    for image in cuts:
        cut = HostPico(image=image)
        assert cut.boot() == "menu\n"
        said.add(printed := cut.start(STARTER))
        if printed != FLASH_AGAIN:
            assert settled(cut) == filler | beside_the_menu(
                {"old\n": LARGE, "new\n": MOVED}[printed]
            )
        assert install(cut, MOVED) == filler | beside_the_menu(MOVED)
    assert (FLASH_AGAIN in said) == (leave == 2)


def test_a_menu_that_was_set_aside_comes_back_wherever_that_is_cut(capsys):
    pico = HostPico(MENU)
    install(pico, OLD)
    with pico.recording() as cuts:
        assert install(pico, keep_main=True) == beside_the_menu(NEW)
    assert "main_backup.py is main.py again" in capsys.readouterr().out
    for image in cuts:
        cut = HostPico(image=image)
        assert cut.boot() in ("old\n", "menu\n")
        assert install(cut, keep_main=True) == beside_the_menu(NEW)


def test_a_menu_is_set_aside_even_if_there_is_no_room_to_copy_it():
    pico = HostPico(LARGE | RETRO | MENU)
    filler = fill(pico, 1)
    assert install(pico) == filler | MENU | RETRO | NEW | {"main_backup.py": MENU["main.py"]}


@pytest.mark.parametrize("keep_main", [False, True])
def test_uninstalling_gives_back_the_menu_and_keeps_what_was_stored_wherever_it_is_cut(keep_main):
    pico = HostPico(MENU | STORED)
    install(pico, keep_main=keep_main)
    pico.put("picoslope/crash.txt", b"Traceback")
    with pico.recording() as cuts:
        remove_game(pico, False)
    assert pico.files() == MENU | STORED
    assert "more" not in pico.system.listdir("/picoslope/data")
    for image in cuts:
        cut = HostPico(image=image)
        assert cut.boot() == "menu\n" or cut.files().items() >= NEW.items()
        remove_game(cut, False)
        assert cut.files() == MENU | STORED


def test_uninstalling_everything_leaves_the_pico_as_it_was_before():
    pico = HostPico(MENU)
    install(pico)
    for path, data in STORED.items():
        if path.startswith("picoslope/"):
            pico.put(path, data)
    remove_game(pico, True)
    assert sorted(pico.system.listdir("/")) == sorted(MENU)
    assert pico.files() == MENU


def test_uninstalling_works_after_any_cut_of_a_flash():
    pico = HostPico(MENU | STORED)
    install(pico, LARGE)
    filler = fill(pico, 3)
    with pico.recording() as cuts:
        install(pico, MOVED)
    for image in cuts[::2]:
        cut = HostPico(image=image)
        remove_game(cut, False)
        assert cut.files() == MENU | STORED | filler


def test_the_latest_menu_is_the_one_that_comes_back_and_no_file_of_the_owners_is_lost():
    pico = HostPico({"main_backup.py": b"older", "main.py": b"first"})
    install(pico)
    pico.put("main.py", b"second")
    install(pico)
    pico.put("main.py", edited := NEW["main.py"] + b"# mine")
    remove_game(pico, True)
    backups = {"main_backup.py": b"older", "main_backup_2.py": b"first", "main_backup_4.py": edited}
    assert pico.files() == backups | {"main.py": b"second"}


def test_the_first_release_is_uninstalled(release):
    pico = HostPico(release.build() | {"main_backup.py": b"menu"}, blocks=352)
    remove_game(pico, False)
    assert pico.files() == RETRO | {"main.py": b"menu"}


@pytest.mark.parametrize("theirs", [{}, MENU | {"main_backup.py": b"older"}])
def test_a_pico_without_the_game_is_left_alone(theirs, capsys):
    pico = HostPico(theirs)
    remove_game(pico, True)
    assert pico.files() == theirs
    assert capsys.readouterr().out == "It has no game.\n"
